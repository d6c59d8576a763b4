//! Renju and Swap2.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::support::{Server, path};

#[test]
fn a_forbidden_point_is_listed_drawn_and_refused() {
    let server = Server::start(&[]);
    let game = server.create("variant=renju&moves=f8a1g8a15h6o1h7o15");
    let foul = json!([{"cell": 113, "square": "h8", "kind": "double_three", "cells": [111, 112, 128, 143]}]);
    assert_eq!((&game["forbidden"], &game["variant"]["rule"]), (&foul, &json!("renju")));
    assert!(!game["legal_moves"].as_array().unwrap().contains(&json!(113)));
    let refusal = server.post(&path(&game, "/moves"), "cell=h8").refused(409, "forbidden_move");
    assert!(refusal["detail"].as_str().unwrap().contains("two open threes"));
    assert!(server.with("accept", "text/plain").get(&path(&game, "")).text.contains(" X X # "));

    let sgf = server.get(&path(&game, "?format=sgf")).text;
    assert_eq!(server.post("/games/import", sgf).expect(201)["forbidden"], foul);
    assert_eq!(
        server.post_json("/games", json!({"variant": game["variant"]})).expect(201)["variant"],
        game["variant"]
    );
}

#[test]
fn no_opponent_plays_a_foul_and_o_wins_by_one() {
    let server = Server::start(&[]);
    let reply = |fields: &str| {
        server.post("/analysis", format!("variant=renju&{fields}")).expect(200)["reply"].take()
    };
    for opponent in ["opponent=threats", "opponent=search&think_ms=5", "level=1", "level=4"] {
        for seed in 0..5 {
            assert_ne!(
                reply(&format!("moves=f8a1g8a15h6o1h7o15&seed={seed}&{opponent}"))["square"],
                "h8"
            );
        }
    }
    let win = reply("moves=f8j10g8k11h6l12h7a1m13");
    assert_eq!(
        (&win["square"], &win["pattern"]["name"], &win["search"]["forced_win"]),
        (&json!("i9"), &json!("forbidden-block"), &json!(true))
    );
}

#[test]
fn the_computer_opens_in_many_ways_and_takes_the_better_mark() {
    let server = Server::start(&[]);
    let open = |seed| {
        server.create(&format!(
            "variant=15,15,5,exact&opening=swap2&first=computer&seed={seed}&level=2"
        ))
    };
    assert!((0..6).map(|seed| open(seed)["moves"].to_string()).collect::<HashSet<_>>().len() >= 5);
    let game = open(0);
    assert_eq!(game["opening"]["choices"], json!(["X", "O", "place"]));
    server
        .post_json(&path(&game, "/moves"), json!({"cell": game["legal_moves"][0]}))
        .refused(409, "not_your_turn");
    let swapped = server.post(&path(&game, "/choice"), "choice=x&version=0").expect(200);
    assert_eq!(
        (&swapped["players"]["X"], &swapped["turn"], &swapped["can_undo"]),
        (&json!("human"), &json!("X"), &json!(false))
    );
    assert_eq!(server.post(&path(&game, "/choice"), "choice=x&version=0").expect(200), swapped);
    server.post(&path(&game, "/choice"), "choice=O").refused(409, "not_your_turn");

    let lopsided = server.create("variant=gomoku&opening=swap2&moves=h8a1h9&protected=true");
    assert_eq!(
        (&lopsided["players"]["X"], &lopsided["opening"]["actor"]),
        (&json!("computer"), &Value::Null)
    );
    assert!(lopsided["opening"]["reason"].as_str().unwrap().starts_with("The computer took X"));
    lopsided["tokens"]["O"].as_str().unwrap();
    let review = server.get(&path(&lopsided, "/review")).expect(200);
    assert!(review["moves"].as_array().unwrap().iter().all(|judged| judged["verdict"] == "ok"));
}

#[test]
fn swap2_needs_five_in_a_row_and_an_opponent_that_can_choose() {
    let server = Server::start(&[]);
    for options in [
        "variant=4,4,4",
        "variant=gomoku&opponent=threats",
        "variant=gomoku&moves=a1a2a3a4",
        "variant=gomoku&first=computer&moves=a1",
    ] {
        server.post("/games", format!("opening=swap2&{options}")).refused(422, "invalid_request");
    }
}
