//! The user's own rules about values. Data 360 knows nothing of them, so they change no row's outcome.

use serde::{Deserialize, Serialize};

use super::is_default;

/// What a field's values should be. An empty value passes all but `filled`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Expect {
    /// The only values that it may have.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub one_of: Vec<String>,
    /// Whether it should never be empty.
    #[serde(default, skip_serializing_if = "is_default")]
    pub filled: bool,
    /// A regular expression that the whole value must match.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
    /// The least number or date that it may be. A date may be `today`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub min: Option<String>,
    /// The greatest number or date that it may be. A date may be `today`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max: Option<String>,
}

/// A condition that every row should meet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct RowCheck {
    /// What it says, such as `Ships after it is placed`.
    pub name: String,
    /// A formula. The row fails where it gives false or an error.
    pub formula: String,
}

/// What a stream makes of one of Rowcall's warnings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum RuleSetting {
    /// It is not reported.
    Off,
    /// The check fails where it is found.
    Fail,
}
