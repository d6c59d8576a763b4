//! The store that lasts as long as the process.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use async_trait::async_trait;
use bytes::Bytes;
use game::Timestamp;
use parking_lot::Mutex;

use super::{
    Batch, Capacity, Change, Key, Member, Rank, Record, Store, StoreError, Usage, Watchers,
    tables::{Slot, Tables},
};

pub struct MemoryStore {
    records: Tables,
    /// Held throughout a commit, which makes that one step. Reading a record does not wait for it.
    contents: Mutex<Contents>,
    capacity: Capacity,
    watchers: Arc<Watchers>,
}

#[derive(Default)]
struct Contents {
    usage: Usage,
    indexes: HashMap<String, Index>,
}

#[derive(Default)]
struct Index {
    order: BTreeSet<(Rank, String)>,
    ranks: HashMap<String, Rank>,
}

impl MemoryStore {
    pub fn new(capacity: Capacity) -> Self {
        Self {
            records: Tables::default(),
            contents: Mutex::default(),
            capacity,
            watchers: Arc::default(),
        }
    }

    fn verify(&self, change: &Change, now: Timestamp) -> Result<(), StoreError> {
        match change {
            Change::Write { key, expected, .. } => {
                let holds =
                    self.records.with(*key, now, |slot| Some(slot.value()) == expected.as_deref());
                holds.unwrap_or(expected.is_none()).then_some(()).ok_or(StoreError::Conflict)
            }
            Change::Keep { key, .. } => {
                self.records.with(*key, now, |_| ()).ok_or(StoreError::Missing)
            }
            Change::Insert { .. } | Change::Remove { .. } | Change::Tell { .. } => Ok(()),
        }
    }

    fn apply(&self, change: &Change, Contents { usage, indexes }: &mut Contents, now: Timestamp) {
        match change {
            Change::Write { key, record, .. } => {
                let new = record.as_ref();
                let old = self.records.replace(*key, new.map(|new| (&*new.value, new.expires_at)));
                usage.replace(key.kind, old.as_ref().map(Slot::claim), new.map(Record::claim));
            }
            Change::Keep { key, until } => {
                self.records.with(*key, now, |slot| {
                    let before = slot.claim();
                    slot.keep_until(*until);
                    usage.replace(key.kind, Some(before), Some(slot.claim()));
                });
            }
            Change::Insert { index, member, rank } => {
                indexes.entry(index.clone()).or_default().insert(member.clone(), *rank)
            }
            Change::Remove { index, member } => {
                indexes.entry(index.clone()).or_default().remove(member)
            }
            Change::Tell { .. } => {}
        }
    }
}

#[async_trait]
impl Store for MemoryStore {
    async fn get(&self, key: Key, now: Timestamp) -> Result<Option<Bytes>, StoreError> {
        Ok(self.records.get(key, now))
    }

    async fn expiry(&self, key: Key, now: Timestamp) -> Result<Option<Timestamp>, StoreError> {
        Ok(self.records.with(key, now, |slot| slot.expires_at()))
    }

    async fn members(
        &self,
        index: &str,
        below: Rank,
        most: usize,
        now: Timestamp,
    ) -> Result<Vec<Member>, StoreError> {
        let contents = self.contents.lock();
        let index = contents.indexes.get(index).into_iter();
        let lower = index.flat_map(|index| index.order.range(..(below, String::new())).rev());
        let living = lower.take(most).filter(|(rank, _)| now < rank.expires_at());
        Ok(living.map(|(rank, name)| Member { name: name.clone(), rank: *rank }).collect())
    }

    async fn commit(&self, batch: Batch, now: Timestamp) -> Result<(), StoreError> {
        let mut contents = self.contents.lock();
        batch.changes.iter().try_for_each(|change| self.verify(change, now))?;
        batch.check_room(contents.usage, self.capacity)?;
        batch.changes.iter().for_each(|change| self.apply(change, &mut contents, now));
        self.watchers.announce(batch);
        Ok(())
    }

    async fn sweep(&self, now: Timestamp) {
        let mut tables = self.records.sweep(now);
        let mut sweep_one = || {
            let usage = &mut self.contents.lock().usage;
            let expired = tables.next()?;
            expired.iter().for_each(|slot| usage.replace(slot.kind(), Some(slot.claim()), None));
            Some(expired)
        };
        while sweep_one().is_some() {
            tokio::task::yield_now().await;
        }
        self.contents.lock().indexes.retain(|_, index| index.sweep(now));
    }

    async fn check(&self) -> Result<(), StoreError> {
        Ok(())
    }

    fn usage(&self) -> Option<Usage> {
        Some(self.contents.lock().usage)
    }

    fn is_lasting(&self) -> bool {
        false
    }

    fn watchers(&self) -> &Arc<Watchers> {
        &self.watchers
    }
}

impl Index {
    fn insert(&mut self, member: String, rank: Rank) {
        self.remove(&member);
        self.ranks.insert(member.clone(), rank);
        self.order.insert((rank, member));
    }

    fn remove(&mut self, member: &str) {
        if let Some((member, rank)) = self.ranks.remove_entry(member) {
            self.order.remove(&(rank, member));
        }
    }

    /// Says whether any member is left.
    fn sweep(&mut self, now: Timestamp) -> bool {
        while let Some((rank, member)) = self.order.first()
            && rank.expires_at() <= now
        {
            self.remove(&member.clone());
        }
        !self.order.is_empty()
    }
}
