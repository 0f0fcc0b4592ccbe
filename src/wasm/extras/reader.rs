//! A `Blob` as a blocking reader, which is what decompressors take.

use std::io::{self, Read, Seek, SeekFrom};

use js_sys::{Function, Uint8Array};
use wasm_bindgen::JsValue;
use web_sys::{Blob, FileReaderSync};

use crate::wasm::error::unreadable;

/// Each read is a round trip to the browser, so far more is fetched than is asked for.
const WINDOW: u64 = 2 << 20;

/// Reads a blob through a window that moves along it.
pub struct BlobReader {
    blob: Blob,
    /// All its bytes, where there is no worker to read them as they are needed.
    bytes: Option<Uint8Array>,
    on_progress: Function,
    position: u64,
    window_start: u64,
    window: Vec<u8>,
}

impl BlobReader {
    /// A reader that tells `on_progress` how far along the blob it is, from 0 to 1.
    pub fn new(blob: Blob, on_progress: Function) -> Self {
        Self { blob, bytes: None, on_progress, position: 0, window_start: 0, window: Vec::new() }
    }

    /// The same reader, over a copy of the blob's `bytes` if there is one.
    pub fn with_bytes(self, bytes: Option<Uint8Array>) -> Self {
        Self { bytes, ..self }
    }

    fn move_window(&mut self) -> Result<(), JsValue> {
        let (start, end) = (self.position as f64, (self.position + WINDOW) as f64);
        self.window = match &self.bytes {
            Some(bytes) => bytes.subarray(start as u32, end as u32).to_vec(),
            None => {
                let slice = self.blob.slice_with_f64_and_f64(start, end)?;
                Uint8Array::new(&FileReaderSync::new()?.read_as_array_buffer(&slice)?.into()).to_vec()
            }
        };
        self.window_start = self.position;
        self.on_progress.call1(&JsValue::NULL, &(self.position as f64 / self.blob.size()).into()).map(drop)
    }
}

impl Read for BlobReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.position >= self.blob.size() as u64 {
            return Ok(0);
        }
        if !(self.window_start..self.window_start + self.window.len() as u64).contains(&self.position) {
            self.move_window().map_err(failed)?;
        }
        let read = (&self.window[(self.position - self.window_start) as usize..]).read(buffer)?;
        self.position += read as u64;
        Ok(read)
    }
}

impl Seek for BlobReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => (self.blob.size() as u64).checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

fn failed(thrown: JsValue) -> io::Error {
    io::Error::other(unreadable(&thrown))
}
