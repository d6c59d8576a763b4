//! A bot's answers, each under the board that it was asked about.

use std::collections::BTreeMap;

use board::{CellMask, Mark, TicTacToeIndex};
use serde::{Deserialize, Deserializer, de};
use serde_json::{Map, Value};
use text::{excerpt, one_line};
use utoipa::ToSchema;
use workshop::{Answer, Fault, FaultKind, mover};

const MAX_DETAIL: usize = 400;

#[derive(Default)]
pub struct AnswersInput(pub BTreeMap<TicTacToeIndex, Vec<Answer>>);

/// A cell from 1, all the cells that the bot might play, or its failure to move.
#[derive(Deserialize, ToSchema)]
#[serde(untagged)]
#[schema(as = Answer)]
pub enum AnswerInput {
    #[schema(value_type = i64)]
    Cell(Whole),
    #[schema(value_type = Vec<i64>)]
    Cells(Vec<Whole>),
    Fault(FaultInput),
}

/// A failure to move, which loses the game.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = FaultyAnswer)]
pub struct FaultInput {
    /// `crash`, `illegal_move` or `timeout`.
    #[schema(value_type = String)]
    fault: FaultKind,
    /// What happened, for the report.
    detail: Option<String>,
    /// The cells that it might play instead, where it fails only by chance.
    #[serde(default)]
    #[schema(value_type = Vec<i64>)]
    cells: Vec<Whole>,
}

/// A number that is no cell is still an answer, and an illegal move. It may be written as 5.0.
#[derive(Deserialize)]
#[serde(try_from = "f64")]
pub struct Whole(i64);

impl TryFrom<f64> for Whole {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        if number.fract() == 0.0 { Ok(Self(number as i64)) } else { Err("it has a fraction") }
    }
}

impl<'de> Deserialize<'de> for AnswersInput {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entry = |(board, given): (String, Value)| {
            let position = position(&board).ok_or_else(|| {
                format!(
                    "\"{}\" is no board with a move to make. A board is nine of X, O and _, row by \
                     row, in a game that X began; take each from `ask`",
                    excerpt(&board)
                )
            })?;
            let answers = AnswerInput::deserialize(&given).ok().and_then(AnswerInput::answers);
            answers.map(|answers| (position, answers)).ok_or_else(|| {
                format!(
                    "the answer for {board} must be a cell from 1, a list of one to nine cells, or \
                     {{\"fault\": \"crash\", \"detail\": \"…\"}} with crash, illegal_move or \
                     timeout, and not {}",
                    excerpt(&given.to_string())
                )
            })
        };
        let entries = Map::deserialize(deserializer)?.into_iter().map(entry);
        entries.collect::<Result<_, String>>().map(Self).map_err(de::Error::custom)
    }
}

impl AnswerInput {
    fn answers(self) -> Option<Vec<Answer>> {
        let (cells, fault) = match self {
            Self::Cell(cell) => (vec![cell], None),
            Self::Cells(cells) => (cells, None),
            Self::Fault(FaultInput { fault, detail, cells }) => {
                let detail = detail.as_deref().unwrap_or("It gave no move.");
                (cells, Some(Fault::new(fault, one_line(detail, MAX_DETAIL))))
            }
        };
        let is_fit = cells.len() <= 9 && (fault.is_some() || !cells.is_empty());
        let numbers = cells.into_iter().map(|Whole(number)| Answer::Number(number));
        is_fit.then(|| fault.map(Answer::Failed).into_iter().chain(numbers).collect())
    }
}

/// `board` is as in `X___O___X`.
fn position(board: &str) -> Option<TicTacToeIndex> {
    let letters: &[u8; 9] = board.as_bytes().try_into().ok()?;
    let cells = |letter: char| -> CellMask {
        CellMask::ALL.cells().filter(|cell| char::from(letters[cell.index()]) == letter).collect()
    };
    let me = Mark::at_ply(9 - cells('_').len());
    TicTacToeIndex::new(cells(me.letter()), cells(me.other().letter()))
        .filter(|&position| position.blanks() == cells('_') && mover(position) == me)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::board_text;

    #[test]
    fn just_the_boards_that_can_be_asked_about_are_read() {
        let letter = |code: usize, cell: usize| ["X", "O", "_", "x"][code >> (2 * cell) & 3];
        let boards = (0..1 << 18).map(|code| String::from_iter((0..9).map(|it| letter(code, it))));
        let read = boards.filter_map(|board| Some((board_text(position(&board)?), board)));
        assert_eq!(read.inspect(|(ours, given)| assert_eq!(ours, given)).count(), 4520);
    }
}
