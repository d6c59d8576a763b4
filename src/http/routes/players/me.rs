//! What only the bearer of a player's token can do.

use axum::{
    extract::State,
    http::StatusCode,
    response::{Response, sse::Event},
};
use futures_util::{StreamExt, stream};
use game::Unauthorized;
use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;

use super::NamedPlayer;
use crate::{
    http::{
        AppState, events,
        headers::Headers,
        input::{Input, TokenInput},
        problem::Problem,
        view,
        wire::{ProfileBody, RegistrationBody},
    },
    service::GameNews,
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({})))]
pub struct NewToken {
    secret: Option<TokenInput>,
}

/// Read the player whose token is sent
#[utoipa::path(
    get, path = "/players/me", tag = "players", operation_id = "getMe", security(("token" = [])),
    responses((status = 200, description = "The player", body = ProfileBody)),
)]
pub async fn read(State(app): AppState, headers: Headers) -> Result<Response, Problem> {
    Ok(super::read(NamedPlayer(headers.me(&app).await?)).await)
}

/// Delete the player
///
/// They resign what they are playing. Their unrated games against the computer go, and their name
/// leaves the rest.
#[utoipa::path(
    delete, path = "/players/me", tag = "players", operation_id = "deleteMe", security(("token" = [])),
    responses((status = 204, description = "The player is gone, and the name is free")),
)]
pub async fn delete(State(app): AppState, headers: Headers) -> Result<StatusCode, Problem> {
    app.service.retire(&headers.me(&app).await?).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Replace the player's token
#[utoipa::path(
    post, path = "/players/me/token", tag = "players", operation_id = "renewToken", request_body = NewToken, security(("token" = [])),
    responses((status = 200, description = "The new token. The old one has stopped working", body = RegistrationBody)),
)]
pub async fn renew_token(
    State(app): AppState,
    headers: Headers,
    Input(fields): Input<NewToken>,
) -> Result<Response, Problem> {
    let old = headers.token().ok_or(Unauthorized::Guest)?;
    let (player, token) =
        app.service.renew_token(old, &TokenInput::or_random(fields?.secret)).await?;
    Ok(view::json(&RegistrationBody::new(&player, &token)))
}

/// Watch all of the player's games
///
/// An event named `game`, with `you`, for each open game and challenge, and then for each change to
/// any of their games. An event `gone` has the `id` of one that was deleted or has expired.
#[utoipa::path(
    get, path = "/players/me/events", tag = "players", operation_id = "watchMe", security(("token" = [])),
    responses((status = 200, description = "Server-sent events", body = String, content_type = "text/event-stream")),
)]
pub async fn watch(State(app): AppState, headers: Headers) -> Result<Response, Problem> {
    let player = headers.me(&app).await?;
    let (who, watch) = (player.identity(), app.service.watch_player(player).await?);
    let news = stream::unfold(watch, async |mut watch| Some((watch.next().await?, watch)));
    let told = news.map(move |news| match news {
        GameNews::Changed(stored) => events::game(&stored, who),
        GameNews::Gone(id) => Event::default().event("gone").json_data(json!({"id": id})),
    });
    // Some clients and proxies show nothing of an answer until its body has begun.
    let greeting = stream::iter([Ok(Event::default().comment(""))]);
    Ok(events::respond(&app, greeting.chain(told)))
}
