//! A player's game must end, and be rated, even if nobody looks at it. One index says when each is due.

use std::time::Duration;

use futures_util::future::join_all;
use game::Timestamp;
use tokio::time::sleep;
use uuid::Uuid;

use super::{Client, Error, Result, Service, StoredGame, now};
use crate::store::{Change, Rank};

const INDEX: &str = "due";
const PERIOD: Duration = Duration::from_millis(500);
const AT_ONCE: usize = 100;

impl Service {
    /// For ever. Every replica does so, and of racing changes one is saved.
    pub(super) async fn meet_deadlines(&self) {
        loop {
            sleep(PERIOD).await;
            let mut below = Rank::permanent(now().0);
            while let Ok(due) = self.store.members(INDEX, below, AT_ONCE, now()).await
                && let Some(last) = due.last()
            {
                below = last.rank;
                let ids = due.iter().filter_map(|member| member.name.parse().ok());
                join_all(ids.map(|id| self.settle(id))).await;
            }
        }
    }

    /// What fails is tried again in the next period.
    async fn settle(&self, id: Uuid) -> Result<()> {
        let stored = match self.load(id).await {
            Err(Error::NoSuchGame) => return Ok(self.commit([removal(id)].into()).await?),
            found => found?,
        };
        let mut game = stored.game.clone();
        match game.deadline() {
            _ if stored.expires_at <= now() => game.abandon(),
            Some(deadline) if deadline <= now() => return self.game(id).await.map(drop),
            // An outage has put the deadline off, and saving the game moves it in the index.
            Some(_) if game.is_against_the_clock() => {}
            _ => return Ok(()),
        }
        self.save(&stored, stored.with(game, now()), Client::SERVER).await.map(drop)
    }
}

/// For a game that is or was a player's, as it is about to be saved.
pub(super) fn scheduling(stored: &StoredGame) -> Change {
    let due = stored.game.deadline().unwrap_or(Timestamp::NEVER).min(stored.expires_at);
    if due == Timestamp::NEVER || !stored.is_kept() {
        return removal(stored.id);
    }
    Change::Insert {
        index: INDEX.into(),
        member: stored.id.to_string(),
        rank: Rank::permanent(due.0),
    }
}

fn removal(id: Uuid) -> Change {
    Change::Remove { index: INDEX.into(), member: id.to_string() }
}
