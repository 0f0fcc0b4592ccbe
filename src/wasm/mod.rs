//! The boundary with JavaScript, and the only code that knows wasm-bindgen.
//!
//! The crate builds as two modules. Without the `extras` feature it exports `Engine`, which every check needs. With
//! it, it exports only `Extras`, which most checks never need, so that the page can load that late.

mod blob;
mod error;
mod job;
mod sink;
mod text_file;

#[cfg(not(feature = "extras"))]
mod engine;
#[cfg(feature = "extras")]
mod extras;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::JsValue;

use crate::stream::Stream;
use crate::value::Instant;
use crate::{Error, Result};

fn now() -> Instant {
    Instant::from_millis(js_sys::Date::now() as i64)
}

/// Takes a stream by way of JSON, so that a misspelt setting is refused as it is in a stream file, not passed over.
fn from_js(stream: &Ts<Stream>) -> Result<Stream> {
    Stream::draft_from_json(&json_of(&stream.js_value()))
}

/// The JSON of a value, in which `undefined` is null.
fn json_of(value: &JsValue) -> String {
    js_sys::JSON::stringify(value).ok().and_then(|json| json.as_string()).unwrap_or_else(|| "null".into())
}

/// Hands a value to JavaScript. Its maps become plain objects wherever they are, so that it survives `JSON.stringify`.
trait ToJs: Tsify + Serialize + Sized {
    fn to_js(&self) -> Result<Ts<Self>> {
        let value = self.serialize(&serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true));
        value.map(Ts::new_unchecked).map_err(|error| Error::Refused(error.to_string()))
    }
}

impl<T: Tsify + Serialize> ToJs for T {}

fn all_to_js<T: ToJs>(items: &[T]) -> Result<Vec<Ts<T>>> {
    items.iter().map(T::to_js).collect()
}
