//! Encodings, archives and workbooks, each built here and unpacked.
#![cfg(feature = "extras")]

use std::io::{Cursor, Write};

use flate2::{Compression, write::GzEncoder};
use rowcall::read::{Archive, needs_unpacking};
use rowcall::stream::FileOptions;
use rowcall::unpack::{Limits, Unpacked, unpack};
use zip::{ZipWriter, write::SimpleFileOptions};

type Outcome = Result<Vec<Unpacked<Vec<u8>>>, String>;

fn within(bytes: &[u8], options: &FileOptions, limits: Limits) -> Outcome {
    unpack("in", Cursor::new(bytes), options, &limits, || Ok(Vec::new())).map_err(|error| error.to_string())
}

fn open(bytes: &[u8]) -> Outcome {
    within(bytes, &FileOptions::default(), Limits::default())
}

fn read_as(label: &str, bytes: &[u8]) -> Outcome {
    within(bytes, &FileOptions { encoding: Some(label.into()), ..FileOptions::default() }, Limits::default())
}

fn text(outcome: Outcome) -> String {
    String::from_utf8(outcome.unwrap().remove(0).text).unwrap()
}

#[track_caller]
fn assert_refused(outcome: Outcome, words: &str) {
    let message = outcome.map(|texts| texts.len()).unwrap_err();
    assert!(message.contains(words), "{message}");
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        writer.start_file(*path, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

mod encodings {
    use super::*;

    #[test]
    fn the_encoding_is_reported_only_if_it_changed_a_byte() {
        type Bytes = &'static [u8];
        let cases: [(&str, Bytes, Bytes, Option<&str>); 9] = [
            ("latin1", b"Zo\xeb \x80", "Zoë €".as_bytes(), Some("windows-1252")),
            ("windows-1252", b"plain", b"plain", None),
            ("Shift_JIS", b"\x96\xbc\x91\x4f", "名前".as_bytes(), Some("Shift_JIS")),
            ("iso-2022-jp", b"\x1b$BL>\x1b(B", "名".as_bytes(), Some("ISO-2022-JP")),
            ("windows-1252", b"\xef\xbb\xbfZo\xc3\xab\xeb", b"\xef\xbb\xbfZo\xc3\xab\xeb", None),
            ("utf8", b"Zo\xeb", b"Zo\xeb", None),
            ("windows-1252", b"\xfe\xff\0i\0d", b"id", Some("UTF-16BE")),
            ("utf-16le", b"a\0\0\xd8b\0c", b"a\xffb\xff", Some("UTF-16LE")),
            ("shift_jis", b"a\xff", b"a\xff", Some("Shift_JIS")),
        ];
        for (label, bytes, text, encoding) in cases {
            assert!(needs_unpacking(bytes, Some(label)));
            let file = read_as(label, bytes).unwrap().remove(0);
            assert_eq!((&file.text[..], file.packing.encoding.as_deref()), (text, encoding), "{label} {bytes:?}");
        }
    }

    #[test]
    fn characters_survive_the_seams_between_reads() {
        for lead in ["", "a"] {
            let wanted = format!("{lead}{}", "😀".repeat(32_767));
            let bytes: Vec<u8> = format!("\u{feff}{wanted}").encode_utf16().flat_map(u16::to_le_bytes).collect();
            assert!(text(open(&bytes)) == wanted);
        }
        assert!(text(read_as("windows-1252", &[0x80; 1 << 16])) == "€".repeat(1 << 16));
    }

    #[test]
    fn utf8_under_another_declared_encoding_is_reported() {
        let facts = |label, bytes: &[u8]| {
            let packing = read_as(label, bytes).unwrap().remove(0).packing;
            (packing.misdecoded_utf8, packing.encoding_from_bom)
        };
        let across_reads = format!("a{}", "é".repeat(100_000)).into_bytes();
        for utf8 in ["Zoë".as_bytes(), &across_reads, &gzip("名前".as_bytes())] {
            assert_eq!([facts("windows-1252", utf8), facts("shift_jis", utf8)], [(true, false); 2]);
        }
        for other in [&b"plain"[..], b"Zo\xeb", b"Zo\xc3\xab\xc3", &[&across_reads[..], b"\xe9 "].concat()] {
            assert_eq!(facts("windows-1252", other), (false, false));
        }
        assert_eq!(facts("utf-8", &gzip("Zoë".as_bytes())), (false, false));
        assert_eq!(facts("windows-1252", "\u{feff}Zoë".as_bytes()), (false, true));
        assert_eq!(facts("windows-1252", b"\xff\xfei\0d\0"), (false, true));
    }

    #[test]
    fn an_unknown_label_gets_the_nearest() {
        assert_refused(read_as("windows1252", b"a"), "Did you mean “windows-1252”?");
        // The standard maps this label to a decoder that gives up on every file.
        assert_refused(read_as("iso-2022-kr", b"a"), "knows no encoding");
    }
}

mod archives {
    use super::*;

    #[test]
    fn every_member_of_a_gzip_file_is_read_and_decoded() {
        let file = read_as("latin1", &[gzip(b"id\n"), gzip(b"\xe9\n")].concat()).unwrap().remove(0);
        assert_eq!((&file.text[..], file.packing.archive), ("id\né\n".as_bytes(), Some(Archive::Gzip)));
    }

    #[test]
    fn each_data_file_of_a_zip_is_named() {
        let archive = zip(&[
            ("north/", b""),
            ("north/a.csv", b"1"),
            ("__MACOSX/north/a.csv", b"x"),
            ("north/.DS_Store", b"x"),
            ("./south\\a.csv", b"2"),
            ("notes.txt", b"3"),
        ]);
        let files: Vec<_> = open(&archive).unwrap().into_iter().map(|file| (file.name, file.text[0])).collect();
        let wanted = [("in/north/a.csv", b'1'), ("in/./south/a.csv", b'2'), ("in/notes.txt", b'3')];
        assert_eq!(files, wanted.map(|(name, byte)| (name.to_owned(), byte)));
    }

    #[test]
    fn members_that_are_plainly_no_table_are_skipped_and_named() {
        let paths = ["README.txt", "readme.csv", "docs/Guide.PDF", "orders.txt", "LICENSE", "licenses.txt", "b.tsv"];
        let files = open(&zip(&paths.map(|path| (path, &b"id"[..])))).unwrap();
        let names: Vec<&str> = files.iter().map(|file| &file.name[..]).collect();
        assert_eq!(names, ["in/readme.csv", "in/orders.txt", "in/licenses.txt", "in/b.tsv"]);
        assert_eq!(files[0].packing.members, paths);
        assert_eq!(files[0].packing.skipped_members, ["README.txt", "docs/Guide.PDF", "LICENSE"]);
        assert!(files[1].packing.members.is_empty() && files[1].packing.skipped_members.is_empty());
        assert_refused(open(&zip(&[("README.md", b"id")])), "no data file in it, only “README.md”");
    }

    #[test]
    fn members_can_be_chosen() {
        let archive = zip(&[("README.txt", b"1"), ("a/orders.csv", b"2"), ("b.gz", &gzip(b"3"))]);
        let pick = |members: &[&str]| {
            let members = members.iter().map(|&member| member.into()).collect();
            within(&archive, &FileOptions { members, ..FileOptions::default() }, Limits::default())
        };
        let files = pick(&["a/orders.csv", "README.txt", "README.txt"]).unwrap();
        assert_eq!(files.iter().map(|file| file.text[0]).collect::<Vec<_>>(), b"12");
        assert_eq!((files[0].packing.members.len(), files[0].packing.skipped_members.len()), (3, 0));
        assert_refused(pick(&["README.txt", "a/order.csv"]), "Did you mean “a/orders.csv”?");
    }

    #[test]
    fn what_cannot_be_unpacked_says_why() {
        let mut encrypted = zip(&[("a.csv", b"id")]);
        let directory = encrypted.windows(4).position(|magic| magic == b"PK\x01\x02").unwrap();
        (encrypted[6], encrypted[directory + 8]) = (1, 1);
        assert_refused(open(&encrypted), "in/a.csv is encrypted");
        assert_refused(open(&zip(&[])), "no data file");
        assert_refused(open(&zip(&[(".hidden", b"id")])), "no data file");
        assert_refused(
            open(&zip(&[("a.csv", b"id"), ("b.gz", &gzip(b"id"))])),
            "in/b.gz is an archive or workbook inside",
        );
        assert_refused(open(&gzip(&[&[b'a'; 257][..], b"ustar\x0000"].concat())), "inside an archive");
        assert_refused(open(&zip(&[("mimetype", b"ods"), ("content.xml", b"<a/>")])), "OpenDocument");
        assert_refused(open(&zip(&[("[Content_Types].xml", b""), ("word/document.xml", b"")])), "Word");
    }

    #[test]
    fn damage_never_gives_other_rows() {
        let rows: String = (0..40).map(|id| format!("{id},{}\n", id * 7919)).collect();
        for whole in [gzip(rows.as_bytes()), zip(&[("a.csv", rows.as_bytes())])] {
            for place in 4..whole.len() {
                assert!(open(&whole[..place]).is_err(), "cut at {place}");
                let mut flipped = whole.clone();
                flipped[place] ^= 0x10;
                assert!(open(&flipped).iter().flatten().all(|file| file.text == rows.as_bytes()), "flip at {place}");
            }
        }
    }

    #[test]
    fn both_sides_of_each_limit() {
        let (options, usual) = (FileOptions::default(), Limits::default());
        let two = zip(&[("a", &[b'a'; 500]), ("b", &[b'b'; 500])]);
        assert!(within(&two, &options, Limits { bytes: 1_000, files: 2, ..usual }).is_ok());
        assert_refused(within(&two, &options, Limits { bytes: 999, ..usual }), "expands to more than");
        assert_refused(within(&two, &options, Limits { files: 1, ..usual }), "holds 2 files");

        let dense = gzip(&[b'a'; 100_000]);
        let ratio = 100_000_u64.div_ceil(dense.len() as u64);
        assert!(within(&dense, &options, Limits { ratio, grace: 0, ..usual }).is_ok());
        assert!(within(&dense, &options, Limits { ratio: 1, grace: 100_000, ..usual }).is_ok());
        assert_refused(within(&dense, &options, Limits { ratio: ratio - 1, grace: 99_999, ..usual }), "times its size");
    }

    #[test]
    fn a_bomb_is_refused_at_its_start() {
        let bomb = gzip(&vec![b'\n'; 1 << 20]).repeat(20_000);
        let (mut file, limits) = (Cursor::new(&bomb), Limits { grace: 1 << 20, ..Limits::default() });
        assert!(unpack("in", &mut file, &FileOptions::default(), &limits, || Ok(std::io::sink())).is_err());
        assert!(file.position() < bomb.len() as u64 / 100);
    }
}

mod workbooks {
    use super::*;

    /// The number formats that a cell's `s` counts through, from 1.
    const FORMATS: [&str; 22] = [
        "dd/mm/yyyy",
        "m/d/yy h:mm",
        "h:mm AM/PM",
        "[h]:mm:ss",
        "00000",
        r"000\-00\-0000",
        "&quot;INV-&quot;0000",
        "#,##0.00 &quot;days&quot;",
        "0%",
        "yyyy-mm-dd hh:mm:ss.000",
        r"[&gt;99999]00000\-0000;00000",
        "[&lt;=99999]00000;00000-0000",
        "0#&quot; &quot;##&quot; &quot;##&quot; &quot;##&quot; &quot;##",
        r"0\ 000",
        r"000\ 000\ 000",
        "[Blue]0000;[Red]-0000;&quot;a;b&quot;;@",
        r"[&lt;=9999999]###\-####;\(###\)\ ###\-####",
        "[&lt;100]000;[&lt;10000]00000;0.0",
        "00000&quot; kg&quot;",
        "&quot;€ &quot;00",
        r"00\.00",
        r"000\.000\.000\-00",
    ];

    /// A workbook of sheets, each with its attributes and its rows, which `<mergeCells>` may follow.
    fn workbook(properties: &str, sheets: &[(&str, &str)]) -> Vec<u8> {
        const RELATION: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        let relation = |id, kind, target: &str| {
            format!(r#"<Relationship Id="r{id}" Type="{RELATION}/{kind}" Target="{target}"/>"#)
        };
        let each = |count, item: &dyn Fn(usize) -> String| (0..count).map(item).collect::<String>();
        let listed = each(sheets.len(), &|n| format!(r#"<sheet {} sheetId="{n}" r:id="r{n}"/>"#, sheets[n].0));
        let related = each(sheets.len(), &|n| relation(n, "worksheet", &format!("worksheets/{n}.xml")));
        let formats =
            each(FORMATS.len(), &|n| format!(r#"<numFmt numFmtId="{}" formatCode="{}"/>"#, 164 + n, FORMATS[n]));
        let styles = each(FORMATS.len(), &|n| format!(r#"<xf numFmtId="{}"/>"#, 164 + n));
        let parts = [
            ("[Content_Types].xml", "<Types/>".into()),
            (
                "_rels/.rels",
                format!("<Relationships>{}</Relationships>", relation(0, "officeDocument", "xl/workbook.xml")),
            ),
            (
                "xl/workbook.xml",
                format!(r#"<workbook xmlns:r="{RELATION}">{properties}<sheets>{listed}</sheets></workbook>"#),
            ),
            ("xl/_rels/workbook.xml.rels", format!("<Relationships>{related}</Relationships>")),
            (
                "xl/styles.xml",
                format!(
                    r#"<styleSheet><numFmts>{formats}</numFmts><cellXfs><xf numFmtId="0"/>{styles}</cellXfs></styleSheet>"#
                ),
            ),
            (
                "xl/sharedStrings.xml",
                format!("<sst><si><t>a, \"b\"\nc</t></si><si><t>{}</t></si></sst>", "x".repeat(30_000)),
            ),
        ];
        let sheets = sheets.iter().enumerate().map(|(n, (_, xml))| {
            let (rows, merges) = xml.split_at(xml.find("<mergeCells>").unwrap_or(xml.len()));
            (format!("xl/worksheets/{n}.xml"), format!("<worksheet><sheetData>{rows}</sheetData>{merges}</worksheet>"))
        });
        let parts: Vec<(String, String)> =
            parts.map(|(path, xml)| (path.into(), xml)).into_iter().chain(sheets).collect();
        zip(&parts.iter().map(|(path, xml)| (path.as_str(), xml.as_bytes())).collect::<Vec<_>>())
    }

    fn sheet(rows: &str) -> Vec<u8> {
        workbook("", &[(r#"name="Data""#, rows)])
    }

    /// Number cells, each in a row element of its own.
    fn cells(places: &[&str]) -> String {
        places.iter().zip(1..).map(|(place, n)| format!(r#"<row><c r="{place}"><v>{n}</v></c></row>"#)).collect()
    }

    #[test]
    fn values() {
        for (attributes, stored, wanted) in [
            ("", "42.0", "42"),
            ("", "-0", "0"),
            ("", "1.2345678901234567E-7", "0.000000123456789012346"),
            ("", "0.30000000000000004", "0.3"),
            ("", "2.9999999999999996", "3"),
            ("", "1234567890123456", "1234567890123456"),
            ("", "1.0002E+17", "1.0002E+17"),
            ("", "999999999999999", "999999999999999"),
            (r#"t="b""#, "1", "true"),
            (r#"t="e""#, "#N/A", "#N/A"),
            (r#"t="e""#, "#DIV/0!", "#DIV/0!"),
            (r#"t="str""#, "007", "007"),
            (r#"t="s""#, "0", "\"a, \"\"b\"\"\nc\""),
            (r#"s="1""#, "46053", "2026-01-31"),
            (r#"s="1""#, "46053.5", "2026-01-31T12:00:00"),
            (r#"s="1""#, "59", "1900-02-28"),
            (r#"s="1""#, "2958465", "9999-12-31"),
            (r#"s="1""#, "2958466", "2958466"),
            (r#"s="1""#, "0", "0"),
            (r#"s="1""#, "-3", "-3"),
            (r#"s="2""#, "46053", "2026-01-31T00:00:00"),
            (r#"s="2""#, "46053.9999999999", "2026-02-01T00:00:00"),
            (r#"s="3""#, "0.395833333333333", "09:30:00"),
            (r#"s="4""#, "1.5", "36:00:00"),
            (r#"s="5""#, "501", "00501"),
            (r#"s="5""#, "1234567", "1234567"),
            (r#"s="5""#, "1.5", "1.5"),
            (r#"s="6""#, "12345678", "012-34-5678"),
            (r#"s="7""#, "12", "INV-0012"),
            (r#"s="8""#, "1234.567", "1234.567"),
            (r#"s="9""#, "0.15", "0.15"),
            (r#"s="10""#, "46053.25", "2026-01-31T06:00:00.000"),
            (r#"s="11""#, "501", "00501"),
            (r#"s="11""#, "12345678", "01234-5678"),
            (r#"s="12""#, "99999", "99999"),
            (r#"s="12""#, "100000", "00010-0000"),
            (r#"s="13""#, "612345678", "06 12 34 56 78"),
            (r#"s="14""#, "1234", "1234"),
            (r#"s="14""#, "5", "5"),
            (r#"s="15""#, "46454286", "046 454 286"),
            (r#"s="16""#, "7", "0007"),
            (r#"s="16""#, "-7", "-7"),
            (r#"s="16""#, "0", "0"),
            (r#"s="17""#, "2025550123", "2025550123"),
            (r#"s="18""#, "7", "007"),
            (r#"s="18""#, "700", "00700"),
            (r#"s="18""#, "70000", "70000"),
            (r#"s="19""#, "501", "501"),
            (r#"s="20""#, "5", "5"),
            (r#"s="21""#, "1250", "1250"),
            (r#"s="22""#, "1234567890", "012.345.678-90"),
        ] {
            let csv = text(open(&sheet(&format!("<row><c {attributes}><v>{stored}</v></c></row>"))));
            assert_eq!(csv, format!("{wanted}\n"), "{attributes} {stored}");
        }
    }

    #[test]
    fn the_1904_system() {
        let rows = r#"<row><c s="1"><v>0</v></c><c s="1"><v>44591</v></c></row>"#;
        let file = workbook(r#"<workbookPr date1904="1"/>"#, &[(r#"name="Data""#, rows)]);
        assert_eq!(text(open(&file)), "1904-01-01,2026-01-31\n");
    }

    #[test]
    fn rows_keep_their_numbers_and_one_width() {
        let styled_but_empty = r#"<row><c r="Z9" s="1"/></row>"#;
        assert_eq!(text(open(&sheet(&(cells(&["B2", "C2", "A5"]) + styled_but_empty)))), "\n,1,2\n\n\n3,,\n");
    }

    #[test]
    fn the_last_cell_of_all_spoils_only_its_own_row() {
        let wanted = format!("1,2\n3,\n{}{}4\n", "\n".repeat(1_048_573), ",".repeat(16_383));
        assert!(text(open(&sheet(&cells(&["A1", "B1", "A2", "XFD1048576"])))) == wanted);
    }

    #[test]
    fn choosing_a_sheet() {
        let sheets = [(r#"name="Lists" state="hidden""#, &cells(&["B1"])[..]), (r#"name="Orders""#, &cells(&["A1"]))];
        let file = workbook("", &sheets);
        let pick = |name: &str| {
            within(&file, &FileOptions { sheet: Some(name.into()), ..Default::default() }, Limits::default())
        };
        let packing = open(&file).unwrap().remove(0).packing;
        assert_eq!((packing.sheet.as_deref(), packing.sheets), (Some("Orders"), vec!["Lists".into(), "Orders".into()]));
        assert_eq!(text(pick("Lists")), ",1\n");
        assert_refused(pick("order"), "Did you mean “Orders”?");
    }

    #[test]
    fn what_would_lose_values_is_refused() {
        assert_refused(open(&sheet(r#"<row><c r="AB3"><f>1+1</f><v/></c></row>"#)), "formula in AB3");
        assert_eq!(text(open(&sheet(r#"<row><c t="str"><f>""</f><v/></c><c><f>1+1</f><v>2</v></c></row>"#))), ",2\n");
        assert_refused(open(&sheet(&cells(&["A2", "A1"]))), "A1 is out of place");
        assert_refused(open(&sheet(&cells(&["A1", "A1"]))), "A1 is out of place");
        assert_refused(open(&sheet(&cells(&["A1048577"]))), "damaged");
        assert_refused(open(&sheet("")), "nothing on any sheet");
    }

    #[test]
    fn empty_and_hidden_sheets_are_passed_over() {
        let (data, styled) = (cells(&["A1"]), r#"<row><c r="A1" s="1"/></row>"#);
        let (empty, hidden) = ((r#"name="Empty""#, styled), (r#"name="Lists" state="hidden""#, &data[..]));
        let file = workbook("", &[empty, (r#"name="Jan""#, &data), hidden, (r#"name="Feb""#, &data)]);
        let pick = |sheet: &str| {
            within(&file, &FileOptions { sheet: Some(sheet.into()), ..Default::default() }, Limits::default())
        };
        let packing = open(&file).unwrap().remove(0).packing;
        assert_eq!((packing.sheet.as_deref(), packing.other_sheets), (Some("Jan"), vec!["Feb".into()]));
        assert!(pick("Jan").unwrap()[0].packing.other_sheets.is_empty());
        assert_refused(pick("Empty"), "nothing on the sheet “Empty”");
        assert_refused(open(&workbook("", &[empty, hidden])), "only on hidden sheets: “Lists”");
        assert_refused(within(&file, &FileOptions::default(), Limits { files: 3, ..Limits::default() }), "4 sheets");
    }

    #[test]
    fn merged_cells_count_where_they_leave_blanks_in_data() {
        let merged = |ranges: &[&str]| {
            let ranges: String = ranges.iter().map(|range| format!(r#"<mergeCell ref="{range}"/>"#)).collect();
            let rows = cells(&["A1", "A3", "B3", "C3", "A4", "B4", "B5", "A6", "C6"]);
            let packing = open(&sheet(&format!("{rows}<mergeCells>{ranges}</mergeCells>"))).unwrap().remove(0).packing;
            packing.merged_cells.map(|merged| (merged.count, merged.first))
        };
        assert_eq!(merged(&["A6:B6", "A1:C2", "A4:A5"]), Some((2, "A4:A5".into())));
        // A title, and a range with nothing in it.
        assert_eq!(merged(&["A1:C2", "C4:C5"]), None);
    }

    #[test]
    fn placeholder_zeros_are_refused_and_calculated_zeros_are_not() {
        let formulas = |properties: &str, results: [[u8; 2]; 2]| {
            let cell = |result| format!("<c><f>X1*Y1</f><v>{result}</v></c>");
            let rows = results.map(|row| format!("<row>{}</row>", row.map(cell).concat())).concat();
            open(&workbook(properties, &[(r#"name="Data""#, &rows)]))
        };
        let (library, spreadsheet) =
            (r#"<calcPr calcId="124519" fullCalcOnLoad="1"/>"#, r#"<calcPr calcId="191029"/>"#);
        assert_refused(formulas(library, [[0, 0], [0, 0]]), "formula in A1 that was never calculated");
        assert_refused(formulas(library, [[3, 0], [4, 0]]), "formula in B1");
        let manual = |id| format!(r#"<calcPr calcId="{id}" calcMode="manual" calcOnSave="0"/>"#);
        assert_refused(formulas(&manual(124_519), [[0, 0], [0, 0]]), "never calculated");
        assert!(formulas(&manual(191_029), [[0, 0], [0, 0]]).is_ok());
        assert_eq!(text(formulas(library, [[0, 2], [4, 0]])), "0,2\n4,0\n");
        assert_eq!(text(formulas(spreadsheet, [[0, 0], [0, 0]])), "0,0\n0,0\n");
        assert_eq!(text(open(&workbook(library, &[(r#"name="Data""#, "<row><c><v>0</v></c></row>")]))), "0\n");
    }

    #[test]
    fn both_sides_of_each_limit() {
        let (options, usual, long) = (FileOptions::default(), Limits::default(), r#"<c t="s"><v>1</v></c>"#);
        let file = sheet(&format!("<row>{long}</row>").repeat(10));
        assert!(within(&file, &options, Limits { workbook_memory: 33_000, bytes: 340_000, ..usual }).is_ok());
        assert_refused(within(&file, &options, Limits { workbook_memory: 30_000, ..usual }), "of text and styles");
        assert_refused(within(&file, &options, Limits { bytes: 300_000, ..usual }), "expands to more than");

        let row = |cells: usize| open(&sheet(&format!("<row>{}</row>", long.repeat(cells))));
        assert!(row(559).is_ok());
        assert_refused(row(560), "longer than 16 MB");
    }
}
