//! The one exported class. Each file here adds the methods for one part of the page, and does no more than convert.

mod downloads;
mod earlier;
mod edits;
mod rows;
mod streams;

use crate::report::Report;
use crate::wasm::ToJs;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::text_file::{TextFile, inputs};
use super::{all_to_js, blob, job, now};
use crate::check::{self, Check, CheckResult};
use crate::read::{Input, Packing, Windows1252, needs_unpacking, problem_file};
use crate::report::Overview;
use crate::stream::Stream;
use crate::{Error, Result};
use job::{Job, Pacer};

/// Checks files, and answers questions about the last check. Its calls may overlap.
#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    /// A finished check never changes, so calls share it freely and each keeps it alive for as long as it runs.
    finished: RefCell<Option<Rc<Check>>>,
    /// How many checks have been started. Only the newest may become `finished`.
    started: Cell<u32>,
    listing: RefCell<Option<rows::Listing>>,
    /// The last finished check that named its batch. It outlasts a cancelled check of that batch.
    revisable: RefCell<Option<(String, Rc<Check>)>>,
}

/// How a file as it was saved becomes text.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Peek {
    /// Whether it must be unpacked. Otherwise it is text already.
    packed: bool,
    /// Whether it may be one of Rowcall's own downloads, which are UTF-8 whatever the stream declares. If unpacking
    /// then shows that it is valid UTF-8, read it as that.
    may_be_download: bool,
}

/// Everything about a check but its rows.
#[derive(Serialize, Tsify)]
#[tsify(hashmap_as_object)]
pub struct Overviews {
    /// The files as they are.
    original: Overview,
    /// The files as the stream's rewrites would leave them, if it has any.
    fixed: Option<Overview>,
    /// If the check has measured any text: the `windows1252Blocks` of each that has them, in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    measured: Option<Vec<Vec<u32>>>,
}

/// Which of a check's [`Overviews`] a question is about. With no rewrites, they are the same.
#[derive(Clone, Copy, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Version {
    Original,
    Fixed,
}

impl Version {
    fn of(self, check: &Check) -> &CheckResult {
        if self == Self::Original { &check.original } else { check.latest() }
    }
}

#[wasm_bindgen]
impl Engine {
    /// An engine that has checked nothing.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks at the start of each file of a batch, as it was saved, for what `Extras.unpack` must undo.
    pub async fn peek(&self, files: Vec<Ts<TextFile>>, encoding: Option<String>) -> Result<Vec<Ts<Peek>>> {
        let mut heads = Vec::new();
        for input in inputs(&files)? {
            heads.push(input.bytes(0, problem_file::HEAD_BYTES).await?);
        }
        let may_be_download = problem_file::is_among(&heads);
        let peek = |head: &Vec<u8>| Peek { packed: needs_unpacking(head, encoding.as_deref()), may_be_download };
        all_to_js(&heads.iter().map(peek).collect::<Vec<_>>())
    }

    /// The text of a windows-1252 file, which needs no unpacking. There is none for any other file.
    ///
    /// It is not yet measured, so it may only be checked, or have its head read. For any other use, or to be
    /// edited, it needs the blocks that [`Self::measure`] or its check gives.
    pub async fn decode(&self, file: Ts<TextFile>, encoding: String, job: Option<Job>) -> Result<Option<Ts<TextFile>>> {
        let saved = file.to_rust()?;
        let input = Input::try_from(saved.clone())?;
        if !Windows1252::is_named(&encoding) || !Windows1252::suits(&input, &Pacer::for_check(job)).await? {
            return Ok(None);
        }
        let packing = Packing { encoding: Some(Windows1252::NAME.into()), ..Packing::default() };
        TextFile { packing, windows_1252_blocks: Some(Vec::new()), ..saved }.to_js().map(Some)
    }

    /// The `windows1252Blocks` of a text, every one measured.
    pub async fn measure(&self, file: Ts<TextFile>, job: Option<Job>) -> Result<Vec<u32>> {
        let (input, Some(decoder)) = file.to_rust()?.open()? else { return Ok(Vec::new()) };
        decoder.measure(&input, &Pacer::for_check(job)).await?;
        Ok(decoder.lengths())
    }

    /// Checks every row of a batch. The check before it stops answering at once.
    ///
    /// `batch` is any name that changes whenever the files' text does. Under the same name as the last, a change to
    /// a few columns costs only a pass over those. Under another name or none, the last check is freed first.
    pub async fn check(
        &self,
        files: Vec<Ts<TextFile>>,
        stream: Ts<Stream>,
        job: Option<Job>,
        earlier: Option<Vec<Ts<TextFile>>>,
        batch: Option<String>,
    ) -> Result<Ts<Overviews>> {
        let before = self.revisable.take().filter(|(name, _)| Some(name) == batch.as_ref());
        self.forget();
        self.revisable.replace(before.clone());
        let turn = self.started.get();
        let earlier = inputs(&earlier.unwrap_or_default())?;
        let (inputs, decoders): (Vec<_>, Vec<_>) =
            files.iter().map(|file| file.to_rust()?.open()).collect::<Result<_>>()?;
        let stream = streams::from_js(&stream)?;
        // Only a whole pass measures a text.
        let measures = decoders.iter().flatten().any(|decoder| !decoder.is_measured());
        let before = before.filter(|_| !measures);
        let work = check::Job { inputs: &inputs, stream: &stream, earlier: &earlier, now: now() };
        let pacer = Pacer::for_check(job);
        let check = Rc::new(check::check_again(before.as_ref().map(|(_, before)| &**before), work, &pacer).await?);
        if turn != self.started.get() {
            return Err(Error::Cancelled);
        }
        let overviews = Overviews {
            original: Report::new(&check.original).overview(),
            fixed: check.fixed.as_ref().map(|fixed| Report::new(fixed).overview()),
            measured: measures.then(|| decoders.iter().flatten().map(|decoder| decoder.lengths()).collect()),
        };
        self.revisable.replace(batch.map(|batch| (batch, Rc::clone(&check))));
        self.finished.replace(Some(check));
        overviews.to_js()
    }

    /// The last check, for `Extras.study`. There is none if it must be made again.
    #[wasm_bindgen(js_name = handOver)]
    pub fn hand_over(&self) -> Result<Option<Vec<u8>>> {
        Ok(self.finished()?.hand_over())
    }

    /// Frees the last check and its files.
    pub fn forget(&self) {
        self.started.set(self.started.get() + 1);
        self.finished.take();
        self.listing.take();
        self.revisable.take();
    }
}

impl Engine {
    fn finished(&self) -> Result<Rc<Check>> {
        self.finished.borrow().clone().ok_or_else(|| Error::Refused("No check has finished.".into()))
    }
}
