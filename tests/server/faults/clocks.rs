//! Clocks, while replicas and Valkey are away.

use serde_json::{Value, json};

use super::Replica;
use crate::support::{eventually, path, valkey::Valkey};

const HOUR_MS: u64 = 3_600_000;

/// X's clock runs, with so much on it.
fn running_game(replica: &Replica, initial_ms: u64) -> Value {
    let clock = json!({"initial_ms": initial_ms, "increment_ms": 0});
    let game =
        replica.post_json("/games", json!({"opponent": "human", "clock": clock})).expect(201);
    for (mark, body) in [("X", "cell=1"), ("O", "cell=2")] {
        replica.playing(mark, &game).post(&path(&game, "/moves"), body).expect(200);
    }
    game
}

#[test]
#[ignore = "needs valkey-server"]
fn a_flag_falls_at_a_replica_that_never_served_a_move() {
    let valkey = Valkey::start();
    let [one, two] = [(); 2].map(|()| Replica::start(&valkey.url()));
    let mut events = two.watch(&running_game(&one, 1000));
    drop(one);
    let (_, game) = events.find(|(_, game)| game["status"] != "playing").unwrap();
    assert_eq!(
        json!([game["status"], game["winner"], game["clock"]["X"], game["version"]]),
        json!(["timeout", "O", 0, 3])
    );
}

#[test]
#[ignore = "needs valkey-server"]
fn time_with_no_replica_up_is_charged_to_nobody() {
    let valkey = Valkey::start();
    let replica = Replica::start(&valkey.url());
    let game = running_game(&replica, HOUR_MS);
    eventually(|| valkey.command(&["EXISTS", "tictactell:game:uptime"]) == Ok(true));
    drop(replica);

    // As if all that had been two hours ago.
    let earlier = |text: String, field: &str| {
        let mut document: Value = serde_json::from_str(&text).unwrap();
        let time = document.pointer_mut(field).unwrap();
        *time = json!(time.as_u64().unwrap() - 2 * HOUR_MS);
        document.to_string()
    };
    let key = format!("tictactell:game:{}", game["id"].as_str().unwrap());
    let document = earlier(
        valkey.command(&["HGET", &key, "document"]).unwrap(),
        "/online/clock/turn_began_ms",
    );
    valkey.command::<()>(&["HSET", &key, "document", &document]).unwrap();
    let uptime = earlier(valkey.command(&["GET", "tictactell:game:uptime"]).unwrap(), "/last_beat");
    valkey.command::<()>(&["SET", "tictactell:game:uptime", &uptime]).unwrap();

    let moved =
        Replica::start(&valkey.url()).playing("X", &game).post(&path(&game, "/moves"), "cell=3");
    assert!(moved.expect(200)["clock"]["X"].as_u64().unwrap() > HOUR_MS / 2);
}

#[test]
#[ignore = "needs valkey-server"]
fn a_clock_stands_still_while_the_store_refuses_moves() {
    let valkey = Valkey::start();
    let replica = Replica::start(&valkey.url());
    let game = running_game(&replica, HOUR_MS);
    valkey.run("CONFIG SET min-replicas-to-write 1");
    let time_of_x = || replica.get(&path(&game, "")).expect(200)["clock"]["X"].as_u64().unwrap();
    // It runs until the outage is noticed, and then goes back to where that began.
    let mut least = HOUR_MS;
    eventually(|| {
        let time = time_of_x();
        least = least.min(time);
        time > least + 500
    });
}
