//! Progress and cancellation for a long call, as a [`Progress`].

use std::cell::Cell;

use js_sys::{Date, Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortSignal, MessageChannel};

use crate::read::{Pending, Progress};
use crate::{Error, Result};

/// Milliseconds of work between pauses. A request for rows may have to wait for several pauses.
const TURN: f64 = 12.0;
/// The same during a check, when there are no rows to ask for and only a cancel has to get in.
const LONG_TURN: f64 = 50.0;
/// Milliseconds between reports of progress.
const REPORT: f64 = 150.0;

#[wasm_bindgen(typescript_custom_section)]
const JOB: &str = r#"
/** Follows a long call. */
export interface Job {
    /** Stops the call, which then fails with an `AbortError`. */
    signal?: AbortSignal;
    /** Told how far the current pass over the files is, from 0 to 1. A call may make several passes. */
    onProgress?: (done: number) => void;
}
"#;

#[wasm_bindgen]
extern "C" {
    /// The caller's side of a long call.
    #[wasm_bindgen(typescript_type = "Job")]
    pub type Job;

    #[wasm_bindgen(method, getter)]
    fn signal(this: &Job) -> Option<AbortSignal>;

    #[wasm_bindgen(method, getter, js_name = onProgress)]
    fn on_progress(this: &Job) -> Option<Function>;
}

/// Keeps the thread answering while a job runs on it.
pub struct Pacer {
    signal: Option<AbortSignal>,
    on_progress: Option<Function>,
    turn: f64,
    paused: Cell<f64>,
    reported: Cell<f64>,
}

impl From<Option<Job>> for Pacer {
    fn from(job: Option<Job>) -> Self {
        Self {
            signal: job.as_ref().and_then(Job::signal),
            on_progress: job.as_ref().and_then(Job::on_progress),
            turn: TURN,
            paused: Cell::new(Date::now()),
            reported: Cell::new(Date::now()),
        }
    }
}

impl Pacer {
    /// For a check. Each pause costs most of a millisecond.
    pub fn for_check(job: Option<Job>) -> Self {
        Self { turn: LONG_TURN, ..Self::from(job) }
    }
}

impl Progress for Pacer {
    fn report(&self, done: u64, total: u64) -> Pending<'_, Result<()>> {
        Box::pin(async move {
            if let Some(on_progress) = &self.on_progress
                && is_due(&self.reported, REPORT)
            {
                // A listener's failure is not the job's.
                drop(on_progress.call1(&JsValue::NULL, &(done as f64 / total.max(done).max(1) as f64).into()));
            }
            if is_due(&self.paused, self.turn) {
                drop(next_task().await);
                self.paused.set(Date::now());
            }
            if self.signal.as_ref().is_some_and(AbortSignal::aborted) { Err(Error::Cancelled) } else { Ok(()) }
        })
    }
}

/// Whether `interval` has passed since `last`, which then becomes now.
fn is_due(last: &Cell<f64>, interval: f64) -> bool {
    let now = Date::now();
    let due = (now - last.get()).abs() >= interval;
    if due {
        last.set(now);
    }
    due
}

/// Waits behind the messages that have queued up. A read that is ready at once lets none in, and timers are throttled.
async fn next_task() -> Result<(), JsValue> {
    let channel = MessageChannel::new()?;
    let delivered = Promise::new(&mut |resolve, _| channel.port1().set_onmessage(Some(resolve.unchecked_ref())));
    channel.port2().post_message(&JsValue::NULL)?;
    JsFuture::from(delivered).await?;
    // An open port would keep Node running.
    channel.port1().close();
    Ok(())
}
