//! The files of a project. A zip or a workbook is treated as a folder, so that its parts can go to different streams.

mod assign;
mod columns;
mod pattern;

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use serde::{Serialize, Serializer};

pub use assign::{Assignment, StreamFiles, Unassigned};
pub(super) use columns::Columns;
pub use pattern::Pattern;

use crate::read::{Archive, Input, Packing, RowEdit, Table};
use crate::stream::{FileOptions, Stream};
use crate::{Error, Result, unpack};

/// What stands between the words of a file's name or pattern.
const SEPARATORS: [char; 7] = [' ', '-', '_', '(', ')', '*', '?'];

/// Where files are kept. The command line and the page each implement it. Nothing is ever written to it.
pub trait Storage {
    /// The texts in the file at `path`, unpacked as `options` say.
    fn open(&self, path: &str, options: &FileOptions) -> Result<Vec<Input>>;
}

/// A file, a member of a zip or a sheet of a workbook. It prints as a path: `exports/book.xlsx/Orders`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DataFile {
    path: String,
    part: Option<Part>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Part {
    Member(String),
    Sheet(String),
}

impl DataFile {
    /// The whole of the file at `path`.
    pub fn new(path: impl Into<String>) -> Self {
        Self { path: path.into(), part: None }
    }

    /// The path of the file that it is, or is a part of.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The name of the member or sheet, if it is one.
    pub fn part(&self) -> Option<&str> {
        self.part.as_ref().map(|(Part::Member(name) | Part::Sheet(name))| name.as_str())
    }

    /// Whether `path` is named like a zip or a workbook.
    pub fn may_have_parts(path: &str) -> bool {
        matches!(extension(path).as_deref(), Some("zip" | "xlsx" | "xlsm"))
    }

    /// Whether its name leaves it open that it is a table. Folders also hold documents, images and hidden files.
    pub fn may_be_table(&self) -> bool {
        // Excel keeps a `~$` file beside a workbook that is open.
        let is_hidden = |path| file_name(path).starts_with('.') || file_name(path).starts_with("~$");
        self.part.is_some()
            || !is_hidden(&self.path)
                && (unpack::may_be_table(&self.path) || extension(&self.path).as_deref() == Some("json"))
    }

    /// The options that unpack it for a stream that has `options`. The rest play no part in unpacking.
    fn unpacking(&self, options: &FileOptions) -> FileOptions {
        let mut options = FileOptions { delimiter: None, header_row: None, ..options.clone() };
        match &self.part {
            Some(Part::Member(member)) => options.members = vec![member.clone()],
            Some(Part::Sheet(sheet)) => options.sheet = Some(sheet.clone()),
            None => {}
        }
        options
    }
}

impl fmt::Display for DataFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.path)?;
        self.part().map_or(Ok(()), |part| write!(f, "/{part}"))
    }
}

impl Serialize for DataFile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Opens a project's files. Each is unpacked once, and gives the same [`Input`] until it is forgotten.
pub struct Files {
    storage: Box<dyn Storage>,
    opened: RefCell<hashbrown::HashMap<DataFile, Vec<Opened>>>,
    /// By the path that a file prints as.
    edits: RefCell<hashbrown::HashMap<String, Vec<Vec<RowEdit>>>>,
}

struct Opened {
    options: FileOptions,
    unedited: Vec<Input>,
    /// The same, with any edits by hand.
    inputs: Vec<Input>,
}

impl Opened {
    /// The texts with these edits. One whose edits are unchanged stays the same [`Input`], and is not checked again.
    fn edited(&mut self, edits: &[Vec<RowEdit>]) -> Result<Vec<Input>> {
        for (place, (input, unedited)) in self.inputs.iter_mut().zip(&self.unedited).enumerate() {
            let edits = edits.get(place).map_or(&[][..], Vec::as_slice);
            if input.edits() != edits {
                *input = unedited.clone().with_edits(edits.to_vec())?;
            }
        }
        Ok(self.inputs.clone())
    }
}

impl Files {
    /// The files in `storage`.
    pub fn new(storage: impl Storage + 'static) -> Self {
        Self { storage: Box::new(storage), opened: RefCell::default(), edits: RefCell::default() }
    }

    /// Lets go of the file at `path`, which has been replaced or removed, and of its edits.
    pub fn forget(&self, path: &str) {
        self.opened.borrow_mut().retain(|file, _| file.path != path);
        let is_in_file =
            |file: &str| file.strip_prefix(path).is_some_and(|part| part.is_empty() || part.starts_with('/'));
        self.edits.borrow_mut().retain(|file, _| !is_in_file(file));
    }

    /// The texts of `files`, for a stream that has `options`.
    pub fn open(&self, files: &[DataFile], options: &FileOptions) -> Result<Vec<Input>> {
        let texts = files.iter().map(|file| self.open_one(file, file.unpacking(options)));
        Ok(texts.collect::<Result<Vec<_>>>()?.concat())
    }

    /// Sets the edits by hand of the file that prints as `file`: a list for each of its texts.
    pub fn set_edits(&self, file: &str, edits: Vec<Vec<RowEdit>>) {
        self.edits.borrow_mut().insert(file.to_owned(), edits);
    }

    /// A text that [`Self::open`] gave, without its edits.
    pub fn unedited(&self, text: &Input) -> Input {
        let opened = self.opened.borrow();
        let mut all = opened.values().flatten().flat_map(|known| known.inputs.iter().zip(&known.unedited));
        let found = all.find(|(input, _)| Rc::ptr_eq(&input.text, &text.text));
        found.filter(|_| !text.edits().is_empty()).map_or(text, |(_, unedited)| unedited).clone()
    }

    /// The members of the zip, or the sheets with data of the workbook, at `path`. Any other file has none.
    pub fn parts(&self, path: &str) -> Result<Vec<DataFile>> {
        if !DataFile::may_have_parts(path) {
            return Ok(Vec::new());
        }
        let part = |part| DataFile { path: path.to_owned(), part: Some(part) };
        let (defaults, mut parts) = (FileOptions::default(), Vec::new());
        for input in self.open(&[DataFile::new(path)], &defaults)?.iter().map(|input| self.unedited(input)) {
            let read = match (&input.packing.sheet, input.name.split_once('/')) {
                (Some(sheet), _) => part(Part::Sheet(sheet.clone())),
                (None, Some((_, member))) if input.packing.archive == Some(Archive::Zip) => {
                    part(Part::Member(member.to_owned()))
                }
                _ => continue,
            };
            parts.push(read.clone());
            parts.extend(input.packing.other_sheets.iter().cloned().map(Part::Sheet).map(part));
            // This is the text that asking for the part by name would give, so it need not be unpacked again.
            let packing = Packing { other_sheets: Vec::new(), skipped_members: Vec::new(), ..input.packing };
            self.remember(&read, read.unpacking(&defaults), vec![Input { packing, ..input }]);
        }
        Ok(parts)
    }

    /// The first text of `file`, with its layout as `stream` finds it.
    pub(super) async fn table(&self, file: &DataFile, stream: &Stream) -> Result<Table> {
        let inputs = self.open(std::slice::from_ref(file), &stream.file)?;
        let table = stream.open(&inputs[..inputs.len().min(1)]).await?.pop();
        table.ok_or_else(|| Error::Refused(format!("{file} holds no table.")))
    }

    fn open_one(&self, file: &DataFile, options: FileOptions) -> Result<Vec<Input>> {
        if let Some(known) =
            self.opened.borrow_mut().get_mut(file).into_iter().flatten().find(|known| known.options == options)
        {
            return known.edited(self.edits.borrow().get(&file.to_string()).map_or(&[], Vec::as_slice));
        }
        self.remember(file, options.clone(), self.storage.open(&file.path, &options)?);
        self.open_one(file, options)
    }

    fn remember(&self, file: &DataFile, options: FileOptions, inputs: Vec<Input>) {
        let mut opened = self.opened.borrow_mut();
        let known = opened.entry(file.clone()).or_default();
        if known.iter().all(|known| known.options != options) {
            known.push(Opened { options, unedited: inputs.clone(), inputs });
        }
    }
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn extension(path: &str) -> Option<String> {
    file_name(path).rsplit_once('.').map(|(_, extension)| extension.to_lowercase())
}

/// What a path says that its file holds, as the name of a stream: `jan/orders-2026-01.csv.gz` gives `Orders`.
pub(super) fn subject(path: &str) -> String {
    let title = title(path);
    let mut rest = title.trim_matches(SEPARATORS);
    while let Some((before, last)) = rest.rsplit_once(SEPARATORS)
        && last.bytes().all(|byte| byte.is_ascii_digit())
    {
        rest = before;
    }
    if rest.contains(char::is_alphabetic) { rest } else { title.trim_matches(SEPARATORS) }.to_owned()
}

/// A file's name without its endings, starting with a capital: `Orders-2026-01`.
pub(super) fn title(path: &str) -> String {
    let mut letters = file_name(path).split('.').next().unwrap_or_default().trim_start_matches(SEPARATORS).chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_subject_has_no_date_or_serial_number() {
        let paths = ["jan/orders-2026-01.csv.gz", "orders (2).csv", "CUST_AZ12.csv", "2026-01.csv", "a.xlsx/web_shop"];
        assert_eq!(paths.map(subject), ["Orders", "Orders", "CUST_AZ12", "2026-01", "Web_shop"]);
    }
}
