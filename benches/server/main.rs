//! The release server under load on loopback, beside bare axum. Linux only.
//!
//! `cargo bench --bench server` runs every part; add `-- cpu`, `file`, `scale`, `expiry`,
//! `streams`, `clocks`, `class`, `flood`, `reviews`, `effects`, `players`, `pictures` or `start` for one.

mod bare;
mod class;
mod client;
mod clocks;
mod file;
mod players;
mod process;
mod reviews;

use std::{
    env,
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use tokio::time::sleep;

use self::{
    client::{Connection, between},
    process::Process,
};

/// The server's own, so that the comparison is of the code and not of the allocators.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const CONNECTIONS: usize = 64;
/// Two servers take short turns, so that noise on the machine falls on both.
const TURNS: usize = 8;
const TURN: Duration = Duration::from_millis(750);
const MILLION: usize = 1_000_000;
const STREAMS: usize = 10_000;
/// After 1 and 5, so that cell 2 is free.
const OPENED_GAME: &str = r#"{"opponent":"classic","moves":[1]}"#;

fn main() {
    let arguments: Vec<String> =
        env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    if let [role, created, moved] = arguments.as_slice()
        && role == "bare"
    {
        return bare::serve(created.clone(), moved.clone());
    }
    // `cargo test --all-targets` runs this too, on a build that is not worth measuring.
    if !env::args().any(|argument| argument == "--bench") {
        return;
    }
    let wants = |part: &str| arguments.is_empty() || arguments.iter().any(|wanted| wanted == part);
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
        if wants("cpu") {
            against_bare_axum().await;
        }
        if wants("file") {
            file::against_memory().await;
            file::start_with_a_million().await;
        }
        if wants("scale") {
            a_million_games().await;
        }
        if wants("expiry") {
            expiry().await;
        }
        if wants("streams") {
            streams().await;
        }
        if wants("clocks") {
            clocks::flags_and_idle_cpu().await;
        }
        if wants("class") {
            class::everyone_moves_at_once().await;
        }
        if wants("flood") {
            class::a_move_in_a_flood().await;
        }
        if wants("reviews") {
            reviews::advice_and_effects().await;
        }
        if wants("effects") {
            reviews::effects_at_full_strength().await;
        }
        if wants("players") {
            players::a_crowded_file().await;
        }
        if wants("pictures") {
            players::pictures().await;
        }
        if wants("start") {
            start().await;
        }
    });
}

#[derive(Default)]
struct Tally {
    latencies: Vec<Duration>,
    elapsed: Duration,
    cpu: Duration,
}

impl Tally {
    /// Repeats `work` on every connection for one turn. It is told which connection it has.
    async fn take_turn(&mut self, server: &Process, work: impl AsyncFn(&mut Connection, usize)) {
        let connections = join_all((0..CONNECTIONS).map(|_| Connection::open(server.port))).await;
        let (began, cpu) = (Instant::now(), server.cpu());
        let repeat = async |(index, mut connection)| {
            while began.elapsed() < TURN {
                work(&mut connection, index).await;
            }
            connection.latencies
        };
        let latencies = join_all(connections.into_iter().enumerate().map(repeat)).await;
        self.elapsed += began.elapsed();
        self.cpu += server.cpu() - cpu;
        self.latencies.extend(latencies.into_iter().flatten());
    }

    /// Prints a row, and returns the requests a second and the microseconds of CPU for each.
    fn report(mut self, name: &str) -> (f64, f64) {
        self.latencies.sort_unstable();
        let count = self.latencies.len();
        let (rate, cpu) = (
            count as f64 / self.elapsed.as_secs_f64(),
            self.cpu.as_secs_f64() * 1e6 / count as f64,
        );
        let (p50, p99) = (self.latencies[count / 2], self.latencies[count * 99 / 100]);
        println!(
            "  {name:<16}{rate:>7.0} requests/s  {cpu:>5.1} µs CPU each  p50 {p50:.2?}  p99 {p99:.2?}"
        );
        (rate, cpu)
    }
}

async fn against_bare_axum() {
    println!("Whole games against `perfect` over {CONNECTIONS} connections");
    let ours = Process::tictactell(&[]);
    let mut sample = Connection::open(ours.port).await;
    let created = sample.post("/games", "{}").await.to_owned();
    let moved = sample.post(&format!("/games/{}/moves", id(&created)), r#"{"cell":1}"#).await;
    let bare = Process::bare(&created, moved);

    let (mut with_ours, mut with_bare) = (Tally::default(), Tally::default());
    for _ in 0..TURNS {
        with_ours.take_turn(&ours, async |connection, _| play(connection, 5).await).await;
        // Its game never ends, so it gets as many moves as a real one takes.
        with_bare.take_turn(&bare, async |connection, _| play(connection, 3).await).await;
    }
    let ((_, ours), (_, bare)) = (with_ours.report("tictactell"), with_bare.report("bare axum"));
    println!("  CPU for a request: {:.2} times bare axum's", ours / bare);
}

/// Takes the first free cell each time.
async fn play(connection: &mut Connection, most_moves: usize) {
    let first_free = |game: &str| between(game, r#""legal_moves":["#, "]").chars().next();
    let created = connection.post("/games", "{}").await;
    let (path, mut free) = (format!("/games/{}/moves", id(created)), first_free(created));
    for version in 0..most_moves {
        let Some(cell) = free else { return };
        free = first_free(
            connection.post(&path, &format!(r#"{{"cell":{cell},"version":{version}}}"#)).await,
        );
    }
}

async fn a_million_games() {
    println!("A move and its undo in live games picked at random");
    let (small, large) = (Process::tictactell(&[]), Process::tictactell(&[]));
    let empty = large.resident();
    let (few, many) = (fill(&small, MILLION / 10).await, fill(&large, MILLION).await);
    let (mut with_few, mut with_many) = (Tally::default(), Tally::default());
    for _ in 0..TURNS {
        for (tally, server, ids) in [(&mut with_few, &small, &few), (&mut with_many, &large, &many)]
        {
            // Each connection has games of its own, so that no two collide.
            let shares: Vec<_> = ids.chunks(ids.len().div_ceil(CONNECTIONS)).collect();
            let revisit = async |connection: &mut Connection, index: usize| {
                let id = &shares[index]
                    [uuid::Uuid::new_v4().as_fields().0 as usize % shares[index].len()];
                connection.post(&format!("/games/{id}/moves"), r#"{"cell":2}"#).await;
                connection.post(&format!("/games/{id}/undo"), "{}").await;
            };
            tally.take_turn(server, revisit).await;
        }
    }
    let ((few, _), (many, _)) =
        (with_few.report("100,000 games"), with_many.report("1,000,000 games"));
    println!("  Throughput at a million: {:.0}% of that at 100,000", 100.0 * many / few);
    let full = large.resident();
    println!(
        "  Resident memory: {} bytes for each game, {} MB in all",
        (full - empty) / MILLION,
        full / MILLION
    );
}

async fn expiry() {
    println!("One client's slowest answer while a million games expire");
    let ttl = Duration::from_secs(20);
    let (expiring, control) =
        (Process::tictactell(&["--game-ttl", "20s"]), Process::tictactell(&[]));
    let began = Instant::now();
    fill(&expiring, MILLION).await;
    let all_gone = Instant::now() + ttl + Duration::from_secs(2);
    sleep(ttl.saturating_sub(began.elapsed())).await;

    let mut probes = [Connection::open(expiring.port).await, Connection::open(control.port).await];
    let before = probes[0].live_games().await;
    while Instant::now() < all_gone {
        for probe in &mut probes {
            probe.post("/games", "{}").await;
        }
    }
    for (name, probe) in ["expiring", "nothing expiring"].iter().zip(&probes) {
        println!(
            "  {name:<18}{:.2?} of {} requests",
            probe.latencies.iter().max().unwrap(),
            probe.latencies.len()
        );
    }
    let created = probes[0].latencies.len();
    println!("  Games swept meanwhile: {}", before + created - probes[0].live_games().await);
}

async fn streams() {
    println!("{STREAMS} event streams, each on a game of its own");
    rlimit::increase_nofile_limit(2 * STREAMS as u64).unwrap();
    let server = Process::tictactell(&[]);
    let ids = fill(&server, STREAMS).await;
    let (before, mut watchers) = (server.resident(), Vec::new());
    for id in &ids {
        watchers.push(Connection::watch(server.port, id).await);
    }
    let mut mover = Connection::open(server.port).await;
    for (id, watcher) in ids.iter().zip(&mut watchers) {
        mover.post(&format!("/games/{id}/moves"), r#"{"cell":2}"#).await;
        watcher.wait_for(r#""version":1"#).await;
    }
    println!(
        "  Each got its move; {:.1} kB resident for each",
        (server.resident() - before) as f64 / STREAMS as f64 / 1e3
    );
}

async fn start() {
    let mut times = Vec::new();
    for _ in 0..21 {
        let began = Instant::now();
        let server = Process::tictactell(&[]);
        Connection::open(server.port).await.post("/games", r#"{"first":"computer"}"#).await;
        times.push(began.elapsed());
    }
    times.sort_unstable();
    println!(
        "Start to the computer's first move: median {:.1?}, slowest of 21 {:.1?}",
        times[10], times[20]
    );
}

/// Creates `count` games, and returns their ids.
async fn fill(server: &Process, count: usize) -> Vec<String> {
    const BATCH: usize = 100;
    let (mut connection, mut ids) =
        (Connection::open(server.port).await, Vec::with_capacity(count));
    for _ in 0..count / BATCH {
        connection.send(&client::post("/games", OPENED_GAME).repeat(BATCH)).await;
        for _ in 0..BATCH {
            ids.push(id(connection.answer().await).to_owned());
        }
    }
    ids
}

fn id(game: &str) -> &str {
    between(game, r#""id":""#, "\"")
}
