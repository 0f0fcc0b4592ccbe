//! How sure a rule is. Nothing was checked against a live org, so the label goes wherever the rule does.

use serde::{Deserialize, Serialize};

/// Stands on every report that may be sent on.
pub const DISCLAIMER: &str = "Rowcall is not affiliated with Salesforce and has not been checked against a live org.";

/// Who says that Data 360 behaves this way, from most to least sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Evidence {
    /// Salesforce says so.
    Documented,
    /// A third party saw it, or restates a Salesforce page.
    Reported,
    /// Nobody says: this is Rowcall's choice.
    Assumed,
}

impl std::fmt::Display for Evidence {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Documented => "documented",
            Self::Reported => "reported",
            Self::Assumed => "assumed",
        })
    }
}
