//! Taking a game's free seat.

use axum::{extract::State, response::Response};
use game::{Seat, SeatToken};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{GameId, answer};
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
/// A `token` that already holds a seat gets that seat again.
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
    let Join { name, token } = fields?;
    let token = token.map_or_else(SeatToken::random, |TokenInput(token)| token);
    let seat = Seat::new(&token, name.and_then(|NameInput(name)| name));
    let stored = app.service.join(stored, &headers.caller(), seat).await?;
    Ok(answer::show(headers.view(), &stored, &[token]))
}
