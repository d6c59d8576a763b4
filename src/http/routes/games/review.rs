//! Judging every move of a game.

use axum::{extract::State, response::Response};
use game::records::GameRecord;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::GameId;
use crate::{
    http::{
        AppState,
        headers::Headers,
        input::{Query, SgfInput},
        problem::Problem,
        view,
        wire::ReviewBody,
    },
    service::StoredGame,
};

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ReviewQuery {
    /// The game as a file, with the comments, and the better moves as variations.
    #[param(inline, nullable = false)]
    format: Option<SgfInput>,
}

#[derive(Serialize, ToSchema)]
struct ReviewProgress {
    /// From 0, while it has not begun, to 1.
    done: f64,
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
    stored: StoredGame,
    headers: Headers,
    Query(query): Query<ReviewQuery>,
) -> Result<Response, Problem> {
    let (game, review) = (&stored.game, app.service.review(headers.client, &stored).await?);
    Ok(match query.format {
        Some(SgfInput::Sgf) => view::negotiated(view::text(
            GameRecord::of(game, stored.created_at).write_annotated(&review.annotations()),
        )),
        None => headers
            .view()
            .show(|| ReviewBody::new(&stored, &review), || review.to_text(game.status().winner())),
    })
}

/// See how far a review has come
///
/// For a progress bar, while the review is awaited. Each replica knows only of its own.
#[utoipa::path(
    get, path = "/games/{id}/review/progress", tag = "coach", operation_id = "reviewProgress",
    params(GameId), responses((status = 200, description = "The progress", body = ReviewProgress)),
)]
pub async fn progress(State(app): AppState, stored: StoredGame) -> Response {
    view::json(&ReviewProgress { done: app.service.review_progress(&stored.game) })
}
