//! `POST /checks`: the proof of a bot that runs on the caller's side.

use serde_json::{Value, json};

use crate::support::Server;

fn blanks(board: &str) -> Vec<usize> {
    board.match_indices('_').map(|(index, _)| index + 1).collect()
}

/// The report, once `bot` has answered all that is asked.
fn check(server: &Server, seat: Option<&str>, bot: impl Fn(&str) -> Value) -> Value {
    let mut answers = json!({});
    for _ in 0..6 {
        let found =
            server.post_json("/checks", json!({"answers": answers, "seat": seat})).expect(200);
        let ask = found["ask"].as_array().unwrap();
        assert_eq!(ask.is_empty(), !found["report"].is_null(), "{found}");
        if ask.is_empty() {
            return found["report"].clone();
        }
        for board in ask.iter().filter_map(Value::as_str) {
            assert!(answers[board].is_null(), "{board} is asked twice");
            answers[board] = bot(board);
        }
    }
    panic!("six requests are enough");
}

fn tally(seat: &Value) -> [&Value; 3] {
    ["wins", "draws", "losses"].map(|count| &seat[count])
}

#[test]
fn the_first_boards_are_those_of_the_seat() {
    let server = Server::start(&[]);
    let ask = |body| server.post_json("/checks", body).expect(200)["ask"].clone();
    assert_eq!(ask(json!({"answers": {}, "seat": "first"})), json!(["_________"]));
    assert_eq!(ask(json!({"seat": "second"}))[1], "_X_______");
    assert_eq!(ask(json!({})).as_array().unwrap().len(), 10);
}

#[test]
fn a_bot_is_proved_and_its_list_plays_as_it_does() {
    let server = Server::start(&[]);
    let report = check(&server, None, |board| json!(blanks(board)[0] as f64));
    assert_eq!(
        (&report["verdict"], &report["program"]["proved"]),
        (&json!("beatable"), &json!(true))
    );
    let id = report["rulebook"].as_str().unwrap();
    let list = server.get(&format!("/rulebooks/{id}")).expect(200);
    for seat in ["first", "second"] {
        assert_eq!(tally(&list["check"][seat]), tally(&report["check"][seat]));
    }
    assert_eq!(server.play(&format!("opponent={id}"), &[1, 4, 7])["winner"], "X");
}

#[test]
fn every_cell_of_a_list_is_played_out() {
    let report = check(&Server::start(&[]), Some("first"), |board| json!(blanks(board)));
    // All the games of tic-tac-toe.
    assert_eq!(tally(&report["check"]["first"]), [131_184, 46_080, 77_904]);
    assert!(report["check"]["second"].is_null());
}

#[test]
fn a_fault_or_an_illegal_cell_loses_that_game() {
    let server = Server::start(&[]);
    let report = check(&server, Some("second"), |board| match board {
        "X________" => json!({"fault": "crash", "detail": "line 3:\nKeyError", "cells": [5]}),
        "_X_______" => json!(2),
        "__X______" => json!(0),
        _ => json!(blanks(board)[0]),
    });
    let faults = report["program"]["faults"].as_array().unwrap();
    let kinds: Vec<_> = faults.iter().map(|fault| &fault["kind"]).collect();
    assert_eq!(kinds, ["crash", "illegal_move", "illegal_move"]);
    assert_eq!(
        (&faults[0]["moves"], &faults[0]["detail"]),
        (&json!([1]), &json!("line 3: KeyError"))
    );

    let report = check(&server, None, |_| json!({"fault": "crash"}));
    assert_eq!((&report["verdict"], &report["rulebook"]), (&json!("unreadable"), &Value::Null));
}

#[test]
fn a_bad_board_or_answer_is_named() {
    let server = Server::start(&[]);
    let refusal = |answers: Value| {
        let answer = server.post_json("/checks", json!({"answers": answers}));
        answer.refused(422, "invalid_request")["detail"].as_str().unwrap().to_owned()
    };
    for board in
        ["XXXXXXXXX", "XXXOO____", "O________", "X_______", "x________", "é_______", "X___?____"]
    {
        assert!(refusal(json!({board: 1})).contains(board), "{board}");
    }
    let too_many = json!(Vec::from_iter(0..10));
    for answer in
        [json!(null), json!(4.5), json!([]), json!("e"), json!({"fault": "sulk"}), too_many]
    {
        assert!(
            refusal(json!({"X________": answer})).contains("the answer for X________"),
            "{answer}"
        );
    }
}

#[test]
fn a_body_may_hold_a_mebibyte() {
    let server = Server::start(&[]);
    let body =
        |size| json!({"answers": {"X________": {"fault": "crash", "detail": "x".repeat(size)}}});
    server.post_json("/checks", body(1_000_000)).expect(200);
}
