//! Standard output: reports, which must be safe to show in a terminal, and downloads, which must be exact.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use rowcall::words::quoted;
use rowcall::{Error, Result};

/// Whether a download has standard output to itself.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// Whether a character can drive a terminal, or reorder the text after it.
fn is_unsafe(c: char) -> bool {
    c.is_control() && !matches!(c, '\n' | '\t') || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether a character is invisible and only affects its neighbours, as the marks in right-to-left text do.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}' | '\u{feff}')
}

/// Where every command writes its report: standard output, or standard error once a download has taken that.
///
/// Control and bidirectional characters are written as `\u202e`. In JSON they can only be inside a string, so that
/// escape keeps the value exact.
#[derive(Default)]
pub struct Stdout {
    /// The start of a character that the last write cut short.
    pending: Vec<u8>,
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pending.extend_from_slice(bytes);
        let complete = match std::str::from_utf8(&self.pending) {
            Err(error) if error.error_len().is_none() => error.valid_up_to(),
            _ => self.pending.len(),
        };
        let text = escape(&String::from_utf8_lossy(&self.pending[..complete]));
        self.pending.drain(..complete);
        if TAKEN.load(Ordering::Relaxed) {
            write_unless_closed(io::stderr().lock(), text.as_bytes())?;
        } else {
            write_unless_closed(io::stdout().lock(), text.as_bytes())?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn escape(text: &str) -> String {
    let (mut escaped, mut copied) = (String::with_capacity(text.len()), 0);
    for (at, c) in text.char_indices().filter(|&(_, c)| !matches!(c, ' '..='~') && (is_unsafe(c) || is_invisible(c))) {
        escaped += &text[copied..at];
        escaped += &format!("\\u{:04x}", u32::from(c));
        copied = at + c.len_utf8();
    }
    escaped + &text[copied..]
}

/// A reader that leaves early, as `head` does, must not change the verdict or stop the other downloads.
fn write_unless_closed(mut out: impl Write, bytes: &[u8]) -> io::Result<()> {
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// Standard output, byte for byte.
pub struct RawStdout(());

impl RawStdout {
    /// From now on, reports go to standard error.
    pub fn take() -> Self {
        TAKEN.store(true, Ordering::Relaxed);
        Self(())
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        write_unless_closed(io::stdout().lock(), bytes).map(|()| bytes.len())
    }
}

/// Prints text in a format that has no escapes, such as CSV or SQL. It is refused if it is unsafe in a terminal.
pub fn print_exactly(text: &str) -> Result<()> {
    let Some(at) = text.match_indices(is_unsafe).map(|(at, _)| at).find(|&at| !text[at..].starts_with("\r\n")) else {
        return Ok(RawStdout::take().write(text.as_bytes()).map(drop)?);
    };
    let start = text[..at].char_indices().rev().take(20).last().map_or(at, |(start, _)| start);
    Err(Error::Refused(format!(
        "The output would hold a control character, which is not safe to print: {}. Remove it from the stream.",
        quoted(&text[start..])
    )))
}

/// Whether `path` is `-`, or another name for the file or pipe that standard output goes to, such as `/dev/stdout`.
pub fn is_stdout(path: &Path) -> bool {
    #[cfg(unix)]
    if super::is_redirected_to(io::stdout(), path) {
        return true;
    }
    path.as_os_str() == "-"
}
