//! Recognises a table that reads as one column because something else than a delimiter separates its values.

use super::Delimiter;
use crate::names::Purpose;

/// Characters that some systems separate values by, and that Data 360 does not detect.
const SEPARATORS: [char; 14] = ['~', '\u{1f}', '\u{1e}', '§', '¬', 'þ', '`', '#', '*', '!', '，', '；', '｜', '、'];

/// The character that splits `lines` evenly, if one does. The first line is the header, or a title.
pub(super) fn find(lines: &[&str]) -> Option<char> {
    const MOST_TITLES: usize = 5;
    let delimiters = Delimiter::ALL.into_iter().filter_map(|delimiter| delimiter.as_str().chars().next());
    let splits = |&separator: &char| {
        let is_title = |line: &&&str| line.contains(' ') && !line.contains(separator);
        let titles = lines.iter().take(MOST_TITLES).take_while(is_title).count();
        let table = &lines[titles..];
        // Under a name with a space in it, `a~b` may as well be a value as a header.
        let may_be_header = |line: &&str| !line.contains(|c: char| c.is_ascii_digit()) && separator == '~';
        let names_two = |header: &&str| header.split(separator).filter(|name| !name.trim().is_empty()).count() > 1;
        let width =
            even_width(table, |line| line.split(separator).count()).filter(|_| table.first().is_some_and(names_two));
        width.is_some_and(|width| titles == 0 || width > 2 && table.first().is_some_and(may_be_header))
    };
    let by_colons =
        || even_width(lines, |line| line.split(':').count()).is_some() && lines[1].contains(char::is_alphabetic);
    (SEPARATORS.into_iter().chain(delimiters).find(splits))
        .or_else(|| by_colons().then_some(':'))
        .or_else(|| splits_at_spaces(lines).then_some(' '))
}

/// How many parts the first line has, if it has several and four in five of the others have as many.
fn even_width(lines: &[&str], parts: impl Fn(&str) -> usize) -> Option<usize> {
    let (header, rows) = lines.split_first()?;
    let width = parts(header);
    let even = rows.iter().filter(|row| parts(row) == width).count();
    (width > 1 && even > 0 && 5 * even >= 4 * rows.len()).then_some(width)
}

/// Whether spaces separate columns. In a column of full names, addresses or times they only separate words.
fn splits_at_spaces(lines: &[&str]) -> bool {
    let aligned = |line: &str| line.split("  ").filter(|part| !part.trim().is_empty()).count();
    // A ruler of dashes under the header shows where the columns are.
    let is_ruler = |line: &&str| line.contains("- -") && line.trim_matches(['-', ' ']).is_empty();
    if even_width(lines, aligned).is_some() || lines.get(1).is_some_and(is_ruler) {
        return true;
    }
    let Some(width) = even_width(lines, |line| line.split_whitespace().count()) else { return false };
    let (header, rows) = (lines[0], &lines[1..]);
    let words: Vec<&str> = header.split_whitespace().collect();
    if words.iter().any(|word| ["of", "de", "du", "del", "do", "da"].contains(word)) {
        return false;
    }
    let has_digits_throughout = |column: usize| {
        let mut values = rows.iter().filter_map(|row| row.split_whitespace().nth(column));
        values.all(|value| value.contains(|c: char| c.is_ascii_digit()))
    };
    let has_data = (0..width).any(has_digits_throughout);
    match Purpose::of(header) {
        _ if Purpose::of(words[0]).identifies() && !Purpose::of(words[1]).identifies() => has_data,
        Purpose::Id | Purpose::Code | Purpose::Date | Purpose::Modified | Purpose::Phone | Purpose::Detail => false,
        _ => has_data && width > 2,
    }
}
