//! The `answers` of `POST /checks`.

#![no_main]

#[path = "../../src/http/input/answers.rs"]
mod answers;

libfuzzer_sys::fuzz_target!(|json: &[u8]| {
    let Ok(answers::AnswersInput(answers)) = serde_json::from_slice(json) else { return };
    for (position, given) in answers {
        assert!(!position.blanks().is_empty());
        assert!((1..=10).contains(&given.len()));
    }
});
