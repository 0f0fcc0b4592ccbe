//! The advice that takes the place of a rule's own where the reason for a fault is known.

use crate::rules::RootCause;

pub(super) fn fix(root_cause: RootCause) -> &'static str {
    match root_cause {
        RootCause::ReturnedProblemFile => "Upload the ready file made from this check.",
    }
}
