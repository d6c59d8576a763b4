//! Who there is to play.

use axum::{extract::State, response::Response};
use board::Variant;
use engine::Level;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::http::{
    AppState,
    input::{Query, VariantInput},
    view,
};

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct VariantFilter {
    /// Keeps those for this board: `tictactoe`, `gomoku`, or sizes such as `4,4,3`.
    #[param(value_type = String, required = false)]
    variant: Option<VariantInput>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Opponents)]
struct OpponentsBody<'a> {
    opponents: Vec<OpponentBody<'a>>,
    levels: Vec<LevelRating>,
}

/// A level of `search`, and the fixed rating that it has in rated games.
#[derive(Serialize, ToSchema)]
struct LevelRating {
    level: u8,
    rating: u16,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Opponent)]
struct OpponentBody<'a> {
    /// What to send as a game's `opponent`.
    #[schema(examples("classic"))]
    id: &'a str,
    about: &'a str,
}

/// List the computer opponents, weakest first
#[utoipa::path(
    get, path = "/opponents", tag = "games", operation_id = "listOpponents", params(VariantFilter),
    responses((status = 200, description = "The opponents", body = OpponentsBody)),
)]
pub async fn list(State(app): AppState, Query(filter): Query<VariantFilter>) -> Response {
    let opponents = app.service.roster.opponents(filter.variant());
    let opponents = opponents.map(|(id, about)| OpponentBody { id, about }).collect();
    let levels = Level::all().map(|it| LevelRating { level: it.get(), rating: it.rating() });
    view::json(&OpponentsBody { opponents, levels: levels.collect() })
}

impl VariantFilter {
    pub fn variant(&self) -> Option<Variant> {
        self.variant.map(|VariantInput(variant)| variant)
    }
}
