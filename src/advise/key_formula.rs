//! Writes the formula that joins several columns into one key.

use super::KeyFinder;
use crate::Result;
use crate::check::WellFormedRows;
use crate::formula::{quote, source_field};
use crate::read::Progress;
use crate::stream::Stream;
use crate::value::FieldType;
use crate::words::{quoted, suggestion};

/// In order of preference.
const SEPARATORS: [u8; 3] = *b"|~^";

/// Which of the separators some text holds.
#[derive(Clone, Copy, Default)]
pub(super) struct Held(u8);

impl Held {
    /// Whether any cell of some rows might hold a separator. Most hold none, and one search shows that.
    pub fn may_be_in(rows: WellFormedRows) -> bool {
        let [a, b, c] = SEPARATORS;
        memchr::memchr3(a, b, c, rows.text().as_bytes()).is_some()
    }

    #[inline]
    pub fn add(&mut self, text: &str) {
        // Every separator sorts after the digits and capitals, so most bytes are passed over with one comparison.
        for byte in text.bytes().filter(|&byte| byte >= b'^' && !byte.is_ascii_lowercase()) {
            self.0 |= SEPARATORS.iter().position(|&separator| separator == byte).map_or(0, |place| 1 << place);
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Joins columns so that different parts never give one key: by a separator that no value holds or, failing that,
/// with each part's length in front of it.
pub(super) fn join(names: &[&str], held: Held) -> String {
    let fields: Vec<String> = names.iter().map(|name| source_field(name)).collect();
    let free = SEPARATORS.iter().enumerate().find(|(place, _)| held.0 >> place & 1 == 0);
    match (&fields[..], free) {
        ([only], _) => only.clone(),
        (_, Some((_, &separator))) => {
            format!("CONCAT({})", fields.join(&format!(", {}, ", quote(&char::from(separator).to_string()))))
        }
        (_, None) => {
            let parts: Vec<String> = fields.iter().map(|field| format!("LEN({field}), ':', {field}")).collect();
            format!("CONCAT({})", parts.join(", '|', "))
        }
    }
}

impl KeyFinder<'_> {
    /// The stream with these columns as its key: one as it is, several through `formula`.
    pub fn keyed_by(&self, names: &[&str], formula: &str) -> Stream {
        let mut stream = self.checked.stream().clone();
        let existing = stream
            .fields
            .iter()
            .find(|field| field.formula.as_deref() == Some(formula))
            .map(|field| field.name.clone());
        let key = match names {
            [only] => (*only).to_owned(),
            _ => existing.unwrap_or_else(|| {
                stream.add_formula("Key", FieldType::Text, formula.to_owned(), &self.checked.column_names())
            }),
        };
        stream.set_key(key);
        stream
    }

    /// The stream with a key made of these columns, joined so that no two different rows of the batch collide.
    pub async fn with_key(&self, names: &[&str], progress: &dyn Progress) -> Result<Stream> {
        let unknown = |name| {
            crate::Error::setup(format!(
                "The key's part {} is not a column.{}",
                quoted(name),
                suggestion(name, self.checked.plan().columns().iter().map(|column| column.name.as_str()))
            ))
        };
        let columns = names
            .iter()
            .map(|&name| self.checked.plan().column_named(name).ok_or_else(|| unknown(name)))
            .collect::<Result<Vec<_>>>()?;
        let mut held = Held::default();
        let mut look = |rows: WellFormedRows| {
            if Held::may_be_in(rows) {
                columns.iter().flat_map(|&column| rows.column(column)).for_each(|cell| held.add(cell));
            }
        };
        self.checked.visit_well_formed(progress, &mut look).await?;
        Ok(self.keyed_by(names, &join(names, held)))
    }
}
