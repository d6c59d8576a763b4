//! How much a store may hold, and how that is shared out.

use super::Kind;

/// What a record takes beyond its value, for its key, its expiry and its place in a table.
const OVERHEAD: u64 = 64;

#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    pub games: u64,
    pub bytes: u64,
}

/// Uploads have a quarter of the bytes, and games the rest, so that neither keeps the other out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    Uploads,
    Games,
    /// All but the last tenth of the games' share.
    UnreservedGames,
}

/// By kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage(pub(super) [Tally; Kind::ALL.len()]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub records: u64,
    pub bytes: u64,
}

impl Share {
    pub(super) const fn of_uploads(bytes: u64) -> u64 {
        bytes / 4
    }

    pub(super) const fn unreserved(amount: u64) -> u64 {
        amount - amount / 10
    }

    pub(super) fn holds(self, usage: Usage, capacity: Capacity) -> bool {
        let (games, for_uploads) = (usage.of(Kind::Game), Self::of_uploads(capacity.bytes));
        let limits = [(games.records, capacity.games), (games.bytes, capacity.bytes - for_uploads)];
        match self {
            Self::Uploads => usage.of(Kind::Upload).bytes <= for_uploads,
            Self::Games => limits.iter().all(|&(used, most)| used <= most),
            Self::UnreservedGames => {
                limits.iter().all(|&(used, most)| used <= Self::unreserved(most))
            }
        }
    }
}

impl Usage {
    pub const fn of(&self, kind: Kind) -> Tally {
        self.0[kind as usize]
    }

    /// Counts a change, given the lengths of the value before and after it.
    pub(super) fn replace(&mut self, kind: Kind, before: Option<usize>, after: Option<usize>) {
        let size = |length: Option<usize>| length.map_or(0, |length| length as u64 + OVERHEAD);
        let Tally { records, bytes } = &mut self.0[kind as usize];
        *records = (*records + u64::from(after.is_some())).saturating_sub(before.is_some().into());
        *bytes = (*bytes + size(after)).saturating_sub(size(before));
    }
}
