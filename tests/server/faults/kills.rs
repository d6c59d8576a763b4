//! Processes that are killed under load.

use std::collections::HashSet;

use random::SplitMix64;

use super::{Replica, crowd::Crowd};
use crate::support::{Client, valkey::Valkey};

#[test]
fn a_file_loses_nothing_that_was_acknowledged_and_holds_nothing_twice() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Replica::start(folder.path().join("games.db").to_str().unwrap());
    Crowd::play_through(&[server.port], |crowd| {
        let mut random = SplitMix64::new(16);
        for _ in 0..12 {
            crowd.await_answers(random.below(100));
            server.restart();
        }
    });
}

#[test]
#[ignore = "needs valkey-server"]
fn nor_does_valkey_whichever_process_dies() {
    let mut valkey = Valkey::start();
    let mut replicas = [(); 2].map(|()| Replica::start(&valkey.url()));
    let finished = Crowd::play_through(&replicas.each_ref().map(|replica| replica.port), |crowd| {
        let mut random = SplitMix64::new(16);
        for victim in [0, 1, 2].repeat(3) {
            crowd.await_answers(100 + random.below(200));
            match replicas.get_mut(victim) {
                Some(replica) => replica.restart(),
                None => valkey.restart(),
            }
        }
    });
    // Only a creation whose answer was lost may leave a game that nobody knows of.
    let known: HashSet<_> = finished.iter().map(|game| game["id"].as_str().unwrap()).collect();
    let keys: Vec<String> = valkey.command(&["KEYS", "tictactell:game:*-*"]).unwrap();
    for id in
        keys.iter().map(|key| &key["tictactell:game:".len()..]).filter(|id| !known.contains(id))
    {
        let stray = Client::get(&replicas[0], &format!("/games/{id}")).expect(200);
        assert!(
            stray["status"] == "waiting" || stray["opponent"] == "random" && stray["version"] == 0,
            "{stray}"
        );
    }
}
