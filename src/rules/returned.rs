//! Problem files that come back.

use super::table::family;

family! {
    Returned(ReturnedRule, ReturnedArgs<'a>):
    UnmatchedCorrection "unmatched-correction", Warning, Assumed {}
    GuardApostrophe "guard-apostrophe", Warning, Assumed { value: &'a str }
}
