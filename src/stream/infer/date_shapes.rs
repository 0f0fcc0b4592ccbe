//! Works out the date patterns that could have written one value.

use crate::names::Language;

/// The patterns that could have written `value`, the likeliest in `language` first.
pub(super) fn patterns_of(value: &str, language: Language) -> Vec<String> {
    const LONGEST: usize = 64;
    if value.len() > LONGEST {
        return Vec::new();
    }
    let runs = runs(value);
    // Java and Unix put the year last: `Wed Mar 13 13:05:00 UTC 2024`.
    if let [weekday, " ", month, " ", _, time @ .., " ", year] = &runs[..]
        && is_word(weekday)
        && is_word(month)
        && year.len() == 4
        && is_number(year)
        && !time.is_empty()
    {
        return time_patterns(time).iter().map(|time| format!("EEE MMM d{time} yyyy")).collect();
    }
    let Some((days, rest)) = day_patterns(&runs, language) else { return Vec::new() };
    let times = time_patterns(rest);
    days.iter().flat_map(|day| times.iter().map(move |time| format!("{day}{time}"))).collect()
}

/// `value` as runs of digits, of letters and of other characters. Spaces that pad a number count as one, since a
/// pattern skips the rest.
pub(super) fn runs(value: &str) -> Vec<&str> {
    let class = |c: char| (c.is_ascii_digit(), c.is_alphabetic());
    let (mut runs, mut rest) = (Vec::new(), value);
    while let Some(first) = rest.chars().next() {
        let (mut run, after) = rest.split_at(rest.find(|c| class(c) != class(first)).unwrap_or(rest.len()));
        while run.ends_with("  ") && is_number(after) {
            run = &run[..run.len() - 1];
        }
        runs.push(run);
        rest = after;
    }
    runs
}

pub(super) fn is_number(run: &str) -> bool {
    run.starts_with(|c: char| c.is_ascii_digit())
}

fn is_word(run: &str) -> bool {
    run.starts_with(char::is_alphabetic)
}

/// Patterns for the day at the start of `runs`, and the runs after it.
fn day_patterns<'a>(runs: &'a [&'a str], language: Language) -> Option<(Vec<String>, &'a [&'a str])> {
    let year = |run: &str| match run.len() {
        2 if is_number(run) => Some("yy"),
        4 if is_number(run) => Some("yyyy"),
        _ => None,
    };
    let month = |name: &str| if name.len() > 3 { "MMMM" } else { "MMM" };
    let is_gap = |run: &str| !is_number(run) && !is_word(run) && !run.contains('\'');
    Some(match *runs {
        [compact, ..] if is_number(compact) && compact.len() >= 8 => {
            let patterns: &[&str] = match (compact.len(), language) {
                (8, Language::English) => &["yyyyMMdd", "MMddyyyy", "ddMMyyyy"],
                (8, _) => &["yyyyMMdd", "ddMMyyyy"],
                (12, _) => &["yyyyMMddHHmm"],
                (14, _) => &["yyyyMMddHHmmss"],
                _ => return None,
            };
            (patterns.iter().map(|&pattern| pattern.into()).collect(), &runs[1..])
        }
        [y, "年", _, "月", _, "日", ..] => (vec![format!("{}年M月d日", year(y)?)], &runs[6..]),
        [y, "년", " ", _, "월", " ", _, "일", ..] => (vec![format!("{}년 M월 d일", year(y)?)], &runs[8..]),
        [weekday, gap @ (", " | " "), ..] if is_weekday(weekday) => {
            let (days, rest) = day_patterns(&runs[2..], language)?;
            (days.iter().map(|day| format!("EEE{gap}{day}")).collect(), rest)
        }
        [d, name, y, ..] if is_number(d) && name.len() == 3 && is_word(name) => {
            (vec![format!("ddMMM{}", year(y)?)], &runs[3..])
        }
        [a, s, b, t, c, ..] if is_gap(s) && is_gap(t) => {
            let patterns = match (is_word(a), is_word(b)) {
                (true, false) => vec![format!("{}{s}d{t}{}", month(a), year(c)?)],
                (false, true) if a.len() == 4 => vec![format!("yyyy{s}{}{t}dd", month(b))],
                (false, true) => vec![format!("d{s}{}{t}{}", month(b), year(c)?)],
                _ if s != t || !matches!(s, "-" | "/" | "." | ". ") => return None,
                _ if a.len() == 4 => vec![format!("yyyy{s}MM{s}dd")],
                // 1.2.10 is a version far more often than a day.
                _ if s == "." && c.len() == 2 && a.len() + b.len() < 4 => return None,
                _ => numeric_orders(s, year(c)?, language),
            };
            (patterns, &runs[5..])
        }
        _ => return None,
    })
}

fn is_weekday(run: &str) -> bool {
    let start = run.get(..3).unwrap_or_default();
    ["mon", "tue", "wed", "thu", "fri", "sat", "sun"].iter().any(|day| day.eq_ignore_ascii_case(start))
}

/// The orders in which three numbers may make a day, where the first has at most two digits.
fn numeric_orders(gap: &str, year: &str, language: Language) -> Vec<String> {
    let mut orders = vec![format!("dd{gap}MM{gap}{year}"), format!("MM{gap}dd{gap}{year}")];
    // The month nearly always comes first only in English, and only between slashes.
    if gap == "/" && language == Language::English {
        orders.reverse();
    }
    if year == "yy" && language.writes_year_first() {
        orders.insert(0, format!("yy{gap}MM{gap}dd"));
    }
    orders
}

/// Patterns for all that follows the day: none if it is not a time.
fn time_patterns(runs: &[&str]) -> Vec<String> {
    let (gap, runs) = match runs {
        [] => return vec![String::new()],
        ["."] => return vec![".".into()],
        ["T", rest @ ..] => ("'T'".into(), rest),
        [gap @ (" " | ", "), word @ ("at" | "à" | "um" | "às"), " ", rest @ ..] => (format!("{gap}'{word}' "), rest),
        [gap @ (" " | ", " | ". " | " - " | "-" | ":" | "_"), rest @ ..] => ((*gap).to_owned(), rest),
        [_, "時" | "时" | ":", ..] => (String::new(), runs),
        _ => return Vec::new(),
    };
    let Some((clock, runs)) = clock_pattern(runs, gap == "-") else { return Vec::new() };
    let is_half = |run: &str| run.eq_ignore_ascii_case("am") || run.eq_ignore_ascii_case("pm");
    let (clock, runs) = match runs {
        [half, rest @ ..] if is_half(half) => (clock.replace("HH", "h") + "a", rest),
        [space @ (" " | "\u{a0}" | "\u{202f}"), half, rest @ ..] if is_half(half) => {
            (format!("{}{space}a", clock.replace("HH", "h")), rest)
        }
        [" ", "Uhr", rest @ ..] => (clock + " 'Uhr'", rest),
        _ => (clock, runs),
    };
    zone_patterns(runs).iter().map(|zone| format!("{gap}{clock}{zone}")).collect()
}

/// The pattern for the time of day at the start of `runs`, and the runs after it. `after_dash` rules out a bare run of
/// digits, since `20240313-0001` is an order number.
fn clock_pattern<'a>(runs: &'a [&'a str], after_dash: bool) -> Option<(String, &'a [&'a str])> {
    Some(match runs {
        [_, s @ (":" | "."), _, t, _, point @ ("." | "," | ":"), fraction, rest @ ..] if s == t => {
            (format!("HH{s}mm{s}ss{point}{}", "S".repeat(fraction.len().max(3))), rest)
        }
        [_, s @ (":" | "."), _, t, _, rest @ ..] if s == t => (format!("HH{s}mm{s}ss"), rest),
        [_, s @ (":" | "."), _, rest @ ..] => (format!("HH{s}mm"), rest),
        [_, "h", _, rest @ ..] => ("HH'h'mm".into(), rest),
        [_, hour @ ("時" | "时"), _, "分", _, "秒", rest @ ..] => (format!("H{hour}m分s秒"), rest),
        [_, hour @ ("時" | "时"), _, "分", rest @ ..] => (format!("H{hour}m分"), rest),
        [compact, rest @ ..] if compact.len() == 4 && !after_dash => ("HHmm".into(), rest),
        [compact, rest @ ..] if compact.len() == 6 && !after_dash => ("HHmmss".into(), rest),
        _ => return None,
    })
}

/// Patterns for all that follows the time. Data 360 is reported not to read abbreviations such as `PST`.
fn zone_patterns(runs: &[&str]) -> Vec<String> {
    let offset = |sign: &str, letters: &str| vec![format!("{}{letters}", if sign.starts_with(' ') { " " } else { "" })];
    let is_sign = |run: &str| matches!(run.trim_start(), "+" | "-");
    match runs {
        [] => vec![String::new()],
        ["Z"] => vec!["'Z'".into(), "XXX".into()],
        [" ", "Z"] => vec![" 'Z'".into()],
        [" ", name @ ("UTC" | "GMT"), rest @ ..] => {
            zone_patterns(rest).iter().map(|offset| format!(" '{name}'{offset}")).collect()
        }
        [rest @ .., " ", "UTC"] => zone_patterns(rest).iter().map(|offset| format!("{offset} 'UTC'")).collect(),
        [sign, _, ":", _] if is_sign(sign) => offset(sign, "XXX"),
        [sign, digits] if is_sign(sign) => offset(sign, if digits.len() == 2 { "X" } else { "Z" }),
        _ => Vec::new(),
    }
}
