//! Any bytes, as a file: no panic, the same report in small chunks, and a ready file in which no row is lost.

#![no_main]

use pollster::block_on;
use rowcall::check::{Check, Job, check};
use rowcall::read::{Input, Memory, NoProgress};
use rowcall::report::Downloads;
use rowcall::report::Report;
use rowcall::stream::{Stream, infer};
use rowcall::value::Instant;

fn run(text: Memory, stream: &Stream) -> rowcall::Result<Check> {
    let job = Job { inputs: &[Input::plain("in.csv", text)], stream, earlier: &[], now: Instant::from_millis(0) };
    block_on(check(job, &NoProgress))
}

fn report(check: &Check) -> Vec<u8> {
    let mut json = Vec::new();
    block_on(rowcall::report::write_json(check, &mut json, &NoProgress)).unwrap();
    json
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let inputs = [Input::plain("in.csv", Memory::new(bytes))];
    let Ok(mut stream) = block_on(infer(&inputs, &Default::default(), &NoProgress)) else { return };
    let Ok(whole) = run(Memory::new(bytes), &stream) else { return };
    assert!(report(&whole) == report(&run(Memory::in_chunks(bytes, 3), &stream).unwrap()));

    let (overview, mut ready) = (Report::new(&whole.original).overview(), Vec::new());
    if block_on(Downloads::new(&whole.original).write_ready(Default::default(), &mut ready, &NoProgress)).is_ok() {
        block_on(Downloads::new(&whole.original).write_problems(Default::default(), &mut Vec::new(), &NoProgress))
            .unwrap();
        (stream.file.delimiter, stream.file.header_row) = (Some(overview.files[0].delimiter), Some(1));
        if let Ok(again) = run(Memory::new(ready), &stream) {
            let summary = again.original.summary();
            assert_eq!((summary.records, summary.loads), (overview.summary.added, overview.summary.loads));
            assert_eq!(summary.added, summary.records);
        }
    }
});
