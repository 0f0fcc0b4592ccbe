//! The project file, and a project in a link.

use rowcall::project::*;
use rowcall::stream::Stream;

use crate::support::*;

fn refusal(parts: Value) -> String {
    read(&project_file(parts)).unwrap_err().to_string()
}

fn streams(count: usize) -> Vec<Value> {
    (0..count).map(|n| entry(&format!("S{n}"), json!({}))).collect()
}

#[test]
fn version_1_opens_whole_and_survives_being_written() {
    let read_stream = |path: &str| {
        assert_eq!(path, "stream-v1.json");
        Stream::from_json(include_str!("../fixtures/stream-v1.json"))
    };
    let project = Project::from_json(include_str!("../fixtures/project-v1.json"), &read_stream).unwrap();
    assert_eq!(
        Vec::from_iter(project.streams.iter().map(ProjectStream::name)),
        ["Customers", "Web Customers", "Orders"]
    );
    assert_eq!((&project.streams[0].earlier[0][..], project.streams[0].category_guessed), ("sent/customers.csv", true));
    assert_eq!(project.streams[2].files, ["orders-*.csv", "late.zip/orders.csv"]);
    assert_eq!(links(&project), ["Orders.customer_id → Customers.id", "Customers.referrer → Customers.id"]);
    let settings = project.links.iter().map(|link| (link.max_unmatched.unwrap().to_string(), link.guessed));
    assert_eq!(Vec::from_iter(settings), [("0.1%".into(), false), ("10".into(), true)]);
    assert_eq!(project.unions[0].to_string(), "Customers + Web Customers");
    assert_eq!(read(&serde_json::from_str(&project.to_json()).unwrap()).unwrap(), project);
}

#[test]
fn a_mistake_is_named_with_what_was_meant() {
    let two = streams(2);
    let with_link = |link: Value| refusal(json!({ "streams": two, "links": [link] }));
    assert_says(refusal(json!({ "link": [] })), &["“link”", "Did you mean “links”?"]);
    assert_says(refusal(json!({ "version": 2, "novelty": 1 })), &["is 2", "newer Rowcall"]);
    assert_says(read(&json!({ "version": 1, "primaryKey": "id" })).unwrap_err(), &["not a Rowcall project file"]);
    assert_says(with_link(link("S0.a", "s1.id")), &["no stream named “s1”", "“S1”"]);
    assert_says(with_link(link("S0.id", "S0.id")), &["itself"]);
    let mut lax = link("S0.a", "S1.id");
    lax["maxUnmatched"] = json!("101%");
    assert_says(with_link(lax), &["links[0].maxUnmatched", "0% to 100%"]);
    assert_says(
        refusal(json!({ "streams": two, "links": [link("S0.a", "S1.id"), link("S0.a", "S1.id")] })),
        &["twice"],
    );
    assert_says(refusal(json!({ "streams": [two[0], two[0]] })), &["Two streams are named “S0”"]);
    assert_says(refusal(json!({ "streams": two, "unions": [{ "streams": ["S0"] }] })), &["two streams"]);
    assert_says(refusal(json!({ "streams": two, "unions": [{ "streams": ["S0", "S0"] }] })), &["twice"]);
    assert_says(refusal(json!({ "streams": [{ "files": ["a[.csv"], "stream": two[0]["stream"] }] })), &["“a[.csv”"]);
}

#[test]
fn a_second_list_of_links_does_not_replace_the_first() {
    let text = r#"{ "kind": "project", "version": 1, "streams": [], "links": [], "links": [] }"#;
    assert_says(Project::from_json(text, &|_| unreachable!()).unwrap_err(), &["duplicate field `links`"]);
}

#[test]
fn a_mistake_in_a_stream_gives_its_line_in_the_project() {
    let text = "{ \"kind\": \"project\", \"version\": 1,\n\"streams\": [{ \"stream\":\n{ \"version\": 1,\n\"primarykey\": \"id\" } }] }";
    assert_says(Project::from_json(text, &|_| unreachable!()).unwrap_err(), &["Stream 1", "line 4", "“primaryKey”"]);
}

#[test]
fn a_stream_with_no_name_takes_its_files() {
    let unnamed = json!({ "files": ["in/orders-*.csv"], "stream": { "version": 1, "primaryKey": "id" } });
    assert_eq!(project(json!({ "streams": [unnamed] })).streams[0].name(), "Orders");
}

#[test]
fn both_sides_of_each_limit() {
    let with_files = |files: Vec<String>| json!({ "streams": [{ "files": files, "stream": streams(1)[0]["stream"] }] });
    let with_links = |n| json!({ "streams": streams(1), "links": Vec::from_iter((0..n).map(|n| link(&format!("S0.f{n}"), "S0.id"))) });
    let one_union = |n| json!({ "streams": streams(n), "unions": [{ "streams": Vec::from_iter((0..n).map(|n| format!("S{n}"))) }] });
    type Parts<'a> = &'a dyn Fn(usize) -> Value;
    let limits: [(usize, Parts, &str); 8] = [
        (MAX_UNION_STREAMS, &one_union, "101 streams in one union"),
        (MAX_STREAMS, &|n| json!({ "streams": streams(n) }), "501 streams, and Rowcall takes at most 500"),
        (MAX_LINKS, &with_links, "at most 2,000"),
        (
            MAX_UNIONS,
            &|n| json!({ "streams": streams(2), "unions": vec![json!({ "streams": ["S0", "S1"] }); n] }),
            "at most 250",
        ),
        (MAX_FILES, &|n| with_files(vec!["a.csv".into(); n]), "at most 5,000"),
        (MAX_NAME, &|n| json!({ "name": "é".repeat(n) }), "200 characters"),
        (1_000, &|n| with_files(vec!["a".repeat(n)]), "1,000 bytes"),
        (32, &|n| with_files(vec!["a*".repeat(n)]), "32 wildcards"),
    ];
    for (most, parts, words) in limits {
        project(parts(most));
        assert_says(refusal(parts(most + 1)), &[words]);
    }

    let padded = |bytes: usize| {
        let text = project_file(json!({})).to_string();
        Project::from_json(&(" ".repeat(bytes - text.len()) + &text), &|_| unreachable!())
    };
    padded(MAX_PROJECT_BYTES).unwrap();
    assert_says(padded(MAX_PROJECT_BYTES + 1).unwrap_err(), &["16 MB"]);
}

#[test]
fn both_sides_of_the_limit_on_files() {
    let dropped = Dropped::new(&[("a.csv", "")]);
    let assign = |n| {
        block_on(dropped.session.files.assign(&Project::default(), &Vec::from_iter((0..n).map(|n| format!("{n}.pdf")))))
    };
    assert_eq!(assign(MAX_FILES).unwrap().unassigned.len(), MAX_FILES);
    assert_says(assign(MAX_FILES + 1).unwrap_err(), &["5,001 files"]);
}

#[test]
fn a_link_holds_the_project_and_spells_out_what_cannot_be_seen() {
    let mut project = shop(json!({}), json!({ "primaryKey": null }));
    project.links[0].from.field = "a\u{202e}b".into();
    let shared = SharedProject::of(&project).unwrap();
    assert_eq!(SharedProject::read(&shared.project.to_json()).unwrap().project, project);
    assert_eq!(shared.links, ["Orders.a\\u{202e}b → Customers.id"]);
    assert_eq!(shared.files, [["customers.csv"], ["orders.csv"]]);
}

#[test]
fn a_link_names_no_file_to_read_and_keeps_no_cell() {
    let by_path = project_file(json!({ "streams": [{ "files": [], "stream": "../other.json" }] }));
    assert_says(SharedProject::read(&by_path.to_string()).unwrap_err(), &["cannot refer to", "../other.json"]);

    let headless = shop(json!({ "fields": [{ "name": "ann@example.org", "guessed": true }] }), json!({}));
    assert_says(SharedProject::of(&headless).unwrap_err(), &["Customers", "looks like a value"]);
}

#[test]
fn both_sides_of_the_limit_on_fields_in_a_link() {
    let wide = |n: usize, fields: usize| {
        entry(
            &format!("S{n}"),
            json!({ "fields": Vec::from_iter((0..fields).map(|n| json!({ "name": format!("f{n}") }))) }),
        )
    };
    // Each stream mentions its key too.
    let shared = |more: usize| {
        let streams = Vec::from_iter((0..20).map(|n| wide(n, if n == 0 { 999 + more } else { 999 })));
        SharedProject::read(&project_file(json!({ "streams": streams })).to_string())
    };
    shared(0).unwrap();
    assert_says(shared(1).unwrap_err(), &["20,001 fields"]);
}
