//! Goes through a file in ranges on several threads, to exactly the result of one pass.
//!
//! Each range starts where a record probably does, and numbers its rows from zero. A free thread takes the next
//! range, and they are merged in order. One whose start proves wrong, as inside a quoted value, is read again from where
//! the one before it really ended.

use std::collections::VecDeque;
use std::num::NonZero;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Mutex;
use std::sync::mpsc::{Sender, channel};

use pollster::block_on;

use super::columnar::Gathered;
use super::non_data::{NonDataScan, Seed};
use super::pass::Pass;
use super::record_index::RecordIndex;
use super::{Plan, RowSet};
use crate::Result;
use crate::read::{Bookmark, Input, NoProgress, Position, Progress, Source, Table};

/// For each thread, how many ranges may be checked before they are merged. Their results wait in memory.
const RANGES_AHEAD: usize = 3;

/// How to spread a check over threads.
#[derive(Clone, Copy, Debug)]
pub struct Threads {
    /// How many threads check rows.
    pub count: NonZero<usize>,
    /// About how many bytes a range has.
    pub range_bytes: u64,
}

/// What was learnt of a range on its own.
struct Checked {
    index: RecordIndex,
    rows: Gathered,
    non_data: NonDataScan,
    end: Bookmark,
}

impl Threads {
    /// With ranges large enough that merging costs little, and small enough that no thread waits long at the end.
    pub fn new(count: NonZero<usize>) -> Self {
        Self { count, range_bytes: 2 << 20 }
    }

    /// Takes `pass` through a whole file. `progress` is reported as if it lay at `bytes.start` of `bytes.end`.
    pub(super) fn read(
        self,
        pass: &mut Pass,
        index: &mut RecordIndex,
        file: usize,
        table: &Table,
        progress: &dyn Progress,
        bytes: Range<u64>,
    ) -> Result<Bookmark> {
        let read_on =
            |pass: &mut Pass, index: &mut RecordIndex, from, end| {
                block_on(index.read(file, table.read_range(from, end), progress, bytes.clone(), &mut |records| {
                    pass.take(records)
                }))
            };
        let plan = pass.rows.plan;
        let sources: Option<Vec<_>> = (0..self.count.get()).map(|_| table.input.text.share()).collect();
        let Some(sources) = sources.filter(|sources| sources.len() > 1 && !plan.needs_row_numbers()) else {
            return read_on(pass, index, table.layout.body.into(), u64::MAX);
        };
        let ranges = self.ranges(table)?;
        let head_end = ranges.first().map_or(table.size(), |range| range.start);
        let mut reached = read_on(pass, index, table.layout.body.into(), head_end)?;
        let seed = pass.non_data.seed(file);

        let (tasks, queue) = channel::<(&Range<u64>, Sender<Option<Checked>>)>();
        let (queue, Table { input: Input { name, packing, .. }, layout }) = (Mutex::new(queue), table);
        let work = |text: Box<dyn Source + Send>| {
            let (name, text, packing) = (name.clone(), Rc::from(text as Box<dyn Source>), packing.clone());
            let input = Input { name, text, packing, is_source: false, overlay: None, original: None };
            let table = Table { input, layout: layout.clone() };
            for (range, result) in std::iter::from_fn(|| queue.lock().ok()?.recv().ok()) {
                drop(result.send(check_range(plan, &seed, file, &table, range)));
            }
        };

        std::thread::scope(|scope| {
            sources.into_iter().take(ranges.len()).for_each(|text| drop(scope.spawn(|| work(text))));
            // The threads end with the queue, which this owns.
            let mut asked = ranges.iter().map(move |range| {
                let (result, answer) = channel();
                drop(tasks.send((range, result)));
                (range, answer)
            });
            let mut answers: VecDeque<_> = asked.by_ref().take(RANGES_AHEAD * self.count.get()).collect();
            while let Some((range, answer)) = answers.pop_front() {
                answers.extend(asked.next());
                // A range that failed is read again too, so that the error names the right row.
                let checked = answer.recv().ok().flatten().filter(|_| reached.at.offset == range.start);
                if let Some(checked) = checked
                    && let Some(end) = reached.followed_by(checked.end)
                    && pass.non_data.append(&seed, &checked.non_data, index.records, reached.at)
                {
                    index.append(checked.index, reached.at)?;
                    pass.rows.gathered.append(checked.rows);
                    reached = end;
                    block_on(progress.report(bytes.start + end.at.offset, bytes.end))?;
                } else {
                    reached = read_on(pass, index, reached, range.end)?;
                }
            }
            Ok(reached)
        })
    }

    /// The ranges of a file after its head, which is read before they start. A small file has none.
    fn ranges(self, table: &Table) -> Result<Vec<Range<u64>>> {
        let (mut starts, mut offset) = (Vec::new(), table.layout.body.offset + (self.range_bytes / 8).max(4 << 10));
        while offset + self.range_bytes / 2 < table.size() {
            let start = block_on(table.likely_record_start(offset))?;
            starts.extend(start);
            offset = start.unwrap_or(offset) + self.range_bytes.max(1);
        }
        let ends = starts.iter().copied().skip(1).chain([table.size()]);
        Ok(starts.iter().zip(ends).map(|(&start, end)| start..end).collect())
    }
}

fn check_range(plan: &Plan, seed: &Seed, file: usize, table: &Table, range: &Range<u64>) -> Option<Checked> {
    let (mut index, replaced) = (RecordIndex::default(), RowSet::default());
    let mut pass = Pass::new(plan, seed.scan(&table.layout), &replaced);
    let reader = table.read_range(Position { offset: range.start, row: 0, line: 0 }.into(), range.end);
    let end = block_on(index.read(file, reader, &NoProgress, 0..0, &mut |records| pass.take(records))).ok()?;
    Some(Checked { index, rows: pass.rows.gathered, non_data: pass.non_data, end })
}
