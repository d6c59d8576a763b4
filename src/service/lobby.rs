//! The games that wait for a stranger, for as long as their creators do.
//!
//! One index holds the clients that have such games, and each of those has an index of its own, so
//! that no client's games can push another's out of sight. Both exist for each variant and for all.

use std::{
    cmp::Reverse,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use board::Variant;
use futures_util::future::{join_all, try_join_all};
use game::Timestamp;
use quick_cache::sync::Cache;
use uuid::Uuid;

use super::{Client, Error, Result, Service, StoredGame, now};
use crate::store::{Batch, Change, Member, Rank};

const SIZE: usize = 100;
/// How long a game stays listed after the last sign of its creator.
const ABSENCE: Duration = Duration::from_mins(1);
/// How often such a sign is saved.
pub(super) const RENEWAL: Duration = Duration::from_secs(5);

pub(super) struct Lobby {
    last_listed_at: AtomicU64,
    renewed_at: Cache<Uuid, Timestamp>,
}

/// A game's place in the lobby.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Listing {
    pub at: Timestamp,
    /// The creator's [`Client::tag`].
    pub by: u32,
}

impl Service {
    /// Each client's newest game, then each one's second, and so on.
    pub async fn lobby(&self, variant: Option<Variant>) -> Result<Vec<StoredGame>> {
        // More than there is room for, since a client stays for a while after its last game.
        let clients = self.store.members(&index(variant), Rank::TOP, 2 * SIZE, now()).await?;
        let lists =
            try_join_all(clients.iter().map(|client| self.listed_by(&client.name, variant)))
                .await?;
        let mut turns: Vec<_> = lists.into_iter().flat_map(|list| (0..).zip(list)).collect();
        turns.sort_unstable();

        let first = turns.iter().take(SIZE).map(|&(_, (_, id))| self.game(id));
        let listed = join_all(first).await.into_iter().filter_map(|found| match found {
            Ok(stored) => stored.listing.is_some().then_some(Ok(stored)),
            Err(Error::NoSuchGame | Error::Unreadable(_)) => None,
            Err(error) => Some(Err(error)),
        });
        listed.collect()
    }

    /// Takes note that the game's creator still waits, if it is listed. Reading goes on if that fails.
    pub async fn keep_listed(&self, stored: &StoredGame) {
        let Some(listing) = stored.listing else { return };
        if self.lobby.renewed_at.get(&stored.id).is_none_or(|last| now().since(last) >= RENEWAL) {
            self.lobby.renewed_at.insert(stored.id, now());
            self.commit(Batch { changes: listing.entering(stored).collect(), share: None })
                .await
                .ok();
        }
    }

    /// Newest first.
    async fn listed_by(
        &self,
        client: &str,
        variant: Option<Variant>,
    ) -> Result<Vec<(Reverse<u64>, Uuid)>> {
        let members = self
            .store
            .members(&format!("{}:{client}", index(variant)), Rank::TOP, SIZE, now())
            .await?;
        let read = |member: &Member| {
            let (at, id) = member.name.split_once(':')?;
            Some((Reverse(at.parse().ok()?), id.parse().ok()?))
        };
        let mut games: Vec<_> = members.iter().filter_map(read).collect();
        games.sort_unstable();
        Ok(games)
    }
}

impl Lobby {
    pub fn listing(&self, client: Client) -> Listing {
        // Each is later than the last, so that games listed in one millisecond keep their order.
        self.last_listed_at.fetch_max(now().0, Relaxed);
        Listing { at: Timestamp(self.last_listed_at.fetch_add(1, Relaxed)), by: client.tag() }
    }
}

impl Default for Lobby {
    fn default() -> Self {
        Self { last_listed_at: AtomicU64::default(), renewed_at: Cache::new(10_000) }
    }
}

impl Listing {
    pub fn entering(self, stored: &StoredGame) -> impl Iterator<Item = Change> {
        let rank = Rank::until(now().plus(RENEWAL + ABSENCE));
        indexes(stored).into_iter().flat_map(move |index| {
            let game = Change::Insert {
                index: format!("{index}:{}", self.by),
                member: self.member(stored),
                rank,
            };
            [game, Change::Insert { index, member: self.by.to_string(), rank }]
        })
    }

    pub fn leaving(self, stored: &StoredGame) -> [Change; 2] {
        indexes(stored).map(|index| Change::Remove {
            index: format!("{index}:{}", self.by),
            member: self.member(stored),
        })
    }

    fn member(self, stored: &StoredGame) -> String {
        format!("{}:{}", self.at.0, stored.id)
    }
}

fn indexes(stored: &StoredGame) -> [String; 2] {
    [None, Some(stored.game.variant())].map(index)
}

fn index(variant: Option<Variant>) -> String {
    let Some(variant) = variant else { return "lobby:all".into() };
    let (width, height, connect) = (variant.width(), variant.height(), variant.connect());
    format!("lobby:{width},{height},{connect},{}", variant.rule() as u8)
}
