//! A file on disk as a [`Source`], which notices if it changes.

use std::fs::File;
use std::io;
use std::sync::Arc;
use std::time::SystemTime;

use rowcall::read::{Cursor, Pending, Source, Unreadable};

#[derive(Clone)]
pub struct OnDisk {
    file: Arc<File>,
    /// Its size and modified time when it was opened.
    state: (u64, Option<SystemTime>),
}

impl OnDisk {
    pub fn new(file: File) -> io::Result<Self> {
        Ok(Self { state: Self::state(&file)?, file: Arc::new(file) })
    }

    fn state(file: &File) -> io::Result<(u64, Option<SystemTime>)> {
        file.metadata().map(|metadata| (metadata.len(), metadata.modified().ok()))
    }

    fn read(&self, offset: u64, buffer: &mut Vec<u8>, want: usize) -> Result<usize, Unreadable> {
        let start = buffer.len();
        buffer.resize(start + want, 0);
        let read = read_at(&self.file, &mut buffer[start..], offset).inspect(|read| buffer.truncate(start + read));
        match read.and_then(|read| Ok((read, Self::state(&self.file)?))) {
            Ok((read, state)) if state == self.state => Ok(read),
            Ok(_) => Err(Unreadable::Changed),
            Err(error) => Err(Unreadable::Io(error.to_string())),
        }
    }
}

/// Threads share the open file, so each read names its own offset.
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    #[cfg(unix)]
    return std::os::unix::fs::FileExt::read_at(file, buffer, offset);
    #[cfg(windows)]
    return std::os::windows::fs::FileExt::seek_read(file, buffer, offset);
}

impl Source for OnDisk {
    fn size(&self) -> u64 {
        self.state.0
    }

    fn cursor(&self, offset: u64) -> Box<dyn Cursor + '_> {
        Box::new(DiskCursor { source: self, offset })
    }

    fn share(&self) -> Option<Box<dyn Source + Send>> {
        Some(Box::new(self.clone()))
    }
}

struct DiskCursor<'a> {
    source: &'a OnDisk,
    offset: u64,
}

impl Cursor for DiskCursor<'_> {
    fn read<'a>(&'a mut self, buffer: &'a mut Vec<u8>, want: usize) -> Pending<'a, Result<usize, Unreadable>> {
        Box::pin(async move { self.source.read(self.offset, buffer, want).inspect(|&read| self.offset += read as u64) })
    }
}
