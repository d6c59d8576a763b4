//! All of one player's games, for an event stream.

use std::{collections::HashSet, sync::Arc};

use futures_util::{StreamExt, future::BoxFuture, stream::FuturesUnordered};
use game::Identity;
use tokio::time::sleep;
use uuid::Uuid;

use super::{PlayerList, Profile, presence::Presence};
use crate::{
    service::{
        Caller, Error, Result, Service, StoredGame,
        watch::{RECHECK, Watch},
    },
    store::{Notice, Subscription},
};

/// How many of the newest open games a stream begins with.
const MOST_OPEN: usize = 1000;

/// Follows each open game with a watch of its own, and is told of any other that changes.
pub struct PlayerWatch {
    service: Arc<Service>,
    player: Profile,
    subscription: Subscription,
    steps: FuturesUnordered<BoxFuture<'static, Step>>,
    followed: HashSet<Uuid>,
    /// Those that it was told of while it still followed them, to be looked at once more.
    stale: HashSet<Uuid>,
    /// What it has yet to act on.
    notice: Option<Notice>,
    _presence: Option<Presence>,
}

pub enum GameNews {
    Changed(Arc<StoredGame>),
    Gone(Uuid),
}

/// The news, and the watch that gave it.
type Step = (GameNews, Option<Box<Watch>>);

impl Service {
    pub async fn watch_player(self: &Arc<Self>, player: Profile) -> Result<PlayerWatch> {
        let mut watch = PlayerWatch {
            service: Arc::clone(self),
            // Before the games are listed, so that none is missed.
            subscription: self.store.watchers().subscribe(player.id.0),
            steps: FuturesUnordered::new(),
            followed: HashSet::new(),
            stale: HashSet::new(),
            notice: None,
            _presence: if player.is_bot {
                Some(Presence::begin(self, &player).await)
            } else {
                None
            },
            player,
        };
        watch.act_on(&Notice::Reload).await.map(|()| watch)
    }
}

impl PlayerWatch {
    /// Each open game, then each change, and `None` once the player's token no longer works.
    pub async fn next(&mut self) -> Option<GameNews> {
        loop {
            if let Some(notice) = self.notice.take() {
                // Boxed, so that a stream at rest holds little.
                match Box::pin(self.act_on(&notice)).await {
                    Ok(()) => {}
                    Err(Error::Unauthorized(_)) => return None,
                    Err(_) => {
                        self.notice = Some(notice);
                        sleep(RECHECK).await;
                    }
                }
                continue;
            }
            tokio::select! {
                biased;
                notice = self.subscription.next() => self.notice = Some(notice),
                Some(step) = self.steps.next() => return Some(self.go_on_from(step)),
            }
        }
    }

    async fn act_on(&mut self, notice: &Notice) -> Result<()> {
        let id = self.player.id;
        match *notice {
            Notice::Saved(_) => {}
            Notice::Told(about) if about == id.0 => drop(self.service.reload(&self.player).await?),
            Notice::Told(game) if self.followed.contains(&game) => drop(self.stale.insert(game)),
            Notice::Told(game) => self.follow(game),
            Notice::Reload => {
                self.service.reload(&self.player).await?;
                let (open, _) = self.service.ids_in(id, PlayerList::Open, None, MOST_OPEN).await?;
                open.into_iter().rev().for_each(|game| self.follow(game));
            }
        }
        Ok(())
    }

    fn follow(&mut self, game: Uuid) {
        if self.followed.insert(game) {
            self.steps.push(Box::pin(begin(
                Arc::clone(&self.service),
                game,
                self.player.identity(),
            )));
        }
    }

    fn go_on_from(&mut self, (news, watch): Step) -> GameNews {
        match (&news, watch) {
            (GameNews::Changed(stored), Some(watch)) if !stored.game.status().is_over() => {
                self.steps.push(Box::pin(step(stored.id, watch)));
            }
            (GameNews::Changed(stored), _) => self.let_go(stored.id),
            (GameNews::Gone(id), _) => self.let_go(*id),
        }
        news
    }

    fn let_go(&mut self, game: Uuid) {
        self.followed.remove(&game);
        if self.stale.remove(&game) {
            self.follow(game);
        }
    }
}

async fn begin(service: Arc<Service>, id: Uuid, identity: Identity) -> Step {
    let caller = Caller { identity, ..Caller::SERVER };
    loop {
        match Box::pin(service.watch(id, &caller)).await {
            Ok(watch) => return step(id, watch.into()).await,
            Err(Error::NoSuchGame | Error::Unreadable(_)) => return (GameNews::Gone(id), None),
            Err(_) => sleep(RECHECK).await,
        }
    }
}

async fn step(id: Uuid, mut watch: Box<Watch>) -> Step {
    match watch.next().await {
        Some(stored) => (GameNews::Changed(stored), Some(watch)),
        None => (GameNews::Gone(id), None),
    }
}
