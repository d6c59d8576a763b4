//! Finding a game that waits, and taking its free seat.

use axum::{extract::State, response::Response};
use game::{Seat, SeatToken};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{
    games::{self, GameId},
    opponents::VariantFilter,
};
use crate::{
    http::{
        AppState,
        headers::Headers,
        input::{Input, NameInput, Query, TokenInput},
        problem::Problem,
        view,
        wire::{GameBody, LobbyBody},
    },
    store::{self, Stored},
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "Ada"})))]
pub struct Join {
    name: Option<NameInput>,
    token: Option<TokenInput>,
}

/// List the games that wait for a stranger
///
/// The newest 100. A game leaves the list when it is joined or deleted, or after ten minutes.
#[utoipa::path(
    get, path = "/lobby", tag = "online", params(VariantFilter),
    responses((status = 200, description = "The games", body = LobbyBody)),
)]
pub async fn lobby(
    State(app): AppState,
    Query(filter): Query<VariantFilter>,
) -> Result<Response, Problem> {
    let games = app.store.lobby(filter.variant()).await?;
    Ok(view::negotiated(view::json(&LobbyBody::new(&games))))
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
    mut stored: Stored,
    headers: Headers,
    Input(fields): Input<Join>,
) -> Result<Response, Problem> {
    let Join { name, token } = fields?;
    let token = token.map_or_else(SeatToken::random, |TokenInput(token)| token);
    let seat = Seat::new(&token, name.and_then(|NameInput(name)| name));
    while !stored.game.has_seated(&seat) {
        games::check_precondition(&headers, &stored)?;
        let mut game = stored.game.clone();
        if let Err(refusal) = game.join(seat.clone(), store::now()) {
            return Err(Problem::refused(refusal, stored));
        }
        stored = match app.store.replace(&stored, game).await? {
            Some(saved) => saved,
            None => app.game(stored.id).await?,
        };
    }
    Ok(games::show_with_tokens(headers.view(), &stored, &[token]))
}
