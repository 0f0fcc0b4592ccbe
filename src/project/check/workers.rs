//! Where a project's streams are checked. Each check stays where it was made, and only its answers cross, as bytes.

use std::io::Write;

use super::held::{Download, HeldCheck, Question};
use crate::Result;
use crate::check::Job;
use crate::read::{Pending, Progress};

/// Makes checks. A session asks for those of all its streams at once, and the workers choose how many run side by side.
pub trait Workers {
    /// Makes a [`HeldCheck`] from these arguments.
    fn check<'a>(
        &'a self,
        job: Job<'a>,
        fixed: bool,
        fields: &'a [&'a str],
        progress: &'a dyn Progress,
    ) -> Pending<'a, Result<Box<dyn CheckHandle>>>;
}

/// Stands for a [`HeldCheck`], wherever that is. Dropping it frees the check.
pub trait CheckHandle {
    /// Answers a question, in the bytes that the question describes.
    fn ask<'a>(&'a self, question: Question, progress: &'a dyn Progress) -> Pending<'a, Result<Vec<u8>>>;

    /// Writes one of the check's files.
    fn download<'a>(
        &'a self,
        download: Download,
        out: &'a mut dyn Write,
        progress: &'a dyn Progress,
    ) -> Pending<'a, Result<()>>;
}

/// Checks each stream in turn, where the session is.
pub(super) struct InTurn;

impl Workers for InTurn {
    fn check<'a>(
        &'a self,
        job: Job<'a>,
        fixed: bool,
        fields: &'a [&'a str],
        progress: &'a dyn Progress,
    ) -> Pending<'a, Result<Box<dyn CheckHandle>>> {
        Box::pin(async move { Ok(Box::new(HeldCheck::new(job, fixed, fields, progress).await?) as _) })
    }
}

impl CheckHandle for HeldCheck {
    fn ask<'a>(&'a self, question: Question, progress: &'a dyn Progress) -> Pending<'a, Result<Vec<u8>>> {
        Box::pin(self.answer(question, progress))
    }

    fn download<'a>(
        &'a self,
        download: Download,
        out: &'a mut dyn Write,
        progress: &'a dyn Progress,
    ) -> Pending<'a, Result<()>> {
        Box::pin(self.write(download, out, progress))
    }
}
