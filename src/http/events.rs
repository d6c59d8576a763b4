//! Server-sent events.

use std::time::Duration;

use axum::response::{
    IntoResponse, Response, Sse,
    sse::{Event, KeepAlive},
};
use futures_util::{Stream, StreamExt};
use game::Identity;

use super::{App, wire::GameBody};
use crate::service::StoredGame;

const KEEP_ALIVE: Duration = Duration::from_secs(15);
/// How soon a browser connects again.
const RETRY: Duration = Duration::from_secs(1);

type Made = Result<Event, axum::Error>;

/// The game as `who` sees it.
pub fn game(stored: &StoredGame, who: Identity) -> Made {
    let body = GameBody::new(stored).seen_by(stored.game.seats().place_of(who));
    Event::default().event("game").id(body.version.to_string()).retry(RETRY).json_data(body)
}

/// The stream also ends when the server stops.
pub fn respond(app: &App, events: impl Stream<Item = Made> + Send + 'static) -> Response {
    let events = events.take_until(app.stopping.child_token().cancelled_owned());
    let events = Sse::new(events).keep_alive(KeepAlive::new().interval(KEEP_ALIVE));
    // Without this header, nginx holds the events back.
    ([("x-accel-buffering", "no")], events).into_response()
}
