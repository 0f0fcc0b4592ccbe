//! Rowcall's own limits, far above real formulas. Passing one says nothing about what Data 360 would do.

/// Characters in a formula.
pub const LENGTH: usize = 20_000;

/// Levels of calls, brackets and operators. Each operator in a chain is a level: all of them use the stack.
pub const DEPTH: usize = 200;

/// Bytes in any one text that a formula builds.
pub const TEXT: usize = 1_000_000;

/// Bytes in all the text that a formula builds for one row.
pub const TEXT_PER_ROW: usize = 8_000_000;

/// Characters in a regex.
pub const REGEX_LENGTH: usize = 2_000;

/// Levels of groups and classes in a regex.
pub const REGEX_DEPTH: usize = 50;

/// Parts of a regex, where a group that repeats `{n}` times counts `n` times.
pub const REGEX_SIZE: usize = 10_000;

/// Steps that a formula's regexes may take for one row, besides those for reading each text a few times over.
pub const REGEX_STEPS: usize = 5_000_000;

/// Steps that a formula's regexes may take for one row, however long its texts are.
pub const REGEX_STEPS_LONG_TEXT: usize = 500_000_000;

/// Alternatives and captures that one search may hold for backtracking, at 16 bytes each.
pub const REGEX_FRAMES: usize = 8_000_000;
