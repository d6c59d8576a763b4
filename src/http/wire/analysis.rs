use board::{Cell, Mark, MoveValue, Outcome, Square};
use serde::Serialize;
use utoipa::ToSchema;

use super::{board_rows, reply::ReplyBody, status::StatusName, variant::ForbiddenBody};
use crate::opponent::Analysis;

#[derive(Serialize, ToSchema)]
#[schema(as = Analysis)]
pub struct AnalysisBody<'a> {
    /// The rows from the top, in `X`, `O` and `_`.
    #[schema(examples(json!(["XX_", "_O_", "___"])))]
    board: Vec<String>,
    status: StatusName,
    #[schema(required)]
    turn: Option<Mark>,
    #[schema(required)]
    winner: Option<Mark>,
    #[schema(examples(json!([])))]
    winning_cells: Vec<Cell>,
    /// Under Renju, while X is to move.
    forbidden: Vec<ForbiddenBody>,
    /// The move that the opponent would make. Null on a finished board.
    #[schema(required)]
    reply: Option<ReplyBody<'a>>,
    /// Best first: every move in tic-tac-toe, and only the best few on larger boards.
    moves: Vec<MoveValueBody>,
    /// Only where the question was not taken at its word: what was done instead, and why.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    note: Option<&'a str>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = MoveValue)]
struct MoveValueBody {
    cell: Cell,
    square: Square,
    outcome: Outcome,
    /// The moves to the end, this one included, when the winner hurries and the loser delays.
    #[schema(required)]
    plies: Option<u16>,
}

impl<'a> AnalysisBody<'a> {
    pub fn new(analysis: &'a Analysis, note: Option<&'a str>) -> Self {
        let Analysis { position, status, move_values, .. } = analysis;
        let variant = position.variant();
        let value = |&MoveValue { cell, outcome, plies }| MoveValueBody {
            cell,
            square: cell.square(variant),
            outcome,
            plies,
        };
        Self {
            board: board_rows(position.board()),
            status: (*status).into(),
            turn: status.turn(),
            winner: status.winner(),
            winning_cells: position.winning_cells().cells(variant).collect(),
            forbidden: status.turn().map(|_| ForbiddenBody::all(position)).unwrap_or_default(),
            reply: analysis.reply().map(ReplyBody::from),
            moves: move_values.iter().map(value).collect(),
            note,
        }
    }
}
