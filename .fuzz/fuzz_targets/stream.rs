//! Any text, as a stream file: no panic, and one that loads saves whole and can be checked against.

#![no_main]

use pollster::block_on;
use rowcall::check::{Job, check};
use rowcall::read::{Input, Memory, NoProgress};
use rowcall::report::Downloads;
use rowcall::stream::Stream;
use rowcall::value::Instant;

const FILE: &str = "Title\n\nregion;order_id;order_date;modified_at;note;paid;tax;amount\n\
    EU;1;25/01/2026;2026-01-25T24:00:00Z;\"a\nb\";Y;$1,200;1.200,5\n EU;1;2026-01-25;;;;;\n;;;;;;;\nTotal;;;;;;;3\n";

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(stream) = Stream::from_json(text) else { return };
    assert_eq!(Stream::from_json(&stream.to_json()).unwrap(), stream);
    let inputs = [Input::plain("in.csv", Memory::new(FILE))];
    let job =
        Job { inputs: &inputs, stream: &stream, earlier: &inputs[..text.len() % 2], now: Instant::from_millis(0) };
    if let Ok(check) = block_on(check(job, &NoProgress)) {
        block_on(rowcall::report::html(&check, true)).unwrap();
        drop(block_on(Downloads::new(check.latest()).write_ready(Default::default(), &mut Vec::new(), &NoProgress)));
    }
});
