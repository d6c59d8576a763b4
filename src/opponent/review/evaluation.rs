use std::cmp::Reverse;

use board::{Cell, Mark, MoveValue, Outcome, Position, Status};
use engine::SearchResult;
use game::SearchSummary;

/// Chances are counted in thousandths.
const CERTAIN: u16 = 1000;
/// How near to 0 or 1 an estimate may come. The ends are for proofs.
const MARGIN: u16 = 6;
const DOUBTFUL_FALL: u16 = 150;
/// Below this, a harder search may prove a loss.
const POOR: u16 = 500;

/// What a position is worth to the side to move, if play follows `line`.
#[derive(Clone, Debug)]
pub struct Evaluation {
    pub outcome: Outcome,
    /// To the last move of a win or a loss. Empty once the game is over.
    pub line: Vec<Cell>,
    chance: u16,
    depth: u32,
    nodes: u64,
}

impl Evaluation {
    pub const UNKNOWN: Self = Self::proved(Outcome::Unknown, Vec::new());

    pub const fn proved(outcome: Outcome, line: Vec<Cell>) -> Self {
        let chance = match outcome {
            Outcome::Win => CERTAIN,
            Outcome::Draw | Outcome::Unknown => CERTAIN / 2,
            Outcome::Loss => 0,
        };
        Self { outcome, chance, depth: line.len() as u32, nodes: 0, line }
    }

    /// The value of a finished game, or of any position in tic-tac-toe.
    pub fn exact(position: &Position) -> Option<Self> {
        match position.status() {
            Status::Won { .. } => Some(Self::proved(Outcome::Loss, Vec::new())),
            Status::Draw => Some(Self::proved(Outcome::Draw, Vec::new())),
            Status::Playing { turn } => {
                let values = workshop::move_values(position.tictactoe_index()?);
                let is_best = |value: &&MoveValue| {
                    (value.outcome, value.plies) == (values[0].outcome, values[0].plies)
                };
                // A side that has lost still blocks, as a person would.
                let blocks = |cell| position.board().completes_line(cell, turn.other());
                let best = values
                    .iter()
                    .take_while(is_best)
                    .min_by_key(|value| Reverse(blocks(value.cell)))?;
                let mut next = position.clone();
                next.play(best.cell).ok()?;
                Some(Self::of_move(best.cell, &Self::exact(&next)?))
            }
        }
    }

    /// The value of playing `cell`, from that of the position that it leads to.
    pub fn of_move(cell: Cell, next: &Self) -> Self {
        Self {
            outcome: for_the_other_side(next.outcome),
            line: [cell].into_iter().chain(next.line.iter().copied()).collect(),
            chance: CERTAIN - next.chance,
            depth: next.depth + 1,
            nodes: next.nodes,
        }
    }

    /// The value of the position after `cell`, if this is a win or a loss that goes that way.
    pub fn after(&self, cell: Cell) -> Option<Self> {
        let is_decided = matches!(self.outcome, Outcome::Win | Outcome::Loss);
        let rest = self.line.strip_prefix(&[cell]).filter(|_| is_decided)?;
        Some(Self {
            nodes: self.nodes,
            ..Self::proved(for_the_other_side(self.outcome), rest.to_vec())
        })
    }

    /// The better of two for the side to move, and this one if they are equal. The winner hurries
    /// and the loser delays.
    pub fn or_better(self, other: Self) -> Self {
        let rank = |value: &Self| match value.outcome {
            Outcome::Win => (value.chance, -(value.line.len() as isize)),
            Outcome::Loss => (value.chance, value.line.len() as isize),
            Outcome::Draw | Outcome::Unknown => (value.chance, 0),
        };
        if rank(&other) > rank(&self) { other } else { self }
    }

    /// For a position in which other moves may be better still.
    pub fn unproved(self) -> Self {
        Self { outcome: Outcome::Unknown, ..self }
    }

    pub const fn falls_short_of(&self, best: &Self) -> bool {
        self.chance + DOUBTFUL_FALL <= best.chance
    }

    pub const fn is_poor(&self) -> bool {
        self.chance < POOR
    }

    /// More often than not, a few million positions prove such a one lost.
    pub const fn is_hopeless(&self) -> bool {
        self.chance <= MARGIN
    }

    /// For a move that comes after many better ones have all been refuted.
    pub fn despaired_of(self) -> Self {
        Self { chance: MARGIN, ..self }
    }

    /// The expected score of `mark`, from 0 to 1, when it is `mover`'s turn.
    pub fn chance_of(&self, mark: Mark, mover: Mark) -> f64 {
        let chance = if mark == mover { self.chance } else { CERTAIN - self.chance };
        f64::from(chance) / f64::from(CERTAIN)
    }

    pub fn summary(&self) -> SearchSummary {
        let (depth, nodes, forced_win) = (self.depth, self.nodes, self.outcome == Outcome::Win);
        SearchSummary { depth, nodes, forced_win, line: self.line.as_slice().into() }
    }
}

impl From<SearchResult> for Evaluation {
    fn from(found: SearchResult) -> Self {
        let (outcome, depth, nodes) = (found.outcome(), found.depth, found.nodes);
        let mut evaluation = Self { depth, nodes, ..Self::proved(outcome, found.line) };
        if outcome == Outcome::Unknown {
            let estimate = (found.expected_score * f32::from(CERTAIN)).round() as u16;
            evaluation.chance = estimate.clamp(MARGIN, CERTAIN - MARGIN);
        }
        evaluation
    }
}

const fn for_the_other_side(outcome: Outcome) -> Outcome {
    match outcome {
        Outcome::Win => Outcome::Loss,
        Outcome::Loss => Outcome::Win,
        Outcome::Draw | Outcome::Unknown => outcome,
    }
}
