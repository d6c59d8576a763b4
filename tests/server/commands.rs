//! `serve`, `health` and `play`.

use std::{io::Read, process::Stdio};

use crate::support::{Server, ports::reserved_port, program, run};

fn play(arguments: &[&str], input: &[u8]) -> String {
    let output = run(&[&["play"], arguments].concat(), input);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_terminal_game_asks_again_and_explains_each_reply() {
    let told =
        play(&["--opponent", "Classic"], b"maybe\r\nY\r\n1\n5\n0\n\xff\n2\nundo\n8\na1\n9\n");
    let expected = [
        "Do you want to go first? (y/n)",
        "type y or n",
        " 4 | 5 | 6",
        "centre:",
        "Cell 5 (b2) is taken",
        "no cell 0",
        "You win",
    ];
    let places: Vec<_> = expected
        .iter()
        .map(|text| told.find(text).unwrap_or_else(|| panic!("no {text} in {told}")))
        .collect();
    assert!(places.is_sorted(), "{told}");
}

#[test]
fn the_terminal_game_has_every_ending() {
    assert!(play(&["--opponent", "classic"], b"y\n1\n2\n4\n").ends_with("You lose.\n"));
    assert!(play(&["--opponent", "classic"], b"y\n1\n2\n7\n6\n8\n9\n").ends_with("Draw.\n"));
    assert!(play(&["--variant", "gomoku"], b"n\n").ends_with("Goodbye.\n"));
    assert!(play(&[], b"").ends_with("Goodbye.\n"));
}

#[test]
fn the_terminal_game_hints_reviews_and_saves_what_can_be_reviewed_again() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.sgf");
    let script = format!("y\nhelp\nhint\nreview\nsave\nsave {0}\nsave {0}\n", file.display());
    let told = play(&["--opponent", "classic", "--moves", "1,5,8,3"], script.as_bytes());
    for text in [
        "save FILE",
        "X would play 7",
        "turning point was move 4",
        "a3b2b1c3",
        "Saved to",
        "was not saved",
    ] {
        assert!(told.contains(text), "no {text} in {told}");
    }
    let review = String::from_utf8(run(&["review", file.to_str().unwrap()], b"").stdout).unwrap();
    assert!(review.contains("This lets X fork at 7."), "{review}");
    assert_eq!(run(&["review", "-"], b"h8h8").status.code(), Some(1));
}

#[test]
fn the_terminal_game_has_levels_puzzles_and_swap2() {
    assert!(play(&["--level", "1"], b"n\n").contains("search at level 1"));
    assert!(play(&["--puzzle", "daily"], b"a1\n").contains("that defence holds"));
    let told = play(&["--variant", "renju", "--opening", "swap2", "--think-ms", "5"], b"n\nx\n");
    assert!(told.contains("chooses X, O or place") && told.contains("Your move, as X"), "{told}");
}

#[test]
fn a_port_in_use_is_one_line() {
    let server = Server::start(&[]);
    let second = run(&["--port", &server.port.to_string()], b"");
    let expected = format!(
        "error: port {} is already in use on 127.0.0.1; choose another with --port\n",
        server.port
    );
    assert_eq!(
        (second.status.code(), String::from_utf8(second.stderr).unwrap()),
        (Some(1), expected)
    );
}

#[test]
fn health_finds_the_port_as_serve_does() {
    let server = Server::start(&[]);
    let (live, dead) = (&*server.port.to_string(), &*reserved_port().to_string());
    for (flags, own, general, is_healthy) in [
        (&["--port", live][..], dead, dead, true),
        (&[], live, dead, true),
        (&[], "tcp://127.0.0.1:1", live, true),
        (&[], dead, live, false),
    ] {
        let health = program()
            .arg("health")
            .args(flags)
            .env("TICTACTELL_PORT", own)
            .env("PORT", general)
            .output()
            .unwrap();
        assert_eq!(health.status.success(), is_healthy, "{health:?}");
    }
}

#[test]
fn logs_are_json_and_hold_no_secrets() {
    let store = format!("redis://ada:s3cret@127.0.0.1:{}", reserved_port());
    let flags = ["--port", "0", "--log-level", "debug", "--store", &store];
    let mut server = Server::spawn(program().args(flags).stderr(Stdio::piped()));
    server.get("/health").refused(503, "store_unavailable");
    server.get("/games/s3cret").refused(404, "game_not_found");
    assert!(!run(&["health", "--port", &server.port.to_string()], b"").status.success());
    assert!(server.terminate().success());
    let mut logs = String::new();
    server.process.stderr.take().unwrap().read_to_string(&mut logs).unwrap();
    assert!(
        logs.lines().all(|line| serde_json::from_str::<serde_json::Value>(line).is_ok()),
        "{logs}"
    );
    assert!(logs.contains("cannot use the store") && !logs.contains("s3cret"), "{logs}");

    for arguments in [["serve", "--help"], ["--port", "0"]] {
        let output = program()
            .args(arguments)
            .env("TICTACTELL_STORE", "rdis://ada:s3cret@localhost")
            .output()
            .unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(said.contains("redis://") && !said.contains("s3cret"), "{said}");
    }
}
