//! A progress bar on standard error, if that is a terminal and the job is long.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rowcall::Result;
use rowcall::read::{Pending, Progress};

const QUIET_FOR: Duration = Duration::from_millis(400);

pub struct TerminalProgress(ProgressBar);

impl TerminalProgress {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {decimal_bytes} of {decimal_total_bytes}")
            .expect("the template is valid");
        Self(ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear))
    }

    /// Takes the bar away for good, so that a report can be printed.
    pub fn clear(self) {
        self.0.finish_and_clear();
    }
}

impl Progress for TerminalProgress {
    fn report(&self, done: u64, total: u64) -> Pending<'_, Result<()>> {
        if total > 1 && self.0.elapsed() > QUIET_FOR {
            self.0.set_length(total);
            self.0.set_position(done);
        }
        Box::pin(async { Ok(()) })
    }
}
