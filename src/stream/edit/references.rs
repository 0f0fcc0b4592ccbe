//! Which fields each formula field and each check reads.

use hashbrown::HashSet;

use crate::formula::tree::{ExprKind, FieldForm};
use crate::formula::{Diagnostic, Formula, Scope, Slot, Span};
use crate::sort;
use crate::stream::Stream;
use crate::value::Instant;
use crate::words::{list, quoted};
use crate::{Error, Result};

/// The references in all of a stream's formulas.
pub struct References<'a> {
    formulas: Vec<FormulaReferences<'a>>,
    checks: Vec<FormulaReferences<'a>>,
}

struct FormulaReferences<'a> {
    label: &'a str,
    /// Each field that it names, and where, from left to right.
    reads: Vec<(&'a str, Span)>,
    /// Why it does not parse, or the first name in it that is no field.
    fault: Option<Diagnostic>,
}

impl<'a> References<'a> {
    /// Resolves names as a check would. With no `columns` there is no file, and an unknown name may be a column.
    pub fn of(stream: &'a Stream, columns: &'a [String]) -> Self {
        let listed = stream.fields_by_name();
        let unlisted = columns.iter().filter(|name| !listed.contains_key(name.as_str()));
        let unlisted = unlisted.map(|name| Slot { name, is_formula: false });
        let slots: Vec<Slot> = stream.fields.iter().map(|field| field.slot()).chain(unlisted).collect();
        let scope = Scope { slots: &slots, now: Instant::from_millis(0), concat_null: stream.assume.concat_null };

        let resolve = |label, text| {
            let formula = match Formula::parse(text) {
                Ok(formula) => formula,
                Err(fault) => return FormulaReferences { label, reads: Vec::new(), fault: Some(fault) },
            };
            let (mut reads, mut fault) = (Vec::new(), None);
            for expr in formula.root().walk() {
                let ExprKind::Field(field) = &expr.kind else { continue };
                match scope.resolve(field, expr.span) {
                    Ok(index) => reads.push((slots[index].name, expr.span)),
                    Err(_) if columns.is_empty() && field.form != FieldForm::Formula => {}
                    Err(unknown) => fault = fault.or(Some(unknown)),
                }
            }
            sort::by_key(&mut reads, |(_, span)| span.from);
            FormulaReferences { label, reads, fault }
        };
        let formulas = stream.fields.iter().filter_map(|field| Some(resolve(&field.name, field.formula.as_ref()?)));
        let checks = stream.checks.iter().map(|check| resolve(&check.name, &check.formula));
        Self { formulas: formulas.collect(), checks: checks.collect() }
    }

    /// The names of the checks that read any of `fields`.
    pub fn checks_reading(&self, fields: &[String]) -> Vec<String> {
        let reads_one =
            |check: &&FormulaReferences| check.reads.iter().any(|(read, _)| fields.iter().any(|it| it == read));
        self.checks.iter().filter(reads_one).map(|check| check.label.to_owned()).collect()
    }

    /// The formula fields that read `name`, directly or through others.
    pub fn dependents(&self, name: &'a str) -> Vec<&'a str> {
        let (mut found, mut seen, mut pending) = (Vec::new(), HashSet::new(), vec![name]);
        while let Some(name) = pending.pop() {
            for formula in &self.formulas {
                if formula.reads.iter().any(|(read, _)| *read == name) && seen.insert(formula.label) {
                    found.push(formula.label);
                    pending.push(formula.label);
                }
            }
        }
        found
    }

    /// The formula fields that cannot be evaluated in any order, since they are in a cycle or read one.
    fn cyclic(&self) -> Vec<&'a str> {
        let mut waiting: Vec<&FormulaReferences> = self.formulas.iter().collect();
        loop {
            let labels: HashSet<&str> = waiting.iter().map(|formula| formula.label).collect();
            let before = waiting.len();
            waiting.retain(|formula| formula.reads.iter().any(|(read, _)| labels.contains(read)));
            if waiting.len() == before {
                return waiting.iter().map(|formula| formula.label).collect();
            }
        }
    }

    /// Fails if a formula has a fault, or is part of a cycle, that it did not have `before`.
    pub fn refuse_new_faults(&self, before: &References) -> Result<()> {
        let was_faulty =
            |label| before.formulas.iter().chain(&before.checks).any(|old| old.label == label && old.fault.is_some());
        for FormulaReferences { label, fault, .. } in self.formulas.iter().chain(&self.checks) {
            if let Some(fault) = fault.as_ref().filter(|_| !was_faulty(*label)) {
                return Err(Error::in_field(
                    label,
                    format!("The formula of {} cannot be used. {fault}", quoted(label)),
                ));
            }
        }
        let cyclic = self.cyclic();
        if cyclic.len() <= before.cyclic().len() {
            return Ok(());
        }
        let names = list(cyclic.iter().map(|label| quoted(label)));
        Err(Error::in_field(cyclic[0], format!("A formula field cannot read its own result. This affects {names}.")))
    }
}

impl Stream {
    /// The columns that `field` is, or is worked out from.
    pub fn source_columns<'a>(&self, field: &str, columns: &'a [String]) -> Vec<&'a String> {
        let references = References::of(self, columns);
        let (mut read, mut pending) = (HashSet::<&str>::from_iter([field]), vec![field]);
        while let Some(name) = pending.pop() {
            let formula = references.formulas.iter().filter(|formula| formula.label == name);
            pending.extend(formula.flat_map(|it| &it.reads).map(|&(name, _)| name).filter(|name| read.insert(*name)));
        }
        columns.iter().filter(|column| read.contains(column.as_str())).collect()
    }

    /// Points the roles, formulas and checks that name the field `from` at the field `to`.
    pub(super) fn redirect(&mut self, from: &str, to: Slot, columns: &[String]) {
        let references = References::of(self, columns);
        let spans_in = |formula: &FormulaReferences| -> Vec<Span> {
            formula.reads.iter().filter(|(read, _)| *read == from).map(|&(_, span)| span).collect()
        };
        let spans: Vec<Vec<Span>> = references.formulas.iter().chain(&references.checks).map(spans_in).collect();
        let reference = to.reference();
        let formulas = self.fields.iter_mut().filter_map(|field| field.formula.as_mut());
        for (text, spans) in formulas.chain(self.checks.iter_mut().map(|check| &mut check.formula)).zip(spans) {
            // From the right, so that the spans to the left stay valid.
            for span in spans.into_iter().rev() {
                text.replace_range(span.bytes(text), &reference);
            }
        }
        self.move_roles(from, to.name);
    }
}
