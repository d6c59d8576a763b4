//! The store that replicas share. It is given spans and not moments, so its own clock may be wrong.

mod address;
mod keeper;
mod keys;
mod link;

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

pub use address::Address;
use async_trait::async_trait;
use bytes::Bytes;
use game::Timestamp;
use redis::{Script, ScriptInvocation};

use self::link::Link;
use super::{
    Batch, Capacity, Change, Key, Member, Rank, Reserve, Share, Store, StoreError, Usage, Watchers,
};

static COMMIT: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("commit.lua")));
static ADMIT: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("admit.lua")));
static MEMBERS: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("members.lua")));

pub struct ValkeyStore {
    link: Link,
    /// Stands for Valkey's `maxmemory`, where that is not known.
    capacity: Capacity,
    watchers: Arc<Watchers>,
}

impl ValkeyStore {
    /// Returns after one try to connect, and keeps trying in the background.
    pub async fn start(address: Address, capacity: Capacity) -> Self {
        let watchers = Arc::default();
        Self { link: Link::start(address, Arc::clone(&watchers)).await, capacity, watchers }
    }

    /// Valkey itself refuses what is new once it is full. This holds the smaller shares.
    async fn check_room(&self, batch: &Batch, now: Timestamp) -> Result<(), StoreError> {
        let memory = self.link.memory();
        let has_room = match (batch.share, batch.created().next()) {
            (Some(Share::Games(reserve @ Reserve::Closed)), _) => {
                memory.is_none_or(|memory| reserve.allows(memory.used, memory.most))
            }
            (Some(Share::Kept(reserve)), _) => {
                let kept: Option<u64> =
                    self.link.query(redis::cmd("GET").arg(keys::KEPT_BYTES)).await?;
                let new: usize = batch.created().map(|(_, record)| record.value.len()).sum();
                let share = memory.map_or(u64::MAX, |memory| memory.most / 4);
                reserve.allows(kept.unwrap_or(0) + new as u64, share.min(self.capacity.kept_bytes))
            }
            (Some(Share::Uploads), Some((key, record))) => {
                let share =
                    Share::of_uploads(memory.map_or(self.capacity.bytes, |memory| memory.most));
                let mut admit = ADMIT.key(&keys::LEDGER);
                admit.key(keys::record(key)).arg((
                    record.value.len(),
                    record.expires_at.0,
                    share,
                    now.0,
                ));
                self.link.invoke(&admit).await?
            }
            _ => true,
        };
        has_room.then_some(()).ok_or(StoreError::Full)
    }
}

#[async_trait]
impl Store for ValkeyStore {
    async fn get(&self, key: Key, _: Timestamp) -> Result<Option<Bytes>, StoreError> {
        let get = match keys::is_document(key) {
            true => redis::cmd("HGET").arg(keys::record(key)).arg("document").take(),
            false => redis::cmd("GET").arg(keys::record(key)).take(),
        };
        Ok(self.link.query::<Option<Vec<u8>>>(&get).await?.map(Bytes::from))
    }

    async fn expiry(&self, key: Key, now: Timestamp) -> Result<Option<Timestamp>, StoreError> {
        let left: i64 = self.link.query(redis::cmd("PTTL").arg(keys::record(key))).await?;
        let expiry = left.try_into().ok().map(|left| now.plus(Duration::from_millis(left)));
        Ok(if left == -1 { Some(Timestamp::NEVER) } else { expiry })
    }

    async fn members(
        &self,
        index: &str,
        below: Rank,
        most: usize,
        now: Timestamp,
    ) -> Result<Vec<Member>, StoreError> {
        let key = keys::index(index);
        let found: Vec<(String, f64)> = match below {
            Rank::TOP => {
                self.link.query(redis::cmd("ZREVRANGE").arg((key, 0, most, "WITHSCORES"))).await?
            }
            _ => self.link.invoke(MEMBERS.key(key).arg((below.0, most))).await?,
        };
        let members =
            found.into_iter().map(|(name, rank)| Member { name, rank: Rank(rank as u64) });
        Ok(members.filter(|member| now < member.rank.expires_at()).take(most).collect())
    }

    async fn commit(&self, batch: Batch, now: Timestamp) -> Result<(), StoreError> {
        self.check_room(&batch, now).await?;
        let mut commit = COMMIT.key(&[keys::PROBES[0], keys::KEPT_BYTES]);
        commit.arg((keys::CHANNEL, batch.share.is_some(), now.0));
        batch.changes.iter().for_each(|change| add_step(&mut commit, change, now));
        match &*self.link.invoke::<String>(&commit).await? {
            "conflict" => return Err(StoreError::Conflict),
            "missing" => return Err(StoreError::Missing),
            _ => {}
        }
        self.watchers.announce(batch);
        Ok(())
    }

    /// Valkey does that itself.
    async fn sweep(&self, _: Timestamp) {}

    async fn check(&self) -> Result<(), StoreError> {
        self.link.check().await
    }

    fn usage(&self) -> Option<Usage> {
        None
    }

    fn is_lasting(&self) -> bool {
        true
    }

    fn watchers(&self) -> &Arc<Watchers> {
        &self.watchers
    }
}

fn add_step(commit: &mut ScriptInvocation, change: &Change, now: Timestamp) {
    // Valkey takes no span of 0.
    let span = |until: Timestamp| match until < Timestamp::NEVER {
        true => until.0.saturating_sub(now.0).max(1).to_string(),
        false => String::new(),
    };
    match change {
        Change::Write { key, expected, record } => {
            let step = if keys::is_document(*key) { "document" } else { "string" };
            let (value, ttl) = record
                .as_ref()
                .map(|record| (&*record.value, span(record.expires_at)))
                .unwrap_or_default();
            commit.key(keys::record(*key)).arg((
                step,
                expected.as_deref().unwrap_or_default(),
                value,
                ttl,
            ))
        }
        Change::Keep { key, until } => {
            commit.key(keys::record(*key)).arg(("keep", "", "", span(*until)))
        }
        Change::Insert { index, member, rank } => {
            commit.key(keys::index(index)).arg(("insert", member, rank.0, span(rank.expires_at())))
        }
        Change::Remove { index, member } => {
            commit.key(keys::index(index)).arg(("remove", member, "", ""))
        }
        Change::Tell { watchers_of, about } => commit.key(keys::PROBES[0]).arg((
            "tell",
            watchers_of.to_string(),
            about.to_string(),
            "",
        )),
    };
}
