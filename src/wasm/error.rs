//! Errors as JavaScript sees them: a message for the user, and a `name` for the code to go by.

use wasm_bindgen::JsValue;

use crate::Error;
use crate::read::Unreadable;

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.to_string());
        thrown.set_name(match error {
            Error::Cancelled => "AbortError",
            Error::File { why: Unreadable::Changed, .. } => "ChangedError",
            Error::File { .. } => "FileError",
            Error::Setup { .. } => "SetupError",
            Error::Refused(_) => "RefusedError",
            Error::Write(_) => "WriteError",
        });
        thrown.into()
    }
}

impl From<tsify::Error> for Error {
    fn from(error: tsify::Error) -> Self {
        Self::Refused(error.to_string())
    }
}

/// An error that another worker threw. Only a cancel and a fault of the set-up keep their kind.
#[cfg(feature = "extras")]
pub fn error_of(thrown: &JsValue) -> Error {
    match name_of(thrown).as_deref() {
        Some("AbortError") => Error::Cancelled,
        Some("SetupError") => Error::setup(message_of(thrown)),
        _ => Error::Refused(message_of(thrown)),
    }
}

fn name_of(thrown: &JsValue) -> Option<String> {
    js_sys::Reflect::get(thrown, &"name".into()).ok()?.as_string()
}

/// The message of whatever JavaScript threw.
pub fn message_of(thrown: &JsValue) -> String {
    let message = js_sys::Reflect::get(thrown, &"message".into()).ok();
    message.and_then(|message| message.as_string()).unwrap_or_else(|| "the browser gave no reason".into())
}

/// Words a failed read of a `Blob`.
pub fn unreadable(thrown: &JsValue) -> Unreadable {
    match name_of(thrown).as_deref() {
        // A browser refuses to read a file that was saved, moved or deleted after it was picked.
        Some("NotReadableError" | "NotFoundError" | "AbortError") => Unreadable::Changed,
        _ => Unreadable::Io(message_of(thrown)),
    }
}
