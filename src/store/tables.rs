//! Records in memory, each in one allocation.

use std::mem;

use bytes::Bytes;
use game::Timestamp;
use hashbrown::{HashTable, hash_table::Entry};
use parking_lot::{Mutex, MutexGuard};

use super::{Key, Kind, capacity::Claim};

/// So many that growing or sweeping one holds nobody up, even with millions of records.
const TABLES: usize = 1024;

/// Tables of pointers, because a table is often half empty and only its slots go to waste.
pub struct Tables(Box<[Mutex<HashTable<Slot>>]>);

/// A record's id, kind, expiry and value, end to end.
pub struct Slot(Box<[u8]>);

impl Tables {
    pub fn get(&self, key: Key, now: Timestamp) -> Option<Bytes> {
        self.with(key, now, |slot| Bytes::copy_from_slice(slot.value()))
    }

    /// Looks at the record, unless it has expired.
    pub fn with<T>(
        &self,
        key: Key,
        now: Timestamp,
        look: impl FnOnce(&mut Slot) -> T,
    ) -> Option<T> {
        let mut table = self.table(key);
        let found = table.find_mut(hash(key.id.as_bytes()), |slot| slot.has(key));
        found.filter(|slot| now < slot.expires_at()).map(look)
    }

    /// Puts a value and its expiry under `key`, or nothing, and gives what was there.
    pub fn replace(&self, key: Key, record: Option<(&[u8], Timestamp)>) -> Option<Slot> {
        let new = record.map(|(value, expires_at)| Slot::new(key, expires_at, value));
        match (
            self.table(key).entry(hash(key.id.as_bytes()), |slot| slot.has(key), Slot::hash),
            new,
        ) {
            (Entry::Occupied(mut entry), Some(new)) => Some(mem::replace(entry.get_mut(), new)),
            (Entry::Occupied(entry), None) => Some(entry.remove().0),
            (Entry::Vacant(entry), Some(new)) => {
                entry.insert(new);
                None
            }
            (Entry::Vacant(_), None) => None,
        }
    }

    /// Takes out what has expired, a table at each step.
    pub fn sweep(&self, now: Timestamp) -> impl Iterator<Item = Vec<Slot>> {
        self.0.iter().map(move |table| {
            let mut table = table.lock();
            let expired = table.extract_if(|slot| slot.expires_at() <= now).collect();
            if table.len() < table.capacity() / 4 {
                table.shrink_to_fit(Slot::hash);
            }
            expired
        })
    }

    fn table(&self, key: Key) -> MutexGuard<'_, HashTable<Slot>> {
        // These bits are random in a version 4 id, and the hash takes little from them.
        self.0[(key.id.as_u64_pair().1 >> 32) as usize % TABLES].lock()
    }
}

impl Default for Tables {
    fn default() -> Self {
        Self((0..TABLES).map(|_| Mutex::default()).collect())
    }
}

impl Slot {
    const KIND: usize = 16;
    const EXPIRY: usize = Self::KIND + 1;
    const VALUE: usize = Self::EXPIRY + 6;

    fn new(Key { kind, id }: Key, expires_at: Timestamp, value: &[u8]) -> Self {
        Self([id.as_bytes(), &[kind as u8][..], &packed(expires_at), value].concat().into())
    }

    pub fn kind(&self) -> Kind {
        Kind::ALL[usize::from(self.0[Self::KIND])]
    }

    pub fn expires_at(&self) -> Timestamp {
        let [a, b, c, d, e, f] = *self.field(Self::EXPIRY);
        Timestamp(u64::from_le_bytes([a, b, c, d, e, f, 0, 0]))
    }

    pub fn keep_until(&mut self, until: Timestamp) {
        let later = packed(until.max(self.expires_at()));
        self.0[Self::EXPIRY..Self::VALUE].copy_from_slice(&later);
    }

    pub fn value(&self) -> &[u8] {
        &self.0[Self::VALUE..]
    }

    pub fn claim(&self) -> Claim {
        Claim { length: self.value().len(), expires_at: self.expires_at() }
    }

    fn has(&self, key: Key) -> bool {
        self.field(0) == key.id.as_bytes() && self.kind() == key.kind
    }

    fn hash(&self) -> u64 {
        hash(self.field(0))
    }

    fn field<const N: usize>(&self, start: usize) -> &[u8; N] {
        self.0[start..].first_chunk().expect("a slot has every field")
    }
}

/// Six bytes last until the year 10,889.
fn packed(Timestamp(millis): Timestamp) -> [u8; 6] {
    let [bytes @ .., _, _] = millis.min((1 << 48) - 1).to_le_bytes();
    bytes
}

fn hash(id: &[u8; 16]) -> u64 {
    let bits = u128::from_be_bytes(*id);
    (bits >> 64) as u64 ^ bits as u64
}
