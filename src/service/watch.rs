//! One game's changes, for an event stream.

use std::{mem, sync::Arc, time::Duration};

use game::Timestamp;
use tokio::time::timeout;
use uuid::Uuid;

use super::{Caller, Error, Result, Service, StoredGame, lobby, now};
use crate::store::{Notice, Subscription};

/// The least time between two looks at a game that is overdue, or at a store that is down.
pub(super) const RECHECK: Duration = Duration::from_millis(250);

/// Each watch loads its game when the deadline comes, which is what makes a flag fall unasked.
pub struct Watch {
    service: Arc<Service>,
    subscription: Subscription,
    latest: Arc<StoredGame>,
    has_begun: bool,
    /// Whether this watch keeps the game in the lobby.
    is_creator: bool,
    reload_at: Timestamp,
}

impl Service {
    pub async fn watch(self: &Arc<Self>, id: Uuid, caller: &Caller<'_>) -> Result<Watch> {
        // In this order, so that no change is missed.
        let subscription = self.store.watchers().subscribe(id);
        let latest = Arc::new(self.game(id).await?);
        let is_creator = match caller.identity.token {
            Some(_) => latest.game.seats().mark_of(caller.identity).is_some(),
            // A browser's `EventSource` cannot send a token.
            None => latest.listing.is_some_and(|listing| listing.by == caller.client.tag()),
        };
        let service = Arc::clone(self);
        let mut watch =
            Watch { service, subscription, latest, has_begun: false, is_creator, reload_at: now() };
        watch.reload_at = watch.attend().await;
        Ok(watch)
    }
}

impl Watch {
    /// The present game, then each change, and `None` once it is gone. A slow caller skips some.
    pub async fn next(&mut self) -> Option<Arc<StoredGame>> {
        let mut is_news = !mem::replace(&mut self.has_begun, true);
        while !is_news {
            let notice = timeout(self.reload_at.since(now()), self.subscription.next()).await;
            // Boxed, so that a stream at rest holds little.
            match Box::pin(self.look_into(notice.unwrap_or(Notice::Reload))).await {
                Ok(has_changed) => is_news = has_changed,
                Err(Error::NoSuchGame) => return None,
                Err(_) => self.reload_at = now().plus(RECHECK),
            }
        }
        Some(Arc::clone(&self.latest))
    }

    /// Says whether the game has changed. An outage changes its deadline and nothing else.
    async fn look_into(&mut self, notice: Notice) -> Result<bool> {
        let (service, latest) = (&self.service, &self.latest);
        let told = match notice {
            Notice::Saved(record) if Some(&record) == latest.record.as_ref() => return Ok(false),
            Notice::Saved(record) => Some(service.open(latest.id, record).await?),
            Notice::Told(_) | Notice::Reload => None,
        };
        let present = match told {
            Some(told) if told.game.version() > latest.game.version() => told,
            // An older game is either late news or all that a store has left, so ask which.
            _ => service.game(latest.id).await?,
        };
        let has_changed =
            present.record != latest.record || present.game.deadline() != latest.game.deadline();
        self.latest = Arc::new(present);
        let due = self.attend().await;
        self.reload_at = if has_changed || now() < due { due } else { now().plus(RECHECK) };
        Ok(has_changed)
    }

    /// Keeps the game listed if that is this watch's part, and says when to look at it again.
    async fn attend(&self) -> Timestamp {
        let due = self.latest.game.deadline().unwrap_or(self.latest.expires_at);
        if !self.is_creator || self.latest.listing.is_none() {
            return due;
        }
        self.service.keep_listed(&self.latest).await;
        due.min(now().plus(lobby::RENEWAL))
    }
}
