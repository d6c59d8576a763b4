//! What happens to games, uploads and players, written once for every store.

mod clients;
mod coach;
mod deadlines;
mod document;
mod error;
mod games;
mod jobs;
mod lobby;
mod players;
mod rulebooks;
mod saving;
mod stored;
#[cfg(test)]
mod tests;
mod time;
mod uptime;
mod watch;

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use tokio::time::sleep;

use self::{
    clients::RecentGames, coach::Reviews, lobby::Lobby, players::ConnectedBots,
    rulebooks::RulebookCache,
};
pub use self::{
    clients::{Caller, Client},
    error::Error,
    games::NewGame,
    jobs::{Busy, JobKind, Jobs},
    players::{Cursor, GameNews, PlayerList, PlayerToken, Profile, Rating},
    rulebooks::Upload,
    stored::StoredGame,
    time::now,
};
use crate::{
    opponent::Roster,
    store::{Batch, ErrorLog, Reserve, Share, Store, StoreError, Usage},
};

type Result<T, E = Error> = std::result::Result<T, E>;

pub struct Service {
    pub roster: Roster,
    pub jobs: Jobs,
    store: Box<dyn Store>,
    config: Config,
    lobby: Lobby,
    bots: ConnectedBots,
    rulebooks: RulebookCache,
    reviews: Reviews,
    recent_games: RecentGames,
    refused_games: AtomicU64,
    refused_uploads: AtomicU64,
    log: ErrorLog,
}

#[derive(Clone, Copy, Debug)]
pub struct Config {
    /// How long a game lasts after its last change, and an upload after its last use.
    pub ttl: Duration,
    /// In place of the time that suits each game.
    pub first_move_time: Option<Duration>,
    pub max_jobs: usize,
}

pub struct Statistics {
    pub streams: usize,
    /// `None` if the store has statistics of its own.
    pub usage: Option<Usage>,
    /// How many the store had no room for.
    pub refused_games: u64,
    pub refused_uploads: u64,
}

impl Service {
    pub fn new(store: Box<dyn Store>, roster: Roster, config: Config) -> Arc<Self> {
        Arc::new(Self {
            roster,
            jobs: Jobs::new(config.max_jobs),
            store,
            config,
            lobby: Lobby::default(),
            bots: ConnectedBots::default(),
            rulebooks: rulebooks::cache(),
            reviews: Reviews::default(),
            recent_games: RecentGames::default(),
            refused_games: AtomicU64::default(),
            refused_uploads: AtomicU64::default(),
            log: ErrorLog::default(),
        })
    }

    /// The work that no request asks for. It never ends, and must run for as long as requests do.
    pub async fn maintain(self: Arc<Self>) {
        tokio::join!(
            uptime::record(&*self.store),
            self.sweep(),
            self.meet_deadlines(),
            self.keep_bots_listed(),
            self.finish_retirements()
        );
    }

    /// Whether a change could be saved.
    pub async fn check(&self) -> Result<()> {
        Ok(self.store.check().await?)
    }

    /// After the last request.
    pub async fn close(&self) {
        self.store.close().await;
    }

    pub fn statistics(&self) -> Statistics {
        Statistics {
            streams: self.store.watchers().count(),
            usage: self.store.usage(),
            refused_games: self.refused_games.load(Relaxed),
            refused_uploads: self.refused_uploads.load(Relaxed),
        }
    }

    async fn sweep(&self) {
        let period =
            (self.config.ttl / 20).clamp(Duration::from_millis(50), Duration::from_secs(30));
        loop {
            sleep(period).await;
            self.store.sweep(now()).await;
            self.recent_games.sweep(now());
        }
    }

    /// Also lets whoever runs the server know when the store is full.
    async fn commit(&self, batch: Batch) -> Result<(), StoreError> {
        let share = batch.share;
        let outcome = self.store.commit(batch, now()).await;
        if outcome == Err(StoreError::Full) {
            let (refused, what) = match share {
                Some(Share::Uploads) => (&self.refused_uploads, "no room for uploads"),
                Some(Share::Games(Reserve::Closed) | Share::Kept(Reserve::Closed)) => {
                    (&self.refused_games, "no room for the busiest clients' games")
                }
                Some(Share::Kept(_)) => {
                    (&self.refused_games, "no room for players and their games")
                }
                Some(Share::Games(_)) | None => (&self.refused_games, "no room for games"),
            };
            refused.fetch_add(1, Relaxed);
            self.log.report("the store is full", what);
        }
        outcome
    }
}
