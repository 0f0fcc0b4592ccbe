//! The files in a zip archive.

use std::collections::HashSet;
use std::io::{self, Read, Seek, Write};

use encoding_rs::Encoding;
use zip::ZipArchive;

use super::json::{JsonContent, sniff};
use super::{Meter, Unpacked, decode, head, other_format, refusal, unzippable};
use crate::read::Archive;
use crate::words::{list, number, quoted, suggestion, visible};
use crate::{Error, Result};

/// Extensions of files that come with an export and hold no delimited text.
const OTHER_EXTENSIONS: &[&str] = &[
    "bat", "bmp", "css", "db", "doc", "docx", "gif", "htm", "html", "ini", "jpeg", "jpg", "js", "json", "log", "md",
    "md5", "odt", "pdf", "png", "ppt", "pptx", "py", "rst", "rtf", "sh", "sha1", "sha256", "sig", "sql", "svg", "url",
    "webp", "xml", "xsd", "yaml", "yml",
];

/// Names of notes, which may end in `.txt` or have no extension. Only their letters count.
const NOTE_NAMES: &[&str] = &[
    "changelog",
    "citation",
    "copying",
    "copyright",
    "leame",
    "leeme",
    "leiame",
    "licence",
    "license",
    "liesmich",
    "lisezmoi",
    "manifest",
    "notice",
    "success",
];

/// Decodes the members that are `wanted`, or if none is, all that may be tables.
pub(super) fn read<W: Write>(
    name: &str,
    mut archive: ZipArchive<impl Read + Seek>,
    wanted: &[String],
    encoding: &'static Encoding,
    meter: &Meter,
    mut create: impl FnMut() -> io::Result<W>,
) -> Result<Vec<Unpacked<W>>> {
    if archive.index_for_name("mimetype").is_some() {
        return Err(other_format(name, "an OpenDocument file"));
    }
    if archive.has_duplicate_names() {
        return Err(refusal(name, "holds two files of the same name. Zip them again under different names"));
    }
    let paths = archive.file_names().map(|path| path.map(|path| path.replace('\\', "/")));
    let paths: Vec<String> = paths.collect::<Result<_, _>>().map_err(|error| unzippable(name, error))?;
    let (indices, members): (Vec<usize>, Vec<String>) =
        paths.into_iter().enumerate().filter(|(_, path)| is_user_file(path)).unzip();
    refuse_missing(name, &members, wanted)?;

    let wanted: HashSet<&String> = wanted.iter().collect();
    let is_read = |path: &String| if wanted.is_empty() { may_be_table(path) } else { wanted.contains(path) };
    let all = || indices.iter().copied().zip(&members);
    let mut chosen: Vec<(usize, &String)> = all().filter(|(_, path)| is_read(path)).collect();
    if chosen.is_empty() {
        // Beside tables, JSON describes them. Alone, it may be the data.
        let named_json = all().filter(|(_, path)| path.to_lowercase().ends_with(".json"));
        chosen.extend(named_json.filter(|&(index, _)| holds_records(&mut archive, index)).take(meter.limits.files + 1));
    }
    let is_chosen: HashSet<&String> = chosen.iter().map(|&(_, path)| path).collect();
    let skipped: Vec<String> = members.iter().filter(|path| !is_chosen.contains(path)).cloned().collect();
    if chosen.len() > meter.limits.files {
        let (count, most) = (number(chosen.len() as u64), number(meter.limits.files as u64));
        return Err(refusal(name, format!("holds {count} files, and Rowcall reads at most {most} from one archive")));
    }
    let unzip = |(index, path): (usize, &String)| {
        let name = format!("{name}/{}", visible(path));
        let out = create()?;
        decode(
            &name,
            &mut archive,
            |archive| Ok(Box::new(archive.by_index(index).map_err(|error| unzippable(&name, error))?)),
            Some(Archive::Zip),
            encoding,
            meter,
            out,
        )
    };
    let mut texts: Vec<Unpacked<W>> = chosen.into_iter().map(unzip).collect::<Result<_>>()?;

    let Some(first) = texts.first_mut() else {
        let only = if members.is_empty() { "" } else { ", only " };
        let members = list(members.iter().map(|path| quoted(path)));
        return Err(refusal(name, format!("is a zip archive with no data file in it{only}{members}")));
    };
    if wanted.is_empty() {
        first.packing.skipped_members = skipped;
    }
    first.packing.members = members;
    Ok(texts)
}

/// Whether a member is JSON records. One that cannot be read may be, and reading it then says what is wrong.
fn holds_records(archive: &mut ZipArchive<impl Read + Seek>, index: usize) -> bool {
    let head = archive.by_index(index).ok().and_then(|mut member| head(&mut member).ok());
    head.is_none_or(|head| sniff(&head) == Some(JsonContent::Records))
}

fn refuse_missing(name: &str, members: &[String], wanted: &[String]) -> Result<()> {
    let present: HashSet<&String> = members.iter().collect();
    let Some(missing) = wanted.iter().find(|path| !present.contains(path)) else { return Ok(()) };
    let paths = || members.iter().map(String::as_str);
    let (nearest, all) = (suggestion(missing, paths()), list(paths().map(quoted)));
    Err(Error::setup(format!("{name} holds no file {}.{nearest} It holds {all}.", quoted(missing))))
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Whether a path is a file of the user's, and not a folder or the operating system's metadata.
fn is_user_file(path: &str) -> bool {
    let file = file_name(path);
    !file.is_empty() && !file.starts_with('.') && !path.split('/').any(|folder| folder == "__MACOSX")
}

/// False only where the name shows that the file is no table. In doubt it is read, so that no rows go unchecked.
pub fn may_be_table(path: &str) -> bool {
    let file = file_name(path).to_lowercase();
    let (stem, extension) = file.rsplit_once('.').unwrap_or((&file, ""));
    let letters: String = stem.chars().filter(|c| c.is_alphabetic()).collect();
    let is_note = matches!(extension, "txt" | "") && (letters.contains("readme") || NOTE_NAMES.contains(&&*letters));
    !is_note && !OTHER_EXTENSIONS.contains(&extension)
}
