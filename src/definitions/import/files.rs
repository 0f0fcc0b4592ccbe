//! Which files are read, within which limits, and the definitions that they hold.

use hashbrown::HashSet;

use super::definition::Definition;
use super::kit::Kit;
use super::org::Org;
use super::tree::Node;
use super::{connect, openapi, parse, terms};
use crate::words::{number, visible};
use crate::{Error, Result};

/// The most bytes in one file.
pub const MAX_DEFINITION_FILE_BYTES: usize = 16 << 20;
/// The most bytes in all the files of one import. An org of 64 streams has about 15 MB.
pub const MAX_DEFINITION_BYTES: usize = 128 << 20;
/// The most files in one import. An org of 64 streams has about 3,000.
pub const MAX_DEFINITION_FILES: usize = 50_000;
/// The most values in all of them. A field takes about fifteen in each file that lists it.
const MAX_VALUES: usize = 2_000_000;

/// The metadata types that describe streams, as root elements and, in any case, as file extensions.
const STREAM_METADATA: [&str; 5] =
    ["DataSourceObject", "DataStreamDefinition", "DataStreamTemplate", "MktDataTranObject", "ObjectSourceTargetMap"];

/// A file that may hold definitions.
#[derive(Clone, Debug)]
pub struct DefinitionFile {
    /// Its name or path. Metadata takes its API name from the file's name, and a field its object from the folder.
    pub name: String,
    /// Its content.
    pub text: String,
}

/// Whether a file that was found in a folder should be read, given its path below that folder.
/// Most of a retrieve is not Data 360's, and does not count towards the limits.
pub fn may_hold_definitions(path: &str) -> bool {
    let mut parts = path.rsplit(['/', '\\']);
    let file = parts.next().unwrap_or(path);
    if is_ignored(file) || parts.clone().any(is_ignored) {
        return false;
    }
    let extension = file.strip_suffix("-meta.xml").unwrap_or(file).rsplit_once('.').map(|(_, extension)| extension);
    match extension.unwrap_or_default().to_ascii_lowercase().as_str() {
        "object" => terms::is_lake_object(terms::component_name(file)),
        "field" => parts.any(terms::is_lake_object),
        "json" | "xml" | "yaml" | "yml" => true,
        other => STREAM_METADATA.iter().any(|kind| kind.eq_ignore_ascii_case(other)),
    }
}

/// Whether a file or folder of this name is passed over with all that it holds.
pub fn is_ignored(name: &str) -> bool {
    name.starts_with('.') || matches!(name, "node_modules" | "staticresources" | "__MACOSX")
}

/// Refuses files of these sizes if they are past the limits, so that they need not be read to find that out.
pub fn check_sizes(sizes: impl ExactSizeIterator<Item = u64>) -> Result<()> {
    if sizes.len() <= MAX_DEFINITION_FILES && sizes.sum::<u64>() <= MAX_DEFINITION_BYTES as u64 {
        return Ok(());
    }
    let (megabytes, files) = (MAX_DEFINITION_BYTES >> 20, number(MAX_DEFINITION_FILES as u64));
    Err(Error::Refused(format!("Rowcall imports at most {megabytes} MB of definitions, in {files} files.")))
}

/// Every definition in the files. There is at least one. A file that cannot be read is noted, and costs only itself.
pub(super) fn read(files: &[DefinitionFile], notes: &mut Vec<String>) -> Result<Vec<Definition>> {
    check_sizes(files.iter().map(|file| file.text.len() as u64))?;
    let (mut definitions, mut kit, mut org, mut values) = (Vec::new(), Kit::default(), Org::default(), 0);
    for DefinitionFile { name, text } in files {
        let root = match parse_within_limit(text) {
            Ok(root) => root,
            Err(why) => {
                notes.push(format!("{} {why}.", visible(name)));
                continue;
            }
        };
        values += root.size().0;
        if values > MAX_VALUES {
            let most = number(MAX_VALUES as u64);
            return Err(Error::Refused(format!("Rowcall imports at most {most} values at a time. Pick fewer files.")));
        }
        definitions.extend(openapi::read(&root).into_iter().chain(connect::read(name, &root)));
        if let Node::Map(entries) = root
            && let Ok([(element, node)]) = <[_; 1]>::try_from(entries)
        {
            match element.as_str() {
                "DataSourceObject" => kit.add_object(name, node),
                "DataStreamTemplate" => kit.add_template(name, node),
                _ => org.add(name, &element, node),
            }
        }
    }
    let has_bare_objects = kit.has_bare_objects();
    definitions.extend(without_copies(org.definitions(notes), kit.definitions(notes)));
    if definitions.is_empty() {
        return Err(Error::setup(nothing_found(files, notes, has_bare_objects)));
    }
    Ok(definitions)
}

fn parse_within_limit(text: &str) -> Result<Node, String> {
    if text.len() > MAX_DEFINITION_FILE_BYTES {
        return Err(format!("is too large: a definition file has at most {} MB", MAX_DEFINITION_FILE_BYTES >> 20));
    }
    parse::parse(text)
}

/// An org that has a data kit holds its streams twice. The live one is used, unless the retrieve lacks its key.
fn without_copies(mut live: Vec<Definition>, mut packaged: Vec<Definition>) -> impl Iterator<Item = Definition> {
    let drop_copies = |copies: &mut Vec<Definition>, kept: HashSet<&Option<String>>| {
        copies.retain(|copy| copy.lake_object.is_none() || !kept.contains(&copy.lake_object));
    };
    drop_copies(&mut packaged, live.iter().filter(|live| !live.key.is_empty()).map(|live| &live.lake_object).collect());
    drop_copies(&mut live, packaged.iter().map(|packaged| &packaged.lake_object).collect());
    live.into_iter().chain(packaged)
}

fn nothing_found(files: &[DefinitionFile], notes: &[String], has_bare_objects: bool) -> String {
    const SHOWN: usize = 5;
    const FORMATS: &str = "Rowcall imports an Ingestion API schema (YAML), a data stream of the Connect API (JSON), a \
                           dataSourceObject with its dataStreamTemplate (XML), or the folder of a Metadata API retrieve.";
    match (files, notes) {
        _ if has_bare_objects => "The dataSourceObject lists no fields: only a data kit's does. Import the whole folder \
                                  of a retrieve that has DataStreamDefinition, MktDataTranObject, ObjectSourceTargetMap \
                                  and the lake objects."
            .into(),
        ([only], []) => format!("{} defines no stream. {FORMATS}", visible(&only.name)),
        (_, []) => format!("No file defines a stream. {FORMATS}"),
        (_, notes) => notes[..notes.len().min(SHOWN)].join(" "),
    }
}
