//! One game's changes, for an event stream.

use std::{mem, sync::Arc, time::Duration};

use game::Timestamp;
use tokio::time::timeout;

use super::{
    Backend, Store, StoreError, Stored, now,
    watchers::{Notice, Subscription},
};

/// The least time between two looks at a game that is overdue, or at a store that is down.
const RECHECK: Duration = Duration::from_millis(250);

/// Each watch loads its game when the deadline comes, which is what makes a flag fall unasked.
pub struct Watch {
    store: Store,
    subscription: Subscription,
    latest: Arc<Stored>,
    has_begun: bool,
    reload_at: Timestamp,
}

impl Watch {
    pub(super) fn new(store: Store, subscription: Subscription, present: Stored) -> Self {
        let reload_at = due(&present);
        Self { store, subscription, latest: Arc::new(present), has_begun: false, reload_at }
    }

    /// The present game, then each change, and `None` once it is gone. A slow caller skips some.
    pub async fn next(&mut self) -> Option<Arc<Stored>> {
        if !mem::replace(&mut self.has_begun, true) {
            return Some(Arc::clone(&self.latest));
        }
        loop {
            let notice = timeout(self.reload_at.since(now()), self.subscription.next()).await;
            // Boxed, so that a stream at rest holds little.
            match Box::pin(self.look_into(notice.unwrap_or(Notice::Reload))).await {
                Ok(None) => return None,
                Ok(Some(stored)) if !self.is_latest(&stored) => {
                    (self.reload_at, self.latest) = (due(&stored), Arc::clone(&stored));
                    return Some(stored);
                }
                Ok(Some(_)) if now() < self.reload_at => {}
                Ok(Some(stored)) => self.reload_at = due(&stored).max(now().plus(RECHECK)),
                Err(_) => self.reload_at = now().plus(RECHECK),
            }
        }
    }

    /// The game as it stands after `notice`.
    async fn look_into(&self, notice: Notice) -> Result<Option<Arc<Stored>>, StoreError> {
        let id = self.latest.id;
        let told = match (notice, &self.store.backend) {
            (Notice::Saved(stored), _) => Some(stored),
            (Notice::Announced(document), Backend::Valkey(valkey)) => {
                valkey.open(id, document).await?.map(Arc::new)
            }
            _ => None,
        };
        // An older game is either late news or all that a store has left, so ask which.
        let is_news = |told: &Arc<Stored>| told.game.version() > self.latest.game.version();
        match told.filter(|told| is_news(told) || self.is_latest(told)) {
            None => Ok(self.store.load(id).await?.map(Arc::new)),
            told => Ok(told),
        }
    }

    fn is_latest(&self, stored: &Stored) -> bool {
        stored.game.version() == self.latest.game.version()
            && stored.document == self.latest.document
    }
}

/// When the game changes by itself.
fn due(stored: &Stored) -> Timestamp {
    stored.game.deadline().unwrap_or(stored.expires_at)
}
