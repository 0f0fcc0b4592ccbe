//! Doubts about what Rowcall guessed, gathered once the rows have been checked.
//!
//! A sample raises a doubt. Only then are the rows read again, to count what the other reading would give.

use xxhash_rust::xxh3::xxh3_64;

use super::{CheckResult, WellFormedRows};
use crate::Result;
use crate::read::Progress;
use crate::repeats::{self, Blocks};
use crate::rules::Diagnostic;
use crate::rules::guesses::{self, GuessArgs, LikelierKey, OtherReading, Weakness};
use crate::stream::infer::{self, KeyDoubt, KeyRank, Reading, Rival, Suspicions};
use crate::stream::{DateFallback, Field};
use crate::value::{Converter, FieldType};

/// What was found against a stream's guesses.
#[derive(Default)]
pub struct Doubts {
    weakness: Option<Weakness>,
    likelier: Option<LikelierKey>,
    /// Text columns, each with the type that it may really have.
    columns: Vec<(usize, OtherReading)>,
}

impl Doubts {
    pub async fn find(checked: &CheckResult, progress: &dyn Progress) -> Result<Self> {
        let (plan, stream) = (&checked.plan, checked.stream());
        let typical = infer::typical(&checked.batch.tables).filter(|_| checked.batch.records() > 0);
        let Some(file) = typical else { return Ok(Self::default()) };
        let columns = &plan.files[file].columns;
        // A column that a formula converts is text on purpose.
        let converted = plan.sources(plan.formulas.iter().copied());
        let field = |&column: &usize| {
            let field = &plan.fields[column];
            let guessed = field.guessed && converted.binary_search(&column).is_err();
            Field { guessed, ..Field::new(&field.name, field.kind) }
        };
        let fields: Vec<Field> = columns.iter().map(field).collect();
        let guessed_key = plan.key.filter(|_| stream.key_guessed).and_then(|key| *plan.files[file].places.get(key)?);
        let suspicions = Suspicions::find(&checked.batch.tables[file], &fields, guessed_key).await?;

        let mut key = suspicions.key.and_then(|doubt| doubt.rival).map(|rival| KeyCounter::new(rival, columns));
        let fallback = stream.assume.date_fallback == DateFallback::Common;
        let counter = |(place, reading): (usize, Reading)| ReadingCounter::new(columns[place], reading, fallback);
        let mut readings: Vec<ReadingCounter> = suspicions.columns.into_iter().filter_map(counter).collect();
        if key.is_some() || !readings.is_empty() {
            let mut count = |rows: WellFormedRows| {
                key.iter_mut().for_each(|counter| counter.add(rows));
                readings.iter_mut().for_each(|counter| counter.add(rows));
            };
            checked.visit_well_formed(progress, &mut count).await?;
        }

        readings.retain(|counter| counter.reading.values > 0);
        Ok(Self {
            weakness: suspicions.key.and_then(|doubt| weakness(doubt, fields[guessed_key?].kind)),
            likelier: match key {
                Some(counter) => counter.finish(checked, progress).await?,
                None => None,
            },
            columns: readings.into_iter().map(|counter| (counter.column, counter.reading)).collect(),
        })
    }

    pub fn notices<'a>(&'a self, checked: &'a CheckResult) -> Vec<Diagnostic<'a>> {
        let (plan, stream) = (&checked.plan, checked.stream());
        let is_confirmed = |name: &str| {
            stream.primary_key.as_deref() == Some(name) && !stream.key_guessed
                || stream.field(name).is_some_and(|field| !field.guessed)
        };
        let mut notices = Vec::new();
        for (file, table) in checked.batch.tables.iter().enumerate() {
            notices.extend(guesses::detect_layout(&table.layout, is_confirmed).map(|notice| notice.in_file(file)));
        }
        // Under a wrong delimiter or a missing header, the columns themselves are in doubt.
        if !notices.is_empty() {
            return notices;
        }
        if let Some(key) = plan.key.filter(|_| self.weakness.is_some() || self.likelier.is_some()) {
            let args = GuessArgs::DoubtfulKey {
                key: &plan.fields[key].name,
                rows: checked.batch.records().into(),
                weakness: self.weakness,
                likelier: self.likelier.as_ref(),
            };
            notices.push(Diagnostic::new(args).in_field(key));
        }
        for (column, other) in &self.columns {
            let args = GuessArgs::MixedColumn { column: &plan.fields[*column].name, other };
            notices.push(Diagnostic::new(args).in_field(*column));
        }
        notices
    }
}

fn weakness(KeyDoubt { rank, is_shared, .. }: KeyDoubt, kind: FieldType) -> Option<Weakness> {
    match rank {
        _ if is_shared && !rank.is_weak() => Some(Weakness::Shared),
        KeyRank::Name if kind != FieldType::Url => Some(Weakness::Names),
        KeyRank::Time | KeyRank::Modified => Some(Weakness::Times),
        _ => rank.is_weak().then_some(Weakness::Details),
    }
}

/// Counts a column's faults as a key.
struct KeyCounter {
    /// Whether the sample showed faults.
    expects_faults: bool,
    column: usize,
    blanks: u64,
    hashes: Blocks<u64>,
}

impl KeyCounter {
    /// `columns` are those at each place of the sampled file.
    fn new(rival: Rival, columns: &[usize]) -> Self {
        let (Rival::Faulty(place) | Rival::Faultless(place)) = rival;
        Self {
            expects_faults: matches!(rival, Rival::Faulty(_)),
            column: columns[place],
            blanks: 0,
            hashes: Blocks::default(),
        }
    }

    fn add(&mut self, rows: WellFormedRows) {
        for cell in rows.column(self.column) {
            if cell.trim().is_empty() {
                self.blanks += 1;
            } else {
                self.hashes.push(xxh3_64(cell.as_bytes()) | 1);
            }
        }
    }

    /// `None` if the whole batch contradicts the sample.
    async fn finish(self, checked: &CheckResult, progress: &dyn Progress) -> Result<Option<LikelierKey>> {
        let mut duplicates = 0;
        repeats::find(&self.hashes, progress, &mut |rows| duplicates += rows.len() as u64 - 1).await?;
        let column = checked.plan.fields[self.column].name.clone();
        Ok(((self.blanks + duplicates > 0) == self.expects_faults).then_some(LikelierKey {
            column,
            blanks: self.blanks,
            duplicates,
        }))
    }
}

/// Counts the values of a text column that would fail as another type.
struct ReadingCounter {
    column: usize,
    converter: Converter,
    reading: OtherReading,
}

impl ReadingCounter {
    fn new(column: usize, Reading { kind, format }: Reading, fallback: bool) -> Option<Self> {
        let converter = Converter::new(kind, format.as_deref(), fallback).ok()?;
        Some(Self { column, converter, reading: OtherReading { kind, format, values: 0, failing: 0, example: None } })
    }

    fn add(&mut self, rows: WellFormedRows) {
        for cell in rows.column(self.column).filter(|cell| !cell.is_empty()) {
            self.reading.values += 1;
            if self.converter.check(cell).is_err() {
                self.reading.failing += 1;
                self.reading.example.get_or_insert_with(|| cell.to_owned());
            }
        }
    }
}
