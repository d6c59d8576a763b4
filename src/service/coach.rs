//! Advice: analyses, hints and reviews.

use std::sync::Arc;

use board::{Cell, Position};
use engine::Limits;
use game::{Game, Refusal};
use quick_cache::sync::Cache;

use super::{Client, Error, JobKind, Result, Service, StoredGame};
use crate::opponent::{Analysis, Computer, Review, Reviewer};

/// Reviews by all that they depend on: the first position, the moves, and how many were Swap2's.
pub(super) type ReviewCache = Cache<(Position, Vec<Cell>, usize), Arc<Review>>;

impl Service {
    pub async fn analyse(
        &self,
        client: Client,
        position: Position,
        computer: Arc<Computer>,
        limits: Limits,
    ) -> Result<Analysis> {
        let is_quick = position.turn().is_none() || computer.is_quick(position.variant());
        let analyse = move |engine: &mut _, stop: &_| {
            Analysis::new(position, computer, &limits, engine, stop)
        };
        Ok(self.jobs.search_unless(is_quick, JobKind::Analysis.by(client), analyse).await?)
    }

    pub async fn hint(&self, client: Client, stored: &StoredGame) -> Result<Analysis> {
        let StoredGame { game, settings, .. } = stored;
        if game.status().is_over() {
            return Ok(Analysis::of_finished(game));
        }
        if game.forbids_hints() {
            let why = "A game with a clock, or that strangers may play, has no hints. Review it once it has ended.";
            return Err(not_yet(why, stored));
        }
        let adviser = settings.adviser(game, &self.roster);
        self.analyse(client, game.position().clone(), adviser, settings.hint_limits()).await
    }

    pub async fn review(&self, client: Client, stored: &StoredGame) -> Result<Arc<Review>> {
        let game = &stored.game;
        if game.seats().lone_human().is_none() && !game.status().is_over() {
            let why = "A game between two people is reviewed once it has ended. Finish it first.";
            return Err(not_yet(why, stored));
        }
        let key = (
            game.first_position(),
            game.history().cells().collect(),
            game.opening().placed_plies(),
        );
        self.reviews.get_or_insert_async(&key, self.work_out_review(client, game)).await
    }

    /// In slices, between which other people's moves get through.
    async fn work_out_review(&self, client: Client, game: &Game) -> Result<Arc<Review>> {
        let mut reviewer = Reviewer::new(game, self.roster.searcher(game.variant()));
        loop {
            let slice = move |engine: &mut _, stop: &_| (reviewer.advance(engine, stop), reviewer);
            match self.jobs.search(JobKind::Review.by(client), slice).await? {
                (Some(review), _) => return Ok(Arc::new(review)),
                (None, unfinished) => reviewer = unfinished,
            }
        }
    }
}

/// It takes a few megabytes, unless every game fills the largest board.
pub(super) fn cache() -> ReviewCache {
    Cache::new(256)
}

fn not_yet(why: &'static str, stored: &StoredGame) -> Error {
    Error::Refused(Refusal::InProgress(why), stored.clone().into())
}
