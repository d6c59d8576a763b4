//! The list of puzzles.

use axum::{extract::State, response::Response};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::{
    http::{
        AppState,
        input::{Query, VariantInput},
        view,
        wire::PuzzlesBody,
    },
    opponent::Puzzle,
};

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct PuzzleFilter {
    /// `tictactoe`, `gomoku` or `renju`.
    #[param(value_type = String, required = false)]
    variant: Option<VariantInput>,
    /// How many moves of the player's own the win takes.
    #[param(nullable = false)]
    win_in: Option<u32>,
    /// A shape in the solution, such as `four-three`.
    #[param(nullable = false)]
    theme: Option<String>,
}

/// List the puzzles, easiest first
///
/// To play one, start a game with its id as `puzzle`.
#[utoipa::path(
    get, path = "/puzzles", tag = "coach", operation_id = "listPuzzles", params(PuzzleFilter),
    responses((status = 200, description = "The puzzles", body = PuzzlesBody)),
)]
pub async fn list(State(app): AppState, Query(filter): Query<PuzzleFilter>) -> Response {
    let puzzles = app.service.roster.puzzles().all().iter().filter(|puzzle| filter.admits(puzzle));
    view::json(&puzzles.collect::<PuzzlesBody>())
}

impl PuzzleFilter {
    fn admits(&self, Puzzle { goal, variant, themes, .. }: &Puzzle) -> bool {
        let has_theme =
            |theme: &str| themes.iter().any(|own| own.eq_ignore_ascii_case(theme.trim()));
        self.variant.is_none_or(|VariantInput(wanted)| wanted == *variant)
            && self.win_in.is_none_or(|wanted| wanted == u32::from(goal.win_in))
            && self.theme.as_deref().is_none_or(has_theme)
    }
}
