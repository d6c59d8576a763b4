//! `--call`, `--matcher` and `distil`.

use std::fs;

use serde_json::json;

use crate::{GAME, assert_plays_as_classic, report, said, support};

const BEST: &str = "best_move(board, me, other)";

#[test]
fn nothing_runs_unasked_and_a_missing_interpreter_is_named() {
    assert!(said(&["check", GAME], 2).contains("--call auto"));
    let output =
        support::program().args(["check", GAME, "--call", BEST]).env("PATH", "").output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("`python3` is needed"));
}

#[test]
#[ignore = "needs python3"]
fn a_function_behind_a_game_loop_is_proved() {
    let found = report(&[GAME, "--call", BEST], 1);
    assert_plays_as_classic(&found);
    assert_eq!(
        [&found["program"]["proved"], &found["read_as"]["base"], &found["check"]["mistakes"]],
        [&json!(true), &json!(0), &json!(null)]
    );
    assert_eq!(report(&[GAME, "--call", BEST, "--all-positions"], 1)["check"]["mistakes"], 215);
    assert!(
        said(&["check", GAME, "--call", BEST, "--seat", "first"], 0)
            .ends_with("Unbeatable going first.\n")
    );
    assert_plays_as_classic(&report(
        &[GAME, "--call", "divmod(best_move(sum(rows, []), me, other), 3)"],
        1,
    ));
}

#[test]
#[ignore = "needs python3"]
fn a_random_program_repeats_and_is_never_called_unbeatable() {
    let call = [GAME, "--call", "any_move(board)", "--tries", "3", "--seat", "first"];
    assert_eq!(report(&call, 1), report(&call, 1));
    let told =
        said(&["check", GAME, "--call", &format!("random.random(); {BEST}"), "--seat", "first"], 0);
    assert!(
        told.contains("no loss found") && !told.to_lowercase().contains("unbeatable"),
        "{told}"
    );
}

#[test]
#[ignore = "needs python3"]
fn faults_are_findings() {
    let faults = |call: &str| {
        report(
            &[
                GAME,
                "--call",
                &format!("{call} if board[8] == 'X' and board.count(' ') == 8 else {BEST}"),
                "--timeout",
                "1",
            ],
            1,
        )["program"]["faults"]
            .take()
    };
    for (call, kind) in [
        ("1 // 0", "crash"),
        ("8", "illegal_move"),
        ("None", "illegal_move"),
        ("all(iter(lambda: 1, 0))", "timeout"),
    ] {
        let found = faults(call);
        assert_eq!(
            (&found[0]["kind"], &found[0]["moves"], found.get(1)),
            (&json!(kind), &json!([9]), None)
        );
    }
    let told = said(&["check", GAME, "--call", "no_such(board)"], 2);
    assert!(told.contains("NameError") && told.contains("it asks for input"), "{told}");
}

#[test]
#[ignore = "needs python3"]
fn a_notebooks_list_is_read_as_its_code_left_it() {
    let (folder, source) = (tempfile::tempdir().unwrap(), fs::read_to_string(GAME).unwrap());
    let cells = ["%matplotlib inline", &source, "quiet.reverse()"]
        .map(|source| json!({"cell_type": "code", "source": source}));
    let notebook = folder.path().join("lab.ipynb");
    fs::write(&notebook, json!({"cells": cells}).to_string()).unwrap();
    let found = report(&[notebook.to_str().unwrap(), "--call", "quiet"], 1);
    assert_eq!(
        (&found["rules"][0]["text"], &found["certain"]),
        (&json!("... ... ._. 8"), &json!(true))
    );
    assert_eq!(report(&[GAME, "--call", "random.sample(quiet, 9)"], 1)["certain"], false);
}

#[test]
#[ignore = "needs node"]
fn a_page_that_marks_its_own_board_after_a_pause_is_proved() {
    let call = [
        "tests/fixtures/programs/page.js",
        "--call",
        "grid = board; computerTurn(me, other)",
        "--blank",
        "null",
    ];
    assert_plays_as_classic(&report(&call, 1));
}

#[test]
#[ignore = "needs python3"]
fn a_distilled_list_plays_as_the_program_and_names_its_wins_and_blocks() {
    let list = support::run(&["distil", GAME, "--call", BEST], b"").stdout;
    let found: serde_json::Value =
        serde_json::from_slice(&support::run(&["check", "--json", "-"], &list).stdout).unwrap();
    assert_plays_as_classic(&found);
    let names: Vec<_> =
        found["rules"].as_array().unwrap().iter().map(|rule| &rule["name"]).collect();
    assert!(
        names.len() <= 60 && names.contains(&&json!("win")) && names.contains(&&json!("block"))
    );
}

#[test]
#[ignore = "needs python3"]
fn a_matcher_must_heed_every_cell_and_change_nothing() {
    assert_eq!(
        report(&[GAME, "--matcher", "match_lists(board, pattern)"], 0)["matcher"]["example"],
        json!(null)
    );
    let example =
        report(&[GAME, "--matcher", "match_lists(board, pattern, 8)"], 1)["matcher"]["example"]
            .take();
    assert_eq!((&example["expected"], &example["got"]), (&json!(-1), &example["pattern"][9]));
    let changes = "move = match_lists(board, pattern); pattern.pop(); move";
    assert!(said(&["check", GAME, "--matcher", changes], 1).contains("changed `pattern`"));
    said(&["check", GAME, "--matcher", "no_such(board, pattern)"], 2);
}
