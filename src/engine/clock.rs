//! Counts positions and says when to stop.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::{Duration, Instant},
};

/// Few enough that the slowest board overruns by well under a millisecond.
const NODES_PER_READING: u64 = 16;
/// The most that a search may take after [`hurry`].
const HURRIED: Duration = Duration::from_millis(250);

static IS_HURRIED: AtomicBool = AtomicBool::new(false);

/// Makes every search, running or still to come, answer soon with the best that it has. For a
/// process that is about to exit.
pub fn hurry() {
    IS_HURRIED.store(true, Relaxed);
}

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
            let time = if IS_HURRIED.load(Relaxed) { self.time.min(HURRIED) } else { self.time };
            self.has_run_out = self.nodes >= self.max_nodes || self.started.elapsed() >= time;
        }
    }

    pub const fn has_run_out(&self) -> bool {
        self.has_run_out
    }

    pub const fn nodes(&self) -> u64 {
        self.nodes
    }
}
