//! The stream of events that `connect` reads.

#![no_main]

#[path = "../../src/connect/events.rs"]
mod events;

libfuzzer_sys::fuzz_target!(|stream: &[u8]| {
    // A stream that is cut anywhere gives the first of the same events.
    let [whole, cut] =
        [stream, &stream[..stream.len() / 2]].map(|it| Vec::from_iter(events::read(it)));
    assert!(whole.starts_with(&cut));
});
