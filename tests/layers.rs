//! Each module of the library uses only those in lower layers, or in its own.

use std::path::Path;

/// From the top down.
const LAYERS: [&[&str]; 13] = [
    &["wasm"],
    &["project"],
    &["advise", "calibrate", "sharing"],
    &["compare", "definitions", "sql", "unpack"],
    &["report"],
    &["messages"],
    &["check"],
    &["rules"],
    &["stream"],
    &["formula", "repeats"],
    &["read"],
    &["value"],
    &["bits", "error", "evidence", "names", "sort", "words"],
];

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

/// The code of a module, without its comments.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return path.read_dir().unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = std::fs::read_to_string(path).unwrap();
    text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect()
}

/// The modules that `code` names right after `crate::`, alone or in braces.
fn used(code: &str) -> impl Iterator<Item = &str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.filter_map(move |path| path.trim_start().split(|c| !is_word(c)).next())
}

#[test]
fn no_module_uses_one_above_it() {
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("src").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if matches!(module, "bin" | "lib") {
            continue;
        }
        let (own, code) = (layer(module).unwrap_or_else(|| panic!("{module} is in no layer")), code(&path));
        let above: Vec<&str> = used(&code).filter(|other| layer(other).is_some_and(|other| other < own)).collect();
        assert!(above.is_empty(), "{module} uses {above:?}");
    }
}
