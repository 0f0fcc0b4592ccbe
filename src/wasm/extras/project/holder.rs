//! The checks that this worker has made for a project's session, which is in another worker. See [`super::pool`].

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use crate::project::HeldCheck;
use crate::read::Input;
use crate::stream::Stream;
use crate::value::Instant;
use crate::wasm::extras::Extras;
use crate::wasm::job::{Job, Pacer};
use crate::wasm::sink::BlobSink;
use crate::wasm::text_file::TextFile;
use crate::{Error, Result, check};

/// One version of a stream to check.
#[derive(Serialize, Deserialize, Tsify)]
pub struct StreamJob {
    /// Its batch.
    pub files: Vec<TextFile>,
    /// Its earlier load.
    pub earlier: Vec<TextFile>,
    /// Its stream file.
    pub stream: String,
    /// What `NOW()` gives, in milliseconds.
    pub now: f64,
    /// Whether to check the files after the stream's rewrites.
    pub fixed: bool,
    /// The fields whose values to gather in the same pass.
    pub fields: Vec<String>,
}

thread_local! {
    static HELD: RefCell<HashMap<u32, Rc<HeldCheck>>> = RefCell::default();
}

fn held(id: u32) -> Result<Rc<HeldCheck>> {
    HELD.with_borrow(|held| held.get(&id).cloned()).ok_or(Error::Cancelled)
}

fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    Ok(serde_json::from_str(json).map_err(std::io::Error::from)?)
}

fn inputs(files: Vec<TextFile>) -> Result<Vec<Input>> {
    files.into_iter().map(Input::try_from).collect()
}

#[wasm_bindgen]
impl Extras {
    /// Checks a stream, and holds the check under `id`.
    #[wasm_bindgen(js_name = checkStream)]
    pub async fn check_stream(&self, id: u32, stream: Ts<StreamJob>, job: Option<Job>) -> Result<()> {
        let StreamJob { files, earlier, stream, now, fixed, fields } = stream.to_rust()?;
        let (inputs, earlier, stream) = (&inputs(files)?, &inputs(earlier)?, &from_json::<Stream>(&stream)?);
        let asked = check::Job { inputs, stream, earlier, now: Instant::from_millis(now as i64) };
        let fields = Vec::from_iter(fields.iter().map(String::as_str));
        let check = HeldCheck::new(asked, fixed, &fields, &Pacer::for_check(job)).await?;
        HELD.with_borrow_mut(|held| held.insert(id, Rc::new(check)));
        Ok(())
    }

    /// Answers the session's question about a check.
    #[wasm_bindgen(js_name = askStream)]
    pub async fn ask_stream(&self, id: u32, question: String, job: Option<Job>) -> Result<Vec<u8>> {
        held(id)?.answer(from_json(&question)?, &Pacer::from(job)).await
    }

    /// Writes the file of a check that the session asks for.
    #[wasm_bindgen(js_name = downloadStream)]
    pub async fn download_stream(&self, id: u32, download: String, job: Option<Job>) -> Result<Blob> {
        let mut out = BlobSink::default();
        held(id)?.write(from_json(&download)?, &mut out, &Pacer::from(job)).await?;
        Ok(out.finish()?)
    }

    /// Frees a check.
    #[wasm_bindgen(js_name = forgetStream)]
    pub fn forget_stream(&self, id: u32) {
        HELD.with_borrow_mut(|held| held.remove(&id));
    }
}
