//! Reads what a column holds from its name, in any language of the vocabulary.

use std::sync::LazyLock;

use hashbrown::HashMap;

use super::vocabulary::VOCABULARY;
use super::without_accent;

/// What a column's name says that it holds, roughly from the best material for a key to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    /// The row's own id: `id`, `key`, `uuid`.
    OwnId,
    /// An id of something: `order_id`.
    Id,
    /// A code or serial number: `sku`, `Trans No`.
    Code,
    /// The name says nothing that Rowcall knows.
    Unknown,
    /// An email address.
    Email,
    /// The name of a person, a company or a thing.
    Name,
    /// A day or a time.
    Date,
    /// A phone number.
    Phone,
    /// Part of an address, which may be digits and is no quantity: `zip`.
    Detail,
    /// One of a few classes: `type`, `size`, `country`.
    Category,
    /// A class that changes over a row's life: `status`, `stage`.
    Status,
    /// An amount or a count.
    Measure,
    /// Free text.
    Prose,
    /// When the row last changed.
    Modified,
}

/// A language of the vocabulary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    English,
    German,
    French,
    Spanish,
    Portuguese,
    Italian,
    Dutch,
    Japanese,
    Chinese,
    Korean,
}

impl Language {
    /// The language of the first word among `names` that is known and is not English too.
    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        // Portuguese for “date”, and far more often English.
        const AMBIGUOUS: &str = "data";
        let words = names.into_iter().flat_map(terms).filter(|word| word.len() > 3 && word != AMBIGUOUS);
        let mut languages = words.filter_map(|word| Some(look_up(&word)?.language));
        languages.find(|&language| language != Self::English).unwrap_or(Self::English)
    }

    /// Whether the main noun of a phrase comes first, as in `Code client`.
    fn is_head_first(self) -> bool {
        matches!(self, Self::French | Self::Spanish | Self::Portuguese | Self::Italian)
    }

    /// Whether its dates start with the year.
    pub fn writes_year_first(self) -> bool {
        matches!(self, Self::Japanese | Self::Chinese | Self::Korean)
    }
}

impl Purpose {
    /// Reads the purpose from the name's main noun or, where that is unknown, from its other words.
    pub fn of(name: &str) -> Self {
        let words = terms(name);
        let mentioned: Vec<Self> = words.iter().filter_map(|word| Some(look_up(word)?.purpose)).collect();
        let first_of = |purposes: &[Self]| purposes.iter().copied().find(|purpose| mentioned.contains(purpose));
        match head(&words) {
            Some(id @ (Self::OwnId | Self::Id)) => id,
            _ if mentioned.contains(&Self::Modified) => Self::Modified,
            Some(Self::Code) => first_of(&[Self::Phone, Self::Detail]).unwrap_or(Self::Code),
            Some(Self::Detail) => first_of(&[Self::Email]).unwrap_or(Self::Detail),
            Some(purpose) => purpose,
            None => {
                first_of(&[Self::Phone, Self::Detail, Self::Measure, Self::Prose, Self::Date]).unwrap_or(Self::Unknown)
            }
        }
    }

    /// The purpose by the name's main noun alone: `Net Amount` is a measure, but `Tax Office` is unknown.
    pub(crate) fn of_main_noun(name: &str) -> Self {
        head(&terms(name)).unwrap_or(Self::Unknown)
    }

    /// Whether any word of `name` has this purpose.
    pub(crate) fn is_mentioned_in(self, name: &str) -> bool {
        terms(name).iter().any(|word| look_up(word).is_some_and(|entry| entry.purpose == self))
    }

    /// Whether the column identifies something.
    pub fn identifies(self) -> bool {
        self <= Self::Code
    }
}

/// The purpose of the main noun among `words`, if it is known.
fn head(words: &[String]) -> Option<Purpose> {
    const LINKS: [&str; 10] = ["of", "de", "du", "des", "d", "del", "da", "do", "dos", "der"];
    const NUMBER: [&str; 6] = ["number", "no", "num", "#", "numero", "nombre"];
    const PER: [&str; 8] = ["per", "by", "in", "pro", "je", "par", "por", "en"];
    // `Price per Unit` is a price.
    if let Some(per) = words.iter().position(|word| PER.contains(&word.as_str()))
        && head(&words[..per]) == Some(Purpose::Measure)
    {
        return Some(Purpose::Measure);
    }
    let (first, last) = (words.first()?, words.last()?);
    let link = words[..words.len() - 1].iter().skip(1).position(|word| LINKS.contains(&word.as_str()));
    let is_english_link = link.is_some_and(|before| words[before + 1] == "of");

    // `Number of Children` and `num_orders` count things.
    let counts = is_english_link || last.len() > 3 && last.ends_with('s') && look_up(last).is_none();
    if NUMBER.contains(&first.as_str()) && counts {
        return Some(Purpose::Measure);
    }
    let at_end = look_up(last).filter(|_| link.is_none() || is_english_link);
    let candidates = [
        at_end.filter(|entry| !entry.language.is_head_first()),
        look_up(first).filter(|entry| entry.may_lead),
        link.and_then(|before| look_up(&words[before])),
        at_end,
    ];
    let purpose =
        candidates.into_iter().flatten().map(|entry| entry.purpose).find(|&found| found != Purpose::Unknown)?;
    let is_whole_word = DICTIONARY.contains_key(first.as_str());
    Some(if purpose == Purpose::Id && words.len() == 1 && is_whole_word { Purpose::OwnId } else { purpose })
}

#[derive(Clone, Copy)]
struct Entry {
    purpose: Purpose,
    /// The first language that has the word.
    language: Language,
    /// Whether some language puts it at the start of a name.
    may_lead: bool,
    /// Whether it counts at the end of a longer word.
    is_suffix: bool,
}

static DICTIONARY: LazyLock<HashMap<&str, Entry>> = LazyLock::new(|| {
    let mut dictionary = HashMap::new();
    for &(language, lists) in VOCABULARY {
        for &(purpose, list) in lists {
            for word in list.split_whitespace() {
                let new = Entry { purpose, language, may_lead: false, is_suffix: false };
                let entry = dictionary.entry(word.trim_start_matches('-')).or_insert(new);
                entry.may_lead |= language.is_head_first();
                entry.is_suffix |= word.starts_with(|c| c == '-' || is_cjk(c));
            }
        }
    }
    dictionary
});

/// The entry for `word`, or for its longest ending that has one.
fn look_up(word: &str) -> Option<Entry> {
    /// No word of the vocabulary has more bytes.
    const LONGEST: usize = 24;
    let mut endings = (word.len().saturating_sub(LONGEST)..word.len()).filter_map(|at| word.get(at..));
    DICTIONARY.get(word).copied().or_else(|| {
        let entry = endings.find_map(|ending| DICTIONARY.get(ending).filter(|entry| entry.is_suffix))?;
        Some(Entry { may_lead: false, ..*entry })
    })
}

/// The words of a name as the vocabulary spells them, without numbers or a unit in brackets at the end.
fn terms(name: &str) -> Vec<String> {
    let stem = name.split(['(', '（', '[']).next().filter(|stem| !stem.trim().is_empty()).unwrap_or(name);
    let plain: String = as_latin_1(stem).replace('°', "º").chars().filter_map(without_accent).collect();
    let mut terms = Vec::new();
    for word in super::words(&plain) {
        let chars: Vec<char> = word.replace('ß', "ss").chars().collect();
        let runs = chars.chunk_by(|&a, &b| (is_cjk(a), a.is_numeric()) == (is_cjk(b), b.is_numeric()));
        terms.extend(runs.filter(|run| !run[0].is_numeric()).map(String::from_iter));
    }
    // `C.P.` is one word, and `Version/s` is a plural.
    let is_letter = |term: &String| term.len() == 1 && term != "#";
    let joined = terms.chunk_by(|a, b| is_letter(a) && is_letter(b)).map(<[String]>::concat);
    joined.filter(|term| term != "s").collect()
}

/// `name` with each byte that was not UTF-8, which shows as `�F3`, read as the Latin-1 letter that it most often is.
/// Only the guesses see this, so that they are the same before and after the file's encoding is chosen.
fn as_latin_1(name: &str) -> String {
    let mut parts = name.split(char::REPLACEMENT_CHARACTER);
    let mut read = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let byte = part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        read.extend(byte.map(char::from));
        read.push_str(if byte.is_some() { &part[2..] } else { part });
    }
    read
}

/// Whether `c` is a Chinese, Japanese or Korean letter.
pub(crate) fn is_cjk(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')
}

/// Whether a column's name speaks of what its file is about, as `order_id` does in `Orders` and `Kundennummer` in
/// `Kunden 2026`.
pub(crate) fn names_subject(column: &str, file: &str) -> bool {
    let subjects = terms(file);
    let shares_stem = |word: &String, subject: &String| {
        let shared = word.chars().zip(subject.chars()).take_while(|(a, b)| a == b).count();
        let shorter = word.chars().count().min(subject.chars().count());
        if word.starts_with(is_cjk) { shared >= 2 } else { shared >= 3 && shared + usize::from(shorter > 4) >= shorter }
    };
    let mut nouns = terms(column).into_iter().filter(|word| !DICTIONARY.contains_key(word.as_str()));
    nouns.any(|word| subjects.iter().any(|subject| shares_stem(&word, subject)))
}

#[cfg(test)]
mod tests {
    use super::Purpose::*;
    use super::*;

    #[test]
    fn purposes() {
        for (purpose, names) in [
            (OwnId, "ID|Id__c|uuid|Identifiant|ＩＤ"),
            (Id, "orderID|CUSTOMERID|ProductKey|ID du client|id_pedido|顧客ID|Phone ID"),
            (
                Code,
                "Trans No|Order#|CostCenter|Kundennummer|Beleg-Nr.|Personalnr|C\u{fffd}F3digo|N° de commande|Nº pedido|Code client",
            ),
            (Code, "Número de cuenta|Código do produto|注文番号|商品コード|交易单号|Country of Origin Code"),
            (Unknown, "paid|Prepaid|Android|Max bid|Keyword|Campaign|Market Cap"),
            (Email, "Email Address|E-Mail|Correo electrónico|メールアドレス"),
            (Name, "Account Name|Nachname|Nom du compte|氏名"),
            (Date, "Date of Birth|Buchungsdatum|Date de valeur|Fecha valor|Data da compra|created_at|注文日|交易时间"),
            (Phone, "Customer_Phone1|Phone Number|Telefonnummer|Numéro de téléphone|TELÉFONO|電話番号|手机号"),
            (Detail, "Postal Code|PLZ|Code postal|Código postal|CEP|郵便番号|邮编|Hausnummer|C.P.|Fix Version/s"),
            (Category, "Size|Größe|Talla|Phone Type"),
            (Status, "Campaign status|Estado del pedido|订单状态"),
            (Measure, "AP Amount (£)|Number of Employees|num_orders|Price per unit|Gesamtbetrag|Montant TTC"),
            (
                Measure,
                "Preço unitário|Número de empleados|Nombre de places|Betrag in Währung|Skonto|合計金額|金额（元）",
            ),
            (Prose, "Verwendungszweck|Libellé|Concepto|摘要"),
            (Modified, "LastModifiedDate|Geändert am|更新日時"),
        ] {
            names.split('|').for_each(|name| assert_eq!(Purpose::of(name), purpose, "{name}"));
        }
    }

    #[test]
    fn the_vocabulary_is_spelt_as_names_are_read() {
        for word in DICTIONARY.keys() {
            assert_eq!(terms(word), [*word]);
        }
    }

    #[test]
    fn subjects() {
        for (column, file) in [("order_id", "Orders"), ("id_pedido", "Pedidos"), ("Kundennummer", "Kunden 2026")] {
            assert!(names_subject(column, file), "{column}");
        }
        for (column, file) in [("contract_id", "Contacts"), ("Store Code", "Codes"), ("id", "Ideas")] {
            assert!(!names_subject(column, file), "{column}");
        }
    }
}
