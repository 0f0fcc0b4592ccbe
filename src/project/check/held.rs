//! One version of a stream's files, checked, in the worker that made the check and answers questions about it.

use std::cell::RefCell;
use std::io::{self, Write};

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use super::collector::{Collector, texts_at};
use super::reader::FieldReader;
use crate::check::{CheckResult, Job, Plan, RecordBatch, Summary};
use crate::read::{FileFormat, Progress};
use crate::report::{Cause, Column, Downloads, Notice, Overview, ReadyOptions, ReadyTerms, Report, Status};
use crate::words::quoted;
use crate::{Error, Result, unpack};

/// A field of the batch, or of its earlier load.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FieldRef {
    /// Its name in the stream.
    pub name: String,
    /// Whether the rows are the earlier load's.
    pub stored: bool,
}

/// What a session asks of a check. Each answer is JSON, but for [`Self::Values`].
#[derive(Debug, Serialize, Deserialize)]
pub enum Question {
    /// What it found.
    Overview,
    /// Reads these fields of the batch in one pass, so that asking for their values takes none.
    Gather(Vec<String>),
    /// A field of every row, dictionary-encoded. The check keeps no copy.
    Values(FieldRef),
    /// A field's text in each of these rows, which are in ascending order.
    Texts(FieldRef, Vec<u32>),
    /// These rows of the batch, as a grid shows them.
    Rows(Vec<u32>),
    /// What the downloads would hold.
    Terms(ReadyOptions),
    /// Why there can be no problem file, if there can be none.
    ProblemFileRefusal(ReadyOptions),
}

/// A file that a check can write.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Download {
    /// The ready file.
    Ready(ReadyOptions),
    /// The problem file.
    Problems(ReadyOptions),
}

/// The answer to [`Question::Overview`]: what a project needs of an [`Overview`], and of the files.
#[derive(Clone, Serialize, Deserialize)]
pub struct BatchOverview {
    pub status: Status,
    pub passes: bool,
    pub headline: String,
    pub summary: Summary,
    pub notices: Vec<Notice>,
    pub causes: Vec<Cause>,
    pub columns: Vec<Column>,
    pub edited_rows: u64,
    pub has_earlier_load: bool,
}

/// The answer to [`Question::Terms`]: what a project needs of the [`ReadyTerms`].
#[derive(Serialize, Deserialize)]
pub struct BatchTerms {
    pub rows: u64,
    pub problem_rows: u64,
    pub refusal: Option<String>,
    pub blockers: Vec<String>,
    pub caution: Option<String>,
    pub asks_refresh: bool,
    pub notes: Vec<String>,
    pub format: FileFormat,
}

/// A finished check. Its calls may overlap.
pub struct HeldCheck {
    result: CheckResult,
    /// By their field, the encoded values that have been gathered and not yet asked for.
    gathered: RefCell<HashMap<String, Vec<u8>>>,
}

impl HeldCheck {
    /// Checks the files, after the stream's rewrites if `fixed`, and gathers the values of `fields` in the same pass.
    pub async fn new(job: Job<'_>, fixed: bool, fields: &[&str], progress: &dyn Progress) -> Result<Self> {
        let mut collector = None;
        let mut observe = |plan: &Plan, records: RecordBatch| {
            collector.get_or_insert_with(|| Collector::of(plan, fields.iter().copied())).take(plan, records);
        };
        let result = CheckResult::observed(job, fixed, progress, &mut observe).await?;
        let gathered = RefCell::new(collector.unwrap_or_default().finish(&result).collect());
        Ok(Self { result, gathered })
    }

    /// Answers a question.
    pub async fn answer(&self, question: Question, progress: &dyn Progress) -> Result<Vec<u8>> {
        match question {
            Question::Overview => to_json(&self.overview()),
            Question::Gather(fields) => to_json(&self.gather(&fields, progress).await?),
            Question::Values(field) => self.values(&field, progress).await,
            Question::Texts(field, rows) => {
                let (checked, reader) = self.reader(&field)?;
                to_json(&texts_at(checked, &reader, &rows, progress).await?)
            }
            Question::Rows(rows) => to_json(&Report::new(&self.result).grid_rows(&rows).await?),
            Question::Terms(options) => to_json(&self.terms(options, progress).await?),
            // A refusal comes before the first byte, and an empty slice stops the write there.
            Question::ProblemFileRefusal(options) => {
                to_json(&match self.write(Download::Problems(options), &mut &mut [][..], progress).await {
                    Err(Error::Refused(why)) => Some(why),
                    _ => None,
                })
            }
        }
    }

    /// Writes one of its files.
    pub async fn write(&self, download: Download, out: &mut dyn Write, progress: &dyn Progress) -> Result<()> {
        match download {
            Download::Ready(options) => unpack::write_ready(&self.result, options, out, progress).await.map(drop),
            Download::Problems(options) => {
                Downloads::new(&self.result).write_problems(options, out, progress).await.map(drop)
            }
        }
    }

    fn overview(&self) -> BatchOverview {
        let Overview { status, passes, headline, summary, notices, causes, columns, .. } =
            Report::new(&self.result).overview();
        let edited_rows = self.result.inputs().iter().map(|input| input.edits().len() as u64).sum();
        let has_earlier_load = self.result.earlier().is_some();
        BatchOverview { status, passes, headline, summary, notices, causes, columns, edited_rows, has_earlier_load }
    }

    async fn terms(&self, options: ReadyOptions, progress: &dyn Progress) -> Result<BatchTerms> {
        let ReadyTerms { rows, problem_rows, refusal, blockers, caution, asks_refresh, notes, format, .. } =
            Downloads::new(&self.result).ready_terms(options, progress).await?;
        Ok(BatchTerms { rows, problem_rows, refusal, blockers, caution, asks_refresh, notes, format })
    }

    async fn gather(&self, fields: &[String], progress: &dyn Progress) -> Result<()> {
        let lacking = fields.iter().map(String::as_str).filter(|&field| !self.gathered.borrow().contains_key(field));
        let values = Collector::of(self.result.plan(), lacking).read(&self.result, progress).await?;
        self.gathered.borrow_mut().extend(values);
        Ok(())
    }

    async fn values(&self, field: &FieldRef, progress: &dyn Progress) -> Result<Vec<u8>> {
        if !field.stored
            && let Some(values) = self.gathered.borrow_mut().remove(&field.name)
        {
            return Ok(values);
        }
        let (checked, reader) = self.reader(field)?;
        let mut collector = Collector::default();
        collector.add(&field.name, reader);
        Ok(collector.read(checked, progress).await?.next().map(|(_, values)| values).unwrap_or_default())
    }

    /// The rows that a field is in, and how to read it there.
    fn reader(&self, FieldRef { name, stored }: &FieldRef) -> Result<(&CheckResult, FieldReader)> {
        let checked = self.result.earlier().filter(|_| *stored).unwrap_or(&self.result);
        let is_export = *stored && self.result.changes().is_some_and(|changes| changes.is_export);
        let reader = match self.result.plan().field_named(name) {
            Some(field) if is_export => {
                Some(FieldReader::exported(checked, name, self.result.plan().fields[field].kind)?)
            }
            _ => FieldReader::new(checked.plan(), name),
        };
        let rows = if *stored { "The earlier load" } else { "The stream" };
        Ok((checked, reader.ok_or_else(|| Error::setup(format!("{rows} has no column {}.", quoted(name))))?))
    }
}

fn to_json(answer: &impl Serialize) -> Result<Vec<u8>> {
    Ok(serde_json::to_vec(answer).map_err(io::Error::from)?)
}
