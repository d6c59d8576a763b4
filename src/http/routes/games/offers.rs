//! Draws, takebacks and rematches.

use axum::{extract::State, response::Response};
use game::Action;
use serde::Deserialize;
use utoipa::ToSchema;

use super::{AtVersion, GameId, act};
use crate::{
    http::{
        AppState,
        headers::Headers,
        input::{Input, Query},
        problem::Problem,
        wire::{GameBody, OfferName},
    },
    service::StoredGame,
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"kind": "draw"})))]
pub struct NewOffer {
    kind: OfferName,
    /// Only accept. If the other side's offer has gone, the request is refused and makes none.
    accept: Option<bool>,
    /// The version that the player saw. With it, the request is always safe to retry.
    version: Option<u64>,
}

/// Make an offer, or accept the other side's of that kind
#[utoipa::path(
    post, path = "/games/{id}/offers", tag = "online", operation_id = "offer", params(GameId), request_body = NewOffer,
    responses((status = 200, description = "The game with the offer, or after it", body = GameBody)),
)]
pub async fn make(
    State(app): AppState,
    stored: StoredGame,
    headers: Headers,
    Input(fields): Input<NewOffer>,
) -> Result<Response, Problem> {
    let wish = fields.map(|NewOffer { kind, accept, version }| {
        let action = if accept == Some(true) { Action::Accept } else { Action::Offer };
        (action(kind.into()), version)
    });
    act(&app, stored, &headers, wish).await
}

/// Withdraw one's own offer, or decline the other side's
#[utoipa::path(
    delete, path = "/games/{id}/offers", tag = "online", operation_id = "closeOffer", params(GameId, AtVersion),
    responses((status = 200, description = "The game without the offer", body = GameBody)),
)]
pub async fn close(
    State(app): AppState,
    stored: StoredGame,
    headers: Headers,
    query: Result<Query<AtVersion>, Problem>,
) -> Result<Response, Problem> {
    act(&app, stored, &headers, query.map(|Query(at)| (Action::CloseOffer, at.version))).await
}
