//! Rulebooks in the store, and their compiled copies in this process.
//!
//! A game names its rulebook by id, and a copy of that rulebook lasts at least as long as the game.
//! That holds for built-in ones too, so a game goes on as it began when a release changes them.

use std::sync::Arc;

use game::Timestamp;
use pattern::{Rulebook, format::RulebookId};
use quick_cache::{OptionsBuilder, Weighter, sync::Cache};
use uuid::Uuid;

use super::{
    Client, Error, JobKind, Result, Service,
    document::{RulebookDocument, WantedRulebook},
    now,
};
use crate::{
    opponent::Computer,
    store::{Batch, Change, Key, Kind, Record, Share, StoreError},
};

const CACHE_BYTES: u64 = 128 << 20;

/// A rulebook never changes, so an entry never goes stale.
pub(super) type RulebookCache = Cache<RulebookId, Arc<Rulebook>, Footprint>;

#[derive(Clone)]
pub(super) struct Footprint;

/// An uploaded rulebook, ready to play.
#[derive(Clone, Debug)]
pub struct Upload {
    pub computer: Arc<Computer>,
    pub expires_at: Timestamp,
}

impl Service {
    /// Keeps an upload, or renews it if it is already there.
    pub async fn save_upload(&self, client: Client, computer: Computer) -> Result<Upload> {
        let expires_at = now().plus(self.config.ttl);
        match self.commit([self.keeping(&computer, expires_at)].into()).await {
            Err(StoreError::Missing) => {
                self.store_rulebook(&computer, expires_at, Some(Share::Uploads), client).await?
            }
            kept => kept?,
        }
        self.rulebooks.insert(computer.rulebook_id(), Arc::clone(&computer.rulebook));
        Ok(Upload { computer: Arc::new(computer), expires_at })
    }

    /// Finds an upload, and renews it.
    pub async fn use_upload(&self, id: RulebookId) -> Result<Option<Upload>> {
        let (key, renewed) = (Kind::Upload.key(uuid(id)), now().plus(self.config.ttl));
        let expires_at =
            match self.commit([Change::Keep { key, until: self.rounded_up(renewed) }].into()).await
            {
                Ok(()) => Some(renewed),
                Err(StoreError::Missing) => None,
                // Reading goes on, though it cannot renew.
                Err(StoreError::Refused) => self.store.expiry(key, now()).await?,
                Err(error) => return Err(error.into()),
            };
        let Some(expires_at) = expires_at else { return Ok(None) };
        let computer =
            self.compiled(key, id).await?.map(|rulebook| Computer::uploaded(id, rulebook));
        Ok(computer.map(|computer| Upload { computer: Arc::new(computer), expires_at }))
    }

    pub(super) async fn rulebook_of_game(
        &self,
        wanted: WantedRulebook<'_>,
    ) -> Result<Arc<Rulebook>> {
        let WantedRulebook { opponent, variant, id } = wanted;
        match self.roster.computer(opponent, variant) {
            Some(present) if present.rulebook_id() == id => Ok(Arc::clone(&present.rulebook)),
            _ => Box::pin(self.compiled(key(opponent, id), id)).await?.ok_or_else(|| {
                self.log.report(
                    "a game's rulebook is missing",
                    "is the store's maxmemory-policy `noeviction`?",
                );
                Error::NoSuchGame
            }),
        }
    }

    /// The change that makes the computer's rulebook last so long, if the store has it.
    pub(super) fn keeping(&self, computer: &Computer, until: Timestamp) -> Change {
        Change::Keep {
            key: key(computer.name(), computer.rulebook_id()),
            until: self.rounded_up(until),
        }
    }

    pub(super) async fn store_rulebook(
        &self,
        computer: &Computer,
        until: Timestamp,
        share: Option<Share>,
        client: Client,
    ) -> Result<()> {
        // It may hold a megabyte, which is too much to convert on a request thread.
        let (rulebook, kind) =
            (Arc::clone(&computer.rulebook), share.map_or(JobKind::Reply, |_| JobKind::Upload));
        let value =
            self.jobs.run(kind.by(client), move || RulebookDocument::write(&rulebook)).await?;
        let record = Some(Record { value, expires_at: self.rounded_up(until), is_active: false });
        let write = Change::Write {
            key: key(computer.name(), computer.rulebook_id()),
            expected: None,
            record,
        };
        match self.commit(Batch { changes: vec![write], share }).await {
            // Someone else has just stored the same.
            Err(StoreError::Conflict) => Ok(()),
            stored => Ok(stored?),
        }
    }

    /// Requests that need the same one wait for one fetch.
    async fn compiled(&self, key: Key, id: RulebookId) -> Result<Option<Arc<Rulebook>>> {
        let vacancy = match self.rulebooks.get_value_or_guard_async(&id).await {
            Ok(rulebook) => return Ok(Some(rulebook)),
            Err(vacancy) => vacancy,
        };
        let Some(record) = self.store.get(key, now()).await? else { return Ok(None) };
        let read = move || RulebookDocument::read(&record).map(Arc::new);
        let rulebook = self.jobs.run(JobKind::Reply.by(Client::SERVER), read).await??;
        vacancy.insert(Arc::clone(&rulebook)).ok();
        Ok(Some(rulebook))
    }

    /// So that most uses of a rulebook find that it lasts long enough, and write nothing.
    fn rounded_up(&self, Timestamp(moment): Timestamp) -> Timestamp {
        let step = (self.config.ttl.as_millis() as u64).div_ceil(20);
        Timestamp((moment + 1).next_multiple_of(step)).min(Timestamp::NEVER)
    }
}

impl Weighter<RulebookId, Arc<Rulebook>> for Footprint {
    fn weight(&self, _: &RulebookId, rulebook: &Arc<Rulebook>) -> u64 {
        rulebook.footprint() as u64
    }
}

pub(super) fn cache() -> RulebookCache {
    // One shard, since each would have only its part of the room, and a rulebook can be large.
    let options = OptionsBuilder::new()
        .shards(1)
        .estimated_items_capacity(1000)
        .weight_capacity(CACHE_BYTES)
        .build();
    Cache::with_options(
        options.expect("all are set"),
        Footprint,
        Default::default(),
        Default::default(),
    )
}

/// An upload's name as an opponent is its id.
fn key(opponent: &str, id: RulebookId) -> Key {
    let kind = if opponent.parse() == Ok(id) { Kind::Upload } else { Kind::Rulebook };
    kind.key(uuid(id))
}

fn uuid(id: RulebookId) -> Uuid {
    Uuid::from_u128(id.into())
}
