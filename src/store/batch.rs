use bytes::Bytes;
use game::Timestamp;
use uuid::Uuid;

use super::{Capacity, Key, Rank, Share, StoreError, Usage, capacity::Claim};

/// Changes that are made together or not at all.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    pub changes: Vec<Change>,
    /// The share that its new records must fit in. Without one, the store may pass its capacity.
    pub share: Option<Share>,
}

#[derive(Clone, Debug)]
pub enum Change {
    /// Creates, replaces or deletes a record. Unless it holds what is `expected`, that is a conflict.
    Write {
        key: Key,
        expected: Option<Bytes>,
        record: Option<Record>,
    },
    /// Makes a record last at least so long. It must be there.
    Keep {
        key: Key,
        until: Timestamp,
    },
    /// Puts a member in an index, or moves it there.
    Insert {
        index: String,
        member: String,
        rank: Rank,
    },
    Remove {
        index: String,
        member: String,
    },
    /// Tells those who watch one id to look at another. Nothing is stored.
    Tell {
        watchers_of: Uuid,
        about: Uuid,
    },
}

#[derive(Clone, Debug)]
pub struct Record {
    /// Never empty.
    pub value: Bytes,
    /// With [`Timestamp::NEVER`] it counts towards [`Share::Kept`], whatever its kind.
    pub expires_at: Timestamp,
    /// Whether it is likely to be read again soon, and so is worth holding in memory.
    pub is_active: bool,
}

impl Record {
    pub(super) fn claim(&self) -> Claim {
        Claim { length: self.value.len(), expires_at: self.expires_at }
    }
}

impl Batch {
    /// Each record that it creates.
    pub(super) fn created(&self) -> impl Iterator<Item = (Key, &Record)> {
        self.changes.iter().filter_map(|change| match change {
            Change::Write { key, expected: None, record } => Some((*key, record.as_ref()?)),
            _ => None,
        })
    }

    pub(super) fn check_room(
        &self,
        mut usage: Usage,
        capacity: Capacity,
    ) -> Result<(), StoreError> {
        let Some(share) = self.share else { return Ok(()) };
        self.created()
            .for_each(|(key, record)| usage.replace(key.kind, None, Some(record.claim())));
        share.holds(usage, capacity).then_some(()).ok_or(StoreError::Full)
    }
}

impl<const N: usize> From<[Change; N]> for Batch {
    fn from(changes: [Change; N]) -> Self {
        Self { changes: changes.into(), share: None }
    }
}
