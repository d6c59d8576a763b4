use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::store::StoreError;

/// A count with a limit.
pub struct Quota {
    used: AtomicUsize,
    limit: usize,
}

impl Quota {
    pub const fn new(limit: usize) -> Self {
        Self { used: AtomicUsize::new(0), limit }
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    pub fn take(&self, amount: usize) -> Result<(), StoreError> {
        let within_limit =
            |used: usize| used.checked_add(amount).filter(|&total| total <= self.limit);
        self.used
            .fetch_update(Relaxed, Relaxed, within_limit)
            .map(drop)
            .map_err(|_| StoreError::Full)
    }

    /// Takes `amount` even if that passes the limit.
    pub fn overdraw(&self, amount: usize) {
        self.used.fetch_add(amount, Relaxed);
    }

    pub fn give_back(&self, amount: usize) {
        self.used.fetch_sub(amount, Relaxed);
    }
}
