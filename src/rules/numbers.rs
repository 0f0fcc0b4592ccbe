//! Numbers that convert, but may mean something else under the file's own convention.

use super::table::family;

family! {
    Number(NumberRule, NumberArgs<'a>):
    AmbiguousNumber "ambiguous-number", Warning, Assumed { value: &'a str }
}
