//! The text and the type of each kind of value.

use parquet::basic::{Compression, Encoding};
use parquet::data_type::Int96;
use parquet::file::properties::{WriterProperties, WriterVersion};
use rowcall::value::FieldType::{self, Boolean, Date, Datetime, Number, Text};

use crate::support::{Values::*, *};

#[track_caller]
fn assert_reads(field: &str, values: Values, kind: FieldType, expected: &[&str]) {
    let file = file(&format!("required {field};"), [values.into()]);
    assert_eq!(text(&file).lines().skip(1).collect::<Vec<_>>(), expected);
    assert_eq!(open(&file).packing.typed.unwrap().types, [Some(kind)]);
}

#[test]
fn integers_keep_every_digit() {
    assert_reads("int64 v", I64(vec![i64::MIN, i64::MAX]), Number, &["-9223372036854775808", "9223372036854775807"]);
    assert_reads("int64 v (UINT_64)", I64(vec![-1]), Number, &["18446744073709551615"]);
    assert_reads("int32 v (INTEGER(32,false))", I32(vec![-1, 0]), Number, &["4294967295", "0"]);
    assert_reads("int32 v (INT_8)", I32(vec![-128]), Number, &["-128"]);
    assert_reads("boolean v", Bool(vec![true, false]), Boolean, &["true", "false"]);
}

#[test]
fn decimals_of_every_width() {
    assert_reads("int32 v (DECIMAL(9,3))", I32(vec![1200, -5, 0]), Number, &["1.200", "-0.005", "0.000"]);
    assert_reads("int64 v (DECIMAL(18,0))", I64(vec![-70]), Number, &["-70"]);
    assert_reads(
        "fixed_len_byte_array(2) v (DECIMAL(4,2))",
        bytes(&[&[0xff, 0x38], &[0, 0x80]]),
        Number,
        &["-2.00", "1.28"],
    );
    let widest = (1 - 10_i128.pow(38)).to_be_bytes();
    assert_reads("binary v (DECIMAL(38,18))", bytes(&[&widest]), Number, &["-99999999999999999999.999999999999999999"]);
    let two_to_the_128 = [&[1][..], &[0; 16]].concat();
    assert_reads(
        "binary v (DECIMAL(50,30))",
        bytes(&[&two_to_the_128]),
        Number,
        &["340282366.920938463463374607431768211456"],
    );
}

#[test]
fn floats_have_their_shortest_digits() {
    let doubles = vec![0.1, 1001.0, 1e-7, 1e19, 1e300, f64::NAN, f64::NEG_INFINITY];
    let expected = ["0.1", "1001", "0.0000001", "10000000000000000000", "1e+300", "NaN", "-Infinity"];
    assert_reads("double v", F64(doubles), Number, &expected);
    assert_reads("float v", F32(vec![0.1, 1e15]), Number, &["0.1", "1000000000000000"]);
    assert_reads("fixed_len_byte_array(2) v (FLOAT16)", bytes(&[&[0, 0xbe]]), Number, &["-1.5"]);
}

#[test]
fn dates_and_times() {
    let days = ["1969-12-31", "2024-02-29", "0001-01-01", "+00000-12-31", "+10000-01-01", "+5881580-07-11"];
    assert_reads("int32 v (DATE)", I32(vec![-1, 19_782, -719_162, -719_163, 2_932_897, i32::MAX]), Date, &days);
    assert_reads(
        "int64 v (TIMESTAMP_MILLIS)",
        I64(vec![-1, 0]),
        Datetime,
        &["1969-12-31T23:59:59.999Z", "1970-01-01T00:00:00Z"],
    );
    assert_reads("int64 v (TIMESTAMP_MILLIS)", I64(vec![i64::MAX]), Datetime, &["+292278994-08-17T07:12:55.807Z"]);
    assert_reads("int64 v (TIMESTAMP(MICROS,false))", I64(vec![1]), Datetime, &["1970-01-01T00:00:00.000001"]);
    assert_reads("int64 v (TIMESTAMP(NANOS,true))", I64(vec![i64::MIN]), Datetime, &["1677-09-21T00:12:43.145224192Z"]);
    assert_reads("int32 v (TIME_MILLIS)", I32(vec![34_200_500]), Text, &["09:30:00.500"]);
    assert_reads("int64 v (TIME(NANOS,false))", I64(vec![1]), Text, &["00:00:00.000000001"]);
    // Nanoseconds since 1970 could not hold this one.
    assert_reads(
        "int96 v",
        I96(vec![Int96::from(vec![1_000, 0, 5_373_484])]),
        Datetime,
        &["9999-12-31T00:00:00.000001Z"],
    );
}

#[test]
fn bytes_are_text_where_they_can_be() {
    assert_reads("binary v", bytes(&["Zoë".as_bytes(), &[0xff, 0]]), Text, &["Zoë", "0xff00"]);
    let uuid = Vec::from_iter(0..16);
    assert_reads("fixed_len_byte_array(16) v (UUID)", bytes(&[&uuid]), Text, &["00010203-0405-0607-0809-0a0b0c0d0e0f"]);
    let interval = [1_u32, 2, 3_004].map(u32::to_le_bytes).concat();
    assert_reads("fixed_len_byte_array(12) v (INTERVAL)", bytes(&[&interval]), Text, &["P1M2DT3.004S"]);
}

#[test]
fn text_of_every_length_is_quoted_where_it_must_be() {
    let odd = file(
        "required binary a (STRING); required int32 b;",
        [texts(&["x,y", "\"", "\r", "", "z"]), I32(vec![1; 5]).into()],
    );
    assert_eq!(text(&odd), "\"a\",\"b\"\n\"x,y\",1\n\"\"\"\",1\n\"\r\",1\n,1\nz,1\n");
    let values = Vec::from_iter((1..70).map(|length| String::from_iter(('0'..).take(length))));
    let values = Vec::from_iter(values.iter().map(String::as_str));
    assert_eq!(text(&file("required binary v (STRING);", [texts(&values)])), format!("\"v\"\n{}\n", values.join("\n")));
}

#[test]
fn a_null_in_the_only_column_is_still_a_row() {
    let file = file("optional binary id (STRING);", [optional_texts(&[None, Some("a"), Some(""), None])]);
    let summary = check(&file, json!({})).original.summary();
    assert_eq!((summary.records, summary.loads), (4, 1));
}

/// The same rows in every layout that the crate can write: two row groups of several pages, with nulls and a list.
pub fn every_layout(rows: i32) -> Vec<Vec<u8>> {
    const FIELDS: &str = "required binary id (STRING); optional int64 n; required double f; required boolean b; \
                          required fixed_len_byte_array(2) d (DECIMAL(4,1)); repeated int32 list;";
    let group = |first: i32| {
        let rows = || first..first + rows;
        let is_null = |row: &i32| row % 3 == 0;
        vec![
            Bytes(rows().map(|row| format!("k{row}").into_bytes()).collect()).into(),
            Leaf {
                definitions: Some(rows().map(|row| (!is_null(&row)).into()).collect()),
                ..I64(rows().filter(|row| !is_null(row)).map(|row| i64::from(row).pow(3)).collect()).into()
            },
            F64(rows().map(|row| f64::from(row) / 4.0).collect()).into(),
            Bool(rows().map(|row| row % 5 == 0).collect()).into(),
            Bytes(rows().map(|row| (row as i16).to_be_bytes().to_vec()).collect()).into(),
            Leaf {
                values: I32(rows().flat_map(|row| [row, -row]).collect()),
                definitions: Some(rows().flat_map(|_| [1, 1]).collect()),
                repetitions: Some(rows().flat_map(|_| [0, 1]).collect()),
            },
        ]
    };
    use Encoding::*;
    let encodings = [
        None,
        Some([PLAIN; 5]),
        Some([DELTA_LENGTH_BYTE_ARRAY, DELTA_BINARY_PACKED, BYTE_STREAM_SPLIT, RLE, BYTE_STREAM_SPLIT]),
        Some([DELTA_BYTE_ARRAY, BYTE_STREAM_SPLIT, PLAIN, PLAIN, DELTA_BYTE_ARRAY]),
    ];
    let mut files = Vec::new();
    for version in [WriterVersion::PARQUET_1_0, WriterVersion::PARQUET_2_0] {
        for (encodings, compression) in
            encodings.into_iter().flat_map(|it| [(it, Compression::UNCOMPRESSED), (it, Compression::SNAPPY)])
        {
            let mut properties = WriterProperties::builder()
                .set_writer_version(version)
                .set_compression(compression)
                .set_dictionary_enabled(encodings.is_none())
                .set_write_batch_size(rows as usize / 2)
                .set_data_page_row_count_limit(rows as usize / 2);
            for (name, encoding) in ["id", "n", "f", "b", "d"].into_iter().zip(encodings.into_iter().flatten()) {
                properties = properties.set_column_encoding(name.into(), encoding);
            }
            files.push(file_with(FIELDS, properties, &[group(0), group(rows)]));
        }
    }
    files
}

#[test]
fn every_encoding_gives_the_same_rows() {
    let row = |row: i64| {
        let n = if row % 3 == 0 { String::new() } else { row.pow(3).to_string() };
        format!("k{row},{n},{},{},{}.{}\n", row as f64 / 4.0, row % 5 == 0, row / 10, row % 10)
    };
    let expected = format!("\"id\",\"n\",\"f\",\"b\",\"d\"\n{}", String::from_iter((0..3_000).map(row)));
    for (layout, file) in every_layout(1_500).iter().enumerate() {
        assert!(text(file) == expected, "layout {layout}");
    }
}
