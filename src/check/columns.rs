//! What can be told only from a whole column: the order of its dates, its zones, and its usual style.

use super::Explain;
use super::{FindingIndex, Plan, PlannedField, Rule, Spans};
use crate::bits::ones;
use crate::evidence::Evidence;
use crate::read::Grid;
use crate::rules::Diagnostic;
use crate::rules::columns::{self, DateOrder};
use crate::rules::values::{Oddity, ValueArgs};
use crate::value::simd::prefilter;
use crate::value::simd::transpose::Transposed;
use crate::value::{FieldType, Fit};

/// What the pass has learnt of one column.
pub struct ColumnFacts {
    column: usize,
    /// Dropped once a value fits only the order of the pattern.
    order: Option<DateOrder>,
    /// A time with no zone.
    zoneless: Option<String>,
    /// Whether to keep looking for one.
    seeks_zoneless: bool,
    /// In an email, phone or URL column, the rows that were observed and the style of each. Zero for no value.
    styles: Option<(Spans, Vec<u8>)>,
}

impl ColumnFacts {
    /// The columns of a plan that need watching.
    pub(super) fn for_plan(plan: &Plan) -> Vec<Self> {
        let facts = |(column, field): (usize, &PlannedField)| {
            let order = field.format.as_deref().filter(|_| field.kind.is_temporal()).and_then(DateOrder::new);
            let seeks_zoneless = field.kind == FieldType::Datetime
                && !field.utc_only
                && columns::may_be_local(&field.name, field.converter.pattern());
            let styles = field.kind.is_contact().then(Default::default);
            (order.is_some() || seeks_zoneless || styles.is_some()).then_some(Self {
                column,
                order,
                zoneless: None,
                seeks_zoneless,
                styles,
            })
        };
        plan.columns().iter().enumerate().filter_map(facts).collect()
    }

    /// Takes in well-formed rows of a file, from the index `first` on.
    pub(super) fn observe(&mut self, plan: &Plan, file: usize, first: u32, grid: &Grid) {
        let (field, Some(place)) = (&plan.fields[self.column], plan.files[file].places[self.column]) else { return };
        if let Some((rows, styles)) = &mut self.styles {
            // Nearly every email has no capital, which sixteen cells at a time can show.
            let suspects = match field.kind {
                FieldType::Email if grid.rows > 1 => {
                    grid.screen(place, &mut Transposed::default(), &prefilter::has_no_capital)
                }
                _ => grid.all(),
            };
            let start = styles.len();
            rows.push(first, grid.rows);
            styles.resize(start + grid.rows, 1);
            ones(suspects).for_each(|row| styles[start + row] = style(field.kind, grid.get(row, place)));
        }
        for row in 0..grid.rows {
            if self.order.is_none() && !self.seeks_zoneless {
                break;
            }
            self.observe_date(field, grid.get(row, place));
        }
    }

    #[inline]
    fn observe_date(&mut self, field: &PlannedField, cell: &str) {
        if cell.is_empty() {
            return;
        }
        self.order.take_if(|order| order.proves_own(cell));
        if self.seeks_zoneless
            && (field.format.is_some() || is_zoneless_iso(cell))
            && field.converter.check(cell) == Ok(Fit::Exact)
        {
            (self.zoneless, self.seeks_zoneless) = (Some(cell.to_owned()), false);
        }
    }

    /// The notices about the column, once every row has been observed.
    pub(super) fn notices<'a>(&'a self, plan: &'a Plan) -> impl Iterator<Item = Diagnostic<'a>> {
        let PlannedField { name: column, format, guessed, converter, .. } = &plan.fields[self.column];
        let order = self
            .order
            .as_ref()
            .zip(format.as_ref())
            .and_then(|(order, pattern)| order.detect(column, pattern, *guessed));
        let zoneless = self.zoneless.as_ref().map(|example| columns::zoneless(column, converter.pattern(), example));
        order.into_iter().chain(zoneless).map(|notice| notice.in_field(self.column))
    }

    /// Marks the rows that are written unlike the great majority.
    pub(super) fn finish(&mut self, plan: &Plan, findings: &mut FindingIndex) {
        let Some((rows, styles)) = self.styles.take() else { return };
        let mut counts = [0_u64; 256];
        styles.iter().for_each(|&style| counts[usize::from(style)] += 1);
        let filled: u64 = counts[1..].iter().sum();
        let Some(usual) = (1..=u8::MAX).find(|&style| counts[usize::from(style)] * 4 >= filled * 3) else { return };
        let (rule, explain): (Rule, Explain) = match plan.fields[self.column].kind {
            FieldType::Email => {
                (Rule::OddEmail, |_, _, value| Diagnostic::new(ValueArgs::OddEmail { value, reason: Oddity::Unusual }))
            }
            FieldType::Phone => {
                (Rule::OddPhone, |_, _, value| Diagnostic::new(ValueArgs::OddPhone { value, reason: Oddity::Unusual }))
            }
            _ => (Rule::OddUrl, |_, _, value| Diagnostic::new(ValueArgs::OddUrl { value, reason: Oddity::Unusual })),
        };
        for (_, row) in styles.iter().zip(rows.iter()).filter(|&(&style, _)| style != 0 && style != usual) {
            findings.note_in_context(row, rule, Some(self.column), Evidence::Assumed, explain);
        }
    }
}

/// Whether an ISO 8601 value has a time, and no `Z` or offset after it.
#[inline]
fn is_zoneless_iso(cell: &str) -> bool {
    !cell.ends_with('Z') && cell.split_once(':').is_some_and(|(_, time)| !time.contains(['+', '-', 'Z', 'z']))
}

/// The habits that a value shows, as a number that is zero only for no value: capitals in an email, punctuation in a
/// phone number, a scheme in a URL.
fn style(kind: FieldType, cell: &str) -> u8 {
    1 + match kind {
        _ if cell.is_empty() => return 0,
        FieldType::Email => u8::from(cell.bytes().any(|byte| byte.is_ascii_uppercase())),
        FieldType::Phone => cell
            .trim()
            .bytes()
            .filter_map(|byte| b"+(-. /".iter().position(|&mark| mark == byte))
            .fold(0, |marks, mark| marks | 1 << mark),
        _ => u8::from(cell.contains("://")),
    }
}
