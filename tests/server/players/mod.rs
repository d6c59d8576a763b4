//! Players, their games, challenges and ratings, on every store.

use serde_json::{Value, json};

use crate::support::{Client, Server, path, valkey::Valkey};

/// Each test has two ways to one store, which in Valkey are two replicas.
macro_rules! for_every_store {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[test]
            fn in_memory() {
                let server = crate::support::Server::start(&[]);
                super::$test(&server, &server);
            }

            #[test]
            fn in_a_file() {
                crate::players::in_a_file(super::$test);
            }

            #[test]
            #[ignore = "needs valkey-server"]
            fn in_valkey() {
                crate::players::in_valkey(super::$test);
            }
        }
    )*};
}

mod challenges;
mod games;
mod names;
mod ratings;

fn in_a_file(test: fn(&Client, &Client)) {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(&["--store", folder.path().join("games.db").to_str().unwrap()]);
    test(&server, &server);
}

fn in_valkey(test: fn(&Client, &Client)) {
    let valkey = Valkey::start();
    let [one, two] = [(); 2].map(|()| Server::start(&["--store", &valkey.url()]));
    test(&one, &two);
}

/// `x` challenges `o`, who accepts.
#[track_caller]
fn begun(x: &Client, o: &Client, options: &str) -> Value {
    let name = o.get("/players/me").expect(200)["name"].take();
    let game =
        x.create(&format!("opponent=human&seat=X&challenge={}&{options}", name.as_str().unwrap()));
    o.post(&path(&game, "/join"), "").expect(200)
}

/// By turns, X first.
#[track_caller]
fn played(game: &Value, players: [&Client; 2], cells: &[u16]) -> Value {
    let play = |(cell, player): (&u16, &&Client)| {
        player.post_json(&path(game, "/moves"), json!({ "cell": cell })).expect(200)
    };
    cells.iter().zip(players.iter().cycle()).map(play).last().unwrap()
}

#[track_caller]
fn won_by_x(x: &Client, o: &Client, options: &str) -> Value {
    played(&begun(x, o, options), [x, o], &[1, 4, 2, 5, 3])
}

/// One field of each item in a list.
#[track_caller]
fn each(client: &Client, route: &str, list: &str, field: &str) -> Vec<Value> {
    let answer = client.get(route).expect(200);
    answer[list].as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

fn ids<const N: usize>(games: [&Value; N]) -> Vec<Value> {
    games.map(|game| game["id"].clone()).into()
}
