//! A Valkey that has lost a move or a rulebook.

use serde_json::{Value, json};

use super::Replica;
use crate::support::{path, valkey::Valkey};

#[test]
#[ignore = "needs valkey-server"]
fn a_watcher_follows_the_store_back_to_an_older_game() {
    let valkey = Valkey::start();
    let replica = Replica::start(&valkey.url());
    let game = replica.create("opponent=classic");
    let key = format!("tictactell:game:{}", game["id"].as_str().unwrap());
    valkey.run(&format!("COPY {key} backup"));
    let mut events = replica.watch(&game);
    assert_eq!(events.game(), game);
    // Each is a different game at version 1.
    for cell in [1, 2, 3] {
        valkey.run(&format!("COPY backup {key} REPLACE"));
        let moved = replica.post_json(&path(&game, "/moves"), json!({"cell": cell})).expect(200);
        assert_eq!(events.game(), moved);
    }
}

fn lose_rulebooks(valkey: &Valkey) {
    let keys: Vec<String> = valkey.command(&["KEYS", "tictactell:rulebook:*"]).unwrap();
    valkey.run(&format!("DEL {}", keys.join(" ")));
}

fn game_against_an_upload(replica: &Replica, rules: &str) -> Value {
    let upload = replica.post("/rulebooks", rules).expect(201);
    replica.post_json("/games", json!({"opponent": upload["id"]})).expect(201)
}

#[test]
#[ignore = "needs valkey-server"]
fn a_lost_rulebook_comes_back_from_any_replica_that_has_it() {
    let valkey = Valkey::start();
    let first = Replica::start(&valkey.url());
    let uploaded = game_against_an_upload(&first, "... ... .._ 9");
    let built_in = ["opponent=classic", "variant=gomoku", "variant=4,4,3"].map(|o| first.create(o));
    lose_rulebooks(&valkey);

    let second = Replica::start(&valkey.url());
    for game in built_in {
        assert_eq!(second.get(&path(&game, "")).expect(200), game);
    }
    second.get(&path(&uploaded, "")).refused(404, "game_not_found");
    second.await_log("rulebook is missing");
    let moved = first.post(&path(&uploaded, "/moves"), "cell=1").expect(200);
    assert_eq!(second.get(&path(&uploaded, "")).expect(200), moved);
}
