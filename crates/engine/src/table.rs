//! The transposition table. It needs no lock, so the threads of one search can share it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::Zeroable;

use super::{
    estimates::EstimateCache,
    score::{self, Score},
    search_board::Point,
};

/// What one search's age costs an entry, in its units of depth.
const AGEING: i32 = 32;
/// A bound does not replace an entry of the same position that is this much deeper.
const MUCH_DEEPER: i32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScoreBound {
    AtLeast = 1,
    AtMost = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableEntry {
    pub score: Score,
    pub bound: ScoreBound,
    pub depth: i32,
    pub best: Option<Point>,
}

impl TableEntry {
    pub fn proves_win(&self) -> bool {
        score::is_win(self.score) && self.bound != ScoreBound::AtMost
    }

    fn proves_loss(&self) -> bool {
        score::is_loss(self.score) && self.bound != ScoreBound::AtLeast
    }

    pub fn is_proof(&self) -> bool {
        self.proves_win() || self.proves_loss()
    }

    /// An estimate, corrected by what this entry knows.
    pub fn refine(&self, estimate: Score) -> Score {
        match self.bound {
            _ if self.score.abs() >= score::PROVED => estimate,
            ScoreBound::AtLeast => estimate.max(self.score),
            ScoreBound::AtMost => estimate.min(self.score),
            ScoreBound::Exact => self.score,
        }
    }

    /// Whether this says more of a position than `new` does.
    fn outranks(&self, new: &Self) -> bool {
        let is_deeper = new.bound != ScoreBound::Exact && self.depth > new.depth + MUCH_DEEPER;
        !new.is_proof() && (self.is_proof() || is_deeper)
    }

    fn pack(self, age: u8) -> u64 {
        let best = self.best.map_or(Point::SLOTS, Point::slot) as u64;
        u64::from(self.score as u16)
            | u64::from(self.depth as u16) << 16
            | best << 32
            | (self.bound as u64) << 48
            | u64::from(age) << 56
    }

    fn unpack(data: u64) -> Self {
        let best = usize::from((data >> 32) as u16);
        Self {
            score: (data as i16).into(),
            depth: ((data >> 16) as i16).into(),
            best: (best < Point::SLOTS).then(|| Point::from_slot(best)),
            bound: match data >> 48 & 3 {
                1 => ScoreBound::AtLeast,
                2 => ScoreBound::AtMost,
                _ => ScoreBound::Exact,
            },
        }
    }
}

/// The key is stored xored with the data, so that the halves of two racing writes match no key.
#[derive(Zeroable)]
struct TableSlot {
    check: AtomicU64,
    data: AtomicU64,
}

impl TableSlot {
    fn read(&self, key: u64) -> Option<TableEntry> {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ data == key).then(|| TableEntry::unpack(data))
    }

    fn write(&self, key: u64, data: u64) {
        self.check.store(key ^ data, Relaxed);
        self.data.store(data, Relaxed);
    }
}

/// The size of a cache line. The first slot is kept for wins that were costly to prove.
type TableBucket = [TableSlot; 4];

/// The place that a key's high bits choose, among any number but none.
pub fn chosen_by<T>(key: u64, places: &[T]) -> &T {
    &places[((u128::from(key) * places.len() as u128) >> 64) as usize]
}

pub struct TranspositionTable {
    buckets: Box<[TableBucket]>,
    pub estimates: EstimateCache,
    /// Counts searches, so that old entries give way to new ones.
    age: u8,
}

impl TranspositionTable {
    pub fn new(bytes: usize) -> Self {
        let for_estimates = bytes / 4;
        let count = ((bytes - for_estimates) / size_of::<TableBucket>()).max(1);
        let estimates = EstimateCache::new(for_estimates);
        // Zeroed memory is mapped only as it is touched, so a large table delays no first move.
        Self { buckets: bytemuck::zeroed_slice_box(count), estimates, age: 0 }
    }

    /// Enough for one search of so many positions.
    pub fn for_nodes(nodes: u64) -> Self {
        Self::new(Self::bytes_for(nodes))
    }

    pub const fn bytes_for(nodes: u64) -> usize {
        size_of::<TableSlot>() * nodes as usize
    }

    pub const fn begin_search(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    fn slots(&self, key: u64) -> &TableBucket {
        chosen_by(key, &self.buckets)
    }

    /// Starts the bucket on its way into the cache.
    pub fn prefetch(&self, key: u64) {
        std::hint::black_box(self.slots(key)[0].data.load(Relaxed));
    }

    pub fn get(&self, key: u64) -> Option<TableEntry> {
        self.slots(key).iter().find_map(|slot| slot.read(key))
    }

    /// A proof gives way only to a proof.
    pub fn put(&self, key: u64, entry: TableEntry) {
        let slots = self.slots(key);
        let worth = |slot: &&TableSlot| {
            let data = slot.data.load(Relaxed);
            TableEntry::unpack(data).depth
                - AGEING * i32::from(self.age.wrapping_sub((data >> 56) as u8))
        };
        let slot = match slots.iter().find_map(|slot| Some((slot, slot.read(key)?))) {
            Some((_, old)) if old.outranks(&entry) => None,
            Some((slot, _)) => Some(slot),
            None => slots[1..].iter().min_by_key(worth),
        };
        if let Some(slot) = slot {
            slot.write(key, entry.pack(self.age));
        }
    }

    /// Stores a proof where the traffic of other games will leave it alone for longest.
    pub fn store_proof(&self, key: u64, entry: TableEntry) {
        self.slots(key)[0].write(key, entry.pack(self.age));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GUESS: TableEntry =
        TableEntry { score: -40, bound: ScoreBound::AtMost, depth: 90, best: None };
    const PROOF: TableEntry = TableEntry {
        score: score::win_in(9),
        bound: ScoreBound::AtLeast,
        depth: 3,
        best: Some(Point::from_slot(825)),
    };

    #[test]
    fn a_guess_does_not_replace_a_proof() {
        let table = TranspositionTable::new(0);
        table.put(7, GUESS);
        assert_eq!((table.get(7), table.get(8)), (Some(GUESS), None));
        table.put(7, PROOF);
        table.put(7, GUESS);
        assert_eq!(table.get(7), Some(PROOF));
    }

    #[test]
    fn a_shallow_bound_does_not_replace_a_deep_one() {
        let (table, shallow) = (TranspositionTable::new(0), TableEntry { depth: 16, ..GUESS });
        table.put(7, GUESS);
        table.put(7, shallow);
        assert_eq!(table.get(7), Some(GUESS));
        let exact = TableEntry { bound: ScoreBound::Exact, ..shallow };
        table.put(7, exact);
        assert_eq!(table.get(7), Some(exact));
    }

    #[test]
    fn a_stored_proof_outlasts_other_searches() {
        let mut table = TranspositionTable::new(0);
        table.store_proof(1, PROOF);
        for key in 2..100 {
            table.begin_search();
            table.put(key, GUESS);
        }
        assert_eq!(table.get(1), Some(PROOF));
    }
}
