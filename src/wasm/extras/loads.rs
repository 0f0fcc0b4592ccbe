//! The comparison with a real load, and the calibration kit.

use std::cell::RefCell;
use std::rc::Rc;

use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::Extras;
use crate::calibrate::{self, Calibration, Kit};
use crate::compare::{self, Actual, Comparison, Counts, Entry, Query, Report, Side};
use crate::stream::Stream;
use crate::value::Instant;
use crate::wasm::ToJs;
use crate::wasm::job::{Job, Pacer};
use crate::wasm::sink::BlobSink;
use crate::wasm::text_file::{TextFile, inputs};
use crate::wasm::{from_js, now};
use crate::words::quoted;
use crate::{Error, Result, check};

thread_local! {
    /// The one comparison that this worker is kept for, so that its lists can be paged through.
    static COMPARED: RefCell<Option<Rc<Comparison>>> = const { RefCell::new(None) };
}

/// A batch, and what is known of its real load.
#[derive(Deserialize, Tsify)]
pub struct Load {
    /// The files that were sent.
    files: Vec<TextFile>,
    /// A load that the lake object held before.
    earlier: Vec<TextFile>,
    /// An export of the Problem Records object, or nothing.
    exports: Vec<TextFile>,
    /// What Refresh History shows.
    counts: Counts,
    /// The job id of the export's run to compare with.
    run: Option<String>,
    /// The day of the load, in ISO 8601.
    loaded: Option<String>,
}

#[wasm_bindgen]
impl Extras {
    /// The queries that fetch a real load's results.
    pub fn queries(&self, stream: Ts<Stream>) -> Result<Vec<Ts<Query>>> {
        compare::queries(&from_js(&stream)?)?.iter().map(|query| query.to_js()).collect()
    }

    /// Checks a batch again, and compares the prediction with its real load.
    pub async fn compare(&self, load: Ts<Load>, stream: Ts<Stream>, job: Option<Job>) -> Result<Ts<Report>> {
        let Load { files, earlier, exports, counts, run, loaded } = load.to_rust()?;
        let [files, earlier, exports] =
            [files, earlier, exports].map(|texts| texts.into_iter().map(TryInto::try_into).collect::<Result<Vec<_>>>());
        let (files, earlier, exports) = (files?, earlier?, exports?);
        let day = |text: String| {
            Instant::from_iso(&text)
                .map_err(|_| Error::Refused(format!("{} is not a day such as 2026-03-04.", quoted(&text))))
        };
        let actual = Actual { counts, exports: &exports, run: run.as_deref(), loaded: loaded.map(day).transpose()? };
        let work = check::Job { inputs: &files, stream: &from_js(&stream)?, earlier: &earlier, now: now() };
        let comparison = compare::compare(work, actual, &Pacer::from(job)).await?;
        let report = comparison.report.to_js()?;
        COMPARED.set(Some(Rc::new(comparison)));
        Ok(report)
    }

    /// Up to `count` entries of one of the comparison's lists, from place `start`.
    #[wasm_bindgen(js_name = comparedRecords)]
    pub async fn compared_records(
        &self,
        side: Ts<Side>,
        code: Option<String>,
        start: usize,
        count: usize,
    ) -> Result<Vec<Ts<Entry>>> {
        let entries = compared()?.entries(side.to_rust()?, code.as_deref(), start..start.saturating_add(count)).await?;
        entries.iter().map(|entry| entry.to_js()).collect()
    }

    /// The report that `rowcall compare --format json` prints.
    #[wasm_bindgen(js_name = comparisonReport)]
    pub async fn comparison_report(&self, job: Option<Job>) -> Result<Blob> {
        let mut out = BlobSink::default();
        compared()?.write_json(&mut out, &Pacer::from(job)).await?;
        Ok(out.finish()?)
    }

    /// The calibration kit.
    pub fn kit(&self) -> Result<Ts<Kit>> {
        calibrate::kit().to_js()
    }

    /// What the exports of a loaded kit show.
    pub async fn calibrate(&self, exports: Vec<Ts<TextFile>>) -> Result<Ts<Calibration>> {
        calibrate::calibrate(&inputs(&exports)?).await?.to_js()
    }
}

fn compared() -> Result<Rc<Comparison>> {
    COMPARED.with_borrow(Clone::clone).ok_or_else(|| Error::Refused("No comparison has finished.".into()))
}
