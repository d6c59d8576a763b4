//! Games against the computer, while replicas and Valkey are killed and restarted.

use serde_json::{Value, json};

use super::outages::{RetryingClient, play_through_outages};
use crate::support::{Server, eventually, path, signal, valkey::Valkey};

/// Plays to the end, and checks that each answer is the last one and exactly one move more.
fn play_the_computer(client: &RetryingClient, seed: usize) -> Vec<Value> {
    let mut game = client.post("/games", "", &json!({"opponent": "random", "seed": seed}));
    while let Some(free) = game["legal_moves"].as_array().filter(|free| !free.is_empty()) {
        let (cell, version) = (&free[seed % free.len()], game["version"].as_u64().unwrap());
        let next =
            client.post(&path(&game, "/moves"), "", &json!({"cell": cell, "version": version}));
        let mut expected = game["moves"].as_array().unwrap().clone();
        expected.extend([cell].into_iter().chain(next["reply"].get("cell")).cloned());
        assert_eq!((&next["moves"], &next["version"]), (&json!(expected), &json!(version + 1)));
        game = next;
    }
    vec![game]
}

#[test]
#[ignore = "needs valkey-server"]
fn no_acknowledged_move_is_lost_and_none_is_played_twice() {
    play_through_outages(1000, play_the_computer);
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
    eventually(|| mover.get("/health").status == 200);
    let undone = mover.post(&path(&game, "/undo"), "").expect(200);
    signal(&watcher.process, "CONT");
    assert_eq!(events.game(), undone);
    mover.send("DELETE", &path(&game, ""));
    assert_eq!(events.next().unwrap().0, "gone");
}
