//! The store that lasts as long as the process.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use async_trait::async_trait;
use bytes::Bytes;
use game::Timestamp;
use parking_lot::Mutex;

use super::{Batch, Capacity, Change, Key, Store, StoreError, Usage, Watchers, tables::Tables};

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
    order: BTreeSet<(Timestamp, String)>,
    expiries: HashMap<String, Timestamp>,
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
            Change::Insert { .. } | Change::Remove { .. } => Ok(()),
        }
    }

    fn apply(&self, change: Change, Contents { usage, indexes }: &mut Contents, now: Timestamp) {
        match change {
            Change::Write { key, record, .. } => {
                let new = record.as_ref().map(|record| (&*record.value, record.expires_at));
                let old = self.records.replace(key, new);
                usage.replace(
                    key.kind,
                    old.map(|old| old.value().len()),
                    new.map(|(value, _)| value.len()),
                );
                self.watchers.notify(key, record.map(|record| record.value));
            }
            Change::Keep { key, until } => {
                self.records.with(key, now, |slot| slot.keep_until(until)).unwrap_or_default()
            }
            Change::Insert { index, member, until } => {
                indexes.entry(index).or_default().insert(member, until)
            }
            Change::Remove { index, member } => indexes.entry(index).or_default().remove(&member),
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
        most: usize,
        now: Timestamp,
    ) -> Result<Vec<String>, StoreError> {
        let contents = self.contents.lock();
        let all =
            contents.indexes.get(index).into_iter().flat_map(|index| index.order.iter().rev());
        Ok(all
            .take(most)
            .filter(|(until, _)| now < *until)
            .map(|(_, member)| member.clone())
            .collect())
    }

    async fn commit(&self, batch: Batch, now: Timestamp) -> Result<(), StoreError> {
        let mut contents = self.contents.lock();
        batch.changes.iter().try_for_each(|change| self.verify(change, now))?;
        batch.check_room(contents.usage, self.capacity)?;
        batch.changes.into_iter().for_each(|change| self.apply(change, &mut contents, now));
        Ok(())
    }

    async fn sweep(&self, now: Timestamp) {
        let mut tables = self.records.sweep(now);
        let mut sweep_one = || {
            let usage = &mut self.contents.lock().usage;
            let expired = tables.next()?;
            expired
                .iter()
                .for_each(|slot| usage.replace(slot.kind(), Some(slot.value().len()), None));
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
    fn insert(&mut self, member: String, until: Timestamp) {
        self.remove(&member);
        self.expiries.insert(member.clone(), until);
        self.order.insert((until, member));
    }

    fn remove(&mut self, member: &str) {
        if let Some((member, until)) = self.expiries.remove_entry(member) {
            self.order.remove(&(until, member));
        }
    }

    /// Says whether any member is left.
    fn sweep(&mut self, now: Timestamp) -> bool {
        while let Some((_, member)) = self.order.first().filter(|(until, _)| *until <= now).cloned()
        {
            self.remove(&member);
        }
        !self.order.is_empty()
    }
}
