//! One stream of a project, checked, with the values of the fields that its links and unions use.

use std::cell::RefCell;
use std::rc::Rc;

use hashbrown::HashMap;

use super::reader::FieldReader;
use super::values::{Collector, FieldValues, ValueCode};
use crate::check::{CheckResult, Job, Plan, RecordBatch};
use crate::read::{Input, Progress};
use crate::report::{Overview, Report};
use crate::value::FieldType;
use crate::words::{quoted, suggestion};
use crate::{Error, Result};

/// A stream's check, as its files are and after its rewrites.
pub struct StreamCheck {
    inputs: Vec<Input>,
    earlier: Vec<Input>,
    pub original: Rc<CheckedBatch>,
    pub fixed: Option<Rc<CheckedBatch>>,
}

impl StreamCheck {
    /// Checks a stream, and gathers the values of `fields` in the same pass.
    pub async fn new(job: Job<'_>, fields: &[&str], progress: &dyn Progress) -> Result<Self> {
        job.stream.validate()?;
        let original = CheckedBatch::new(job, false, fields, progress).await?;
        let fixed = match job.stream.rewrites[..] {
            [] => None,
            _ => Some(CheckedBatch::new(job, true, fields, progress).await?),
        };
        Ok(Self { inputs: job.inputs.to_vec(), earlier: job.earlier.to_vec(), original, fixed })
    }

    /// Whether `job` would give this check again.
    pub fn answers(&self, job: Job) -> bool {
        let same = |ours: &[Input], theirs: &[Input]| {
            ours.len() == theirs.len()
                && ours.iter().zip(theirs).all(|(a, b)| Rc::ptr_eq(&a.text, &b.text) && a.is_source == b.is_source)
        };
        same(&self.inputs, job.inputs)
            && same(&self.earlier, job.earlier)
            && self.original.result.stream() == job.stream
    }

    /// The files after the stream's rewrites if `fixed`, and otherwise as they are.
    pub fn version(&self, fixed: bool) -> &Rc<CheckedBatch> {
        self.fixed.as_ref().filter(|_| fixed).unwrap_or(&self.original)
    }

    pub fn versions(&self) -> impl Iterator<Item = &Rc<CheckedBatch>> {
        [&self.original].into_iter().chain(&self.fixed)
    }
}

/// One version of a stream's files.
pub struct CheckedBatch {
    pub result: CheckResult,
    pub overview: Overview,
    /// By the field's name, and whether they are the earlier load's.
    values: RefCell<HashMap<(String, bool), Rc<FieldValues>>>,
}

impl CheckedBatch {
    async fn new(job: Job<'_>, fixed: bool, fields: &[&str], progress: &dyn Progress) -> Result<Rc<Self>> {
        let mut collector = None;
        let mut observe = |plan: &Plan, records: RecordBatch| {
            collector.get_or_insert_with(|| collector_of(plan, fields.iter().copied())).take(plan, records);
        };
        let result = CheckResult::observed(job, fixed, progress, &mut observe).await?;
        let batch = Self { overview: Report::new(&result).overview(), result, values: RefCell::default() };
        batch.keep(collector.unwrap_or_default(), &batch.result, false);
        Ok(Rc::new(batch))
    }

    /// Reads, in one pass, those of `fields` that have not been gathered yet.
    pub async fn gather(&self, fields: &[&str], progress: &dyn Progress) -> Result<()> {
        let lacking = fields.iter().copied().filter(|&field| self.known(field, false).is_none());
        self.read(collector_of(self.result.plan(), lacking), &self.result, false, progress).await
    }

    /// Lets go of the values that no link or union holds.
    pub fn forget_unused(&self) {
        self.values.borrow_mut().retain(|_, values| Rc::strong_count(values) > 1);
    }

    /// A field of the batch.
    pub async fn side(self: &Rc<Self>, field: &str, progress: &dyn Progress) -> Result<Side> {
        self.gather(&[field], progress).await?;
        self.gathered(field, false)
    }

    /// A field of the rows that are stored already and stay so: those of an earlier load, in an upsert.
    pub async fn stored_side(self: &Rc<Self>, field: &str, progress: &dyn Progress) -> Result<Option<Side>> {
        let Some(earlier) = self.result.earlier().filter(|_| self.result.stream().upserts()) else { return Ok(None) };
        if self.known(field, true).is_none() {
            let mut collector = Collector::default();
            if self.result.changes().is_some_and(|changes| changes.is_export) {
                collector.add(field, FieldReader::exported(earlier, field, self.kind(field)?)?);
            } else {
                let lacking = || Error::setup(format!("The earlier load has no column {}.", quoted(field)));
                collector.add(field, FieldReader::new(earlier.plan(), field).ok_or_else(lacking)?);
            }
            self.read(collector, earlier, true, progress).await?;
        }
        self.gathered(field, true).map(Some)
    }

    async fn read(
        &self,
        mut collector: Collector,
        rows: &CheckResult,
        stored: bool,
        progress: &dyn Progress,
    ) -> Result<()> {
        if !collector.is_empty() {
            let mut take = |records: RecordBatch| {
                collector.take(rows.plan(), records);
                Ok(())
            };
            rows.batch().visit_record_batches(progress, &mut take).await?;
            self.keep(collector, rows, stored);
        }
        Ok(())
    }

    fn keep(&self, collector: Collector, rows: &CheckResult, stored: bool) {
        let gathered = collector.finish(rows).map(|(field, values)| ((field, stored), Rc::new(values)));
        self.values.borrow_mut().extend(gathered);
    }

    fn known(&self, field: &str, stored: bool) -> Option<Rc<FieldValues>> {
        self.values.borrow().get(&(field.to_owned(), stored)).cloned()
    }

    fn gathered(self: &Rc<Self>, field: &str, stored: bool) -> Result<Side> {
        let values = self.known(field, stored).ok_or_else(|| self.no_such_field(field))?;
        Ok(Side { batch: Rc::clone(self), stored, kind: self.kind(field)?, values })
    }

    fn kind(&self, field: &str) -> Result<FieldType> {
        let plan = self.result.plan();
        Ok(plan.fields[plan.field_named(field).ok_or_else(|| self.no_such_field(field))?].kind)
    }

    fn no_such_field(&self, field: &str) -> Error {
        let nearest = suggestion(field, self.result.plan().fields.iter().map(|field| field.name.as_str()));
        let stream = quoted(self.result.stream().name.as_deref().unwrap_or_default());
        Error::setup(format!("{} is no column or formula field of {stream}.{nearest}", quoted(field)))
    }
}

/// A collector of those of `fields` that the plan has.
fn collector_of<'a>(plan: &Plan, fields: impl Iterator<Item = &'a str>) -> Collector {
    let mut collector = Collector::default();
    for (field, reader) in fields.filter_map(|field| Some((field, FieldReader::new(plan, field)?))) {
        collector.add(field, reader);
    }
    collector
}

/// The values on one side of a link or union, and the rows that they came from.
#[derive(Clone)]
pub struct Side {
    pub batch: Rc<CheckedBatch>,
    /// Whether the rows are the earlier load's.
    stored: bool,
    pub kind: FieldType,
    pub values: Rc<FieldValues>,
}

/// Sides are equal if they are the same values of the same check.
impl PartialEq for Side {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.values, &other.values)
    }
}

impl Side {
    pub fn rows(&self) -> &CheckResult {
        self.batch.result.earlier().filter(|_| self.stored).unwrap_or(&self.batch.result)
    }

    /// Gives `each` the text of `codes`, which are in ascending order.
    pub async fn visit_texts(
        &self,
        codes: impl Iterator<Item = ValueCode>,
        progress: &dyn Progress,
        each: &mut dyn FnMut(ValueCode, &str),
    ) -> Result<()> {
        self.values.visit_texts(self.rows(), codes, progress, each).await
    }
}
