use game::Timestamp;

/// A member's place in an index, the highest first. An index holds ranks of one sort.
// One number, since that is all that Valkey sorts by. Those past any moment are permanent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(pub(super) u64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub name: String,
    pub rank: Rank,
}

impl Rank {
    /// Above every member, and the last whole number that Valkey's scores hold exactly.
    pub const TOP: Self = Self(1 << 53);
    /// The file's schema has this number too.
    const FIRST_PERMANENT: u64 = 1 << 48;

    /// For a member that expires then.
    pub fn until(moment: Timestamp) -> Self {
        Self(moment.min(Timestamp::NEVER).0)
    }

    /// For a member that stays until it is removed.
    pub fn permanent(number: u64) -> Self {
        Self(number.saturating_add(Self::FIRST_PERMANENT).min(Self::TOP.0))
    }

    /// What [`Self::permanent`] was given.
    pub const fn number(self) -> u64 {
        self.0.saturating_sub(Self::FIRST_PERMANENT)
    }

    pub(super) fn expires_at(self) -> Timestamp {
        Timestamp(self.0).min(Timestamp::NEVER)
    }
}
