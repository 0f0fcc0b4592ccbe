//! Files whose columns have types of their own.

use super::Diagnostic;
use super::table::family;
use crate::read::{FileFormat, Packing};

family! {
    Typed(TypedRule, TypedArgs<'a>):
    NestedColumn "nested-column", Warning, Assumed { column: &'a str, format: FileFormat }
}

/// A notice for each column of lists or objects.
pub fn nested_columns(packing: &Packing) -> impl Iterator<Item = Diagnostic<'_>> {
    let columns = packing.typed.as_ref().map_or(&[][..], |typed| &typed.nested);
    columns.iter().map(|column| Diagnostic::new(TypedArgs::NestedColumn { column, format: packing.format() }))
}
