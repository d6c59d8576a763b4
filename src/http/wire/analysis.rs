use board::{Cell, Mark, MoveValue, Outcome, Square};
use engine::Solution;
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    board_rows, effect::EffectBody, reply::ReplyBody, status::StatusName, variant::ForbiddenBody,
};
use crate::opponent::{AnalysedMove, Analysis};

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
    moves: Vec<MoveValueBody<'a>>,
    /// The win that the other side would have if the side to move passed, if one is found.
    #[schema(required)]
    threat: Option<&'a [Cell]>,
    /// Null without `solve`.
    #[schema(required)]
    solution: Option<SolutionBody<'a>>,
    /// Only where the question was not taken at its word: what was done instead, and why.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    note: Option<&'a str>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = MoveValue)]
struct MoveValueBody<'a> {
    cell: Cell,
    square: Square,
    outcome: Outcome,
    /// The moves to the end, this one included, when the winner hurries and the loser delays.
    #[schema(required)]
    plies: Option<u16>,
    /// With `lines`: X's expected score after the move, from 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    chance: Option<f64>,
    /// With `lines`: the expected play from this move on.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    line: Option<&'a [Cell]>,
    /// Where five in a row wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    effect: Option<EffectBody>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Solution)]
struct SolutionBody<'a> {
    result: SolutionResult,
    /// The win, to its five. Empty for any other result.
    line: &'a [Cell],
}

/// `none`: it is proved that there is no such win. `unknown`: time ran out.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum SolutionResult {
    Win,
    None,
    Unknown,
}

impl<'a> From<&'a Solution> for SolutionBody<'a> {
    fn from(solution: &'a Solution) -> Self {
        match solution {
            Solution::Win(line) => Self { result: SolutionResult::Win, line },
            Solution::None => Self { result: SolutionResult::None, line: &[] },
            Solution::Unknown => Self { result: SolutionResult::Unknown, line: &[] },
        }
    }
}

impl<'a> AnalysisBody<'a> {
    pub fn new(analysis: &'a Analysis, note: Option<&'a str>) -> Self {
        let Analysis { position, status, moves, threat, solution, .. } = analysis;
        let variant = position.variant();
        let value = |AnalysedMove { value, effect, outlook }: &'a AnalysedMove| {
            let MoveValue { cell, outcome, plies } = *value;
            let (chance, line) =
                outlook.as_ref().map(|(chance, line)| (*chance, &line[..])).unzip();
            let (square, effect) = (cell.square(variant), effect.as_deref().map(EffectBody::from));
            MoveValueBody { cell, square, outcome, plies, chance, line, effect }
        };
        Self {
            board: board_rows(position.board()),
            status: (*status).into(),
            turn: status.turn(),
            winner: status.winner(),
            winning_cells: position.winning_cells().cells(variant).collect(),
            forbidden: status.turn().map(|_| ForbiddenBody::all(position)).unwrap_or_default(),
            reply: analysis.reply().map(ReplyBody::from),
            moves: moves.iter().map(value).collect(),
            threat: threat.as_deref(),
            solution: solution.as_ref().map(SolutionBody::from),
            note,
        }
    }
}
