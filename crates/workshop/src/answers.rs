//! What a program answered, position by position.

use std::collections::BTreeMap;

use board::{Cell, TicTacToeIndex};

use super::{
    Fault, FaultKind,
    strategy::{Behaviour, Strategy},
};

/// A program's move as it gave it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Number(i64),
    Failed(Fault),
}

impl Answer {
    pub const fn is_timeout(&self) -> bool {
        matches!(self, Self::Failed(Fault { kind: FaultKind::Timeout, .. }))
    }

    /// The blank that it names, if numbers count from `base`.
    fn cell(&self, position: TicTacToeIndex, base: u8) -> Result<Cell, Fault> {
        let number = match self {
            Self::Number(number) => *number,
            Self::Failed(fault) => return Err(fault.clone()),
        };
        let index = usize::try_from(number).ok().and_then(|it| it.checked_sub(base.into()));
        let problem = match index.filter(|&index| index < 9).map(Cell::from_index) {
            Some(cell) if position.blanks().contains(cell) => return Ok(cell),
            Some(_) => "taken",
            None => "off the board",
        };
        let detail = format!("It chose {number}, counting from {base}, which is {problem}.");
        Err(Fault::new(FaultKind::IllegalMove, detail))
    }
}

/// The answers in each position that was asked about.
#[derive(Clone, Debug, Default)]
pub struct AnswerTable {
    pub(super) answers: BTreeMap<TicTacToeIndex, Vec<Answer>>,
    /// The number of the top left cell.
    pub base: u8,
}

impl AnswerTable {
    pub(super) const fn new(base: u8) -> Self {
        Self { answers: BTreeMap::new(), base }
    }

    pub(super) fn has(&self, position: TicTacToeIndex) -> bool {
        self.answers.contains_key(&position)
    }

    /// Whether it may play more than one cell in some position.
    pub fn has_ties(&self) -> bool {
        self.answers.keys().any(|&position| self.behaviour(position).cells.len() > 1)
    }

    pub(super) fn has_legal_move(&self) -> bool {
        self.answers.keys().any(|&position| self.moves(position).any(|cell| cell.is_ok()))
    }

    pub(super) fn fault_at(&self, position: TicTacToeIndex) -> Option<Fault> {
        self.moves(position).find_map(Result::err)
    }

    fn moves(&self, at: TicTacToeIndex) -> impl Iterator<Item = Result<Cell, Fault>> {
        self.answers.get(&at).into_iter().flatten().map(move |answer| answer.cell(at, self.base))
    }
}

/// No game goes on from a position that was not asked about.
impl Strategy for AnswerTable {
    fn behaviour(&self, position: TicTacToeIndex) -> Behaviour {
        Behaviour {
            cells: self.moves(position).flatten().collect(),
            can_fail: self.fault_at(position).is_some(),
            ..Behaviour::default()
        }
    }
}
