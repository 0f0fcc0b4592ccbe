//! Names of fields: how Data 360 spells them, what they say of a column, and what a misspelt one probably meant.

mod purpose;
mod vocabulary;

pub use purpose::Purpose;
pub(crate) use purpose::{Language, is_cjk, names_subject};

/// The API name that Data 360 gives a header: `Check-in Date` becomes `Check_in_Date__c`.
pub fn api_name(header: &str) -> String {
    let header = header.strip_suffix("__c").unwrap_or(header);
    let words: Vec<&str> = header.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    // A header in another script has no ASCII to keep, and two such headers must not share a name.
    let stem = if words.is_empty() { header.trim().to_owned() } else { words.join("_") };
    stem + "__c"
}

/// A name without its case and padding, to recognise a header that was typed a little differently.
pub fn fold(name: &str) -> String {
    name.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}').to_lowercase()
}

/// The plain letter for an accented Latin or a full-width one. A combining accent has none.
pub(crate) fn without_accent(c: char) -> Option<char> {
    const ACCENTED: &str = "áàâãäåāăąçćčďđéèêëēėęěğíìîïīıłľñńňóòôõöøōőřśşšșťţțúùûüūůűýÿźżž";
    const PLAIN: &[u8] = b"aaaaaaaaacccddeeeeeeeegiiiiiillnnnoooooooorsssstttuuuuuuuyyzzz";
    match c {
        '\u{c0}'..='\u{21b}' => {
            let place = ACCENTED.chars().position(|accented| c.to_lowercase().eq([accented]));
            let plain = place.map_or(c, |place| char::from(PLAIN[place]));
            Some(if c.is_uppercase() { plain.to_ascii_uppercase() } else { plain })
        }
        '\u{300}'..='\u{36f}' => None,
        '！'..='～' => char::from_u32(u32::from(c) - u32::from('！') + u32::from('!')),
        _ => Some(c),
    }
}

/// The words of a name, in lower case: `orderID` and `Order_id` both give `order` and `id`.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lower = false;
    for c in name.strip_suffix("__c").unwrap_or(name).chars() {
        if after_lower && c.is_uppercase() || c == '#' {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() || c == '#' { c } else { ' ' });
        after_lower = c.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// The candidate that `wrong` is most likely a misspelling of, if any is close.
pub fn nearest<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// Edit distance is quadratic, and no real name needs more than this to be told from another.
    const COMPARED: usize = 80;
    let fold = |name: &str| name.trim().chars().take(COMPARED).flat_map(char::to_lowercase).collect::<String>();
    let wrong = fold(wrong);
    let allowed = wrong.chars().count().div_ceil(3);
    candidates
        .into_iter()
        .map(|candidate| (strsim::osa_distance(&wrong, &fold(candidate)), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn api_names() {
        assert_eq!(api_name("Check-in Date"), "Check_in_Date__c");
        assert_eq!(api_name(" Amount (£) "), "Amount__c");
        assert_eq!(api_name("Region__c"), "Region__c");
        assert_eq!(api_name("名前"), "名前__c");
    }

    #[test]
    fn accents() {
        let plain: String = "ÁąçđěğıľňőřșțűÿŽ×ßＡ".chars().filter_map(without_accent).collect();
        assert_eq!(plain, "AacdegilnorstuyZ×ßA");
    }

    #[test]
    fn nearest_names() {
        assert_eq!(nearest("ordr_id", ["order_date", "order_id"]), Some("order_id"));
        assert_eq!(nearest("EMAIL", ["email"]), Some("email"));
        assert_eq!(nearest("colour", ["order_id"]), None);
    }
}
