//! The routes that need no game.

use serde_json::json;

use crate::support::Server;

#[test]
fn a_pattern_is_compared_cell_for_cell() {
    let server = Server::start(&[]);
    let compare = |board, pattern| {
        server.post_json("/match", json!({"board": board, "pattern": pattern})).expect(200)
    };
    let found = json!({"matches": true, "move": 9, "specificity": 3});
    assert_eq!(compare("XXX/XXX/XX_", json!("... ... XX_ 9")), found);
    assert_eq!(
        compare("x_o/_o_/xx_", json!([".", ".", ".", ".", ".", ".", "x", "X", "_", 9])),
        found
    );
    assert_eq!(
        compare("___/___/OO_", json!("... ... XX_ 9")),
        json!({"matches": false, "move": -1, "specificity": 3})
    );
    assert_eq!(
        compare("XX_/___/___", json!("XX_ ... ... 2"))["move"],
        2,
        "a move is never taken to count from 0"
    );
}

#[test]
fn a_board_reads_the_same_in_every_form() {
    let server = Server::start(&[]);
    for board in [
        json!("x---o----"),
        json!("X   O    "),
        json!("X../.O./..."),
        json!("\r\nX..\r\n.O.\r\n...\r\n"),
        json!(["X__", "_O_", "___"]),
        json!(["X", "", null, " ", "o", "-", ".", "_", "_"]),
        json!([["X", null, null], ["", "O", ""], ["_", "_", "_"]]),
    ] {
        let analysis = server.post_json("/analysis", json!({ "board": board })).expect(200);
        assert_eq!(analysis["board"], json!(["X__", "_O_", "___"]), "{board}");
    }
}

#[test]
fn an_analysis_values_every_move_for_the_side_to_move() {
    let analysis = Server::start(&[]).post("/analysis", "board=XX_/OO_/XO_&turn=o").expect(200);
    assert_eq!((&analysis["turn"], &analysis["reply"]["cell"]), (&json!("O"), &json!(6)));
    let expected = json!([
        {"cell": 6, "square": "c2", "outcome": "win", "plies": 1},
        {"cell": 3, "square": "c3", "outcome": "draw", "plies": 3},
        {"cell": 9, "square": "c1", "outcome": "loss", "plies": 2},
    ]);
    assert_eq!(analysis["moves"], expected);
}

#[test]
fn a_rulebook_on_a_large_board_claims_only_what_it_sees() {
    let server = Server::start(&[]);
    let moves = &server
        .post("/analysis", "variant=4,3,3&opponent=random&seed=1&board=XX__/OO__/____")
        .expect(200)["moves"];
    assert_eq!(moves[0], json!({"cell": 3, "square": "c3", "outcome": "win", "plies": 1}));
    assert!(
        moves.as_array().unwrap()[1..]
            .iter()
            .all(|other| other["outcome"] == "unknown" && other["plies"].is_null())
    );
}

#[test]
fn an_analysis_says_when_the_board_overrules_the_turn() {
    let server = Server::start(&[]);
    let overruled = server.post("/analysis", "board=X________&turn=x").expect(200);
    assert_eq!(overruled["turn"], "O");
    assert!(overruled["note"].as_str().unwrap().contains("O is to move"));
    assert_eq!(server.post("/analysis", "board=X________&turn=O").expect(200).get("note"), None);
}
