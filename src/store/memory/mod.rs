//! The store that needs nothing else.

mod lobby;
mod quota;

use std::{
    collections::{HashMap, hash_map},
    sync::{Arc, Weak},
    time::Duration,
};

use board::Variant;
use game::{Game, GameState, Timestamp};
use hashbrown::HashTable;
use parking_lot::{Mutex, MutexGuard};
use pattern::format::RulebookId;
use uuid::Uuid;

use self::{lobby::Lobby, quota::Quota};
use super::{StoreError, Stored, Upload, now};
use crate::opponent::Opponent;

/// So many that growing or sweeping one holds nobody up, even with millions of games.
const SHARDS: usize = 1024;

pub struct Memory {
    /// Tables of pointers, because a table is often half empty and only its slots go to waste.
    shards: Box<[Mutex<HashTable<Box<Slot>>>]>,
    /// Changed under the lock of the game's shard, and never locked before one.
    lobby: Mutex<Lobby>,
    uploads: Mutex<HashMap<RulebookId, Upload>>,
    games: Quota,
    bytes: Quota,
}

#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    pub games: usize,
    pub bytes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Usage {
    pub games: usize,
    pub uploads: usize,
    pub bytes: usize,
}

#[derive(Clone)]
struct Slot {
    id: Uuid,
    expires_at: Timestamp,
    state: GameState,
    opponent: Opponent,
}

impl Memory {
    /// Also starts the sweeper, which stops when the store is dropped.
    pub fn start(ttl: Duration, capacity: Capacity) -> Arc<Self> {
        let memory = Arc::new(Self {
            shards: (0..SHARDS).map(|_| Mutex::default()).collect(),
            lobby: Mutex::default(),
            uploads: Mutex::default(),
            games: Quota::new(capacity.games),
            bytes: Quota::new(capacity.bytes),
        });
        let pause = (ttl / 20).clamp(Duration::from_millis(50), Duration::from_secs(30));
        tokio::spawn(sweep(Arc::downgrade(&memory), pause));
        memory
    }

    pub fn create(&self, stored: &Stored) -> Result<(), StoreError> {
        let slot = Box::new(Slot::of(stored));
        self.games.take(1)?;
        self.bytes.take(slot.bytes()).inspect_err(|_| self.games.give_back(1))?;
        let mut shard = self.shard(slot.id);
        shard.insert_unique(hash(slot.id), slot, |slot| hash(slot.id));
        if stored.game.listed_at().is_some() {
            self.lobby.lock().add(stored);
        }
        Ok(())
    }

    pub fn load(&self, id: Uuid) -> Result<Option<Stored>, StoreError> {
        let now = now();
        let found = self
            .shard(id)
            .find(hash(id), |slot| slot.is_live(id, now))
            .map(|slot| Slot::clone(slot));
        found.map(Slot::open).transpose()
    }

    pub fn replace(
        &self,
        before: &Stored,
        after: &Stored,
        rematch: Option<&Stored>,
    ) -> Result<bool, StoreError> {
        let Some(rematch) = rematch else { return Ok(self.swap(before, after)) };
        // Nobody can learn its id unless the swap succeeds.
        self.create(rematch)?;
        let is_saved = self.swap(before, after);
        if !is_saved {
            self.delete(rematch);
        }
        Ok(is_saved)
    }

    pub fn delete(&self, before: &Stored) -> bool {
        let mut shard = self.shard(before.id);
        let found = shard.find_entry(hash(before.id), |slot| slot.holds(before));
        found.map(|entry| self.release(&entry.remove().0)).is_ok()
    }

    pub fn lobby(&self, variant: Option<Variant>) -> Vec<Stored> {
        let ids = self.lobby.lock().newest(variant, now());
        ids.into_iter().filter_map(|id| self.load(id).ok()?).collect()
    }

    pub fn save_upload(&self, upload: Upload) -> Result<Upload, StoreError> {
        match self.uploads.lock().entry(upload.computer.rulebook_id()) {
            hash_map::Entry::Occupied(mut known) => {
                known.get_mut().expires_at = upload.expires_at;
                Ok(known.get().clone())
            }
            hash_map::Entry::Vacant(vacant) => {
                self.bytes.take(upload.computer.rulebook.footprint())?;
                Ok(vacant.insert(upload).clone())
            }
        }
    }

    pub fn use_upload(&self, id: RulebookId, expires_at: Timestamp) -> Option<Upload> {
        let mut uploads = self.uploads.lock();
        let upload = uploads.get_mut(&id).filter(|upload| is_wanted(upload, now()))?;
        upload.expires_at = expires_at;
        Some(upload.clone())
    }

    pub fn usage(&self) -> Usage {
        Usage {
            games: self.games.used(),
            uploads: self.uploads.lock().len(),
            bytes: self.bytes.used(),
        }
    }

    /// A live game may always grow, even if that takes the store past its limit.
    fn swap(&self, before: &Stored, after: &Stored) -> bool {
        let (id, now, new) = (before.id, now(), Slot::of(after));
        let mut shard = self.shard(id);
        let found = shard.find_mut(hash(id), |slot| slot.is_live(id, now));
        let Some(slot) = found.filter(|slot| slot.holds(before)) else { return false };
        if new.bytes() != slot.bytes() {
            self.bytes.overdraw(new.bytes());
            self.bytes.give_back(slot.bytes());
        }
        **slot = new;
        if before.game.listed_at().is_some() && after.game.listed_at().is_none() {
            self.lobby.lock().remove(id);
        }
        true
    }

    fn shard(&self, id: Uuid) -> MutexGuard<'_, HashTable<Box<Slot>>> {
        // These bits are random in a version 4 id, and the hash takes little from them.
        self.shards[(id.as_u64_pair().1 >> 32) as usize % SHARDS].lock()
    }

    fn release(&self, slot: &Slot) {
        self.games.give_back(1);
        self.bytes.give_back(slot.bytes());
        if slot.state.online.is_some() {
            self.lobby.lock().remove(slot.id);
        }
    }

    fn sweep_shard(&self, index: usize, now: Timestamp) {
        let mut shard = self.shards[index].lock();
        shard.extract_if(|slot| slot.expires_at <= now).for_each(|slot| self.release(&slot));
        if shard.len() < shard.capacity() / 4 {
            shard.shrink_to_fit(|slot| hash(slot.id));
        }
    }

    fn sweep_uploads(&self, now: Timestamp) {
        let expired: Vec<_> =
            self.uploads.lock().extract_if(|_, upload| !is_wanted(upload, now)).collect();
        expired
            .iter()
            .for_each(|(_, upload)| self.bytes.give_back(upload.computer.rulebook.footprint()));
    }
}

async fn sweep(memory: Weak<Memory>, pause: Duration) {
    loop {
        tokio::time::sleep(pause).await;
        let Some(memory) = memory.upgrade() else { return };
        let now = now();
        for index in 0..SHARDS {
            memory.sweep_shard(index, now);
            tokio::task::yield_now().await;
        }
        memory.sweep_uploads(now);
    }
}

/// Every game against an upload holds its computer, which keeps it past its expiry.
fn is_wanted(upload: &Upload, now: Timestamp) -> bool {
    now < upload.expires_at || Arc::strong_count(&upload.computer) > 1
}

/// The server draws the ids at random, so nobody can make them collide.
fn hash(id: Uuid) -> u64 {
    let (high, low) = id.as_u64_pair();
    high ^ low
}

impl Slot {
    fn of(stored: &Stored) -> Self {
        let (state, opponent) = (stored.game.state().clone(), stored.opponent.clone());
        Self { id: stored.id, expires_at: stored.expires_at, state, opponent }
    }

    fn open(self) -> Result<Stored, StoreError> {
        let Self { id, expires_at, state, opponent } = self;
        let game = Game::open(state).map_err(StoreError::unreadable)?;
        Ok(Stored { id, game, opponent, expires_at, document: None })
    }

    /// Memory loses no move, so the version tells one game from another.
    fn holds(&self, stored: &Stored) -> bool {
        self.id == stored.id && self.state.version == stored.game.version()
    }

    fn is_live(&self, id: Uuid, now: Timestamp) -> bool {
        self.id == id && now < self.expires_at
    }

    /// With its share of a table that is half full.
    fn bytes(&self) -> usize {
        size_of::<Self>() + 2 * (size_of::<Box<Self>>() + 1) + self.state.heap_bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The allocator's next size is 128, which would leave little of the 160 bytes for the table.
    #[test]
    fn a_game_fits_in_112_bytes() {
        assert!(size_of::<Slot>() <= 112, "{}", size_of::<Slot>());
    }
}
