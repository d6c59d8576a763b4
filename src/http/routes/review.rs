//! Judging every move of a game.

use std::sync::Arc;

use axum::{extract::State, response::Response};
use board::{Cell, Variant};
use game::{Game, Refusal, records::GameRecord};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::games::GameId;
use crate::{
    http::{
        App, AppState, headers::Headers, input::Query, problem::Problem, view, wire::ReviewBody,
    },
    jobs::Busy,
    opponent::{Review, Reviewer},
    store::Stored,
};

/// Reviews by all that they depend on: the board, the moves, and how many were Swap2's.
pub type ReviewCache = quick_cache::sync::Cache<(Variant, Vec<Cell>, usize), Arc<Review>>;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ReviewQuery {
    /// The game as a file, with the comments, and the better moves as variations.
    #[param(inline, nullable = false)]
    format: Option<ReviewFormat>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum ReviewFormat {
    Sgf,
}

/// Review a game
///
/// Judges every move by both sides. A game between two people must have ended.
#[utoipa::path(
    get, path = "/games/{id}/review", tag = "coach", params(GameId, ReviewQuery),
    responses((status = 200, description = "The review", body = ReviewBody)),
)]
pub async fn review(
    State(app): AppState,
    stored: Stored,
    headers: Headers,
    Query(query): Query<ReviewQuery>,
) -> Result<Response, Problem> {
    let game = &stored.game;
    if game.lone_human().is_none() && !game.status().is_over() {
        let why = "A game between two people is reviewed once it has ended. Finish it first.";
        return Err(Problem::refused(Refusal::InProgress(why), stored));
    }
    let key = (game.variant(), game.history().cells().collect(), game.opening().placed_plies());
    let review = app.reviews.get_or_insert_async(&key, work_out(&app, game)).await?;
    Ok(match query.format {
        Some(ReviewFormat::Sgf) => view::negotiated(view::text(
            GameRecord::of(game).write_annotated(&review.annotations()),
        )),
        None => headers
            .view()
            .show(|| ReviewBody::new(&stored, &review), || review.to_text(game.status().winner())),
    })
}

/// In slices, between which other people's moves get through.
async fn work_out(app: &App, game: &Game) -> Result<Arc<Review>, Busy> {
    let mut reviewer = Reviewer::new(game, app.roster.searcher(game.variant()));
    loop {
        let slice = move |engine: &mut _, stop: &_| (reviewer.advance(engine, stop), reviewer);
        match app.jobs.search(slice).await? {
            (Some(review), _) => return Ok(Arc::new(review)),
            (None, unfinished) => reviewer = unfinished,
        }
    }
}
