//! Games and analyses that begin from a position that was set up.

use serde_json::{Value, json};

use crate::support::{Server, path};

/// X has an open three and two more stones, and O has one.
fn from_a_book(turn: &str) -> Value {
    json!({"X": ["h8", "i8", "j8", "k9", "k10"], "O": "a1", "turn": turn})
}

#[test]
fn the_person_has_the_side_to_move_and_undo_stops_at_the_setup() {
    let server = Server::start(&[]);
    let create = |more: &str| {
        server.create(&format!("variant=gomoku&level=1&setup={}{more}", from_a_book("o")))
    };
    let game = create("");
    assert_eq!(game["setup"], json!({"X": [86, 101, 113, 114, 115], "O": [211], "turn": "O"}));
    assert_eq!((&game["players"]["O"], &game["can_undo"]), (&json!("human"), &json!(false)));
    assert_eq!(server.post(&path(&game, "/moves"), "cell=k8").expect(200)["reply"]["mark"], "X");
    let moves = &server.get(&path(&game, "/moves")).expect(200)["moves"];
    assert_eq!([&moves[0]["mark"], &moves[1]["mark"]], ["O", "X"]);
    assert_eq!(server.post(&path(&game, "/undo"), "").expect(200)["board"], game["board"]);
    server.post(&path(&game, "/undo"), "").refused(409, "cannot_undo");

    assert_eq!(create("&moves=k8")["players"]["X"], "human");
    let as_x = create("&first=human");
    assert_eq!((&as_x["reply"]["mark"], &as_x["can_undo"]), (&json!("O"), &json!(false)));
    assert_eq!(server.create("setup={}")["setup"], Value::Null);
}

#[test]
fn a_review_and_a_hint_know_who_moved() {
    let server = Server::start(&[]);
    let review = |turn| {
        let game = server.create(&format!("variant=gomoku&moves=o1&setup={}", from_a_book(turn)));
        let hint = server.get(&path(&game, "/hint")).expect(200);
        (hint["reply"]["mark"].clone(), server.get(&path(&game, "/review")).expect(200))
    };
    let (hinted, after_o) = review("O");
    let judged = &after_o["moves"][0];
    assert_eq!([&hinted, &judged["mark"], &judged["after"]], ["X", "O", "loss"]);
    let (hinted, after_x) = review("X");
    let judged = &after_x["moves"][0];
    assert_eq!([&hinted, &judged["mark"], &judged["before"]], ["O", "X", "win"]);
}

#[test]
fn a_rematch_begins_from_the_same_setup() {
    let server = Server::start(&[]);
    let game = server.create(r#"opponent=human&moves=9&setup={"O":[1,2],"turn":"O"}"#);
    server.playing("X", &game).post(&path(&game, "/resign"), "").expect(200);
    let [_, agreed] = ["X", "O"].map(|mark| {
        server.playing(mark, &game).post(&path(&game, "/offers"), "kind=rematch").expect(200)
    });
    let next = server.get(&path(&json!({"id": agreed["next_game"]}), "")).expect(200);
    assert_eq!((&next["setup"], &next["board"]), (&game["setup"], &json!(["OO_", "___", "__O"])));
}

#[test]
fn tictactoe_is_played_well_where_turns_could_not_have_led() {
    let server = Server::start(&[]);
    let setup = r#"setup={"X":[1,2,9],"O":[4,5,8],"turn":"O"}"#;
    assert_eq!(server.create(setup)["opponent"], "perfect");
    let setup = r#"setup={"X":[1,2],"turn":"X"}"#;
    assert_eq!(server.create(setup)["opponent"], "search");
    let analysis = server.post("/analysis", setup).expect(200);
    assert_eq!(
        (&analysis["moves"][0]["cell"], &analysis["moves"][0]["plies"]),
        (&json!(3), &json!(1))
    );
    let by_rule = server.post("/analysis", format!("{setup}&opponent=classic")).expect(200);
    assert_eq!(
        (&by_rule["reply"]["cell"], &by_rule["reply"]["decided_by"]),
        (&json!(3), &json!("pattern"))
    );
}

#[test]
fn only_sgf_holds_a_setup() {
    let server = Server::start(&[]);
    let game = server.create(&format!("variant=renju&moves=k8g8&setup={}", from_a_book("O")));
    let sgf = server.get(&path(&game, "?format=sgf")).text;
    assert!(sgf.contains("AB[kf][kg][hh][ih][jh]AW[ao]PL[W]\n;W[kh]\n;B[gh]"), "{sgf}");
    let again = server.post("/games/import", sgf).expect(201);
    assert_eq!((&again["setup"], &again["moves"]), (&game["setup"], &game["moves"]));
    for format in ["?format=moves", "?format=psq"] {
        let refusal = server.get(&path(&game, format)).refused(422, "invalid_request");
        assert!(refusal["detail"].as_str().unwrap().contains("only SGF"));
    }
}

#[test]
fn an_impossible_setup_is_refused_with_its_cause() {
    let server = Server::start(&[]);
    for (fields, cause) in [
        (r#"setup={"X":[1,"a3"]}"#, "a3 is given twice"),
        (r#"setup={"X":[1],"O":[1]}"#, "a3 is given to both"),
        (r#"setup={"O":[1,"d1"]}"#, r#"O's stone 2: "d1" is not a cell"#),
        (r#"setup={"X":[1,2,3],"O":[4,5,6]}"#, "both sides have a winning line"),
        (r#"setup={"black":[1]}"#, "`black` is not a field"),
        (r#"setup={"turn":"B"}"#, "X or O"),
        ("setup=a1", "an object such as"),
        (r#"setup={"X":[1]}&moves=1"#, "is taken"),
    ] {
        for route in ["/games", "/analysis"] {
            let refusal = server.post(route, fields).refused(422, "invalid_request");
            assert!(refusal["detail"].as_str().unwrap().contains(cause), "{refusal}");
        }
    }
    for other in ["puzzle=daily", "variant=gomoku&opening=swap2"] {
        server.post("/games", format!("setup={{}}&{other}")).refused(422, "invalid_request");
    }
}
