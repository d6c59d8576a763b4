//! One pattern against one board.

use axum::response::Response;
use board::{Mark, Variant};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::http::{
    input::{BoardInput, Input, PatternInput},
    problem::Problem,
    view,
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"board": "X_O/_O_/XX_", "pattern": "... ... XX_ 9"})))]
pub struct Comparison {
    board: BoardInput,
    pattern: PatternInput,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Match, examples(json!({"matches": true, "move": 9, "specificity": 3})))]
struct MatchBody {
    matches: bool,
    /// The pattern's move, or -1 where they differ.
    r#move: i32,
    /// How many of the pattern's cells are not `.`.
    specificity: usize,
}

/// Compare one pattern with one 3×3 board
///
/// It goes cell for cell, and does not ask whether the board could arise in play.
#[utoipa::path(
    post, path = "/match", tag = "boards", operation_id = "match", request_body = Comparison,
    responses((status = 200, description = "Whether they match", body = MatchBody)),
)]
pub async fn compare(Input(comparison): Input<Comparison>) -> Result<Response, Problem> {
    let Comparison { board, pattern: PatternInput(grid) } = comparison?;
    let board = board.on(Variant::TICTACTOE)?;
    let matches = grid.matches(&board, Mark::X);
    let r#move = if matches { grid.cell().number().into() } else { -1 };
    Ok(view::json(&MatchBody { matches, r#move, specificity: grid.specificity() }))
}
