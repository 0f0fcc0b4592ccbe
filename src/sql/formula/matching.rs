//! `REPLACE`, `SELECT` and `EXTRACT`.

use super::Translator;
use super::flavour::{LINE_BREAKS, Translated};
use crate::formula::regex::{Piece, Regex, Replacement};
use crate::sql::Dialect::*;
use crate::sql::term::{Kind, Term};
use crate::sql::{Exact, inexact};
use crate::value::Decimal;

/// The last piece that `EXTRACT` can ask for. Each one before it is a step.
const LAST_PIECE: i64 = 100;

/// The text of an argument that has to be a literal.
fn literal(function: &str, parameter: &str, term: &Term) -> Exact<String> {
    term.constant_text().map_or_else(|| inexact(format!("{function} with a {parameter} that is not written out")), Ok)
}

impl Translator<'_> {
    pub(super) fn replace_matches(&self, text: &str, regex: &Term, replacement: &Term) -> Exact<Term> {
        let (regex, replacement) =
            (literal("REPLACE", "regex", regex)?, literal("REPLACE", "replacement", replacement)?);
        Ok(self.matched(self.replace(text, &regex, &replacement)?))
    }

    pub(super) fn select_match(&self, text: &str, regex: &Term) -> Exact<Term> {
        let sql = self.steps.dialect;
        let regex = Translated::new(&literal("SELECT", "regex", regex)?, sql, false)?;
        let (text, _) = self.split_off_break(text, &regex);
        let (found, first) = (sql.contains(&text, &regex.sql), sql.first_match(&text, &regex.sql));
        Ok(self.matched(format!("CASE WHEN {found} THEN {first} END")))
    }

    pub(super) fn extract_piece(&self, text: &str, regex: &Term, position: &Term) -> Exact<Term> {
        let regex = literal("EXTRACT", "regex", regex)?;
        match literal("EXTRACT", "position", position)?.parse().map(Decimal::whole) {
            Ok(..0) => Ok(Term::default()),
            Ok(position @ ..=LAST_PIECE) => Ok(self.matched(self.extract(text, &regex, position)?)),
            _ => inexact(format!("EXTRACT with a position that is not a number up to {LAST_PIECE}")),
        }
    }

    fn matched(&self, sql: String) -> Term {
        Term::of(Kind::Text, self.steps.bind("matched", sql))
    }

    /// The text before a last line break, and that break, where the regex has a `$` that must match between them.
    fn split_off_break(&self, text: &str, regex: &Translated) -> (String, Option<String>) {
        if !regex.ends_before_break {
            return (text.to_owned(), None);
        }
        let sql = self.steps.dialect;
        let breaks: Vec<String> = LINE_BREAKS.iter().map(|&c| sql.escape(c)).collect();
        let last = format!("(?:{}{}|{}){}", sql.escape('\r'), sql.escape('\n'), breaks.join("|"), sql.end());
        let last = self.steps.bind("last_break", format!("COALESCE({}, '')", sql.first_match(text, &last)));
        (self.steps.bind("lines", format!("LEFT({text}, LENGTH({text}) - LENGTH({last}))")), Some(last))
    }

    fn replace(&self, text: &str, source: &str, replacement: &str) -> Exact<String> {
        let sql = self.steps.dialect;
        let pieces = Regex::new(source).ok().and_then(|regex| {
            let piece = |piece| match piece {
                Piece::Text(text) if sql == Redshift && text.contains(['\\', '$', '\0']) => None,
                Piece::Text(text) => Some((text.replace('\\', r"\\"), false)),
                Piece::Group(group) => (group <= 9 && sql != Redshift).then(|| (format!(r"\{group}"), true)),
            };
            Replacement::new(&regex, replacement).map(|read| piece(read.ok()?)).collect::<Option<Vec<_>>>()
        });
        let (replacement, captures) = match pieces {
            _ if sql == Spark => (replacement.to_owned(), true),
            Some(pieces) => (pieces.iter().map(|piece| piece.0.as_str()).collect(), pieces.iter().any(|piece| piece.1)),
            None => return inexact("REPLACE with such groups or escapes in its replacement"),
        };
        let regex = Translated::new(source, sql, captures)?;
        // Engines differ on an empty match right after another, which shows only if something takes its place.
        if regex.may_match_nothing && !replacement.is_empty() && sql != Spark {
            return inexact("REPLACE with a regex that can match no characters");
        }
        let (text, last_break) = self.split_off_break(text, &regex);
        let replaced = sql.replace(&text, &regex.sql, &replacement);
        Ok(last_break.map_or(replaced.clone(), |last| format!("{replaced} || {last}")))
    }

    fn extract(&self, text: &str, source: &str, position: i64) -> Exact<String> {
        let (steps, sql) = (self.steps, self.steps.dialect);
        let regex = Translated::new(source, sql, false)?;
        if regex.may_match_nothing || regex.is_anchored && sql != Spark {
            return inexact("EXTRACT with a regex that has an anchor or can match no characters");
        }
        let (plain, pattern) = (regex.plain.as_ref().map(|plain| sql.literal(plain)), sql.regex(&regex.sql));
        let piece = |index: i64| {
            let piece = match (sql, &plain) {
                (BigQuery, Some(plain)) => format!("SPLIT({text}, {plain})[SAFE_OFFSET({index})]"),
                (_, Some(plain)) => format!("SPLIT_PART({text}, {plain}, {})", index + 1),
                (Spark, None) => format!("TRY_ELEMENT_AT(SPLIT({text}, {pattern}), {})", index + 1),
                (DuckDb, None) => format!("REGEXP_SPLIT_TO_ARRAY({text}, {pattern})[{}]", index + 1),
                (_, None) => return inexact("EXTRACT with a regex that is more than plain text"),
            };
            Ok(steps.bind("piece", format!("COALESCE({piece}, '')")))
        };
        let lengths = (0..position).map(|index| Ok(format!("LENGTH({})", piece(index)?))).collect::<Exact<Vec<_>>>()?;
        // An empty piece counts only if a full one follows it, or if it is the whole text.
        let all = steps.bind("piece_lengths", format!("LENGTH({})", sql.replace(text, &regex.sql, "")));
        let counts = match position {
            0 => format!("{all} > 0 OR LENGTH({text}) = 0"),
            _ => format!("{all} > {}", lengths.join(" + ")),
        };
        Ok(format!("CASE WHEN {counts} THEN {} END", piece(position)?))
    }
}
