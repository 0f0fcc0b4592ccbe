//! A growing buffer for very many short pieces of text.

/// Like a `Vec<u8>`, but a short piece is added with two moves of fixed size. A call to `memcpy` for each would take
/// most of the time, above all in WebAssembly.
#[derive(Default)]
pub struct Buffer {
    /// Only the first `len` are in use.
    bytes: Vec<u8>,
    len: usize,
}

impl Buffer {
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, piece: &[u8]) {
        let room = self.claim(piece.len());
        match piece.len() {
            0 => {}
            1 => room[0] = piece[0],
            2..4 => copy_ends::<2>(piece, room),
            4..8 => copy_ends::<4>(piece, room),
            8..16 => copy_ends::<8>(piece, room),
            16..=32 => copy_ends::<16>(piece, room),
            _ => room.copy_from_slice(piece),
        }
    }

    /// Adds the first `length` bytes of `source`, and then `end`. It is quickest where `source` goes on after them.
    #[inline(always)]
    pub fn push_start(&mut self, source: &[u8], length: usize, end: u8) {
        const STRIDE: usize = 32;
        let room = self.bytes.get_mut(self.len..).and_then(<[u8]>::first_chunk_mut::<STRIDE>);
        if let (Some(room), Some(source), ..STRIDE) = (room, source.first_chunk(), length) {
            *room = *source;
            room[length] = end;
            self.len += length + 1;
        } else {
            self.push_long(&source[..length], end);
        }
    }

    #[inline(never)]
    fn push_long(&mut self, piece: &[u8], end: u8) {
        self.push(piece);
        self.push(&[end]);
    }

    /// The next `length` bytes, which now count as in use.
    #[inline(always)]
    fn claim(&mut self, length: usize) -> &mut [u8] {
        let start = self.len;
        self.len += length;
        if self.len > self.bytes.len() {
            self.grow();
        }
        &mut self.bytes[start..self.len]
    }

    #[cold]
    fn grow(&mut self) {
        self.bytes.resize(self.len + self.len / 2, 0);
    }
}

/// Copies between `N` and twice `N` bytes. The two moves overlap in the middle.
#[inline(always)]
fn copy_ends<const N: usize>(from: &[u8], to: &mut [u8]) {
    let tail = from.len() - N;
    // `copy_from_slice` is not always inlined, and is then slow for so few bytes.
    to.as_chunks_mut::<N>().0[0] = from.as_chunks().0[0];
    to[tail..].as_chunks_mut::<N>().0[0] = from[tail..].as_chunks().0[0];
}
