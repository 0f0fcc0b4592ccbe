//! The vector fast path for cells: sixteen of a column are transposed into lanes, and screened together.

pub mod prefilter;
pub mod transpose;
