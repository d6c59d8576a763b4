//! Advice: analyses, hints and reviews.

use std::sync::Arc;

use board::{Cell, Position};
use game::{Game, Refusal};
use quick_cache::sync::Cache;
use tokio::sync::Semaphore;

use super::{Busy, Client, Error, JobKind, Result, Service, StoredGame};
use crate::opponent::{Analysis, Computer, Inquiry, Review, Reviewer};

/// How many of one client's reviews are in the making, each with a table of its own.
const REVIEWS_AT_ONCE: usize = 3;

/// All that a review depends on: the first position, the moves, and how many were Swap2's.
type ReviewKey = (Position, Vec<Cell>, usize);

pub(super) struct Reviews {
    /// A few megabytes, unless every game fills the largest board.
    ready: Cache<ReviewKey, Arc<Review>>,
    progress: Cache<ReviewKey, f64>,
    turns: Cache<Client, Arc<Semaphore>>,
}

impl Service {
    pub async fn analyse(
        &self,
        client: Client,
        position: Position,
        computer: Arc<Computer>,
        inquiry: Inquiry,
    ) -> Result<Analysis> {
        let is_quick = position.turn().is_none()
            || position.variant().is_tictactoe() && computer.is_quick(position.variant());
        let analyse = move |engine: &mut _, stop: &_| {
            Analysis::new(position, computer, inquiry, engine, stop)
        };
        Ok(self.jobs.search_unless(is_quick, JobKind::Analysis.by(client), analyse).await?)
    }

    pub async fn hint(&self, client: Client, stored: &StoredGame) -> Result<Analysis> {
        let StoredGame { game, settings, .. } = stored;
        if game.status().is_over() {
            return Ok(Analysis::of_finished(game));
        }
        if game.forbids_hints() {
            let why = "A rated game has no hints, nor one between people with a clock or a `seat`. Review it once it has ended.";
            return Err(not_yet(why, stored));
        }
        let adviser = settings.adviser(game, &self.roster);
        self.analyse(client, game.position().clone(), adviser, settings.hint()).await
    }

    pub async fn review(&self, client: Client, stored: &StoredGame) -> Result<Arc<Review>> {
        let game = &stored.game;
        if (game.seats().lone_human().is_none() || game.is_rated()) && !game.status().is_over() {
            let why = "A rated game, or one between two people, is reviewed once it has ended. Finish it first.";
            return Err(not_yet(why, stored));
        }
        if stored.settings.guards_a_solution(game) {
            let why = "A review would give this puzzle away. Solve it, or resign to give up.";
            return Err(not_yet(why, stored));
        }
        self.reviews.ready.get_or_insert_async(&key(game), self.work_out_review(client, game)).await
    }

    /// How much of the game's review this process has done, from 0 to 1.
    pub fn review_progress(&self, game: &Game) -> f64 {
        let (Reviews { ready, progress, .. }, key) = (&self.reviews, key(game));
        if ready.contains_key(&key) { 1.0 } else { progress.get(&key).unwrap_or_default() }
    }

    /// In slices, between which other people's moves get through.
    async fn work_out_review(&self, client: Client, game: &Game) -> Result<Arc<Review>> {
        let new = || Ok::<_, Busy>(Arc::new(Semaphore::new(REVIEWS_AT_ONCE)));
        let turns = self.reviews.turns.get_or_insert_with(&client, new)?;
        let _turn = turns.acquire().await.map_err(Busy::from)?;
        let mut reviewer = Reviewer::new(game, self.roster.searcher(game.variant()));
        loop {
            self.reviews.progress.insert(key(game), reviewer.progress());
            let slice = move |_: &mut _, stop: &_| (reviewer.advance(stop), reviewer);
            match self.jobs.search(JobKind::Review.by(client), slice).await? {
                (Some(review), _) => return Ok(Arc::new(review)),
                (None, unfinished) => reviewer = unfinished,
            }
        }
    }
}

impl Default for Reviews {
    fn default() -> Self {
        Self { ready: Cache::new(256), progress: Cache::new(256), turns: Cache::new(4096) }
    }
}

fn key(game: &Game) -> ReviewKey {
    (game.first_position(), game.history().cells().collect(), game.opening().placed_plies())
}

fn not_yet(why: &'static str, stored: &StoredGame) -> Error {
    Error::Refused(Refusal::InProgress(why), stored.clone().into())
}
