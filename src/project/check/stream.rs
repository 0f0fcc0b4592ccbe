//! One stream of a project, checked, with the values of the fields that its links and unions use.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use futures_util::future::{TryFutureExt, try_join};
use hashbrown::HashMap;
use serde::de::DeserializeOwned;

use super::held::{BatchOverview, BatchTerms, Download, FieldRef, Question};
use super::values::{FieldValues, ValueCode};
use super::workers::{CheckHandle, Workers};
use crate::check::Job;
use crate::read::{Input, NoProgress, Progress};
use crate::report::{GridRow, ReadyOptions};
use crate::stream::Stream;
use crate::value::FieldType;
use crate::words::{quoted, suggestion};
use crate::{Error, Result};

/// How many long values are asked for at once.
const TEXTS_A_QUESTION: usize = 1 << 16;

/// A stream's check, as its files are and after its rewrites.
pub struct StreamCheck {
    inputs: Vec<Input>,
    earlier: Vec<Input>,
    pub original: Rc<CheckedBatch>,
    pub fixed: Option<Rc<CheckedBatch>>,
}

impl StreamCheck {
    /// Checks a stream, and gathers the values of `fields` in the same pass.
    pub async fn new(workers: &dyn Workers, job: Job<'_>, fields: &[&str], progress: &dyn Progress) -> Result<Self> {
        job.stream.validate()?;
        let version = |fixed| CheckedBatch::new(workers, job, fixed, fields, progress);
        let (original, fixed) = match job.stream.rewrites[..] {
            [] => (version(false).await?, None),
            _ => try_join(version(false), version(true).map_ok(Some)).await?,
        };
        Ok(Self { inputs: job.inputs.to_vec(), earlier: job.earlier.to_vec(), original, fixed })
    }

    /// The size of its files.
    pub fn bytes(&self) -> u64 {
        self.inputs.iter().map(|input| input.text.size()).sum()
    }

    /// Whether `job` would give this check again.
    pub fn answers(&self, job: Job) -> bool {
        let same = |ours: &[Input], theirs: &[Input]| {
            ours.len() == theirs.len()
                && ours.iter().zip(theirs).all(|(a, b)| Rc::ptr_eq(&a.text, &b.text) && a.is_source == b.is_source)
        };
        same(&self.inputs, job.inputs) && same(&self.earlier, job.earlier) && self.original.stream == *job.stream
    }

    /// The files after the stream's rewrites if `fixed`, and otherwise as they are.
    pub fn version(&self, fixed: bool) -> &Rc<CheckedBatch> {
        self.fixed.as_ref().filter(|_| fixed).unwrap_or(&self.original)
    }

    pub fn versions(&self) -> impl Iterator<Item = &Rc<CheckedBatch>> {
        [&self.original].into_iter().chain(&self.fixed)
    }
}

/// One version of a stream's files. The check itself stays with the worker that made it.
pub struct CheckedBatch {
    check: Box<dyn CheckHandle>,
    pub stream: Stream,
    pub overview: BatchOverview,
    values: RefCell<HashMap<FieldRef, Rc<FieldValues>>>,
}

async fn ask<T: DeserializeOwned>(check: &dyn CheckHandle, question: Question, progress: &dyn Progress) -> Result<T> {
    Ok(serde_json::from_slice(&check.ask(question, progress).await?).map_err(io::Error::from)?)
}

impl CheckedBatch {
    async fn new(
        workers: &dyn Workers,
        job: Job<'_>,
        fixed: bool,
        fields: &[&str],
        progress: &dyn Progress,
    ) -> Result<Rc<Self>> {
        let check = workers.check(job, fixed, fields, progress).await?;
        let overview = ask(&*check, Question::Overview, progress).await?;
        let batch = Self { check, stream: job.stream.clone(), overview, values: RefCell::default() };
        batch.gather(fields, progress).await?;
        Ok(Rc::new(batch))
    }

    /// Fetches those of `fields` that it has and that are not known yet. They cost at most one pass together.
    pub async fn gather(&self, fields: &[&str], progress: &dyn Progress) -> Result<()> {
        let own = fields.iter().filter(|name| self.kind(name).is_ok());
        let own = own.map(|&name| FieldRef { name: name.to_owned(), stored: false });
        let lacking: Vec<FieldRef> = own.filter(|field| !self.values.borrow().contains_key(field)).collect();
        if lacking.len() > 1 {
            let names = lacking.iter().map(|field| field.name.clone()).collect();
            self.check.ask(Question::Gather(names), progress).await?;
        }
        for field in &lacking {
            self.values(field, progress).await?;
        }
        Ok(())
    }

    /// Lets go of the values that no link or union holds.
    pub fn forget_unused(&self) {
        self.values.borrow_mut().retain(|_, values| Rc::strong_count(values) > 1);
    }

    /// A field of the batch.
    pub async fn side(self: &Rc<Self>, field: &str, progress: &dyn Progress) -> Result<Side> {
        self.side_of(FieldRef { name: field.to_owned(), stored: false }, progress).await
    }

    /// A field of the rows that are stored already and stay so: those of an earlier load, in an upsert.
    pub async fn stored_side(self: &Rc<Self>, field: &str, progress: &dyn Progress) -> Result<Option<Side>> {
        if !(self.overview.has_earlier_load && self.stream.upserts()) {
            return Ok(None);
        }
        self.side_of(FieldRef { name: field.to_owned(), stored: true }, progress).await.map(Some)
    }

    /// Some rows, as a grid shows them.
    pub async fn grid_rows(&self, rows: &[u32]) -> Result<Vec<GridRow>> {
        ask(&*self.check, Question::Rows(rows.to_vec()), &NoProgress).await
    }

    /// What the downloads would hold.
    pub async fn terms(&self, options: ReadyOptions, progress: &dyn Progress) -> Result<BatchTerms> {
        ask(&*self.check, Question::Terms(options), progress).await
    }

    /// Why there can be no problem file, if there can be none.
    pub async fn problem_file_refusal(&self, options: ReadyOptions, progress: &dyn Progress) -> Result<Option<String>> {
        ask(&*self.check, Question::ProblemFileRefusal(options), progress).await
    }

    pub async fn write(&self, download: Download, out: &mut dyn Write, progress: &dyn Progress) -> Result<()> {
        self.check.download(download, out, progress).await
    }

    async fn side_of(self: &Rc<Self>, field: FieldRef, progress: &dyn Progress) -> Result<Side> {
        let kind = self.kind(&field.name)?;
        Ok(Side { batch: Rc::clone(self), kind, values: self.values(&field, progress).await?, field })
    }

    async fn values(&self, field: &FieldRef, progress: &dyn Progress) -> Result<Rc<FieldValues>> {
        if let Some(known) = self.values.borrow().get(field) {
            return Ok(Rc::clone(known));
        }
        let values = Rc::new(FieldValues::new(self.check.ask(Question::Values(field.clone()), progress).await?));
        self.values.borrow_mut().insert(field.clone(), Rc::clone(&values));
        Ok(values)
    }

    fn kind(&self, field: &str) -> Result<FieldType> {
        let columns = &self.overview.columns;
        columns.iter().rfind(|column| column.name == field).map(|column| column.kind).ok_or_else(|| {
            let nearest = suggestion(field, columns.iter().map(|column| column.name.as_str()));
            let stream = quoted(self.stream.name.as_deref().unwrap_or_default());
            Error::setup(format!("{} is no column or formula field of {stream}.{nearest}", quoted(field)))
        })
    }
}

/// The values on one side of a link or union, and the rows that they came from.
#[derive(Clone)]
pub struct Side {
    pub batch: Rc<CheckedBatch>,
    field: FieldRef,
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
    /// Gives `each` the text of `codes`, which are in ascending order. A long value is read again, from its first row.
    pub async fn visit_texts(
        &self,
        codes: impl Iterator<Item = ValueCode>,
        progress: &dyn Progress,
        each: &mut dyn FnMut(ValueCode, &str),
    ) -> Result<()> {
        let is_long = |&code: &ValueCode| !self.values.digest(code).with_text(|text| each(code, text));
        let mut rows = self.values.rows();
        let first_row = |wanted| rows.find(|&(_, code)| code == wanted);
        let long: Vec<(u32, ValueCode)> = codes.filter(is_long).filter_map(first_row).collect();

        for some in long.chunks(TEXTS_A_QUESTION) {
            let question = Question::Texts(self.field.clone(), some.iter().map(|&(row, _)| row).collect());
            let texts: Vec<String> = ask(&*self.batch.check, question, progress).await?;
            some.iter().zip(texts).for_each(|(&(_, code), text)| each(code, &text));
        }
        Ok(())
    }
}
