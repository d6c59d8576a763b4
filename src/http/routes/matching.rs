//! One pattern against one board.

use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    board::{Mark, Variant},
    http::{
        input::{Given, Input, schema},
        problem::Problem,
        view,
    },
};

#[derive(Deserialize, ToSchema)]
#[schema(examples(json!({"board": "X_O/_O_/XX_", "pattern": "... ... XX_ 9"})))]
struct Comparison {
    #[schema(schema_with = schema::board, required)]
    board: Given,
    #[schema(schema_with = schema::pattern, required)]
    pattern: Given,
}

#[derive(Serialize, ToSchema)]
#[schema(examples(json!({"matches": true, "move": 9, "specificity": 3})))]
struct Match {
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
    responses((status = 200, description = "Whether they match", body = Match)),
)]
pub async fn compare(input: Input) -> Result<Response, Problem> {
    let comparison: Comparison = input.fields()?.read()?;
    let (board, grid) = (comparison.board.board(Variant::TICTACTOE)?, comparison.pattern.grid()?);
    let matches = grid.matches(&board, Mark::X);
    let r#move = if matches { grid.cell().number().into() } else { -1 };
    Ok(view::json(&Match { matches, r#move, specificity: grid.specificity() }))
}
