//! Fixes for a link whose two sides spell an id differently. A fix is a whole new project, and its counts come from
//! checking that project.

use serde::Serialize;

use super::report::link_headline;
use super::transform::{Transform, expression, mirror, sole_source};
use super::{LinkCounts, LinkEnd, Project, ProjectCheck, Session};
use crate::Result;
use crate::names::api_name;
use crate::read::Progress;
use crate::stream::{Action, Rewrite};
use crate::words::{agree, count, number, quoted};

/// A change that makes more of a link's rows match.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct LinkFix {
    /// Where the change is made.
    pub kind: FixKind,
    /// What it does, as a short instruction.
    pub label: String,
    /// The formula fields to add in Data 360.
    pub formulas: Vec<AddedFormula>,
    /// The link's counts with it, after any rewrites.
    pub after: LinkCounts,
    /// The same as a sentence.
    pub headline: String,
    /// What else it changes for the worse.
    pub cautions: Vec<String>,
    /// The project with it.
    pub project: Project,
}

/// Where a fix is made.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum FixKind {
    /// In Data 360, by a formula field.
    Formula,
    /// In the ready file, by a rewrite.
    Rewrite,
}

/// A formula field that a fix adds.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct AddedFormula {
    /// The stream's name.
    pub stream: String,
    /// The field's label.
    pub field: String,
    /// Its formula.
    pub formula: String,
}

/// A link in which a change leaves more rows unmatched.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct BrokenLink {
    /// Its place in the changed project.
    pub link: usize,
    /// Its counts before the change, after any rewrites.
    pub before: LinkCounts,
    /// Its counts with the change.
    pub after: LinkCounts,
    /// The two as a sentence.
    pub message: String,
}

/// A fix that has not been tried.
struct Proposal {
    kind: FixKind,
    label: String,
    project: Project,
}

impl ProjectCheck {
    /// The links in which more rows are unmatched than in `earlier`, a check of the project before a change.
    pub fn broken_since(&self, earlier: &Self) -> Vec<BrokenLink> {
        // A change can move a link to a formula field, but not away from the column that it reads.
        let source = |project: &Project, end: &LinkEnd| {
            let column = project.stream(&end.stream).ok().and_then(|stream| sole_source(stream, &end.field));
            LinkEnd::new(&end.stream, column.as_ref().unwrap_or(&end.field))
        };
        let sources = |project: &Project| -> Vec<_> {
            project.links.iter().map(|link| (source(project, &link.from), source(project, &link.to))).collect()
        };
        let known = sources(&earlier.project);
        let broken = |(link, ends): (usize, (LinkEnd, LinkEnd))| {
            let same_place = Some(link).filter(|&link| known.get(link) == Some(&ends));
            let before =
                earlier.latest_counts(same_place.or_else(|| known.iter().position(|other| *other == ends))?)?;
            let after = self.latest_counts(link)?;
            let more = after.unmatched().checked_sub(before.unmatched()).filter(|&more| more > 0)?;
            let message = format!(
                "{}: {} more {} no match.",
                self.project.links[link],
                number(more),
                agree(more, "row finds", "rows find")
            );
            Some(BrokenLink { link, before: before.clone(), after: after.clone(), message })
        };
        sources(&self.project).into_iter().enumerate().filter_map(broken).collect()
    }

    fn latest_counts(&self, link: usize) -> Option<&LinkCounts> {
        Some(&self.join(link).ok()?.version(true).counts)
    }
}

impl Session {
    /// The fixes that make more rows of the link at this place match, the best first.
    pub async fn fixes(&self, check: &ProjectCheck, link: usize, progress: &dyn Progress) -> Result<Vec<LinkFix>> {
        let join = check.join(link)?.version(true);
        if join.counts.orphans == 0 {
            return Ok(Vec::new());
        }
        let mut proposals = mirrored(&check.project, link)?;
        if let Some(diagnosis) = &join.diagnosis {
            proposals.extend(respelt(&check.project, link, &diagnosis.transforms)?);
        }

        self.forget_trials();
        let mut fixes: Vec<LinkFix> = Vec::new();
        for Proposal { kind, label, project } in proposals {
            let trial = self.run(&project, &check.assignment, progress).await?;
            let Some(after) = trial.latest_counts(link).filter(|after| after.matched > join.counts.matched) else {
                continue;
            };
            if fixes.iter().all(|fix| (fix.kind, fix.after.matched) != (kind, after.matched)) {
                let (formulas, cautions) = (added_formulas(&check.project, &project), cautions(check, &trial, link)?);
                fixes.push(LinkFix {
                    kind,
                    label,
                    formulas,
                    headline: link_headline(after),
                    after: after.clone(),
                    cautions,
                    project,
                });
            }
        }
        fixes.sort_by_key(|fix| std::cmp::Reverse(fix.after.matched));
        Ok(fixes)
    }
}

/// The side of a link at `side`: 0 is `from`.
fn end(project: &mut Project, link: usize, side: usize) -> &mut LinkEnd {
    let link = &mut project.links[link];
    if side == 0 { &mut link.from } else { &mut link.to }
}

/// Points one side of a link at a new formula field. One that an earlier fix added for this side alone is replaced.
fn set_formula(project: &mut Project, link: usize, side: usize, formula: String) -> Result<()> {
    let old = end(project, link, side).clone();
    let column = sole_source(project.stream(&old.stream)?, &old.field).unwrap_or_else(|| old.field.clone());
    let label = format!("{column} Link");
    if old.field == label && project.link_ends_mut().filter(|end| **end == old).count() == 1 {
        let stream = project.stream_mut(&old.stream)?;
        let mut without = stream.clone();
        without.fields.retain(|field| field.name != label || field.formula.is_none());
        // A role or another formula that still names it would now name a column.
        let is_named = |name: &String| api_name(name) == api_name(&label);
        if !without.column_names().iter().any(is_named) && !formula.contains(&api_name(&label)) {
            *stream = without;
            end(project, link, side).field = column;
        }
    }
    *end(project, link, side) = project.derive_field(&old, &label, formula)?;
    Ok(())
}

/// Where one side is a formula of one column, the same formula on the other side's column.
fn mirrored(project: &Project, link: usize) -> Result<Vec<Proposal>> {
    let (from, to) = (&project.links[link].from, &project.links[link].to);
    let mut proposals = Vec::new();
    for (side, changed, model) in [(0, from, to), (1, to, from)] {
        let Some(column) = sole_source(project.stream(&changed.stream)?, &changed.field) else { continue };
        let id = expression(project.stream(&changed.stream)?, &column);
        if let Some(formula) = mirror(project.stream(&model.stream)?, &model.field, &id) {
            let label = format!("Give {} of {} the formula of {model}", quoted(&column), changed.stream);
            let mut project = project.clone();
            set_formula(&mut project, link, side, formula)?;
            proposals.push(Proposal { kind: FixKind::Formula, label, project });
        }
    }
    Ok(proposals)
}

/// A near miss's `transforms` as formula fields and, if rewrites can make them all, as rewrites.
fn respelt(project: &Project, link: usize, transforms: &[Option<Transform>; 2]) -> Result<Vec<Proposal>> {
    let (mut with_formulas, mut with_rewrites) = (project.clone(), Some(project.clone()));
    let mut steps = Vec::new();
    for (side, transform) in
        transforms.iter().enumerate().filter_map(|(side, transform)| Some((side, transform.as_ref()?)))
    {
        let changed = end(&mut with_formulas, link, side).clone();
        let stream = project.stream(&changed.stream)?;
        steps.push(transform.describe(&format!("{} of {}", quoted(&changed.field), changed.stream)));
        set_formula(&mut with_formulas, link, side, transform.formula(&expression(stream, &changed.field)))?;

        let column = sole_source(stream, &changed.field).filter(|_| *transform == Transform::Trim);
        with_rewrites = with_rewrites.zip(column).and_then(|(mut project, column)| {
            project.stream_mut(&changed.stream).ok()?.rewrites.push(Rewrite::of_field(Action::Trim, &column));
            Some(project)
        });
    }
    let label = steps.join(". ");
    let rewrite = with_rewrites.map(|project| Proposal { kind: FixKind::Rewrite, label: label.clone(), project });
    Ok([Proposal { kind: FixKind::Formula, label, project: with_formulas }].into_iter().chain(rewrite).collect())
}

fn added_formulas(before: &Project, after: &Project) -> Vec<AddedFormula> {
    let mut added = Vec::new();
    for (old, new) in before.streams.iter().zip(&after.streams) {
        for field in new.stream.fields.iter().filter(|field| !old.stream.fields.contains(field)) {
            let (stream, name) = (new.name().to_owned(), field.name.clone());
            added.extend(field.formula.clone().map(|formula| AddedFormula { stream, field: name, formula }));
        }
    }
    added
}

/// What a fix of the link at `link` costs.
fn cautions(before: &ProjectCheck, after: &ProjectCheck, link: usize) -> Result<Vec<String>> {
    let mut cautions: Vec<String> = after.broken_since(before).into_iter().map(|broken| broken.message).collect();
    for (entry, (old, new)) in after.project.streams.iter().zip(before.streams.iter().zip(&after.streams)) {
        let (Ok(old), Ok(new)) = (old, new) else { continue };
        let [old, new] = [old, new].map(|stream| stream.version(true).overview.summary.loads);
        cautions.extend(
            (new < old).then(|| format!("{} of {} would no longer load whole.", count(old - new, "row"), entry.name())),
        );
    }
    let parents = |check: &ProjectCheck| {
        Result::<_>::Ok(check.join(link)?.version(true).sides.to.values.loaded_values().count() as u64)
    };
    if let merged @ 1.. = parents(before)?.saturating_sub(parents(after)?) {
        let to = &before.project.links[link].to;
        cautions.push(format!(
            "{} of {to} would become the same as another, so a row could match the wrong one.",
            count(merged, "value")
        ));
    }
    Ok(cautions)
}
