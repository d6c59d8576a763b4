//! Games and uploads by id, with atomic change, expiry and notices, in memory or in Valkey.

mod memory;
#[cfg(test)]
mod tests;
mod timestamp;
mod valkey;
mod watchers;

use std::{sync::Arc, time::Duration};

pub use memory::{Capacity, Usage};
pub use timestamp::Timestamp;
use uuid::Uuid;
pub use valkey::Address;
pub use watchers::{Notice, Watch};

use self::{memory::Memory, valkey::Valkey, watchers::Watchers};
use crate::{format::RulebookId, game::Game, opponent::Computer};

pub struct Store {
    backend: Backend,
    watchers: Arc<Watchers>,
    ttl: Duration,
}

enum Backend {
    Memory(Arc<Memory>),
    Valkey(Arc<Valkey>),
}

/// A game as the store holds it.
#[derive(Clone, Debug)]
pub struct Stored {
    pub id: Uuid,
    pub game: Game,
    pub expires_at: Timestamp,
}

/// An uploaded rulebook, ready to play.
#[derive(Clone, Debug)]
pub struct Upload {
    pub computer: Arc<Computer>,
    pub expires_at: Timestamp,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    #[error("the store is full")]
    Full,
    /// A change may or may not have been made.
    #[error("the store cannot be reached")]
    Unavailable,
    #[error("a stored value cannot be read: {0}")]
    Unreadable(String),
}

impl Store {
    pub fn in_memory(ttl: Duration, capacity: Capacity) -> Self {
        Self {
            backend: Backend::Memory(Memory::start(ttl, capacity)),
            watchers: Arc::default(),
            ttl,
        }
    }

    /// Returns after one try to connect, and keeps trying in the background.
    pub async fn in_valkey(ttl: Duration, address: Address) -> Self {
        let watchers = Arc::default();
        Self {
            backend: Backend::Valkey(Valkey::start(ttl, address, Arc::clone(&watchers)).await),
            watchers,
            ttl,
        }
    }

    pub async fn create(&self, game: Game) -> Result<Stored, StoreError> {
        let stored = self.renewed(Uuid::new_v4(), game);
        match &self.backend {
            Backend::Memory(memory) => memory.create(&stored)?,
            Backend::Valkey(valkey) => drop(Box::pin(valkey.save(&stored, None)).await?),
        }
        Ok(stored)
    }

    pub async fn load(&self, id: Uuid) -> Result<Option<Stored>, StoreError> {
        match &self.backend {
            Backend::Memory(memory) => memory.load(id),
            // Boxed here and below, so that the large futures of the network do not slow memory down.
            Backend::Valkey(valkey) => Box::pin(valkey.load(id)).await,
        }
    }

    /// Saves `game` if the stored one is still at version `expected`. `None` means that it is not.
    pub async fn replace(
        &self,
        id: Uuid,
        expected: u32,
        game: Game,
    ) -> Result<Option<Stored>, StoreError> {
        let stored = self.renewed(id, game);
        let is_saved = match &self.backend {
            Backend::Memory(memory) => memory.replace(&stored, expected),
            Backend::Valkey(valkey) => Box::pin(valkey.save(&stored, Some(expected))).await?,
        };
        if is_saved {
            self.watchers.notify(id, || Notice::Changed(Arc::new(stored.clone())));
        }
        Ok(is_saved.then_some(stored))
    }

    pub async fn delete(&self, id: Uuid) -> Result<(), StoreError> {
        match &self.backend {
            Backend::Memory(memory) => memory.delete(id),
            Backend::Valkey(valkey) => Box::pin(valkey.delete(id)).await?,
        }
        self.watchers.notify(id, || Notice::Reload);
        Ok(())
    }

    /// Notices about one game. Load it after this call, and no change is missed.
    pub fn watch(&self, id: Uuid) -> Watch {
        self.watchers.watch(id)
    }

    /// Keeps an upload, or renews it if it is already there.
    pub async fn save_upload(&self, computer: Computer) -> Result<Upload, StoreError> {
        let upload = Upload { computer: Arc::new(computer), expires_at: self.expiry() };
        match &self.backend {
            Backend::Memory(memory) => memory.save_upload(upload),
            Backend::Valkey(valkey) => {
                Box::pin(valkey.save_rulebook(&upload.computer)).await.map(|()| upload)
            }
        }
    }

    /// Finds an upload, and renews it.
    pub async fn use_upload(&self, id: RulebookId) -> Result<Option<Upload>, StoreError> {
        let expires_at = self.expiry();
        let computer = match &self.backend {
            Backend::Memory(memory) => memory.use_upload(id, expires_at),
            Backend::Valkey(valkey) => Box::pin(valkey.use_upload(id)).await?,
        };
        Ok(computer.map(|computer| Upload { computer, expires_at }))
    }

    pub async fn ping(&self) -> Result<(), StoreError> {
        match &self.backend {
            Backend::Memory(_) => Ok(()),
            Backend::Valkey(valkey) => valkey.ping().await,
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

    fn renewed(&self, id: Uuid, game: Game) -> Stored {
        Stored { id, game, expires_at: self.expiry() }
    }

    fn expiry(&self) -> Timestamp {
        Timestamp::now().plus(self.ttl)
    }
}

impl StoreError {
    fn unreadable(cause: impl ToString) -> Self {
        Self::Unreadable(cause.to_string())
    }
}
