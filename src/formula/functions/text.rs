//! Joining, cutting and changing text. Lengths and positions count characters.

use std::fmt::Write;

use super::{ASSUMED, Body, Call, Function, FunctionId, NAME_DOCUMENTED, NAME_REPORTED, Outcome, REPORTED};
use crate::formula::pieces::trim;
use crate::value::Value;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        id: FunctionId::Concat,
        name: "CONCAT",
        parameters: &["value", "..."],
        basis: REPORTED,
        help: "The values joined as text. What a null does is an assumption that the stream can switch.",
        examples: &[("CONCAT('north', '-', 17)", "'north-17'"), ("CONCAT('north', '-', null)", "'north-'")],
        body: Body::Lazy(|call| call.builder().join_all(call.nodes)),
    },
    Function {
        id: FunctionId::Upper,
        name: "UPPER",
        parameters: &["text"],
        basis: REPORTED,
        help: "The text in capitals.",
        examples: &[("UPPER('sku-9a')", "'SKU-9A'"), ("UPPER('Straße')", "'STRASSE'")],
        body: Body::Strict(|call| recase(call, str::make_ascii_uppercase, str::to_uppercase)),
    },
    Function {
        id: FunctionId::Lower,
        name: "LOWER",
        parameters: &["text"],
        basis: REPORTED,
        help: "The text in small letters.",
        examples: &[("LOWER('Sales@Example.COM')", "'sales@example.com'"), ("LOWER('ΟΔΟΣ')", "'οδος'")],
        body: Body::Strict(|call| recase(call, str::make_ascii_lowercase, str::to_lowercase)),
    },
    Function {
        id: FunctionId::Proper,
        name: "PROPER",
        parameters: &["text"],
        basis: ASSUMED,
        help: "Each word with a capital and then small letters.",
        examples: &[("PROPER('NEW south-wales')", "'New South-Wales'"), ("PROPER(\"king's 2nd\")", r"'King\'s 2nd'")],
        body: Body::Strict(proper),
    },
    Function {
        id: FunctionId::Trim,
        name: "TRIM",
        parameters: &["text"],
        basis: NAME_REPORTED,
        help: "The text without spaces, tabs and line breaks at its ends. A no-break space stays, as in Java.",
        examples: &[("TRIM('  two words ')", "'two words'")],
        body: Body::Strict(|call| Ok(Value::Text(trim(call.text(0))))),
    },
    Function {
        id: FunctionId::Len,
        name: "LEN",
        parameters: &["text"],
        basis: REPORTED,
        help: "The number of characters.",
        examples: &[("LEN('Zürich')", "6"), ("LEN(null)", "null")],
        body: Body::Strict(|call| Ok(Value::Number(length(call.text(0)).into()))),
    },
    Function {
        id: FunctionId::Left,
        name: "LEFT",
        parameters: &["text", "count"],
        basis: REPORTED,
        help: "The first characters, or all of them if there are too few.",
        examples: &[("LEFT('90210-1234', 5)", "'90210'"), ("LEFT('ab', 5)", "'ab'")],
        body: Body::Strict(|call| Ok(Value::Text(split(call.text(0), call.count(1)?).0))),
    },
    Function {
        id: FunctionId::Right,
        name: "RIGHT",
        parameters: &["text", "count"],
        basis: REPORTED,
        help: "The last characters, or all of them if there are too few.",
        examples: &[("RIGHT('00000' + '501', 5)", "'00501'"), ("RIGHT('ab', 0)", "''")],
        body: Body::Strict(|call| {
            let text = call.text(0);
            let start = text.char_indices().rev().take(call.count(1)?).last().map_or(text.len(), |(at, _)| at);
            Ok(Value::Text(&text[start..]))
        }),
    },
    Function {
        id: FunctionId::Substring,
        name: "SUBSTRING",
        parameters: &["text", "start", "end"],
        basis: NAME_REPORTED,
        help: "The characters from start up to, but without, end. The first is 0, and positions stay within the text.",
        examples: &[("SUBSTRING('2026-03-09', 5, 7)", "'03'"), ("SUBSTRING('short', 3, 80)", "'rt'")],
        body: Body::Strict(|call| {
            let (start, end) = (call.count(1)?, call.count(2)?);
            Ok(Value::Text(split(split(call.text(0), end).0, start).1))
        }),
    },
    Function {
        id: FunctionId::Find,
        name: "FIND",
        parameters: &["needle", "text"],
        basis: NAME_DOCUMENTED,
        help: "Where the needle first occurs, counting from 0, or -1 if it does not.",
        examples: &[("FIND('@', 'büro@example.com')", "4"), ("FIND('x', 'X')", "-1")],
        body: Body::Strict(|call| {
            let text = call.text(1);
            Ok(Value::Number(text.find(call.text(0)).map_or(-1, |at| length(&text[..at])).into()))
        }),
    },
    Function {
        id: FunctionId::Substitute,
        name: "SUBSTITUTE",
        parameters: &["text", "old", "new"],
        basis: NAME_DOCUMENTED,
        help: "The text with every occurrence of old changed to new. Neither is a regex.",
        examples: &[("SUBSTITUTE('1,204,000', ',', '')", "'1204000'"), ("SUBSTITUTE('ab', '', '-')", "'ab'")],
        body: Body::Strict(|call| {
            let (text, old, new) = (call.text(0), call.text(1), call.text(2));
            if old.is_empty() {
                return Ok(Value::Text(text));
            }
            call.build(|out| {
                let mut pieces = text.split(old);
                out.write_str(pieces.next().unwrap_or_default())?;
                pieces.try_for_each(|piece| out.write_str(new).and_then(|()| out.write_str(piece)))
            })
        }),
    },
];

fn length(text: &str) -> i64 {
    text.chars().count() as i64
}

/// The first `count` characters, and the rest.
fn split(text: &str, count: usize) -> (&str, &str) {
    text.split_at(text.char_indices().nth(count).map_or(text.len(), |(at, _)| at))
}

/// ASCII changes case in place. Other text may change length, and a Greek sigma depends on its neighbours.
fn recase<'a>(call: &Call<'_, 'a>, ascii: fn(&mut str), unicode: fn(&str) -> String) -> Outcome<'a> {
    let (text, mut out) = (call.text(0), call.builder());
    if text.is_ascii() {
        out.push(text)?;
        ascii(out.as_mut_str());
    } else {
        out.push(&unicode(text))?;
    }
    Ok(out.finish())
}

fn proper<'a>(call: &Call<'_, 'a>) -> Outcome<'a> {
    call.build(|out| {
        let mut in_word = false;
        for c in call.text(0).chars() {
            if in_word { write!(out, "{}", c.to_lowercase()) } else { write!(out, "{}", c.to_uppercase()) }?;
            // An apostrophe or a combining accent neither starts a word nor ends one.
            in_word = c.is_alphanumeric() || (in_word && matches!(c, '\'' | '’' | '\u{300}'..='\u{36f}'));
        }
        Ok(())
    })
}
