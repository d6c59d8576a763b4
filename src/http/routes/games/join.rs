//! Taking a game's free seat.

use axum::{extract::State, response::Response};
use game::Unauthorized;
use serde::Deserialize;
use utoipa::ToSchema;

use super::{GameId, answer, request::seat};
use crate::{
    http::{
        AppState,
        headers::Headers,
        input::{Input, NameInput, TokenInput},
        problem::Problem,
        wire::GameBody,
    },
    service::StoredGame,
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "Ada"})))]
pub struct Join {
    name: Option<NameInput>,
    token: Option<TokenInput>,
}

/// Take a game's free seat
///
/// A `token` that already holds a seat gets that seat again. A player sends their own token as well, to
/// sit down under their name or to accept a challenge.
#[utoipa::path(
    post, path = "/games/{id}/join", tag = "online", params(GameId), request_body = Join,
    responses((status = 200, description = "The game, with the seat's token in `tokens`", body = GameBody)),
)]
pub async fn join(
    State(app): AppState,
    stored: StoredGame,
    headers: Headers,
    Input(fields): Input<Join>,
) -> Result<Response, Problem> {
    let player = headers.player(&app).await?;
    let Join { name, token } = fields?;
    let token = TokenInput::or_random(token);
    let game = &stored.game;
    // Whoever was not challenged is told that the game is full.
    if player.is_none()
        && game.is_rated()
        && game.seats().free().is_some()
        && game.seats().challenged.is_none()
    {
        return Err(Unauthorized::Guest.into());
    }
    let seat = seat(&token, player.as_ref(), name.as_ref());
    let stored = app.service.join(stored, &headers.caller_as(player.as_ref()), seat).await?;
    Ok(answer::show(headers.view(), &stored, &[token]))
}
