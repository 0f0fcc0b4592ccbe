//! Tells whether the first row of a table is data, so that the table has no header.

use super::header::Line;
use crate::names::Purpose;
use crate::value::heuristics;

/// What one cell of the first row looks like, beside the values under it.
#[derive(PartialEq)]
enum Vote {
    /// A date, an email or a decimal like those under it, which hardly any column is named.
    SurelyData,
    Data,
    Name,
    Neither,
}

/// Whether `header` is more like one of the `rows` under it than like their names.
pub(super) fn is_data(header: &Line, rows: &[Line]) -> bool {
    let (data, names) = weigh(header, rows);
    data > names
}

/// Whether `header` is more like the names of the `rows` under it than like one of them.
pub(super) fn is_names(header: &Line, rows: &[Line]) -> bool {
    let (data, names) = weigh(header, rows);
    data < names
}

/// The weight of the evidence that `header` is data, and that it is names.
fn weigh(header: &Line, rows: &[Line]) -> (usize, usize) {
    let rows: Vec<&Line> =
        rows.iter().filter(|row| row.cells.len() == header.cells.len() && !is_header_again(header, row)).collect();
    let vote = |(column, cell): (usize, &String)| {
        let values = rows.iter().map(|row| row.cells[column].trim()).filter(|value| !value.is_empty());
        vote(cell.trim(), &values.collect::<Vec<_>>())
    };
    let votes: Vec<Vote> = header.cells.iter().enumerate().map(vote).collect();
    let count = |wanted: Vote| votes.iter().filter(|&vote| *vote == wanted).count();
    (3 * count(Vote::SurelyData) + count(Vote::Data), 2 * count(Vote::Name))
}

/// Whether `row` is a copy of `header`, or the header of a second export with nearly the same columns.
fn is_header_again(header: &Line, row: &Line) -> bool {
    let pairs = header.cells.iter().zip(&row.cells);
    let shared: Vec<&String> = pairs
        .filter(|(name, cell)| name == cell && !name.is_empty() && !has_digit(name))
        .map(|(name, _)| name)
        .collect();
    // Rows of data share values too, but seldom the first or one that reads as a column's name.
    let is_telling = |name: &&String| *name == &header.cells[0] || Purpose::of(name) != Purpose::Unknown;
    row.cells == header.cells
        || shared.len() >= 2 && 2 * shared.len() >= header.cells.len() && shared.iter().any(is_telling)
}

fn vote(cell: &str, values: &[&str]) -> Vote {
    let most = |test: &dyn Fn(&str) -> bool| 2 * values.iter().filter(|value| test(value)).count() > values.len();
    if cell.is_empty() || heuristics::like_placeholder(cell) {
        Vote::Neither
    } else if heuristics::like_email(cell) {
        Vote::SurelyData
    } else if !has_digit(cell) {
        match Purpose::of(cell) {
            _ if cell.len() > 1 && values.contains(&cell) => Vote::Data,
            _ if most(&|value| has_digit(value) || value.contains('@')) => Vote::Name,
            Purpose::Unknown => Vote::Neither,
            _ => Vote::Name,
        }
    } else if is_year(cell) && !most(&is_year) {
        // `country,2025,2026` is a header.
        Vote::Neither
    } else if most(&heuristics::like_amount) {
        match heuristics::like_amount(cell) {
            true if cell.contains(['.', ',']) => Vote::SurelyData,
            true => Vote::Data,
            false => Vote::Name,
        }
    } else if most(&|value| without_numbers(value).eq(without_numbers(cell))) {
        if cell.contains(char::is_alphabetic) { Vote::Data } else { Vote::SurelyData }
    } else if cell.len() >= 5 && most(&|value| has_digit(value) && value.len().abs_diff(cell.len()) <= 1) {
        // Ids such as `001Dn00000AbCdE` share nothing but their length. Names such as `Address1` are told by their words.
        if Purpose::of(cell) == Purpose::Unknown { Vote::Data } else { Vote::Name }
    } else {
        Vote::Neither
    }
}

pub(super) fn is_year(text: &str) -> bool {
    text.parse().is_ok_and(|year: u32| (1900..2100).contains(&year))
}

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// The text around the numbers in `value`.
fn without_numbers(value: &str) -> impl Iterator<Item = &str> {
    value.split(|c: char| c.is_ascii_digit()).filter(|part| !part.is_empty())
}
