//! The files that were dropped on the page, as a project's [`Storage`].

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{Read, Seek};
use std::rc::{Rc, Weak};

use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use crate::project::Storage;
use crate::read::{Input, Packing, Source, Unreadable, needs_unpacking, problem_file};
use crate::stream::FileOptions;
use crate::unpack::{self, Limits};
use crate::wasm::extras::reader::BlobReader;
use crate::wasm::sink::BlobSink;
use crate::wasm::text_file::TextFile;
use crate::{Error, Result};

#[derive(Default)]
pub struct Dropped {
    /// By path.
    pub files: RefCell<BTreeMap<String, Blob>>,
    /// Each text that has been opened, to hand it to another worker.
    texts: RefCell<Vec<(Weak<dyn Source>, TextFile)>>,
}

impl Dropped {
    /// Inputs that this gave, with any edits, as another worker takes them.
    pub fn text_files(&self, inputs: &[Input]) -> Result<Vec<TextFile>> {
        let texts = self.texts.borrow();
        let text_file = |input: &Input| {
            let unedited = Rc::downgrade(input.overlay.as_ref().map_or(&input.text, |overlay| overlay.base()));
            let found = texts.iter().find(|(source, _)| source.ptr_eq(&unedited));
            let (_, file) = found.ok_or_else(|| input.error(Unreadable::Changed))?;
            let (name, packing) = (input.name.clone(), input.packing.clone());
            Ok(TextFile { name, packing, is_source: input.is_source, edits: input.edits().to_vec(), ..file.clone() })
        };
        inputs.iter().map(text_file).collect()
    }

    /// Lets go of the texts that nothing reads any more.
    pub fn prune(&self) {
        self.texts.borrow_mut().retain(|(source, _)| source.strong_count() > 0);
    }

    fn input(&self, file: TextFile) -> Result<Input> {
        let input = Input::try_from(file.clone())?;
        self.texts.borrow_mut().push((Rc::downgrade(&input.text), file));
        Ok(input)
    }
}

impl Storage for Rc<Dropped> {
    fn open(&self, path: &str, options: &FileOptions) -> Result<Vec<Input>> {
        let file = self.files.borrow().get(path).cloned();
        let file = file.ok_or_else(|| Error::Refused(format!("{path} has been removed.")))?;
        let name = path.rsplit('/').next().unwrap_or(path);

        let no_progress: Function = Closure::<dyn Fn()>::new(|| ()).into_js_value().unchecked_into();
        let (mut reader, mut head) = (BlobReader::new(file.clone(), no_progress), Vec::new());
        let read =
            reader.by_ref().take(problem_file::HEAD_BYTES as u64).read_to_end(&mut head).and_then(|_| reader.rewind());
        read.map_err(|error| Error::Refused(format!("{name} {error}.")))?;
        if !needs_unpacking(&head, options.encoding.as_deref()) {
            return Ok(vec![self.input(TextFile::new(name.to_owned(), file, Packing::default()))?]);
        }
        let texts = unpack::unpack(name, reader, options, &Limits::default(), || Ok(BlobSink::default()))?;
        texts.into_iter().map(|text| self.input(TextFile::unpacked(text.at_path(path), &file)?)).collect()
    }
}
