//! The layout of the one file that a batch becomes.

use super::CheckResult;
use crate::read::{Delimiter, Layout};
use crate::stream::Action;

/// The header and delimiter of the ready file, and which files' records can be copied into it as they are.
pub struct ReadyShape<'a> {
    /// The file whose header, delimiter and line ending it follows: the first that is no problem file.
    pub model: usize,
    pub layout: &'a Layout,
    /// Its columns with their headers: the model file's, then any that only other files have.
    pub columns: Vec<(usize, &'a str)>,
    pub delimiter: Delimiter,
    /// For each file, whether its records have this very layout.
    pub copies: Vec<bool>,
}

impl<'a> ReadyShape<'a> {
    pub fn of(checked: &'a CheckResult) -> Self {
        let (plan, tables) = (&checked.plan, &checked.batch.tables);
        let model = plan.files.iter().position(|file| !file.is_problem_file).unwrap_or(0);
        let (file, layout) = (&plan.files[model], &tables[model].layout);

        let own = file.columns.iter().zip(&layout.headers);
        let own = own.map(|(&column, header)| (column, plan.header_after_rewrites(header, &plan.fields[column].name)));
        let is_elsewhere = |&column: &usize| {
            file.places[column].is_none() && plan.files.iter().any(|file| file.places[column].is_some())
        };
        let others =
            (0..file.places.len()).filter(is_elsewhere).map(|column| (column, plan.fields[column].name.as_str()));
        let columns: Vec<_> = own.chain(others).collect();

        let requotes = plan.rewrites_with(Action::Commas);
        let delimiter = if requotes { Delimiter::Comma } else { layout.delimiter };
        let copies = plan.files.iter().zip(tables).map(|(file, table)| {
            let same_columns =
                file.width == columns.len() && file.columns.iter().eq(columns.iter().map(|(column, _)| column));
            same_columns && table.layout.delimiter == delimiter && !requotes && !file.is_problem_file
        });
        Self { model, layout, copies: copies.collect(), columns, delimiter }
    }
}
