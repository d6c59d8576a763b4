//! `/games`, with a file for each route below it.

mod answer;
pub mod choice;
pub mod create;
pub mod decline;
pub mod events;
mod export;
pub mod hint;
pub mod import;
pub mod join;
pub mod moves;
mod new_game;
pub mod offers;
mod request;
pub mod resign;
pub mod review;
pub mod undo;

use axum::{
    extract::State,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use utoipa::IntoParams;

use self::{
    answer::{act, draw, etag},
    export::{Format, export},
    request::{AtVersion, GameId},
};
use crate::{
    http::{AppState, headers::Headers, input::Query, problem::Problem, view, wire::GameBody},
    service::StoredGame,
};

/// Other names are let through, since clients add them to get past caches.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct GameQuery {
    /// The game as a record: `moves`, `psq` or `sgf`. Or as a picture: `svg` or `png`.
    #[param(value_type = String, required = false)]
    format: Option<Format>,
    /// For a picture: how many moves it shows.
    #[param(nullable = false)]
    ply: Option<u32>,
}

/// Read a game
///
/// With a player's token, `you` is that player's mark, and a listed game stays in the lobby.
#[utoipa::path(
    get, path = "/games/{id}", tag = "games", operation_id = "getGame",
    params(GameId, GameQuery, ("If-None-Match" = Option<String>, Header, nullable = false, description = "An earlier answer's ETag")),
    responses(
        (status = 200, description = "The game", body = GameBody, headers(("ETag" = String))),
        (status = 304, description = "The game has not changed, and no clock is running"),
    ),
)]
pub async fn read(
    State(app): AppState,
    stored: StoredGame,
    headers: Headers,
    Query(query): Query<GameQuery>,
) -> Result<Response, Problem> {
    if let Some(format) = query.format {
        return Box::pin(export(&app, headers.client, &stored, format, query.ply)).await;
    }
    let (view, you) =
        (headers.view(), stored.game.seats().place_of(headers.caller(&app).await?.identity));
    if you.is_some() {
        app.service.keep_listed(&stored).await;
    }
    let tag = etag(&stored, view, you);
    let response = if headers.holds(&tag) && !stored.game.is_against_the_clock() {
        view::negotiated(StatusCode::NOT_MODIFIED)
    } else {
        view.show(|| GameBody::new(&stored).seen_by(you), || draw(&stored, [None; 2]))
    };
    Ok(([(header::ETAG, tag)], response).into_response())
}

/// Delete a game
///
/// An ended game with `seat` goes once both players have deleted it.
#[utoipa::path(
    delete, path = "/games/{id}", tag = "games", operation_id = "deleteGame", params(GameId),
    responses((status = 204, description = "The caller has let go of the game")),
)]
pub async fn delete(
    State(app): AppState,
    stored: StoredGame,
    headers: Headers,
) -> Result<StatusCode, Problem> {
    app.service.leave(stored, &headers.caller(&app).await?).await?;
    Ok(StatusCode::NO_CONTENT)
}
