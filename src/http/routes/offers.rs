//! Draws, takebacks and rematches.

use axum::{extract::State, response::Response};
use game::{Action, Request};
use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{
    changes::{AtVersion, change},
    games::GameId,
};
use crate::{
    http::{
        AppState,
        headers::Headers,
        input::{Input, Query},
        problem::Problem,
        wire::{GameBody, OfferName},
    },
    store::Stored,
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"kind": "draw"})))]
pub struct NewOffer {
    kind: OfferName,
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
    stored: Stored,
    headers: Headers,
    Input(fields): Input<NewOffer>,
) -> Result<Response, Problem> {
    let by = stored.game.authorize(headers.token())?;
    let NewOffer { kind, version } = fields?;
    let action = match kind {
        OfferName::Draw => Action::OfferDraw,
        OfferName::Takeback => Action::OfferTakeback,
        OfferName::Rematch => Action::OfferRematch(Uuid::new_v4()),
    };
    change(&app, stored, &headers, Request { by, action, version }).await
}

/// Withdraw one's own offer, or decline the other side's
#[utoipa::path(
    delete, path = "/games/{id}/offers", tag = "online", operation_id = "closeOffer", params(GameId, AtVersion),
    responses((status = 200, description = "The game without the offer", body = GameBody)),
)]
pub async fn close(
    State(app): AppState,
    stored: Stored,
    headers: Headers,
    query: Result<Query<AtVersion>, Problem>,
) -> Result<Response, Problem> {
    let by = stored.game.authorize(headers.token())?;
    let Query(AtVersion { version }) = query?;
    change(&app, stored, &headers, Request { by, action: Action::CloseOffer, version }).await
}
