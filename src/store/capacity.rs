//! How much a store may hold, and how that is shared out.

use game::Timestamp;

use super::Kind;

/// What a record takes beyond its value, for its key, its expiry and its place in a table.
const OVERHEAD: u64 = 64;

#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    pub games: u64,
    pub bytes: u64,
    /// For what never expires, which the other two leave out.
    pub kept_bytes: u64,
}

/// Uploads have a quarter of the bytes, and games the rest, so that neither keeps the other out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    Uploads,
    Games(Reserve),
    /// Records that never expire.
    Kept(Reserve),
}

/// Whether the last tenth of a share may be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reserve {
    Open,
    Closed,
}

/// What expires, by kind, and then what is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage(pub(super) [Tally; Usage::KEPT + 1]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub records: u64,
    pub bytes: u64,
}

/// The room that a record needs, and until when.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub length: usize,
    pub expires_at: Timestamp,
}

impl Share {
    pub(super) const fn of_uploads(bytes: u64) -> u64 {
        bytes / 4
    }

    pub(super) fn holds(self, usage: Usage, capacity: Capacity) -> bool {
        let (games, for_uploads) = (usage.of(Kind::Game), Self::of_uploads(capacity.bytes));
        match self {
            Self::Uploads => usage.of(Kind::Upload).bytes <= for_uploads,
            Self::Games(reserve) => {
                reserve.allows(games.records, capacity.games)
                    && reserve.allows(games.bytes, capacity.bytes - for_uploads)
            }
            Self::Kept(reserve) => reserve.allows(usage.kept().bytes, capacity.kept_bytes),
        }
    }
}

impl Reserve {
    pub(super) const fn allows(self, used: u64, most: u64) -> bool {
        match self {
            Self::Open => used <= most,
            Self::Closed => used <= most - most / 10,
        }
    }
}

impl Usage {
    const KEPT: usize = Kind::ALL.len();

    pub const fn of(&self, kind: Kind) -> Tally {
        self.0[kind as usize]
    }

    pub const fn kept(&self) -> Tally {
        self.0[Self::KEPT]
    }

    /// Of the tallies, in order, as files hold them.
    pub(super) fn names() -> impl Iterator<Item = &'static str> {
        Kind::ALL.into_iter().map(Kind::name).chain(["kept"])
    }

    pub(super) fn replace(&mut self, kind: Kind, before: Option<Claim>, after: Option<Claim>) {
        if let Some(claim) = before {
            let Tally { records, bytes } = self.tally(kind, claim);
            (*records, *bytes) = (records.saturating_sub(1), bytes.saturating_sub(claim.bytes()));
        }
        if let Some(claim) = after {
            let Tally { records, bytes } = self.tally(kind, claim);
            (*records, *bytes) = (*records + 1, *bytes + claim.bytes());
        }
    }

    fn tally(&mut self, kind: Kind, claim: Claim) -> &mut Tally {
        &mut self.0[if claim.expires_at < Timestamp::NEVER { kind as usize } else { Self::KEPT }]
    }
}

impl Claim {
    const fn bytes(self) -> u64 {
        self.length as u64 + OVERHEAD
    }
}
