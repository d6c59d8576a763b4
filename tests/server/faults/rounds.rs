//! What each member of a crowd plays. Every answer must follow exactly from the one before it, so
//! an acknowledged change that is lost, or one that is made twice, fails the test.

use serde_json::{Value, json};

use super::crowd::Crowd;
use crate::support::path;

const MINUTE_MS: u64 = 60_000;
/// So large that one too many or too few cannot hide in the time that the moves take.
const INCREMENT_MS: u64 = 30 * MINUTE_MS;

/// Gives the last answers about the games that it finished.
pub fn play(crowd: &Crowd, seed: usize) -> Vec<Value> {
    if seed.is_multiple_of(3) {
        join_play_and_play_again(crowd, seed)
    } else {
        play_the_computer(crowd, seed)
    }
}

/// Plays to the end, and checks that each answer is the last one and exactly one move more.
fn play_the_computer(crowd: &Crowd, seed: usize) -> Vec<Value> {
    let mut game = crowd.post("/games", "", &json!({"opponent": "random", "seed": seed}));
    while let Some(free) = game["legal_moves"].as_array().filter(|free| !free.is_empty()) {
        let (cell, version) = (&free[seed % free.len()], game["version"].as_u64().unwrap());
        let next =
            crowd.post(&path(&game, "/moves"), "", &json!({"cell": cell, "version": version}));
        let mut expected = game["moves"].as_array().unwrap().clone();
        expected.extend([cell].into_iter().chain(next["reply"].get("cell")).cloned());
        assert_eq!((&next["moves"], &next["version"]), (&json!(expected), &json!(version + 1)));
        game = next;
    }
    vec![game]
}

/// Sends the request twice, as a client does whose first answer was lost.
fn post_twice(crowd: &Crowd, route: &str, token: &str, body: &Value) -> Value {
    let [first, second] = [(); 2].map(|()| crowd.post(route, token, body));
    assert_eq!(first["version"], second["version"], "{route}");
    second
}

/// `tokens` are X's and O's. X wins along the top row.
fn play_out(crowd: &Crowd, mut game: Value, tokens: [&str; 2]) -> Value {
    const CELLS: [u16; 5] = [1, 4, 2, 5, 3];
    for (ply, cell) in CELLS.into_iter().enumerate() {
        let version = game["version"].as_u64().unwrap();
        let request = json!({"cell": cell, "version": version});
        game = post_twice(crowd, &path(&game, "/moves"), tokens[ply % 2], &request);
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

fn join_play_and_play_again(crowd: &Crowd, seed: usize) -> Vec<Value> {
    let clock = json!({"initial_ms": 10 * MINUTE_MS, "increment_ms": INCREMENT_MS});
    let options = json!({"opponent": "human", "seat": "X", "listed": true, "clock": clock});
    let created = crowd.post("/games", "", &options);
    let (host, guest) = (created["tokens"]["X"].as_str().unwrap(), &*format!("{seed:022}"));
    let joined = post_twice(crowd, &path(&created, "/join"), "", &json!({"token": guest}));
    assert_eq!((&joined["tokens"], &joined["version"]), (&json!({"O": guest}), &json!(1)));

    let first = play_out(crowd, joined, [host, guest]);
    let [_, accepted] = [guest, host].map(|token| {
        post_twice(crowd, &path(&first, "/offers"), token, &json!({"kind": "rematch"}))
    });
    let rematch = crowd.get(&format!("/games/{}", accepted["next_game"].as_str().unwrap()), guest);
    assert_eq!(rematch["you"], "X");
    let second = play_out(crowd, rematch, [guest, host]);
    let as_a_spectator_sees_it = |mut game: Value| {
        game.as_object_mut().unwrap().remove("you");
        game
    };
    [accepted, second].map(as_a_spectator_sees_it).into()
}
