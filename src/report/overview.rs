//! The counts, and the sentences that go with them.

use super::Report;
use super::{Column, FileInfo, Notice, Overview, Remark, Status};
use crate::check::{Severity, Summary};
use crate::evidence::Evidence;
use crate::rules::Rule;
use crate::words::{agree, count, number, quoted};

impl Overview {
    /// Whether any notice or cause is a warning.
    pub fn has_warnings(&self) -> bool {
        let severities =
            self.notices.iter().map(|notice| notice.severity).chain(self.causes.iter().map(|cause| cause.severity));
        severities.into_iter().any(|severity| severity == Severity::Warning)
    }
}

impl Report<'_> {
    /// Everything about the check but its rows.
    pub fn overview(&self) -> Overview {
        let (summary, notices, causes) = (self.checked.summary(), self.notices(), self.causes());
        let status = match () {
            () if notices.iter().any(|notice| notice.severity == Severity::Blocker) => Status::Blocked,
            () if summary.loads < summary.records => Status::Problems,
            () if !notices.is_empty() || !causes.is_empty() => Status::Warnings,
            () => Status::Clean,
        };
        let files = self.checked.batch().tables.iter().zip(&self.checked.batch().spans).map(|(table, span)| FileInfo {
            name: table.input.name.clone(),
            bytes: table.size(),
            records: span.len() as u64,
            delimiter: table.layout.delimiter,
            header_row: table.layout.header_row,
            packing: table.input.packing.clone(),
            is_problem_file: table.layout.is_problem_file,
        });
        let columns = self.checked.plan().fields.iter().enumerate().map(|(index, field)| Column {
            name: field.name.clone(),
            kind: field.kind,
            is_formula: field.program.is_some(),
            is_key: self.checked.plan().key == Some(index),
        });
        let (headline, remarks, earlier) =
            (self.headline(&summary, status, &notices), self.remarks(&summary), self.against());
        Overview {
            status,
            headline,
            remarks,
            summary,
            earlier,
            notices,
            causes,
            files: files.collect(),
            columns: columns.collect(),
        }
    }

    fn headline(&self, summary: &Summary, status: Status, notices: &[Notice]) -> String {
        let &Summary { records, loads, problem_records: problems, dropped, warned, .. } = summary;
        if records == 0 {
            return "No rows to load".into();
        }
        let mut parts = vec![match loads {
            1 => "1 loads".to_owned(),
            _ if loads == records => "all load".to_owned(),
            _ => format!("{} load", number(loads)),
        }];
        if loads == records && warned > 0 {
            parts.push(format!("{} with a warning", number(warned)));
        }
        if problems > 0 {
            parts.push(format!(
                "{} {} to {}",
                number(problems),
                agree(problems, "goes", "go"),
                self.checked.stream().problem_object()
            ));
        }
        if dropped > 0 {
            parts.push(format!("{} {} without a trace", number(dropped), agree(dropped, "vanishes", "vanish")));
        }
        let counts = format!("{}: {}", count(records, "row"), parts.join(", "));
        match notices.iter().find(|notice| notice.rule == Rule::MassErasure) {
            Some(erasure) => format!("Not ready to upload. {} {counts}", erasure.message),
            None if status == Status::Blocked => format!("Not ready to upload. {counts}"),
            None => counts,
        }
    }

    fn remarks(&self, summary: &Summary) -> Vec<Remark> {
        let mut remarks = Vec::new();
        let mut remark =
            |applies: bool, evidence, message| remarks.extend(applies.then_some(Remark { message, evidence }));
        let &Summary { partial, duplicate_groups: groups, colliding_rows: colliding, empty_lines, removed, .. } =
            summary;
        let stream = self.checked.stream();

        let key = quoted(stream.primary_key.as_deref().unwrap_or_default());
        remark(
            stream.key_guessed,
            Evidence::Assumed,
            format!("The key {key} is Rowcall's guess. Another key gives other results."),
        );
        let also = agree(partial, "also loads, with its", "also load, with their");
        remark(
            partial > 0,
            Evidence::Assumed,
            format!("{} {also} failed fields null.", count(partial, "problem record")),
        );
        let at_worst = if self.checked.collisions().groups.iter().any(|group| group.has_survivor()) {
            format!(" If no row of a collision survives, all {} are lost.", number(colliding))
        } else {
            String::new()
        };
        let shared = format!("{} rows share a key, in {}.{at_worst}", number(colliding), count(groups, "group"));
        remark(groups > 0, Evidence::Assumed, shared);
        let unlogged =
            "Some users report that File Upload makes no PR_ object, so these rows may be lost with no log at all.";
        remark(
            summary.problem_records > 0 && stream.connector.rules().may_not_log,
            Evidence::Reported,
            unlogged.into(),
        );
        remark(
            empty_lines > 0,
            Evidence::Assumed,
            format!("{} {} skipped.", count(empty_lines, "empty line"), agree(empty_lines, "is", "are")),
        );
        remark(
            removed > 0,
            Evidence::Assumed,
            format!("The ready file leaves out {} on purpose.", count(removed, "row")),
        );
        let replaced = count(summary.replaced, "row");
        remark(
            summary.replaced > 0,
            Evidence::Assumed,
            format!("The problem file replaces {replaced} of the other files."),
        );
        remarks.extend(self.earlier_remarks());
        remarks
    }
}
