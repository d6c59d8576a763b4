//! The store that replicas share.
//!
//! A game names its rulebook by id, and a copy of that rulebook lives at least as long as the game.
//! That holds for built-in ones too, so a game goes on as it began when a release changes them.

mod address;
mod document;
mod link;

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock, Weak},
    time::Duration,
};

pub use address::Address;
use parking_lot::Mutex;
use redis::Script;
use tokio::sync::mpsc;
use uuid::Uuid;

use self::{
    document::{GameDocument, RulebookDocument},
    link::{Link, News},
};
use super::{Notice, StoreError, Stored, watchers::Watchers};
use crate::{format::RulebookId, opponent::Computer, pattern::Rulebook};

/// Each message is a game's id, followed by its new document unless it was deleted.
const CHANNEL: &str = "tictactell:changes";
/// How much longer than a game its rulebook lasts, since the two are read one after the other.
const RULEBOOK_MARGIN: Duration = Duration::from_millis(250);
const CACHE_BYTES: usize = 64 << 20;

static SAVE: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("save.lua")));
static RENEW: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("renew.lua")));

pub struct Valkey {
    link: Link,
    ttl: Duration,
    rulebooks: Mutex<Cache>,
}

/// Compiled rulebooks. One never changes, so an entry never goes stale.
#[derive(Default)]
struct Cache {
    by_id: HashMap<RulebookId, Arc<Rulebook>>,
    bytes: usize,
}

impl Valkey {
    pub async fn start(ttl: Duration, address: Address, watchers: Arc<Watchers>) -> Arc<Self> {
        let (link, news) = Link::start(address, CHANNEL).await;
        let valkey = Arc::new(Self { link, ttl, rulebooks: Mutex::default() });
        tokio::spawn(relay(Arc::downgrade(&valkey), news, watchers));
        valkey
    }

    pub async fn load(&self, id: Uuid) -> Result<Option<Stored>, StoreError> {
        let document: Option<String> =
            self.link.query(redis::cmd("HGET").arg(game_key(id)).arg("document")).await?;
        match document {
            Some(document) => self.open(id, &document).await.map(Some),
            None => Ok(None),
        }
    }

    /// Says whether the stored version was `expected`, which is `None` for a new game.
    pub async fn save(&self, stored: &Stored, expected: Option<u32>) -> Result<bool, StoreError> {
        let computer = stored.game.settings().computer.as_ref();
        let mut save = SAVE.key(game_key(stored.id));
        save.key(computer.map(|computer| rulebook_key(computer.rulebook_id())))
            .arg(expected.map(|version| version.to_string()).unwrap_or_default())
            .arg(stored.game.version())
            .arg(GameDocument::write(stored))
            .arg(milliseconds(self.ttl))
            .arg(self.rulebook_ttl())
            .arg(CHANNEL)
            .arg(stored.id.to_string());
        let mut outcome: String = self.link.invoke(&save).await?;
        if let ("no rulebook", Some(computer)) = (outcome.as_str(), computer) {
            self.save_rulebook(computer).await?;
            outcome = self.link.invoke(&save).await?;
        }
        match outcome.as_str() {
            "saved" => Ok(true),
            "conflict" => Ok(false),
            _ => Err(StoreError::Unavailable),
        }
    }

    pub async fn delete(&self, id: Uuid) -> Result<(), StoreError> {
        self.link.query::<()>(redis::cmd("DEL").arg(game_key(id))).await?;
        self.link.query(redis::cmd("PUBLISH").arg(CHANNEL).arg(id.to_string())).await
    }

    pub async fn save_rulebook(&self, computer: &Computer) -> Result<(), StoreError> {
        let id = computer.rulebook_id();
        if !self.renew(id).await? {
            let rulebook = Arc::clone(&computer.rulebook);
            let document = off_thread(move || Ok(RulebookDocument::write(&rulebook))).await?;
            let mut set = redis::cmd("SET");
            self.link
                .query::<()>(
                    set.arg(rulebook_key(id))
                        .arg(document)
                        .arg("NX")
                        .arg("PX")
                        .arg(self.rulebook_ttl()),
                )
                .await?;
        }
        Ok(())
    }

    pub async fn use_upload(&self, id: RulebookId) -> Result<Option<Arc<Computer>>, StoreError> {
        if !self.renew(id).await? {
            return Ok(None);
        }
        Ok(Some(Arc::new(Computer::uploaded(id, self.rulebook(id).await?))))
    }

    pub async fn ping(&self) -> Result<(), StoreError> {
        self.link.query(&redis::cmd("PING")).await
    }

    async fn renew(&self, id: RulebookId) -> Result<bool, StoreError> {
        self.link.invoke(RENEW.key(rulebook_key(id)).arg(self.rulebook_ttl())).await
    }

    async fn open(&self, id: Uuid, document: &str) -> Result<Stored, StoreError> {
        let document = GameDocument::read(document)?;
        let rulebook = match document.rulebook_id()? {
            Some(id) => Some((id, self.rulebook(id).await?)),
            None => None,
        };
        document.open(id, rulebook)
    }

    async fn rulebook(&self, id: RulebookId) -> Result<Arc<Rulebook>, StoreError> {
        if let Some(cached) = self.rulebooks.lock().by_id.get(&id) {
            return Ok(Arc::clone(cached));
        }
        let document: Option<String> =
            self.link.query(redis::cmd("GET").arg(rulebook_key(id))).await?;
        let document = document
            .ok_or_else(|| StoreError::unreadable(format_args!("rulebook {id} is missing")))?;
        let rulebook = Arc::new(off_thread(move || RulebookDocument::read(&document)).await?);
        let mut cache = self.rulebooks.lock();
        if cache.bytes > CACHE_BYTES {
            *cache = Cache::default();
        }
        cache.bytes += rulebook.footprint();
        cache.by_id.insert(id, Arc::clone(&rulebook));
        Ok(rulebook)
    }

    fn rulebook_ttl(&self) -> u64 {
        milliseconds(self.ttl + RULEBOOK_MARGIN)
    }
}

/// Passes the changes that any replica makes to the watchers on this one.
async fn relay(valkey: Weak<Valkey>, mut news: mpsc::Receiver<News>, watchers: Arc<Watchers>) {
    while let (Some(news), Some(valkey)) = (news.recv().await, valkey.upgrade()) {
        let News::Message(message) = news else {
            watchers.reload_all();
            continue;
        };
        let Some((id, document)) = message.split_at_checked(uuid::fmt::Hyphenated::LENGTH) else {
            continue;
        };
        if let Some(id) = id.parse().ok().filter(|&id| watchers.is_watched(id)) {
            let notice = valkey
                .open(id, document)
                .await
                .map_or(Notice::Reload, |stored| Notice::Changed(stored.into()));
            watchers.notify(id, || notice);
        }
    }
}

/// A rulebook may hold a megabyte, which is too much to convert on a request thread.
async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, StoreError> + Send + 'static,
) -> Result<T, StoreError> {
    tokio::task::spawn_blocking(work).await.map_err(StoreError::unreadable)?
}

fn game_key(id: Uuid) -> String {
    format!("tictactell:game:{id}")
}

fn rulebook_key(id: RulebookId) -> String {
    format!("tictactell:rulebook:{id}")
}

fn milliseconds(duration: Duration) -> u64 {
    duration.as_millis() as u64
}
