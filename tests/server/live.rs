//! Two people, spectators, polling and events.

use serde_json::json;

use crate::support::{Client, Server, eventually, path};

#[test]
fn two_people_each_need_their_own_token() {
    let server = Server::start(&[]);
    let game = server.create("opponent=human");
    let (x, o) = (server.playing("X", &game), server.playing("O", &game));
    let stranger = server.playing("X", &server.create("opponent=human"));
    let moves = path(&game, "/moves");
    for outsider in [&*server, &stranger] {
        outsider.post(&moves, "cell=5&version=9").refused(401, "unauthorized");
        outsider.post(&format!("{moves}?cell=5"), "").refused(401, "unauthorized");
        outsider.post(&path(&game, "/resign"), "").refused(401, "unauthorized");
        outsider.send("DELETE", &path(&game, "")).refused(401, "unauthorized");
    }
    o.post(&moves, "cell=5").refused(409, "not_your_turn");
    let moved = x.post(&moves, "cell=5&version=0").expect(200);
    assert_eq!((moved.get("tokens"), &moved["turn"]), (None, &json!("O")));
    assert_eq!(x.post(&moves, "cell=5&version=0").expect(200), moved);
    o.post(&moves, "cell=5&version=0").refused(409, "stale_version");
    x.post(&path(&game, "/undo"), "").refused(409, "cannot_undo");
    x.send("DELETE", &path(&game, "")).refused(409, "game_in_progress");

    let resigned = x.post(&path(&game, "/resign"), "").expect(200);
    assert_eq!(
        (&resigned["status"], &resigned["winner"], &resigned["legal_moves"]),
        (&json!("resigned"), &json!("O"), &json!([]))
    );
    assert_eq!(o.send("DELETE", &path(&game, "")).status, 204);
}

#[test]
fn a_protected_game_can_be_watched_but_not_touched() {
    let server = Server::start(&[]);
    let game = server.create("protected=true&first=computer");
    assert_eq!(game["tokens"].as_object().unwrap().keys().collect::<Vec<_>>(), ["O"]);
    server
        .playing("O", &game)
        .post(&path(&game, "/moves"), format!("cell={}", game["legal_moves"][0]))
        .expect(200);
    server.post(&path(&game, "/undo"), "").refused(401, "unauthorized");
    assert_eq!(server.watch(&game).game()["version"], 1);
}

#[test]
fn a_stream_tells_each_change_and_then_that_the_game_is_gone() {
    let server = Server::start(&[]);
    let game = server.create("");
    let mut events = server.watch(&game);
    let moved = server.post(&path(&game, "/moves"), "cell=1").expect(200);
    let undone = server.post(&path(&game, "/undo"), "").expect(200);
    server.send("DELETE", &path(&game, ""));
    assert_eq!([events.game(), events.game(), events.game()], [game, moved, undone]);
    assert_eq!(events.map(|(name, _)| name).collect::<Vec<_>>(), ["gone"]);
}

#[test]
fn a_stream_ends_when_its_game_expires() {
    let server = Server::start(&["--game-ttl", "2s"]);
    assert_eq!(
        server.watch(&server.create("")).map(|(name, _)| name).collect::<Vec<_>>(),
        ["game", "gone"]
    );
}

#[test]
fn a_watcher_that_does_not_read_blocks_nobody_and_one_that_leaves_is_forgotten() {
    let server = Server::start(&[]);
    let game = server.create("variant=26,26,5&opponent=random");
    let mut slow = server.watch(&game);
    for _ in 0..300 {
        server.post(&path(&game, "/moves"), "cell=1").expect(200);
        server.post(&path(&game, "/undo"), "").expect(200);
    }
    let versions: Vec<_> = slow
        .by_ref()
        .map(|(_, game)| game["version"].as_u64().unwrap())
        .take_while(|&v| v < 600)
        .collect();
    assert!(versions.is_sorted_by(|a, b| a < b));
    assert_eq!(server.metric("event_streams "), Some(1.0));
    drop(slow);
    eventually(|| server.metric("event_streams ") == Some(0.0));
}

#[test]
fn polling_is_answered_with_304_until_the_game_changes() {
    let server = Server::start(&[]);
    let game = path(&server.create(""), "");
    let tag = server.get(&game).header("etag").to_owned();
    let poller = server.with("if-none-match", &format!("\"other\", W/{tag}"));
    let unchanged = poller.get(&game);
    assert_eq!(
        (unchanged.status, unchanged.header("etag"), unchanged.header("vary")),
        (304, &*tag, "Accept")
    );
    assert_eq!(poller.with("accept", "text/plain").get(&game).status, 200);
    server.post(&format!("{game}/moves"), "cell=1").expect(200);
    assert_eq!(poller.get(&game).status, 200);
}

#[test]
fn a_hint_is_for_the_side_to_move_and_stops_with_the_game() {
    let server = Server::start(&[]);
    let game = server.play("opponent=classic", &[1, 8]);
    let hint = server.get(&path(&game, "/hint")).expect(200);
    assert_eq!((&hint["reply"]["cell"], &hint["reply"]["mark"]), (&json!(7), &json!("X")));
    server.post(&path(&game, "/resign"), "version=2").expect(200);
    let hint = server.get(&path(&game, "/hint")).expect(200);
    assert_eq!(
        (&hint["status"], &hint["reply"], &hint["moves"]),
        (&json!("resigned"), &json!(null), &json!([]))
    );
}

#[test]
fn browsers_may_read_errors_unless_their_origin_is_left_out() {
    let allowed = |server: &Server, origin| {
        server
            .with("origin", origin)
            .get("/nowhere")
            .header("access-control-allow-origin")
            .to_owned()
    };
    assert_eq!(allowed(&Server::start(&[]), "https://a.example"), "*");
    let narrow = Server::start(&["--cors-origin", "https://A.example/,https://b.example"]);
    assert_eq!(
        [allowed(&narrow, "https://a.example"), allowed(&narrow, "https://c.example")],
        ["https://a.example", ""]
    );
}

#[test]
fn a_cache_can_hand_any_answer_to_a_browser() {
    assert_eq!(Server::start(&[]).get("/opponents").header("access-control-allow-origin"), "*");
    let narrow = Server::start(&["--cors-origin", "https://a.example"]);
    assert_eq!(narrow.get("/opponents").header("vary"), "origin");
}

#[test]
fn a_preflight_allows_the_headers_that_it_asks_for() {
    let (server, asked) = (Server::start(&[]), "authorization,if-match,traceparent");
    let browser = server
        .with("origin", "https://a.example")
        .with("access-control-request-method", "POST")
        .with("access-control-request-headers", asked);
    assert_eq!(browser.send("OPTIONS", "/games").header("access-control-allow-headers"), asked);
}

#[test]
fn a_change_needs_its_if_match_to_fit() {
    let server = Server::start(&[]);
    let game = server.create("");
    let tag = |client: &Client| client.get(&path(&game, "")).header("etag").to_owned();
    let stale = server.with("if-match", &tag(&server));
    let moved = stale.post(&path(&game, "/moves"), "cell=1&version=0").expect(200);
    assert_eq!(stale.post(&path(&game, "/moves"), "cell=1&version=0").expect(200), moved);
    for change in ["/undo", "/resign"] {
        stale.post(&path(&game, change), "").refused(412, "precondition_failed");
    }
    stale.send("DELETE", &path(&game, "")).refused(412, "precondition_failed");
    assert_eq!(server.get(&path(&game, "")).expect(200), moved);

    let text_tag = tag(&server.with("accept", "text/plain"));
    assert_eq!(server.with("if-match", &text_tag).send("DELETE", &path(&game, "")).status, 204);
}

#[test]
fn two_games_at_one_version_have_different_tags() {
    let server = Server::start(&[]);
    let tag =
        |cell| server.get(&path(&server.play("seed=1", &[cell]), "")).header("etag").to_owned();
    assert_ne!(tag(1), tag(2));
}
