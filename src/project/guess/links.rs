//! Proposes links from values and names.
//!
//! A sample of each column that could refer to something goes into one index. Each stream is then read once, and every
//! value of its keys is looked up there. So the cost is one light pass a stream, however many pairs of columns there are.

use std::cmp::Reverse;

use bumpalo::Bump;
use hashbrown::{HashMap, HashSet};

use super::names::{ColumnName, NameMatch, stream_nouns};
use super::spelling::{Closeness, Spelling};
use crate::check::{Batch, Plan, PlannedField, RecordBatch};
use crate::names::Purpose;
use crate::project::check::{FieldReader, Reading, RowCells};
use crate::project::{Assignment, DataFile, LinkEnd, Project, Session, StreamLink};
use crate::read::{Progress, Table};
use crate::stream::infer::Sample;
use crate::stream::{Category, Stream};
use crate::value::FieldType;
use crate::value::heuristics::like_salesforce_id;
use crate::{Error, Result};

/// How many different values of a column are looked for.
const PROBES: usize = 100;
/// How many other ids of its own rows a stream offers beside its key.
const ALTERNATE_KEYS: usize = 3;
/// A longer value is no id.
const MAX_ID_BYTES: usize = 100;

/// A stream that has files.
struct Sampled {
    name: String,
    nouns: Vec<String>,
    plan: Plan,
    tables: Vec<Table>,
    /// How many links from repeating columns lead to it.
    referrers: usize,
}

/// A column that could refer to something.
struct Reference {
    stream: usize,
    field: usize,
    name: ColumnName,
    /// Some of its different values.
    probes: Vec<(String, Spelling)>,
    /// Whether it identifies the rows of its own stream, so that a link from it is one to one.
    is_own_id: bool,
}

/// A field that could be referred to: a key, or another id of a stream's own rows.
struct Target {
    stream: usize,
    field: usize,
    /// The column that it is, or is made from.
    column: usize,
    name: ColumnName,
    is_key: bool,
    /// The span of its sampled values, if they are whole numbers.
    span: u64,
}

/// What was found of one reference in one target.
struct Evidence<'a> {
    reference: usize,
    target: &'a Target,
    name: NameMatch,
    /// How many probes were found, however nearly.
    found: usize,
    /// How many of those are too particular to be found by chance.
    telling: usize,
    equal: usize,
}

/// The likeliest link from each column that seems to refer to something.
pub async fn guess(
    session: &Session,
    project: &Project,
    assignment: &Assignment,
    progress: &dyn Progress,
) -> Result<Vec<StreamLink>> {
    let mut survey = Survey::default();
    for (entry, found) in project.streams.iter().zip(&assignment.streams).filter(|(_, found)| !found.files.is_empty()) {
        // The check will say what is wrong with a stream that cannot be read.
        _ = survey.sample(session, &entry.stream, &found.files).await;
    }
    let Survey { mut streams, references, targets } = survey;
    let index = Index::new(&references);
    let mut evidence = Vec::new();
    for targets in targets.chunk_by(|a, b| a.stream == b.stream) {
        match search(&streams, targets, &references, &index, progress).await {
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            found => evidence.extend(found.into_iter().flatten()),
        }
    }
    evidence.sort_by_key(|evidence| evidence.reference);

    // Which of two streams with the same ids is the parent is told by which the other streams refer to.
    let mut chosen = Vec::new();
    for one_to_one in [false, true] {
        let of_one_column = evidence.chunk_by(|a, b| a.reference == b.reference);
        let round = of_one_column.filter(|all| references[all[0].reference].is_own_id == one_to_one);
        let best: Vec<&Evidence> =
            round.filter_map(|all| choose(all, &references[all[0].reference], &streams)).collect();
        best.iter().for_each(|evidence| streams[evidence.target.stream].referrers += 1);
        chosen.extend(best);
    }
    // Two columns that each seem to refer to the other get one link.
    let mut joined = HashSet::new();
    chosen.retain(|&&Evidence { reference, target, .. }| {
        let (from, to) = ((references[reference].stream, references[reference].field), (target.stream, target.column));
        joined.insert((from.min(to), from.max(to)))
    });
    chosen.sort_by_key(|evidence| evidence.reference);
    let end =
        |stream: usize, field: usize| LinkEnd::new(&streams[stream].name, &streams[stream].plan.fields[field].name);
    let link = |&Evidence { reference, target, .. }: &Evidence| {
        let from = end(references[reference].stream, references[reference].field);
        StreamLink { guessed: true, ..StreamLink::new(from, end(target.stream, target.field)) }
    };
    Ok(chosen.into_iter().map(link).collect())
}

/// Finds the probes that a value may be near.
#[derive(Default)]
struct Index<'a> {
    /// The place of a reference, and of a probe in it.
    by_core: HashMap<&'a str, Vec<(usize, usize)>>,
    /// The probes of a column that have one core, as addresses at `163.com` do. Every row would be compared with all.
    by_text: HashMap<&'a str, Vec<(usize, usize)>>,
}

impl<'a> Index<'a> {
    fn new(references: &'a [Reference]) -> Self {
        const MOST_WITH_ONE_CORE: usize = 3;
        let mut index = Self::default();
        for (place, reference) in references.iter().enumerate() {
            let mut uses: HashMap<&str, usize> = HashMap::new();
            reference
                .probes
                .iter()
                .flat_map(|(_, spelling)| spelling.cores())
                .for_each(|core| *uses.entry(core).or_default() += 1);
            for (probe, (_, spelling)) in reference.probes.iter().enumerate() {
                for core in spelling.cores() {
                    let entry = if uses[core] <= MOST_WITH_ONE_CORE {
                        index.by_core.entry(core)
                    } else {
                        index.by_text.entry(spelling.text())
                    };
                    entry.or_default().push((place, probe));
                }
            }
        }
        index
    }

    #[inline]
    fn near(&self, value: &Spelling) -> impl Iterator<Item = &(usize, usize)> {
        value.cores().filter_map(|core| self.by_core.get(core)).chain(self.by_text.get(value.text())).flatten()
    }
}

#[derive(Default)]
struct Survey {
    streams: Vec<Sampled>,
    references: Vec<Reference>,
    targets: Vec<Target>,
}

impl Survey {
    /// Adds a stream, with its references and targets.
    async fn sample(&mut self, session: &Session, stream: &Stream, files: &[DataFile]) -> Result<()> {
        let tables = stream.open(&session.files.open(files, &stream.file)?).await?;
        let plan = Plan::new(stream, &tables, false, session.now())?;
        let largest = (0..tables.len()).max_by_key(|&file| tables[file].size()).unwrap_or_default();
        let sample = Sample::take(&tables[largest]).await?;
        let (place, name) = (self.streams.len(), stream.name.clone().unwrap_or_default());
        let nouns = stream_nouns(&name);

        // A key that is made from one column stands for that column. One made from several is referred to by nothing.
        let key = plan.key.and_then(|key| Some((key, <[usize; 1]>::try_from(plan.sources([key])).ok()?[0])));
        let key_name = key.map(|(_, column)| ColumnName::new(&plan.fields[column].name));
        let mut alternates = 0;
        for (column, field) in plan.columns().iter().enumerate() {
            let key = key.filter(|&(_, source)| source == column).map(|(key, _)| key);
            let Some(in_file) = plan.files[largest].places[column].filter(|_| may_hold_ids(field)) else { continue };
            let (values, name) = (sample.filled(in_file), ColumnName::new(&field.name));
            let mut seen = HashSet::new();
            let distinct: Vec<&str> = values.iter().copied().filter(|value| seen.insert(*value)).collect();

            let is_named_as_own = field.kind == FieldType::Email
                || Purpose::of(&field.name).identifies() && name.is_own_id(&nouns, key_name.as_ref());
            let is_alternate =
                key.is_none() && is_named_as_own && !distinct.is_empty() && 10 * distinct.len() >= 9 * values.len();
            alternates += usize::from(is_alternate);
            if key.is_some() || is_alternate && alternates <= ALTERNATE_KEYS {
                let (name, is_key, span) = (ColumnName::new(&field.name), key.is_some(), span(&distinct));
                self.targets.push(Target { stream: place, field: key.unwrap_or(column), column, name, is_key, span });
            }

            let spread = distinct.iter().step_by(distinct.len().div_ceil(PROBES).max(1));
            let probes: Vec<_> = spread.map(|&value| (value.to_owned(), Spelling::of(value))).collect();
            let is_short = probes.iter().all(|(value, _)| value.len() <= MAX_ID_BYTES);
            // Numbers are believed only of a column that is named after something, or as an id.
            let is_nameless_number = name.noun().is_none() && probes.iter().all(|(_, spelling)| spelling.is_number());
            if is_short && (!is_nameless_number || Purpose::of(&field.name).identifies()) {
                // A key that repeats this much, as in a table of pairs, is a poor guess and may well be a reference.
                let is_own_id = key.is_some() && 3 * distinct.len() >= 2 * values.len() || is_alternate;
                self.references.push(Reference { stream: place, field: column, name, probes, is_own_id });
            }
        }
        self.streams.push(Sampled { name, nouns, plan, tables, referrers: 0 });
        Ok(())
    }
}

fn may_hold_ids(field: &PlannedField) -> bool {
    let is_other =
        matches!(Purpose::of(&field.name), Purpose::Date | Purpose::Measure | Purpose::Prose | Purpose::Modified);
    matches!(field.kind, FieldType::Text | FieldType::Email | FieldType::Number) && (field.feeds_key || !is_other)
}

/// How far the greatest of `values` is from the least, leaving out those at the very ends. Zero unless all are numbers.
fn span(values: &[&str]) -> u64 {
    let mut numbers: Vec<u64> =
        values.iter().map(|value| value.parse().ok()).collect::<Option<_>>().unwrap_or_default();
    numbers.sort_unstable();
    let outliers = numbers.len().div_ceil(10);
    match numbers.get(outliers..numbers.len() - outliers) {
        Some([least, .., greatest]) => greatest - least,
        _ => 0,
    }
}

/// Reads the stream of `targets`, and looks up each of their values.
async fn search<'a>(
    streams: &[Sampled],
    targets: &'a [Target],
    references: &[Reference],
    index: &Index<'_>,
    progress: &dyn Progress,
) -> Result<Vec<Evidence<'a>>> {
    let Sampled { plan, tables, nouns, .. } = &streams[targets[0].stream];
    let reader =
        |target: &'a Target| Some((target, FieldReader::new(plan, &plan.fields[target.field].name)?, HashMap::new()));
    let mut searches: Vec<(_, _, HashMap<usize, [Closeness; PROBES]>)> = targets.iter().filter_map(reader).collect();
    let (mut arena, mut spelling) = (Bump::new(), Spelling::default());
    let mut look_up = |RecordBatch { file, first, run }: RecordBatch| {
        for (_, reader, found) in &mut searches {
            for row in 0..run.grid.rows {
                arena.reset();
                let cells = RowCells { file, index: first + row as u32, cells: run.grid.row(row) };
                let Reading::Text(value) = reader.read(plan, cells, &arena) else { continue };
                spelling.set(value);
                for &(reference, probe) in index.near(&spelling) {
                    let (text, wanted) = &references[reference].probes[probe];
                    let closeness = if text == value { Closeness::Equal } else { spelling.closeness(wanted) };
                    if closeness > Closeness::Different {
                        let best = &mut found.entry(reference).or_insert([Closeness::Different; PROBES])[probe];
                        *best = closeness.max(*best);
                    }
                }
            }
        }
        Ok(())
    };
    let rows = u64::from(Batch::scan(tables.clone(), progress, &mut look_up).await?.records());

    let mut evidence = Vec::new();
    for (target, _, found) in searches {
        for (place, closeness) in found {
            let reference = &references[place];
            // Numbers that fill little of their range are as particular as codes.
            let numbers_tell = target.span / 20 > rows
                && Purpose::of(&streams[reference.stream].plan.fields[reference.field].name).identifies();
            let is_telling = |(closeness, (text, spelling)): &(&Closeness, &(String, Spelling))| {
                **closeness >= Closeness::Affixed && text.len() > 1 && (numbers_tell || !spelling.is_number())
            };
            evidence.push(Evidence {
                reference: place,
                target,
                name: reference.name.points_at(&target.name, nouns, reference.stream == target.stream),
                found: closeness.iter().filter(|&&closeness| closeness > Closeness::Different).count(),
                telling: closeness.iter().zip(&reference.probes).filter(is_telling).count(),
                equal: closeness.iter().filter(|&&closeness| closeness == Closeness::Equal).count(),
            });
        }
    }
    Ok(evidence)
}

/// The best of the targets that the evidence on one column is strong enough for.
fn choose<'e, 'a>(all: &'e [Evidence<'a>], reference: &Reference, streams: &[Sampled]) -> Option<&'e Evidence<'a>> {
    let rank = |place: usize| {
        let Sampled { referrers, plan, tables, .. } = &streams[place];
        let bytes: u64 = tables.iter().map(Table::size).sum();
        (*referrers, plan.stream.category == Category::Profile, plan.columns().len(), bytes, Reverse(place))
    };
    let at_least = |count: usize, percent: usize| 100 * count >= percent * reference.probes.len();
    let longest = reference.probes.iter().map(|(text, _)| text.len()).max().unwrap_or(0);
    let is_salesforce_id = reference.probes.iter().all(|(text, _)| like_salesforce_id(text));
    let is_convincing = |&&Evidence { target, name, found, telling, equal, .. }: &&Evidence| {
        if target.stream == reference.stream && target.column == reference.field {
            return false;
        }
        let by_name = match name {
            NameMatch::Stream | NameMatch::Field => at_least(found, 20),
            NameMatch::Hint => at_least(found, 80) || at_least(equal, 50) && target.stream == reference.stream,
            NameMatch::None => false,
        };
        let by_values = match longest {
            // Half of the codes of US states are also those of countries.
            ..=3 => telling >= 3 && at_least(telling, 90),
            _ if is_salesforce_id => at_least(telling, 30),
            _ => telling >= 3 && at_least(telling, 50) || telling >= 10 && at_least(telling, 30),
        };
        let names = |stream: usize| reference.name.names_stream(&streams[stream].nouns);
        match (reference.is_own_id, target.stream == reference.stream) {
            // A column that is made from the key in its own row is no reference.
            (false, true) => {
                target.is_key && (by_name && !names(target.stream) || (by_name || by_values) && at_least(equal, 50))
            }
            (false, false) => by_name || by_values,
            (true, true) => false,
            (true, false) if by_name && names(target.stream) && !names(reference.stream) => true,
            // Two tables that each number their own rows from 1 have every id in common, and no link.
            (true, false) => by_values && at_least(telling, 80) && rank(target.stream) > rank(reference.stream),
        }
    };
    all.iter().filter(is_convincing).max_by_key(|&&Evidence { target, name, found, equal, .. }| {
        let name = if reference.is_own_id && name < NameMatch::Stream { NameMatch::None } else { name };
        let parent_first = reference.is_own_id.then(|| rank(target.stream));
        (name, parent_first, found, equal, target.is_key, rank(target.stream), Reverse(target.field))
    })
}
