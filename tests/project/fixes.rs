//! A near miss comes with its fix, and a changed key with the same change for the other side.

use rowcall::project::{FixKind, LinkFix, Project};
use rowcall::read::NoProgress;

use crate::edits::keyed_by;
use crate::support::*;

/// The fixes of the first link. Each one's counts are held to a check of its project file in a new session.
fn fixes(project: &Project, ids: &[&str], references: &[&str]) -> Vec<LinkFix> {
    let dropped = shop_files(ids, references);
    let fixes = block_on(dropped.session.fixes(&dropped.check(project), 0, &NoProgress)).unwrap();
    for fix in &fixes {
        let saved = read(&serde_json::from_str(&fix.project.to_json()).unwrap()).unwrap();
        let link = shop_files(ids, references).check(&saved).report().links.remove(0);
        assert_eq!(link.fixed.map(|fixed| fixed.counts).or(link.counts).unwrap(), fix.after);
    }
    fixes
}

#[test]
fn each_near_miss_is_fixed_on_the_fewest_sides_and_blanks_stay_blank() {
    let cases: [(&[&str], &[&str], &str); 17] = [
        (&["A1", "B1"], &["a1", "B1"], "Orders"),
        (&["a1", "b1"], &["A1", "b1"], "Orders"),
        (&["Ab", "Cd"], &["aB", "Cd"], "Customers Orders"),
        (&["A1", "B1"], &[" A1", "B1"], "Orders"),
        (&["A1 ", "B1"], &["A1"], "Customers"),
        (&["007", "123"], &["7", "123"], "Orders"),
        (&["7", "0"], &["007", "00"], "Orders"),
        (&["07", "008"], &["7", "008"], "Customers Orders"),
        (&["0015g00000AbCd1"], &["0015g00000AbCd1AAF"], "Orders"),
        (&["0015g00000AbCd1AAF"], &["0015g00000AbCd1"], "Customers"),
        (&["KD1", "KD2"], &["KD-1", "K'D\\2"], "Orders"),
        (&["AC_BR"], &["AC-BR"], "Customers Orders"),
        (&["A1", "B1"], &["é'A1", "B1"], "Orders"),
        (&["X_A1", "X_B1"], &["A1", "X_B1"], "Orders"),
        (&["X_A1"], &["A1"], "Orders"),
        (&["1", "2"], &["1.0", "2"], "Orders"),
        (&["A1-EU", "B1-EU"], &["A1", "B1-EU"], "Orders"),
    ];
    for (ids, references, streams) in cases {
        let fixes = fixes(&shop(json!({}), json!({})), ids, &[references, &[""]].concat());
        let fix = fixes.first().unwrap_or_else(|| panic!("{references:?} has no fix"));
        assert_eq!(four(&fix.after), [references.len() as u64, 1, 0, 0], "{references:?}");
        assert_eq!(
            Vec::from_iter(fix.formulas.iter().map(|added| &added.stream[..])).join(" "),
            streams,
            "{references:?}"
        );
        assert_eq!(fix.cautions, [""; 0], "{references:?}");
        assert_eq!(fix.project.streams[0].stream.primary_key.as_deref(), Some("id"));
    }
}

#[test]
fn a_number_that_lost_its_zeros_gets_them_back() {
    let fix = fixes(&shop(json!({}), typed("customer", "number")), &["00017", "12345"], &["17", "12345", ""]).remove(0);
    assert_eq!(
        (four(&fix.after), &fix.label[..]),
        ([2, 1, 0, 0], "Pad “customer” of Orders with zeros to 5 characters")
    );
}

#[test]
fn padding_can_be_a_rewrite_too() {
    let fixes = fixes(&shop(json!({}), json!({})), &["A1"], &["A1 ", "none"]);
    assert_eq!(
        Vec::from_iter(fixes.iter().map(|fix| (fix.kind, &fix.headline[..]))),
        [FixKind::Formula, FixKind::Rewrite].map(|kind| (kind, "1 of 2 rows matches (50%)"))
    );
}

#[test]
fn a_fix_that_makes_two_parents_alike_says_so() {
    assert_says(
        fixes(&shop(json!({}), json!({})), &["Ab", "aB"], &["ab"])[0].cautions.concat(),
        &["1 value of Customers.id"],
    );
}

#[test]
fn nothing_is_offered_for_plain_orphans() {
    assert!(fixes(&shop(json!({}), json!({})), &["A1"], &["A1", "Z9"]).is_empty());
}

#[test]
fn a_changed_key_shows_what_it_breaks_and_offers_the_same_change() {
    let (ids, references) = (["a1", "b2"], ["a1", "b2", "b2", ""]);
    let (dropped, before) = (shop_files(&ids, &references), shop(json!({}), json!({})));
    for formula in ["CONCAT('CRM_', sourceField['id'])", "MD5(UPPER(sourceField[\"id\"])) + LEN(id)"] {
        let after = keyed_by(&before, formula);
        let broken = dropped.check(&after).broken_since(&dropped.check(&before));
        assert_eq!(broken[0].message, "Orders.customer → Customers.Key: 3 more rows find no match.");

        let fixes = fixes(&after, &ids, &references);
        assert_eq!((fixes.len(), four(&fixes[0].after)), (1, [3, 1, 0, 0]), "{formula}");
        assert!(dropped.check(&fixes[0].project).broken_since(&dropped.check(&before)).is_empty());
    }
}

#[test]
fn a_second_change_of_the_key_is_mirrored_from_the_column_again() {
    let first =
        fixes(&keyed_by(&shop(json!({}), json!({})), "'A_' + sourceField['id']"), &["1"], &["1"]).remove(0).project;
    let second = fixes(&keyed_by(&first, "'B_' + sourceField['id']"), &["1"], &["1"]).remove(0);
    assert_eq!(four(&second.after), [1, 0, 0, 0]);
    assert_eq!(second.project.streams[1].stream.fields.len(), 1, "the first mirror is replaced, not left behind");
}
