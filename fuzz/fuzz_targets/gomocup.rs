//! A line from a Gomocup engine.

#![no_main]

#[path = "../../src/bot/gomocup/reply.rs"]
mod reply;

use reply::Reply;

libfuzzer_sys::fuzz_target!(|line: &str| {
    if let Reply::Move([x, y]) = Reply::parse(line) {
        assert_eq!(Reply::parse(&format!("{x},{y}")), Reply::Move([x, y]));
    }
    assert_eq!(Reply::parse(&format!("MESSAGE {line}")), Reply::Remark);
});
