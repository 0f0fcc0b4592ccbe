//! The formula that does in Data 360 what a rewrite does to the download.
//!
//! Each gives the stored value that its rewrite gives, on every input, so none depends on the values at hand. A value
//! that it does not recognise passes through, and converts or fails as it did before. The text is ASCII with no colon,
//! which is all that the platform's editor is documented to take.

use crate::formula::quote;
use crate::stream::rewrite::{DecimalMark, HourPlace};
use crate::value::{DatePattern, Instant, heuristics};

/// The inside of a regex class for what [`str::trim`] strips. `TRIM` would leave a no-break space.
const WHITE_SPACE: &str = r"\s\p{Z}\x85";

/// Strips white space from both ends.
pub fn trim(cell: &str) -> String {
    format!("SELECT({cell}, {})", quote(&format!("(?s)[^{WHITE_SPACE}](.*[^{WHITE_SPACE}])?")))
}

/// Turns `1001.0` into `1001`.
pub fn whole_id(cell: &str) -> String {
    format!("REPLACE({cell}, {}, '$1')", quote(r"^(\d+)\.0+\z"))
}

/// Reads the usual spellings of yes and no.
pub fn flag(cell: &str) -> String {
    heuristics::FLAGS.iter().rfold(cell.to_owned(), |otherwise, (flag, words)| {
        let words: Vec<String> = words.iter().map(|word| escape(word)).collect();
        let regex = format!("(?i)^[{WHITE_SPACE}]*({})[{WHITE_SPACE}]*$", words.join("|"));
        format!("IF({}, {otherwise}, {flag})", lacks(cell, &regex))
    })
}

/// Reads what [`heuristics::plain_number`] reads. With `only_failing`, a number such as `1.250` keeps its value.
pub fn number(cell: &str, mark: DecimalMark, only_failing: bool) -> String {
    let (decimal, thousands) = (mark.as_char(), mark.other().as_char());
    let group = format!(r"[{thousands} \xA0\u202F\u2019\x27]");
    let middle_groups = if mark == DecimalMark::Point {
        format!(r"({group}\d{{2,3}})*{group}\d{{3}}")
    } else {
        format!(r"({group}\d{{3}})+")
    };
    let digits = format!(r"([1-9]\d{{0,2}}{middle_groups}|\d+)([{decimal}]\d+)?");
    let ornaments = format!(r"R\$(?=\D*0)|[{WHITE_SPACE}%{}]", escape(&String::from_iter(heuristics::CURRENCY_SIGNS)));
    // With its digits reduced to 0 and its ornaments gone, a number is a 0 and perhaps a sign.
    let frame = format!("REPLACE(REPLACE({cell}, {}, '0'), {}, '')", quote(&digits), quote(&ornaments));
    let mut unchanged = lacks(&frame, r"^([-+\u2212]?0|0[-\u2212]|\(0\))$");
    if only_failing && mark == DecimalMark::Comma {
        let converts = r"^[ \t\n\f\r]*[-+]?\d+[.]\d+[ \t\n\f\r]*\z";
        unchanged = format!("{unchanged} || NOT({})", lacks(cell, converts));
    }

    let bare = format!("REPLACE({cell}, '[^0-9{decimal}]', '')");
    let plain = if mark == DecimalMark::Point { bare } else { format!("SUBSTITUTE({bare}, ',', '.')") };
    format!("IF({unchanged}, {cell}, NUMBER({plain}) * IF({}, 1, -1))", lacks(cell, r"[-(\u2212]"))
}

/// Reads 24:00 as 00:00 of the next day. `None` for a pattern under which the rewrite would refuse some such values:
/// one that cannot write every day, or that reads more digits of a second than it writes.
pub fn midnight(cell: &str, pattern: &str) -> Option<String> {
    let compiled = DatePattern::new(pattern).ok().filter(|_| !pattern.contains("SSSS"))?;
    let (far_day, mut written) = (Instant::from_day(2101, 2, 3).ok()?, String::new());
    compiled.format(far_day, &mut written).ok().filter(|()| compiled.parse(&written) == Ok(far_day))?;

    let HourPlace { runs_before, digits_before, separator } = HourPlace::of(&compiled)?;
    let (runs, digits) = (format!(r"(\d+\D+){{{runs_before}}}"), r"\d".repeat(digits_before));
    let hour = format!(r"^(\D*{runs}{digits})24(?={}00)", escape(&separator));
    let day_start = format!("PARSEDATE(REPLACE({cell}, {}, {}), {})", quote(&hour), quote(r"$1\00"), quote(pattern));
    Some(format!("IF({}, {cell}, DATEADD('d', 1, {day_start}))", lacks(cell, &hour)))
}

/// The condition that nothing in `text` matches `regex`.
fn lacks(text: &str, regex: &str) -> String {
    format!("ISEMPTY(SELECT({text}, {}))", quote(regex))
}

/// `text` as literal characters of a regex, inside a class or outside.
fn escape(text: &str) -> String {
    let escape = |c: char| match c {
        _ if c.is_ascii_alphanumeric() => c.to_string(),
        _ if c.is_ascii_graphic() && c != ':' => format!(r"\{c}"),
        _ => format!(r"\x{{{:X}}}", u32::from(c)),
    };
    text.chars().map(escape).collect()
}
