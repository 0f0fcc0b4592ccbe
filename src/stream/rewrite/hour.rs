//! Where a date pattern writes its hour. The `midnight` rewrite and its formula both find 24:00 by this.

use crate::value::{DatePattern, Instant};

/// The place of the hour among the runs of digits in a value.
#[derive(Debug)]
pub struct HourPlace {
    /// How many runs of digits end before the hour's own.
    pub runs_before: usize,
    /// How many digits of its own run come before it, as in `yyyyMMddHHmm`.
    pub digits_before: usize,
    /// What stands between it and the minutes.
    pub separator: String,
}

impl HourPlace {
    /// `None` unless the pattern has an hour with minutes after it.
    pub fn of(pattern: &DatePattern) -> Option<Self> {
        // Two times of one day that first differ in the hour show where it is.
        let [early, late] = ["2001-11-22T13:44:00Z", "2001-11-22T23:44:00Z"].map(|iso| {
            let mut text = String::new();
            pattern.format(Instant::from_iso(iso).ok()?, &mut text).ok().map(|()| text)
        });
        let (early, late) = (early?, late?);
        let (at, _) = early.char_indices().zip(late.chars()).find(|((_, a), b)| a != b)?.0;
        let (before, rest) = early.split_at(at);
        let (separator, _) = rest.strip_prefix("13")?.split_once("44")?;
        let whole_runs = before.trim_end_matches(|c: char| c.is_ascii_digit());
        Some(Self {
            runs_before: digit_runs(whole_runs).count(),
            digits_before: before.len() - whole_runs.len(),
            separator: separator.to_owned(),
        })
    }

    /// `value` with the hour 00, if its time starts with 24:00.
    pub fn with_hour_zero(&self, value: &str) -> Option<String> {
        let at = digit_runs(value).nth(self.runs_before)? + self.digits_before;
        let (before, rest) = value.split_at_checked(at)?;
        let rest = rest.strip_prefix("24")?;
        rest.strip_prefix(&self.separator)?.starts_with("00").then(|| format!("{before}00{rest}"))
    }
}

/// Where each run of digits starts.
fn digit_runs(text: &str) -> impl Iterator<Item = usize> {
    let is_digit = |at: usize| text.as_bytes()[at].is_ascii_digit();
    (0..text.len()).filter(move |&at| is_digit(at) && (at == 0 || !is_digit(at - 1)))
}
