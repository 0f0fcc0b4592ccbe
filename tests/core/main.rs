//! The core, through its public interface.

mod calibrate;
mod compare;
mod downloads;
mod earlier;
mod fast_paths;
mod inference;
mod key_finder;
mod non_data;
mod numbers;
mod org;
mod planted;
mod profile;
mod properties;
mod reading;
mod reference;
mod remedies;
mod remedy_properties;
mod renames;
mod rules;
mod selection;
mod sharing;
mod stream_file;
mod support;
mod trial;
mod warnings;
