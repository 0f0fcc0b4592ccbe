//! What a session does again, and what it does not.

use std::cell::Cell;

use rowcall::Error;
use rowcall::check::Job;
use rowcall::project::{Project, project_alerts};
use rowcall::read::{NoProgress, Pending, Progress, RowEdit};
use rowcall::value::Instant;

use crate::support::*;

fn three_streams() -> (Dropped, Project) {
    let files = [("a.csv", "id,b\n1,1\n"), ("b.csv", "id,c\n1,01\n"), ("c.csv", "id\n1\n")];
    let streams = ["A", "B", "C"].map(|name| entry(name, json!({})));
    (Dropped::new(&files), project(json!({ "streams": streams, "links": [link("A.b", "B.id"), link("B.c", "C.id")] })))
}

/// Counts the reports of progress, and cancels after so many.
struct Reports {
    seen: Cell<u32>,
    most: u32,
}

impl Progress for Reports {
    fn report(&self, _: u64, _: u64) -> Pending<'_, rowcall::Result<()>> {
        self.seen.set(self.seen.get() + 1);
        Box::pin(std::future::ready(if self.seen.get() > self.most { Err(Error::Cancelled) } else { Ok(()) }))
    }
}

fn reports(most: u32) -> Reports {
    Reports { seen: Cell::new(0), most }
}

#[test]
fn changing_one_stream_reads_only_that_one_again() {
    let (dropped, mut project) = three_streams();
    assert_eq!(counts(&dropped.check(&project), 1), [0, 0, 0, 1]);
    assert_eq!(dropped.files_read(), ["a.csv", "b.csv", "c.csv"]);

    project.streams[1].stream.field_mut("c").kind = rowcall::value::FieldType::Number;
    assert_eq!(counts(&dropped.check(&project), 1), [1, 0, 0, 0]);
    assert_eq!(dropped.files_read(), ["b.csv"]);

    dropped.check(&edit(&project, json!({ "do": "allow-unmatched", "link": 0, "most": "5" })));
    assert_eq!(dropped.files_read(), [""; 0]);
}

#[test]
fn a_new_link_reads_only_the_side_that_is_not_known() {
    let (dropped, mut project) = three_streams();
    dropped.check(&project);
    dropped.files_read();
    project.links.push(serde_json::from_value(link("A.id", "C.id")).unwrap());
    assert_eq!(counts(&dropped.check(&project), 2), [1, 0, 0, 0]);
    assert_eq!(dropped.files_read(), ["a.csv"]);
}

#[test]
fn a_replaced_file_is_checked_again() {
    let (dropped, project) = three_streams();
    dropped.check(&project);
    dropped.files_read();
    dropped.session.files.forget("c.csv");
    dropped.check(&project);
    assert_eq!(dropped.files_read(), ["c.csv"]);
}

#[test]
fn links_follow_edits_by_hand_and_their_undoing() {
    let (dropped, project) = three_streams();
    let orphans_with = |edits: Vec<RowEdit>| {
        let is_edited = !edits.is_empty();
        dropped.session.files.set_edits("b.csv", vec![edits]);
        let check = dropped.check(&project);
        assert_eq!(check.report().remarks[0].contains("edits by hand to 1 row"), is_edited);
        (counts(&check, 1)[3], dropped.files_read().len())
    };
    let to = |after: &str| {
        vec![RowEdit { offset: 5, row: 2, before: "1,01\n".into(), after: after.into(), changes: Vec::new() }]
    };
    let steps = [vec![], to("1,1\n"), to("1,1\n"), to("1,22\n"), vec![]];
    assert_eq!(steps.map(orphans_with), [(1, 3), (0, 1), (0, 0), (1, 1), (1, 1)]);
}

#[test]
fn a_trial_keeps_the_last_check_and_its_own_work_for_the_next() {
    let (dropped, project) = three_streams();
    let changed = |name: &str| {
        let mut changed = project.clone();
        changed.streams[0].stream.field_mut(name).required = true;
        changed
    };
    let trial = |project: &Project| {
        block_on(dropped.session.trial(project, &dropped.assign(project), &NoProgress)).unwrap();
        dropped.files_read().len()
    };
    dropped.check(&project);
    dropped.files_read();
    assert_eq!([trial(&changed("b")), trial(&project), trial(&changed("b"))], [1, 0, 1]);
    dropped.check(&changed("b"));
    assert_eq!(dropped.files_read(), [""; 0]);
}

#[test]
fn a_link_costs_no_pass_of_its_own() {
    let dropped = shop_files(&["A"], &["A"; 5_000]);
    let (project, together, alone) = (shop(json!({}), json!({})), reports(u32::MAX), reports(u32::MAX));
    let assignment = dropped.assign(&project);
    block_on(dropped.session.check(&project, &assignment, &together)).unwrap();
    for (entry, files) in project.streams.iter().zip(&assignment.streams) {
        let (inputs, _) = files.open(&dropped.session.files, entry).unwrap();
        let job = Job { inputs: &inputs, stream: &entry.stream, earlier: &[], now: Instant::from_millis(0) };
        block_on(rowcall::check::check(job, &alone)).unwrap();
    }
    assert_eq!(together.seen, alone.seen);
}

#[test]
fn a_cancel_at_any_point_leaves_the_next_check_right() {
    for most in 0.. {
        let (dropped, project) = three_streams();
        let stopped = block_on(dropped.session.check(&project, &dropped.assign(&project), &reports(most)));
        let check = dropped.check(&project);
        assert_eq!([counts(&check, 0), counts(&check, 1)], [[1, 0, 0, 0], [0, 0, 0, 1]]);
        match stopped {
            Ok(_) => return assert!(most > 3),
            Err(error) => assert!(matches!(error, Error::Cancelled)),
        }
    }
}

#[test]
fn history_keeps_counts_and_points_at_a_link_that_got_worse() {
    let past = |orphans: usize, rows: usize| {
        let references = Vec::from_iter((0..rows).map(|row| if row < orphans { "secret" } else { "A" }));
        shop_files(&["A"], &references).check(&shop(json!({}), json!({}))).for_history(0.0, String::new())
    };
    assert!(!serde_json::to_string(&past(9, 100)).unwrap().contains("secret"));
    assert_eq!(project_alerts(&[past(1, 100), past(5, 100)]), [""; 0]);
    assert_says(
        project_alerts(&[past(1, 100), past(6, 100)]).concat(),
        &["Orders.customer → Customers.id", "6 of 100"],
    );
    assert_says(project_alerts(&[past(0, 100), past(0, 40)]).concat(), &["Orders: The row count fell"]);
}

#[test]
fn a_table_in_no_stream_leaves_the_project_unfinished_and_another_file_does_not() {
    let project = project(json!({ "streams": [entry("A", json!({}))] }));
    let headline = |other: (&str, &str)| Dropped::new(&[("a.csv", "id\n1\n"), other]).check(&project).report().headline;
    assert_eq!(headline(("b.csv", "code,city\n1,Oslo\n")), "Not finished: 1 file was not checked");
    assert_says(headline(("README.md", "Hello")), &["Every row of 1 stream loads"]);
}

#[test]
fn long_values_are_read_again_in_several_questions() {
    let id = |n: usize| format!("a-long-identifier-{n}");
    let (parents, last) = (Vec::from_iter((0..70_000).map(id)), id(69_999).to_uppercase());
    let parents = Vec::from_iter(parents.iter().map(String::as_str));
    let report = shop_files(&parents, &[&last]).check(&shop(json!({}), json!({}))).report();
    assert_eq!(report.links[0].samples.to, [id(69_999)]);
}
