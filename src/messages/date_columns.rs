//! The sentences of [`rules::date_columns`](crate::rules::date_columns).

use super::{Help, day_of, plural};
use crate::rules::date_columns::{ColumnArgs, ColumnRule, TwoWayDates};
use crate::words::{count, quoted};

pub(super) fn help(rule: ColumnRule) -> Help {
    match rule {
        ColumnRule::WrongDateOrder => Help {
            title: "Day and month swapped",
            what: "The column fits the opposite order to its pattern. The values that do pass are stored with day \
                   and month swapped, with no error.",
            fix: "Swap day and month in the field's pattern.",
        },
        ColumnRule::AmbiguousDates => Help {
            title: "Day or month first?",
            what: "Every value fits both orders, and the pattern is only a guess. Salesforce documents that a wrong \
                   order stores wrong dates with no error.",
            fix: "Ask whoever made the file, and confirm the pattern or swap it. In a stream file, remove \
                  “guessed” from the field.",
        },
        ColumnRule::ZonelessTimes => Help {
            title: "Times with no zone",
            what: "A time with no zone is stored as UTC. If it was local time, it will be hours off, and may fall \
                   on another day.",
            fix: "For local times, export them with their offset, or shift them to UTC with DATEADD.",
        },
    }
}

pub(super) fn sentence(args: &ColumnArgs) -> String {
    match *args {
        ColumnArgs::WrongDateOrder { column, pattern, failing, example, swapped } => {
            let (column, failing, example) = (quoted(column), count(failing, "value"), quoted(example));
            let wrong = format!(
                "{column} is set to {pattern}, but the column fits the opposite order, as {failing} like {example} show."
            );
            swapped.map(silently_swapped).into_iter().fold(wrong, |wrong, swapped| format!("{wrong} {swapped}"))
        }
        ColumnArgs::AmbiguousDates { column, pattern, dates } => {
            let (column, value) = (quoted(column), quoted(&dates.example));
            let (own, opposite) = (day_of(dates.loads_as), day_of(dates.opposite));
            format!(
                "In {column}, is {value} {own} or {opposite}? No value in the file tells. Rowcall guessed {pattern}, which \
                 is {own}."
            )
        }
        ColumnArgs::ZonelessTimes { column, example, skips_offset: true } => format!(
            "The pattern of {} takes the offset in {} for plain text, so the time will be stored as if it were UTC.",
            quoted(column),
            quoted(example)
        ),
        ColumnArgs::ZonelessTimes { column, example, skips_offset: false } => {
            format!("Times in {}, like {}, have no zone and will be stored as UTC.", quoted(column), quoted(example))
        }
    }
}

fn silently_swapped(dates: &TwoWayDates) -> String {
    let (rows, value) = (count(dates.rows, "row"), quoted(&dates.example));
    let (own, opposite) = (day_of(dates.loads_as), day_of(dates.opposite));
    plural!(
        dates.rows,
        "{rows} that passes would be silently swapped: {value} would load as {own}, not {opposite}.",
        "{rows} that pass would be silently swapped: {value} would load as {own}, not {opposite}.",
    )
}
