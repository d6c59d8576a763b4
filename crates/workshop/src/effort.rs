/// How long to search, and which way to set out. The same effort always gives the same result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchEffort {
    pub seed: u64,
    /// How many changes to the list are tried.
    pub steps: u64,
}

/// A few seconds.
impl Default for SearchEffort {
    fn default() -> Self {
        Self { seed: 0, steps: 1_000_000 }
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchProgress {
    /// At most `total`. A search that can do no better stops early.
    pub done: u64,
    pub total: u64,
    /// The length of the best list so far.
    pub rules: usize,
}

impl SearchProgress {
    /// The steps between two reports: some hundredths of a second.
    pub(super) const STRIDE: u64 = 4096;
}
