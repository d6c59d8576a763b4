//! Games and uploads by id, with atomic change, expiry and notices, in memory or in Valkey.

mod document;
mod error;
mod memory;
#[cfg(test)]
mod tests;
mod time;
mod valkey;
mod watch;
mod watchers;

use std::{sync::Arc, time::Duration};

use board::Variant;
pub use error::StoreError;
use game::{Game, Timestamp};
pub use memory::{Capacity, Usage};
use pattern::format::RulebookId;
pub use time::now;
use uuid::Uuid;
pub use valkey::Address;
pub use watch::Watch;

use self::{
    memory::Memory,
    valkey::Valkey,
    watchers::{Notice, Watchers},
};
use crate::{
    jobs::Jobs,
    opponent::{Computer, Opponent, Roster},
};

const LOBBY_SIZE: usize = 100;
/// How long a game stays in the lobby.
const LOBBY_TIME: Duration = Duration::from_mins(10);

#[derive(Clone)]
pub struct Store {
    backend: Backend,
    watchers: Arc<Watchers>,
    ttl: Duration,
}

/// Valkey's futures are large, so each is boxed, lest they slow the memory store down.
#[derive(Clone)]
enum Backend {
    Memory(Arc<Memory>),
    Valkey(Arc<Valkey>),
}

/// A game as the store holds it.
#[derive(Clone, Debug)]
pub struct Stored {
    pub id: Uuid,
    pub game: Game,
    pub opponent: Opponent,
    pub expires_at: Timestamp,
    /// The text in Valkey. Once Valkey has lost a move, only this tells two games at one version apart.
    document: Option<Arc<str>>,
}

/// An uploaded rulebook, ready to play.
#[derive(Clone, Debug)]
pub struct Upload {
    pub computer: Arc<Computer>,
    pub expires_at: Timestamp,
}

impl Store {
    pub fn in_memory(ttl: Duration, capacity: Capacity) -> Self {
        let backend = Backend::Memory(Memory::start(ttl, capacity));
        Self { backend, watchers: Arc::default(), ttl }
    }

    /// Returns after one try to connect, and keeps trying in the background.
    pub async fn in_valkey(
        ttl: Duration,
        address: Address,
        jobs: Arc<Jobs>,
        roster: Arc<Roster>,
    ) -> Self {
        let watchers = Arc::default();
        let valkey = Valkey::start(address, Arc::clone(&watchers), jobs, roster).await;
        Self { backend: Backend::Valkey(Arc::new(valkey)), watchers, ttl }
    }

    pub async fn create(&self, game: Game, opponent: Opponent) -> Result<Stored, StoreError> {
        let stored = self.renewed(Uuid::new_v4(), game, opponent);
        match &self.backend {
            Backend::Memory(memory) => memory.create(&stored)?,
            Backend::Valkey(valkey) => Box::pin(valkey.create(&stored)).await?,
        }
        Ok(stored)
    }

    /// A game whose time has run out is ended first, so it need not have been watched.
    pub async fn load(&self, id: Uuid) -> Result<Option<Stored>, StoreError> {
        loop {
            let found = match &self.backend {
                Backend::Memory(memory) => memory.load(id)?,
                Backend::Valkey(valkey) => Box::pin(valkey.load(id)).await?,
            };
            let Some(stored) = found else { return Ok(None) };
            let Some(ended) = stored.out_of_time() else { return Ok(Some(stored)) };
            match Box::pin(self.replace(&stored, ended)).await {
                // A move or another replica got there first.
                Ok(None) => {}
                // The end counts only once it is saved, and reading must go on until then.
                Err(StoreError::Refused) => return Ok(Some(stored)),
                saved => return saved,
            }
        }
    }

    /// Saves `game` if the store still holds `before`. `None` means that it does not.
    ///
    /// If this change agrees to a rematch, that game is created in the same step.
    pub async fn replace(&self, before: &Stored, game: Game) -> Result<Option<Stored>, StoreError> {
        let renewed = |id, game| self.renewed(id, game, before.opponent.clone());
        let agreed = game.next_game().filter(|_| before.game.next_game().is_none());
        let rematch = agreed.map(|id| Box::new(renewed(id, game.rematch(now()))));
        let (after, rematch) = (renewed(before.id, game), rematch.as_deref());
        let is_saved = match &self.backend {
            Backend::Memory(memory) => memory.replace(before, &after, rematch)?,
            Backend::Valkey(valkey) => Box::pin(valkey.replace(before, &after, rematch)).await?,
        };
        if is_saved {
            self.watchers.notify(after.id, || Notice::Saved(Arc::new(after.clone())));
        }
        Ok(is_saved.then_some(after))
    }

    /// Deletes the game if the store still holds `before`, and says whether it did.
    pub async fn delete(&self, before: &Stored) -> Result<bool, StoreError> {
        let is_deleted = match &self.backend {
            Backend::Memory(memory) => memory.delete(before),
            Backend::Valkey(valkey) => Box::pin(valkey.delete(before)).await?,
        };
        if is_deleted {
            self.watchers.notify(before.id, || Notice::Reload);
        }
        Ok(is_deleted)
    }

    /// `None` if there is no such game.
    pub async fn watch(&self, id: Uuid) -> Result<Option<Watch>, StoreError> {
        // In this order, so that no change is missed.
        let subscription = self.watchers.subscribe(id);
        let present = self.load(id).await?;
        Ok(present.map(|present| Watch::new(self.clone(), subscription, present)))
    }

    /// The listed games that wait, newest first.
    pub async fn lobby(&self, variant: Option<Variant>) -> Result<Vec<Stored>, StoreError> {
        let mut games = match &self.backend {
            Backend::Memory(memory) => memory.lobby(variant),
            Backend::Valkey(valkey) => Box::pin(valkey.lobby(variant)).await?,
        };
        let now = now();
        games.retain(|stored| stored.game.listed_at().is_some_and(|at| now.since(at) < LOBBY_TIME));
        Ok(games)
    }

    /// Keeps an upload, or renews it if it is already there.
    pub async fn save_upload(&self, computer: Computer) -> Result<Upload, StoreError> {
        let upload = Upload { computer: Arc::new(computer), expires_at: now().plus(self.ttl) };
        match &self.backend {
            Backend::Memory(memory) => memory.save_upload(upload),
            Backend::Valkey(valkey) => {
                Box::pin(valkey.rulebooks.save(&upload.computer, self.ttl)).await.map(|()| upload)
            }
        }
    }

    /// Finds an upload, and renews it.
    pub async fn use_upload(&self, id: RulebookId) -> Result<Option<Upload>, StoreError> {
        match &self.backend {
            Backend::Memory(memory) => Ok(memory.use_upload(id, now().plus(self.ttl))),
            Backend::Valkey(valkey) => Box::pin(valkey.rulebooks.use_upload(id, self.ttl)).await,
        }
    }

    /// Whether a change could be saved. A full store passes, since its games go on.
    pub async fn check(&self) -> Result<(), StoreError> {
        match &self.backend {
            Backend::Memory(_) => Ok(()),
            Backend::Valkey(valkey) => Box::pin(valkey.check()).await,
        }
    }

    /// `None` for Valkey, which has statistics of its own.
    pub fn usage(&self) -> Option<Usage> {
        match &self.backend {
            Backend::Memory(memory) => Some(memory.usage()),
            Backend::Valkey(_) => None,
        }
    }

    /// How many streams are watching a game.
    pub fn watch_count(&self) -> usize {
        self.watchers.count()
    }

    /// A game outlasts its clocks by the time that any other game lasts.
    fn renewed(&self, id: Uuid, game: Game, opponent: Opponent) -> Stored {
        let expires_at = now().plus(game.time_left() + self.ttl);
        let mut stored = Stored { id, game, opponent, expires_at, document: None };
        if let Backend::Valkey(_) = self.backend {
            stored.document = Some(document::GameDocument::write(&stored).into());
        }
        stored
    }
}

impl Stored {
    /// The game as it must end, if its deadline has passed.
    fn out_of_time(&self) -> Option<Game> {
        let deadline = self.game.deadline().filter(|&deadline| deadline <= now())?;
        let mut game = self.game.clone();
        game.call_time(deadline).then_some(game)
    }
}
