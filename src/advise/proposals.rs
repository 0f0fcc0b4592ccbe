//! Thinks of remedies. What Data 360 can do at the door comes first, as a setting or a formula. The same change is
//! offered as a rewrite too, since a deployed stream may have no way to take a new formula.

use super::How;
use crate::check::{CheckResult, PlannedField, RowSet, Rule, ValueRewrite};
use crate::formula::{quote, source_field};
use crate::report::Downloads;
use crate::stream::{Action, Connector, Field, Rewrite, Stream, guess_pattern};
use crate::value::{DatePattern, FieldType, heuristics};
use crate::words::quoted;

/// A remedy before it has been tried.
pub(super) struct Proposal {
    pub title: String,
    pub how: How,
    pub paste: Option<String>,
    pub stream: Stream,
    /// The field that holds the repaired value, if that is a new one.
    pub result: Option<String>,
}

/// A cause or notice, with its rows and some of their values.
pub(super) struct Subject<'a> {
    pub checked: &'a CheckResult,
    pub rule: Rule,
    pub column: Option<usize>,
    pub rows: &'a RowSet,
    pub values: &'a [String],
}

impl Subject<'_> {
    pub fn proposals(&self) -> Vec<Proposal> {
        let (plan, findings) = (self.checked.plan(), self.checked.findings());
        let totals = findings
            .tally(Rule::TotalRow, None)
            .is_some_and(|totals| totals.rows.iter().any(|row| self.rows.contains(row)));
        let of_file = |action| self.rewrite([Rewrite::of_file(action)]);
        let mut proposals = vec![match self.rule {
            Rule::DuplicateKey => of_file(Action::DropCopies),
            Rule::NullKey | Rule::FieldCount => of_file(Action::DropBlankRows),
            Rule::TitleRows => of_file(Action::DropTitles),
            Rule::HeaderMismatch => of_file(Action::MatchHeaders),
            Rule::ConnectorLimit | Rule::StrayQuote if plan.stream.connector == Connector::BulkApi => {
                of_file(Action::Commas)
            }
            Rule::MultilineValue => {
                let tallies = findings.tallies().filter(|tally| {
                    tally.rule == self.rule && self.column.is_none_or(|column| tally.field == Some(column))
                });
                self.rewrite(
                    tallies.filter_map(|tally| {
                        Some(Rewrite::of_field(Action::JoinLines, &plan.fields[tally.field?].name))
                    }),
                )
            }
            Rule::NotUtf8 if plan.stream.file.encoding.is_none() && Downloads::new(self.checked).has_undecoded() => {
                Some(self.setting(
                    "Read the file as Windows-1252, which Excel saves in Western languages".into(),
                    None,
                    |stream| {
                        stream.file.encoding = Some("windows-1252".into());
                    },
                ))
            }
            _ => None,
        }];
        proposals.push(of_file(Action::DropTotals).filter(|_| totals));
        if let Some(field) = self.column.and_then(|column| plan.columns().get(column)) {
            proposals.extend(self.for_column(field));
        }
        proposals.into_iter().flatten().collect()
    }

    fn for_column(&self, field: &PlannedField) -> Vec<Option<Proposal>> {
        let (name, cell) = (&field.name, source_field(&field.name));
        // The formula and the rewrite, if the rewrite would change any of the values at hand.
        let both = |action, what: &str, formula: Option<String>| {
            let rewrite = Rewrite::of_field(action, name);
            let changes = |rewrite: ValueRewrite, value: &String| {
                let mut rewritten = String::new();
                rewrite.apply(value, &mut rewritten).is_some() && rewritten != *value
            };
            let helps = self
                .values
                .iter()
                .any(|value| ValueRewrite::new(&rewrite, field).is_some_and(|rewrite| changes(rewrite, value)));
            if helps {
                vec![formula.and_then(|formula| self.formula(field, what, formula)), self.rewrite([rewrite])]
            } else {
                Vec::new()
            }
        };
        let as_text = vec![Some(self.setting(format!("Make {} a text field", quoted(name)), None, |stream| {
            let field = stream.field_mut(name);
            (field.kind, field.format, field.guessed) = (FieldType::Text, None, false);
        }))];
        let own = field.format.as_deref();
        let swapped = own.and_then(DatePattern::swap_day_and_month);

        let groups = match self.rule {
            Rule::BadBoolean => {
                vec![both(Action::Flags, "true or false", Some(flag_formula(&cell, self.values))), as_text]
            }
            Rule::BadNumber => vec![
                both(
                    Action::DecimalPoint,
                    "a number, reading 1,234.50 as 1234.50",
                    Some(number_formula(&cell, '.', self.values)),
                ),
                both(
                    Action::DecimalComma,
                    "a number, reading 1.234,50 as 1234.50",
                    Some(number_formula(&cell, ',', self.values)),
                ),
                as_text,
            ],
            Rule::LostZeros => vec![as_text],
            Rule::PaddedValue => {
                vec![both(Action::Trim, "a value with no spaces around it", Some(format!("TRIM({cell})")))]
            }
            Rule::NearDuplicateKey => vec![vec![self.formula(
                field,
                "a key in lower case with no spaces around it",
                format!("LOWER(TRIM({cell}))"),
            )]],
            Rule::BadDate | Rule::OffPatternDate => {
                let other = guess_pattern(&self.values.iter().map(|value| value.trim()).collect::<Vec<_>>())
                    .filter(|other| Some(other.as_str()) != own);
                // Converting only the values that fail would leave the ones that pass silently swapped.
                let convertible = other.clone().filter(|other| Some(other) != swapped.as_ref());
                let convert = convertible.and_then(|from| {
                    self.rewrite([Rewrite { from: Some(from), ..Rewrite::of_field(Action::DatePattern, name) }])
                });
                vec![
                    both(
                        Action::Midnight,
                        "a time, reading 24:00 as 00:00 of the next day",
                        own.map(|own| midnight_formula(&cell, own)),
                    ),
                    vec![other.map(|other| self.pattern(name, other)), convert],
                    both(Action::Trim, "a date", None),
                ]
            }
            Rule::OddYear => vec![vec![own.map(|own| self.pattern(name, own.replace("yyyy", "yy")))]],
            Rule::WrongDateOrder => vec![vec![swapped.map(|swapped| self.pattern(name, swapped))]],
            Rule::AmbiguousDates => {
                vec![[own.map(String::from), swapped].map(|pattern| Some(self.pattern(name, pattern?))).into()]
            }
            Rule::NewColumn => {
                vec![vec![Some(self.setting(format!("Add {} to the stream as text", quoted(name)), None, |stream| {
                    _ = stream.field_mut(name)
                }))]]
            }
            Rule::MissingColumn if field.slot.is_none() => {
                vec![vec![Some(self.setting(format!("Remove {} from the stream", quoted(name)), None, |stream| {
                    stream.fields.retain(|field| field.name != *name);
                    stream.rewrites.retain(|rewrite| rewrite.field.as_ref() != Some(name));
                }))]]
            }
            _ => Vec::new(),
        };
        groups.into_iter().flatten().collect()
    }

    fn setting(&self, title: String, paste: Option<String>, change: impl FnOnce(&mut Stream)) -> Proposal {
        let mut stream = self.checked.stream().clone();
        change(&mut stream);
        Proposal { title, how: How::Setting, paste, stream, result: None }
    }

    fn pattern(&self, name: &str, pattern: String) -> Proposal {
        let order = DatePattern::new(&pattern).ok().and_then(|pattern| pattern.day_first());
        let order = order.map_or("", |day_first| if day_first { ", day first" } else { ", month first" });
        self.setting(format!("Read {} as {pattern}{order}", quoted(name)), Some(pattern.clone()), |stream| {
            let field = stream.field_mut(name);
            (field.format, field.guessed) = (Some(pattern), false);
        })
    }

    /// Adds those of `rewrites` that the stream lacks, if it lacks any.
    fn rewrite(&self, rewrites: impl IntoIterator<Item = Rewrite>) -> Option<Proposal> {
        let new: Vec<Rewrite> =
            rewrites.into_iter().filter(|rewrite| !self.checked.stream().rewrites.contains(rewrite)).collect();
        let title =
            Some(new.iter().map(Rewrite::describe).collect::<Vec<_>>().join("; ")).filter(|title| !title.is_empty())?;
        Some(Proposal { how: How::Rewrite, ..self.setting(title, None, |stream| stream.rewrites.extend(new)) })
    }

    /// The column becomes text, and a formula field takes over its type and its roles.
    fn formula(&self, field: &PlannedField, what: &str, formula: String) -> Option<Proposal> {
        // Formulas that read the column would get text where they expect its old type.
        if self.checked.plan().fields.iter().any(|other| other.reads().iter().any(|&read| Some(read) == self.column)) {
            return None;
        }
        let mut stream = self.checked.stream().clone();
        let column = std::mem::replace(stream.field_mut(&field.name), Field::new(&field.name, FieldType::Text));
        if !self.checked.stream().lists_every_column() {
            stream.fields.retain(|listed| listed.name != field.name);
        }
        let label = stream.add_formula(
            &format!("{} clean", field.name.trim()),
            field.kind,
            formula.clone(),
            &self.checked.column_names(),
        );
        let added = stream.field_mut(&label);
        (added.required, added.format) = (column.required, column.format);
        for role in [&mut stream.primary_key, &mut stream.event_time, &mut stream.record_modified].into_iter().flatten()
        {
            if *role == field.name {
                role.clone_from(&label);
            }
        }
        let title = format!(
            "Load {} as text, and add the formula field {} to make it {what}",
            quoted(&field.name),
            quoted(&label)
        );
        Some(Proposal { title, how: How::Formula, paste: Some(formula), stream, result: Some(label) })
    }
}

/// Knows the spellings in `values` and their opposites. Any other value falls through and still fails.
fn flag_formula(cell: &str, values: &[String]) -> String {
    let [(_, yes), (_, no)] = heuristics::FLAGS;
    let seen = |&(yes, no): &(&str, &str)| {
        values.iter().any(|value| [yes, no].iter().any(|word| word.eq_ignore_ascii_case(value.trim())))
    };
    let (yes, no): (Vec<&str>, Vec<&str>) = yes.into_iter().zip(no).filter(seen).unzip();
    let exact =
        values.iter().all(|value| heuristics::flag(value).is_none() || yes.iter().chain(&no).any(|word| word == value));
    let cell_as_listed = if exact { cell.to_owned() } else { format!("LOWER(TRIM({cell}))") };
    let is_any = |words: &[&str]| {
        words.iter().map(|word| format!("{cell_as_listed} == {}", quote(word))).collect::<Vec<_>>().join(" || ")
    };
    format!("IF({}, true, IF({}, false, {cell}))", is_any(&yes), is_any(&no))
}

/// Strips the signs seen in `values`, and a grouping mark only before exactly three digits, so that 12,5 is never 125.
fn number_formula(cell: &str, decimal: char, values: &[String]) -> String {
    let seen = |marks: &[char]| {
        marks.iter().filter(|&&mark| values.iter().any(|value| value.contains(mark))).collect::<String>()
    };
    let signs = seen(&heuristics::CURRENCY_SIGNS) + &seen(&['%']);
    let marks = format!("{}{}", if decimal == '.' { ',' } else { '.' }, seen(&[' ', '\u{a0}', '\u{202f}', '\'']));
    let grouping = format!("(?<=[0-9])(?<!^0)[{marks}](?=[0-9]{{3}}(?![0-9]))");
    let stripped = format!(
        "REPLACE({cell}, {}, '')",
        quote(&if signs.is_empty() { grouping } else { format!("[{signs}]|{grouping}") })
    );
    if decimal == '.' { format!("NUMBER({stripped})") } else { format!("NUMBER(SUBSTITUTE({stripped}, ',', '.'))") }
}

fn midnight_formula(cell: &str, pattern: &str) -> String {
    let (hour, pattern) = (quote("(?<=[ T])24(?=:?00)"), quote(pattern));
    format!(
        "DATEADD('d', IF(ISEMPTY(SELECT({cell}, {hour})), 0, 1), PARSEDATE(REPLACE({cell}, {hour}, '00'), {pattern}))"
    )
}
