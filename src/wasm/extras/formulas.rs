//! What the formula editor asks as the user types.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Extras;
use crate::Result;
use crate::advise::{self, Evaluation, Starter};
use crate::formula::{self, CallSite, Diagnostic, Formula, Slot, Token};
use crate::names::api_name;
use crate::stream::Stream;
use crate::value::FieldType;
use crate::wasm::{ToJs, all_to_js, from_js, now};

/// A formula field as it stands in the editor.
#[derive(Deserialize, Tsify)]
pub struct FormulaDraft {
    /// Its label.
    name: String,
    /// Its return type.
    #[serde(rename = "type")]
    kind: FieldType,
    /// Its text, which may be half typed.
    formula: String,
}

/// All that the editor shows of a draft without reading a row.
#[derive(Serialize, Tsify)]
pub struct Analysis {
    /// How to colour it.
    tokens: Vec<Token>,
    /// The call that the cursor is in.
    call: Option<CallSite>,
    /// The fields that it may name.
    fields: Vec<FieldReference>,
    /// Why it does not compile.
    error: Option<Diagnostic>,
    /// Its result for the values that were typed, if it compiles.
    evaluation: Option<Evaluation>,
}

/// A field, and how a formula names it.
#[derive(Serialize, Tsify)]
pub struct FieldReference {
    name: String,
    reference: String,
}

/// Values typed by hand, each after its field's name.
#[derive(Deserialize, Tsify)]
pub struct TestValues(Vec<(String, String)>);

#[wasm_bindgen]
impl Extras {
    /// Compiles a draft and runs it on `typed`. With no `columns`, as when there is no file, any name is a column.
    pub fn analyse(
        &self,
        stream: Ts<Stream>,
        columns: Option<Vec<String>>,
        draft: Ts<FormulaDraft>,
        cursor: usize,
        typed: Ts<TestValues>,
    ) -> Result<Ts<Analysis>> {
        let (stream, draft, TestValues(typed)) = (from_js(&stream)?, draft.to_rust()?, typed.to_rust()?);
        let others = stream.fields.iter().filter(|field| field.formula.is_some() && field.name != draft.name);
        let others: Vec<String> = others.map(|field| field.name.clone()).collect();
        let columns = columns.unwrap_or_else(|| columns_without_a_file(&stream, &others, &draft.formula));

        let slots = columns.iter().map(|name| Slot { name, is_formula: false });
        let slots: Vec<Slot> = slots.chain(others.iter().map(|name| Slot { name, is_formula: true })).collect();
        let value = |name| typed.iter().find(|(field, _)| field == name).map(|(_, value)| value.clone());
        let values: Vec<_> =
            slots.iter().map(|slot| (slot.name.to_owned(), value(slot.name).unwrap_or_default())).collect();
        let evaluation = advise::evaluate(&draft.formula, &values, Some(draft.kind), &stream, now());

        let analysis = Analysis {
            tokens: formula::highlight(&draft.formula),
            call: formula::call_at(&draft.formula, cursor),
            fields: slots
                .iter()
                .map(|slot| FieldReference { name: slot.name.into(), reference: slot.reference() })
                .collect(),
            error: evaluation.as_ref().err().cloned(),
            evaluation: evaluation.ok(),
        };
        analysis.to_js()
    }

    /// Why `label` is a poor one, if it would get the API name of one of the `others`.
    #[wasm_bindgen(js_name = labelClash)]
    pub fn label_clash(&self, label: &str, others: Vec<String>) -> Option<String> {
        advise::label_clash(label, &others)
    }

    /// Formulas to start from, written with these columns.
    pub fn starters(&self, stream: Ts<Stream>, columns: Vec<String>) -> Result<Vec<Ts<Starter>>> {
        all_to_js(&advise::starters(&from_js(&stream)?, &columns))
    }
}

/// The stream's columns, and whatever else the formula names.
fn columns_without_a_file(stream: &Stream, formulas: &[String], text: &str) -> Vec<String> {
    let mut columns = stream.column_names();
    for name in Formula::parse(text).map(|formula| formula.names()).unwrap_or_default() {
        if !columns.iter().chain(formulas).any(|known| *known == name || api_name(known) == name) {
            columns.push(name);
        }
    }
    columns
}
