//! Resigning.

use axum::{extract::State, response::Response};
use game::Action;

use super::{AtVersion, GameId, act};
use crate::{
    http::{AppState, headers::Headers, input::Input, problem::Problem, wire::GameBody},
    service::StoredGame,
};

/// Resign
#[utoipa::path(
    post, path = "/games/{id}/resign", tag = "games", params(GameId), request_body = AtVersion,
    responses((status = 200, description = "The ended game", body = GameBody)),
)]
pub async fn resign(
    State(app): AppState,
    stored: StoredGame,
    headers: Headers,
    Input(fields): Input<AtVersion>,
) -> Result<Response, Problem> {
    act(&app, stored, &headers, fields.map(|at| (Action::Resign, at.version))).await
}
