//! How fast `threats` chooses, and how fast and how punctually `search` thinks.

use std::time::{Duration, Instant};

use board::{Cell, Position};
use divan::Bencher;
use engine::{Engine, Limits, StopSignal};
use pattern::format::built_in;

const OPENINGS: [&str; 3] = ["gomoku h1 j1 e3", "gomoku a7 b9 d4", "gomoku f15 e15 i13"];

fn main() {
    // A search leaves its results in the table, so these are timed once each and not in a loop.
    let (mut nodes, started) = (0, Instant::now());
    for opening in OPENINGS {
        nodes += think(opening, Duration::from_secs(1));
    }
    println!("search: {:.0} positions a second", nodes as f64 / started.elapsed().as_secs_f64());
    for board in ["3,3,3", "4,4,4", "5,5,4", "6,6,4"] {
        println!("solving {board}: {:.1?}", time_to_think(board, Duration::from_secs(60)));
    }
    for game in ["gomoku h8", "26,26,5,exact m13", "26,26,9 m13", "26,26,26,exact m13", "6,6,5 a1"]
    {
        println!("1 ms on {game}: {:.1?}", time_to_think(game, Duration::from_millis(1)));
    }
    divan::main();
}

/// After a game such as `gomoku h8 i9`.
fn position(game: &str) -> Position {
    let mut words = game.split_whitespace();
    let variant = words.next().unwrap().parse().unwrap();
    let cells: Vec<_> = words.map(|square| Cell::parse(square, variant).unwrap()).collect();
    Position::start(variant).after(&cells).unwrap()
}

/// Counts the positions.
fn think(game: &str, time: Duration) -> u64 {
    let limits = Limits { time: Some(time), ..Limits::default() };
    Engine::default().search(&position(game), &limits, &StopSignal::default()).unwrap().nodes
}

fn time_to_think(game: &str, time: Duration) -> Duration {
    let started = Instant::now();
    think(game, time);
    started.elapsed()
}

/// The later the rule that decides, the longer it takes, so an empty board is the worst case.
#[divan::bench(args = [
    "gomoku",
    "26,26,5",
    "gomoku h8",
    "gomoku h8 i9 i7 g9 h9 h7 j6 k5 f8 i8",
])]
fn threats(bencher: Bencher, game: &str) {
    let (position, rulebook) = (position(game), built_in::get("threats").unwrap());
    bencher.bench_local(|| rulebook.decide(&position, 0));
}
