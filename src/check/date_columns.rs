//! What only a whole column of dates can show: the order of its days and months, and its zones.

use serde::{Deserialize, Serialize};

use super::{Plan, PlannedField};
use crate::read::Grid;
use crate::rules::Diagnostic;
use crate::rules::date_columns::{self, DateOrder, OrderCounts};
use crate::value::{DatePattern, FieldType, Fit};

/// What the pass has learnt of one column.
#[derive(Clone)]
pub struct ColumnFacts {
    column: usize,
    /// Dropped once a value fits only the order of the pattern.
    order: Option<DateOrder>,
    /// Whether one has.
    is_proved: bool,
    /// A time with no zone.
    zoneless: Option<String>,
    /// Whether to keep looking for one.
    seeks_zoneless: bool,
}

/// What [`ColumnFacts`] holds that its plan does not say.
#[derive(Serialize, Deserialize)]
pub(super) struct Observed {
    order: Option<OrderCounts>,
    is_proved: bool,
    zoneless: Option<String>,
}

impl ColumnFacts {
    pub(super) fn observed(&self) -> Observed {
        let order = self.order.as_ref().map(DateOrder::counts);
        Observed { order, is_proved: self.is_proved, zoneless: self.zoneless.clone() }
    }

    /// These facts of a column that has had no rows, once all of them have been observed elsewhere.
    pub(super) fn with_observed(self, Observed { order, is_proved, zoneless }: Observed) -> Self {
        let order = self.order.zip(order).map(|(order, counts)| order.with_counts(counts));
        Self { order, is_proved, zoneless, ..self }
    }

    /// The columns of a plan that need watching.
    pub(super) fn for_plan(plan: &Plan) -> Vec<Self> {
        let facts = |(column, field): (usize, &PlannedField)| {
            let order = field.format.as_deref().filter(|_| field.kind.is_temporal()).and_then(DateOrder::new);
            let seeks_zoneless = field.kind == FieldType::Datetime
                && !field.utc_only
                && date_columns::may_be_local(&field.name, field.converter.pattern());
            (order.is_some() || seeks_zoneless).then_some(Self {
                column,
                order,
                is_proved: false,
                zoneless: None,
                seeks_zoneless,
            })
        };
        plan.columns().iter().enumerate().filter_map(facts).collect()
    }

    /// Takes in well-formed rows of a file.
    pub(super) fn observe(&mut self, plan: &Plan, file: usize, grid: &Grid) {
        let (field, Some(place)) = (&plan.fields[self.column], plan.files[file].places[self.column]) else { return };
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
        self.is_proved |= self.order.take_if(|order| order.proves_own(cell)).is_some();
        if self.seeks_zoneless
            && (field.format.is_some() || is_zoneless_iso(cell))
            && field.converter.check(cell) == Ok(Fit::Exact)
        {
            (self.zoneless, self.seeks_zoneless) = (Some(cell.to_owned()), false);
        }
    }

    /// Takes in what later rows have shown.
    #[cfg(feature = "cli")]
    pub(super) fn append(&mut self, Self { column: _, order, is_proved, zoneless, seeks_zoneless }: Self) {
        self.order = self.order.take().zip(order).map(|(order, later)| order.followed_by(later));
        self.is_proved |= is_proved;
        self.zoneless = self.zoneless.take().or(zoneless);
        self.seeks_zoneless &= seeks_zoneless;
    }

    /// The notices about all the columns, once every row has been observed.
    pub(super) fn notices<'a>(all: &'a [Self], plan: &'a Plan) -> impl Iterator<Item = Diagnostic<'a>> {
        let day_first = |facts: &Self| plan.fields[facts.column].converter.pattern().and_then(DatePattern::day_first);
        let is_proved = |order| all.iter().any(|facts| facts.is_proved && day_first(facts) == Some(order));
        // A file writes its dates one way, unless its columns prove both.
        let file_order = (is_proved(true) != is_proved(false)).then(|| is_proved(true));
        all.iter().flat_map(move |facts| {
            let PlannedField { name: column, format, guessed, converter, .. } = &plan.fields[facts.column];
            let is_doubted = *guessed && (file_order.is_none() || file_order != day_first(facts));
            let order = facts
                .order
                .as_ref()
                .zip(format.as_ref())
                .and_then(|(order, pattern)| order.detect(column, pattern, is_doubted));
            let zoneless =
                facts.zoneless.as_ref().map(|example| date_columns::zoneless(column, converter.pattern(), example));
            order.into_iter().chain(zoneless).map(|notice| notice.in_field(facts.column))
        })
    }
}

/// Whether an ISO 8601 value has a time, and no `Z` or offset after it.
#[inline]
fn is_zoneless_iso(cell: &str) -> bool {
    !cell.ends_with('Z') && cell.split_once(':').is_some_and(|(_, time)| !time.contains(['+', '-', 'Z', 'z']))
}
