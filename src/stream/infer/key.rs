//! Guesses the key. The name counts for more than uniqueness: a column that is meant to be the key and has faults
//! must not be passed over for one that happens to have none.

use hashbrown::HashMap;

use super::sample::Sample;
use crate::names::{Purpose, words};
use crate::stream::Field;
use crate::value::FieldType;

/// The name of the likeliest key, if any column can be one.
#[inline(never)]
pub(super) fn guess(fields: &[Field], sample: &Sample, stream_name: &str) -> Option<String> {
    let subject = words(stream_name);
    let candidates = fields.iter().enumerate().filter_map(|(column, field)| {
        let purpose = Purpose::of(&field.name);
        let plausible = purpose.identifies() || purpose == Purpose::Unknown && looks_like_key(field, column, sample);
        if !plausible || matches!(field.kind, FieldType::Boolean | FieldType::Currency | FieldType::Percent) {
            return None;
        }
        // `order_id` in orders.csv.
        let names_subject = words(&field.name)
            .first()
            .is_some_and(|word| word.len() > 2 && subject.iter().any(|s| s.starts_with(word)));
        let tier = match (purpose, Uniqueness::of(column, sample)) {
            (Purpose::OwnId, _) if sample.column(column).next().is_none() => 0,
            (_, Uniqueness::Blank) => return None,
            (Purpose::OwnId, _) => 0,
            (Purpose::Id | Purpose::Code, Uniqueness::Nearly) => 1,
            (Purpose::Id | Purpose::Code, Uniqueness::Half) => 2,
            (_, Uniqueness::Nearly) => 3,
            _ => return None,
        };
        let first_id = column == 0 && purpose.identifies();
        Some(((tier, !(names_subject && purpose.identifies()), !first_id, purpose, column), &field.name))
    });
    candidates.min().map(|(_, name)| name.clone())
}

/// Whether a column with no telling name holds the kind of value that keys are made of.
fn looks_like_key(field: &Field, column: usize, sample: &Sample) -> bool {
    const LONGEST: usize = 64;
    let all = |test: &dyn Fn(&str) -> bool| sample.filled(column).into_iter().all(test);
    match field.kind {
        FieldType::Email => true,
        FieldType::Text if column == 0 => all(&|value| value.len() <= LONGEST),
        FieldType::Text => {
            all(&|value| value.len() <= LONGEST && !value.contains(' ') && value.contains(|c: char| c.is_ascii_digit()))
        }
        FieldType::Number => column == 0 && all(&|value| !value.contains(['.', ','])),
        _ => column == 0 && field.kind.is_temporal(),
    }
}

/// How close a column comes to having a value of its own in every row.
enum Uniqueness {
    /// All but a few rows do.
    Nearly,
    /// At least half do.
    Half,
    Low,
    Blank,
}

impl Uniqueness {
    fn of(column: usize, sample: &Sample) -> Self {
        // For each value, the window where it was first seen, and whether it came again in another.
        let mut seen: HashMap<&str, (u64, bool)> = HashMap::new();
        let mut rows = 0;
        for (window, value) in sample.column(column) {
            rows += 1;
            if !value.trim().is_empty() {
                let (first, again) = seen.entry(value).or_insert((window, false));
                *again |= *first != window;
            }
        }
        // A reference to another table can look unique in a sample. But two far-apart rows are both sampled only
        // with chance share², so a handful of such repeats stands for a great many in the file.
        let scattered = seen.values().filter(|(_, again)| *again).count();
        let repeats_widely = scattered >= 3 && scattered as f64 / sample.share > rows as f64 / 2.0;
        match rows - seen.len() {
            _ if rows > 0 && seen.is_empty() => Self::Blank,
            faults if repeats_widely || faults * 2 > rows => Self::Low,
            faults if faults * 10 <= rows || faults <= 2 && faults * 2 < rows => Self::Nearly,
            _ => Self::Half,
        }
    }
}
