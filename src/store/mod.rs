//! Records by key, changed together if unchanged, with ordered indexes, expiry and notices.
//!
//! A store knows no rule of any game, and is told the time.

mod batch;
mod capacity;
mod error;
mod error_log;
pub mod file;
mod key;
mod memory;
mod rank;
mod tables;
#[cfg(test)]
mod tests;
mod valkey;
mod watchers;

use std::sync::Arc;

use async_trait::async_trait;
use bytes::Bytes;
use game::Timestamp;

pub use self::{
    batch::{Batch, Change, Record},
    capacity::{Capacity, Reserve, Share, Usage},
    error::StoreError,
    error_log::ErrorLog,
    key::{Key, Kind},
    memory::MemoryStore,
    rank::{Member, Rank},
    valkey::{Address, ValkeyStore},
    watchers::{Notice, Subscription, Watchers},
};

#[async_trait]
pub trait Store: Send + Sync {
    /// The record's value, unless it has expired.
    async fn get(&self, key: Key, now: Timestamp) -> Result<Option<Bytes>, StoreError>;

    /// When the record expires, unless it has.
    async fn expiry(&self, key: Key, now: Timestamp) -> Result<Option<Timestamp>, StoreError>;

    /// So many members of an index that have not expired, from the highest that is `below` a rank.
    async fn members(
        &self,
        index: &str,
        below: Rank,
        most: usize,
        now: Timestamp,
    ) -> Result<Vec<Member>, StoreError>;

    /// Makes every change or none, and tells the watchers. Nobody sees a change before it is as safe
    /// as this store can make it.
    async fn commit(&self, batch: Batch, now: Timestamp) -> Result<(), StoreError>;

    /// Gives back the room of what has expired.
    async fn sweep(&self, now: Timestamp);

    /// Whether a change could be saved. A full store passes, since what it holds can still change.
    async fn check(&self) -> Result<(), StoreError>;

    /// Tidies up, after the last request.
    async fn close(&self) {}

    /// `None` if the store has statistics of its own.
    fn usage(&self) -> Option<Usage>;

    /// Whether the records outlive the process, and so will be read by later releases.
    fn is_lasting(&self) -> bool;

    fn watchers(&self) -> &Arc<Watchers>;
}
