//! Counts positions and says when to stop.

use std::time::{Duration, Instant};

/// Few enough that the slowest board overruns by well under a millisecond.
const NODES_PER_READING: u64 = 16;

#[derive(Clone, Copy)]
pub struct Clock {
    started: Instant,
    time: Duration,
    max_nodes: u64,
    nodes: u64,
    has_run_out: bool,
}

impl Clock {
    pub fn start(time: Duration) -> Self {
        Self { started: Instant::now(), time, max_nodes: u64::MAX, nodes: 0, has_run_out: false }
    }

    /// A clock that ignores time, so that a search can be repeated exactly.
    pub fn counting(max_nodes: u64) -> Self {
        Self { max_nodes, ..Self::start(Duration::MAX) }
    }

    pub const fn time(&self) -> Duration {
        self.time
    }

    /// Moves the deadline to `time` after the start.
    pub const fn allow(&mut self, time: Duration) {
        self.time = time;
        self.has_run_out = false;
    }

    /// Counts a position.
    #[inline]
    pub fn tick(&mut self) {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_READING) {
            self.has_run_out = self.nodes >= self.max_nodes || self.started.elapsed() >= self.time;
        }
    }

    pub const fn has_run_out(&self) -> bool {
        self.has_run_out
    }

    pub const fn nodes(&self) -> u64 {
        self.nodes
    }
}
