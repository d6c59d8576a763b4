//! Rulebooks in Valkey, and their compiled copies on this replica.
//!
//! A game names its rulebook by id, and a copy of that rulebook lives at least as long as the game.
//! That holds for built-in ones too, so a game goes on as it began when a release changes them.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock},
    time::Duration,
};

use futures_util::{
    FutureExt,
    future::{BoxFuture, Shared},
};
use parking_lot::Mutex;
use pattern::{Rulebook, format::RulebookId};
use redis::Script;

use super::{keys, link::Link, millis};
use crate::{
    jobs::Jobs,
    opponent::Computer,
    store::{StoreError, Upload, document::RulebookDocument, now},
};

/// How much longer than a game its rulebook lasts, since the two are read one after the other.
const MARGIN: Duration = Duration::from_millis(250);
const CACHE_BYTES: usize = 64 << 20;

static RENEW: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("renew.lua")));

type Fetched = Result<Option<Arc<Rulebook>>, StoreError>;

pub struct SharedRulebooks {
    link: Arc<Link>,
    /// A rulebook may hold a megabyte, which is too much to convert on a request thread.
    jobs: Arc<Jobs>,
    cache: Mutex<Cache>,
}

/// A rulebook never changes, so an entry never goes stale.
#[derive(Default)]
struct Cache {
    compiled: HashMap<RulebookId, Arc<Rulebook>>,
    bytes: usize,
    /// Every request that needs one of these waits for the same fetch.
    fetching: HashMap<RulebookId, Shared<BoxFuture<'static, Fetched>>>,
}

/// How many milliseconds to keep a rulebook that must last for `ttl`.
pub fn lifetime(ttl: Duration) -> u64 {
    millis(ttl + MARGIN)
}

impl SharedRulebooks {
    pub fn new(link: Arc<Link>, jobs: Arc<Jobs>) -> Arc<Self> {
        Arc::new(Self { link, jobs, cache: Mutex::default() })
    }

    pub async fn save(&self, computer: &Computer, ttl: Duration) -> Result<(), StoreError> {
        let id = computer.rulebook_id();
        if !self.renew(id, ttl).await? {
            let rulebook = Arc::clone(&computer.rulebook);
            let document = self.jobs.run(move || RulebookDocument::write(&rulebook)).await?;
            let mut set = redis::cmd("SET");
            set.arg((keys::rulebook(id), document, "NX", "PX", lifetime(ttl)));
            self.link.query::<()>(&set).await?;
        }
        self.cache.lock().insert(id, &computer.rulebook);
        Ok(())
    }

    pub async fn use_upload(
        self: &Arc<Self>,
        id: RulebookId,
        ttl: Duration,
    ) -> Result<Option<Upload>, StoreError> {
        let time_left = match self.renew(id, ttl).await {
            // Reading goes on, though it cannot renew.
            Err(StoreError::Refused) => self.time_left(id).await?,
            renewed => renewed?.then_some(ttl),
        };
        let Some(expires_at) = time_left.map(|left| now().plus(left)) else { return Ok(None) };
        let computer = self.get(id).await?.map(|rulebook| Computer::uploaded(id, rulebook));
        Ok(computer.map(|computer| Upload { computer: Arc::new(computer), expires_at }))
    }

    pub async fn get(self: &Arc<Self>, id: RulebookId) -> Fetched {
        let fetch = {
            let mut cache = self.cache.lock();
            if let Some(rulebook) = cache.compiled.get(&id) {
                return Ok(Some(Arc::clone(rulebook)));
            }
            cache.fetching.entry(id).or_insert_with(|| self.start_fetch(id)).clone()
        };
        fetch.await
    }

    /// In a task of its own, so that it ends even if every request that waits for it is dropped.
    fn start_fetch(self: &Arc<Self>, id: RulebookId) -> Shared<BoxFuture<'static, Fetched>> {
        let this = Arc::clone(self);
        let task = tokio::spawn(async move {
            let fetched = this.fetch(id).await;
            let mut cache = this.cache.lock();
            cache.fetching.remove(&id);
            if let Ok(Some(rulebook)) = &fetched {
                cache.insert(id, rulebook);
            }
            fetched
        });
        task.map(|ended| ended.map_err(StoreError::unreadable)?).boxed().shared()
    }

    async fn fetch(&self, id: RulebookId) -> Fetched {
        let found: Option<String> =
            self.link.query(redis::cmd("GET").arg(keys::rulebook(id))).await?;
        let Some(document) = found else { return Ok(None) };
        let rulebook = self.jobs.run(move || RulebookDocument::read(&document)).await??;
        Ok(Some(Arc::new(rulebook)))
    }

    /// Says whether the rulebook is there.
    async fn renew(&self, id: RulebookId, ttl: Duration) -> Result<bool, StoreError> {
        self.link.invoke(RENEW.key(keys::rulebook(id)).arg(lifetime(ttl))).await
    }

    async fn time_left(&self, id: RulebookId) -> Result<Option<Duration>, StoreError> {
        let left: i64 = self.link.query(redis::cmd("PTTL").arg(keys::rulebook(id))).await?;
        Ok(left.try_into().ok().map(Duration::from_millis))
    }
}

impl Cache {
    fn insert(&mut self, id: RulebookId, rulebook: &Arc<Rulebook>) {
        if self.bytes > CACHE_BYTES {
            (self.compiled, self.bytes) = Default::default();
        }
        if self.compiled.insert(id, Arc::clone(rulebook)).is_none() {
            self.bytes += rulebook.footprint();
        }
    }
}
