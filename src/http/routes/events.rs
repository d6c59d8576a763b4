//! A game as server-sent events.

use std::{convert::Infallible, sync::Arc, time::Duration};

use axum::{
    extract::State,
    response::{
        IntoResponse, Response, Sse,
        sse::{Event, KeepAlive},
    },
};
use futures_util::{StreamExt, stream};
use tokio::time::timeout;
use uuid::Uuid;

use super::games::GameId;
use crate::{
    http::{App, Shared, input::Input, problem::Problem, wire::GameBody},
    store::{Notice, Stored, Timestamp, Watch},
};

const KEEP_ALIVE: Duration = Duration::from_secs(15);
/// The least time between two looks at a game that should have expired, or at a store that is down.
const RECHECK: Duration = Duration::from_millis(250);

/// Watch a game
///
/// Events named `game` carry the game as data and its version as id: the present state first, then
/// each change. A slow reader may skip versions. An event `gone` ends the stream on deletion or
/// expiry; after any other end, connect again.
#[utoipa::path(
    get, path = "/games/{id}/events", tag = "games", operation_id = "watchGame", params(GameId),
    responses((status = 200, description = "Server-sent events", body = String, content_type = "text/event-stream")),
)]
pub async fn watch(State(app): Shared, input: Input) -> Result<Response, Problem> {
    let watch = app.store.watch(GameId::of(&input)?);
    let present = app.game(&input).await?;
    let stopping = app.stopping.child_token().cancelled_owned();
    let mut watcher =
        Watcher { app, watch, id: present.id, version: 0, look_again_at: present.expires_at };
    let first = watcher.show(&present).retry(Duration::from_secs(1));
    let changes = stream::unfold(Some(watcher), async |watcher: Option<Watcher>| {
        let mut watcher = watcher?;
        Some(match watcher.next().await {
            Some(change) => (change, Some(watcher)),
            None => (Event::default().event("gone").data("{}"), None),
        })
    });
    let events = stream::iter([first]).chain(changes).take_until(stopping).map(Ok::<_, Infallible>);
    // Without this header, nginx holds the events back.
    Ok((
        [("x-accel-buffering", "no")],
        Sse::new(events).keep_alive(KeepAlive::new().interval(KEEP_ALIVE)),
    )
        .into_response())
}

struct Watcher {
    app: Arc<App>,
    watch: Watch,
    id: Uuid,
    version: u32,
    look_again_at: Timestamp,
}

impl Watcher {
    /// The next change, or `None` once the game is gone.
    async fn next(&mut self) -> Option<Event> {
        loop {
            match timeout(self.look_again_at.remaining().max(RECHECK), self.watch.next()).await {
                Ok(Notice::Changed(stored)) if stored.game.version() > self.version => {
                    return Some(self.show(&stored));
                }
                Ok(Notice::Changed(_)) => {}
                Ok(Notice::Reload) | Err(_) => match Box::pin(self.app.store.load(self.id)).await {
                    Ok(None) => return None,
                    Ok(Some(stored)) if stored.game.version() != self.version => {
                        return Some(self.show(&stored));
                    }
                    Ok(Some(stored)) => self.look_again_at = stored.expires_at,
                    Err(_) => self.look_again_at = Timestamp::now(),
                },
            }
        }
    }

    fn show(&mut self, stored: &Stored) -> Event {
        (self.version, self.look_again_at) = (stored.game.version(), stored.expires_at);
        let event = Event::default().event("game").id(self.version.to_string());
        event.json_data(GameBody::new(stored)).expect("a game has only strings for keys")
    }
}
