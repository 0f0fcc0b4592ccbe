//! Named intermediate values. Each is worked out once, as a column of a common table expression, and then used by name,
//! so a query grows in step with its formulas however deeply they nest.
//!
//! Until the end, a step is known by a reference: its number between two control characters, which no user's text in a
//! query contains. [`Steps::finish`] drops what is unused, folds in what is short and used once, and names the rest.

use std::cell::RefCell;

use hashbrown::HashMap;

use super::Dialect;
use super::quote::comment;
use crate::names::api_name;
use crate::words::{number, quoted};
use crate::{Error, Result};

const MARK: char = '\u{1}';
/// The longest expression that is folded into the one that uses it.
const FOLDED: usize = 100;
/// Where an engine limits columns, fields are worked out one group after another, each of about this many columns.
const GROUP: usize = 800;
/// The width at which a column is carried over to another line.
const WIDTH: usize = 100;

/// The steps of one query.
pub struct Steps {
    pub dialect: Dialect,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    steps: Vec<Step>,
    known: HashMap<String, usize>,
    field: String,
}

struct Step {
    /// The field that it is part of, or nothing for a step about the whole row.
    field: String,
    /// The end of its name.
    role: &'static str,
    sql: String,
    /// Whether it stays a column even if it could be folded in.
    kept: bool,
}

/// What stands for a step in the finished query: its column's name, or its expression if it is folded in.
#[derive(Default)]
struct Written {
    sql: String,
    /// The columns that it mentions, by their indices.
    reads: Vec<usize>,
}

/// A step that has a column of its own.
struct Column<'a> {
    field: &'a str,
    name: String,
    sql: String,
    /// The common table expression that works it out, from 0.
    layer: usize,
    /// The last layer that reads it. It is carried forward no further.
    last_reader: usize,
}

/// The start of a `SELECT` list that passes these columns on.
fn carry(columns: &[&Column]) -> String {
    let (mut list, mut width) = (String::new(), WIDTH);
    for Column { name, .. } in columns {
        if width + name.len() > WIDTH {
            list += "\n   ";
            width = 0;
        }
        list += &format!(" {name},");
        width += name.len() + 2;
    }
    list
}

fn references(sql: &str) -> impl Iterator<Item = usize> {
    sql.split(MARK).skip(1).step_by(2).filter_map(|number| number.parse().ok())
}

impl Steps {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, state: RefCell::default() }
    }

    /// Says which field the next steps are part of.
    pub fn begin(&self, field: &str) {
        field.clone_into(&mut self.state.borrow_mut().field);
    }

    /// A short way to say `sql`, which can stand anywhere without brackets.
    pub fn bind(&self, role: &'static str, sql: impl Into<String>) -> String {
        let sql = sql.into();
        if sql.trim_matches(MARK).bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return sql;
        }
        let known = self.state.borrow().known.get(&sql).copied();
        known.map_or_else(|| self.push(role, sql, false), |number| format!("{MARK}{number}{MARK}"))
    }

    /// As [`Self::bind`], for a value that is easier to read by its name however short it is.
    pub fn name(&self, role: &'static str, sql: impl Into<String>) -> String {
        let reference = self.bind(role, sql);
        references(&reference).for_each(|number| self.state.borrow_mut().steps[number].kept = true);
        reference
    }

    /// A new column, even if another has the same expression.
    pub fn keep(&self, role: &'static str, sql: impl Into<String>) -> String {
        self.push(role, sql.into(), true)
    }

    fn push(&self, role: &'static str, sql: String, kept: bool) -> String {
        let state = &mut *self.state.borrow_mut();
        let number = state.steps.len();
        state.known.insert(sql.clone(), number);
        state.steps.push(Step { field: state.field.clone(), role, sql, kept });
        format!("{MARK}{number}{MARK}")
    }

    /// The common table expressions that `select` needs, and `select` with its references spelt out.
    /// The first reads `table` as `t`. Their names start with `prefix`, and the last one's ends in `checked`.
    pub fn finish(self, table: &str, prefix: &str, select: &str) -> Result<(Vec<String>, String)> {
        let steps = self.state.take().steps;
        let (written, columns) = self.lay_out(&steps, select);
        let layers = columns.iter().map(|column| column.layer + 1).max().unwrap_or(0);

        let (mut tables, mut from) = (Vec::new(), format!("{table} AS t"));
        // The columns of the last layer written.
        let mut live: Vec<&Column> = Vec::new();
        for layer in 0..layers {
            let available = live.len();
            live.retain(|column| column.last_reader > layer);
            let carried = if live.len() == available && layer > 0 { " *,".into() } else { carry(&live) };
            let own: Vec<&Column> = columns.iter().filter(|column| column.layer == layer).collect();
            let mut lines = Vec::new();
            for of_field in own.chunk_by(|a, b| a.field == b.field) {
                let (field, first) = (of_field[0].field, lines.len());
                lines.extend(of_field.iter().map(|column| format!("    {} AS {}", column.sql, column.name)));
                if layer > 0 && !field.is_empty() {
                    lines[first].insert_str(0, &format!("    {}\n", comment(&quoted(field))));
                }
            }
            live.extend(own);
            self.refuse_too_wide(live.len())?;
            let name =
                if layer + 1 == layers { format!("{prefix}checked") } else { format!("{prefix}step_{}", layer + 1) };
            tables.push(format!("{name} AS (\n  SELECT{carried}\n{}\n  FROM {from}\n)", lines.join(",\n")));
            from = name;
        }
        Ok((tables, self.expand(select, &written)))
    }

    /// What stands for each step, and the steps that become columns.
    fn lay_out<'a>(&self, steps: &'a [Step], select: &str) -> (Vec<Written>, Vec<Column<'a>>) {
        let mut uses = vec![0_usize; steps.len()];
        // Whatever the last SELECT mentions must be a column, as if it were used twice.
        references(select).for_each(|used| uses[used] += 2);
        for (number, step) in steps.iter().enumerate().rev() {
            if uses[number] > 0 {
                references(&step.sql).for_each(|used| uses[used] += 1);
            }
        }

        let (mut written, mut columns): (Vec<Written>, Vec<Column>) = Default::default();
        // The row's own steps, among them the result's columns, have the first claim on their names.
        let mut names =
            steps.iter().filter(|step| step.field.is_empty()).map(|step| (step.role.to_owned(), 1)).collect();
        let columns_in = |sql: &str, written: &[Written]| -> Vec<usize> {
            references(sql).flat_map(|used| &written[used].reads).copied().collect()
        };
        let (mut first_layer, mut group_size) = (0, 0);
        for (step, &uses) in steps.iter().zip(&uses) {
            if uses == 0 {
                written.push(Written::default());
                continue;
            }
            let (sql, reads) = (self.expand(&step.sql, &written), columns_in(&step.sql, &written));
            if uses == 1 && !step.kept && sql.len() <= FOLDED {
                written.push(Written { sql, reads });
                continue;
            }
            let is_next_field = columns.last().is_some_and(|last| last.field != step.field);
            if is_next_field && group_size >= GROUP && self.dialect.max_columns().is_some() {
                (first_layer, group_size) = (columns.iter().map(|column| column.layer + 1).max().unwrap_or(0), 0);
            }
            // Only the first layer reads the table itself.
            let layer = reads.iter().map(|&read| first_layer.max(columns[read].layer + 1)).max().unwrap_or(0);
            group_size += 1;
            reads.into_iter().for_each(|read| columns[read].last_reader = columns[read].last_reader.max(layer));
            let (name, sql) = (step.name(&mut names), if layer == 0 { sql } else { self.wrap(&sql) });
            written.push(Written { sql: name.clone(), reads: vec![columns.len()] });
            columns.push(Column { field: &step.field, name, sql, layer, last_reader: layer });
        }
        columns_in(select, &written).into_iter().for_each(|read| columns[read].last_reader = usize::MAX);
        (written, columns)
    }

    fn refuse_too_wide(&self, columns: usize) -> Result<()> {
        let Some(most) = self.dialect.max_columns().filter(|&most| columns > most) else { return Ok(()) };
        let (engine, columns, most) = (self.dialect.label(), number(columns as u64), number(most as u64));
        Err(Error::Refused(format!(
            "The query needs {columns} columns at once, and {engine} takes {most}. Check the typed fields in parts, \
             with a stream for each."
        )))
    }

    /// `sql` with each reference spelt out, in brackets where it needs them.
    fn expand(&self, sql: &str, written: &[Written]) -> String {
        let pieces: Vec<&str> = sql.split(MARK).collect();
        let mut expanded = pieces[0].to_owned();
        for pair in pieces[1..].chunks_exact(2) {
            let (inner, after) = (pair[0].parse().map_or("", |number: usize| &written[number].sql), pair[1]);
            let opened = ["(", ", ", "WHEN ", "THEN ", "ELSE "].iter().any(|word| expanded.ends_with(word));
            let closed =
                [")", ",", " WHEN", " THEN", " ELSE", " END", " AS "].iter().any(|word| after.starts_with(word));
            if opened && closed || pieces.len() == 3 && expanded.is_empty() && after.is_empty() || self.is_whole(inner)
            {
                expanded.push_str(inner);
            } else {
                expanded.extend(["(", inner, ")"]);
            }
            expanded.push_str(after);
        }
        expanded
    }

    /// The characters of `sql` that are outside its literals, with their places.
    fn syntax(&self, sql: &str) -> impl Iterator<Item = (usize, char)> {
        let (mut in_quotes, mut escaped) = (false, false);
        sql.char_indices().filter(move |&(_, c)| {
            in_quotes ^= c == '\'' && !escaped;
            escaped = c == '\\' && !escaped && self.dialect != Dialect::DuckDb;
            !in_quotes
        })
    }

    /// Whether `sql` has no operator outside its brackets and `CASE`s.
    fn is_whole(&self, sql: &str) -> bool {
        let mut depth = 0;
        self.syntax(sql).all(|(at, c)| {
            match c {
                _ if c == '(' || sql[at..].starts_with("CASE ") => depth += 1,
                _ if c == ')' || sql[at..].starts_with(" END") => depth -= 1,
                ' ' | '-' => return depth > 0,
                _ => {}
            }
            true
        })
    }

    /// `sql` with a line break before each operator that would make a line too long.
    fn wrap(&self, sql: &str) -> String {
        const BREAKS: [&str; 7] = [" AND ", " OR ", " WHEN ", " THEN ", " ELSE ", " || ", " + "];
        if sql.contains('\n') {
            return sql.to_owned();
        }
        let mut in_between = false;
        let breaks = self.syntax(sql).map(|(at, _)| at).filter(|&at| {
            in_between |= sql[at..].starts_with(" BETWEEN ");
            let ends_between = sql[at..].starts_with(" AND ") && std::mem::take(&mut in_between);
            !ends_between && BREAKS.iter().any(|word| sql[at..].starts_with(word))
        });
        let (mut wrapped, mut start, mut line) = (String::new(), 0, 0);
        for end in breaks.chain([sql.len()]) {
            if start > line + "CASE".len() && end - line > WIDTH {
                wrapped.push_str("\n     ");
                line = start;
            }
            wrapped.push_str(&sql[start..end]);
            start = end;
        }
        wrapped
    }
}

impl Step {
    /// A name such as `order_date_year`, which is not yet in `taken`.
    fn name(&self, taken: &mut HashMap<String, usize>) -> String {
        /// Leaves room within Redshift's 127 bytes.
        const LONGEST: usize = 40;
        if self.field.is_empty() && self.kept {
            return self.role.to_owned();
        }
        let mut name = self.role.to_owned();
        if !self.field.is_empty() {
            let stem = api_name(&self.field).trim_end_matches("__c").to_ascii_lowercase();
            let stem: String = stem.chars().filter(|&c| c.is_ascii_alphanumeric() || c == '_').take(LONGEST).collect();
            let start = if stem.starts_with(|c: char| c.is_ascii_alphabetic()) { "" } else { "field" };
            name = format!("{start}{stem}_{name}");
        }
        // No role ends in a digit, so a numbered name is never another's plain one.
        let count = taken.entry(name.clone()).or_default();
        *count += 1;
        if *count == 1 { name } else { format!("{name}_{count}") }
    }
}

/// Joins `parts` by an operator. A long chain is bracketed in halves, since engines limit an expression's depth.
pub fn chain(parts: &[String], operator: &str) -> String {
    if parts.len() <= 50 {
        return parts.join(operator);
    }
    let (left, right) = parts.split_at(parts.len() / 2);
    format!("({}){operator}({})", chain(left, operator), chain(right, operator))
}
