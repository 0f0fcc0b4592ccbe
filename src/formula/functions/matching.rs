//! Text by regular expression.

use std::ops::Range;

use super::{Basis, Body, Call, Evidence, Function, FunctionId, NAME_DOCUMENTED, NAME_REPORTED, Outcome};
use crate::formula::failure::Cause;
use crate::formula::regex::{Matcher, Piece, Regex, Replacement};
use crate::value::Value;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        id: FunctionId::Replace,
        name: "REPLACE",
        parameters: &["text", "regex", "replacement"],
        basis: Basis(Evidence::Assumed, "Others report its arguments; that the second is a regex is assumed."),
        help: r"The text with every match replaced. In the replacement, $1 or ${name} is a group and \$ a dollar sign.",
        examples: &[
            (r"REPLACE('020 7946-0018', '\D', '')", "'02079460018'"),
            (r"REPLACE('03/2026', '(\d+)/(\d+)', '$2-$1')", "'2026-03'"),
        ],
        body: Body::Strict(replace),
    },
    Function {
        id: FunctionId::Select,
        name: "SELECT",
        parameters: &["text", "regex"],
        basis: NAME_REPORTED,
        help: "The first match, or null.",
        examples: &[("SELECT('info@example.com', '(?<=@).+')", "'example.com'"), (r"SELECT('none', '\d+')", "null")],
        body: Body::Strict(|call| {
            let (text, regex) = (call.text(0), call.regex(1)?);
            Ok(next(call, &mut matcher(call, &regex, text))?.map_or(Value::Null, |found| Value::Text(&text[found])))
        }),
    },
    Function {
        id: FunctionId::Extract,
        name: "EXTRACT",
        parameters: &["text", "regex", "position"],
        basis: NAME_DOCUMENTED,
        help: "One of the pieces between matches, counting from 0, or null. Empty pieces at the end do not count.",
        examples: &[("EXTRACT('EU/DE/Berlin', '/', 2)", "'Berlin'"), ("EXTRACT('EU/DE/', '/', 2)", "null")],
        body: Body::Strict(extract),
    },
];

fn matcher<'m>(call: &'m Call, regex: &'m Regex, text: &'m str) -> Matcher<'m> {
    Matcher::new(regex, text, call.run.row.arena, &call.run.spent.regex_steps)
}

fn next<'a>(call: &Call<'_, 'a>, matcher: &mut Matcher) -> Outcome<'a, Option<Range<usize>>> {
    matcher.find().map_err(|_| call.fail(0, Cause::StepLimit))
}

fn replace<'a>(call: &Call<'_, 'a>) -> Outcome<'a> {
    let (text, regex, replacement) = (call.text(0), call.regex(1)?, call.text(2));
    let (mut matcher, mut out, mut copied) = (matcher(call, &regex, text), call.builder(), 0);
    while let Some(found) = next(call, &mut matcher)? {
        out.push(&text[copied..found.start])?;
        for piece in Replacement::new(&regex, replacement) {
            out.push(match piece.map_err(|why| call.fail(2, Cause::Value(why)))? {
                Piece::Text(literal) => literal,
                Piece::Group(group) => matcher.group(group).unwrap_or_default(),
            })?;
            // An empty group builds no text, so the limits on text would never stop a long run of them.
            call.run.spent.regex_steps.spend(1);
        }
        copied = found.end;
    }
    out.push(&text[copied..])?;
    Ok(out.finish())
}

/// One piece of Java's `String.split`, without making the others.
fn extract<'a>(call: &Call<'_, 'a>) -> Outcome<'a> {
    let (text, regex, wanted) = (call.text(0), call.regex(1)?, call.whole(2)?);
    let mut matcher = matcher(call, &regex, text);
    let (mut position, mut start, mut result) = (0, 0, Value::Null);
    loop {
        let found = next(call, &mut matcher)?;
        if found == Some(0..0) {
            continue;
        }
        let piece = &text[start..found.as_ref().map_or(text.len(), |found| found.start)];
        if position == wanted {
            result = Value::Text(piece);
        }
        // An empty piece counts only if a full one follows it, or if it is the whole text.
        if position >= wanted && (!piece.is_empty() || text.is_empty()) {
            return Ok(result);
        }
        let Some(found) = found else { return Ok(Value::Null) };
        (position, start) = (position + 1, found.end);
    }
}
