//! Translates a date pattern from the letters of spreadsheets and databases to Java's.

/// `pattern` in Java's letters. As in a spreadsheet, `m` in either case is minutes after an hour or before seconds,
/// and otherwise the month.
pub(super) fn to_java(pattern: &str) -> String {
    let pattern = pattern.replace("AM/PM", "a").replace("am/pm", "a");
    let mut quoted = false;
    // Each character, with its letter in lower case unless it is literal text.
    let classify = |c: char| {
        quoted ^= c == '\'';
        (c, (!quoted && c.is_ascii_alphabetic()).then(|| c.to_ascii_lowercase()))
    };
    let chars: Vec<(char, Option<char>)> = pattern.chars().map(classify).collect();
    let runs: Vec<_> = chars.chunk_by(|a, b| a == b).map(|run| (run[0].0, run[0].1, run.len())).collect();
    let twelve_hours = runs.iter().any(|&(_, letter, width)| letter == Some('a') && width == 1);
    // `J` is the year in German (`TT.MM.JJJJ`) and the day in French (`JJ/MM/AAAA`).
    let german = runs.iter().any(|&(_, letter, width)| letter == Some('t') && width == 2);

    let mut java = String::new();
    for (place, &(written, letter, width)) in runs.iter().enumerate() {
        let before = runs[..place].iter().rev().find_map(|run| run.1);
        let after = runs[place + 1..].iter().find_map(|run| run.1);
        let respelt = match letter {
            Some('m') if before == Some('h') || after == Some('s') => 'm',
            Some('m') => 'M',
            Some('d') if width > 2 => 'E',
            Some('j') if german => 'y',
            Some('t') if german => 'd',
            Some('d' | 'j') => 'd',
            Some('y') => 'y',
            Some('a') if width > 1 => 'y',
            Some('h') if twelve_hours => 'h',
            Some('h') => 'H',
            Some('s') if before == Some('m') => 's',
            _ => written,
        };
        java.extend(std::iter::repeat_n(respelt, width));
    }
    java
}
