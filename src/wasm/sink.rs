//! Output that goes straight into a `Blob`, which the browser can keep on disk, so it never fills the module's memory.

use std::io::{self, Write};

use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsValue;
use web_sys::Blob;

use super::error::message_of;

/// How many bytes are gathered before they are handed to the browser.
const PART: usize = 4 << 20;

/// A [`Write`] that builds a `Blob`.
#[derive(Default)]
pub struct BlobSink {
    parts: Array,
    buffer: Vec<u8>,
    /// The buffer's copy for JavaScript. It is reused, since new memory is slow the first time that it is touched.
    copy: Uint8Array,
}

impl BlobSink {
    /// All that was written.
    pub fn finish(mut self) -> io::Result<Blob> {
        self.flush()?;
        Blob::new_with_blob_sequence(&self.parts).map_err(refused)
    }
}

impl Write for BlobSink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.extend_from_slice(bytes);
        if self.buffer.len() >= PART {
            self.flush()?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let length = self.buffer.len() as u32;
        if self.copy.length() < length {
            self.copy = Uint8Array::new_with_length(length + length / 4);
        }
        let bytes = self.copy.subarray(0, length);
        bytes.copy_from(&self.buffer);
        let part = Blob::new_with_u8_array_sequence(&Array::of1(&bytes));
        self.parts.push(&part.map_err(refused)?.into());
        self.buffer.clear();
        Ok(())
    }
}

fn refused(thrown: JsValue) -> io::Error {
    io::Error::other(message_of(&thrown))
}
