//! Making a move, and listing them.

use axum::{extract::State, response::Response};
use game::Action;
use serde::Deserialize;
use utoipa::ToSchema;

use super::{GameId, act};
use crate::{
    http::{
        AppState,
        headers::Headers,
        input::{CellInput, Input},
        problem::Problem,
        wire::{GameBody, MovesBody},
    },
    opponent::drawing,
    service::{JobKind, StoredGame},
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"cell": 5})))]
pub struct NewMove {
    cell: CellInput,
    /// The version that the player saw. With it, the request is always safe to retry.
    version: Option<u64>,
}

/// Make a move
///
/// The move and the computer's reply are one change: both happen, or neither.
#[utoipa::path(
    post, path = "/games/{id}/moves", tag = "games", operation_id = "move", params(GameId), request_body = NewMove,
    responses((status = 200, description = "The game after the reply", body = GameBody)),
)]
pub async fn play(
    State(app): AppState,
    stored: StoredGame,
    headers: Headers,
    Input(fields): Input<NewMove>,
) -> Result<Response, Problem> {
    let variant = stored.game.variant();
    let wish =
        fields.and_then(|NewMove { cell, version }| Ok((Action::Move(cell.on(variant)?), version)));
    act(&app, stored, &headers, wish).await
}

/// List a game's moves, with the reason for each of the computer's
#[utoipa::path(
    get, path = "/games/{id}/moves", tag = "games", operation_id = "listMoves", params(GameId),
    responses((status = 200, description = "Every move", body = MovesBody)),
)]
pub async fn list(
    State(app): AppState,
    stored: StoredGame,
    headers: Headers,
) -> Result<Response, Problem> {
    let (variant, opponent) = (stored.game.variant(), &stored.settings.opponent);
    let is_quick = opponent.as_ref().is_none_or(|computer| computer.explains_quickly(variant));
    let ticket = JobKind::Slow.by(headers.client);
    let list = move || {
        let as_text = || drawing::moves(&stored.game, &stored.settings);
        headers.view().show(|| MovesBody::new(&stored), as_text)
    };
    Ok(if is_quick { list() } else { app.service.jobs.run(ticket, list).await? })
}
