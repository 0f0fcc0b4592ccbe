//! Works out the files' decimal mark from all their columns, and flags the numbers that it puts in doubt.
//!
//! The evidence is the cells as they are in the files, so rewriting one column never hides the doubt about another.

mod first_rows;

use super::{Batch, CheckResult, FindingIndex, Plan, RecordBatch, RowSet, RowValidator, Verdict, Visit};
use crate::Result;
use crate::evidence::Evidence;
use crate::read::Progress;
use crate::rules::numbers::{Clue, NumberArgs};
use crate::rules::{Diagnostic, Rule};
use crate::stream::Rewrite;
use crate::stream::rewrite::{DecimalMark, Spelling};
use crate::value::{Converter, FieldType, Value};

/// How the numbers of a batch are spelt.
#[derive(Default)]
pub struct NumberSurvey {
    pub columns: Vec<ColumnSpellings>,
    /// An amount with a decimal comma, from a column that is loaded as text.
    comma_in_text: Option<String>,
    /// A sign that dots group thousands, which counts unless some value has a decimal point.
    hint: Option<Clue<'static>>,
}

/// How the numbers of one column are spelt. Each pair is indexed by [`DecimalMark`].
#[derive(Default)]
pub struct ColumnSpellings {
    pub column: usize,
    /// The field that stores its numbers: the column, or a formula field that replaces it.
    field: usize,
    /// The first value that can be read only with each decimal mark.
    proofs: [Option<String>; 2],
    /// Whether such a value has grouped thousands too: `1.014,50`.
    groups: [bool; 2],
    /// The rows whose value has each mark before its last three digits.
    ambiguous: [RowSet; 2],
    /// Whether a value fails as it is, and can be read with a decimal point: `$5`, `1,234.50`.
    pub fails_with_point: bool,
}

/// Whether a finding shows that the numbers are worth a survey. Most files have none, and are spared that pass.
#[inline]
pub(super) fn suggests_decimal_commas(finding: &Diagnostic) -> bool {
    finding.rule() == Rule::BadNumber
        && finding.value.contains([',', '.'])
        && Spelling::of(finding.value, &mut String::new())
            .is_some_and(|spelling| matches!(spelling, Spelling::Proves(DecimalMark::Comma) | Spelling::Ambiguous(_)))
}

/// Flags the ambiguous numbers. `has_such_finding` says whether any finding [`suggests_decimal_commas`].
pub(super) async fn flag_ambiguous(
    plan: &Plan,
    batch: &Batch,
    findings: &mut FindingIndex,
    has_such_finding: bool,
    progress: &dyn Progress,
) -> Result<NumberSurvey> {
    let mut survey = NumberSurvey::start(plan, batch, progress).await?;
    // Values that a rewrite or a formula repairs produce no finding, so they are scanned anyway.
    let is_repaired = |column: &ColumnSpellings| column.is_repaired(plan) || column.rewrites(plan).next().is_some();
    if !has_such_finding
        && survey.comma_in_text.is_none()
        && survey.hint.is_none()
        && !survey.columns.iter().any(is_repaired)
    {
        return Ok(survey);
    }
    survey.read_numbers(plan, batch, findings, progress).await?;

    let mut validator = RowValidator::new(plan);
    for (spellings, mark) in survey.columns.iter().flat_map(|column| DecimalMark::BOTH.map(|mark| (column, mark))) {
        if !survey.is_ambiguous(spellings, mark) {
            continue;
        }
        let (column, mut scratch) = (spellings.column, String::new());
        let mut flag = |visit: Visit| {
            let row = validator.row(visit, &mut |_| {})?;
            let (cell, stored) = (row.columns.get(column), plan.stored_value(&row, spellings.field));
            // A fix that reads the mark as grouping, or that makes the value load at all, has settled the doubt.
            let is_settled = match mark {
                DecimalMark::Point => {
                    mark.read(cell, &mut scratch).is_none_or(|number| stored != Value::Number(number))
                }
                DecimalMark::Comma => !stored.is_null(),
            };
            if !is_settled && Spelling::of(cell, &mut scratch) == Some(Spelling::Ambiguous(mark)) {
                let tally = findings.note_in_context(
                    visit.index,
                    Rule::AmbiguousNumber,
                    Some(column),
                    Evidence::Assumed,
                    explain,
                );
                tally.offer_example(visit.index, cell);
            }
            Ok(())
        };
        batch.visit(&spellings.ambiguous[mark as usize].iter().collect::<Vec<_>>(), progress, &mut flag).await?;
    }
    Ok(survey)
}

fn explain<'a>(checked: &'a CheckResult, _: u32, value: &'a str) -> Diagnostic<'a> {
    let own = if value.contains('.') { DecimalMark::Point } else { DecimalMark::Comma };
    let read = |mark: DecimalMark| mark.read(value, &mut String::new()).unwrap_or_default();
    Diagnostic::new(NumberArgs::AmbiguousNumber {
        value,
        as_fraction: read(own),
        as_thousands: read(own.other()),
        clue: checked.numbers.clue(own.other()).unwrap_or(Clue::WholeNumbers),
    })
}

impl NumberSurvey {
    /// Surveys every number of a finished check.
    pub async fn scan(checked: &CheckResult, progress: &dyn Progress) -> Result<Self> {
        let mut survey = Self::start(&checked.plan, &checked.batch, progress).await?;
        survey.read_numbers(&checked.plan, &checked.batch, &checked.findings, progress).await?;
        Ok(survey)
    }

    /// A value that can be read only with this decimal mark, if there is one.
    pub fn proof(&self, mark: DecimalMark) -> Option<&str> {
        let in_text = self.comma_in_text.as_deref().filter(|_| mark == DecimalMark::Comma);
        self.columns.iter().find_map(|column| column.proofs[mark as usize].as_deref()).or(in_text)
    }

    /// Why the batch may have this decimal mark.
    pub fn clue(&self, mark: DecimalMark) -> Option<Clue<'_>> {
        let point = self.proof(DecimalMark::Point);
        match mark {
            DecimalMark::Point => point.map(Clue::DecimalPoint),
            DecimalMark::Comma => self.proof(mark).map(Clue::DecimalComma).or(self.hint.filter(|_| point.is_none())),
        }
    }

    /// Whether a column's values that have `mark` before three digits may be misread.
    fn is_ambiguous(&self, column: &ColumnSpellings, mark: DecimalMark) -> bool {
        let keeps_own_convention = column.proves(mark) && !column.proves(mark.other());
        // If the column has 1,234.50, then 1,200 is clearly grouped. It fails to convert, so no wrong value is stored.
        let is_plain_grouping = mark == DecimalMark::Comma && column.groups(mark.other()) && !column.proves(mark);
        self.clue(mark.other()).is_some() && !keeps_own_convention && !is_plain_grouping
    }

    /// Lists the numeric columns, and takes what the first rows suggest.
    async fn start(plan: &Plan, batch: &Batch, progress: &dyn Progress) -> Result<Self> {
        let formulas =
            plan.stream.fields.iter().filter_map(|field| {
                Some((plan.column_named(field.replaces.as_ref()?)?, plan.field_named(&field.name)?))
            });
        let stored = (0..plan.columns().len()).map(|column| (column, column)).chain(formulas);
        // A typed number has no spelling to doubt.
        let is_spelt = |column: usize| !plan.fields[column].stored_as.is_some_and(FieldType::is_numeric);
        let numeric = stored.filter(|&(column, field)| plan.fields[field].kind.is_numeric() && is_spelt(column));
        let columns: Vec<_> =
            numeric.map(|(column, field)| ColumnSpellings { column, field, ..Default::default() }).collect();
        if columns.is_empty() {
            return Ok(Self::default());
        }

        let (comma_in_text, hint) = first_rows::read(plan, batch, &columns, progress).await?;
        Ok(Self { columns, comma_in_text, hint })
    }

    async fn read_numbers(
        &mut self,
        plan: &Plan,
        batch: &Batch,
        findings: &FindingIndex,
        progress: &dyn Progress,
    ) -> Result<()> {
        let mut scratch = String::new();
        let mut observe = |RecordBatch { file, first, run }: RecordBatch| {
            for spellings in &mut self.columns {
                let Some(place) = plan.files[file].places[spellings.column] else { continue };
                let converter = &plan.fields[spellings.field].converter;
                for (row, index) in
                    (0..run.grid.rows).zip(first..).filter(|&(_, index)| findings.verdict(index) < Verdict::Malformed)
                {
                    spellings.observe(index, run.grid.get(row, place), converter, &mut scratch);
                }
            }
            Ok(())
        };
        batch.visit_record_batches(progress, &mut observe).await
    }
}

impl ColumnSpellings {
    #[inline]
    fn observe(&mut self, row: u32, cell: &str, converter: &Converter, scratch: &mut String) {
        let converts = converter.check(cell).is_ok();
        let may_be_ambiguous = matches!(cell.as_bytes().trim_ascii_end(), [.., b'.', _, _, _]);
        if converts && !may_be_ambiguous && (self.proves(DecimalMark::Point) || !cell.contains('.')) {
            return;
        }
        let Some(spelling) = Spelling::of(cell, scratch) else { return };
        self.fails_with_point |= !converts && spelling != Spelling::Proves(DecimalMark::Comma);
        match spelling {
            Spelling::Neutral => {}
            Spelling::Ambiguous(mark) => self.ambiguous[mark as usize].insert(row),
            Spelling::Proves(mark) => {
                self.proofs[mark as usize].get_or_insert_with(|| cell.to_owned());
                self.groups[mark as usize] |= cell.contains(mark.other().as_char());
            }
        }
    }

    /// Whether one of its values can be read only with this decimal mark.
    pub fn proves(&self, mark: DecimalMark) -> bool {
        self.proofs[mark as usize].is_some()
    }

    /// Whether such a value shows that the other mark groups thousands.
    pub fn groups(&self, mark: DecimalMark) -> bool {
        self.groups[mark as usize]
    }

    /// Whether one of its values has this mark before its last three digits, and no other.
    pub fn has_ambiguous(&self, mark: DecimalMark) -> bool {
        self.ambiguous[mark as usize].count() > 0
    }

    /// Whether a rewrite or a formula field already reads its numbers.
    pub fn is_repaired(&self, plan: &Plan) -> bool {
        self.field != self.column || self.rewrites(plan).any(|rewrite| rewrite.action.decimal_mark().is_some())
    }

    fn rewrites<'p>(&self, plan: &'p Plan) -> impl Iterator<Item = &'p Rewrite> {
        plan.rewrites_of(&plan.fields[self.column].name)
    }
}
