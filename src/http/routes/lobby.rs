//! The games that wait for a stranger.

use axum::{extract::State, response::Response};

use super::opponents::VariantFilter;
use crate::http::{AppState, input::Query, problem::Problem, view, wire::LobbyBody};

/// List the games that wait for a stranger
///
/// At most 100. A game is listed while its creator watches it or reads it with their token, and for
/// a minute after.
#[utoipa::path(
    get, path = "/lobby", tag = "online", params(VariantFilter),
    responses((status = 200, description = "The games", body = LobbyBody)),
)]
pub async fn lobby(
    State(app): AppState,
    Query(filter): Query<VariantFilter>,
) -> Result<Response, Problem> {
    let games = app.service.lobby(filter.variant()).await?;
    Ok(view::negotiated(view::json(&LobbyBody::new(&games))))
}
