//! Replicas and Valkey, killed and restarted.

use std::{
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

use serde_json::{Value, json};

use crate::support::{Client, Server, eventually, path, signal, valkey::Valkey};

const GAMES: usize = 1000;
const PLAYERS: usize = 8;

/// Retries as the manual advises: the same request, at either replica, until one answers it.
fn insist(
    replicas: &[Client],
    mut turn: usize,
    route: &str,
    body: &Value,
    retries: &AtomicUsize,
) -> Value {
    let mut answered = None;
    eventually(|| {
        turn += 1;
        let answer = replicas[turn % replicas.len()].try_send("POST", route, body.to_string());
        answered = answer.ok().filter(|answer| answer.status != 503);
        retries.fetch_add(answered.is_none().into(), Relaxed);
        answered.is_some()
    });
    answered.unwrap().expect(if route == "/games" { 201 } else { 200 })
}

/// Plays to the end, and checks that each answer is the last one and exactly one move more.
fn play_through(replicas: &[Client], seed: usize, retries: &AtomicUsize) -> Value {
    let mut game =
        insist(replicas, seed, "/games", &json!({"opponent": "random", "seed": seed}), retries);
    while let Some(free) = game["legal_moves"].as_array().filter(|free| !free.is_empty()) {
        let (cell, version) = (&free[seed % free.len()], game["version"].as_u64().unwrap());
        let request = json!({"cell": cell, "version": version});
        let next =
            insist(replicas, seed + version as usize, &path(&game, "/moves"), &request, retries);
        let mut expected = game["moves"].as_array().unwrap().clone();
        expected.extend([cell].into_iter().chain(next["reply"].get("cell")).cloned());
        assert_eq!((&next["moves"], &next["version"]), (&json!(expected), &json!(version + 1)));
        game = next;
    }
    game
}

#[test]
#[ignore = "needs valkey-server"]
fn no_acknowledged_move_is_lost_and_none_is_played_twice() {
    let mut valkey = Valkey::start();
    let flags = ["--store", &valkey.url()];
    let (first, second) = (Server::start(&flags), Server::start(&flags));
    let replicas = [first.clone(), second.clone()];
    let (begun, retries) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let player = || -> Vec<Value> {
        let seeds =
            std::iter::repeat_with(|| begun.fetch_add(1, Relaxed)).take_while(|&seed| seed < GAMES);
        seeds.map(|seed| play_through(&replicas, seed, &retries)).collect()
    };
    let until_it_hurts = || {
        let before = retries.load(Relaxed);
        eventually(|| retries.load(Relaxed) > before + PLAYERS);
    };

    let (finished, first) = thread::scope(|scope| {
        let players: Vec<_> = (0..PLAYERS).map(|_| scope.spawn(player)).collect();
        eventually(|| begun.load(Relaxed) > GAMES / 5);
        drop(first);
        until_it_hurts();
        let first = Server::on_port(replicas[0].port, &flags);
        eventually(|| begun.load(Relaxed) > GAMES / 2);
        valkey.kill();
        until_it_hurts();
        valkey.restart();
        (players.into_iter().flat_map(|player| player.join().unwrap()).collect::<Vec<_>>(), first)
    });

    assert_eq!(finished.len(), GAMES);
    for (game, replica) in finished.iter().zip([&first, &second].iter().cycle()) {
        assert_eq!(&replica.get(&path(game, "")).expect(200), game);
    }
}

#[test]
#[ignore = "needs valkey-server"]
fn events_cross_replicas_and_catch_up_after_a_reconnect() {
    let mut valkey = Valkey::start();
    let flags = ["--store", &valkey.url()];
    let (mover, watcher) = (Server::start(&flags), Server::start(&flags));
    let game = mover.create("");
    let mut events = watcher.watch(&game);
    let moved = mover.post(&path(&game, "/moves"), "cell=1").expect(200);
    assert_eq!([events.game(), events.game()], [game.clone(), moved]);

    // The watching replica sleeps through the restart, so it misses the next announcement.
    signal(&watcher.process, "STOP");
    valkey.restart();
    let undone = insist(
        std::slice::from_ref(&mover),
        0,
        &path(&game, "/undo"),
        &json!({"version": 1}),
        &AtomicUsize::new(0),
    );
    signal(&watcher.process, "CONT");
    assert_eq!(events.game(), undone);
    mover.send("DELETE", &path(&game, ""));
    assert_eq!(events.next().unwrap().0, "gone");
}

#[test]
#[ignore = "needs valkey-server"]
fn a_frozen_store_gives_503_and_the_server_recovers_by_itself() {
    let valkey = Valkey::start();
    let server = Server::start(&["--store", &valkey.url()]);
    let game = server.play("", &[1]);
    signal(&valkey.process, "STOP");
    server.get(&path(&game, "")).refused(503, "store_unavailable");
    server.get("/health").refused(503, "store_unavailable");
    server.post("/analysis", "board=X________").expect(200);
    signal(&valkey.process, "CONT");
    eventually(|| server.get("/health").status == 200);
    assert_eq!(server.get(&path(&game, "")).expect(200), game);
}

#[test]
#[ignore = "needs valkey-server"]
fn a_game_keeps_its_rulebook_when_the_file_changes() {
    let (valkey, folder) = (Valkey::start(), tempfile::tempdir().unwrap());
    let start_with = |rules: &str| {
        std::fs::write(folder.path().join("classic.txt"), rules).unwrap();
        Server::start(&["--store", &valkey.url(), "--patterns", folder.path().to_str().unwrap()])
    };
    let game =
        start_with("... ... .._ 9 # far corner\n... ... ._. 8").play("opponent=classic", &[1]);
    let edited = start_with("... ._. ... 5");
    assert_eq!(edited.get(&path(&game, "")).expect(200), game);
    assert_eq!(
        edited.post(&path(&game, "/moves"), "cell=2").expect(200)["moves"],
        json!([1, 9, 2, 8])
    );
    assert_eq!(edited.play("opponent=classic", &[1])["moves"], json!([1, 5]));
}

/// The fixture was written by the first release, and must never be edited.
#[test]
#[ignore = "needs valkey-server"]
fn what_format_1_stored_is_served_whole() {
    let fixture: Value =
        serde_json::from_str(include_str!("../fixtures/store/format-1.json")).unwrap();
    let valkey = Valkey::start();
    for command in fixture["commands"].as_array().unwrap() {
        valkey
            .command::<()>(
                &command.as_array().unwrap().iter().filter_map(Value::as_str).collect::<Vec<_>>(),
            )
            .unwrap();
    }
    let server = Server::start(&["--store", &valkey.url()]);
    for exchange in fixture["exchanges"].as_array().unwrap() {
        let text = |field: &str| exchange[field].as_str().unwrap();
        let client = server.with("authorization", &format!("Bearer {}", text("token")));
        let answer =
            client.try_send(text("method"), text("path"), text("body")).unwrap().expect(200);
        assert_holds(&answer, &exchange["answer"]);
    }
}

/// Later releases may add fields.
#[track_caller]
fn assert_holds(actual: &Value, expected: &Value) {
    match (actual, expected) {
        (_, Value::Object(fields)) => {
            fields.iter().for_each(|(name, value)| assert_holds(&actual[name], value))
        }
        (Value::Array(actual), Value::Array(expected)) if actual.len() == expected.len() => {
            actual
                .iter()
                .zip(expected)
                .for_each(|(actual, expected)| assert_holds(actual, expected));
        }
        _ => assert_eq!(actual, expected),
    }
}
