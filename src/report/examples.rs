//! The first few rows of each cause, for the reports that do not list them all.

use hashbrown::HashMap;

use super::Report;
use super::{Cause, Example, Row, cut};
use crate::Result;
use crate::check::{RowSet, ValidatedRow, Visit};
use crate::read::NoProgress;

impl Report<'_> {
    /// Up to `most` rows that show each of `causes`.
    pub async fn examples(&self, causes: &[Cause], most: usize) -> Result<Vec<Vec<Example>>> {
        let field = |name: &Option<String>| name.as_ref().and_then(|name| self.checked.plan().field_named(name));
        let (mut rows, mut wanted) = (RowSet::default(), HashMap::new());
        for (place, cause) in causes.iter().enumerate() {
            let Some(tally) = self.checked.findings().tally(cause.rule, field(&cause.field)) else { continue };
            for row in self.cause_rows(tally).iter().take(most) {
                rows.insert(row);
                wanted.insert((row, tally.rule, tally.field), place);
            }
        }

        let mut examples = vec![Vec::new(); causes.len()];
        let mut keep = |row: Row, visit: Visit, validated: &ValidatedRow| {
            let key = self.checked.plan().key.map(|key| cut(&validated.text(key))).filter(|key| !key.trim().is_empty());
            for finding in row.findings {
                if let Some(cause) = wanted.remove(&(visit.index, finding.rule, field(&finding.field))) {
                    examples[cause].push(Example {
                        place: self.checked.batch().row_ref(visit.index).to_string(),
                        key: key.clone(),
                        message: finding.message,
                    });
                }
            }
            Ok(())
        };
        self.describe(&rows.iter().collect::<Vec<_>>(), &NoProgress, &mut keep).await?;
        Ok(examples)
    }
}
