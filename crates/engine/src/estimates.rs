//! The network's view of the positions met so far. Each round and each move meets many of them again.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{network::Estimate, table::chosen_by};

/// The high bits of a key choose the slot, which holds the key's low half and the estimate.
pub struct EstimateCache(Box<[AtomicU64]>);

impl EstimateCache {
    pub fn new(bytes: usize) -> Self {
        Self(bytemuck::zeroed_slice_box((bytes / size_of::<AtomicU64>()).max(1)))
    }

    pub fn get(&self, key: u64) -> Option<Estimate> {
        let held = chosen_by(key, &self.0).load(Relaxed);
        ((held >> 32) as u32 == key as u32).then(|| bytemuck::cast(held as u32))
    }

    pub fn put(&self, key: u64, estimate: Estimate) {
        let held = key << 32 | u64::from(bytemuck::cast::<_, u32>(estimate));
        chosen_by(key, &self.0).store(held, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_answers_only_for_the_last_position_put_in_it() {
        let cache = EstimateCache::new(0);
        let [first, second] = [-300, 7].map(|value| Estimate { value, rise: 255, fall: 1 });
        cache.put(5, first);
        assert_eq!((cache.get(5), cache.get(6)), (Some(first), None));
        cache.put(6, second);
        assert_eq!((cache.get(5), cache.get(6)), (None, Some(second)));
    }
}
