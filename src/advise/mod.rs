//! Help beyond the verdict: keys, formula trials, column profiles and remedies. None of it delays the first verdict.

mod key_finder;
mod key_formula;
mod key_search;
mod profile;
mod remedy;
mod starters;
mod trial;

pub use key_finder::{KeyCandidate, KeyFinder, KeyReport};
pub use profile::*;
pub use remedy::{
    Effect, EffectExample, EffectKind, How, Remedies, Remedy, RewriteEffects, renamed_key, rewrite_effects,
};
pub use starters::{Starter, starters};
pub use trial::{Evaluation, FormulaTester, InputReading, Trial, TrialRow, TypeNote, evaluate, label_clash};
