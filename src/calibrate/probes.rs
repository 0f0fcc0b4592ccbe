//! The table of probes: one for each assumed rule that rows of one stream can show.

use Column::*;
use Shape::*;

/// The kit's fields. All but the last are columns, in this order.
#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    Label,
    Key,
    Amount,
    Flag,
    Day,
    DayFirst,
    Modified,
    Note,
    Joined,
}

/// How a row departs from a valid one with a key of its own. Values are written as they stand in the CSV.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// It has this value, and what is stored in that field is compared too.
    Shows(Column, &'static str),
    /// It has these values.
    With(&'static [(Column, &'static str)]),
    /// It is in the first file, only to be there for a row of the second. Its fate is not compared.
    Stored(&'static [(Column, &'static str)]),
    /// It lacks its last value.
    Short,
    /// It is valid. The probes after it count only if it arrives.
    Witness,
}

pub struct Probe {
    /// That of a switch is the assumption's name in the stream file.
    pub id: &'static str,
    pub claim: &'static str,
    /// Which of the two files has its rows.
    pub file: usize,
    pub rows: &'static [Shape],
}

macro_rules! probes {
    ($($file:literal $id:literal, $claim:literal, [$($row:expr),+];)*) => {
        &[$(Probe { id: $id, claim: $claim, file: $file - 1, rows: &[$($row),+] }),*]
    };
}

/// A valid row that any org stores. They are spread through the first file, to show that a result is whole.
pub const SENTINEL: Shape = Stored(&[]);

const LATER: &str = "2026-03-05 10:00:00";

/// Rows that a real load may choke on are in the second file, the likeliest last, each with a witness after it.
pub static PROBES: &[Probe] = probes! {
    1 "sound-row", "A sound row loads.", [Witness];
    1 "failedConversion", "A row with a value that does not convert loads with that field null.", [Shows(Day, "never")];
    1 "duplicates", "Of rows with one key, the last survives.",
        [With(&[(Key, "tie")]), With(&[(Key, "tie")]), With(&[(Key, "tie")])];
    1 "duplicateLog", "A row that loses its key to another is logged as DUPLICATE_ROW.",
        [With(&[(Key, "twin")]), With(&[(Key, "twin")])];
    1 "dateFallback", "A date that misses its pattern loads if it is ISO 8601, yyyy/M/d or M/d/yyyy.",
        [Shows(DayFirst, "2026-03-25"), Shows(Day, "2026/3/25"), Shows(Day, "3/25/2026")];
    1 "concatNull", "A null joins as empty text.", [Shows(Joined, ""), SENTINEL];

    1 "space-key", "A key that is only white space is rejected as null.", [With(&[(Key, "\" \"")])];
    1 "key-case", "Keys that differ in case are different.", [With(&[(Key, "case")]), With(&[(Key, "CASE")])];
    1 "key-padding", "Keys that differ in padding are different.", [With(&[(Key, "pad")]), With(&[(Key, "pad ")])];
    1 "newest-survives", "Of rows with one key, the newest Record Modified survives.",
        [With(&[(Key, "new")]), With(&[(Key, "new"), (Modified, LATER)]), With(&[(Key, "new")])];
    1 "null-is-oldest", "Of rows with one key, a null Record Modified is the oldest.",
        [With(&[(Key, "old"), (Modified, "")]), With(&[(Key, "old")]), With(&[(Key, "old"), (Modified, "")])];
    1 "null-key-first", "A null key's code comes before a failed conversion's.", [With(&[(Key, ""), (Day, "never")])];
    1 "duplicate-first", "A duplicate's code comes before a failed conversion's.",
        [With(&[(Key, "both"), (Day, "never")]), With(&[(Key, "both"), (Modified, LATER)])];
    1 "empty-is-null", "An empty number, boolean or date is null, and no problem.",
        [Shows(Amount, ""), Shows(Flag, ""), Shows(Day, "")];
    1 "null-word", "The word NULL is text.", [Shows(Note, "NULL"), SENTINEL];

    1 "number-sign", "A number may have a plus sign.", [Shows(Amount, "+5")];
    1 "number-exponent", "A number may have an exponent.", [Shows(Amount, "1.5E3")];
    1 "number-padding", "A number may have spaces around it.", [Shows(Amount, " 5 "), SENTINEL];
    1 "number-rounding", "Decimals past the 18th are rounded.", [Shows(Amount, "0.9999999999999999999")];
    1 "number-thousands", "A thousands separator fails.", [Shows(Amount, "\"1,234.50\"")];
    1 "number-comma", "A decimal comma fails.", [Shows(Amount, "\"12,5\"")];
    1 "number-currency", "A currency symbol fails.", [Shows(Amount, "$5")];
    1 "number-percent", "A percent sign fails.", [Shows(Amount, "5%")];
    1 "number-brackets", "A number in brackets fails.", [Shows(Amount, "(5)")];
    1 "number-nan", "NaN fails.", [Shows(Amount, "NaN"), SENTINEL];

    1 "boolean-case", "A boolean may be in any letter case.", [Shows(Flag, "TRUE"), Shows(Flag, "False")];
    1 "boolean-digits", "1, 0 and 1.00 fail as booleans.", [Shows(Flag, "1"), Shows(Flag, "0"), Shows(Flag, "1.00")];
    1 "boolean-words", "Y and yes fail as booleans.", [Shows(Flag, "Y"), Shows(Flag, "yes")];

    1 "no-such-day", "A day that does not exist fails.", [Shows(Day, "2026-02-30")];
    1 "day-first", "A day-first pattern never falls back to month first.", [Shows(DayFirst, "03/25/2026")];
    1 "short-hour", "HH takes one digit too.", [Shows(Modified, "2026-03-04 9:00:00")];
    1 "short-year", "yyyy takes a two-digit year as it is written.", [Shows(DayFirst, "25/03/26"), SENTINEL];

    2 "second-load", "A second load adds its rows.", [Witness];
    2 "undated-update", "An update with a null Record Modified overwrites.",
        [Stored(&[(Key, "dated")]), With(&[(Key, "dated"), (Modified, "")])];
    2 "undated-stored", "A stored row with a null Record Modified is overwritten.",
        [Stored(&[(Key, "undated"), (Modified, "")]), With(&[(Key, "undated")])];
    2 "extra-value", "A row with a value too many is rejected, alone.", [With(&[(Note, "one,two")]), Witness];
    2 "missing-value", "A row with a value too few is rejected, alone.", [Short, Witness];
    2 "line-break", "A quoted value with a line break loads as one row.", [With(&[(Note, "\"one\ntwo\"")]), Witness];
    2 "stray-quote", "A quote inside an unquoted value is text.", [Shows(Note, "5\" disk"), Witness];
    2 "text-after-quote", "A row with text after a closing quote is rejected, alone.",
        [With(&[(Note, "\"one\"two")]), Witness];
    2 "open-quote", "A row with a quote that never closes is rejected, alone.", [With(&[(Note, "\"one")]), Witness, SENTINEL];
};
