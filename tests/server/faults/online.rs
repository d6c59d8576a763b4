//! Joins, clocks and rematches, while replicas and Valkey are killed and restarted.

use std::{thread, time::Duration};

use serde_json::{Value, json};

use super::{
    Replica,
    outages::{RetryingClient, play_through_outages},
};
use crate::support::{path, valkey::Valkey};

const MINUTE_MS: u64 = 60_000;
/// So large that one too many or too few cannot hide in the time that the moves take.
const INCREMENT_MS: u64 = 30 * MINUTE_MS;

/// Sends the request twice, as a client does whose first answer was lost.
fn post_twice(client: &RetryingClient, route: &str, token: &str, body: &Value) -> Value {
    let [first, second] = [(); 2].map(|()| client.post(route, token, body));
    assert_eq!(first["version"], second["version"], "{route}");
    second
}

/// `tokens` are X's and O's. X wins along the top row.
fn play_out(client: &RetryingClient, mut game: Value, tokens: [&str; 2]) -> Value {
    const CELLS: [u16; 5] = [1, 4, 2, 5, 3];
    for (ply, cell) in CELLS.into_iter().enumerate() {
        let version = game["version"].as_u64().unwrap();
        let request = json!({"cell": cell, "version": version});
        game = post_twice(client, &path(&game, "/moves"), tokens[ply % 2], &request);
        assert_eq!(
            (&game["moves"], &game["version"]),
            (&json!(CELLS[..=ply]), &json!(version + 1))
        );
    }
    // Each side's first move earns nothing.
    let increments = |mark: &str| game["clock"][mark].as_u64().unwrap() / INCREMENT_MS;
    assert_eq!((increments("X"), increments("O")), (2, 1), "{game}");
    game
}

fn join_play_and_play_again(client: &RetryingClient, seed: usize) -> Vec<Value> {
    let clock = json!({"initial_ms": 10 * MINUTE_MS, "increment_ms": INCREMENT_MS});
    let options = json!({"opponent": "human", "seat": "X", "listed": true, "clock": clock});
    let created = client.post("/games", "", &options);
    let (host, guest) = (created["tokens"]["X"].as_str().unwrap(), &*format!("{seed:022}"));
    let joined = post_twice(client, &path(&created, "/join"), "", &json!({"token": guest}));
    assert_eq!((&joined["tokens"], &joined["version"]), (&json!({"O": guest}), &json!(1)));

    let first = play_out(client, joined, [host, guest]);
    let [_, accepted] = [guest, host].map(|token| {
        post_twice(client, &path(&first, "/offers"), token, &json!({"kind": "rematch"}))
    });
    let rematch = client.get(&format!("/games/{}", accepted["next_game"].as_str().unwrap()), guest);
    assert_eq!(rematch["you"], "X");
    let second = play_out(client, rematch, [guest, host]);
    let as_a_spectator_sees_it = |mut game: Value| {
        game.as_object_mut().unwrap().remove("you");
        game
    };
    [accepted, second].map(as_a_spectator_sees_it).into()
}

#[test]
#[ignore = "needs valkey-server"]
fn no_join_move_or_rematch_is_lost_or_doubled() {
    const PAIRS: usize = 200;
    let valkey = play_through_outages(PAIRS, join_play_and_play_again);
    // A creation whose answer was lost leaves a game that waits in the lobby.
    let games: Vec<String> = valkey.command(&["KEYS", "tictactell:game:*-*"]).unwrap();
    let waiting: usize = valkey.command(&["ZCARD", "tictactell:game:lobby"]).unwrap();
    assert_eq!(games.len() - waiting, 2 * PAIRS);
}

/// X's clock runs, with two seconds on it.
fn running_game(replica: &Replica) -> Value {
    let clock = json!({"initial_ms": 2000, "increment_ms": 0});
    let game =
        replica.post_json("/games", json!({"opponent": "human", "clock": clock})).expect(201);
    for (mark, body) in [("X", "cell=1"), ("O", "cell=2")] {
        replica.playing(mark, &game).post(&path(&game, "/moves"), body).expect(200);
    }
    game
}

#[track_caller]
fn assert_x_ran_out(game: &Value) {
    assert_eq!(
        json!([game["status"], game["winner"], game["clock"]["X"], game["version"]]),
        json!(["timeout", "O", 0, 3])
    );
}

#[test]
#[ignore = "needs valkey-server"]
fn a_flag_falls_at_a_replica_that_never_served_a_move() {
    let valkey = Valkey::start();
    let [one, two] = [(); 2].map(|()| Replica::start(&valkey.url()));
    let mut events = two.watch(&running_game(&one));
    drop(one);
    assert_x_ran_out(&events.find(|(_, game)| game["status"] != "playing").unwrap().1);
}

#[test]
#[ignore = "needs valkey-server"]
fn a_clock_runs_on_while_no_replica_is_up() {
    let valkey = Valkey::start();
    let game = running_game(&Replica::start(&valkey.url()));
    thread::sleep(Duration::from_secs(2));
    let replica = Replica::start(&valkey.url());
    let refusal = replica.playing("X", &game).post(&path(&game, "/moves"), "cell=3");
    assert_x_ran_out(&refusal.refused(409, "game_over")["game"]);
}

#[test]
#[ignore = "needs valkey-server"]
fn a_clock_runs_on_through_an_outage_and_its_watchers_hear_afterwards() {
    let mut valkey = Valkey::start();
    let replica = Replica::start(&valkey.url());
    let mut events = replica.watch(&running_game(&replica));
    valkey.kill();
    thread::sleep(Duration::from_secs(2));
    valkey.restart();
    assert_x_ran_out(&events.find(|(_, game)| game["status"] != "playing").unwrap().1);
}
