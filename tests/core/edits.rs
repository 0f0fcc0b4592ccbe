//! Edits by hand, as an overlay on a file.

use proptest::prelude::*;
use proptest::sample::select;
use rowcall::check::{CheckResult, Job};
use rowcall::read::{Input, Memory, NoProgress, RowEdit};
use rowcall::report::{Filter, GridRow, Report, RowChange, RowEditor};
use rowcall::stream::Stream;

use crate::support::*;

/// A file under edit, as the page holds it.
struct Editing {
    text: String,
    chunk: usize,
    edits: Vec<RowEdit>,
    stream: Stream,
}

impl Editing {
    fn new(text: &str) -> Self {
        Self { text: text.into(), chunk: usize::MAX, edits: Vec::new(), stream: typed("number", None) }
    }

    fn inputs(&self) -> [Input; 1] {
        [Input::plain("in.csv", Memory::in_chunks(self.text.as_str(), self.chunk))
            .with_edits(self.edits.clone())
            .unwrap()]
    }

    fn checked(&self) -> CheckResult {
        batch(&self.inputs(), &self.stream).original
    }

    fn grid(&self) -> Vec<GridRow> {
        let checked = self.checked();
        let report = Report::new(&checked);
        block_on(report.grid_rows(&report.select(&Filter::default()).indexes(0..u32::MAX))).unwrap()
    }

    fn editor(&self) -> RowEditor {
        block_on(RowEditor::open(Job { inputs: &self.inputs(), stream: &self.stream, earlier: &[], now: now() }))
            .unwrap()
    }

    /// Changes the row with this spreadsheet number, and gives its preview.
    fn change(&mut self, row: u64, change: RowChange) -> rowcall::Result<Option<GridRow>> {
        let (place, mut editor) =
            (self.grid().iter().find(|found| found.place.row == row).unwrap().place, self.editor());
        block_on(editor.change(place, &change))?;
        let preview = block_on(editor.preview(place, true))?;
        self.edits = editor.finish().remove(0);
        Ok(preview)
    }
}

fn cell(column: &str, value: &str) -> RowChange {
    RowChange::Cell { column: column.into(), value: value.into() }
}

#[test]
fn an_edit_changes_its_own_bytes_and_no_others() {
    let mut file = Editing::new("\u{feff}id;v;note\r\n\"1\";x;\"a\"\"b\"\r\n2;5;c\r\n3;6;d;e\r\n4;7;f");
    let preview = file.change(2, cell("v", "5")).unwrap().unwrap();
    assert_eq!((preview.verdict.outcome.name(), preview.verdict.row, preview.edited), ("loads", 2, Some(vec![1])));
    assert!(file.change(3, RowChange::LeaveOut).unwrap().is_none());
    assert_says(&file.change(4, cell("v", "1")).unwrap_err().to_string(), &["Repair its line"]);
    assert_says(
        &file.change(4, RowChange::Line("3;6;d\n9;9;9".into())).unwrap_err().to_string(),
        &["more than one row"],
    );
    file.change(4, RowChange::Line("3;6;\"d;e\"".into())).unwrap();
    file.change(5, cell("note", "g;h")).unwrap();
    assert_eq!(ready(&file.checked()), "\u{feff}id;v;note\r\n\"1\";5;\"a\"\"b\"\r\n3;6;\"d;e\"\r\n4;7;\"g;h\"");
    assert_eq!(file.grid().iter().map(|row| row.verdict.row).collect::<Vec<_>>(), [2, 4, 5]);

    file.change(2, cell("v", "x")).unwrap();
    assert_eq!(file.edits.len(), 3, "a row that is as it was has no edit");
}

#[test]
fn a_row_left_out_by_hand_gets_the_caution_about_a_full_refresh() {
    let mut file = Editing::new("id,v\n1,5\n2,6\n");
    file.change(3, RowChange::LeaveOut).unwrap();
    let terms = terms(&file.checked(), Default::default());
    assert_eq!((terms.rows, terms.left_out, terms.asks_refresh), (1, 1, true));
    assert_says(&terms.notes[0], &["1 row", "by hand"]);
}

#[test]
fn a_value_is_replaced_in_every_row_of_a_cause_and_one_duplicate_is_kept() {
    let mut file = Editing::new("id,v\n1,x\n2,y\n3,x\n4,1\n4,2\n4,3\n");
    let (checked, mut editor) = (file.checked(), file.editor());
    block_on(editor.replace_value(&checked, &[0, 1, 2], "v", ["x", "0"], &NoProgress)).unwrap();
    block_on(editor.keep_only(&checked, 1, file.grid()[4].place)).unwrap();
    file.edits = editor.finish().remove(0);
    assert_eq!(ready(&file.checked()), "id,v\n1,0\n2,y\n3,0\n4,2\n");
}

#[test]
fn reports_list_edits_unless_values_are_left_out() {
    let mut file = Editing::new("id,v\n1,<secret>\n2,2\n3,3\n");
    file.change(2, cell("v", "77")).unwrap();
    file.change(3, RowChange::LeaveOut).unwrap();
    let check = batch(&file.inputs(), &file.stream);
    assert_eq!(
        json_report(&check)["edits"],
        json!([
            { "file": "in.csv", "row": 2, "column": "v", "before": "<secret>", "after": "77" },
            { "file": "in.csv", "row": 3, "column": null, "before": "2,2", "after": null },
        ])
    );
    let [with, without] = [true, false].map(|values| block_on(rowcall::report::html(&check, values)).unwrap());
    assert_says(&with, &["&#60;secret&#62;", "(left out)", "only the ready file has"]);
    assert!(!without.contains("secret") && !without.contains("empty line"), "{without}");
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_verdict_with_edits_is_that_of_a_file_that_was_edited_so(
        mut lines in prop::collection::vec(prop::collection::vec(select(vec!["1", "2", "", "x", "é"]), 2), 1..8),
        changes in prop::collection::vec((0..8_usize, prop::option::weighted(0.8, (0..2_usize, select(vec!["3", "", "a,\"b\"", "a\nb", "1"])))), 1..6),
        chunk in select(vec![1, 3, usize::MAX]),
    ) {
        let text = |lines: &[Vec<&str>]| {
            let quote = |cell: &&str| if cell.contains([',', '\n']) { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell.to_string() };
            table("id,v", lines.len(), |row| lines[row].iter().map(quote).collect::<Vec<_>>().join(","))
        };
        let mut file = Editing { chunk, ..Editing::new(&text(&lines)) };
        for (row, change) in changes {
            let row = row % lines.len();
            if lines[row].is_empty() {
                continue;
            }
            file.change(row as u64 + 2, change.map_or(RowChange::LeaveOut, |(column, value)| cell(["id", "v"][column], value))).unwrap();
            match change {
                Some((column, value)) => lines[row][column] = value,
                None => lines[row].clear(),
            }
        }
        let (edited, expected) = (&file.inputs()[0], text(&lines));
        for offset in 0..=expected.len() {
            prop_assert_eq!(block_on(edited.bytes(offset as u64, usize::MAX)).unwrap(), &expected.as_bytes()[offset..]);
        }
        let by_hand = check(&expected, &file.stream);
        prop_assert_eq!((file.checked().summary(), json!(rows(&file.checked()))), (by_hand.summary(), json!(rows(&by_hand))));
    }
}
