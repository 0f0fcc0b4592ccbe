//! The page's pool of workers, as a session's [`Workers`]. Each of them serves the calls in [`super::holder`].

use std::cell::{Cell, OnceCell};
use std::io::{self, Write};
use std::rc::Rc;

use futures_util::future::{Either, select};
use js_sys::{Function, Object, Promise, Reflect, Uint8Array};
use serde::Serialize;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, Blob};

use super::holder::StreamJob;
use super::storage::Dropped;
use crate::project::{CheckHandle, Download, Question, Workers};
use crate::read::{Input, Pending, Progress};
use crate::wasm::ToJs;
use crate::wasm::blob::BlobSource;
use crate::wasm::error::error_of;
use crate::{Error, Result, check};

/// Milliseconds between looks at a call's progress, and so the longest that a cancel waits.
const POLL: u32 = 100;
/// How much of a download is copied at a time.
const COPY_BYTES: usize = 1 << 20;

#[wasm_bindgen(typescript_custom_section)]
const STREAM_POOL: &str = r#"
/** Passes each call on to the worker that holds the check `id`, or is to hold it. */
export interface StreamPool {
    check(id: number, stream: StreamJob, job: Required<Job>): Promise<void>;
    ask(id: number, question: string, job: Required<Job>): Promise<Uint8Array>;
    download(id: number, download: string, job: Required<Job>): Promise<Blob>;
    forget(id: number): void;
}
"#;

#[wasm_bindgen]
extern "C" {
    /// The workers that check a project's streams.
    #[wasm_bindgen(typescript_type = "StreamPool")]
    pub type StreamPool;

    #[wasm_bindgen(method)]
    fn check(this: &StreamPool, id: u32, stream: &JsValue, job: &Object) -> Promise;

    #[wasm_bindgen(method)]
    fn ask(this: &StreamPool, id: u32, question: &str, job: &Object) -> Promise;

    #[wasm_bindgen(method)]
    fn download(this: &StreamPool, id: u32, download: &str, job: &Object) -> Promise;

    #[wasm_bindgen(method)]
    fn forget(this: &StreamPool, id: u32);

    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(callback: &Function, milliseconds: u32);
}

/// The session's side of the pool.
pub struct Pool {
    /// The page gives it before the first check.
    remote: OnceCell<Rc<Remote>>,
    dropped: Rc<Dropped>,
    last_id: Cell<u32>,
}

impl Pool {
    pub fn new(dropped: Rc<Dropped>) -> Self {
        Self { remote: OnceCell::new(), dropped, last_id: Cell::default() }
    }

    /// Takes the page's pool, unless it has one.
    pub fn connect(&self, pool: StreamPool) {
        self.remote.get_or_init(|| Rc::new(Remote { pool, done: Rc::default() }));
    }
}

impl Workers for Rc<Pool> {
    fn check<'a>(
        &'a self,
        job: check::Job<'a>,
        fixed: bool,
        fields: &'a [&'a str],
        progress: &'a dyn Progress,
    ) -> Pending<'a, Result<Box<dyn CheckHandle>>> {
        Box::pin(async move {
            let remote = self.remote.get().ok_or_else(|| Error::Refused("The project has no workers.".into()))?;
            let stream = StreamJob {
                files: self.dropped.text_files(job.inputs)?,
                earlier: self.dropped.text_files(job.earlier)?,
                stream: to_json(job.stream)?,
                now: (job.now.micros() / 1000) as f64,
                fixed,
                fields: fields.iter().map(|&field| field.to_owned()).collect(),
            };
            let stream = stream.to_js()?.js_value();
            // The handle comes first, so that a check which is cancelled as it finishes is freed too.
            self.last_id.set(self.last_id.get() + 1);
            let handle = PooledCheck { remote: Rc::clone(remote), id: self.last_id.get() };
            remote.call(|pool, job| pool.check(handle.id, &stream, job), progress).await?;
            Ok(Box::new(handle) as _)
        })
    }
}

struct PooledCheck {
    remote: Rc<Remote>,
    id: u32,
}

impl CheckHandle for PooledCheck {
    fn ask<'a>(&'a self, question: Question, progress: &'a dyn Progress) -> Pending<'a, Result<Vec<u8>>> {
        Box::pin(async move {
            let question = to_json(&question)?;
            let answer = self.remote.call(|pool, job| pool.ask(self.id, &question, job), progress).await?;
            Ok(answer.unchecked_into::<Uint8Array>().to_vec())
        })
    }

    fn download<'a>(
        &'a self,
        download: Download,
        out: &'a mut dyn Write,
        progress: &'a dyn Progress,
    ) -> Pending<'a, Result<()>> {
        Box::pin(async move {
            let download = to_json(&download)?;
            let file = self.remote.call(|pool, job| pool.download(self.id, &download, job), progress).await?;
            let file = Input::plain("The download", BlobSource(file.unchecked_into::<Blob>()));
            for offset in (0..file.text.size()).step_by(COPY_BYTES) {
                out.write_all(&file.bytes(offset, COPY_BYTES).await?)?;
                progress.report(offset, file.text.size()).await?;
            }
            Ok(())
        })
    }
}

impl Drop for PooledCheck {
    fn drop(&mut self) {
        self.remote.pool.forget(self.id);
    }
}

fn to_json(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value).map_err(io::Error::from)?)
}

struct Remote {
    pool: StreamPool,
    /// How far the calls under way are together, from 0 to 1. Each of them holds a reference.
    done: Rc<Cell<f64>>,
}

impl Remote {
    /// Makes a call and waits for it. Its progress goes to `progress`, which may cancel it.
    async fn call(
        &self,
        call: impl FnOnce(&StreamPool, &Object) -> Promise,
        progress: &dyn Progress,
    ) -> Result<JsValue> {
        const WHOLE: u64 = 1000;
        if Rc::strong_count(&self.done) == 1 {
            self.done.set(0.0);
        }
        let job = CallJob::new(Rc::clone(&self.done)).map_err(|thrown| error_of(&thrown))?;
        let mut reply = JsFuture::from(call(&self.pool, &job.job));
        loop {
            let pause = JsFuture::from(Promise::new(&mut |resolve, _| set_timeout(&resolve, POLL)));
            match select(&mut reply, pause).await {
                Either::Left((reply, _)) => return reply.map_err(|thrown| error_of(&thrown)),
                Either::Right(_) => progress.report((self.done.get() * WHOLE as f64) as u64, WHOLE).await?,
            }
        }
    }
}

/// The `Job` of one call. Dropping it cancels the call, after which nothing reports its progress.
struct CallJob {
    job: Object,
    controller: AbortController,
    _on_progress: Closure<dyn Fn(f64)>,
}

impl CallJob {
    fn new(done: Rc<Cell<f64>>) -> Result<Self, JsValue> {
        let (job, controller) = (Object::new(), AbortController::new()?);
        let on_progress = Closure::<dyn Fn(f64)>::new(move |share| done.set(share));
        Reflect::set(&job, &"signal".into(), &controller.signal())?;
        Reflect::set(&job, &"onProgress".into(), on_progress.as_ref())?;
        Ok(Self { job, controller, _on_progress: on_progress })
    }
}

impl Drop for CallJob {
    fn drop(&mut self) {
        self.controller.abort();
    }
}
