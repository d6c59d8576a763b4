//! Counts positions and says when a search must end.

use std::time::{Duration, Instant};

use super::{Limits, StopSignal};

/// Few enough that the slowest board overruns by well under a millisecond.
const NODES_PER_READING: u64 = 16;
/// Enough to see a short win by fours, for either side, however soon the search is stopped.
const MIN_NODES: u64 = 48;

pub struct SearchBudget {
    now: fn() -> Instant,
    started: Instant,
    time: Option<Duration>,
    max_nodes: u64,
    /// How many quarters of the time and the positions may be used so far.
    quarters: u32,
    /// Nothing ends the search before this count.
    min_nodes: u64,
    stop: StopSignal,
    nodes: u64,
    has_run_out: bool,
}

impl SearchBudget {
    pub fn start(limits: &Limits, stop: &StopSignal, now: fn() -> Instant) -> Self {
        let max_nodes = limits.nodes.unwrap_or(u64::MAX);
        Self {
            now,
            started: now(),
            // What is held back covers the work after the search.
            time: limits.time.map(|time| time - (time / 16).min(Duration::from_millis(1))),
            max_nodes,
            quarters: 4,
            min_nodes: MIN_NODES.min(max_nodes),
            stop: stop.clone(),
            nodes: 0,
            has_run_out: false,
        }
    }

    pub fn counting(nodes: u64) -> Self {
        Self::start(&Limits::nodes(nodes), &StopSignal::default(), Instant::now)
    }

    pub fn until(stop: &StopSignal) -> Self {
        Self::start(&Limits::default(), stop, Instant::now)
    }

    /// Allows only the first so many quarters of the whole.
    pub const fn allow_quarters(&mut self, quarters: u32) {
        self.quarters = quarters;
        self.has_run_out = false;
    }

    /// Allows at least so many more positions, whatever the limits and the stop signal say.
    pub fn guarantee(&mut self, nodes: u64) {
        self.min_nodes = self.min_nodes.max(self.nodes.saturating_add(nodes));
        self.has_run_out = false;
    }

    /// Counts a position.
    #[inline]
    pub fn tick(&mut self) {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_READING) {
            self.has_run_out = self.nodes >= self.min_nodes && self.is_past_a_limit();
        }
    }

    fn is_past_a_limit(&self) -> bool {
        self.nodes >= self.max_nodes / 4 * u64::from(self.quarters)
            || self.stop.is_stopped()
            || self.time.is_some_and(|time| (self.now)() - self.started >= time / 4 * self.quarters)
    }

    pub const fn has_run_out(&self) -> bool {
        self.has_run_out
    }

    pub const fn nodes(&self) -> u64 {
        self.nodes
    }
}
