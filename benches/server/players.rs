//! Players' lists and streams in a crowded file, and pictures.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::json;
use tokio::time::sleep;

use crate::{
    CONNECTIONS, MILLION, OPENED_GAME, TURNS, Tally,
    client::{Connection, between},
    file::Scratch,
    id, play,
    process::Process,
};

const PLAYERS: usize = 100_000;
/// The players who have the games beyond each one's first, and who open streams.
const REGULARS: usize = 1000;
const WRITERS: usize = 250;
const REST: Duration = Duration::from_secs(20);

pub async fn a_crowded_file() {
    println!("{PLAYERS} players and a million ended games in the file");
    let [crowded, empty] = [(); 2].map(|()| Scratch::new());
    let server = crowded.serve();
    let shares = join_all((0..WRITERS).map(|writer| populate(&server, writer))).await;
    drop(server);
    let (regulars, servers) = (shares.concat(), [crowded.serve(), empty.serve()]);
    println!("  {} MB on disk", crowded.megabytes());

    let mut reader = Connection::open(servers[0].port).await;
    for token in regulars.iter().step_by(20) {
        reader.sign_in(token);
        let mut after = String::new();
        for _ in 0..8 {
            let page = reader.get(&format!("/players/me/games?limit=100&after={after}")).await;
            after = between(page, r#""next":""#, "\"").to_owned();
        }
    }
    report("A page of 100 games", &mut reader);
    for _ in 0..200 {
        reader.get("/players?variant=tictactoe").await;
    }
    report("The leaderboard", &mut reader);

    let newcomers = join_all(
        servers.iter().map(|server| join_all((0..CONNECTIONS).map(|it| newcomer(server, it)))),
    )
    .await;
    compare("A move and its undo", &servers, &newcomers, async |connection, game| {
        connection.post(&format!("/games/{game}/moves"), r#"{"cell":2}"#).await;
        connection.post(&format!("/games/{game}/undo"), "{}").await;
    })
    .await;
    compare("Whole games", &servers, &newcomers, async |connection, _| play(connection, 5).await)
        .await;

    let (alone, mut streams) = (at_rest(&servers[0]).await, Vec::new());
    for token in &regulars {
        let mut stream = Connection::open(servers[0].port).await;
        stream.sign_in(token);
        stream.listen("/players/me/events").await;
        streams.push(stream);
    }
    println!(
        "  At rest: {:.2}% of a core with {REGULARS} streams, and {alone:.2}% with none",
        at_rest(&servers[0]).await
    );
}

pub async fn pictures() {
    println!("Pictures");
    let server = Process::tictactell(&[]);
    let mut connection = Connection::open(server.port).await;
    for (variant, width, stones) in [("tictactoe", 3, 4), ("gomoku", 15, 60), ("26,26,5", 26, 300)]
    {
        // Pairs of a colour, shifted from row to row, make no five.
        let of = |side| {
            (1..=stones)
                .filter(|cell| ((cell - 1) % width / 2 + (cell - 1) / width) % 2 == side)
                .collect::<Vec<usize>>()
        };
        let options =
            json!({"variant": variant, "opponent": "human", "setup": {"X": of(0), "O": of(1)}})
                .to_string();
        let path = format!("/games/{}?format=png", id(connection.post("/games", &options).await));
        connection.latencies.clear();
        for _ in 0..50 {
            connection.fetch(&path).await;
        }
        report(&format!("A PNG of {variant} with {stones} stones"), &mut connection);
    }
}

/// Registers one writer's share of the players, each with a rated game, and gives its regulars' tokens.
async fn populate(server: &Process, writer: usize) -> Vec<String> {
    let (mut connection, mut tokens) = (Connection::open(server.port).await, Vec::new());
    for number in (writer..PLAYERS).step_by(WRITERS) {
        tokens.push(register(&mut connection, &format!("player {number}")).await);
        let options = format!(r#"{{"level":{},"rated":true,"clock":"5+0"}}"#, number % 8 + 1);
        let game = id(connection.post("/games", &options).await).to_owned();
        connection.post(&format!("/games/{game}/moves"), r#"{"cell":5}"#).await;
        connection.post(&format!("/games/{game}/resign"), "{}").await;
    }
    tokens.truncate(REGULARS / WRITERS);
    for token in tokens.iter().cycle().take((MILLION - PLAYERS) / WRITERS) {
        connection.post_as(token, "/games", r#"{"opponent":"classic","moves":[1,4,2,5,3]}"#).await;
    }
    tokens
}

/// Has each server's newcomers repeat `work`, by turns. It is given their open game.
async fn compare(
    what: &str,
    servers: &[Process; 2],
    newcomers: &[Vec<(String, String)>],
    work: impl AsyncFn(&mut Connection, &str),
) {
    let mut tallies = [(); 2].map(|()| Tally::default());
    for side in [0, 1].repeat(TURNS) {
        let as_newcomer = async |connection: &mut Connection, index: usize| {
            let (token, game) = &newcomers[side][index];
            connection.sign_in(token);
            work(connection, game).await;
        };
        tallies[side].take_turn(&servers[side], as_newcomer).await;
    }
    let [with_many, with_none] = tallies;
    let ((many, _), (none, _)) = (with_many.report("crowded"), with_none.report("empty"));
    println!("  {what}: {:.0}% as fast in the crowded file", 100.0 * many / none);
}

/// A token, and the id of an open game.
async fn newcomer(server: &Process, number: usize) -> (String, String) {
    let mut connection = Connection::open(server.port).await;
    let token = register(&mut connection, &format!("newcomer {number}")).await;
    (token, id(connection.post("/games", OPENED_GAME).await).to_owned())
}

async fn register(connection: &mut Connection, name: &str) -> String {
    let player = connection.post("/players", &format!(r#"{{"name":"{name}"}}"#)).await;
    let token = between(player, r#""token":""#, "\"").to_owned();
    connection.sign_in(&token);
    token
}

/// The percentage of a core that it uses.
async fn at_rest(server: &Process) -> f64 {
    let before = server.cpu();
    sleep(REST).await;
    100.0 * (server.cpu() - before).div_duration_f64(REST)
}

fn report(what: &str, connection: &mut Connection) {
    let mut times = std::mem::take(&mut connection.latencies);
    times.sort_unstable();
    println!(
        "  {what}: median {:.1?}, p99 {:.1?}",
        times[times.len() / 2],
        times[times.len() * 99 / 100]
    );
}
