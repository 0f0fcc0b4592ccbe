//! The links, types and categories that are guessed, and those that must not be.

use rowcall::project::Project;
use rowcall::stream::Category;
use rowcall::value::FieldType;

use crate::support::*;

fn guess(files: &[(&str, String)]) -> Project {
    Dropped::new(files).guess()
}

/// Customers whose ids `id` spells, and orders whose column `column` refers to them as `reference` spells.
fn guessed_links(column: &str, id: impl Fn(usize) -> String, reference: impl Fn(usize) -> String) -> Vec<String> {
    links(&guess(&[
        ("customers.csv", table("id,city", 60, |n| format!("{},Oslo", id(n + 1)))),
        ("orders.csv", table(&format!("id,{column}"), 200, |n| format!("{},{}", n + 1, reference(n * 7 % 50 + 1)))),
    ]))
}

/// A small wholesaler, where nearly every column is small integers.
fn wholesaler() -> Project {
    guess(&[
        ("categories.csv", table("categoryID,categoryName", 8, |n| format!("{},Kind {n}", n + 1))),
        (
            "order_lines.csv",
            table("orderID,productID,quantity", 300, |n| format!("{},{},{}", n / 3 + 1, n % 40 + 1, n % 7 + 1)),
        ),
        (
            "orders.csv",
            table("orderID,employeeID,shipVia,orderDate", 100, |n| {
                format!("{},{},{},2026-01-15", n + 1, n % 9 + 1, n % 3 + 1)
            }),
        ),
        (
            "products.csv",
            table("productID,categoryID,unitsOnOrder,reorderLevel", 40, |n| {
                format!("{},{},{},{}", n + 1, n % 8 + 1, n % 11, n % 4)
            }),
        ),
        ("shippers.csv", table("shipperID,companyName", 3, |n| format!("{},Carrier {n}", n + 1))),
    ])
}

#[test]
fn among_small_integers_only_the_named_ones_are_links() {
    let project = wholesaler();
    let expected = [
        "Order_lines.orderID → Orders.orderID",
        "Order_lines.productID → Products.productID",
        "Orders.shipVia → Shippers.shipperID",
        "Products.categoryID → Categories.categoryID",
    ];
    assert_eq!(links(&project), expected);
    assert!(project.links.iter().all(|link| link.guessed));
}

#[test]
fn a_table_with_no_single_key_gets_a_joined_one_as_a_guess() {
    let project = wholesaler();
    let lines = project.stream("Order_lines").unwrap();
    let key = lines.field(lines.primary_key.as_ref().unwrap()).unwrap();
    assert_says(key.formula.as_ref().unwrap(), &["orderID", "productID"]);
    assert!(lines.key_guessed);
}

#[test]
fn guessed_types_agree_across_a_link() {
    let project = wholesaler();
    let kind = |stream, field| project.stream(stream).unwrap().field(field).unwrap().kind;
    assert_eq!(kind("Orders", "shipVia"), kind("Shippers", "shipperID"));
    assert_eq!(kind("Products", "reorderLevel"), FieldType::Number);
}

#[test]
fn a_name_links_numbers_only_if_it_names_the_stream() {
    let number = |n: usize| n.to_string();
    for column in ["customer_id", "CustomerId", "customerid", "cust_no", "billing_customer", "customer", "id_customer"]
    {
        assert_eq!(guessed_links(column, number, number), [format!("Orders.{column} → Customers.id")]);
    }
    for column in
        ["store_id", "quantity", "rating", "customer_age", "customer_type_id", "items_per_customer", "line_no"]
    {
        assert_eq!(guessed_links(column, number, number), [""; 0], "{column}");
    }
}

#[test]
fn a_name_is_not_enough_without_the_values() {
    assert_eq!(guessed_links("customer_id", |n| format!("C{n}"), |n| format!("Z{n}")), [""; 0]);
}

#[test]
fn particular_values_need_no_name_even_if_they_only_nearly_match() {
    let spellings: [&dyn Fn(usize) -> String; 6] = [
        &|n| format!("AW{n:05}"),
        &|n| format!("aw{n:05}"),
        &|n| format!("AW-{n:05}"),
        &|n| format!("NASAW{n:05}"),
        &|n| format!("AW{n:05}_EU"),
        &|n| format!("W{n:05}"),
    ];
    for spelling in spellings {
        assert_eq!(guessed_links("buyer", spellings[0], spelling), ["Orders.buyer → Customers.id"], "{}", spelling(1));
    }
    let word = |n: usize| format!("AL{}{}", char::from(b'A' + n as u8 % 26), char::from(b'A' + n as u8 / 26));
    assert_eq!(guessed_links("buyer", word, |n| format!("CRM_{}", word(n))).len(), 1);
    assert_eq!(
        guessed_links("buyer", |n| format!("0015g00000Ab{n:03}AAF"), |n| format!("0015g00000Ab{n:03}")).len(),
        1
    );
    assert_eq!(guessed_links("sold_to_no", |n| (n * 7_919).to_string(), |n| (n * 7_919).to_string()).len(), 1);

    assert_eq!(guessed_links("buyer", spellings[0], |n| format!("SO{n:05}")), [""; 0]);
    assert_eq!(guessed_links("store_id", spellings[0], |n| n.to_string()), [""; 0]);
    assert_eq!(guessed_links("customer_id", spellings[0], |n| n.to_string()).len(), 1);
}

#[test]
fn tables_that_number_their_own_rows_are_not_linked() {
    for key in ["id", "row_id", "customer_id"] {
        let file = |other: &str| table(&format!("{key},{other}"), 30, |n| format!("{},x", 10_001 + n));
        assert_eq!(
            links(&guess(&[("shop_customers.csv", file("city")), ("web_customers.csv", file("browser"))])),
            [""; 0],
            "{key}"
        );
    }
}

#[test]
fn one_to_one_links_lead_to_the_stream_that_others_refer_to() {
    let project = guess(&[
        ("births.csv", table("CID,born", 50, |n| format!("{}AW{n:05},1971-10-06", if n < 30 { "NAS" } else { "" }))),
        ("cust_info.csv", table("cst_id,cst_key", 50, |n| format!("{n},AW{n:05}"))),
        ("places.csv", table("CID,country,region", 50, |n| format!("AW-{n:05},NO,x"))),
        ("sales.csv", table("id,sls_cust_id", 200, |n| format!("S{n},{}", n % 50))),
    ]);
    let expected =
        ["Births.CID → Cust_info.cst_key", "Places.CID → Cust_info.cst_key", "Sales.sls_cust_id → Cust_info.cst_id"];
    assert_eq!(links(&project), expected);
}

#[test]
fn a_stream_may_refer_to_itself() {
    let staff = table("id,reportsTo,grade", 20, |n| format!("{},{},{}", n + 1, n / 5 + 1, n % 4 + 1));
    assert_eq!(links(&guess(&[("employees.csv", staff)])), ["Employees.reportsTo → Employees.id"]);
    let kinds = table("category_id,parent_category_id", 20, |n| format!("{},{}", n + 1, n / 5 + 1));
    assert_eq!(links(&guess(&[("categories.csv", kinds)])), ["Categories.parent_category_id → Categories.category_id"]);
    let copied = table("id,label", 20, |n| format!("K{n},k-{n}"));
    assert_eq!(links(&guess(&[("things.csv", copied)])), [""; 0]);
}

#[test]
fn a_category_is_a_marked_guess_that_rejects_no_row() {
    let category = |name: &str, day: &'static str| {
        let file = table("id,placed", 9, |n| format!("{n},{}", if n == 4 { day } else { "2026-01-15" }));
        let entry = guess(&[(name, file)]).streams.remove(0);
        assert!(entry.category_guessed);
        (entry.stream.category, entry.stream.event_time)
    };
    assert_eq!(category("customers.csv", ""), (Category::Profile, None));
    assert_eq!(category("orders.csv", "2026-01-16"), (Category::Engagement, Some("placed".into())));
    assert_eq!(category("orders.csv", ""), (Category::Other, None));
    assert_eq!(category("order_types.csv", "2026-01-16"), (Category::Other, None));
}

#[test]
fn short_codes_must_nearly_all_be_found() {
    let code = |n: usize| format!("{}{}", char::from(b'A' + (n % 26) as u8), char::from(b'A' + (n / 26) as u8));
    assert_eq!(guessed_links("state", code, |n| code(n + 30)), [""; 0]);
    assert_eq!(guessed_links("origin", code, code).len(), 1);
}

#[test]
fn one_salesforce_id_is_enough() {
    let id = |n| format!("0055g00000Ab{n:03}AAF");
    assert_eq!(guessed_links("OwnerId", id, |_| id(7)).len(), 1);
    assert_eq!(guessed_links("OwnerId", id, |_| id(777)), [""; 0]);
}

#[test]
fn ids_that_all_have_the_same_digits_are_found() {
    let id = |n: usize| format!("{}{}x163", char::from(b'a' + (n % 26) as u8), char::from(b'a' + (n / 26) as u8));
    assert_eq!(guessed_links("buyer", id, |n| id(n).to_uppercase()).len(), 1);
}

#[test]
fn a_table_of_pairs_refers_to_both_sides_whatever_its_key() {
    let dropped = Dropped::new(&[
        ("playlisttrack.csv", table("PlaylistId,TrackId", 90, |n| format!("{},{}", n / 30 + 1, n % 40 + 1))),
        ("playlist.csv", table("PlaylistId,Title", 3, |n| format!("{},x", n + 1))),
        ("track.csv", table("TrackId,Length", 50, |n| format!("{},x", n + 1))),
    ]);
    let streams = [("PlaylistTrack", "TrackId"), ("Playlist", "PlaylistId"), ("Track", "TrackId")];
    let unlinked = project(json!({ "streams": streams.map(|(name, key)| entry(name, json!({ "primaryKey": key }))) }));
    let linked = block_on(dropped.session.propose_links(
        unlinked.clone(),
        &dropped.assign(&unlinked),
        &rowcall::read::NoProgress,
    ));
    assert_eq!(
        links(&linked.unwrap()),
        ["PlaylistTrack.PlaylistId → Playlist.PlaylistId", "PlaylistTrack.TrackId → Track.TrackId"]
    );
}
