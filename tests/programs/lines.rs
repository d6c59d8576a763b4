//! `--program`, with bots in the shell's own language.

#![cfg(unix)]

use std::{fs, process::Command};

use serde_json::json;

use crate::{report, said, support::eventually};

/// Prints the first blank of the line that it has read.
const FIRST_BLANK: &str = r#"taken=${line%%_*}; echo $((${#taken} + 1))"#;

fn shell(script: &str) -> String {
    format!("sh -c '{script}'")
}

#[test]
fn a_program_may_answer_many_questions_or_one() {
    let judge = |script: String| {
        report(&["--program", &shell(&script), "--tries", "1", "--seat", "first"], 1)
    };
    let many = judge(format!("while read line; do {FIRST_BLANK}; done"));
    assert_eq!(
        (&many["program"]["proved"], &many["program"]["fault_count"]),
        (&json!(false), &json!(0))
    );
    assert_eq!(many, judge(format!("read line; {FIRST_BLANK}")));
}

#[test]
fn what_never_gives_a_move_is_refused_with_its_cause() {
    for (command, cause) in [
        ("no-such-program", "Cannot start"),
        (&shell("echo broken >&2; exit 3"), "It said: broken"),
        ("yes", "not one cell"),
    ] {
        assert!(said(&["check", "--program", command], 2).contains(cause), "{command}");
    }
}

#[test]
fn three_timeouts_end_the_check_and_leave_no_process() {
    let folder = tempfile::tempdir().unwrap();
    let pids = folder.path().join("pids");
    let script = format!(
        "while read line; do case $line in _________*) echo 5;; *) sleep 600 & echo $! >> {}; wait;; esac; done",
        pids.display()
    );
    let found = report(
        &["--program", &shell(&script), "--timeout", "1", "--seat", "first", "--no-sandbox"],
        1,
    );
    assert_eq!(
        (&found["program"]["fault_count"], &found["program"]["faults"][0]["kind"]),
        (&json!(3), &json!("timeout"))
    );
    let is_asleep = |pid: &str| {
        Command::new("ps")
            .args(["-o", "stat=", "-p", pid])
            .output()
            .unwrap()
            .stdout
            .starts_with(b"S")
    };
    let pids = fs::read_to_string(pids).unwrap();
    assert_eq!(pids.lines().count(), 3);
    eventually(|| !pids.lines().any(is_asleep));
}
