//! The network's view of the positions that one search has met. Each round meets many of them again.

use crate::network::Estimate;

/// Few enough to stay in the processor's cache.
const SLOTS: usize = 1 << 15;

/// The low bits of a key choose the slot, and the high half is kept in it.
pub struct EstimateCache(Box<[(u32, Estimate); SLOTS]>);

impl EstimateCache {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    pub fn get(&self, key: u64) -> Option<Estimate> {
        let (check, estimate) = self.0[key as usize % SLOTS];
        (check == (key >> 32) as u32).then_some(estimate)
    }

    pub fn put(&mut self, key: u64, estimate: Estimate) {
        self.0[key as usize % SLOTS] = ((key >> 32) as u32, estimate);
    }
}
