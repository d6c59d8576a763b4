use std::thread;

use serde_json::{Value, json};

use crate::support::{Server, path};

#[test]
fn a_reply_shows_the_pattern_that_decided() {
    let server = Server::start(&[]);
    let mut game = server.play("opponent=Classic&seed=4021", &[1, 2]);
    assert_eq!(server.get(&path(&game, "")).expect(200), game);
    let history = server.get(&path(&game, "/moves")).expect(200);
    assert_eq!(history["moves"][0], json!({"cell": 1, "square": "a3", "mark": "X"}));
    assert_eq!(history["moves"][3], game["reply"]);

    for varying in ["id", "created_at", "expires_at"] {
        assert!(game.as_object_mut().unwrap().remove(varying).unwrap().is_string());
    }
    for rare in ["opening", "puzzle", "record", "setup"] {
        assert_eq!(game.as_object_mut().unwrap().remove(rare), Some(Value::Null));
    }
    let mut take = |field| game.as_object_mut().unwrap().remove(field).unwrap();
    assert_eq!([take("can_abort"), take("can_offer")], [json!(false), json!({"X": [], "O": []})]);
    let reply = json!({
        "cell": 3, "square": "c3", "mark": "O", "decided_by": "pattern", "search": null,
        "effect": null,
        "pattern": {
            "name": "block", "reason": "Stops X from completing a line.",
            "shape": ["XX_", "...", "..."], "cells": [1, 2, 3],
            "source": {"rulebook": "classic", "rule": 30, "line": 36, "text": "OO_ ... ... 3"},
        },
    });
    let expected = json!({
        "variant": {"width": 3, "height": 3, "connect": 3, "exact": false, "rule": "freestyle"},
        "level": null, "forbidden": [],
        "opponent": "classic", "players": {"X": "human", "O": "computer"}, "seed": 4021, "think_ms": 200,
        "version": 2, "status": "playing", "turn": "X", "winner": null, "winning_cells": [],
        "board": ["XXO", "_O_", "___"], "moves": [1, 5, 2, 3], "legal_moves": [4, 6, 7, 8, 9], "can_undo": true,
        "names": {"X": null, "O": null}, "clock": null, "offer": null, "next_game": null,
        "ended_at": null, "ended_by": null,
        "registered": {"X": false, "O": false}, "challenge": null, "rated": false, "rating_change": null,
        "reply": reply,
    });
    assert_eq!(game, expected);
}

#[test]
fn a_move_after_a_win_is_refused() {
    let server = Server::start(&[]);
    let won = server.play("opponent=classic", &[1, 8, 7, 9]);
    assert_eq!(
        (&won["winner"], &won["winning_cells"], &won["legal_moves"]),
        (&json!("X"), &json!([7, 8, 9]), &json!([]))
    );
    assert_eq!(server.post(&path(&won, "/moves"), "cell=2").refused(409, "game_over")["game"], won);
}

#[test]
fn a_win_on_the_ninth_move_is_no_draw() {
    let game = Server::start(&[]).play("moves=2,5,3,6,4,8,7,9", &[1]);
    assert_eq!((&game["status"], &game["winning_cells"]), (&json!("won"), &json!([1, 2, 3, 4, 7])));
}

#[test]
fn a_double_click_plays_once() {
    let server = Server::start(&[]);
    let moves = path(&server.create(""), "/moves");
    let once = server.post(&moves, "cell=1&version=0").expect(200);
    assert_eq!(server.post(&moves, "cell=1&version=0").expect(200), once);
    assert_eq!(server.post(&moves, "cell=1").refused(409, "cell_taken")["game"], once);
    assert_eq!(server.post(&moves, "cell=9&version=0").refused(409, "stale_version")["game"], once);
}

#[test]
fn an_illegal_move_does_not_pass_the_turn() {
    let server = Server::start(&[]);
    let game = server.play("opponent=classic", &[1]);
    server.post(&path(&game, "/moves"), "cell=5").refused(409, "cell_taken");
    assert_eq!(server.get(&path(&game, "")).expect(200), game);
}

#[test]
fn cell_zero_is_not_cell_nine() {
    let server = Server::start(&[]);
    let game = server.create("");
    let problem = server.post(&path(&game, "/moves"), "cell=0").refused(422, "invalid_cell");
    assert!(problem["detail"].as_str().unwrap().contains("count from 1"), "{problem}");
    assert_eq!(server.get(&path(&game, "")).expect(200), game);
}

#[test]
fn a_win_is_chosen_over_a_block() {
    let server = Server::start(&[]);
    for opponent in ["classic", "perfect", "search"] {
        let game = server.create(&format!("opponent={opponent}&moves=1,4,2,5,9"));
        assert_eq!(
            (&game["reply"]["cell"], &game["reply"]["pattern"]["name"]),
            (&json!(6), &json!("win")),
            "{opponent}"
        );
    }
}

#[test]
fn undo_leaves_the_computers_opening_move() {
    let server = Server::start(&[]);
    let game = server.play("opponent=classic&first=computer", &[1]);
    let undone = server.post(&path(&game, "/undo"), "").expect(200);
    assert_eq!(
        (&undone["moves"], &undone["reply"]["cell"], &undone["can_undo"]),
        (&json!([5]), &json!(5), &json!(false))
    );
    server.post(&path(&game, "/undo"), "").refused(409, "cannot_undo");
}

#[test]
fn of_racing_moves_exactly_one_wins_and_twins_both_do() {
    let server = Server::start(&[]);
    let race = |cells: &[u16]| {
        let game = server.create("opponent=search");
        let moves = path(&game, "/moves");
        let accepted = thread::scope(|scope| {
            let racers: Vec<_> = (cells.iter().map(|cell| format!("cell={cell}&version=0")))
                .map(|body| scope.spawn(|| server.post(&moves, body)))
                .collect();
            racers
                .into_iter()
                .map(|racer| racer.join().unwrap())
                .filter(|answer| answer.status == 200)
                .count()
        });
        assert_eq!(server.get(&path(&game, "")).expect(200)["version"], 1);
        accepted
    };
    for _ in 0..10 {
        assert_eq!((race(&[1, 2, 3, 4, 5, 6]), race(&[5; 6])), (1, 6));
    }
}

#[test]
fn a_deleted_game_is_gone() {
    let server = Server::start(&[]);
    let created = server.post("/games", "");
    let location = created.header("location");
    assert_eq!(server.get(location).expect(200), created.expect(201));
    assert_eq!(server.send("DELETE", location).status, 204);
    server.get(location).refused(404, "game_not_found");
}

#[test]
fn the_text_view_draws_the_board_beside_the_pattern() {
    let server = Server::start(&[]);
    let game = server.play("opponent=classic", &[1, 2]);
    let terminal = server.with("accept", "text/plain");
    let history = terminal.get(&path(&game, "/moves"));
    assert_eq!(
        history.text.lines().nth(3),
        Some("  4. O played 3 by rule 30, block: Stops X from completing a line.")
    );

    let large = terminal.post("/games", "variant=5,3,3&opponent=search&moves=a1,e3,b1").text;
    let picture = " 3 . . . . O        3 . . . . .\n 2 . . . . .        2 . . . . .\n 1 X X[O]. .        1 X X[_]. .\n";
    assert!(large.contains(picture) && large.contains("O played c1 by search"), "{large}");
}

#[test]
fn opponents_are_listed_for_their_boards() {
    let server = Server::start(&[]);
    let names = |query: &str| -> Value {
        let listed = server.get(&format!("/opponents{query}")).expect(200);
        listed["opponents"]
            .as_array()
            .unwrap()
            .iter()
            .map(|opponent| opponent["id"].clone())
            .collect()
    };
    assert_eq!(
        names("?variant=tictactoe"),
        json!(["random", "classic", "tiny", "perfect", "search"])
    );
    assert_eq!(names("?variant=gomoku"), json!(["random", "novice", "threats", "search"]));
    assert_eq!(names("?variant=4,4,3"), json!(["random", "search"]));
}
