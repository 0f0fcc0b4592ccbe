//! Changes to a project, and what follows them.

use rowcall::project::Project;
use rowcall::stream::{Category, Connector, Refresh, Stream};
use rowcall::value::FieldType;

use crate::support::*;

/// `project` with its first stream changed.
pub fn with_customers(project: &Project, change: impl FnOnce(&mut Stream)) -> Project {
    let mut stream = project.streams[0].stream.clone();
    change(&mut stream);
    edit(project, json!({ "do": "set-stream", "stream": project.streams[0].name(), "to": stream }))
}

pub fn keyed_by(project: &Project, formula: &str) -> Project {
    with_customers(project, |stream| {
        let key = stream.add_formula("Key", FieldType::Text, formula.into(), &[]);
        stream.set_key(key);
    })
}

fn two_sources() -> (Dropped, Project) {
    let streams = ["Shop", "Web", "Orders"].map(|name| entry(name, json!({})));
    let links = [link("Orders.shop", "Shop.id"), link("Orders.web", "Web.id"), link("Web.friend", "Web.id")];
    let files = [
        ("shop.csv", "id,v\n1,a\n2,a\n,a\n ,a\n"),
        ("web.csv", "id,friend\n1,\n2,1\n"),
        ("orders.csv", "id,shop,web\n1,1,\n2,,2\n3,9,\n"),
    ];
    (
        Dropped::new(&files),
        project(json!({ "streams": streams, "links": links, "unions": [{ "streams": ["Shop", "Web"] }] })),
    )
}

#[test]
fn links_and_unions_follow_a_new_name() {
    let renamed = with_customers(&two_sources().1, |stream| stream.name = Some("Store".into()));
    assert_eq!(
        (&links(&renamed)[0][..], &renamed.unions[0].to_string()[..]),
        ("Orders.shop → Store.id", "Store + Web")
    );
    let taken = json!({ "do": "set-stream", "stream": "Store", "to": renamed.streams[1].stream });
    assert_says(try_edit(&renamed, taken).unwrap_err(), &["Two streams are named “Web”"]);
}

#[test]
fn a_link_follows_a_key_that_is_made_from_its_column_and_no_other() {
    let plain = shop(json!({}), json!({}));
    let prefixed = keyed_by(&plain, "CONCAT('CRM_', sourceField['id'])");
    assert_eq!(links(&prefixed), ["Orders.customer → Customers.Key"]);
    let relabelled = with_customers(&prefixed, |stream| {
        stream.field_mut("Key").name = "Ours".into();
        stream.set_key("Ours");
    });
    assert_eq!(links(&relabelled), ["Orders.customer → Customers.Ours"]);
    assert_eq!(with_customers(&relabelled, |stream| *stream = plain.streams[0].stream.clone()), plain);

    assert_eq!(links(&keyed_by(&plain, "CONCAT(sourceField['id'], sourceField['name'])")), links(&plain));
    assert_eq!(links(&with_customers(&plain, |stream| stream.set_key("name"))), links(&plain));
}

#[test]
fn removing_a_stream_takes_its_links_and_unions() {
    let project = edit(&two_sources().1, json!({ "do": "remove-stream", "stream": "Web" }));
    assert_eq!((links(&project), project.unions.len()), (vec!["Orders.shop → Shop.id".into()], 0));
}

#[test]
fn settings_for_all_and_confirmations() {
    let mut project = two_sources().1;
    project.links.iter_mut().for_each(|link| link.guessed = true);
    project.streams.iter_mut().for_each(|entry| entry.category_guessed = true);
    for change in [
        json!({ "do": "set-all-refresh", "refresh": "full" }),
        json!({ "do": "set-all-connectors", "connector": "cloud-storage" }),
        json!({ "do": "confirm-link", "link": 1 }),
        json!({ "do": "confirm-category", "stream": "Web" }),
    ] {
        project = edit(&project, change);
    }
    project = with_customers(&project, |stream| stream.category = Category::Profile);
    let mut streams = project.streams.iter().map(|entry| &entry.stream);
    assert!(streams.all(|stream| (stream.refresh, stream.connector) == (Some(Refresh::Full), Connector::CloudStorage)));
    assert_eq!(Vec::from_iter(project.links.iter().map(|link| link.guessed)), [true, false, true]);
    assert_eq!(Vec::from_iter(project.streams.iter().map(|entry| entry.category_guessed)), [false, false, true]);
}

#[test]
fn an_edit_that_makes_no_sense_is_refused() {
    let project = two_sources().1;
    for (change, words) in [
        (json!({ "do": "remove-link", "link": 3 }), "no link number 4"),
        (json!({ "do": "remove-union", "union": 1 }), "no union number 2"),
        (json!({ "do": "allow-unmatched", "link": 0, "most": "some" }), "0% to 100%"),
        (json!({ "do": "prefix-keys", "union": 0, "prefixes": ["A"] }), "each of the 2 streams"),
        (json!({ "do": "prefix-keys", "union": 0, "prefixes": ["A", "A1"] }), "could still meet"),
    ] {
        assert_says(try_edit(&project, change).unwrap_err(), &[words]);
    }
}

#[test]
fn a_new_link_changes_a_guessed_type_and_never_a_settled_one() {
    let kinds = |to: Value, from: Value| {
        let mut project = shop(json!({ "fields": [to] }), json!({ "fields": [from] }));
        let link = project.links.remove(0);
        let project = edit(&project, json!({ "do": "add-link", "from": link.from, "to": link.to }));
        [0, 1].map(|stream| project.streams[stream].stream.fields[0].kind.name())
    };
    let field = |name, kind, guessed| json!({ "name": name, "type": kind, "guessed": guessed });
    assert_eq!(kinds(field("id", "number", true), field("customer", "text", true)), ["text", "text"]);
    assert_eq!(kinds(field("id", "number", false), field("customer", "text", true)), ["number", "number"]);
    assert_eq!(kinds(field("id", "number", false), field("customer", "text", false)), ["number", "text"]);
}

#[test]
fn source_prefixes_part_the_keys_and_change_no_other_count() {
    let (dropped, project) = two_sources();
    let before = dropped.check(&project);
    let prefixes = before.report().unions.remove(0).prefixes;
    assert_eq!(prefixes, ["SHOP_", "WEB_"]);

    for prefixes in [prefixes, vec![String::new(), "it's \\".into()]] {
        let prefixed = edit(&project, json!({ "do": "prefix-keys", "union": 0, "prefixes": prefixes }));
        assert_eq!(links(&prefixed)[2], "Web.friend Prefixed → Web.id Prefixed");
        let after = dropped.check(&prefixed);
        assert_eq!([&before, &after].map(|check| check.report().unions[0].shared_keys), [Some(2), Some(0)]);
        assert_eq!([0, 1, 2].map(|link| counts(&after, link)), [0, 1, 2].map(|link| counts(&before, link)));
        assert_eq!(after.report().streams[0].summary.as_ref().unwrap().rejected, 2, "a blank id stays null");
    }
}

#[test]
fn a_prefix_goes_on_a_formula_key_and_on_a_number() {
    let (dropped, mut project) = two_sources();
    project = keyed_by(&project, "'' + sourceField['id']");
    project.streams[2].stream.field_mut("shop").kind = FieldType::Number;
    let prefixed = edit(&project, json!({ "do": "prefix-keys", "union": 0, "prefixes": ["S", "W"] }));
    assert_eq!(counts(&dropped.check(&prefixed), 0), [1, 1, 0, 1]);
}
