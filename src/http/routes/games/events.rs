//! A game as server-sent events.

use std::time::Duration;

use axum::{
    extract::State,
    response::{
        IntoResponse, Response, Sse,
        sse::{Event, KeepAlive},
    },
};
use futures_util::{StreamExt, stream};

use super::GameId;
use crate::http::{AppState, headers::Headers, problem::Problem, wire::GameBody};

const KEEP_ALIVE: Duration = Duration::from_secs(15);
/// How soon a browser connects again.
const RETRY: Duration = Duration::from_secs(1);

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
    let watch = app.service.watch(id, &headers.caller()).await?;
    let token = headers.token().map(str::to_owned);
    let games = stream::unfold(watch, async |mut watch| Some((watch.next().await?, watch)));
    let changes = games.map(move |stored| {
        let you = token.as_ref().and_then(|token| stored.game.seats().mark_of(token));
        let event = Event::default().event("game").id(stored.game.version().to_string());
        event.retry(RETRY).json_data(GameBody::new(&stored).seen_by(you))
    });
    let gone = stream::iter([Ok(Event::default().event("gone").data("{}"))]);
    let events = changes.chain(gone).take_until(app.stopping.child_token().cancelled_owned());
    let events = Sse::new(events).keep_alive(KeepAlive::new().interval(KEEP_ALIVE));
    // Without this header, nginx holds the events back.
    Ok(([("x-accel-buffering", "no")], events).into_response())
}
