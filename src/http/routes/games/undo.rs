//! Taking back a move against the computer.

use axum::{extract::State, response::Response};
use game::Action;

use super::{AtVersion, GameId, act};
use crate::{
    http::{AppState, headers::Headers, input::Input, problem::Problem, wire::GameBody},
    service::StoredGame,
};

/// Take back the last human move and the reply to it
#[utoipa::path(
    post, path = "/games/{id}/undo", tag = "games", params(GameId), request_body = AtVersion,
    responses((status = 200, description = "The game without them", body = GameBody)),
)]
pub async fn undo(
    State(app): AppState,
    stored: StoredGame,
    headers: Headers,
    Input(fields): Input<AtVersion>,
) -> Result<Response, Problem> {
    act(&app, stored, &headers, fields.map(|at| (Action::Undo, at.version))).await
}
