//! What a caller may ask of one search.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use super::Level;

/// A search ends at the first limit that it meets. With none, it goes on until it is stopped or has
/// proved the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub time: Option<Duration>,
    /// How many positions to look at.
    pub nodes: Option<u64>,
    /// How many rounds of deepening to make.
    pub depth: Option<u32>,
    /// Replaces the limits above, so that the move depends on the position and the seed alone.
    pub level: Option<Level>,
    /// Settles ties.
    pub seed: u32,
}

impl Limits {
    /// Counts positions only, so that a search can be repeated exactly.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }
}

/// Asks a search, from any thread, to answer at once with the best move that it has.
#[derive(Clone, Debug, Default)]
pub struct StopSignal(Arc<AtomicBool>);

impl StopSignal {
    pub fn stop(&self) {
        self.0.store(true, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.0.load(Relaxed)
    }
}
