//! Every rule has a fixture that fires it, whether its rows go through the fast path or the slow one.

use rowcall::check::Job;
use rowcall::read::{Archive, Hints, Input, MergedCells, NoProgress, Packing, Run, Table, Typed};
use rowcall::rules::Rule;
use rowcall::stream::Stream;

use crate::support::*;

/// A file with the columns `id`, `v` and `last`, in which `{rows}` stands for twenty ordinary rows, `~` for the last
/// value of a row, and `£` for a byte that is not UTF-8.
#[derive(Default)]
struct Fixture {
    file: String,
    /// The value of `v` in an ordinary row.
    ordinary: &'static str,
    settings: Value,
    earlier: Option<String>,
    packing: Packing,
}

/// Some odd `rows` among ordinary ones.
fn among(rows: &str) -> Fixture {
    whole(&format!("id,v,last\n{{rows}}{rows}\n{{rows}}"))
}

fn whole(file: &str) -> Fixture {
    Fixture { file: file.into(), ordinary: "a", settings: json!({}), ..Fixture::default() }
}

/// JSON Lines for the streaming API: ordinary records, and then an odd one.
fn streamed(record: &str) -> Fixture {
    let ordinary = (0..20).map(|row| format!("{{\"id\":\"K{row}\",\"v\":\"a\",\"last\":~}}\n"));
    whole(&(ordinary.collect::<String>() + record + "\n")).set("connector", json!("streaming-api"))
}

impl Fixture {
    fn set(mut self, name: &str, value: Value) -> Self {
        self.settings[name] = value;
        self
    }

    fn typed(self, kind: &str, ordinary: &'static str) -> Self {
        Self { ordinary, ..self.set("fields", json!([{ "name": "v", "type": kind }])) }
    }

    fn dated(self, format: &str, guessed: bool, ordinary: &'static str) -> Self {
        Self {
            ordinary,
            ..self.set("fields", json!([{ "name": "v", "type": "date", "format": format, "guessed": guessed }]))
        }
    }

    fn keyed(self, formula: &str) -> Self {
        self.set("primaryKey", json!("Key")).set("fields", json!([{ "name": "Key", "formula": formula }]))
    }

    fn after(self, earlier: &str) -> Self {
        Self { earlier: Some(earlier.into()), ..self }
    }

    fn packed(self, packing: Packing) -> Self {
        Self { packing, ..self }
    }

    /// The JSON report, with `last` as the last value of every row.
    fn report(&self, last: &str) -> Value {
        let bytes = |text: &str| {
            let block = |block: usize| (0..20).map(move |row| format!("K{block}x{row},{},~\n", self.ordinary));
            let parts =
                text.split("{rows}").enumerate().map(|(n, part)| block(n).filter(|_| n > 0).collect::<String>() + part);
            let text = parts.collect::<String>().replace('~', last);
            text.split('£').map(str::as_bytes).collect::<Vec<_>>().join(&0xa3)
        };
        let mut settings = json!({ "version": 1, "primaryKey": "id" });
        settings.as_object_mut().unwrap().extend(self.settings.as_object().unwrap().clone());
        let stream = Stream::draft_from_json(&settings.to_string()).unwrap();
        let mut inputs = vec![Input { packing: self.packing.clone(), ..input("in.csv", bytes(&self.file)) }];
        if self.file.starts_with('{') {
            inputs = crate::json::open(self.file.replace('~', &json!(last).to_string()));
        }
        if self.file.contains("rowcall_fingerprint") {
            inputs.push(input("ready.csv", bytes("id,v,last\n{rows}")));
        }
        let earlier: Vec<Input> = self.earlier.iter().map(|text| input("old.csv", bytes(text))).collect();
        let job = Job { inputs: &inputs, stream: &stream, earlier: &earlier, now: now() };
        json_report(&block_on(rowcall::check::check(job, &NoProgress)).unwrap())
    }
}

fn fixture(id: &str) -> Fixture {
    const DAY: &str = "2026-01-25";
    const BOTH: &str = "CONCAT(sourceField['id'], sourceField['v'])";
    let listed = |names: &[&str]| json!(names.iter().map(|name| json!({ "name": name })).collect::<Vec<_>>());
    let stamped = |row: &str| {
        among(row).typed("date", DAY).set("recordModified", json!("v")).after("id,v,last\n1,2026-01-26,x\n")
    };
    let full = |earlier: &str| among("1,a,~").set("refresh", json!("full")).after(earlier);
    let workbook = || Packing { archive: Some(Archive::Workbook), sheet: Some("Jan".into()), ..Packing::default() };
    match id {
        "field-count" => among("1,a,b,~"),
        "bad-quoting" => among("1,\"a\"b,~"),
        "bad-json" => streamed(r#"{"id":"1","v":,"last":~}"#),
        "json-type" => streamed(r#"{"id":"1","v":1,"last":~}"#),
        "missing-field" => streamed(r#"{"id":"1","last":~}"#),
        "oversized-record" => streamed(&format!(r#"{{"id":"1","v":"{}","last":~}}"#, "a".repeat(200_000))),
        "json-syntax" => streamed(r#"{"id":"1","v":"a","last":~},"#),
        "null-key" => among(",a,~"),
        "null-required" => among("1,,~").set("fields", json!([{ "name": "v", "required": true }])),
        "duplicate-key" | "contested-key" => among("1,a,~\n1,b,~"),
        "partial-key" => among("1,,~").keyed(BOTH),
        "ambiguous-key" => among("1,23,~\n12,3,~").keyed(BOTH),
        "placeholder-key" => among("N/A,a,~"),
        "exponent-id" => among("1.0002E+17,a,~"),
        "float-id" => among("1001.0,a,~"),
        "near-duplicate-key" => among("b,a,~\nB,a,~"),
        "no-key" => among("1,a,~").set("primaryKey", Value::Null),
        "unstable-key" => among("1,a,~").keyed("UUID()"),
        "bad-date" => among("1,2026-02-30,~").typed("date", DAY),
        "bad-number" => among("1,$5,~").typed("number", "5"),
        "bad-boolean" => among("1,Y,~").typed("boolean", "true"),
        "formula-error" => among("1,a,~").keyed("NUMBER(sourceField['id'])"),
        "padded-value" => among("1 ,a,~"),
        "lost-zeros" => among("1,007,~").typed("number", "5"),
        "off-pattern-date" => among("1,2026/1/5,~").typed("date", DAY),
        "odd-year" => among("1,0026-01-05,~").typed("date", DAY),
        "odd-email" => among("1,nobody,~").typed("email", "a@b.co"),
        "odd-phone" => among("1,call me,~").typed("phone", "555-010-0101"),
        "odd-url" => among("1,not a url,~").typed("url", "https://example.org"),
        "stray-quote" => among("1,5\" disk,~"),
        "ambiguous-number" => among("1,1.200,~").typed("number", "\"12,50\""),
        "total-row" => whole("id,v,last\n{rows}Total,20,\n").typed("number", "1"),
        "not-data" => among("id,v,last"),
        "second-table" => whole("id,v,last\n{rows}\nname,city\nAnn,Oslo\nBo,Rome\n"),
        "stale-update" => stamped("1,2026-01-25,~"),
        "undated-update" => stamped("1,,~"),
        "second-event-row" => {
            stamped("1,2026-01-27,~").set("category", json!("engagement")).set("eventTime", json!("v"))
        }
        "mass-erasure" => full(&table("id,v,last", 20, |id| format!("{id},a,x"))),
        "erased-rows" => full("id,v,last\n2,a,x\n"),
        "empty-earlier" => full("id,v,last\n"),
        "same-file" => whole("id,v,last\n{rows}").after("id,v,last\n{rows}"),
        "unmatched-correction" => whole(&format!("id,v,last,rowcall_fingerprint\n1,a,~,s{0:016}-r{0:016}\n", 0)),
        "guard-apostrophe" => among("1,'007,~"),
        "null-word" => among("1,NULL,~"),
        "control-character" => among("1,a\0b,~"),
        "garbled-text" => among("1,HÃ©lÃ¨ne,~"),
        "long-text" => among(&format!("1,{},~", "a".repeat(40_000))),
        "schema-name" => whole("id,version,last\n{rows}").set("connector", json!("bulk-api")),
        "multiline-value" => among("1,\"a\nb\",~"),
        "not-utf8" => among("1,£5,~"),
        "title-rows" => whole("Orders\n\nid,v,last\n{rows}"),
        "no-records" => whole("id,v,last\n"),
        "connector-limit" => among("1,a,~").packed(workbook()),
        "problem-file" => whole("id,v,last,rowcall_file\n1,a,~,in.csv\n"),
        "nested-column" => {
            let typed = Typed { nested: vec!["tags".into()], ..Typed::default() };
            among("1,a,~").packed(Packing { typed: Some(typed), ..Packing::default() })
        }
        "other-sheets" => among("1,a,~").packed(Packing { other_sheets: vec!["Feb".into()], ..workbook() }),
        "merged-cells" => among("1,,~")
            .packed(Packing { merged_cells: Some(MergedCells { count: 1, first: "B2:B3".into() }), ..workbook() }),
        "skipped-members" => {
            among("1,a,~").packed(Packing { skipped_members: vec!["README.md".into()], ..Packing::default() })
        }
        "header-mismatch" => whole("ID,v,last\n{rows}"),
        "missing-column" => among("1,a,~").set("fields", listed(&["id", "v", "last", "w"])),
        "duplicate-header" => whole("id,v,v\n{rows}"),
        "unnamed-column" => whole("id,,last\n{rows}"),
        "new-column" => among("1,a,~").set("fields", listed(&["id", "v"])),
        "wrong-date-order" => among("1,12/28/2025,~").dated("dd/MM/yyyy", false, "01/02/2026"),
        "ambiguous-dates" => among("1,03/04/2026,~").dated("dd/MM/yyyy", true, "01/02/2026"),
        "zoneless-times" => among("1,2026-01-05T10:00:00,~").typed("datetime", "2026-01-05T10:00:00Z"),
        "no-header" => Fixture { ordinary: "a@b.co", ..whole("id,c@d.co,~\n{rows}") },
        "other-delimiter" => whole("a#b#c\n1#2#3\n4#5#6\n7#8#9\n").set("primaryKey", Value::Null),
        "doubtful-key" => {
            whole("customer_id,v,last\n{rows},a,~\n").set("primaryKey", json!("v")).set("keyGuessed", json!(true))
        }
        "mixed-column" => Fixture { ordinary: "1.50", ..whole("id,amount,last\n{rows}1,tbc,~\n") }
            .set("fields", json!([{ "name": "amount", "guessed": true }])),
        "too-few-rows" => among("1,a,~").set("limits", json!({ "minRows": 100 })),
        "unexpected-value" => among("1,b,~").set("fields", json!([{ "name": "v", "expect": { "oneOf": ["a"] } }])),
        "failed-check" => {
            among("1,b,~").set("checks", json!([{ "name": "Is a", "formula": "sourceField['v'] == 'a'" }]))
        }
        _ => panic!("the rule {id} has no fixture"),
    }
}

/// Runs of ordinary rows go by column. A stray quote sends its row through csv-core and the row validator.
#[test]
fn every_rule_fires_on_both_paths_with_its_args() {
    let mut silent = Vec::new();
    for id in Rule::all().map(|rule| rule.info().id) {
        for last in ["5 inch", "5\""] {
            let report = fixture(id).report(last);
            let findings =
                report["rows"].as_array().unwrap().iter().flat_map(|row| row["findings"].as_array().unwrap());
            match findings.chain(report["notices"].as_array().unwrap()).find(|finding| finding["rule"] == id) {
                Some(finding) => assert!(finding["args"].is_object(), "{finding}"),
                None => silent.push(format!("{id} with {last}")),
            }
        }
    }
    assert!(silent.is_empty(), "{silent:?}");
}

#[test]
fn the_two_last_values_do_choose_the_path() {
    let longest_plain_run = |last: &str| {
        let (file, mut longest) = (input("in.csv", table("id,v,last", 40, |id| format!("{id},a,{last}"))), 0);
        let table = block_on(Table::open(&file, &Hints::default())).unwrap();
        let mut measure = |run: &Run| {
            longest = longest.max(if run.is_plain() { run.grid.rows } else { 0 });
            Ok(std::ops::ControlFlow::Continue(()))
        };
        block_on(table.read_all().runs(&NoProgress, 0..1, &mut measure)).unwrap();
        longest
    };
    assert_eq!(["5 inch", "5\""].map(longest_plain_run), [40, 0]);
}

#[test]
fn args_hold_the_facts_of_the_sentence() {
    let args = |id| fixture(id).report("x")["rows"][0]["findings"][0]["args"].clone();
    assert_eq!(args("field-count"), json!({ "found": 4, "expected": 3, "reason": "unknown" }));
    assert_eq!(args("bad-date"), json!({ "value": "2026-02-30", "reason": "no-such-day" }));
    assert_eq!(
        args("duplicate-key"),
        json!({ "key": "1", "rows": 2, "identical": false, "survivor": { "row": 23 }, "decided": "comes-last" })
    );
}
