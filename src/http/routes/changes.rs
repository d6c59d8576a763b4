//! Moving, undoing and resigning.

use axum::{extract::State, response::Response};
use serde::{Deserialize, de::DeserializeOwned};
use utoipa::ToSchema;

use super::games::{self, GameId};
use crate::{
    board::Variant,
    game::{Action, Refusal, Request},
    http::{
        App, Shared,
        input::{Given, Input, schema},
        problem::Problem,
        wire::GameBody,
    },
    store::Stored,
};

#[derive(Deserialize, ToSchema)]
#[schema(examples(json!({"cell": 5, "version": 0})))]
struct NewMove {
    #[serde(default, deserialize_with = "Given::even_null")]
    #[schema(schema_with = schema::cell, required)]
    cell: Given,
    /// The version that the player saw. With it, the request is always safe to retry.
    #[schema(value_type = u32, required = false)]
    version: Given,
}

#[derive(Deserialize, ToSchema)]
#[schema(examples(json!({"version": 1})))]
struct AtVersion {
    /// The version that the player saw. With it, the request is always safe to retry.
    #[schema(value_type = u32, required = false)]
    version: Given,
}

/// Make a move
///
/// The move and the computer's reply are one change: both happen, or neither.
#[utoipa::path(
    post, path = "/games/{id}/moves", tag = "games", operation_id = "move", params(GameId), request_body = NewMove,
    security((), ("token" = [])),
    responses((status = 200, description = "The game after the reply", content((GameBody = "application/json"), (String = "text/plain")))),
)]
pub async fn play(State(app): Shared, input: Input) -> Result<Response, Problem> {
    change(&app, &input, |wish: NewMove, variant| {
        Ok((Action::Move(wish.cell.cell(variant)?), wish.version))
    })
    .await
}

/// Take back the last human move and the reply to it
#[utoipa::path(
    post, path = "/games/{id}/undo", tag = "games", params(GameId), request_body = Option<AtVersion>,
    security((), ("token" = [])),
    responses((status = 200, description = "The game without them", content((GameBody = "application/json"), (String = "text/plain")))),
)]
pub async fn undo(State(app): Shared, input: Input) -> Result<Response, Problem> {
    change(&app, &input, |wish: AtVersion, _| Ok((Action::Undo, wish.version))).await
}

/// Resign
#[utoipa::path(
    post, path = "/games/{id}/resign", tag = "games", params(GameId), request_body = Option<AtVersion>,
    security((), ("token" = [])),
    responses((status = 200, description = "The ended game", content((GameBody = "application/json"), (String = "text/plain")))),
)]
pub async fn resign(State(app): Shared, input: Input) -> Result<Response, Problem> {
    change(&app, &input, |wish: AtVersion, _| Ok((Action::Resign, wish.version))).await
}

async fn change<Wish: DeserializeOwned>(
    app: &App,
    input: &Input,
    understand: impl FnOnce(Wish, Variant) -> Result<(Action, Given), Problem>,
) -> Result<Response, Problem> {
    let before = app.game(input).await?;
    let fields = input.fields()?;
    let by = before.game.player(input.token())?;
    let (action, version) = understand(fields.read()?, before.game.settings().variant)?;
    let request = Request { by, action, version: version.whole("version", u64::MAX)? };
    Ok(games::show(input.view(), &commit(app, input, before, &request).await?, None))
}

async fn commit(
    app: &App,
    input: &Input,
    mut stored: Stored,
    request: &Request,
) -> Result<Stored, Problem> {
    if stored.game.repeats(request) {
        return Ok(stored);
    }
    let expected = stored.game.version();
    if let Err(refusal) = stored.game.apply(request) {
        return Err(Problem::refused(refusal, stored));
    }
    let game = app.with_reply(stored.game).await?;
    if let Some(saved) = app.store.replace(stored.id, expected, game).await? {
        return Ok(saved);
    }
    // Another request got there first. It may have been this one's twin.
    let present = app.game(input).await?;
    if present.game.repeats(request) {
        return Ok(present);
    }
    Err(Problem::refused(Refusal::StaleVersion(present.game.version()), present))
}
