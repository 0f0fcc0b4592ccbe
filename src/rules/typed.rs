//! Files whose columns have types of their own.

use super::table::family;

family! {
    Typed(TypedRule, TypedArgs<'a>):
    NestedColumn "nested-column", Warning, Assumed { column: &'a str }
}
