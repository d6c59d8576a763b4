//! Other people's programs and a class's work, as a shell has them judged.

mod assignments;
mod auto;
mod bot;
mod calls;
mod class;
mod connect;
mod lines;
mod loading;
mod play;
mod sandbox;
#[path = "../support/mod.rs"]
mod support;
mod tournament;

use serde_json::Value;

const GAME: &str = "tests/fixtures/programs/game.py";

/// Standard output and standard error together.
#[track_caller]
fn said(arguments: &[&str], code: i32) -> String {
    let output = support::run(arguments, b"");
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(code), "{said}");
    said
}

#[track_caller]
fn report(arguments: &[&str], code: i32) -> Value {
    serde_json::from_str(&said(&[&["check", "--json"], arguments].concat(), code)).unwrap()
}

#[track_caller]
fn assert_plays_as_classic(report: &Value) {
    let tally = |seat: &str| {
        ["wins", "draws", "losses"].map(|count| report["check"][seat][count].as_u64().unwrap())
    };
    assert_eq!([tally("first"), tally("second")], [[80, 14, 0], [350, 127, 12]]);
}
