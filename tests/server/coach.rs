//! Reviews, levels, puzzles and records.

use serde_json::{Value, json};

use crate::support::{Server, path};

#[test]
fn a_review_names_the_losing_move_in_every_view() {
    let server = Server::start(&[]);
    let game = server.play("opponent=classic", &[1, 8, 7, 9]);
    let review = server.get(&path(&game, "/review")).expect(200);
    let losing = &review["moves"][3];
    assert_eq!((&review["turning_point"], &review["version"]), (&json!(4), &json!(4)));
    assert_eq!(
        [&losing["before"], &losing["after"], &losing["verdict"]],
        ["draw", "loss", "losing_move"]
    );
    assert_eq!(
        (&losing["line"], &losing["pattern"]["source"]["rulebook"]),
        (&json!([7, 4, 9]), &json!("classic"))
    );
    let comment = losing["comment"].as_str().unwrap();
    assert!(
        server.with("accept", "text/plain").get(&path(&game, "/review")).text.contains(comment)
    );

    let sgf = server.get(&path(&game, "/review?format=sgf")).text;
    assert!(sgf.contains(comment) && sgf.contains(")(;W["), "{sgf}");
    assert_eq!(server.post("/games/import", sgf).expect(201)["moves"], game["moves"]);
}

#[test]
fn two_people_get_their_review_only_after_the_end() {
    let server = Server::start(&[]);
    for options in ["opponent=human", "opponent=human&seat=X"] {
        server.get(&path(&server.create(options), "/review")).refused(409, "game_in_progress");
    }
    let game = server.create("opponent=human&moves=1,2");
    server.playing("O", &game).post(&path(&game, "/resign"), "").expect(200);
    assert_eq!(server.get(&path(&game, "/review")).expect(200)["turning_point"], 2);
}

#[test]
fn a_level_implies_search_repeats_itself_and_leaves_hints_at_full_strength() {
    let server = Server::start(&[]);
    let [one, other] =
        [(); 2].map(|()| server.play("variant=gomoku&level=3&seed=1", &[113, 1, 15]));
    assert_eq!(
        (&one["opponent"], &one["level"], &one["moves"]),
        (&json!("search"), &json!(3), &other["moves"])
    );
    assert_eq!(server.create("")["level"], Value::Null);
    let game = server.create("variant=gomoku&level=1&moves=h8i9");
    assert!(
        server.get(&path(&game, "/hint")).expect(200)["reply"]["search"]["depth"].as_u64()
            > Some(1)
    );
    for options in
        ["level=0", "level=9", "level=easy", "level=2&opponent=classic", "level=2&opponent=human"]
    {
        server.post("/games", options).refused(422, "invalid_request");
    }
}

#[test]
fn a_puzzle_is_failed_undone_and_solved_by_hints() {
    let server = Server::start(&[]);
    let listed = server.get("/puzzles?variant=gomoku&win_in=4&theme=Open-Three").expect(200);
    let puzzle = &listed["puzzles"][0];
    let mut game = server.create(&format!("puzzle={}", puzzle["id"].as_str().unwrap()));
    assert_eq!(
        (&game["turn"], &game["can_undo"], &game["puzzle"]["moves_left"]),
        (&puzzle["mark"], &json!(false), &json!(4))
    );
    let play = |cell: &Value, game: &Value| {
        server.post_json(&path(game, "/moves"), json!({"cell": cell})).expect(200)
    };
    assert_eq!(play(&game["legal_moves"][0], &game)["puzzle"]["state"], "failed");
    server.post(&path(&game, "/undo"), "").expect(200);
    server.post(&path(&game, "/undo"), "").refused(409, "cannot_undo");
    for _ in 0..4 {
        assert_eq!(game["puzzle"]["state"], "solving");
        server.get(&path(&game, "/review")).refused(409, "game_in_progress");
        game = play(&server.get(&path(&game, "/hint")).expect(200)["reply"]["cell"], &game);
    }
    assert_eq!((&game["puzzle"]["state"], &game["winner"]), (&json!("solved"), &puzzle["mark"]));
    assert_eq!(server.create("puzzle=daily&variant=tictactoe")["variant"]["width"], 3);
    for options in [
        "puzzle=p00000000",
        "puzzle=daily&level=2",
        "puzzle=daily&opponent=human",
        "puzzle=daily&variant=4,4,3",
    ] {
        server.post("/games", options).refused(422, "invalid_request");
    }
}

#[test]
fn a_record_comes_back_as_it_went_in_with_the_person_to_move() {
    let server = Server::start(&[]);
    let game = server.post("/games/import?level=2", "1. H8 I9\r\n2. J10").expect(201);
    assert_eq!(
        (&game["moves"], &game["players"]["O"], &game["level"]),
        (&json!([113, 99, 85]), &json!("human"), &json!(2))
    );
    for format in ["moves", "psq", "SGF"] {
        let record = server.get(&path(&game, &format!("?format={format}"))).text;
        assert_eq!(server.post("/games/import", record).expect(201)["moves"], game["moves"]);
    }
    server.get(&path(&game, "?format=pgn")).refused(422, "invalid_request");
    assert!(
        server.post("/games/import", "h8\nh8").refused(422, "invalid_record")["detail"]
            .as_str()
            .unwrap()
            .starts_with("Line 2")
    );
    for query in ["first=human", "moves=1", "puzzle=daily"] {
        server.post(&format!("/games/import?{query}"), "h8").refused(422, "invalid_request");
    }
    let analysis = server.post("/analysis", "moves=1,5,2").expect(200);
    assert_eq!(
        (&analysis["board"], &analysis["reply"]["cell"]),
        (&json!(["XX_", "_O_", "___"]), &json!(3))
    );
}

#[test]
fn nine_replies_in_ten_have_a_name_on_a_small_board() {
    let (server, mut named) = (Server::start(&[]), Vec::new());
    for first in 1..=16 {
        let mut game = server.play("variant=4,4,4&level=8", &[first]);
        while game["status"] == "playing" {
            named.push(game["reply"]["pattern"].is_object());
            game = server
                .post_json(&path(&game, "/moves"), json!({"cell": game["legal_moves"][0]}))
                .expect(200);
        }
    }
    assert!(10 * named.iter().filter(|&&is_named| is_named).count() >= 9 * named.len());
}

#[test]
fn an_analysis_gives_lines_the_threat_and_a_solution() {
    let server = Server::start(&[]);
    let analyse = |options: &str| server.post("/analysis", format!("variant=gomoku&{options}"));
    let found = analyse("moves=h8a1i8o1j8&lines=3&solve=fours").expect(200);
    assert_eq!(found["solution"], json!({"result": "none", "line": []}));
    assert_eq!(found["threat"].as_array().unwrap().len(), 3);
    let moves = found["moves"].as_array().unwrap();
    let chances: Vec<_> = moves.iter().map(|it| it["chance"].as_f64().unwrap()).collect();
    assert!(chances.len() == 3 && chances.is_sorted(), "O is to move: {chances:?}");
    assert!(moves.iter().all(|it| it["line"][0] == it["cell"] && it["effect"]["text"].is_string()));
    assert_eq!(found["reply"]["cell"], moves[0]["cell"]);

    let won = analyse("moves=h8a1i8o1j8a15&solve=fours").expect(200);
    assert_eq!((&won["solution"]["result"], &won["threat"]), (&json!("win"), &json!(null)));
    assert_eq!(analyse("moves=&lines=1").expect(200)["moves"][0]["square"], "h8");
    for options in ["lines=0", "lines=11", "solve=fives"] {
        analyse(&format!("moves=h8&{options}")).refused(422, "invalid_request");
    }
}

#[test]
fn a_review_names_the_opening_and_each_effect_and_shows_its_progress() {
    let server = Server::start(&[]);
    let game = server.post("/games/import", "h8h9i9a1j10o1").expect(201);
    let done = || server.get(&path(&game, "/review/progress")).expect(200)["done"].clone();
    assert_eq!(done(), 0.0);
    let review = server.get(&path(&game, "/review")).expect(200);
    assert_eq!((&review["opening_name"], done()), (&json!("Kagetsu"), json!(1.0)));
    let three = json!([{"name": "open-three", "cells": [85, 99, 113]}]);
    assert_eq!(review["moves"][4]["effect"]["makes"], three);
}
