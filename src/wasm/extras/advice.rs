//! Remedies, keys, profiles, formula trials and the HTML report.
//!
//! They make passes of their own over the files, and none is needed for a verdict. So they load late, and run beside
//! the engine on a copy of its check, which `study` takes.

use std::cell::RefCell;
use std::rc::Rc;

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{Extras, checked};
use crate::advise::{
    self, FormulaTester, KeyFinder, KeyReport, Merge, Profile, Profiler, Remedies, Remedy, Trial, ValuePage, ValueQuery,
};
use crate::check::{Check, Rule};
use crate::stream::{Field, Stream};
use crate::wasm::ToJs;
use crate::wasm::job::{Job, Pacer};
use crate::wasm::text_file::{TextFile, inputs};
use crate::wasm::{all_to_js, from_js};
use crate::{Error, Result};

thread_local! {
    /// The one check that this worker is kept for.
    static STUDIED: RefCell<Option<Rc<Check>>> = const { RefCell::new(None) };
}

fn studied() -> Result<Rc<Check>> {
    STUDIED.with_borrow(Clone::clone).ok_or_else(|| Error::Refused("No batch has been studied.".into()))
}

#[wasm_bindgen]
impl Extras {
    /// Takes the check that `Engine.handOver` gave, or else makes it again, for the advice that follows.
    pub async fn study(
        &self,
        files: Vec<Ts<TextFile>>,
        stream: Ts<Stream>,
        job: Option<Job>,
        earlier: Option<Vec<Ts<TextFile>>>,
        handed: Option<Vec<u8>>,
    ) -> Result<()> {
        STUDIED.set(Some(Rc::new(checked(&files, &stream, earlier, handed, &Pacer::for_check(job)).await?)));
        Ok(())
    }

    /// A one-page report to send on. Without `values` it holds no cell of the files.
    #[wasm_bindgen(js_name = htmlReport)]
    pub async fn html_report(&self, values: bool) -> Result<String> {
        crate::report::html(&*studied()?, values).await
    }

    /// The remedies for a cause or notice, the best first. They build on the stream's rewrites.
    pub async fn remedies(&self, rule: Ts<Rule>, field: Option<String>, job: Option<Job>) -> Result<Vec<Ts<Remedy>>> {
        all_to_js(&Remedies::new(studied()?.latest()).find(rule.to_rust()?, field.as_deref(), &Pacer::from(job)).await?)
    }

    /// The obvious rules that the stream lacks, each tried on every row.
    #[wasm_bindgen(js_name = suggestRules)]
    pub async fn suggest_rules(&self, job: Option<Job>) -> Result<Vec<Ts<Remedy>>> {
        all_to_js(&Remedies::new(studied()?.latest()).suggest_rules(&Pacer::from(job)).await?)
    }

    /// The remedy for files that have probably renamed the stream's key, and so cannot be checked.
    #[wasm_bindgen(js_name = renamedKey)]
    pub async fn renamed_key(&self, files: Vec<Ts<TextFile>>, stream: Ts<Stream>) -> Result<Option<Ts<Remedy>>> {
        let remedy = advise::renamed_key(&from_js(&stream)?, &inputs(&files)?).await?;
        remedy.map(|remedy| remedy.to_js()).transpose()
    }

    /// The columns that could be the key, and the nearest misses.
    #[wasm_bindgen(js_name = findKeys)]
    pub async fn find_keys(&self, job: Option<Job>) -> Result<Ts<KeyReport>> {
        KeyFinder::new(studied()?.latest()).find_keys(&Pacer::from(job)).await?.to_js()
    }

    /// The stream, with a candidate of `findKeys` as its key.
    #[wasm_bindgen(js_name = keyedBy)]
    pub fn keyed_by(&self, columns: Vec<String>, formula: &str) -> Result<Ts<Stream>> {
        let columns: Vec<&str> = columns.iter().map(String::as_str).collect();
        KeyFinder::new(studied()?.latest()).keyed_by(&columns, formula).to_js()
    }

    /// What these columns hold, with the stream's rewrites if `fixed`. It takes 16 bytes a row for each.
    pub async fn profile(&self, fixed: bool, columns: Vec<String>, job: Option<Job>) -> Result<Vec<Ts<Profile>>> {
        let check = studied()?;
        let checked = if fixed { check.latest() } else { &check.original };
        all_to_js(&Profiler::new(checked).profile(&columns, &Pacer::from(job)).await?)
    }

    /// Some of a column's values, as the stream's rewrites leave them.
    pub async fn values(&self, query: Ts<ValueQuery>, job: Option<Job>) -> Result<Ts<ValuePage>> {
        Profiler::new(studied()?.latest()).values(&query.to_rust()?, &Pacer::from(job)).await?.to_js()
    }

    /// The stream, with a map that makes these merges in `column`.
    pub fn merged(&self, column: &str, merges: Vec<Ts<Merge>>) -> Result<Ts<Stream>> {
        let merges = merges.iter().map(Ts::to_rust).collect::<Result<Vec<_>, _>>()?;
        Profiler::new(studied()?.latest()).merged(column, &merges)?.to_js()
    }

    /// Runs a formula field on every row.
    #[wasm_bindgen(js_name = tryFormula)]
    pub async fn try_formula(&self, field: Ts<Field>, job: Option<Job>) -> Result<Ts<Trial>> {
        FormulaTester::new(studied()?.latest()).try_formula(&field.to_rust()?, &Pacer::from(job)).await?.to_js()
    }
}
