//! The choice in a Swap2 opening.

use axum::{extract::State, response::Response};
use game::Action;
use serde::Deserialize;
use utoipa::ToSchema;

use super::{GameId, act};
use crate::{
    http::{
        AppState,
        headers::Headers,
        input::Input,
        problem::Problem,
        wire::{ChoiceName, GameBody},
    },
    service::StoredGame,
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"choice": "X"})))]
pub struct NewChoice {
    choice: ChoiceName,
    /// The version that the player saw. With it, the request is always safe to retry.
    version: Option<u64>,
}

/// Take a mark in a Swap2 opening, or place two more stones
#[utoipa::path(
    post, path = "/games/{id}/choice", tag = "games", params(GameId), request_body = NewChoice,
    responses((status = 200, description = "The game after the choice, and any reply", body = GameBody)),
)]
pub async fn choose(
    State(app): AppState,
    stored: StoredGame,
    headers: Headers,
    Input(fields): Input<NewChoice>,
) -> Result<Response, Problem> {
    let wish = fields.map(|NewChoice { choice, version }| (Action::Choose(choice.into()), version));
    act(&app, stored, &headers, wish).await
}
