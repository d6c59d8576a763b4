//! Many running clocks, each with a stream: what they cost at rest, and how late their flags fall.

use std::{
    env,
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use tokio::time::sleep;

use crate::{
    CONNECTIONS, STREAMS,
    client::{Connection, between},
    id,
    process::Process,
};

/// One turn of the streams' keep-alive comments.
const REST: Duration = Duration::from_secs(15);
const CLOCK: Duration = Duration::from_secs(25);

struct WatchedGame {
    path: String,
    token_of_o: String,
    stream: Connection,
}

/// With `BENCH_STORE` set to a Valkey's URL, the moves go to one replica and the streams to another.
pub async fn flags_and_idle_cpu() {
    println!("{STREAMS} games with a running clock, each with a stream");
    rlimit::increase_nofile_limit(2 * STREAMS as u64).unwrap();
    let store = env::var("BENCH_STORE").ok();
    let start = |store: &str| Process::with_store(store, &["--first-move-time", "10m"]);
    let (watched, other) =
        (start(store.as_deref().unwrap_or("memory")), store.as_deref().map(start));
    let played = other.as_ref().unwrap_or(&watched);

    let (mut connection, mut games) = (Connection::open(played.port).await, Vec::new());
    for _ in 0..STREAMS {
        games.push(begin(&mut connection, watched.port).await);
    }
    let began = Instant::now();
    let shares = games.chunks(STREAMS.div_ceil(CONNECTIONS));
    let deadlines = join_all(shares.map(|games| start_clocks(played.port, games))).await.concat();
    let spread = began.elapsed();

    sleep(Duration::from_secs(1)).await;
    let cpu = watched.cpu();
    sleep(REST).await;
    let share = (watched.cpu() - cpu).div_duration_f64(REST);
    assert!(began.elapsed() < CLOCK, "flags fell while the server was to be at rest");
    println!("  At rest: {:.1}% of a core", 100.0 * share);

    let flags = games.into_iter().zip(deadlines).map(|(mut game, deadline)| {
        tokio::spawn(async move {
            game.stream.wait_for(r#""status":"timeout""#).await;
            // The stream stays open, so that closing it is no part of the load.
            (deadline.elapsed(), game)
        })
    });
    let mut heard: Vec<_> = join_all(flags).await.into_iter().map(Result::unwrap).collect();
    heard.sort_unstable_by_key(|&(lateness, _)| lateness);
    let [p50, p99, worst] =
        [STREAMS / 2, STREAMS * 99 / 100, STREAMS - 1].map(|rank| heard[rank].0);
    println!(
        "  All flags due within {spread:.2?}: late by p50 {p50:.1?}, p99 {p99:.1?}, at worst {worst:.1?}"
    );
}

/// X has moved, so O's move starts the clocks.
async fn begin(connection: &mut Connection, port_to_watch: u16) -> WatchedGame {
    let clock = format!(r#"{{"initial_ms":{},"increment_ms":0}}"#, CLOCK.as_millis());
    let options = format!(r#"{{"opponent":"human","clock":{clock}}}"#);
    let created = connection.post("/games", &options).await.to_owned();
    let tokens = between(&created, r#""tokens":{"#, "}");
    let token = |mark| between(tokens, &format!(r#""{mark}":""#), "\"");
    let path = format!("/games/{}/moves", id(&created));
    connection.post_as(token("X"), &path, r#"{"cell":1}"#).await;
    let stream = Connection::watch(port_to_watch, id(&created)).await;
    WatchedGame { path, token_of_o: token("O").into(), stream }
}

/// Each deadline is counted from before its request, so lateness is never understated.
async fn start_clocks(port: u16, games: &[WatchedGame]) -> Vec<Instant> {
    let (mut connection, mut deadlines) = (Connection::open(port).await, Vec::new());
    for game in games {
        deadlines.push(Instant::now() + CLOCK);
        connection.post_as(&game.token_of_o, &game.path, r#"{"cell":2}"#).await;
    }
    deadlines
}
