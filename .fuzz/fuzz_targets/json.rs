//! Any bytes, as JSON: no panic, and a ready file that is valid JSON and has the stored rows.

#![no_main]

use std::io::Cursor;

use pollster::block_on;
use rowcall::check::{Check, Job, check};
use rowcall::read::{Input, Memory, NoProgress};
use rowcall::report::Downloads;
use rowcall::stream::{Stream, infer};
use rowcall::unpack::{self, Limits};
use rowcall::value::Instant;

fn open(bytes: &[u8]) -> Option<Input> {
    let texts =
        unpack::unpack("in.json", Cursor::new(bytes), &Default::default(), &Limits::default(), || Ok(Vec::new()));
    let text = texts.ok()?.pop().filter(|text| text.packing.json().is_some())?;
    Some(Input { packing: text.packing, ..Input::plain(text.name, Memory::new(text.text)) })
}

fn run(input: Input, stream: &Stream) -> rowcall::Result<Check> {
    block_on(check(Job { inputs: &[input], stream, earlier: &[], now: Instant::from_millis(0) }, &NoProgress))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(input) = open(bytes) else { return };
    let Ok(stream) = block_on(infer(std::slice::from_ref(&input), &Default::default(), &NoProgress)) else { return };
    let Ok(checked) = run(input, &stream) else { return };
    block_on(rowcall::report::write_json(&checked, &mut Vec::new(), &NoProgress)).unwrap();

    let mut ready = Vec::new();
    if block_on(unpack::write_ready(&checked.original, Default::default(), &mut ready, &NoProgress)).is_ok() {
        block_on(Downloads::new(&checked.original).write_problems(Default::default(), &mut Vec::new(), &NoProgress))
            .unwrap();
        let mut values = serde_json::Deserializer::from_slice(&ready).into_iter::<&serde_json::value::RawValue>();
        assert!(values.all(|value| value.is_ok()));
        if let Some(again) = open(&ready).and_then(|input| run(input, &stream).ok()) {
            assert_eq!(again.original.summary().records, checked.original.summary().added);
        }
    }
});
