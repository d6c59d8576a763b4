//! A class of thirty, who all move at once against the search in Gomoku.

use futures_util::future::join_all;

use crate::{client::Connection, id, process::Process};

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

/// A connection, and the path for moves in a game with an opening of its own.
async fn sit_down(server: &Process, number: usize, think_ms: u32) -> (Connection, String) {
    let square = format!("{}{}", ["f", "g", "i", "j"][number % 4], 5 + number / 4);
    let options =
        format!(r#"{{"variant":"gomoku","think_ms":{think_ms},"moves":["h8","{square}"]}}"#);
    let mut connection = Connection::open(server.port).await;
    let path = format!("/games/{}/moves", id(connection.post("/games", &options).await));
    (connection, path)
}
