//! Finds the one difference in spelling that keeps the most orphans of a link from matching.
//!
//! It needs text, so for as long as it runs it holds each different value of the orphans and of their parents.

use std::borrow::Cow;
use std::cmp::Reverse;

use hashbrown::HashMap;
use serde::Serialize;

use super::digest::Digest;
use super::join::{JoinSides, LinkSamples, SAMPLES};
use super::values::ValueCode;
use crate::Result;
use crate::project::transform::Transform;
use crate::read::Progress;
use crate::value::heuristics::like_salesforce_id;

/// A longer value is no id, and is left out.
const MAX_VALUE_BYTES: usize = 255;
/// The longest prefix or suffix that is looked for.
const MAX_AFFIX_BYTES: usize = 32;

/// A difference in spelling between the two sides of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum NearMissCause {
    /// `cu1` against `CU1`.
    Case,
    /// White space around the value.
    Padding,
    /// `17` against `00017`.
    LeadingZeros,
    /// A Salesforce id of 15 characters against the same with 18.
    SalesforceId,
    /// `KD-100` against `KD100`.
    Punctuation,
    /// `ERP_100` against `100`.
    Prefix,
    /// `100.0` against `100`.
    Suffix,
}

/// The difference that keeps the most orphans from matching.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct NearMiss {
    /// What differs.
    pub cause: NearMissCause,
    /// How many orphans would match without that difference.
    pub matched: u64,
}

/// A near miss, and what would take it away.
pub struct Diagnosis {
    pub near_miss: NearMiss,
    pub samples: LinkSamples,
    /// What to do to the `from` values, and to the `to` values.
    pub transforms: [Option<Transform>; 2],
}

/// Texts end to end in one allocation.
#[derive(Default)]
struct Texts {
    text: String,
    ends: Vec<usize>,
}

impl Texts {
    /// Adds a text unless it is too long, and says whether it did.
    fn push(&mut self, text: &str) -> bool {
        let fits = text.len() <= MAX_VALUE_BYTES;
        if fits {
            self.text.push_str(text);
            self.ends.push(self.text.len());
        }
        fits
    }

    fn get(&self, place: u32) -> &str {
        let start = place.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.text[start..self.ends[place as usize]]
    }

    fn iter(&self) -> impl Iterator<Item = (u32, &str)> {
        (0..self.ends.len() as u32).map(|place| (place, self.get(place)))
    }

    /// Which lengths occur.
    fn lengths(&self) -> [bool; MAX_VALUE_BYTES + 1] {
        let mut lengths = [false; MAX_VALUE_BYTES + 1];
        self.iter().for_each(|(_, text)| lengths[text.len()] = true);
        lengths
    }
}

/// The orphans that one cause explains.
struct Explained {
    cause: NearMissCause,
    rows: u64,
    /// The place of each such orphan, and of the parent that it would match.
    pairs: Vec<(u32, u32)>,
    /// For a prefix or a suffix: its text, and whether it is the orphans that have it.
    affix: Option<(String, bool)>,
}

struct Search {
    orphans: Texts,
    /// How many rows have each of `orphans`.
    rows: Vec<u32>,
    parents: Texts,
    /// Whether some rows match as they are.
    has_matches: bool,
}

/// Diagnoses the `orphans` of a link in which `matched` rows match.
pub async fn diagnose(
    sides: &JoinSides,
    orphans: &[ValueCode],
    matched: u64,
    progress: &dyn Progress,
) -> Result<Option<Diagnosis>> {
    use NearMissCause::*;
    // Numbers and dates are compared by value, so they have no spelling to differ in.
    if orphans.is_empty() || !sides.from.kind.is_text() && !sides.to.kind.is_text() {
        return Ok(None);
    }
    let mut search =
        Search { orphans: Texts::default(), rows: Vec::new(), parents: Texts::default(), has_matches: matched > 0 };
    let mut add_orphan = |code: ValueCode, text: &str| {
        search.rows.extend(search.orphans.push(text).then(|| sides.from.values.loaded[code as usize]));
    };
    sides.from.visit_texts(orphans.iter().copied(), progress, &mut add_orphan).await?;
    for side in sides.parents() {
        let loaded = side.values.loaded_values().map(|(code, _)| code);
        side.visit_texts(loaded, progress, &mut |_, text| _ = search.parents.push(text)).await?;
    }

    let (all, mut best) = (search.rows.iter().map(|&rows| u64::from(rows)).sum::<u64>(), None::<Explained>);
    for cause in [Case, Padding, LeadingZeros, SalesforceId, Punctuation, Prefix, Suffix] {
        let to_beat = best.as_ref().map_or(0, |best| best.rows);
        if to_beat == all {
            break;
        }
        let explained =
            if matches!(cause, Prefix | Suffix) { search.by_affix(cause) } else { Some(search.by_form(cause)) };
        best = explained.filter(|explained| explained.rows > to_beat).or(best);
        progress.report(1, 1).await?;
    }
    Ok(best.map(|best| search.diagnosis(best)))
}

/// A value without the difference that `cause` names.
#[inline]
fn normal_form(cause: NearMissCause, text: &str) -> Cow<'_, str> {
    let is_mark = |c: char| !c.is_alphanumeric();
    match cause {
        NearMissCause::Case if text.bytes().any(|byte| byte.is_ascii_lowercase() || !byte.is_ascii()) => {
            text.to_uppercase().into()
        }
        NearMissCause::Padding => text.trim().into(),
        NearMissCause::LeadingZeros => match text.trim_start_matches('0') {
            "" => "0".into(),
            rest => rest.into(),
        },
        NearMissCause::SalesforceId if like_salesforce_id(text) => text[..15].into(),
        NearMissCause::Punctuation if text.contains(is_mark) => text.replace(is_mark, "").into(),
        _ => text.into(),
    }
}

impl Search {
    fn explained(&self, cause: NearMissCause, pairs: Vec<(u32, u32)>, affix: Option<(String, bool)>) -> Explained {
        let rows = pairs.iter().map(|&(orphan, _)| u64::from(self.rows[orphan as usize])).sum();
        Explained { cause, rows, pairs, affix }
    }

    /// The orphans that have a parent's [`normal_form`].
    #[inline(never)]
    fn by_form(&self, cause: NearMissCause) -> Explained {
        let form = |text| Some(normal_form(cause, text)).filter(|form| !form.is_empty()).map(|form| Digest::of(&form));
        let mut parent_of: HashMap<Digest, Option<u32>> =
            self.orphans.iter().filter_map(|(_, text)| Some((form(text)?, None))).collect();
        for (parent, text) in self.parents.iter() {
            if let Some(found) = form(text).and_then(|form| parent_of.get_mut(&form)) {
                found.get_or_insert(parent);
            }
        }
        let pair = |(orphan, text)| Some((orphan, parent_of[&form(text)?]?));
        self.explained(cause, self.orphans.iter().filter_map(pair).collect(), None)
    }

    /// The orphans that one prefix, or one suffix, on either side keeps from matching: the most that any does.
    #[inline(never)]
    fn by_affix(&self, cause: NearMissCause) -> Option<Explained> {
        let mut tallies: HashMap<(&str, bool), (u64, usize)> = HashMap::new();
        self.visit_affixes(cause, &mut |affix, (orphan, _)| {
            let (rows, values) = tallies.entry(affix).or_default();
            (*rows, *values) = (*rows + u64::from(self.rows[orphan as usize]), *values + 1);
        });
        // 19 is 9 with a 1 in front by chance. Digits are an affix only where they explain a link that is wholly broken.
        let is_credible = |affix: &str, values: usize| {
            !affix.bytes().all(|byte| byte.is_ascii_digit())
                || !self.has_matches && values >= 3 && 2 * values > self.rows.len()
        };
        let credible = tallies.into_iter().filter(|&((affix, _), (_, values))| is_credible(affix, values));
        let (best, _) = credible.max_by_key(|&(affix, (rows, _))| (rows, Reverse((affix.0.len(), affix))))?;

        let mut pairs = Vec::new();
        self.visit_affixes(cause, &mut |affix, pair| pairs.extend((affix == best).then_some(pair)));
        pairs.sort_unstable();
        pairs.dedup_by_key(|&mut (orphan, _)| orphan);
        Some(self.explained(cause, pairs, Some((best.0.to_owned(), best.1))))
    }

    /// Calls `each` with every affix that is all the difference between an orphan and a parent, whether the orphan is
    /// the one that has it, and the places of the two.
    fn visit_affixes<'a>(&'a self, cause: NearMissCause, each: &mut dyn FnMut((&'a str, bool), (u32, u32))) {
        for (longer, shorter, on_orphans) in
            [(&self.orphans, &self.parents, true), (&self.parents, &self.orphans, false)]
        {
            let lengths = shorter.lengths();
            let lengths: Vec<usize> = (1..lengths.len()).filter(|&length| lengths[length]).collect();
            // Ids of one format have one length, and then this is never built.
            let mut places: Option<HashMap<&str, u32>> = None;
            for (place, text) in longer.iter() {
                let possible =
                    lengths.iter().filter(|&&length| length < text.len() && text.len() - length <= MAX_AFFIX_BYTES);
                for &length in possible {
                    let split = match cause {
                        NearMissCause::Prefix => text.split_at_checked(text.len() - length),
                        _ => text.split_at_checked(length).map(|(rest, affix)| (affix, rest)),
                    };
                    let Some((affix, rest)) = split else { continue };
                    let places =
                        places.get_or_insert_with(|| shorter.iter().map(|(place, text)| (text, place)).collect());
                    if let Some(&other) = places.get(rest) {
                        each((affix, on_orphans), if on_orphans { (place, other) } else { (other, place) });
                    }
                }
            }
        }
    }

    fn diagnosis(&self, explained: Explained) -> Diagnosis {
        let texts = |&(orphan, parent): &(u32, u32)| (self.orphans.get(orphan).into(), self.parents.get(parent).into());
        let (from, to) = explained.pairs.iter().take(SAMPLES).map(texts).collect::<(Vec<String>, Vec<String>)>();
        let near_miss = NearMiss { cause: explained.cause, matched: explained.rows };
        Diagnosis { near_miss, samples: LinkSamples { from, to }, transforms: self.transforms(explained) }
    }

    /// The changes that make the explained orphans match, and spare the `to` side where they can.
    fn transforms(&self, Explained { cause, pairs, affix, .. }: Explained) -> [Option<Transform>; 2] {
        let parents = || self.parents.iter().map(|(_, text)| text);
        let orphans = || pairs.iter().map(|&(orphan, _)| self.orphans.get(orphan));
        let width = self.parents.get(0).len();
        let only_from = |transform| [Some(transform), None];
        let transform = match (cause, affix) {
            (NearMissCause::Prefix, Some((text, true))) => return only_from(Transform::StripPrefix(text)),
            (_, Some((text, true))) => return only_from(Transform::StripSuffix(text)),
            (NearMissCause::Prefix, Some((text, false))) => {
                return only_from(Transform::AddPrefix { text, unless_present: self.has_matches });
            }
            (_, Some((text, false))) => {
                return only_from(Transform::AddSuffix { text, unless_present: self.has_matches });
            }
            (NearMissCause::Case, _) if parents().all(|text| text == text.to_lowercase()) => {
                return only_from(Transform::Lower);
            }
            (NearMissCause::Case, _) => Transform::Upper,
            (NearMissCause::LeadingZeros, _)
                if parents().all(|text| text.len() == width && text.is_ascii())
                    && orphans().all(|text| text.len() < width) =>
            {
                return only_from(Transform::PadZeros(width));
            }
            (NearMissCause::LeadingZeros, _) => Transform::StripZeros,
            (NearMissCause::Padding, _) => Transform::Trim,
            (NearMissCause::SalesforceId, _) => Transform::ShortSalesforceId,
            _ => {
                let paired = pairs.iter().map(|&(_, parent)| self.parents.get(parent)).chain(orphans());
                Transform::Remove(paired.flat_map(str::chars).filter(|c| !c.is_alphanumeric()).collect())
            }
        };
        let changes = |text: &str| normal_form(cause, text) != text;
        let changes_to = parents().any(changes);
        // Rows that match now must change with their parents.
        let changes_from = orphans().any(changes) || changes_to && self.has_matches;
        [changes_from, changes_to].map(|changes| changes.then(|| transform.clone()))
    }
}
