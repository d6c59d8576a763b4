//! A hint for the side to move.

use axum::{extract::State, response::Response};

use super::GameId;
use crate::{
    http::{AppState, headers::Headers, problem::Problem, wire::AnalysisBody},
    opponent::drawing,
    service::StoredGame,
};

/// Get a hint
///
/// An analysis for the side to move, by the variant's default opponent. In a puzzle it is a right move.
#[utoipa::path(
    get, path = "/games/{id}/hint", tag = "games", params(GameId),
    responses((status = 200, description = "The analysis", body = AnalysisBody)),
)]
pub async fn hint(
    State(app): AppState,
    stored: StoredGame,
    headers: Headers,
) -> Result<Response, Problem> {
    let analysis = app.service.hint(headers.client, &stored).await?;
    Ok(headers.view().show(|| AnalysisBody::new(&analysis, None), || drawing::analysis(&analysis)))
}
