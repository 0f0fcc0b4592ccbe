//! Rowcall predicts which rows of a file Salesforce Data 360 would set aside, and says why.
//!
//! The library does no I/O and reads no clock, so the command line and the page run the same code.
//! `docs/architecture.md` explains how the modules fit together.

pub mod advise;
mod bits;
#[cfg(feature = "extras")]
pub mod calibrate;
pub mod check;
#[cfg(feature = "extras")]
pub mod compare;
#[cfg(feature = "extras")]
pub mod definitions;
mod error;
pub mod evidence;
pub mod formula;
pub mod messages;
pub mod names;
#[cfg(feature = "extras")]
pub mod project;
pub mod read;
mod repeats;
pub mod report;
pub mod rules;
#[cfg(feature = "extras")]
pub mod sharing;
mod sort;
#[cfg(feature = "extras")]
pub mod sql;
pub mod stream;
#[cfg(feature = "extras")]
pub mod unpack;
pub mod value;
#[cfg(target_arch = "wasm32")]
mod wasm;
pub mod words;

pub use error::{Error, Result, Unreadable};
