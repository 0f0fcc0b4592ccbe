//! What becomes of each row of the kit: as Rowcall predicts it, and as an org's exports show it.

use super::kit::{self, FIELDS, KitRow, LABEL};
use super::probes::{Column, Probe, SENTINEL, Shape};
use super::{ProbeReading, Standing};
use crate::check::{Batch, CheckResult, Code, Job, Outcome, RowValidator, Visit};
use crate::compare::open_result;
use crate::read::{Input, Memory, NoProgress, Record, Table};
use crate::stream::{Assumptions, Stream};
use crate::value::{Instant, Value};
use crate::{Error, Result};

/// The only text of an export that is ever repeated: what the kit's own rows may have become.
const KNOWN_TEXT: [&str; 6] = ["<>", "<null>", "NULL", "null", "5\" disk", "5 disk"];

#[derive(Clone, Default, PartialEq)]
struct ProbeOutcome {
    /// If the row is in the lake object, the value that it [`Shape::Shows`] there, in words.
    stored: Option<String>,
    /// Its code, if it is in the Problem Records object.
    logged: Option<&'static str>,
}

/// The fate of each of [`kit::rows`].
pub struct ProbeOutcomes(Vec<ProbeOutcome>);

impl ProbeOutcomes {
    /// Checks the first file, and the second against it.
    pub async fn predict(assume: Assumptions, rows: &[KitRow]) -> Result<Self> {
        let stream = Stream { assume, ..kit::stream() };
        let files = [0, 1].map(|file| kit::csv(file, rows)).map(|file| Input::plain(file.name, Memory::new(file.text)));
        let mut outcomes = Vec::new();
        for file in 0..files.len() {
            let job =
                Job { inputs: &files[file..=file], stream: &stream, earlier: &files[..file], now: Instant::default() };
            let checked = CheckResult::new(job, false, &NoProgress).await?;
            let mut validator = RowValidator::new(checked.plan());
            let mut predict = |visit: Visit| {
                let validated = validator.row(visit, &mut |_| {})?;
                let value = shown(&rows[outcomes.len()]).map(|field| match field {
                    Column::Joined => validated.value(field as usize),
                    _ => {
                        let converter = &checked.plan().fields[field as usize].converter;
                        converter.convert(validated.columns.get(field as usize)).map_or(Value::Null, |(value, _)| value)
                    }
                });
                let is_stored = matches!(checked.outcome(visit.index), Outcome::Loads | Outcome::Partial);
                let logged = checked.findings().verdict(visit.index).code().map(Code::name);
                outcomes.push(ProbeOutcome { stored: is_stored.then(|| stored_as(value)), logged });
                Ok(())
            };
            checked.batch().visit_all(&NoProgress, &mut predict).await?;
        }
        Ok(Self(outcomes))
    }
}

/// The exports of a loaded kit.
pub struct Observed {
    outcomes: ProbeOutcomes,
    /// Whether the org logged anything. If not, only the stored rows are compared.
    pub has_log: bool,
    /// Whether the lake object has the formula field.
    pub has_formula: bool,
    /// The codes of the problem records that carry no label and could not be put down to a row.
    unlabelled: Vec<&'static str>,
}

impl Observed {
    pub async fn read(exports: &[Input], rows: &[KitRow]) -> Result<Self> {
        let mut observed = Self {
            outcomes: ProbeOutcomes(vec![ProbeOutcome::default(); rows.len()]),
            has_log: false,
            has_formula: false,
            unlabelled: Vec::new(),
        };
        let mut has_lake = false;
        for input in exports {
            let table = open_result(input, &[FIELDS[0].0, "error_code__c"]).await?;
            match table.exported("error_code__c") {
                Some(code) => observed.read_log(&table, code).await?,
                None => observed.read_lake(&table, rows).await.map(|()| has_lake = true)?,
            }
        }
        if !has_lake {
            return Err(Error::Refused("The export of the kit's stored rows is needed too.".into()));
        }
        if !observed.arrived(0) {
            let why = "Export the kit's own lake object, and load the second file as an upsert, not a full refresh.";
            return Err(Error::Refused(format!("The stored rows lack the kit's first row. {why}")));
        }
        if (0..rows.len()).any(|row| rows[row].shape == SENTINEL && !observed.arrived(row)) {
            let why = "Give the whole result, and not one page of it, of a kit that this release of Rowcall made.";
            return Err(Error::Refused(format!("The stored rows lack some of the kit's valid rows. {why}")));
        }
        observed.blame(rows);
        Ok(observed)
    }

    async fn read_lake(&mut self, table: &Table, rows: &[KitRow]) -> Result<()> {
        let columns = FIELDS[..Column::Joined as usize].iter();
        let mut places: Vec<usize> = columns.map(|(name, ..)| table.require_exported(name)).collect::<Result<_>>()?;
        places.extend(table.exported(FIELDS[Column::Joined as usize].0));
        self.has_formula = places.len() == FIELDS.len();
        let mut read = |record: &Record| {
            let Some(row) = label(record.cells.get(places[0])).filter(|&row| row < rows.len()) else { return Ok(()) };
            if has_rivals(&rows[row]) && record.cells.get(places[Column::Key as usize]) == kit::usual_key(row) {
                return Err(Error::Refused("These rows are of another release's kit. Make the kit again.".into()));
            }
            let value = |field: Column| {
                let (name, kind, ..) = FIELDS[field as usize];
                // A screen may spell a null out.
                let cell = record.cells.get(places[field as usize]);
                Value::exported(kind, if !kind.is_text() && cell.eq_ignore_ascii_case("null") { "" } else { cell })
                    .map_err(|_| table.unusable(record, &format!("{name} is not a {kind} as Data 360 writes one")))
            };
            let field = shown(&rows[row]).filter(|&field| (field as usize) < places.len());
            self.outcomes.0[row].stored = Some(stored_as(field.map(value).transpose()?));
            Ok(())
        };
        each_record(table, &mut read).await
    }

    async fn read_log(&mut self, table: &Table, code: usize) -> Result<()> {
        table.require_exported("error_row__c")?;
        let mut read = |record: &Record| {
            let mut known = Code::ALL.into_iter().map(Code::name);
            let code = known.find(|name| *name == record.cells.get(code).trim()).unwrap_or("another code");
            // How a malformed row is logged is not published, so its label is looked for anywhere in the record.
            match record.cells.iter().find_map(label).and_then(|row| self.outcomes.0.get_mut(row)) {
                Some(outcome) => outcome.logged = Some(code),
                None => self.unlabelled.push(code),
            }
            self.has_log = true;
            Ok(())
        };
        each_record(table, &mut read).await
    }

    /// Puts the records with no label down to the rows that left no trace, if they tally.
    fn blame(&mut self, rows: &[KitRow]) {
        // An org may leave no trace of a duplicate, so only a record with that code is put down to one.
        let has_duplicates = self.unlabelled.contains(&Code::Duplicate.name());
        let traceless = |(outcome, row): &(&mut ProbeOutcome, &KitRow)| {
            is_compared(row) && **outcome == ProbeOutcome::default() && (has_duplicates || !has_rivals(row))
        };
        let missing: Vec<&mut ProbeOutcome> =
            self.outcomes.0.iter_mut().zip(rows).filter(traceless).map(|(outcome, _)| outcome).collect();
        if missing.len() == self.unlabelled.len() && self.unlabelled.windows(2).all(|pair| pair[0] == pair[1]) {
            missing.into_iter().for_each(|outcome| outcome.logged = self.unlabelled.pop());
        }
    }

    /// Whether a row is in the lake object.
    pub fn arrived(&self, row: usize) -> bool {
        self.outcomes.0[row].stored.is_some()
    }

    /// Lays a probe's rows beside what is `expected` of them.
    pub fn reading(&self, probe: &Probe, rows: &[KitRow], expected: &ProbeOutcomes) -> ProbeReading {
        let own: Vec<usize> =
            (0..rows.len()).filter(|&row| rows[row].probe.id == probe.id && is_compared(&rows[row])).collect();
        let witness = (0..=own[0]).rfind(|&row| rows[row].shape == Shape::Witness).unwrap_or_default();
        let in_doubt =
            !self.unlabelled.is_empty() && own.iter().any(|&row| self.outcomes.0[row] == ProbeOutcome::default());
        // Which row survives is settled before whether the others are logged, so it must not depend on that.
        let with_code = self.has_log && probe.id != "duplicates";
        let [expected, seen] = [expected, &self.outcomes]
            .map(|outcomes| own.iter().map(|&row| outcomes.0[row].in_words(with_code)).collect::<Vec<_>>().join("; "));
        let lacks_source = probe.id == "duplicateLog" && !self.has_log
            || !self.has_formula && own.iter().any(|&row| shown(&rows[row]) == Some(Column::Joined));
        let (standing, seen) = match () {
            () if !self.arrived(witness) || in_doubt || lacks_source => (Standing::NotShown, String::new()),
            () if seen == expected => (Standing::Held, seen),
            () => (Standing::Differs, seen),
        };
        ProbeReading { id: probe.id, claim: probe.claim, standing, expected, seen }
    }
}

impl ProbeOutcome {
    fn in_words(&self, with_code: bool) -> String {
        let stored = self.stored.as_deref().unwrap_or("not stored");
        match self.logged.filter(|_| with_code) {
            Some(code) => format!("{stored}, {code}"),
            None => stored.to_owned(),
        }
    }
}

fn is_compared(row: &KitRow) -> bool {
    !matches!(row.shape, Shape::Stored(_))
}

/// Whether another row of its probe has its key.
fn has_rivals(row: &KitRow) -> bool {
    let key = |shape: &Shape| match shape {
        Shape::With(values) => values.iter().find(|(column, _)| *column == Column::Key).map(|(_, key)| *key),
        _ => None,
    };
    key(&row.shape).is_some() && row.probe.rows.iter().filter(|shape| key(shape) == key(&row.shape)).count() > 1
}

fn shown(row: &KitRow) -> Option<Column> {
    if let Shape::Shows(column, _) = row.shape { Some(column) } else { None }
}

fn stored_as(value: Option<Value>) -> String {
    match value {
        None => "stored".into(),
        Some(Value::Null) => "stored as null".into(),
        Some(Value::Text(text)) if KNOWN_TEXT.contains(&text) => format!("stored as “{text}”"),
        Some(Value::Text(_)) => "stored as other text".into(),
        Some(value) => format!("stored as {value}"),
    }
}

/// The number in the first label that `text` holds.
fn label(text: &str) -> Option<usize> {
    text.split(LABEL).skip(1).find_map(|rest| rest.get(..3)?.parse().ok())
}

async fn each_record(table: &Table, each: &mut dyn FnMut(&Record) -> Result<()>) -> Result<()> {
    let mut visit = |visit: Visit| table.require_well_formed(visit.record).and_then(|()| each(visit.record));
    Batch::scan(vec![table.clone()], &NoProgress, &mut |records| records.visit_all(&mut visit)).await.map(drop)
}
