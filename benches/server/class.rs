//! Moves against the search in Gomoku, while the workers are wanted by others.

use std::{iter, time::Duration};

use futures_util::future::join_all;
use tokio::time::sleep;

use crate::{
    client::{self, Connection},
    id,
    process::Process,
};

const PEOPLE: usize = 30;
const ROUNDS: usize = 5;

pub async fn everyone_moves_at_once() {
    println!("{PEOPLE} people moving at once in Gomoku, {ROUNDS} times; a refusal stops the run");
    let server = Process::tictactell(&[]);
    for think_ms in [200, 3000] {
        let mut waits = Vec::new();
        for _ in 0..ROUNDS {
            let mut people = join_all((0..PEOPLE).map(|n| sit_down(&server, n, think_ms))).await;
            let moves =
                people.iter_mut().map(|(person, path)| person.post(path, r#"{"cell":"h9"}"#));
            join_all(moves).await;
            waits.extend(people.iter().filter_map(|(person, _)| person.latencies.last().copied()));
        }
        waits.sort_unstable();
        let (median, slowest) = (waits[waits.len() / 2], waits[waits.len() - 1]);
        println!("  think_ms {think_ms:<6}median {median:.0?}, slowest {slowest:.0?}");
    }
}

pub async fn a_move_in_a_flood() {
    println!("Level 3 moves beside 32 connections that upload 1 MiB and 300 that ask for analyses");
    let server = Process::tictactell(&[]);
    let list = format!("{:<110}\n", "X.. ._. ... 5 #").repeat(9400);
    let analysis = r#"{"variant":"gomoku","moves":["h8","h9"],"think_ms":5000}"#;
    let flood = iter::repeat_n(client::post("/rulebooks", &list), 32)
        .chain(iter::repeat_n(client::post("/analysis", analysis), 300));
    let flood = flood.map(async |request| {
        let mut connection = Connection::open(server.port).await;
        loop {
            connection.send(&request).await;
            // A refusal will do.
            connection.wait_for("\r\n\r\n").await;
        }
    });
    let moves = async {
        let mut person = Connection::open(server.port).await;
        for _ in 0..PEOPLE {
            sleep(Duration::from_millis(300)).await;
            person.post("/games", r#"{"variant":"gomoku","level":3,"moves":"h8h9i9"}"#).await;
        }
        person.latencies
    };
    let mut waits = tokio::select! {
        waits = moves => waits,
        _ = join_all(flood) => unreachable!("the flood has no end"),
    };
    waits.sort_unstable();
    println!("  median {:.0?}, slowest of {PEOPLE} {:.0?}", waits[PEOPLE / 2], waits[PEOPLE - 1]);
}

/// A connection, and the path for moves in a game with an opening of its own.
async fn sit_down(server: &Process, number: usize, think_ms: u32) -> (Connection, String) {
    let square = format!("{}{}", ["f", "g", "i", "j"][number % 4], 5 + number / 4);
    let options =
        format!(r#"{{"variant":"gomoku","think_ms":{think_ms},"moves":["h8","{square}"]}}"#);
    let mut connection = Connection::open(server.port).await;
    let path = format!("/games/{}/moves", id(connection.post("/games", &options).await));
    (connection, path)
}
