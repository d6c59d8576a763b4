//! Moving, undoing and resigning, and the one way in which a player's change is made.

use axum::{extract::State, response::Response};
use game::{Action, Request};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::games::{self, GameId};
use crate::{
    http::{
        App, AppState,
        headers::Headers,
        input::{CellInput, Input},
        problem::Problem,
        wire::{ChoiceName, GameBody},
    },
    store::{self, Stored},
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"cell": 5})))]
pub struct NewMove {
    cell: CellInput,
    /// The version that the player saw. With it, the request is always safe to retry.
    version: Option<u64>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"choice": "X"})))]
pub struct NewChoice {
    choice: ChoiceName,
    /// The version that the player saw. With it, the request is always safe to retry.
    version: Option<u64>,
}

#[derive(Deserialize, ToSchema, IntoParams)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({})))]
#[into_params(parameter_in = Query)]
pub struct AtVersion {
    /// The version that the player saw. With it, the request is always safe to retry.
    pub version: Option<u64>,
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
    stored: Stored,
    headers: Headers,
    Input(fields): Input<NewMove>,
) -> Result<Response, Problem> {
    let by = stored.game.authorize(headers.token())?;
    let NewMove { cell, version } = fields?;
    let action = Action::Move(cell.on(stored.game.variant())?);
    change(&app, stored, &headers, Request { by, action, version }).await
}

/// Take a mark in a Swap2 opening, or place two more stones
#[utoipa::path(
    post, path = "/games/{id}/choice", tag = "games", params(GameId), request_body = NewChoice,
    responses((status = 200, description = "The game after the choice, and any reply", body = GameBody)),
)]
pub async fn choose(
    State(app): AppState,
    stored: Stored,
    headers: Headers,
    Input(fields): Input<NewChoice>,
) -> Result<Response, Problem> {
    let by = stored.game.authorize(headers.token())?;
    let NewChoice { choice, version } = fields?;
    change(&app, stored, &headers, Request { by, action: Action::Choose(choice.into()), version })
        .await
}

/// Take back the last human move and the reply to it
#[utoipa::path(
    post, path = "/games/{id}/undo", tag = "games", params(GameId), request_body = AtVersion,
    responses((status = 200, description = "The game without them", body = GameBody)),
)]
pub async fn undo(
    State(app): AppState,
    stored: Stored,
    headers: Headers,
    Input(fields): Input<AtVersion>,
) -> Result<Response, Problem> {
    let by = stored.game.authorize(headers.token())?;
    let request = Request { by, action: Action::Undo, version: fields?.version };
    change(&app, stored, &headers, request).await
}

/// Resign
#[utoipa::path(
    post, path = "/games/{id}/resign", tag = "games", params(GameId), request_body = AtVersion,
    responses((status = 200, description = "The ended game", body = GameBody)),
)]
pub async fn resign(
    State(app): AppState,
    stored: Stored,
    headers: Headers,
    Input(fields): Input<AtVersion>,
) -> Result<Response, Problem> {
    let by = stored.game.authorize(headers.token())?;
    let request = Request { by, action: Action::Resign, version: fields?.version };
    change(&app, stored, &headers, request).await
}

/// Plays on a copy and saves it if the stored game is unchanged. If another change came first, the
/// request is judged again by the game as that left it.
pub async fn change(
    app: &App,
    mut stored: Stored,
    headers: &Headers,
    mut request: Request,
) -> Result<Response, Problem> {
    while !stored.game.repeats(&request) {
        games::check_precondition(headers, &stored)?;
        let mut game = stored.game.clone();
        if let Err(refusal) = game.apply(&request, store::now()) {
            return Err(Problem::refused(refusal, stored));
        }
        let game = app.with_reply(game, &stored.opponent).await?;
        if let Some(saved) = app.store.replace(&stored, game).await? {
            return Ok(games::show(headers.view(), &saved));
        }
        // Even without a version, these were meant for the board as it stood.
        if matches!(request.action, Action::Move(_) | Action::Choose(_) | Action::Undo) {
            request.version.get_or_insert(stored.game.version().into());
        }
        stored = app.game(stored.id).await?;
        // The change that came first may have swapped the marks.
        request.by = stored.game.authorize(headers.token())?;
    }
    Ok(games::show(headers.view(), &stored))
}
