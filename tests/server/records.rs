//! A record opens as the game that was played, and comes back the same.

use serde_json::{Value, json};

use crate::support::{Server, path, run};

const SGF: &str = "(;GM[4]SZ[15]RU[RIF]PB[Zoë]PW[李]DT[2024-05-04]TM[600]RE[B+T]\
                   ;B[hh]BL[598.5];W[ig]WL[3])";

fn export(server: &Server, game: &Value, format: &str) -> String {
    server.get(&path(game, &format!("?format={format}"))).text
}

#[test]
fn a_record_keeps_its_rule_names_result_date_and_times() {
    let server = Server::start(&[]);
    let game = server.post("/games/import", SGF).expect(201);
    let times =
        json!([{"taken_ms": null, "left_ms": 598_500}, {"taken_ms": null, "left_ms": 3000}]);
    assert_eq!(
        game["record"],
        json!({"has_result": true, "date": "2024-05-04", "time_limit_ms": 600_000, "times": times, "foul": null})
    );
    assert_eq!(
        [&game["status"], &game["winner"], &game["read_as"]["variant"]],
        ["timeout", "X", "record"]
    );
    assert_eq!(game["names"], json!({"X": "Zoë", "O": "李"}));
    let [sgf, psq] = ["sgf", "psq"]
        .map(|format| server.post("/games/import", export(&server, &game, format)).expect(201));
    for field in ["variant", "names", "status", "ended_by", "winner", "moves"] {
        assert_eq!([&sgf[field], &psq[field]], [&game[field]; 2], "{field}");
    }
    assert_eq!(
        (&sgf["record"], &psq["record"]["date"]),
        (&game["record"], &game["record"]["date"])
    );
    assert_eq!(export(&server, &game, "moves"), "renju: h8i9 1-0\n");
    server.post(&path(&game, "/undo"), "").refused(409, "cannot_undo");
    server.post("/games/import?opponent=human&seat=X", SGF).refused(422, "invalid_request");
}

#[test]
fn nobody_is_told_that_they_won_a_record() {
    let server = Server::start(&[]);
    let terminal = server.with("accept", "text/plain");
    let game = server.post("/games/import?level=1", "a1b1a2b2a3b3a4b4a5").expect(201);
    assert!(terminal.get(&path(&game, "")).text.ends_with("X has a line.\n"));
    assert_eq!(server.post(&path(&game, "/undo"), "").expect(200)["record"]["has_result"], false);
    assert!(terminal.post(&path(&game, "/moves"), "cell=a5").text.ends_with("You win!\n"));
}

#[test]
fn a_foul_ends_a_record_of_renju() {
    let server = Server::start(&[]);
    let game = server.post("/games/import?variant=renju", "f8a1g8a15h6o1h7o15h8").expect(201);
    assert_eq!(
        [
            &game["status"],
            &game["winner"],
            &game["ended_by"],
            &game["record"]["foul"]["square"],
            &game["read_as"]["variant"]
        ],
        ["won", "O", "foul", "h8", "query"]
    );
    let reviewed = server.get(&path(&game, "/review?format=sgf")).text;
    assert_eq!(server.post("/games/import", reviewed).expect(201)["record"], game["record"]);
}

#[test]
fn a_game_played_here_is_exported_with_its_day_and_its_clock() {
    let server = Server::start(&[]);
    let game = server.create("opponent=human&clock=5%2B3&moves=5");
    for (mark, cell) in [("O", 1), ("X", 2), ("O", 3)] {
        server
            .playing(mark, &game)
            .post(&path(&game, "/moves"), format!("cell={cell}"))
            .expect(200);
    }
    let left = server.get(&path(&game, "")).expect(200)["clock"]["O"].as_u64().unwrap();
    let record = &server.post("/games/import", export(&server, &game, "sgf")).expect(201)["record"];
    assert!(game["created_at"].as_str().unwrap().starts_with(record["date"].as_str().unwrap()));
    assert_eq!(record["time_limit_ms"], 300_000);
    assert_eq!(record["times"][3], json!({"taken_ms": 303_000 - left, "left_ms": left}));
}

#[test]
fn an_exported_move_string_resumes_its_own_variant() {
    let server = Server::start(&[]);
    let game = server.create("opponent=human&variant=9,7,4,exact&moves=a1b2");
    let moves = export(&server, &game, "moves");
    assert_eq!(
        server.post_json("/games", json!({"moves": moves})).expect(201)["board"],
        game["board"]
    );
    server
        .post_json("/games", json!({"moves": moves, "variant": "gomoku"}))
        .refused(422, "invalid_request");
}

#[test]
fn a_game_is_picked_from_a_large_collection() {
    let server = Server::start(&[]);
    let collection = SGF.repeat(2000) + "(;B[aa])";
    assert_eq!(server.post("/games/import?game=2001", collection).expect(201)["moves"], json!([1]));
    server.post("/games", "game=1").refused(422, "invalid_request");
}

#[test]
fn the_terminal_says_when_it_assumed_the_rule_and_picks_a_game() {
    let review = |args: &[&str], file: &str| {
        let ran = run(&[&["review", "-"], args].concat(), file.as_bytes());
        String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap()
    };
    let assumed = "The record names no rule";
    assert!(review(&[], "h8").contains(assumed) && review(&["--sgf"], "h8").contains(assumed));
    assert!(!review(&["--variant", "renju"], "h8").contains(assumed));
    let two = format!("(;B[aa]){SGF}");
    assert!(review(&[], &two).contains("holds 2 games"));
    let heading = "Renju, played 2024-05-04\nX: Zoë\nO: 李\nO ran out of time.\n";
    assert!(review(&["--game", "2"], &two).contains(heading));
}

#[test]
fn a_refusal_names_the_option_that_might_help() {
    let server = Server::start(&[]);
    for (record, remedy, count) in [
        ("h8i9h8", json!(null), json!(null)),
        ("j10s19", json!("variant"), json!(null)),
        ("(;RU[Caro];B[hh])", json!("variant"), json!(null)),
        ("(;GM[1]SZ[19];B[hh])", json!("variant"), json!(null)),
        ("(;B[aa])(;B[bb])", json!("game"), json!(2)),
    ] {
        let refusal = server.post("/games/import", record).refused(422, "invalid_record");
        let (fault, detail) = (&refusal["record"], refusal["detail"].as_str().unwrap());
        assert_eq!((&fault["remedy"], &fault["game_count"]), (&remedy, &count), "{record}");
        let problem = fault["problem"].as_str().unwrap();
        assert!(detail.contains(problem) && !problem.contains("variant"), "{detail}");
        assert_eq!(detail.ends_with(problem), remedy.is_null(), "{detail}");
    }
}
