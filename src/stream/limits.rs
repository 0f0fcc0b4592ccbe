//! How much may go wrong before a check fails.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::value::Decimal;

/// The stream's own limits. An option on the command line wins over them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct StreamLimits {
    /// How many stored rows a full refresh may erase.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string | number"))]
    pub max_erased: Option<Allowance>,
    /// How many rows may fail to load whole.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string | number"))]
    pub max_problems: Option<Allowance>,
    /// How many rows a batch must have.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub min_rows: Option<u32>,
}

/// A number of rows, such as `10`, or a share of them, such as `0.5%`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "serde_json::Value", into = "String")]
pub enum Allowance {
    /// So many rows.
    Rows(u64),
    /// So many rows in a hundred.
    Percent(Decimal),
}

impl Allowance {
    /// Shares are compared in billionths of a percent, which is exact and cannot overflow.
    const ALL: i128 = 100_000_000_000;

    fn billionths(percent: Decimal) -> i128 {
        percent.scaled() / 1_000_000_000
    }

    /// Whether `rows` out of `total` are allowed.
    pub fn covers(self, rows: u64, total: u64) -> bool {
        match self {
            Self::Rows(most) => rows <= most,
            Self::Percent(percent) => i128::from(rows) * Self::ALL <= i128::from(total) * Self::billionths(percent),
        }
    }
}

impl FromStr for Allowance {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let in_range = |percent: &Decimal| (0..=Self::ALL).contains(&Self::billionths(*percent));
        let allowance = match text.trim().strip_suffix('%') {
            Some(percent) => percent.parse().ok().filter(in_range).map(Self::Percent),
            None => text.trim().parse().ok().map(Self::Rows),
        };
        allowance.ok_or("give a number of rows, such as 10, or a share from 0% to 100%, such as 0.5%")
    }
}

impl TryFrom<serde_json::Value> for Allowance {
    type Error = &'static str;

    fn try_from(value: serde_json::Value) -> Result<Self, Self::Error> {
        value.as_str().map_or_else(|| value.to_string().parse(), str::parse)
    }
}

impl fmt::Display for Allowance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rows(rows) => write!(f, "{rows}"),
            Self::Percent(percent) => write!(f, "{percent}%"),
        }
    }
}

impl From<Allowance> for String {
    fn from(allowance: Allowance) -> Self {
        allowance.to_string()
    }
}
