//! Streams from and to Salesforce's own definitions. `docs/definitions.md` describes the formats.

pub mod import;
mod schema;
mod sheet;

pub use sheet::{SetupEntry, SetupSheet, SetupStep};
