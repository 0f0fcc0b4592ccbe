//! Projects: their file, their files, their links and unions, and the command.

#[cfg(unix)]
mod action;
mod command;
mod downloads;
mod edits;
mod file;
mod files;
mod fixes;
mod guesses;
mod links;
mod oracle;
mod session;
mod support;
