//! Which stream each file goes to.

use rowcall::project::{Project, ProjectStream};
use rowcall::read::NoProgress;

use crate::support::*;

const CUSTOMERS: &str = "customer_id,name,city\nC1,Ann,Oslo\nC2,Bo,Rome\n";
const ORDERS: &str = "order_id,customer_id,total\nO1,C1,5\nO2,C1,6\nO3,C2,7\n";

/// `Orders: a.csv b.csv`, for each stream.
fn assigned(dropped: &Dropped, project: &Project) -> Vec<String> {
    let line = |(entry, found): (&ProjectStream, rowcall::project::StreamFiles)| {
        found.files.iter().fold(format!("{}:", entry.name()), |line, file| format!("{line} {file}"))
    };
    project.streams.iter().zip(dropped.assign(project).streams).map(line).collect()
}

fn guessed(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<String> {
    let dropped = Dropped::new(files);
    let paths = Vec::from_iter(files.iter().map(|(path, _)| (*path).to_owned()));
    let (project, grouped) = (dropped.guess(), block_on(dropped.session.group_files(&paths)).unwrap());
    assert_eq!(Vec::from_iter(dropped.assign(&project).streams.into_iter().map(|stream| stream.files)), grouped.groups);
    assigned(&dropped, &project)
}

fn january() -> Project {
    Dropped::new(&[("jan/customers.csv", CUSTOMERS), ("jan/orders-01.csv", ORDERS)]).guess()
}

#[test]
fn like_columns_form_one_stream_and_unlike_ones_their_own() {
    let reordered = "Total,order_id,customer_id\n8,O4,C2\n";
    let wider = "order_id,customer_id,total,note\nO5,C1,5,x\n";
    let files =
        [("customers.csv", CUSTOMERS), ("orders-01.csv", ORDERS), ("late.csv", reordered), ("orders-02.csv", wider)];
    assert_eq!(guessed(&files), ["Customers: customers.csv", "Orders: orders-01.csv late.csv orders-02.csv"]);
}

#[test]
fn tables_that_share_most_columns_stay_apart() {
    let file = |id: &str| format!("{id},company,contact,address,city,region,country,phone\n1,a,b,c,d,e,f,g\n");
    assert_eq!(guessed(&[("customers.csv", file("customerID")), ("suppliers.csv", file("supplierID"))]).len(), 2);
}

#[test]
fn unlike_files_of_one_name_get_a_name_each() {
    assert_eq!(guessed(&[("t 1.csv", CUSTOMERS), ("t 7.csv", ORDERS)]), ["T: t 1.csv", "T 7: t 7.csv"]);
    assert_eq!(
        guessed(&[("crm/data.csv", CUSTOMERS), ("erp/data.csv", ORDERS)]),
        ["Data: crm/data.csv", "Data 2: erp/data.csv"]
    );
}

#[test]
fn a_zip_and_a_workbook_are_folders() {
    let packed = zip(&[("in/customers.csv", CUSTOMERS), ("orders.csv", ORDERS), ("README.txt", "Hello")]);
    let book = workbook(&[
        ("Customers", CUSTOMERS),
        ("Empty", ""),
        ("Jan", ORDERS),
        ("Feb", "order_id,customer_id,total\nO4,C2,1"),
    ]);
    for (file, streams, rows) in [
        (("all.zip", packed), ["Customers: all.zip/in/customers.csv", "Orders: all.zip/orders.csv"], 3),
        (("all.xlsx", book), ["Customers: all.xlsx/Customers", "Jan: all.xlsx/Jan all.xlsx/Feb"], 4),
    ] {
        let dropped = Dropped::new(&[file]);
        let project = dropped.guess();
        assert_eq!(assigned(&dropped, &project), streams);
        let check = dropped.check(&project);
        assert_eq!(counts(&check, 0), [rows, 0, 0, 0]);
        let notices = check.report().streams.into_iter().flat_map(|stream| stream.notices);
        let warnings = notices.filter(|notice| notice.severity == rowcall::rules::Severity::Warning);
        assert_eq!(
            Vec::from_iter(warnings.map(|notice| notice.message)),
            [""; 0],
            "every part is read, so none is missed"
        );
    }
}

#[test]
fn a_workbook_of_one_sheet_is_one_file() {
    assert_eq!(guessed(&[("orders.xlsx", workbook(&[("Sheet1", ORDERS)]))]), ["Orders: orders.xlsx"]);
}

#[test]
fn what_is_no_table_is_listed_with_the_reason() {
    let dropped =
        Dropped::new(&[("orders.csv", ORDERS), ("notes.pdf", "%PDF"), ("empty.csv", ""), ("bad.zip", "PK\x03\x04")]);
    let project = dropped.guess();
    assert_eq!(assigned(&dropped, &project), ["Orders: orders.csv"]);
    let reasons: Vec<String> =
        dropped.assign(&project).unassigned.into_iter().filter_map(|file| file.unusable).collect();
    assert_says(
        reasons.join("\n"),
        &["notes.pdf is not named like a table", "empty.csv is empty", "bad.zip is damaged"],
    );
}

#[test]
fn next_months_files_are_found_by_name_and_then_by_columns() {
    let (project, february) = (january(), Dropped::new(&[("feb/x.csv", ORDERS), ("feb/customers.csv", "other\n1\n")]));
    assert_eq!(assigned(&february, &project), ["Customers: feb/customers.csv", "Orders: feb/x.csv"]);
    let found = february.assign(&project).streams;
    assert_eq!(
        Vec::from_iter(found.iter().map(|stream| (stream.by_columns, stream.missing.len()))),
        [(false, 0), (true, 0)]
    );
}

#[test]
fn a_missing_file_is_listed_and_a_strange_one_is_not_forced_in() {
    let dropped =
        Dropped::new(&[("customers.csv", CUSTOMERS), ("returns.csv", "return_id,customer_id,total\nR1,C1,1\n")]);
    let found = dropped.assign(&january());
    assert_eq!(found.streams[1].missing, ["jan/orders-01.csv"]);
    assert_eq!((found.unassigned[0].file.to_string(), &found.unassigned[0].unusable), ("returns.csv".into(), &None));

    let report = dropped.check(&january()).report();
    assert_eq!(
        [report.passes, report.streams[0].passes, report.streams[1].passes, report.links[0].passes],
        [false, true, false, false]
    );
    assert!(report.links[0].counts.is_none());
}

#[test]
fn half_a_batch_does_not_pass() {
    let mut project = project(json!({ "streams": [entry("A", json!({}))] }));
    project.streams[0].files.push("b.csv".into());
    let stream = Dropped::new(&[("a.csv", "id\n1\n")]).check(&project).report().streams.remove(0);
    assert_eq!((stream.passes, stream.summary.unwrap().records), (false, 1));
    assert_says(stream.worst.unwrap(), &["b.csv"]);
}

#[test]
fn streams_with_the_same_columns_are_told_apart_by_name_or_not_at_all() {
    let mut project = project(json!({ "streams": [entry("Shop", json!({})), entry("Web", json!({}))] }));
    (project.streams[0].files, project.streams[1].files) =
        (vec!["jan/shop/people.csv".into()], vec!["jan/web/people.csv".into()]);
    let on = |paths: &[&str]| {
        assigned(&Dropped::new(&Vec::from_iter(paths.iter().map(|&path| (path, "id\n1\n")))), &project)
    };
    assert_eq!(
        on(&["feb/web/people.csv", "feb/shop/people.csv"]),
        ["Shop: feb/shop/people.csv", "Web: feb/web/people.csv"]
    );
    assert_eq!(on(&["web-2026-02.csv"]), ["Shop:", "Web: web-2026-02.csv"]);
    assert_eq!(on(&["people.csv"]), ["Shop:", "Web:"]);
}

#[test]
fn a_bare_wildcard_does_not_take_another_folders_files() {
    let mut project = january();
    project.streams[1].files = vec!["orders/*.csv".into()];
    assert_eq!(
        assigned(&Dropped::new(&[("feb/people.csv", CUSTOMERS)]), &project),
        ["Customers: feb/people.csv", "Orders:"]
    );
}

#[test]
fn a_pattern_leaves_the_earlier_load_out_of_the_batch() {
    let mut project = january();
    (project.streams[1].files, project.streams[1].earlier) =
        (vec!["orders-*.csv".into()], vec!["orders-01.csv".into()]);
    let dropped = Dropped::new(&[("orders-01.csv", ORDERS), ("orders-02.csv", ORDERS)]);
    assert_eq!(assigned(&dropped, &project)[1], "Orders: orders-02.csv");
}

#[test]
fn a_name_with_wildcards_in_it_names_only_itself() {
    assert_eq!(guessed(&[("a[1].csv", CUSTOMERS), ("a1.csv", ORDERS)]), ["A[1]: a[1].csv", "A1: a1.csv"]);
}

#[test]
fn more_files_join_a_stream_or_start_one_and_a_removed_guess_stays_removed() {
    let unlinked = edit(&january(), json!({ "do": "remove-link", "link": 0 }));
    let dropped = Dropped::new(&[
        ("jan/customers.csv", CUSTOMERS),
        ("jan/orders-01.csv", ORDERS),
        ("more.csv", "order_id,customer_id,total\nO4,C1,5\n"),
        ("returns.csv", "id,order_id\n1,O1\n2,O1\n"),
    ]);
    let project = dropped.adopt(unlinked);
    assert_eq!(assigned(&dropped, &project)[1..], ["Orders: jan/orders-01.csv more.csv", "Returns: returns.csv"]);
    assert_eq!(links(&project), ["Returns.order_id → Orders.order_id"]);
}

#[test]
fn a_file_can_be_moved_out_and_back() {
    let dropped = Dropped::new(&[("shop.csv", CUSTOMERS), ("web.csv", CUSTOMERS)]);
    let moved = |project: &Project, to| {
        block_on(dropped.session.move_file(project.clone(), dropped.assign(project), "web.csv", to, &NoProgress))
            .unwrap()
    };
    let mut together = dropped.guess();
    together.streams[0].files = vec!["*.csv".into()];
    let apart = moved(&together, None);
    assert_eq!(assigned(&dropped, &apart), ["Shop: shop.csv", "Web: web.csv"]);
    assert_eq!(assigned(&dropped, &moved(&apart, Some("Shop"))), ["Shop: shop.csv web.csv"]);
}

#[test]
fn lists_of_different_things_stay_apart_and_a_doubtful_merge_is_said() {
    let list = "id,name\n1,a\n";
    assert_eq!(guessed(&[("customers.csv", list), ("products.csv", list)]).len(), 2);
    assert_eq!(guessed(&[("old_customers.csv", list), ("customers_web.csv", list)]).len(), 1);
    let dropped = Dropped::new(&[("customer.csv", list), ("product.csv", list)]);
    assert_says(&dropped.check(&dropped.guess()).report().remarks[0], &["product.csv", "one stream"]);
}
