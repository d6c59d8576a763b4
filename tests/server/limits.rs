use std::{io::Read, thread};

use crate::support::{Client, Server, eventually, path};

/// An opening that no search settles before its time is up.
const LONG_THOUGHT: &str = "variant=26,26,6&moves=m13,n14&think_ms=60000";

#[test]
fn a_full_store_refuses_new_games_and_keeps_the_live_ones() {
    for limit in [["--max-games", "5"], ["--max-store-bytes", "950"]] {
        let server = Server::start(&limit);
        let games: Vec<_> = (0..5).map(|_| server.create("")).collect();
        let full = server.post("/games", "");
        full.refused(503, "store_full");
        assert_eq!(full.header("retry-after"), "30");
        assert_eq!(server.metric(r#"store_full_total{kind="game"}"#), Some(1.0));
        server.post(&path(&games[0], "/moves"), "cell=1").expect(200);
        server.send("DELETE", &path(&games[1], ""));
        server.create("");
    }
}

#[test]
fn the_rate_limit_is_for_each_client_behind_a_proxy_and_spares_health_and_the_page() {
    let server = Server::start(&["--rate-limit", "2", "--trusted-proxies", "127.0.0.1"]);
    let greedy = server.with("x-forwarded-for", "198.51.100.1");
    let limited = (0..1000)
        .map(|_| greedy.post("/games", "seed=1"))
        .find(|answer| answer.status != 201)
        .unwrap();
    limited.refused(429, "rate_limited");
    assert_eq!(limited.header("retry-after"), "1");
    for spared in ["/health", "/", "/js/main.js"].repeat(5) {
        assert_eq!(greedy.get(spared).status, 200);
    }
    server.with("x-forwarded-for", "198.51.100.2").create("");
}

#[test]
fn a_connection_beyond_the_limit_is_told_so() {
    let server = Server::start(&["--max-connections", "1"]);
    let mut holder = server.raw("GET /health HTTP/1.1\r\nhost: a\r\n\r\n");
    holder.read_exact(&mut [0]).unwrap();
    server.get("/opponents").refused(503, "busy");
    drop(holder);
    eventually(|| server.get("/opponents").status == 200);
}

#[test]
fn a_stalled_head_or_body_is_dropped() {
    let server = Server::start(&["--client-timeout", "100ms"]);
    let stalled = [
        "GET /health HTTP/1.1\r\nhost:",
        "POST /games HTTP/1.1\r\nhost: a\r\ncontent-length: 20\r\n\r\n{",
    ];
    for mut connection in stalled.map(|start| server.raw(start)) {
        connection.read_to_end(&mut Vec::new()).expect("the server closes the connection");
    }
}

#[test]
fn an_endless_search_makes_way_for_other_jobs_and_for_a_shutdown() {
    let mut server = Server::start(&["--max-jobs", "1", "--max-think-ms", "60000"]);
    let think = |server: &Server| {
        let (client, game) = (Client::clone(server), server.create(LONG_THOUGHT));
        let thinking = thread::spawn(move || client.post(&path(&game, "/moves"), "cell=c3"));
        eventually(|| server.metric("jobs ") == Some(1.0));
        thinking
    };
    let thinking = think(&server);
    server.post("/rulebooks", "... ._. ... 5").expect(201);
    assert_eq!(thinking.join().unwrap().expect(200)["reply"]["decided_by"], "search");

    let (thinking, mut events) = (think(&server), server.watch(&server.create("")));
    assert!(server.terminate().success());
    assert_eq!(thinking.join().unwrap().expect(200)["reply"]["decided_by"], "search");
    assert_eq!((&events.game()["version"], events.next()), (&0.into(), None));
}

#[test]
fn a_whole_class_can_move_at_once() {
    let server = Server::start(&["--max-jobs", "1"]);
    let games = [(); 30].map(|()| server.create("variant=gomoku&moves=h8,i9"));
    let play = |game| server.post(&path(game, "/moves"), "cell=h9").status;
    let statuses = thread::scope(|scope| {
        games
            .each_ref()
            .map(|game| scope.spawn(move || play(game)))
            .map(|move_| move_.join().unwrap())
    });
    assert_eq!(statuses, [200; 30]);
}

#[test]
fn a_huge_rule_does_not_make_a_huge_answer() {
    let server = Server::start(&[]);
    let name = "a".repeat(64);
    let rule = vec![&*name; 9990].join(" | ");
    let file = format!("format: 1\nboards: any\nlet {name} = =X*X=\nline {rule} | *\n");
    let upload = server.post("/rulebooks", file);
    let id = upload.expect(201)["id"].as_str().unwrap().to_owned();
    let game = server.create(&format!("variant=9,9,9&first=computer&opponent={id}"));
    assert_eq!(game["reply"]["pattern"]["source"]["text"].as_str().unwrap().chars().count(), 500);
    assert!(upload.text.len() + server.get(&path(&game, "/moves")).text.len() < 10_000);
}

#[test]
fn metrics_count_by_route_and_never_by_what_a_client_sent() {
    let server = Server::start(&[]);
    let game = server.play("", &[1]);
    server.get("/secret-path");
    assert_eq!(
        server
            .metric(r#"http_requests_total{method="POST",route="/games/{id}/moves",status="200"}"#),
        Some(1.0)
    );
    let metrics = server.get("/metrics").text;
    assert!(
        !metrics.contains("secret") && !metrics.contains(game["id"].as_str().unwrap()),
        "{metrics}"
    );
}
