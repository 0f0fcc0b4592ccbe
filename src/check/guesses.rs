//! Doubts about what Rowcall guessed, gathered once the rows have been checked.

use super::CheckResult;
use crate::Result;
use crate::read::Progress;
use crate::rules::{Diagnostic, guesses};

/// What was found against a stream's guesses.
#[derive(Default)]
pub struct Doubts {}

impl Doubts {
    pub async fn find(_checked: &CheckResult, _progress: &dyn Progress) -> Result<Self> {
        Ok(Self {})
    }

    pub fn notices<'a>(&'a self, checked: &'a CheckResult) -> Vec<Diagnostic<'a>> {
        let no_header = |file: usize| {
            let columns = checked.plan.files[file].columns.iter();
            let converters: Vec<_> = columns.map(|&column| &checked.plan.fields[column].converter).collect();
            Some(guesses::no_header(&checked.batch.tables[file].layout.headers, &converters)?.in_file(file))
        };
        (0..checked.plan.files.len()).filter_map(no_header).collect()
    }
}
