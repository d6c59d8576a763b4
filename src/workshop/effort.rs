/// How long to search, and which way to set out. The same effort always gives the same result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    pub seed: u64,
    /// How many changes to the list are tried.
    pub steps: u64,
}

/// A few seconds.
impl Default for Effort {
    fn default() -> Self {
        Self { seed: 0, steps: 1_000_000 }
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// At most `total`. A search that can do no better stops early.
    pub done: u64,
    pub total: u64,
    /// The length of the best list so far.
    pub rules: usize,
}

impl Progress {
    /// The steps between two reports: some hundredths of a second.
    pub(super) const STRIDE: u64 = 4096;
}
