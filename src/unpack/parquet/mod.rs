//! Parquet files: their flat columns as CSV, and their kept rows as Parquet again.
//!
//! The `parquet` crate reads the metadata and decodes the values. Pages reach it through [`pages`], which decompresses
//! them within the limits and checks what the crate's decoders take on trust.

/// Evaluates `$body` with `$T` as the `DataType` of a physical type.
macro_rules! with_data_type {
    ($physical:expr, $T:ident => $body:expr) => {
        with_data_type!($physical, $T => $body; BOOLEAN BoolType, INT32 Int32Type, INT64 Int64Type, INT96 Int96Type,
            FLOAT FloatType, DOUBLE DoubleType, BYTE_ARRAY ByteArrayType, FIXED_LEN_BYTE_ARRAY FixedLenByteArrayType)
    };
    ($physical:expr, $T:ident => $body:expr; $($name:ident $data_type:ident),*) => {
        match $physical {
            $(parquet::basic::Type::$name => {
                type $T = parquet::data_type::$data_type;
                $body
            })*
        }
    };
}

mod buffer;
mod codec;
mod columns;
mod csv;
mod footer;
mod joining;
mod pages;
mod ready;
mod values;

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use parquet::errors::ParquetError;

pub(super) use csv::read;
pub(super) use ready::write_ready;

use super::damaged;
use crate::read::Unreadable;
use crate::{Error, Result};

/// How many rows of a column are decoded at a time.
const BATCH: usize = 1024;

/// The result of a step that the `parquet` crate takes part in.
type Decoded<T> = parquet::errors::Result<T>;

/// Runs a step on the file called `name`, and words its failure.
fn attempt<T>(name: &str, step: impl FnOnce() -> Decoded<T>) -> Result<T> {
    // The crate asserts some things of a file. Those that are known are checked first, since WebAssembly cannot unwind.
    let outcome = catch_unwind(AssertUnwindSafe(step)).unwrap_or_else(|_| Err(damage("it cannot be decoded")));
    outcome.map_err(|error| match error {
        ParquetError::External(cause) => match cause.downcast::<Unreadable>() {
            Ok(why) => Error::File { name: name.into(), why: *why },
            Err(cause) => damaged(name, cause),
        },
        ParquetError::General(detail) | ParquetError::EOF(detail) => damaged(name, detail),
        error => damaged(name, error),
    })
}

/// A file that breaks the format.
fn damage(detail: impl Display) -> ParquetError {
    ParquetError::General(detail.to_string())
}

/// A sound file that Rowcall does not read. `why` completes a sentence that starts with its name.
fn unsupported(why: impl Display) -> ParquetError {
    ParquetError::External(Box::new(Unreadable::Packed(why.to_string())))
}

fn encrypted() -> ParquetError {
    unsupported("is encrypted. Export it again without encryption")
}
