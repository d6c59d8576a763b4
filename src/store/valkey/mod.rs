//! The store that replicas share.

mod address;
mod error_log;
mod keeper;
mod keys;
mod link;
mod rulebooks;

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

pub use address::Address;
use board::Variant;
use redis::{Script, ScriptInvocation};
use uuid::Uuid;

use self::{link::Link, rulebooks::SharedRulebooks};
use super::{
    LOBBY_SIZE, LOBBY_TIME, StoreError, Stored, document::GameDocument, now, time::since_epoch,
    watchers::Watchers,
};
use crate::{jobs::Jobs, opponent::Roster};

static SAVE: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("save.lua")));
static DELETE: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("delete.lua")));

pub struct Valkey {
    link: Arc<Link>,
    pub rulebooks: Arc<SharedRulebooks>,
    roster: Arc<Roster>,
}

impl Valkey {
    pub async fn start(
        address: Address,
        watchers: Arc<Watchers>,
        jobs: Arc<Jobs>,
        roster: Arc<Roster>,
    ) -> Self {
        let link = Arc::new(Link::start(address, watchers).await);
        Self { rulebooks: SharedRulebooks::new(Arc::clone(&link), jobs), link, roster }
    }

    pub async fn create(&self, stored: &Stored) -> Result<(), StoreError> {
        self.save(None, stored, None).await.map(drop)
    }

    pub async fn load(&self, id: Uuid) -> Result<Option<Stored>, StoreError> {
        match self.link.query::<Option<String>>(&get_document(id)).await? {
            Some(document) => self.open(id, document.into()).await,
            None => Ok(None),
        }
    }

    pub async fn replace(
        &self,
        before: &Stored,
        after: &Stored,
        rematch: Option<&Stored>,
    ) -> Result<bool, StoreError> {
        self.save(Some(before), after, rematch).await
    }

    pub async fn delete(&self, before: &Stored) -> Result<bool, StoreError> {
        self.link.invoke(about(&DELETE, before).arg(document(before)).arg(keys::CHANNEL)).await
    }

    pub async fn lobby(&self, variant: Option<Variant>) -> Result<Vec<Stored>, StoreError> {
        let lobby = keys::lobby(variant);
        loop {
            let mut newest = redis::cmd("ZREVRANGE");
            let ids: Vec<String> =
                self.link.query(newest.arg(&lobby).arg(0).arg(LOBBY_SIZE - 1)).await?;
            let (games, expired) = self.load_all(&ids).await?;
            // Expired games leave the list here, which makes room for older ones.
            let mut remove = redis::cmd("ZREM");
            if expired.is_empty()
                || self.link.query::<()>(remove.arg(&lobby).arg(expired)).await.is_err()
            {
                return Ok(games);
            }
        }
    }

    pub async fn check(&self) -> Result<(), StoreError> {
        self.link.check().await
    }

    /// `None` if the game's rulebook is nowhere to be found.
    pub async fn open(&self, id: Uuid, text: Arc<str>) -> Result<Option<Stored>, StoreError> {
        let document = GameDocument::read(&text)?;
        let mut rulebook = None;
        if let Some((name, id)) = document.computer()? {
            let named = self.roster.computer(name, document.variant()?);
            let found = match named.filter(|computer| computer.rulebook_id() == id) {
                Some(computer) => Some(Arc::clone(&computer.rulebook)),
                None => self.rulebooks.get(id).await?,
            };
            let Some(found) = found else {
                let advice = "is the store's maxmemory-policy `noeviction`?";
                self.link.log().report("a game's rulebook is missing", advice);
                return Ok(None);
            };
            rulebook = Some((id, found));
        }
        Ok(Some(Stored { document: Some(text), ..document.open(id, rulebook)? }))
    }

    /// The games that this release can read, and the ids that have none.
    async fn load_all<'a>(
        &self,
        ids: &'a [String],
    ) -> Result<(Vec<Stored>, Vec<&'a str>), StoreError> {
        let parsed: Vec<Uuid> = ids.iter().map(|id| id.parse().unwrap_or_default()).collect();
        let documents: Vec<Option<String>> =
            self.link.query_all(parsed.iter().copied().map(get_document)).await?;
        let (mut games, mut missing) = (Vec::new(), Vec::new());
        for ((text, id), document) in ids.iter().zip(parsed).zip(documents) {
            match document {
                Some(document) => games.extend(self.open(id, document.into()).await.ok().flatten()),
                None => missing.push(text.as_str()),
            }
        }
        Ok((games, missing))
    }

    /// Says whether the store held `before`, which is `None` for a new game.
    async fn save(
        &self,
        before: Option<&Stored>,
        after: &Stored,
        rematch: Option<&Stored>,
    ) -> Result<bool, StoreError> {
        let (computer, ttl) = (after.opponent.computer.as_deref(), time_to_live(after));
        // In microseconds, so that games listed in quick succession keep their order.
        let score = |time: Duration| time.as_micros().to_string();
        let listing = match (before.and_then(|it| it.game.listed_at()), after.game.listed_at()) {
            (None, Some(_)) => score(since_epoch()),
            (Some(_), None) => "remove".into(),
            _ => String::new(),
        };
        let mut save = about(&SAVE, after);
        save.key(computer.map(|computer| keys::rulebook(computer.rulebook_id())))
            .key(rematch.map(|rematch| keys::game(rematch.id)))
            .arg((before.map_or("", document), after.game.version(), document(after)))
            .arg((millis(ttl), rulebooks::lifetime(ttl), keys::CHANNEL))
            .arg((listing, score(since_epoch().saturating_sub(LOBBY_TIME)), millis(LOBBY_TIME)))
            .arg(rematch.map(|rematch| (document(rematch), millis(time_to_live(rematch)))));

        let mut outcome: String = self.link.invoke(&save).await?;
        if let ("no rulebook", Some(computer)) = (outcome.as_str(), computer) {
            self.rulebooks.save(computer, ttl).await?;
            outcome = self.link.invoke(&save).await?;
        }
        match outcome.as_str() {
            "saved" => Ok(true),
            "conflict" => Ok(false),
            _ => Err(StoreError::Unavailable),
        }
    }
}

/// A call with what both scripts begin with: a game's key, those of its lobbies, and its id.
fn about<'a>(script: &'a Script, Stored { id, game, .. }: &Stored) -> ScriptInvocation<'a> {
    let mut call = script.key(keys::game(*id));
    call.key(keys::lobby(None)).key(keys::lobby(Some(game.variant()))).arg(id.to_string());
    call
}

fn get_document(id: Uuid) -> redis::Cmd {
    redis::cmd("HGET").arg(keys::game(id)).arg("document").take()
}

fn document(stored: &Stored) -> &str {
    stored.document.as_deref().unwrap_or_default()
}

/// A span and not a moment, so that Valkey's own clock may be wrong.
fn time_to_live(stored: &Stored) -> Duration {
    stored.expires_at.since(now())
}

fn millis(duration: Duration) -> u64 {
    duration.as_millis() as u64
}
