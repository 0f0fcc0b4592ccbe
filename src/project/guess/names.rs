//! What the name of a column says that it refers to.

use crate::names::words;

/// Words that say that a column holds ids, and not of what.
#[rustfmt::skip]
const ID_WORDS: &[&str] = &[
    "#", "by", "code", "fk", "guid", "id", "identifier", "key", "no", "nr", "num", "number", "pk", "ref", "reference",
    "sk", "uuid", "via",
];
/// Words in a file's name that do not say what its rows are.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "all", "clean", "crm", "data", "dataset", "dim", "dimension", "erp", "export", "extract", "fact", "file", "final",
    "full", "info", "latest", "list", "master", "new", "raw", "ready", "sample", "table",
];
/// Words for a row's id in another system.
const SYSTEMS: &[&str] =
    &["alt", "crm", "erp", "ext", "external", "legacy", "salesforce", "sap", "sf", "sfdc", "source"];
const SUPERIORS: &[&str] = &["boss", "manager", "mgr", "reports", "reportsto", "supervisor"];
const STAFF: &[&str] = &["agent", "employee", "people", "person", "rep", "staff", "user", "worker"];

/// How clearly a column's name points at a field, from not at all to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameMatch {
    None,
    /// By a short form or a role: `shipVia` and Shippers, `manager_id` and Employees.
    Hint,
    /// By the field's name: `cust_no` and `cust_id`.
    Field,
    /// By the stream's name: `customer_id` and Customers.
    Stream,
}

/// A column's name, taken apart.
pub struct ColumnName {
    /// Its words, but for those that only say "id".
    words: Vec<String>,
    /// Whether it had such a word.
    says_id: bool,
}

impl ColumnName {
    pub fn new(name: &str) -> Self {
        let mut words = words(name);
        let count = words.len();
        words.retain(|word| !ID_WORDS.contains(&word.as_str()));
        let mut says_id = words.len() < count;
        words.retain(|word| word.contains(char::is_alphabetic));
        // `customerid`, but not `paid`.
        if let Some(last) = words.last_mut().filter(|last| !says_id && last.len() > 5 && last.ends_with("id")) {
            last.truncate(last.len() - 2);
            says_id = true;
        }
        Self { words, says_id }
    }

    /// What it holds ids of: `customer` in `billing_customer_id`. `units_on_order` and `order_count` have none.
    pub fn noun(&self) -> Option<&str> {
        self.words.last().filter(|_| self.says_id || self.words.len() <= 2).map(String::as_str)
    }

    /// Whether it is named as an id of the rows of the stream with these nouns, whose key is named `key`.
    pub fn is_own_id(&self, nouns: &[String], key: Option<&Self>) -> bool {
        let Some(noun) = self.noun() else { return self.says_id };
        let mut own = nouns.iter().map(String::as_str).chain(key.and_then(Self::noun));
        !self.has("parent") && (SYSTEMS.contains(&noun) || own.any(|other| are_related(noun, other)))
    }

    /// Whether it is named after the stream with these nouns, if only by a short form.
    pub fn names_stream(&self, nouns: &[String]) -> bool {
        self.noun().is_some_and(|noun| nouns.iter().any(|other| are_related(noun, other)))
    }

    /// How clearly it points at the field `target` of the stream with these nouns, which may be its own.
    pub fn points_at(&self, target: &Self, nouns: &[String], is_own_stream: bool) -> NameMatch {
        let is_role = is_own_stream && self.has("parent")
            || SUPERIORS.iter().any(|word| self.has(word)) && nouns.iter().any(|noun| is_one_of(noun, STAFF));
        match self.noun() {
            Some(noun) if nouns.iter().any(|other| singular(noun) == singular(other)) => NameMatch::Stream,
            Some(noun) if target.noun() == Some(noun) && !SYSTEMS.contains(&noun) => NameMatch::Field,
            Some(noun)
                if self.says_id
                    && (self.names_stream(nouns)
                        || target.noun().is_some_and(|other| are_related(noun, other) && !SYSTEMS.contains(&noun))) =>
            {
                NameMatch::Hint
            }
            Some(_) if is_role => NameMatch::Hint,
            _ => NameMatch::None,
        }
    }

    fn has(&self, word: &str) -> bool {
        self.words.iter().any(|own| own == word)
    }
}

/// What a stream's name says that its rows are: its last telling word, and any plural before it.
/// `Customers_web` holds customers, but `Order_details` holds no orders.
pub fn stream_nouns(name: &str) -> Vec<String> {
    let mut words = words(name);
    words.retain(|word| word.contains(char::is_alphabetic) && !FILLERS.contains(&word.as_str()));
    let last = words.pop();
    words.into_iter().filter(|word| word.ends_with('s') && word != "sales").chain(last).collect()
}

/// Whether two files are named after different things, as Customers and Products are and January and February are not.
pub fn are_different_things(a: &str, b: &str) -> bool {
    let (a, b) = (stream_nouns(a), stream_nouns(b));
    let is_thing = |nouns: &[String]| nouns.iter().any(|noun| noun.len() > 3 && noun.ends_with('s'));
    is_thing(&a) && is_thing(&b) && !a.iter().any(|noun| b.iter().any(|other| are_related(noun, other)))
}

/// Whether `word`, or its singular, is in `list`.
pub fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|listed| singular(listed) == singular(word))
}

/// What a word and its plural have in common.
fn singular(word: &str) -> &str {
    let stem = word.strip_suffix("ies").or_else(|| word.strip_suffix("es")).unwrap_or(word);
    stem.trim_end_matches(['s', 'e', 'y'])
}

/// Whether one word is the other or a short form of it: `cust` or `cst` for `customers`.
fn are_related(a: &str, b: &str) -> bool {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let mut letters = long.chars();
    let is_contraction = !short.chars().skip(1).any(|c| "aeiou".contains(c))
        && short.chars().next() == long.chars().next()
        && short.chars().all(|c| letters.any(|other| other == c));
    singular(a) == singular(b) || short.len() >= 3 && (long.starts_with(short) || is_contraction)
}
