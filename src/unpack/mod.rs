//! Turns a file as it was saved into the plain UTF-8 text that [`read`](crate::read) takes.
//!
//! [`needs_unpacking`](crate::read::needs_unpacking) says which files to bring here. Nothing is guessed: a container
//! is known by its first bytes, and an encoding by a byte-order mark or by what the stream declares.

mod cell;
pub mod json;
mod limits;
mod members;
mod number_format;
mod parquet;
mod sheet;
mod text;
mod workbook;

use std::fmt::Display;
use std::io::{self, BufReader, Read, Seek, Write};

use encoding_rs::Encoding;
use flate2::bufread::MultiGzDecoder;
use zip::{ZipArchive, result::ZipError};

pub use limits::Limits;
pub use members::may_be_table;

use crate::check::CheckResult;
use crate::read::{Archive, FileFormat, Packing, Progress, Unreadable, is_parquet};
use crate::report::{Downloads, ReadyOptions};
use crate::stream::FileOptions;
use crate::words::visible;
use crate::{Error, Result};
use limits::Meter;

/// How many bytes are read at a time.
const CHUNK: usize = 64 << 10;

/// One file's text, ready to become an [`Input`](crate::read::Input).
#[derive(Debug)]
pub struct Unpacked<W> {
    /// The file's name. For a file out of a zip archive it is `archive.zip/file.csv`.
    pub name: String,
    /// Where the text was written, flushed.
    pub text: W,
    /// What was undone.
    pub packing: Packing,
}

/// Unpacks the file called `name`, writing each text that it holds to an output of its own from `create`.
/// Only a zip archive can hold more than one.
pub fn unpack<W: Write>(
    name: &str,
    file: impl Read + Seek,
    options: &FileOptions,
    limits: &Limits,
    mut create: impl FnMut() -> io::Result<W>,
) -> Result<Vec<Unpacked<W>>> {
    let encoding = text::encoding(options.encoding.as_deref())?;
    let meter = Meter::new(name, limits);
    let mut file = BufReader::with_capacity(CHUNK, meter.count(file));
    let head = head(rewound(name, &mut file)?).map_err(|error| unreadable(name, error))?;
    rewound(name, &mut file)?;

    match container(&head) {
        None if is_parquet(&head) => Ok(vec![parquet::read(name, file, &meter, create()?)?]),
        None => Ok(vec![decode(
            name,
            &mut file,
            |file| Ok(Box::new(rewound(name, file)?)),
            None,
            encoding,
            &meter,
            create()?,
        )?]),
        Some(Archive::Gzip) => {
            let out = create()?;
            Ok(vec![decode(
                name,
                &mut file,
                |file| Ok(Box::new(MultiGzDecoder::new(rewound(name, file)?))),
                Some(Archive::Gzip),
                encoding,
                &meter,
                out,
            )?])
        }
        Some(_) => {
            let archive = ZipArchive::new(file).map_err(|error| unzippable(name, error))?;
            // Every Office file is a zip archive with this part.
            if archive.index_for_name("[Content_Types].xml").is_some() {
                Ok(vec![workbook::read(name, archive, options.sheet.as_deref(), &meter, create()?)?])
            } else {
                members::read(name, archive, &options.members, encoding, &meter, create)
            }
        }
    }
}

/// Writes the ready file, in the format of the files that were checked.
pub async fn write_ready(
    checked: &CheckResult,
    options: ReadyOptions,
    out: &mut dyn Write,
    progress: &dyn Progress,
) -> Result<()> {
    let downloads = Downloads::new(checked);
    match downloads.ready_format() {
        FileFormat::Parquet => parquet::write_ready(&downloads.kept_rows(options)?, out, progress).await,
        FileFormat::Json => downloads.write_json(options, out, progress).await,
        FileFormat::Csv => downloads.write_ready(options, out, progress).await,
    }
}

/// Decodes the bytes that `open` takes out of `source`, which is an `archive` or the file itself. JSON is opened again.
fn decode<S, W: Write>(
    name: &str,
    source: &mut S,
    open: impl Fn(&mut S) -> Result<Box<dyn Read + '_>>,
    archive: Option<Archive>,
    encoding: &'static Encoding,
    meter: &Meter,
    mut out: W,
) -> Result<Unpacked<W>> {
    let mut bytes = open(source)?;
    let head = head(&mut bytes).map_err(|error| unreadable(name, error))?;
    let is_tar = head.get(257..).is_some_and(|magic| magic.starts_with(b"ustar\0") || magic.starts_with(b"ustar  \0"));
    if is_tar || container(&head).is_some() {
        return Err(refusal(name, "is an archive or workbook inside an archive. Unpack it, and check what it holds"));
    }
    if is_parquet(&head) {
        return Err(refusal(name, "is a Parquet file inside an archive. Unpack it, and check the Parquet file itself"));
    }
    let from_bom = Encoding::for_bom(&head).map(|(encoding, _)| encoding);
    let encoding = from_bom.unwrap_or(encoding);
    let (decoded, typed) = match json::sniff(&head) {
        None => (text::to_utf8(name, head.chain(bytes), encoding, |text| meter.write(text, &mut out))?, None),
        Some(content) => {
            drop(bytes);
            let mut read = |sink: &mut json::Sink| text::to_utf8(name, open(source)?, encoding, sink);
            let (decoded, typed) = json::to_csv(name, content, &mut read, meter, &mut out)?;
            (decoded, Some(typed))
        }
    };
    out.flush()?;
    let packing = Packing {
        archive,
        encoding: decoded.changed.then(|| encoding.name().into()),
        encoding_from_bom: from_bom.is_some(),
        misdecoded_utf8: decoded.was_utf8,
        typed,
        ..Packing::default()
    };
    Ok(Unpacked { name: name.into(), text: out, packing })
}

fn rewound<'a, R: Seek>(name: &str, file: &'a mut R) -> Result<&'a mut R> {
    file.rewind().map_err(|error| unreadable(name, error))?;
    Ok(file)
}

/// The first bytes, enough to recognise any container or format.
fn head(bytes: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    bytes.take(json::HEAD_BYTES as u64).read_to_end(&mut head)?;
    Ok(head)
}

fn container(head: &[u8]) -> Option<Archive> {
    match head {
        [0x1f, 0x8b, ..] => Some(Archive::Gzip),
        [b'P', b'K', 3 | 5, 4 | 6, ..] => Some(Archive::Zip),
        _ => None,
    }
}

/// `why` completes a sentence that starts with the file's name.
fn refusal(name: &str, why: impl Display) -> Error {
    Error::File { name: name.into(), why: Unreadable::Packed(why.to_string()) }
}

fn other_format(name: &str, format: &'static str) -> Error {
    Error::File { name: name.into(), why: Unreadable::OtherFormat(format) }
}

fn damaged(name: &str, detail: impl Display) -> Error {
    refusal(name, format!("is damaged or cut short ({}). Save or download it again", visible(&detail.to_string())))
}

/// A decompressor reports damage as I/O errors of certain kinds. A source may wrap an [`Unreadable`].
fn unreadable(name: &str, error: io::Error) -> Error {
    use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
    match error.downcast::<Unreadable>() {
        Ok(why) => Error::File { name: name.into(), why },
        Err(error) if matches!(error.kind(), InvalidData | InvalidInput | UnexpectedEof) => damaged(name, error),
        Err(error) => Error::File { name: name.into(), why: Unreadable::Io(error.to_string()) },
    }
}

fn unzippable(name: &str, error: ZipError) -> Error {
    match error {
        ZipError::Io(error) => unreadable(name, error),
        ZipError::UnsupportedArchive(why) if why == ZipError::PASSWORD_REQUIRED => {
            refusal(name, "is encrypted. Unzip it with its password, and check what it holds")
        }
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            refusal(name, "is zipped in a way that Rowcall does not read. Unzip it, and check what it holds")
        }
        error => damaged(name, error),
    }
}
