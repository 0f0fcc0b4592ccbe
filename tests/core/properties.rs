//! What must hold of every file.

use proptest::prelude::*;
use proptest::sample::select;
use rowcall::advise::KeyFinder;
use rowcall::check::Outcome;
use rowcall::read::{Input, Memory, NoProgress};
use rowcall::report::{Filter, ReadyOptions, Report, Row, Status};
use rowcall::rules::Rule;
use rowcall::stream::Stream;

use crate::reference::{self, Settings};
use crate::support::*;

fn file() -> impl Strategy<Value = String> {
    let id = select(vec!["1", "2", "3", "4", "01", "\"1\"", "a", "A", "é", "", " ", "\"\"", "2 ", "=1"]);
    let number = || select(vec!["", "1", "2", "3", "-7", " 5", "\"2\"", "x", "\"1,000\"", "\"a\"\"b\""]);
    let day =
        select(vec!["2024-02-29", "2026-01-05", "2026-1-5", "", "2026-02-29", "soon", "\"two\nlines\"", "5\" disk"]);
    let sound = (id, number(), day, number()).prop_map(|(id, n, d, m)| [id, n, d, m].join(","));
    let broken = select(vec!["", "", "1,2", "1,2,,4,5", "1,\"open,,", "9,\"a\"b,,", ",,,", "\"", "x\",1,,"])
        .prop_map(String::from);
    (
        prop::collection::vec(prop_oneof![6 => sound, 1 => broken], 0..25),
        select(vec!["\n", "\r\n", "\r"]),
        any::<bool>(),
    )
        .prop_map(|(lines, ending, ended)| {
            (format!("id,n,d,m\n{}", lines.join("\n")) + if ended { "\n" } else { "" }).replace('\n', ending)
        })
}

fn settings() -> impl Strategy<Value = Settings> {
    let connector = select(vec!["file-upload", "cloud-storage", "bulk-api", "accelerated", "direct-access"]);
    (connector, select(vec!["keep-last", "keep-first", "reject-all"]), any::<[bool; 6]>()).prop_map(
        |(
            connector,
            duplicates,
            [logs_duplicates, reject_row, numeric_key, n_required, record_modified, full_refresh],
        )| Settings {
            connector,
            duplicates,
            logs_duplicates,
            reject_row,
            numeric_key,
            n_required,
            record_modified,
            full_refresh,
        },
    )
}

fn stream_for(settings: Settings) -> Stream {
    stream(json!({
        "connector": settings.connector,
        "refresh": settings.full_refresh.then_some("full"),
        "recordModified": settings.record_modified.then_some("m"),
        "fields": [
            { "name": "id", "type": if settings.numeric_key { "number" } else { "text" } },
            { "name": "n", "type": "number", "required": settings.n_required },
            { "name": "d", "type": "date", "format": "yyyy-MM-dd" },
            { "name": "m", "type": "number" },
        ],
        "assume": {
            "duplicates": settings.duplicates,
            "duplicateLog": if settings.logs_duplicates { "logged" } else { "silent" },
            "failedConversion": if settings.reject_row { "reject-row" } else { "null-field" },
        },
    }))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_fast_checker_equals_the_slow_one(file in file(), settings in settings()) {
        let line = |row: Row| format!("{}:{} {} {}", row.row, row.line, row.outcome.name(), row.code.map_or("", |code| code.name()));
        let fast: Vec<String> = rows(&check(&file, &stream_for(settings))).into_iter().map(line).collect();
        prop_assert_eq!(fast, reference::verdicts(&file, settings));
    }

    #[test]
    fn the_report_is_the_same_at_every_chunk_size(file in file(), settings in settings(), bom in any::<bool>()) {
        let file = if bom { format!("\u{feff}{file}") } else { file };
        let report = |chunk| json_report(&batch(&[Input::plain("in.csv", Memory::in_chunks(file.clone(), chunk))], &stream_for(settings)));
        let whole = report(usize::MAX);
        for chunk in [1, 2, 3, 7] {
            prop_assert_eq!(&report(chunk), &whole);
        }
    }

    #[test]
    fn the_counts_add_up(file in file(), settings in settings()) {
        let checked = check(&file, &stream_for(settings));
        let (overview, rows) = (Report::new(&checked).overview(), rows(&checked));
        let summary = &overview.summary;
        let with = |outcome| rows.iter().filter(|row| row.outcome == outcome).count() as u64;
        prop_assert_eq!([summary.loads, summary.partial, summary.rejected, summary.dropped], [Outcome::Loads, Outcome::Partial, Outcome::Rejected, Outcome::Dropped].map(with));
        prop_assert_eq!(summary.records, summary.loads + summary.partial + summary.rejected + summary.dropped);
        prop_assert_eq!(summary.codes.values().sum::<u64>(), summary.partial + summary.rejected);
        for cause in &overview.causes {
            // A value that is null because it failed counts under the failure alone, and a row that is not data as that.
            let has_it = |row: &&Row| {
                let rules = || row.findings.iter().filter(|finding| finding.field == cause.field).map(|finding| finding.rule);
                let is_not_data = row.findings.iter().any(|finding| finding.rule.is_non_data());
                rules().any(|rule| rule == cause.rule)
                    && !(cause.rule.rejects_null() && rules().any(Rule::is_failure))
                    && (cause.rule.is_non_data() || !is_not_data)
            };
            prop_assert_eq!(rows.iter().filter(has_it).count() as u64, cause.count);
            let its_rows = Filter { rule: Some(cause.rule), field: cause.field.clone(), ..Filter::default() };
            prop_assert_eq!(u64::from(Report::new(&checked).select(&its_rows).matching), cause.count);
        }
        prop_assert!(rows.iter().all(|row| row.outcome == Outcome::Loads || !row.findings.is_empty()));
        prop_assert!(overview.status != Status::Clean || rows.iter().all(|row| row.findings.is_empty()));
    }

    #[test]
    fn the_ready_file_is_what_would_be_stored_and_the_problem_file_what_is_not_whole(file in file(), settings in settings()) {
        let stream = stream_for(settings);
        let checked = check(&file, &stream);
        prop_assume!(!notices(&checked).contains(&"second-table"));
        let summary = checked.summary();
        for (include_partial, partial) in [(true, summary.partial), (false, 0)] {
            let options = ReadyOptions { include_partial, ..Default::default() };
            let again = try_ready(&checked, options).ok().map(|ready| check(ready, &stream).summary());
            let (rows, terms) = (summary.loads + partial, terms(&checked, options));
            let expected = (rows > 0).then_some((rows, summary.loads, partial));
            prop_assert_eq!(again.map(|again| (again.records, again.loads, again.partial)), expected);
            prop_assert_eq!((terms.rows, terms.left_out), (rows, summary.records - rows));
        }
        prop_assert_eq!(check(problems(&checked), &stream).summary().records, summary.records - summary.loads);
    }

    #[test]
    fn no_bytes_panic(pieces in prop::collection::vec(select(vec![&b"\""[..], b",", b";", b"\n", b"\r", b"id", b"1", b"\xc2\xa6", b"\xc2", b"\xfe", b"\xef\xbb\xbf", b" ", b"sep=", b"rowcall_row", b"01/02/2026"]), 0..40)) {
        let inputs = [input("in.csv", pieces.concat())];
        if let Ok(stream) = block_on(rowcall::stream::infer(&inputs, &Default::default(), &NoProgress)) {
            let check = batch(&inputs, &stream);
            prop_assert_eq!(&json_report(&check)["summary"]["records"], &json!(rows(&check.original).len()));
            block_on(KeyFinder::new(&check.original).find_keys(&NoProgress)).unwrap();
        }
    }
}
