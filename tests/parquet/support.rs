//! Writes Parquet files, and takes them through a check.

use std::io::Cursor;
use std::rc::Rc;
use std::sync::Arc;

use parquet::column::writer::ColumnWriter;
use parquet::data_type::{ByteArray, Int96};
use parquet::file::properties::{WriterProperties, WriterPropertiesBuilder};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
pub use pollster::block_on;
use rowcall::check::{Check, Job};
use rowcall::read::{Input, Memory, NoProgress};
use rowcall::report::ReadyOptions;
use rowcall::stream::Stream;
use rowcall::unpack::{self, Limits};
use rowcall::value::Instant;
pub use serde_json::{Value, json};

/// The values of one leaf column that are not null.
#[derive(Clone)]
pub enum Values {
    Bool(Vec<bool>),
    I32(Vec<i32>),
    I64(Vec<i64>),
    I96(Vec<Int96>),
    F32(Vec<f32>),
    F64(Vec<f64>),
    Bytes(Vec<Vec<u8>>),
}

/// One leaf column of one row group.
#[derive(Clone)]
pub struct Leaf {
    pub values: Values,
    pub definitions: Option<Vec<i16>>,
    pub repetitions: Option<Vec<i16>>,
}

impl From<Values> for Leaf {
    fn from(values: Values) -> Self {
        Self { values, definitions: None, repetitions: None }
    }
}

pub fn bytes(values: &[&[u8]]) -> Values {
    Values::Bytes(values.iter().map(|value| value.to_vec()).collect())
}

pub fn texts(values: &[&str]) -> Leaf {
    Values::Bytes(values.iter().map(|value| value.as_bytes().to_vec()).collect()).into()
}

pub fn optional_texts(values: &[Option<&str>]) -> Leaf {
    let definitions = Some(values.iter().map(|value| value.is_some().into()).collect());
    Leaf { definitions, ..texts(&values.iter().flatten().copied().collect::<Vec<_>>()) }
}

/// A file of one row group, whose schema has these `fields`.
pub fn file(fields: &str, leaves: impl IntoIterator<Item = Leaf>) -> Vec<u8> {
    file_with(fields, WriterProperties::builder(), &[leaves.into_iter().collect()])
}

pub fn file_with(fields: &str, properties: WriterPropertiesBuilder, groups: &[Vec<Leaf>]) -> Vec<u8> {
    let schema = parse_message_type(&format!("message m {{ {fields} }}")).unwrap();
    let mut writer = SerializedFileWriter::new(Vec::new(), Arc::new(schema), Arc::new(properties.build())).unwrap();
    for leaves in groups {
        let mut group = writer.next_row_group().unwrap();
        for Leaf { values, definitions, repetitions } in leaves {
            let (mut column, def, rep) =
                (group.next_column().unwrap().unwrap(), definitions.as_deref(), repetitions.as_deref());
            let arrays = |values: &[Vec<u8>]| Vec::from_iter(values.iter().cloned().map(ByteArray::from));
            let written = match (column.untyped(), values) {
                (ColumnWriter::BoolColumnWriter(to), Values::Bool(values)) => to.write_batch(values, def, rep),
                (ColumnWriter::Int32ColumnWriter(to), Values::I32(values)) => to.write_batch(values, def, rep),
                (ColumnWriter::Int64ColumnWriter(to), Values::I64(values)) => to.write_batch(values, def, rep),
                (ColumnWriter::Int96ColumnWriter(to), Values::I96(values)) => to.write_batch(values, def, rep),
                (ColumnWriter::FloatColumnWriter(to), Values::F32(values)) => to.write_batch(values, def, rep),
                (ColumnWriter::DoubleColumnWriter(to), Values::F64(values)) => to.write_batch(values, def, rep),
                (ColumnWriter::ByteArrayColumnWriter(to), Values::Bytes(values)) => {
                    to.write_batch(&arrays(values), def, rep)
                }
                (ColumnWriter::FixedLenByteArrayColumnWriter(to), Values::Bytes(values)) => {
                    to.write_batch(&Vec::from_iter(arrays(values).into_iter().map(Into::into)), def, rep)
                }
                _ => panic!("the values do not fit the schema"),
            };
            written.unwrap();
            column.close().unwrap();
        }
        group.close().unwrap();
    }
    writer.into_inner().unwrap()
}

pub fn try_open(path: &str, file: &[u8], limits: &Limits) -> rowcall::Result<Input> {
    let name = path.rsplit('/').next().unwrap();
    let text = unpack::unpack(name, Cursor::new(file), &Default::default(), limits, || Ok(Vec::new()))?
        .remove(0)
        .at_path(path);
    Ok(Input {
        packing: text.packing,
        original: Some(Rc::new(Memory::new(file))),
        ..Input::plain(text.name, Memory::new(text.text))
    })
}

pub fn open(file: &[u8]) -> Input {
    try_open("in.parquet", file, &Limits::default()).unwrap()
}

/// The CSV that a file is checked as.
pub fn text(file: &[u8]) -> String {
    String::from_utf8(block_on(open(file).bytes(0, usize::MAX)).unwrap()).unwrap()
}

/// A stream from cloud storage that is keyed on `id`, with `settings` on top.
pub fn stream(settings: Value) -> Stream {
    let mut file = json!({ "version": 1, "primaryKey": "id", "connector": "cloud-storage", "refresh": "upsert" });
    file.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
    Stream::from_json(&file.to_string()).unwrap()
}

pub fn try_check(inputs: &[Input], stream: &Stream) -> rowcall::Result<Check> {
    let job = Job { inputs, stream, earlier: &[], now: Instant::from_millis(1_800_000_000_000) };
    block_on(rowcall::check::check(job, &NoProgress))
}

pub fn check(file: &[u8], settings: Value) -> Check {
    try_check(&[open(file)], &stream(settings)).unwrap()
}

pub fn try_ready(check: &Check) -> rowcall::Result<Vec<u8>> {
    let mut out = Vec::new();
    block_on(unpack::write_ready(check.latest(), ReadyOptions::default(), &mut out, &NoProgress)).map(|()| out)
}
