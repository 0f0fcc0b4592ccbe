//! One query that counts the links and unions between several tables.
//!
//! Each table is checked as it is on its own. A link or a union then stacks the values of its sides and groups them.
//! A join would do too, but an optimiser pushes its conditions down through the steps, writing each one out.

use super::Dialect;
use super::fields::kind_of;
use super::quote::comment;
use super::steps::chain;
use super::table_check::TableCheck;
use super::term::Kind;
use crate::check::Outcome;
use crate::stream::Stream;
use crate::words::{list, quoted};
use crate::{Error, Result};

/// Tables, and how they refer to each other.
#[derive(Clone, Debug)]
pub struct Relations<'a> {
    /// Only those that a link or a union names are read.
    pub tables: Vec<SqlTable<'a>>,
    /// The fields that refer to other fields.
    pub links: Vec<SqlLink>,
    /// Sets of tables whose keys must not meet, by their indices.
    pub unions: Vec<Vec<usize>>,
}

/// A stream, and where its rows are.
#[derive(Clone, Debug)]
pub struct SqlTable<'a> {
    /// Its name stands for the table in the result.
    pub stream: &'a Stream,
    /// The table or view, such as `sales.orders`.
    pub table: String,
    /// The column that stands for a file's order of rows.
    pub order_by: Option<String>,
}

/// A field that refers to another.
#[derive(Clone, Debug)]
pub struct SqlLink {
    /// The field whose rows are counted.
    pub from: SqlField,
    /// The field in which their values are looked for.
    pub to: SqlField,
}

/// A column or a formula field of one of [`Relations::tables`].
#[derive(Clone, Debug)]
pub struct SqlField {
    /// The table's index.
    pub table: usize,
    /// The field's name.
    pub field: String,
}

const NO_COUNT: &str = "CAST(NULL AS BIGINT)";
const COLUMNS: [&str; 9] =
    ["item", "kind", "description", "row_count", "matched", "blank", "parent_lost", "orphans", "shared_keys"];

const HEADING: [&str; 6] = [
    "Returns a row for each link and each union. A link counts the rows that would reach the lake object:",
    "row_count = matched + blank + parent_lost + orphans. A union counts the keys that several streams have.",
    "Each table is checked as it is, under its stream's assumptions and without its rewrites.",
    "Where rows with one key tie and no column gives them an order, any of them may survive.",
    "If they differ in a linked field, that link's counts can then differ from a file's.",
    "Key qualifiers and identity resolution are not modelled.",
];

/// Writes the query, or refuses by name what it cannot translate exactly. Panics if an index is out of range.
pub fn write_relations(relations: &Relations, dialect: Dialect) -> Result<String> {
    if relations.links.is_empty() && relations.unions.is_empty() {
        return Err(Error::setup("There is no link or union to write SQL for."));
    }
    let mut writer = Writer { relations, dialect, sides: Vec::new(), groupings: Vec::new(), results: Vec::new() };
    relations.links.iter().try_for_each(|link| writer.add_link(link))?;
    relations.unions.iter().try_for_each(|union| writer.add_union(union))?;

    let title = format!("Rowcall's checks of links and unions for {}.", dialect.label());
    let heading: String = std::iter::once(&*title).chain(HEADING).map(|line| comment(line) + "\n").collect();
    let sides: Vec<Vec<String>> = writer.sides.into_iter().map(Side::finish).collect::<Result<_>>()?;
    let ctes: Vec<String> = sides.into_iter().flatten().chain(writer.groupings).collect();
    Ok(format!("{heading}WITH {}\n{}\nORDER BY item;\n", ctes.join(",\n"), writer.results.join("\nUNION ALL\n")))
}

struct Writer<'a> {
    relations: &'a Relations<'a>,
    dialect: Dialect,
    /// The tables that have been needed so far.
    sides: Vec<Side>,
    /// For each link and union, a common table expression with a row for each value.
    groupings: Vec<String>,
    /// For each link and union, the `SELECT` of its row of the result.
    results: Vec<String>,
}

impl<'a> Writer<'a> {
    fn add_link(&mut self, SqlLink { from, to }: &SqlLink) -> Result<()> {
        let (child, parent) = (self.field(from.table, Some(&from.field))?, self.field(to.table, Some(&to.field))?);
        let values = self.comparable(&[child, parent])?;
        let is_blank = self.sides[child.side].is_blank(child.index);
        let (children, parents) = (self.sides[child.side].name(), self.sides[parent.side].name());
        let rows = [
            format!(
                "SELECT {} AS compared, is_stored AS child, CASE WHEN {is_blank} THEN is_stored ELSE 0 END AS blank_child, \
                 -1 AS parent_stored\n    FROM {children}",
                values[0]
            ),
            format!("SELECT {}, 0, 0, is_stored\n    FROM {parents}", values[1]),
        ];
        // `parent` is 1 where a stored row has the value, 0 where only others do, and -1 where none does.
        let totals = "SUM(child) AS children, SUM(blank_child) AS blanks,\n    \
                      CASE WHEN compared IS NULL THEN -1 ELSE MAX(parent_stored) END AS parent";
        let sum = |of: &str| format!("CAST(COALESCE(SUM({of}), 0) AS BIGINT)");
        let with_parent = |state: i8| sum(&format!("CASE WHEN parent = {state} THEN children - blanks END"));
        let description = format!("{}.{} to {}.{}", self.label(from.table), from.field, self.label(to.table), to.field);
        let counts = [sum("children"), with_parent(1), sum("blanks"), with_parent(0), with_parent(-1), NO_COUNT.into()];
        self.add_result("link", &description, &rows, totals, counts);
        Ok(())
    }

    fn add_union(&mut self, tables: &[usize]) -> Result<()> {
        let keys: Vec<Located> = tables.iter().map(|&table| self.field(table, None)).collect::<Result<_>>()?;
        let values = self.comparable(&keys)?;
        let select = |(key, value): (&Located, String)| {
            let (number, rows) = (key.side + 1, self.sides[key.side].name());
            format!(
                "SELECT {value} AS compared, CASE WHEN is_stored = 1 THEN {number} END AS stream_number\n    FROM {rows}"
            )
        };
        let rows: Vec<String> = keys.iter().zip(values).map(select).collect();
        let totals = "compared IS NOT NULL AND MIN(stream_number) < MAX(stream_number) AS is_shared";
        let mut counts = [NO_COUNT; 6].map(String::from);
        counts[5] = "COUNT(CASE WHEN is_shared THEN 1 END)".into();
        let description = tables.iter().map(|&table| self.label(table)).collect::<Vec<_>>().join(", ");
        self.add_result("union", &description, &rows, totals, counts);
        Ok(())
    }

    /// Adds a result row, whose `counts` read the `totals` of `rows` grouped by their column `compared`.
    fn add_result(&mut self, kind: &str, description: &str, rows: &[String], totals: &str, counts: [String; 6]) {
        let item = self.results.len() + 1;
        let (name, rows) = (format!("rowcall_{kind}_{item}"), rows.join("\n    UNION ALL\n    "));
        self.groupings.push(format!(
            "{name} AS (\n  {}\n  SELECT {totals}\n  FROM (\n    {rows}\n  ) AS sides\n  GROUP BY compared\n)",
            comment(description)
        ));
        let values =
            [item.to_string(), format!("'{kind}'"), self.dialect.literal(description)].into_iter().chain(counts);
        let columns: Vec<String> = values.zip(COLUMNS).map(|(value, column)| format!("{value} AS {column}")).collect();
        self.results.push(format!("SELECT\n  {}\nFROM {name}", columns.join(",\n  ")));
    }

    /// A column of each field's value. Fields of one type are compared in it, and others as text.
    fn comparable(&mut self, fields: &[Located]) -> Result<Vec<String>> {
        let kinds: Vec<Kind> = fields.iter().map(|field| self.sides[field.side].kind(field.index)).collect();
        let as_text = kinds.iter().any(|&kind| kind != kinds[0] || kind == Kind::Text);
        let column = |field: &Located| {
            let side = &mut self.sides[field.side];
            side.value(field.index, as_text).map_err(|error| in_stream(&side.label, error))
        };
        fields.iter().map(column).collect()
    }

    /// A table's field of this name, or else its key.
    fn field(&mut self, table: usize, name: Option<&str>) -> Result<Located> {
        let side = self.sides.iter().position(|side| side.index == table).unwrap_or(self.sides.len());
        if side == self.sides.len() {
            let label = self.label(table);
            self.sides.push(
                Side::new(self.relations, table, label.into(), self.dialect)
                    .map_err(|error| in_stream(label, error))?,
            );
        }
        let TableCheck { plan, key, .. } = &self.sides[side].check;
        let Some(name) = name else { return Ok(Located { side, index: *key }) };
        let index = plan.fields.iter().position(|field| field.name == name).ok_or_else(|| {
            let all = list(plan.fields.iter().map(|field| quoted(&field.name)));
            Error::setup(format!("{} has no field {}. It has {all}.", quoted(self.label(table)), quoted(name)))
        })?;
        Ok(Located { side, index })
    }

    fn label(&self, table: usize) -> &'a str {
        let SqlTable { stream, table, .. } = &self.relations.tables[table];
        stream.name.as_deref().unwrap_or(table)
    }
}

fn in_stream(name: &str, error: Error) -> Error {
    Error::setup(format!("In {}: {error}", quoted(name)))
}

/// A field, by its table's place in [`Writer::sides`] and its own in that table's plan.
#[derive(Clone, Copy)]
struct Located {
    side: usize,
    index: usize,
}

/// A table's rows, with whether each `is_stored` and the columns that links and unions need.
struct Side {
    /// Its place in [`Relations::tables`].
    index: usize,
    label: String,
    table: String,
    check: TableCheck,
    stored: String,
    columns: Vec<String>,
}

impl Side {
    fn new(relations: &Relations, index: usize, label: String, dialect: Dialect) -> Result<Self> {
        let SqlTable { stream, table, order_by } = &relations.tables[index];
        // A stream need not list its text columns.
        let mut stream = Stream::clone(stream);
        let ends = relations.links.iter().flat_map(|link| [&link.from, &link.to]);
        ends.filter(|end| end.table == index).for_each(|end| _ = stream.field_mut(&end.field));

        let check = TableCheck::new(&stream, dialect, order_by.as_deref())?;
        let mut verdicts = check.verdicts(&check.row()?)?;
        verdicts.retain(|(verdict, _)| verdict.outcome(stream.assume.failed_conversion) != Outcome::Partial);
        let lost: Vec<String> = verdicts.into_iter().map(|(_, when)| when).collect();
        let stored =
            if lost.is_empty() { "1".into() } else { format!("CASE WHEN {} THEN 0 ELSE 1 END", chain(&lost, " OR ")) };
        let stored = check.steps.keep("is_stored", stored);
        Ok(Self { index, label, table: dialect.table(table)?, check, stored, columns: Vec::new() })
    }

    fn name(&self) -> String {
        format!("rowcall_{}_rows", self.index + 1)
    }

    fn kind(&self, field: usize) -> Kind {
        kind_of(&self.check.plan.fields[field])
    }

    /// The column of a field's converted value.
    fn value(&mut self, field: usize, as_text: bool) -> Result<String> {
        let (steps, term) = (&self.check.steps, self.check.value(field)?);
        steps.begin(&self.check.plan.fields[field].name);
        let value = match as_text {
            true => steps.dialect.comparable(&steps.text(term).unwrap_or_else(|| steps.dialect.digits("NULL"))),
            false => term.cases.first().map_or("NULL".into(), |(_, value)| value.clone()),
        };
        Ok(self.column(value))
    }

    /// The column of whether a field is null without having failed.
    fn is_blank(&mut self, field: usize) -> String {
        let sql = &self.check.fields[field];
        let unless_failed = sql.failed.iter().map(|failed| format!(" AND NOT {failed}")).collect::<String>();
        self.column(format!("{}{unless_failed}", sql.is_null))
    }

    fn column(&mut self, sql: String) -> String {
        let place = self.columns.iter().position(|column| *column == sql).unwrap_or_else(|| {
            self.columns.push(sql);
            self.columns.len() - 1
        });
        format!("column_{}", place + 1)
    }

    /// Its common table expressions.
    fn finish(self) -> Result<Vec<String>> {
        let prefix = format!("rowcall_{}_", self.index + 1);
        let columns: String =
            self.columns.iter().zip(1..).map(|(sql, place)| format!(",\n    {sql} AS column_{place}")).collect();
        let rows = format!("{} AS (\n  SELECT\n    {}{columns}\n  FROM {prefix}checked\n)", self.name(), self.stored);
        let (mut ctes, rows) =
            self.check.steps.finish(&self.table, &prefix, &rows).map_err(|error| in_stream(&self.label, error))?;
        ctes.push(rows);
        Ok(ctes)
    }
}
