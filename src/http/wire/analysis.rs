use serde::Serialize;
use utoipa::ToSchema;

use super::{Cells, Rows, as_list, game::StatusName, listed, reply::ReplyBody};
use crate::{
    board::{Cell, Mark, MoveValue, Outcome, Square},
    opponent::Analysis,
};

#[derive(Serialize, ToSchema)]
#[schema(as = Analysis)]
pub struct AnalysisBody<'a> {
    /// The rows from the top, in `X`, `O` and `_`.
    #[schema(value_type = Vec<String>, examples(json!(["XX_", "_O_", "___"])))]
    board: Rows,
    status: StatusName,
    #[schema(required)]
    turn: Option<Mark>,
    #[schema(required)]
    winner: Option<Mark>,
    #[serde(serialize_with = "as_list")]
    #[schema(value_type = Vec<Cell>, examples(json!([])))]
    winning_cells: Cells,
    /// The move that the opponent would make. Null on a finished board.
    #[schema(required)]
    reply: Option<ReplyBody<'a>>,
    /// Best first: every move in tic-tac-toe, and only the best few on larger boards.
    moves: Vec<MoveValueBody>,
}

#[derive(Serialize, ToSchema)]
struct MoveValueBody {
    cell: Cell,
    #[schema(value_type = String, examples("b2"))]
    square: Square,
    outcome: Outcome,
    /// The moves to the end, this one included, when the winner hurries and the loser delays.
    #[schema(required)]
    plies: Option<u16>,
}

impl<'a> AnalysisBody<'a> {
    pub fn new(analysis: &'a Analysis) -> Self {
        let Analysis { position, standing, move_values, .. } = analysis;
        let variant = position.variant();
        let value = |&MoveValue { cell, outcome, plies }| MoveValueBody {
            cell,
            square: cell.square(variant),
            outcome,
            plies,
        };
        Self {
            board: Rows::of(position.board()),
            status: (*standing).into(),
            turn: standing.turn(),
            winner: standing.winner(),
            winning_cells: listed(position.winning_cells(), variant),
            reply: analysis.reply().map(ReplyBody::from),
            moves: move_values.iter().map(value).collect(),
        }
    }
}
