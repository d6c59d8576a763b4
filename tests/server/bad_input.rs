use std::io::{Read, Write};

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed, TestRunner},
};
use serde_json::{Value, json};

use crate::support::{Server, path};

#[test]
fn a_move_may_be_written_in_many_ways() {
    let server = Server::start(&[]);
    let utf16: Vec<u8> =
        "\u{feff}{\"cell\":5}\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        r#"{"cell":5}"#,
        r#"{"cell":5.0,"version":null}"#,
        "\u{feff} {\"cell\":\" B2\"}\r\n",
        "cell=5\n",
        "cell=b%32&",
    ];
    for body in texts.map(str::as_bytes).into_iter().chain([&*utf16]) {
        assert_eq!(
            server.post(&path(&server.create(""), "/moves"), body).expect(200)["moves"][0],
            5
        );
    }
}

#[test]
fn each_refusal_names_its_cause_and_changes_nothing() {
    let server = Server::start(&[]);
    let game = server.play("opponent=classic", &[1]);
    let moves = &*path(&game, "/moves");
    for (route, body, status, code, cause) in [
        (moves, r#"{"cell":"#, 400, "malformed_body", "column 8"),
        (moves, "5", 400, "malformed_body", "cell=5"),
        (moves, "'{cell:5}'", 400, "malformed_body", "quote"),
        (moves, "", 422, "invalid_request", "`cell` is missing"),
        (moves, "Cel=2", 422, "invalid_request", "Did you mean `cell`"),
        (moves, r#"{"cell":2,"cell":3}"#, 422, "invalid_request", "twice"),
        (moves, "cell=2&version=-1", 422, "invalid_request", "`version`"),
        (moves, r#"{"cell":1.5}"#, 422, "invalid_cell", "1.5"),
        (moves, r#"{"cell":null}"#, 422, "invalid_cell", "null"),
        (moves, "cell=65538", 422, "invalid_cell", "1 to 9"),
        (moves, "cell=%1b[2J", 422, "invalid_cell", "\u{fffd}[2J"),
        ("/games?opponent=classic", "", 422, "invalid_request", "body"),
        ("/games", "opponent=hard", 422, "unknown_opponent", "classic"),
        (
            "/games",
            "opponent=perfect&variant=gomoku",
            422,
            "unknown_opponent",
            "random, novice, threats, search",
        ),
        ("/games", "opponent=human&first=human", 422, "invalid_request", "`first`"),
        ("/games", "seat=X", 422, "invalid_request", "opponent=human"),
        ("/games", "opponent=human&name=Ada", 422, "invalid_request", "`seat`"),
        ("/games", "opponent=human&seat=X&listed=true", 422, "invalid_request", "`clock`"),
        ("/games", "opponent=human&seat=X&name=A%0Ada", 422, "invalid_request", "U+000A"),
        ("/games", "opponent=human&clock=9999+0", 422, "invalid_request", "24 hours"),
        ("/games", "opponent=human&clock=5", 422, "invalid_request", "5+3"),
        ("/games", "variant=gomoku&moves=h8,h8", 422, "invalid_request", "(h8) is taken"),
        ("/games", "seed=4294967296", 422, "invalid_request", "`seed`"),
        ("/games", "think_ms=5001", 422, "invalid_request", "5000"),
        ("/games", "moves=1,5,1", 422, "invalid_request", "move 3"),
        ("/games", "moves=1,4,2,5,3,6", 422, "invalid_request", "move 6"),
        ("/games", r#"{"moves":[1,10]}"#, 422, "invalid_request", "move 2"),
        ("/games", r#"{"variant":{"width":4,"hieght":4}}"#, 422, "invalid_request", "`height`"),
        ("/games", "variant=4,4,5", 422, "invalid_request", "connect is 5"),
        ("/analysis", "board=XX_/___", 422, "invalid_request", "2 rows"),
        ("/analysis", "board=XX0______", 422, "invalid_request", "cell 3"),
        ("/analysis", "board=XXX______", 422, "impossible_board", "X has 3"),
        ("/analysis", "board=_________&opponent=human", 422, "unknown_opponent", "perfect"),
        ("/match", "board=_________&pattern=XX_ 3", 422, "invalid_request", "`pattern`"),
        ("/games/%ff/moves", "cell=2", 404, "game_not_found", "UUID"),
        ("/games//moves", "cell=2", 404, "game_not_found", "UUID"),
        ("/rulebooks/%ff/repair", "", 404, "rulebook_not_found", "GET /rulebooks"),
        ("/nowhere", "", 404, "not_found", "/nowhere"),
        ("/health", "", 405, "method_not_allowed", "Allow"),
        ("/", "", 405, "method_not_allowed", "Allow"),
    ] {
        let problem = server.post(route, body).refused(status, code);
        assert!(problem["detail"].as_str().unwrap().contains(cause), "{route} {body}: {problem}");
    }
    assert_eq!(server.get(&path(&game, "")).expect(200), game);
    assert_eq!(server.metric("games "), Some(1.0));
}

#[test]
fn bodies_are_held_to_their_limits_to_the_byte() {
    let server = Server::start(&[]);
    let padded = |start: &str, size: usize| start.to_owned() + &" ".repeat(size - start.len());
    server.post("/games", padded("{}", 64 << 10)).expect(201);
    server.post("/games", padded("{}", (64 << 10) + 1)).refused(413, "too_large");
    server.post("/rulebooks", padded("... ._. ... 5\n", 1 << 20)).expect(201);
    server.post("/rulebooks", padded("... ._. ... 5\n", (1 << 20) + 1)).refused(413, "too_large");
}

#[test]
fn too_large_a_body_is_refused_before_it_ends() {
    let server = Server::start(&[]);
    let announced =
        server.raw("POST /games HTTP/1.1\r\nhost: a\r\ncontent-length: 99999999999\r\n\r\n");
    let mut chunked = server
        .raw("POST /games HTTP/1.1\r\nhost: a\r\ntransfer-encoding: chunked\r\n\r\nfffff\r\n");
    chunked.write_all(&[b' '; 70_000]).unwrap();
    for mut connection in [announced, chunked] {
        let mut answer = String::new();
        connection.read_to_string(&mut answer).unwrap();
        assert!(answer.starts_with("HTTP/1.1 413") && answer.contains("too_large"), "{answer}");
    }
}

#[test]
fn a_head_is_held_to_its_limit_and_broken_http_is_refused() {
    let server = Server::start(&[]);
    let with_cookie = |size| {
        format!("GET /health HTTP/1.1\r\nconnection: close\r\ncookie: {}\r\n\r\n", "x".repeat(size))
    };
    for (request, status) in [
        ("GET /games/<id> HTTP/1.1\r\n\r\n", 400),
        ("POST /games HTTP/1.1\r\ntransfer-encoding: chunked\r\n\r\nzz\r\n", 400),
        (&with_cookie(65_000), 200),
        (&with_cookie(66_000), 431),
        (&with_cookie(200_000), 431),
    ] {
        let mut answer = String::new();
        server.raw(request).read_to_string(&mut answer).unwrap();
        assert!(answer.starts_with(&format!("HTTP/1.1 {status}")), "{answer}");
    }
}

#[test]
fn no_value_in_any_field_makes_the_server_fail() {
    let server = Server::start(&["--max-think-ms", "2"]);
    let leaf = prop_oneof![
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        (0..30).prop_map(Value::from),
        Just(u64::MAX.into()),
        "[XO_./ é0-9,a-c\n]{0,12}".prop_map(Value::from),
        "[XO_]{9}|[1-9],[1-9],[1-5]|human|search|computer|gomoku|[0-9]\\+[0-9]"
            .prop_map(Value::from),
        Just(Value::Null),
    ];
    let value = leaf.prop_recursive(2, 20, 10, |inner| {
        prop::collection::vec(inner, 0..11).prop_map(Value::from)
    });
    let duel = server.create("opponent=human");
    let player = server.playing("X", &duel);
    // Each starts from a body that is accepted, so that the field under test is reached.
    let requests = [
        ("/games".to_owned(), json!({}), "opponent first variant seed moves think_ms protected"),
        ("/games".to_owned(), json!({"opponent": "human", "seat": "X"}), "seat name listed clock"),
        ("/analysis".to_owned(), json!({"board": "X___O____"}), "board turn variant opponent seed"),
        (
            "/match".to_owned(),
            json!({"board": "X___O____", "pattern": "_........1"}),
            "board pattern",
        ),
        (path(&server.create(""), "/moves"), json!({"cell": 5}), "cell version"),
        (path(&server.create(""), "/undo"), json!({}), "version"),
        (path(&duel, "/offers"), json!({"kind": "draw"}), "kind version"),
        (path(&duel, "/join"), json!({}), "name token"),
    ];
    let fields = requests.iter().flat_map(|(route, body, fields)| {
        fields.split(' ').map(move |field| (route.clone(), body.clone(), field))
    });
    let fields = prop::sample::select(fields.collect::<Vec<_>>());
    let config = Config {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let outcome =
        TestRunner::new(config).run(&(fields, value), |((route, mut body, field), value)| {
            body[field] = value;
            let answer = player.post_json(&route, body);
            prop_assert!([200, 201, 409, 422].contains(&answer.status), "{answer:?}");
            let is_invalid = answer.text.contains(r#""invalid_request""#);
            let names_a_field = answer.text.contains(r#""detail":"`"#);
            prop_assert!(!is_invalid || names_a_field, "{answer:?}");
            Ok(())
        });
    outcome.unwrap();
}
