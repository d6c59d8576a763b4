//! Turning a challenge down.

use axum::{extract::State, response::Response};

use super::{GameId, answer};
use crate::{
    http::{AppState, headers::Headers, problem::Problem, wire::GameBody},
    service::StoredGame,
};

/// Decline a challenge, or withdraw one's own
#[utoipa::path(
    post, path = "/games/{id}/decline", tag = "players", params(GameId),
    responses((status = 200, description = "The game, aborted", body = GameBody)),
)]
pub async fn decline(
    State(app): AppState,
    stored: StoredGame,
    headers: Headers,
) -> Result<Response, Problem> {
    let stored = app.service.decline(stored, &headers.caller(&app).await?).await?;
    Ok(answer::show(headers.view(), &stored, &[]))
}
