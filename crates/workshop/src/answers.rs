//! What a program answered, position by position.

use std::collections::BTreeMap;

use board::{Cell, TicTacToeIndex};

use super::{
    Fault, FaultKind,
    strategy::{Behaviour, Strategy},
};

/// A program's move as it gave it, before it is known whether it counts from 0 or from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Number(i64),
    RowAndColumn(i64, i64),
    /// It put its mark on the board.
    Marked(Cell),
    Failed(Fault),
}

impl Answer {
    /// The blank that it names, if numbers count from `base`.
    fn cell(&self, position: TicTacToeIndex, base: u8) -> Result<Cell, Fault> {
        let below = |limit, number: i64| {
            usize::try_from(number).ok()?.checked_sub(base.into()).filter(|&index| index < limit)
        };
        let (index, given) = match *self {
            Self::Number(number) => (below(9, number), number.to_string()),
            Self::RowAndColumn(row, column) => (
                below(3, row).zip(below(3, column)).map(|(row, column)| 3 * row + column),
                format!("row {row} and column {column}"),
            ),
            Self::Marked(cell) => (Some(cell.index()), format!("cell {cell}")),
            Self::Failed(ref fault) => return Err(fault.clone()),
        };
        let problem = match index.map(Cell::from_index) {
            Some(cell) if position.blanks().contains(cell) => return Ok(cell),
            Some(_) => "taken",
            None => "off the board",
        };
        let detail = format!("It chose {given}, counting from {base}, which is {problem}.");
        Err(Fault::new(FaultKind::IllegalMove, detail))
    }
}

/// The different answers in each position that was asked about.
#[derive(Clone, Debug, Default)]
pub struct AnswerTable {
    pub(super) answers: BTreeMap<TicTacToeIndex, Vec<Answer>>,
    /// The number of the top left cell.
    pub base: u8,
}

impl AnswerTable {
    /// Whether the answer is a new one for this position.
    pub(super) fn record(&mut self, position: TicTacToeIndex, answer: Answer) -> bool {
        let known = self.answers.entry(position).or_default();
        let is_new = !known.contains(&answer);
        known.extend(is_new.then_some(answer));
        is_new
    }

    /// How many answers land on blanks if numbers count from `base`.
    pub(super) fn legal_under(&self, base: u8) -> usize {
        let in_position = |&position| self.moves(position, base).flatten().count();
        self.answers.keys().map(in_position).sum()
    }

    /// Whether any answer depends on where numbers count from.
    pub(super) fn has_numbers(&self) -> bool {
        let is_number = |it: &Answer| matches!(it, Answer::Number(_) | Answer::RowAndColumn(..));
        self.answers.values().flatten().any(is_number)
    }

    pub(super) fn fault_at(&self, position: TicTacToeIndex) -> Option<Fault> {
        self.moves(position, self.base).find_map(Result::err)
    }

    fn moves(&self, at: TicTacToeIndex, base: u8) -> impl Iterator<Item = Result<Cell, Fault>> {
        self.answers.get(&at).into_iter().flatten().map(move |answer| answer.cell(at, base))
    }
}

/// No game goes on from a position that was not asked about.
impl Strategy for AnswerTable {
    fn behaviour(&self, position: TicTacToeIndex) -> Behaviour {
        Behaviour {
            cells: self.moves(position, self.base).flatten().collect(),
            can_fail: self.fault_at(position).is_some(),
            ..Behaviour::default()
        }
    }
}
