//! What a cell's text looks like to a person. Guesses, warnings and rewrites use these, so they shape a guessed stream
//! and the ready file. They never decide whether a value converts.

/// Signs that may stand beside an amount.
pub const CURRENCY_SIGNS: [char; 12] = ['$', '€', '£', '¥', '₹', '₩', '₽', '₺', '₪', '￥', '円', '元'];

/// A word that systems write where there is no value. `NA` is not one: it is Namibia.
#[inline(always)]
pub fn like_placeholder(text: &str) -> bool {
    const WORDS: [&str; 12] =
        ["null", "(null)", "\\n", "n/a", "#n/a", "#ref!", "#value!", "none", "nan", "undefined", "-", "(blank)"];
    text.len() <= 9
        && !text.as_bytes().last().is_some_and(u8::is_ascii_digit)
        && WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// A long number as a spreadsheet shortens it: `1.0002E+17`.
#[inline(always)]
pub fn like_exponent_id(text: &str) -> bool {
    match text.as_bytes() {
        [b'1'..=b'9', mantissa @ .., b'E' | b'e', b'+', b'0'..=b'9', b'0'..=b'9'] => match mantissa {
            [] => true,
            [b'.' | b',', fraction @ ..] => fraction.iter().all(u8::is_ascii_digit),
            _ => false,
        },
        _ => false,
    }
}

/// A day between 1954 and 2064 as a spreadsheet counts it: `46047`, or `46047.5` for its noon.
pub fn like_day_serial(text: &str) -> bool {
    text.parse::<super::Decimal>().is_ok_and(|days| (20_000..60_000).contains(&days.whole()))
}

/// A number whose leading zero means something: `00501`, but not `0.5`.
#[inline]
pub fn zero_padded(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..] | [b' ' | b'-' | b'+', b'0', b'0'..=b'9', ..])
}

/// Whether white space stands at either end.
#[inline(always)]
pub fn padded(text: &str) -> bool {
    let plain = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_graphic);
    !(plain(text.as_bytes().first()) && plain(text.as_bytes().last())) && text.trim().len() < text.len()
}

/// A 15- or 18-character Salesforce id, in which case matters.
#[inline(always)]
pub fn like_salesforce_id(text: &str) -> bool {
    matches!(text.len(), 15 | 18)
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && text.bytes().any(|byte| byte.is_ascii_digit())
}

/// One `@`, with a name before it and a dotted domain after it.
#[inline]
pub fn like_email(text: &str) -> bool {
    /// Counts each `@` once and each character that no address holds twice, so a valid address sums to one.
    static WEIGHTS: [u8; 256] = {
        let mut weights = [0; 256];
        let mut byte = 0;
        while byte < 128 {
            weights[byte] = match byte as u8 {
                b'@' => 1,
                0..=b' ' | b',' | b';' | b':' | b'<' | b'>' | b'(' | b')' | b'"' => 2,
                _ => 0,
            };
            byte += 1;
        }
        weights
    };
    let bytes = text.as_bytes();
    if bytes.iter().map(|&byte| u32::from(WEIGHTS[usize::from(byte)])).sum::<u32>() != 1 {
        return false;
    }
    let (mut dots, mut label) = (0, 0);
    for (at, &byte) in bytes.iter().enumerate().rev() {
        match byte {
            b'@' => return at > 0 && dots > 0 && label > 0,
            b'.' if label == 0 => return false,
            b'.' => (dots, label) = (dots + 1, 0),
            _ => label += 1,
        }
    }
    false
}

/// Seven to fifteen digits among the usual punctuation, perhaps with an extension.
pub fn like_phone(text: &str) -> bool {
    let (number, extension) = text.split_at(text.find(['x', 'X', 'e', 'E']).unwrap_or(text.len()));
    let extension_digits = extension.trim_start_matches(['e', 'E', 'x', 'X', 't', 'T', '.', ' ']);
    let digits = number.bytes().filter(u8::is_ascii_digit).count();
    (7..=15).contains(&digits)
        && number
            .strip_prefix('+')
            .unwrap_or(number)
            .bytes()
            .all(|byte| byte.is_ascii_digit() || b" -.()/".contains(&byte))
        && extension_digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// A dotted host, perhaps after a scheme and before a path, with no spaces.
pub fn like_url(text: &str) -> bool {
    let address = text.split_once("://").map_or(text, |(_, address)| address);
    let host = address.split(['/', '?', '#', ':']).next().unwrap_or_default();
    !text.contains(' ') && host.contains('.') && !host.contains('@') && host.split('.').all(|label| !label.is_empty())
}

/// A number in any usual spelling.
pub fn like_amount(text: &str) -> bool {
    let reads = |decimal| plain_number(text, decimal, &mut String::new());
    text.parse::<super::Decimal>().is_ok() || reads('.') || reads(',')
}

/// Appends `text` as a plain number, if it is one spelt with `decimal` as its decimal mark, perhaps with grouped
/// thousands, a currency or percent sign, and a minus in front, at the end or as brackets. Otherwise appends nothing.
///
/// Groups must be of three (or two, as in India), so `12,5` is never taken for 125.
pub fn plain_number(text: &str, decimal: char, out: &mut String) -> bool {
    const MINUS: [char; 2] = ['-', '−'];
    let text = bare(text);
    let bracketed = text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')'));
    let negated = bracketed.or_else(|| text.strip_prefix(MINUS)).or_else(|| text.strip_suffix(MINUS));
    let unsigned = bare(negated.or_else(|| text.strip_prefix('+')).unwrap_or(text));
    let (whole, fraction) =
        unsigned.split_once(decimal).map_or((unsigned, None), |(whole, fraction)| (whole, Some(fraction)));

    let digits = |run: &str| !run.is_empty() && run.bytes().all(|byte| byte.is_ascii_digit());
    let groups = whole.split([if decimal == '.' { ',' } else { '.' }, ' ', '\u{a0}', '\u{202f}', '\'', '’']);
    let last = groups.clone().count() - 1;
    let grouped = groups.clone().enumerate().all(|(place, group)| match place {
        0 => digits(group) && (last == 0 || group.len() <= 3 && !group.starts_with('0')),
        _ => digits(group) && (group.len() == 3 || group.len() == 2 && place < last && decimal == '.'),
    });
    if !grouped || !fraction.is_none_or(digits) {
        return false;
    }
    out.extend(
        negated.map(|_| "-").into_iter().chain(groups).chain(fraction.into_iter().flat_map(|fraction| [".", fraction])),
    );
    true
}

/// `text` without the spaces, percent signs and currency signs around it.
fn bare(mut text: &str) -> &str {
    let ornament = |c: char| c.is_whitespace() || c == '%' || CURRENCY_SIGNS.contains(&c);
    while let Some(rest) = text.trim_start_matches(ornament).strip_prefix("R$") {
        text = rest;
    }
    text.trim_matches(ornament)
}

/// Spellings of a yes and of a no that are not `true` and `false` as Data 360 takes them, in lower case.
pub const FLAGS: [(bool, [&str; 7]); 2] =
    [(true, ["1", "1.0", "1.00", "y", "yes", "t", "true"]), (false, ["0", "0.0", "0.00", "n", "no", "f", "false"])];

/// The yes or no that `text` spells.
pub fn flag(text: &str) -> Option<bool> {
    let text = text.trim();
    FLAGS
        .iter()
        .find(|(_, spellings)| spellings.iter().any(|word| word.eq_ignore_ascii_case(text)))
        .map(|&(flag, _)| flag)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(text: &str, decimal: char) -> Option<String> {
        let mut out = String::new();
        plain_number(text, decimal, &mut out).then_some(out)
    }

    #[test]
    fn amounts_in_usual_spellings() {
        for (text, number) in [
            ("1,234.50", "1234.50"),
            ("$5", "5"),
            ("-$5", "-5"),
            ("$-5", "-5"),
            ("(1,000)", "-1000"),
            ("1,231.50-", "-1231.50"),
            ("5 %", "5"),
            ("1,200円", "1200"),
            ("12,34,567", "1234567"),
        ] {
            assert_eq!(plain(text, '.').as_deref(), Some(number), "{text}");
        }
        for (text, number) in [
            ("12,5", "12.5"),
            ("1.234,50 €", "1234.50"),
            ("1\u{202f}234", "1234"),
            ("1.231,50- €", "-1231.50"),
            ("-R$ 7,90", "-7.90"),
        ] {
            assert_eq!(plain(text, ',').as_deref(), Some(number), "{text}");
        }
    }

    #[test]
    fn the_other_decimal_mark_is_never_taken_for_grouping() {
        assert_eq!(
            ["12,5", "0,125", "1234,567", "1.234,50", "$", ""].map(|text| plain(text, '.')),
            [const { None }; 6]
        );
        assert_eq!(["12.5", "0.125", "1,234.50"].map(|text| plain(text, ',')), [const { None }; 3]);
    }

    #[test]
    fn a_number_has_one_sign() {
        assert_eq!(["-5-", "+5-", "(5-)", "5--", "-", "5-6"].map(|text| plain(text, '.')), [const { None }; 6]);
    }

    #[test]
    fn contact_details() {
        assert!(["a@b.co", "zoë+x@mail.example.org"].into_iter().all(like_email));
        assert!(
            !["a@b", "@b.co", "a@@b.co", "a b@c.de", "a@b..co", "a@.co", "a@b.co;c@d.co"].into_iter().any(like_email)
        );
        assert!(["+1 (555) 010-0199", "555.010.0199 ext. 12"].into_iter().all(like_phone));
        assert!(!["12345", "call me", "1.5501E+10"].into_iter().any(like_phone));
        assert!(["https://example.org/a?b", "example.org"].into_iter().all(like_url));
        assert!(!["https://", "not a url", "a@b.co"].into_iter().any(like_url));
    }
}
