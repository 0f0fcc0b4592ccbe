//! The advice that takes the place of a rule's own where the reason for a fault is known.

use crate::rules::RootCause;

pub(super) fn fix(root_cause: RootCause) -> &'static str {
    match root_cause {
        RootCause::ReturnedProblemFile => "Upload the ready file made from this check.",
        RootCause::ProblemFileBesideParquet => {
            "Make these corrections at the source: they cannot be written into Parquet."
        }
        RootCause::AlreadyUtf8 => "Set this file's encoding to UTF-8. On the command line, add --encoding utf-8.",
        RootCause::NullWord => {
            "The value means empty. Export empty values as empty cells: the field's settings are not at fault."
        }
        RootCause::FixedPattern => {
            "Write dates as 2026-03-04 and times in UTC, as 2026-03-04T05:06:07Z. The Ingestion API takes no other form, so changing \
             the field's pattern does not help."
        }
        RootCause::ZeroOffset => "Where a time ends in an offset of zero, such as +00:00, write Z in its place.",
        RootCause::ZoneAbbreviation => {
            "Export the times in UTC, or with an offset such as -0600 in place of the zone's name."
        }
        RootCause::Padding => "Strip the spaces around the value, at the source or with the rewrite trim.",
        RootCause::DaySerial => "In the spreadsheet, format the column as dates, and save the file again.",
        RootCause::ImpossibleDate => "Correct the value at the source: there is no such day or time.",
        RootCause::WordsForNumber => {
            "Put in the number, or leave the cell empty. If the column may hold words, make the field text."
        }
        RootCause::DecimalComma => {
            "The file has decimal commas, and Data 360 takes only points. Export it with decimal points, or use the \
             rewrite decimal-comma."
        }
        RootCause::EmptyRow => {
            "Leave the empty rows out, at the source or with the rewrite drop-blank-rows. No data is lost."
        }
        RootCause::ShortenedIds => {
            "A spreadsheet has shortened some ids, so different records can get one key. Export again from the source \
             before you remove any row."
        }
        RootCause::SavedOtherwise => "Upload the ready file, which is plain UTF-8, or save the file that way.",
        RootCause::OtherFormat => {
            "Choose the connector that the stream really uses, or export the file in a format that it takes."
        }
        RootCause::TooManyFields => {
            "Leave out the columns that nobody needs, or divide them between streams with the same key."
        }
        RootCause::LineOfText => "If the line is a footer, a note or only spaces, leave it out of the file.",
        RootCause::MissingValues => {
            "Give the row one value for each column, with a delimiter even where a value is empty. If it is half of a \
             row, put the value that holds the line break in quotes."
        }
        RootCause::RowEndsWithDelimiter => {
            "Remove the delimiter at the end of each row, or add one to the end of the header."
        }
        RootCause::HeaderEndsWithDelimiter => "Remove the delimiter at the end of the header.",
        RootCause::CarriageReturn => "Remove the carriage return from the value at the source.",
        RootCause::Backslash => {
            "Export again without backslash escapes: put such values in quotes, and write a quote inside them twice."
        }
        RootCause::StillMarked => "Put each value under its header, then clear the row's rowcall_malformed_line cell.",
        RootCause::LiteralOffset => "Write XXX in the pattern in place of the offset, so that it is read.",
    }
}
