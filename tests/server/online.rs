//! Seats, the lobby, clocks and offers.

use std::thread;

use serde_json::{Value, json};

use crate::support::{Client, Server, path};

/// A game that two people have sat down to, and their clients.
fn seated(server: &Server, options: &str) -> (Value, Client, Client) {
    let created = server.create(&format!("opponent=human&seat=x&name=Ada&{options}"));
    let joined = server.post(&path(&created, "/join"), "name=Bo").expect(200);
    let (x, o) = (server.playing("X", &created), server.playing("O", &joined));
    (joined, x, o)
}

fn lobby(server: &Server, query: &str) -> Vec<Value> {
    let games = server.get(&format!("/lobby{query}")).expect(200)["games"].take();
    games.as_array().unwrap().iter().map(|game| game["id"].clone()).collect()
}

#[test]
fn a_waiting_game_can_only_be_joined_or_deleted() {
    let server = Server::start(&[]);
    let game = server.create("opponent=human&seat=O&name=%3Cb%3E李");
    assert_eq!((&game["status"], &game["turn"]), (&json!("waiting"), &Value::Null));
    assert_eq!(
        (game["tokens"].get("X"), &game["names"]),
        (None, &json!({"X": null, "O": "<b>李"}))
    );
    let creator = server.playing("O", &game);
    creator.post(&path(&game, "/moves"), "cell=1").refused(409, "not_started");
    creator.post(&path(&game, "/resign"), "").refused(409, "not_started");
    creator.post(&path(&game, "/offers"), "kind=draw").refused(409, "cannot_offer");

    let own = server.post_json(&path(&game, "/join"), json!({"token": game["tokens"]["O"]}));
    assert_eq!(own.expect(200), game, "opening one's own invitation takes no second seat");
    server.send("DELETE", &path(&game, "")).refused(401, "unauthorized");
    assert_eq!(creator.send("DELETE", &path(&game, "")).status, 204);
}

#[test]
fn one_of_racing_joins_wins_and_can_be_repeated() {
    let server = Server::start(&[]);
    let game = server.create("opponent=human&seat=X");
    let join = |fields: &str| server.post(&path(&game, "/join"), fields);
    let tokens =
        ["a", "b", "c", "d", "e", "f"].map(|letter| format!("token={}", letter.repeat(22)));
    let answers = thread::scope(|scope| {
        tokens.each_ref().map(|token| scope.spawn(|| join(token))).map(|join| join.join().unwrap())
    });
    let winner = answers.iter().position(|answer| answer.status == 200).unwrap();
    for (_, loser) in answers.iter().enumerate().filter(|&(index, _)| index != winner) {
        assert_eq!(loser.refused(409, "game_full")["game"].get("tokens"), None);
    }
    assert_eq!(join(&tokens[winner]).text, answers[winner].text);
    assert_eq!(join(&format!("{}&name=Bo", tokens[winner])).expect(200)["names"]["O"], "Bo");
    assert_eq!(join(&format!("{}&name=Cy", tokens[winner])).expect(200)["names"]["O"], "Bo");
    join("token=short").refused(422, "invalid_request");
    server.get(&path(&game, "/hint")).refused(409, "game_in_progress");
}

#[test]
fn the_lobby_lists_what_waits_newest_first() {
    let server = Server::start(&[]);
    let list = |more| server.create(&format!("opponent=human&seat=random&clock=5+3&{more}"));
    let (small, large) = (list("listed=true"), list("listed=true&variant=gomoku"));
    list("listed=false");
    assert_eq!(lobby(&server, ""), [large["id"].clone(), small["id"].clone()]);
    assert_eq!(lobby(&server, "?variant=gomoku"), [large["id"].clone()]);
    server.post(&path(&large, "/join"), "").expect(200);
    assert_eq!(lobby(&server, ""), [small["id"].clone()]);
}

#[test]
fn a_running_clock_is_never_cached() {
    let server = Server::start(&[]);
    let (game, x, o) = seated(&server, "clock=60%2B7");
    x.post(&path(&game, "/moves"), "cell=1").expect(200);
    let clock = o.post(&path(&game, "/moves"), "cell=2").expect(200)["clock"].take();
    assert_eq!((&clock["running"], &clock["O"]), (&json!("X"), &json!(3_600_000)));
    let tag = server.get(&path(&game, "")).header("etag").to_owned();
    assert_eq!(server.with("if-none-match", &tag).get(&path(&game, "")).status, 200);
    x.with("if-match", &tag).post(&path(&game, "/moves"), "cell=3").expect(200);
}

#[test]
fn watchers_see_a_flag_fall_with_no_request_made() {
    let server = Server::start(&[]);
    let (game, x, o) = seated(&server, r#"clock={"initial_ms":100}"#);
    let mut events = server.watch(&game).map(|(_, game)| game);
    x.post(&path(&game, "/moves"), "cell=1").expect(200);
    o.post(&path(&game, "/moves"), "cell=2").expect(200);
    let ended = events.find(|game| game["status"] != "playing").unwrap();
    assert_eq!((&ended["status"], &ended["winner"]), (&json!("timeout"), &json!("O")));
    assert_eq!((&ended["clock"]["X"], &ended["version"]), (&json!(0), &json!(4)));
    x.post(&path(&game, "/moves"), "cell=3").refused(409, "game_over");
}

#[test]
fn a_game_with_no_first_move_is_aborted() {
    let server = Server::start(&["--first-move-time", "50ms"]);
    let (game, ..) = seated(&server, "clock=5+0");
    let (_, ended) = server.watch(&game).find(|(_, game)| game["status"] != "playing").unwrap();
    assert_eq!((&ended["status"], &ended["winner"]), (&json!("aborted"), &Value::Null));
}

#[test]
fn offers_are_declined_accepted_and_safe_to_retry() {
    let server = Server::start(&[]);
    let (game, x, o) = seated(&server, "moves=1,5");
    let offers = path(&game, "/offers");
    assert_eq!(
        o.post(&offers, "kind=draw").expect(200)["offer"],
        json!({"kind": "draw", "by": "O"})
    );
    assert_eq!(x.send("DELETE", &offers).expect(200)["offer"], Value::Null);
    o.post(&offers, "kind=draw").refused(409, "cannot_offer");
    x.post(&path(&game, "/moves"), "cell=2&version=1").expect(200);

    x.post(&offers, "kind=takeback").expect(200);
    let taken_back = o.post(&offers, "kind=takeback&version=5").expect(200);
    assert_eq!((&taken_back["moves"], &taken_back["offer"]), (&json!([1, 5]), &Value::Null));
    assert_eq!(o.post(&offers, "kind=takeback&version=5").expect(200), taken_back);

    x.post(&offers, "kind=draw").expect(200);
    assert_eq!(o.post(&offers, "kind=draw").expect(200)["status"], "draw");
}

#[test]
fn a_rematch_accepted_many_times_is_one_game_with_the_marks_swapped() {
    let server = Server::start(&[]);
    let (game, x, o) = seated(&server, "variant=4,4,3");
    x.post(&path(&game, "/resign"), "").expect(200);
    x.post(&path(&game, "/offers"), "kind=rematch").expect(200);
    let accept = || o.post(&path(&game, "/offers"), "kind=rematch").expect(200)["next_game"].take();
    let ids =
        thread::scope(|scope| [(); 6].map(|()| scope.spawn(accept)).map(|id| id.join().unwrap()));
    assert!(ids.iter().all(|id| *id == ids[0]));
    assert_eq!(server.metric("games "), Some(2.0));

    let next = o.get(&path(&json!({"id": ids[0]}), "")).expect(200);
    assert_eq!((&next["you"], &next["names"]), (&json!("X"), &json!({"X": "Bo", "O": "Ada"})));
    assert_eq!(next["variant"], game["variant"]);
    o.post(&path(&next, "/moves"), "cell=1").expect(200);
    assert_eq!(server.get(&path(&next, "")).expect(200).get("you"), None);
}

#[test]
fn each_result_says_what_ended_the_game() {
    let server = Server::start(&[]);
    let tight = r#"clock={"initial_ms":100}&moves=1,2,3,5,4,7"#;
    for (options, requests, result) in [
        ("moves=1,4,2,5", &[("/moves", "cell=3")][..], json!(["won", "X", "line"])),
        ("moves=1,2,3,5,4,7,8,6", &[("/moves", "cell=9")], json!(["draw", null, "full_board"])),
        ("", &[("/moves", "cell=1"), ("/resign", "")], json!(["aborted", null, "resignation"])),
        (
            "",
            &[("/moves", "cell=1"), ("/moves", "cell=2"), ("/resign", "")],
            json!(["resigned", "O", "resignation"]),
        ),
        ("", &[("/offers", "kind=draw"); 2], json!(["draw", null, "agreement"])),
        (tight, &[("/moves", "cell=8"), ("/moves", "cell=6")], json!(["draw", null, "time"])),
    ] {
        let (game, x, o) = seated(&server, options);
        assert_eq!((&game["ended_by"], &game["ended_at"]), (&Value::Null, &Value::Null));
        for (player, (route, body)) in [x, o].iter().cycle().zip(requests) {
            player.post(&path(&game, route), body).expect(200);
        }
        let (_, ended) = server.watch(&game).find(|(_, game)| game["status"] != "playing").unwrap();
        assert_eq!(json!([ended["status"], ended["winner"], ended["ended_by"]]), result);
        assert!(ended["ended_at"].as_str() >= ended["created_at"].as_str());
    }
}

#[test]
fn a_game_between_two_people_with_a_clock_has_no_hints() {
    let server = Server::start(&[]);
    server.get(&path(&server.create("opponent=human"), "/hint")).expect(200);
    server
        .get(&path(&server.create("opponent=human&clock=5+0"), "/hint"))
        .refused(409, "game_in_progress");
}

#[test]
fn accepting_never_makes_an_offer() {
    let server = Server::start(&[]);
    let (game, x, o) = seated(&server, "moves=1");
    assert_eq!(game["can_offer"], json!({"X": ["draw", "takeback"], "O": ["draw"]}));
    let offers = path(&game, "/offers");
    x.post(&offers, "kind=draw").expect(200);
    o.post(&offers, "kind=takeback&accept=true").refused(409, "cannot_offer");
    x.send("DELETE", &offers).expect(200);
    let refused = o.post(&offers, "kind=draw&accept=true").refused(409, "cannot_offer");
    assert_eq!(refused["game"]["offer"], Value::Null);
    assert_eq!(refused["game"]["can_offer"], json!({"X": [], "O": ["draw"]}));

    o.post(&offers, "kind=draw").expect(200);
    assert_eq!(x.post(&offers, "kind=draw&accept=true").expect(200)["status"], "draw");
    o.post(&offers, "kind=rematch").expect(200);
    let accept = || x.post(&offers, "kind=rematch&accept=true").expect(200);
    assert_eq!(accept(), accept());
}

#[test]
fn a_swap2_game_says_who_opened_and_what_was_taken() {
    let server = Server::start(&[]);
    let swap2 = "variant=gomoku&opening=swap2&moves=h8a1h9";
    server.create(&format!("opponent=human&seat=X&listed=true&clock=5+0&{swap2}"));
    assert_eq!(server.get("/lobby").expect(200)["games"][0]["opening"], "swap2");
    for (has_five, taken, opener) in
        [(false, "X", "O"), (false, "O", "X"), (true, "X", "X"), (true, "O", "O")]
    {
        let (game, x, o) = seated(&server, swap2);
        assert_eq!((&game["opening"]["taken"], &game["can_abort"]), (&Value::Null, &json!(true)));
        if has_five {
            o.post(&path(&game, "/choice"), "choice=place").expect(200);
            o.post(&path(&game, "/moves"), "cell=1").expect(200);
            o.post(&path(&game, "/moves"), "cell=2").expect(200);
        }
        let chooser = if has_five { x } else { o };
        let chosen = chooser.post(&path(&game, "/choice"), format!("choice={taken}")).expect(200);
        assert_eq!([&chosen["opening"]["taken"], &chosen["opening"]["opener"]], [taken, opener]);
    }
}
