//! A game as server-sent events.

use axum::{
    extract::State,
    response::{Response, sse::Event},
};
use futures_util::{StreamExt, stream};

use super::GameId;
use crate::http::{AppState, events, headers::Headers, problem::Problem};

/// Watch a game
///
/// Events named `game` carry the game as data and its version as id: the present state first, then
/// each change. A slow reader may skip versions. An event `gone` ends the stream on deletion or
/// expiry; after any other end, connect again.
#[utoipa::path(
    get, path = "/games/{id}/events", tag = "games", operation_id = "watchGame", params(GameId),
    responses((status = 200, description = "Server-sent events", body = String, content_type = "text/event-stream")),
)]
pub async fn watch(
    State(app): AppState,
    GameId(id): GameId,
    headers: Headers,
) -> Result<Response, Problem> {
    let caller = headers.caller(&app).await?;
    let (who, watch) = (caller.identity, app.service.watch(id, &caller).await?);
    let games = stream::unfold(watch, async |mut watch| Some((watch.next().await?, watch)));
    let changes = games.map(move |stored| events::game(&stored, who));
    let gone = stream::iter([Ok(Event::default().event("gone").data("{}"))]);
    Ok(events::respond(&app, changes.chain(gone)))
}
