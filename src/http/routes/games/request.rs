//! What the routes of a game take in the same way.

use std::sync::Arc;

use axum::{
    extract::{FromRequestParts, Path},
    http::request::Parts,
};
use game::{Seat, SeatToken};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::{
    http::{
        App,
        input::NameInput,
        problem::{Code, Problem},
    },
    service::{Profile, StoredGame},
};

#[derive(IntoParams)]
#[into_params(names("id"), parameter_in = Path)]
pub struct GameId(
    /// From the answer that created the game.
    #[param(value_type = String, format = "uuid")]
    pub Uuid,
);

#[derive(Deserialize, ToSchema, IntoParams)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({})))]
#[into_params(parameter_in = Query)]
pub struct AtVersion {
    /// The version that the player saw. With it, the request is always safe to retry.
    pub version: Option<u64>,
}

/// A player sits down under their own name, whatever `name` says.
pub fn seat(token: &SeatToken, player: Option<&Profile>, name: Option<&NameInput>) -> Seat {
    match player {
        Some(player) => Seat::registered(token, player.id, player.name.clone()),
        None => Seat::new(token, name.and_then(|name| name.0.clone())),
    }
}

impl<S: Send + Sync> FromRequestParts<S> for GameId {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        let Path(id) = Path::from_request_parts(parts, state).await.map_err(|_| {
            let advice = "A game's id is a UUID. Take it from the answer to POST /games.";
            Code::GameNotFound.because(advice)
        })?;
        Ok(Self(id))
    }
}

/// The game that the path names.
impl FromRequestParts<Arc<App>> for StoredGame {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let GameId(id) = GameId::from_request_parts(parts, app).await?;
        Ok(app.service.game(id).await?)
    }
}
