//! When a search ends. Time here is a count of how often it has been asked for.

use std::{
    cell::Cell as Counter,
    sync::LazyLock,
    time::{Duration, Instant},
};

use board::{Mark, Position};

use super::{after, engine, gomoku, verify_win};
use crate::{Engine, Limits, SearchResult, StopSignal};

const QUIET: &str = "h1 j1 e3";

thread_local!(static ELAPSED: Counter<Duration> = const { Counter::new(Duration::ZERO) });

fn stepping_now() -> Instant {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    *START + ELAPSED.replace(ELAPSED.get() + Duration::from_micros(100))
}

fn search(
    engine: &mut Engine,
    position: &Position,
    limits: Limits,
    stop: &StopSignal,
) -> SearchResult {
    engine.search(position, &limits, stop).unwrap()
}

fn milliseconds_used(position: &Position, allowed: u64) -> u128 {
    let mut engine = Engine { now: stepping_now, ..engine() };
    let limits = Limits { time: Some(Duration::from_millis(allowed)), ..Limits::default() };
    ELAPSED.set(Duration::ZERO);
    search(&mut engine, position, limits, &StopSignal::default());
    ELAPSED.get().as_millis()
}

#[test]
fn a_search_uses_its_time_and_no_more() {
    assert_eq!(milliseconds_used(&gomoku(QUIET), 50), 49);
    assert_eq!(milliseconds_used(&gomoku(QUIET), 0), 0);
    // The solver gives up on this board, and leaves the rest of the time to the search.
    let small = super::played("5,5,4", "a1");
    assert_eq!(milliseconds_used(&small, 20), 19);
}

#[test]
fn a_forced_move_takes_almost_no_time() {
    assert!(milliseconds_used(&gomoku("h8 g8 i8 h9 j8 i7 k8"), 5000) <= 2);
    assert_eq!(milliseconds_used(&gomoku("h8 a1 i8 a15 j8 o1"), 5000), 0);
}

#[test]
fn positions_and_depth_are_limits_too() {
    let search = |limits| search(&mut engine(), &gomoku(QUIET), limits, &StopSignal::default());
    let nodes = search(Limits { nodes: Some(4000), ..Limits::default() }).nodes;
    assert!((4000..4100).contains(&nodes), "{nodes}");
    assert_eq!(search(Limits { depth: Some(3), ..Limits::default() }).depth, 3);
}

#[test]
fn a_search_that_is_stopped_before_it_begins_still_sees_threats() {
    let stop = StopSignal::default();
    stop.stop();
    let search = |game| search(&mut engine(), &gomoku(game), Limits::default(), &stop);
    let square = |game| search(game).cell.square(gomoku(game).variant()).to_string();
    assert!(search(QUIET).nodes < 100);
    assert!(["g8", "k8"].contains(&&*square("h8 a1 i8 a15 j8")));
    assert_eq!(square("h8 g8 i8 a15 j8 o1 k8"), "l8");
    assert!(search("e8 d8 f8 a1 g8 a15 h6 o1 h7 o15").forced_win);
}

#[test]
fn threads_share_the_work_and_their_proofs_hold() {
    let mut engine = engine();
    engine.set_threads(3);
    let (limits, stop) =
        (Limits { nodes: Some(20_000), ..Limits::default() }, StopSignal::default());
    assert!(search(&mut engine, &gomoku(QUIET), limits, &stop).nodes > 20_050);
    let position = gomoku("h8 a1 i8 a2 j9 a3 j10 a15");
    let result = search(&mut engine, &position, limits, &stop);
    assert!(result.forced_win && verify_win(&after(&position, &[result.cell]), Mark::X));
}
