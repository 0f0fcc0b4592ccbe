//! A JavaScript `Blob` as a [`Source`].

use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, ReadableStreamByobReader, ReadableStreamReadResult};

use crate::read::{Cursor, Pending, Source, Unreadable};
use crate::wasm::error::unreadable;

/// More bytes than this are read through a stream. That reads ahead, which a page of rows would only waste.
const LONG_READ: u64 = 1 << 20;
/// The most that a stream gives at once. Each read costs a round of messages.
const STREAM_BYTES: u32 = 2 << 20;

/// A file or other blob, read where it lies.
pub struct BlobSource(pub Blob);

impl Source for BlobSource {
    fn size(&self) -> u64 {
        self.0.size() as u64
    }

    fn cursor(&self, offset: u64) -> Box<dyn Cursor + '_> {
        Box::new(BlobCursor { blob: &self.0, offset: offset as f64, next: Next::Slice })
    }
}

struct BlobCursor<'a> {
    blob: &'a Blob,
    offset: f64,
    next: Next,
}

/// Where the next bytes come from.
enum Next {
    Slice,
    /// A slice that has been asked for already.
    Asked(JsFuture),
    /// A stream, which starts with the first read.
    NewStream,
    Stream(Stream),
}

impl Cursor for BlobCursor<'_> {
    fn read<'a>(&'a mut self, buffer: &'a mut Vec<u8>, want: usize) -> Pending<'a, Result<usize, Unreadable>> {
        Box::pin(async move {
            let bytes = self.next(want).await.map_err(|error| unreadable(&error))?;
            let (start, length) = (buffer.len(), bytes.length() as usize);
            buffer.resize(start + length, 0);
            bytes.copy_to(&mut buffer[start..]);
            self.offset += length as f64;
            Ok(length)
        })
    }

    fn expect(&mut self, bytes: u64) {
        self.next = match bytes {
            0 => Next::Slice,
            1..=LONG_READ => self.slice(bytes as usize).map_or(Next::Slice, Next::Asked),
            _ => Next::NewStream,
        };
    }
}

impl BlobCursor<'_> {
    async fn next(&mut self, want: usize) -> Result<Uint8Array, JsValue> {
        let stream = match std::mem::replace(&mut self.next, Next::Slice) {
            Next::Slice => None,
            Next::Asked(slice) => return Ok(Uint8Array::new(&slice.await?)),
            // Some browsers have no such streams.
            Next::NewStream => Stream::open(self.blob, self.offset).ok(),
            Next::Stream(stream) => Some(stream),
        };
        // A stream calls every failure a network error. A slice of the same bytes names the cause.
        if let Some(mut stream) = stream
            && let Ok(bytes) = stream.next(want as u32).await
        {
            self.next = Next::Stream(stream);
            return Ok(bytes);
        }
        Ok(Uint8Array::new(&self.slice(want)?.await?))
    }

    fn slice(&self, length: usize) -> Result<JsFuture, JsValue> {
        let slice = self.blob.slice_with_f64_and_f64(self.offset, self.offset + length as f64)?;
        Ok(slice.array_buffer().unchecked_into::<Promise>().into())
    }
}

/// A reader that fills one buffer over and over, and so makes no garbage.
struct Stream {
    reader: ReadableStreamByobReader,
    /// What is left of the last read, in the one buffer.
    unread: Uint8Array,
}

impl Stream {
    fn open(blob: &Blob, offset: f64) -> Result<Self, JsValue> {
        let reader = ReadableStreamByobReader::new(&blob.slice_with_f64(offset)?.stream())?;
        Ok(Self { reader, unread: Uint8Array::new_with_length(STREAM_BYTES).subarray(0, 0) })
    }

    async fn next(&mut self, want: u32) -> Result<Uint8Array, JsValue> {
        if self.unread.length() == 0 {
            // Each read takes the buffer away and hands its memory back in a new one.
            let read = self.reader.read_with_array_buffer_view(&Uint8Array::new(&self.unread.buffer()));
            self.unread =
                JsFuture::from(read).await?.unchecked_into::<ReadableStreamReadResult>().get_value().dyn_into()?;
        }
        let bytes = self.unread.subarray(0, want);
        self.unread = self.unread.subarray(want, STREAM_BYTES);
        Ok(bytes)
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        // Cancelling a stream that failed is refused, which must not surface as an unhandled rejection.
        let cancelled = JsFuture::from(self.reader.cancel());
        wasm_bindgen_futures::spawn_local(async { drop(cancelled.await) });
    }
}
