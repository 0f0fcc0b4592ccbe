//! Remedies for whole rows and files, and the other readings that notices name.

use super::{How, Proposal, Subject};
use crate::Result;
use crate::advise::KeyFinder;
use crate::check::{REMOVALS, Rule, Tally};
use crate::read::{FileFormat, Progress};
use crate::rules::files::{FileArgs, Limit};
use crate::rules::guesses::GuessArgs;
use crate::rules::headers::HeaderArgs;
use crate::rules::text::{EncodingFault, TextArgs};
use crate::rules::{Args, Diagnostic, RootCause};
use crate::stream::{Action, Connector, Rewrite};
use crate::words::{list, quoted};

impl Subject<'_> {
    pub(super) fn for_files(&self) -> Vec<Proposal> {
        let mut proposals = Vec::from_iter(
            self.file_actions().into_iter().filter_map(|action| self.rewrite([Rewrite::of_file(action)])),
        );
        proposals.extend(self.join_lines());
        let other_reading = self.checked.notices().iter().find_map(|notice| self.for_notice(notice));
        proposals.extend(other_reading.map(|proposal| Proposal { leads: true, ..proposal }));
        proposals
    }

    fn file_actions(&self) -> Vec<Action> {
        let (findings, connector) = (self.checked.findings(), self.checked.stream().connector);
        let ends_rows = |tally: &Tally| tally.root_causes.contains(&Some(RootCause::RowEndsWithDelimiter));
        let mut actions = match self.rule {
            Rule::DuplicateKey => vec![Action::DropCopies],
            Rule::FieldCount if findings.tally(self.rule, None).is_some_and(ends_rows) => {
                vec![Action::DropTrailingDelimiter, Action::DropBlankRows]
            }
            Rule::NullKey | Rule::FieldCount => vec![Action::DropBlankRows],
            Rule::JsonType => vec![Action::JsonTypes],
            Rule::TitleRows => vec![Action::DropTitles],
            Rule::HeaderMismatch => vec![Action::MatchHeaders],
            Rule::ConnectorLimit | Rule::StrayQuote if connector.rules().needs_rfc_4180 => vec![Action::Commas],
            _ => Vec::new(),
        };
        // Rows that are not data break many rules, and leaving them out is the remedy for each.
        let explains_some = |tally: &Tally| tally.rows.iter().any(|row| self.rows.contains(row));
        let removals = REMOVALS.into_iter().filter(|&(rule, _)| findings.tally(rule, None).is_some_and(explains_some));
        actions.extend(removals.map(|(_, action)| action));
        actions
    }

    fn join_lines(&self) -> Option<Proposal> {
        let tallies = self.checked.findings().tallies().filter(|tally| {
            [self.rule, tally.rule] == [Rule::MultilineValue; 2]
                && (self.column.is_none() || tally.field == self.column)
        });
        let fields = &self.checked.plan().fields;
        self.rewrite(tallies.filter_map(|tally| Some(Rewrite::of_field(Action::JoinLines, &fields[tally.field?].name))))
    }

    /// The other reading that a notice names, if the notice is about the subject.
    fn for_notice(&self, notice: &Diagnostic) -> Option<Proposal> {
        let is_subject = (notice.rule(), notice.field) == (self.rule, self.column);
        let subject_name = self.column.map(|column| self.checked.plan().fields[column].name.as_str());
        match notice.args {
            Args::Text(TextArgs::NotUtf8 { fault }) if self.rule == Rule::NotUtf8 => self.encoding(fault),
            Args::Header(HeaderArgs::MissingColumn { column, renamed_to: Some(header), .. })
                if is_subject || self.rule == Rule::NewColumn && subject_name == Some(header) =>
            {
                self.rewrite([Rewrite::rename(header, column)])
            }
            Args::File(FileArgs::ConnectorLimit { limit: Limit::Format { found: FileFormat::Json }, .. })
                if is_subject =>
            {
                let title = "Make the streaming API the connector".into();
                Some(self.setting(title, |stream| stream.connector = Connector::StreamingApi))
            }
            Args::Guess(GuessArgs::DoubtfulKey { likelier: Some(likelier), .. }) if is_subject => {
                let title = format!("Make {} the key", quoted(&likelier.column));
                Some(self.setting(title, |stream| stream.set_key(&likelier.column)))
            }
            Args::Guess(GuessArgs::MixedColumn { column, other }) if is_subject => {
                let title = format!("Make {} a {} field", quoted(column), other.kind);
                let proposal = self.column_setting(title, column, |field| {
                    (field.kind, field.format) = (other.kind, other.format.clone())
                });
                Some(Proposal { paste: other.format.clone(), ..proposal })
            }
            _ => None,
        }
    }

    /// The key finder's best key that has no faults and no caution, unless that is the present one.
    pub(super) async fn found_key(&self, progress: &dyn Progress) -> Result<Option<Proposal>> {
        let finder = KeyFinder::new(self.checked);
        let mut candidates = finder.find_keys(progress).await?.candidates.into_iter();
        Ok(candidates.find(|key| key.nulls + key.duplicates == 0 && key.caution.is_none()).and_then(|key| {
            let names: Vec<&str> = key.columns.iter().map(String::as_str).collect();
            let stream = finder.keyed_by(&names, &key.formula);
            let title = format!("Make {} the key", list(names.iter().map(|name| quoted(name))));
            let (how, paste) =
                if names.len() > 1 { (How::Formula, Some(key.formula.clone())) } else { (How::Setting, None) };
            let is_new = stream.primary_key != self.checked.stream().primary_key && key.rewrites.is_empty();
            is_new.then_some(Proposal { title, how, paste, stream, leads: false })
        }))
    }

    fn encoding(&self, fault: EncodingFault) -> Option<Proposal> {
        let (title, label) = match fault {
            EncodingFault::AlreadyUtf8 { .. } => ("Read the file as UTF-8, which it already is", "utf-8"),
            EncodingFault::UndecodedFile { encoding: "UTF-8", .. } => {
                ("Read the file as Windows-1252, which Excel saves in Western languages", "windows-1252")
            }
            _ => return None,
        };
        Some(Proposal {
            how: How::Reading,
            ..self.setting(title.into(), |stream| stream.file.encoding = Some(label.into()))
        })
    }
}
