//! Files that are cut, encrypted, damaged or too large.

use std::io::Write;

use flate2::write::GzEncoder;
use parquet::basic::{Compression, Encoding};
use parquet::file::properties::WriterProperties;
use rowcall::unpack::Limits;

use crate::support::{Values::*, *};
use crate::values::every_layout;

#[track_caller]
fn assert_refused(file: &[u8], limits: Limits, words: &str) {
    let message = try_open("in.parquet", file, &limits).err().expect("it should be refused").to_string();
    assert!(message.starts_with("in.parquet ") && message.contains(words), "{message}");
}

fn small() -> Vec<u8> {
    file("required int32 id;", [I32(vec![1, 2]).into()])
}

#[test]
fn a_cut_file() {
    let file = small();
    (5..file.len()).for_each(|length| assert_refused(&file[..length], Limits::default(), "damaged or cut short"));
}

#[test]
fn an_encrypted_file() {
    assert_refused(b"PARE\x20\0\0\0 and so on \x04\0\0\0PARE", Limits::default(), "is encrypted");
}

#[test]
fn a_file_inside_an_archive() {
    let mut zipped = GzEncoder::new(Vec::new(), Default::default());
    zipped.write_all(&small()).unwrap();
    assert_refused(&zipped.finish().unwrap(), Limits::default(), "Parquet file inside an archive");
}

#[test]
fn a_file_with_no_flat_column() {
    let file = file("required group at { required int32 x; }", [I32(vec![1]).into()]);
    assert_refused(&file, Limits::default(), "only lists or objects in “at”");
}

#[test]
fn strings_that_are_not_utf8() {
    // The two halves of `é` are UTF-8 only side by side.
    let file = file("required binary id (STRING);", [bytes(&[b"a", b"\xc3", b"\xa9"]).into()]);
    assert_refused(&file, Limits::default(), "not UTF-8 in “id”, first in row 2");
}

#[test]
fn each_limit() {
    let snappy = || WriterProperties::builder().set_compression(Compression::SNAPPY);
    let repeats = |length, rows| {
        file_with("required binary id (STRING);", snappy(), &[vec![Bytes(vec![vec![b'x'; length]; rows]).into()]])
    };
    let (file, roomy) = (repeats(10_000, 1_000), Limits::default());
    assert!(try_open("in.parquet", &file, &roomy).is_ok());
    assert_refused(&file, Limits { grace: 1 << 20, ..roomy }, "expands to more than 300 times its size");
    assert_refused(&repeats(2 << 20, 1), Limits { pages: 1 << 20, ..roomy }, "expands to more than 1 MB at once");
    assert_refused(&file, Limits { row_group: 400, ..roomy }, "has a row group of more than");
    let prefixes = snappy().set_dictionary_enabled(false).set_encoding(Encoding::DELTA_BYTE_ARRAY);
    let prefixed =
        file_with("required binary id (STRING);", prefixes, &[vec![Bytes(vec![vec![b'x'; 10_000]; 200]).into()]]);
    assert_refused(&prefixed, Limits { pages: 1 << 20, ..roomy }, "expands to more than 1 MB at once");
    assert_refused(&repeats(17 << 20, 1), roomy, "more than 16 MB in row 1");
}

/// A panic is caught natively, and then has these words. In WebAssembly it would end the worker.
#[test]
fn no_changed_byte_causes_a_panic() {
    let (stream, mut refused) = (stream(json!({})), 0);
    for (layout, sound) in every_layout(6).iter().enumerate() {
        for place in (4 + layout % 7..sound.len()).step_by(7) {
            let mut file = sound.clone();
            file[place] = [0, 0xff, 0x7f, file[place] ^ 1, file[place].wrapping_add(2)][place % 5];
            let ready = try_open("in.parquet", &file, &Limits::default())
                .and_then(|input| try_ready(&try_check(&[input], &stream)?));
            if let Err(error) = ready {
                assert!(!error.to_string().contains("cannot be decoded"), "layout {layout}, byte {place}");
                refused += 1;
            }
        }
    }
    assert!(refused > 500);
}
