//! Playing a puzzle: the defence, the solution, and how far the player has come.

use board::{Cell, Mark, Position};
use engine::{Defence, Engine, Limits, Means, Solution, StopSignal, ThreatSolver};
use game::{Cause, Game, SearchSummary};

use super::PuzzleId;

/// The positions spent on judging a move, and on a threat that those leave open.
const NODES: u64 = 300_000;
const HARD_NODES: u64 = 2_500_000;
/// Those spent on choosing among defences that all hold.
const PREFERENCE_NODES: u64 = 5000;

/// All that a game needs to know of its puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PuzzleGoal {
    pub id: PuzzleId,
    /// How many moves of their own the player has, the winning one included.
    pub win_in: u8,
    /// How many moves were on the board at the start.
    pub start: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzleProgress {
    pub goal: PuzzleGoal,
    pub moves_left: u8,
    pub state: PuzzleState,
    /// Unless it has not failed, or was given up.
    pub failure: Option<PuzzleFailure>,
}

/// `defence`: the reply is proved to hold. `no_threat`: that could not be settled, but the move
/// threatened no win in time by fours and threes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum PuzzleFailure {
    Defence,
    NoThreat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum PuzzleState {
    Solving,
    Solved,
    Failed,
}

impl PuzzleGoal {
    /// The player's.
    pub const fn mark(self) -> Mark {
        Mark::at_ply(self.start as usize)
    }

    /// Needs no search. A reply that ends the puzzle was recorded with no play after it, and with
    /// the depth to which it is proved to hold.
    pub fn progress(self, game: &Game) -> PuzzleProgress {
        let failure = game.history().iter().find_map(|played| match &played.cause {
            Cause::Search { summary, .. } if summary.line.len() == 1 => {
                Some(if summary.depth > 0 {
                    PuzzleFailure::Defence
                } else {
                    PuzzleFailure::NoThreat
                })
            }
            _ => None,
        });
        let (status, position) = (game.status(), game.position());
        let is_in_time = position.ply() < usize::from(self.start) + 2 * usize::from(self.win_in);
        let (state, failure) = match status.winner() {
            Some(winner) if winner == self.mark() && is_in_time => (PuzzleState::Solved, None),
            _ if failure.is_some() || status.is_over() => (PuzzleState::Failed, failure),
            _ => (PuzzleState::Solving, None),
        };
        PuzzleProgress { goal: self, moves_left: self.moves_left(position), state, failure }
    }

    /// For the player, a win that is in time, if one is found. For the computer, a defence that
    /// holds, or else the longest. Both count positions, and so are never cut short.
    pub fn search(self, position: &Position) -> Option<SearchSummary> {
        if position.turn()? == self.mark() { self.hint(position) } else { self.defence(position) }
    }

    fn hint(self, position: &Position) -> Option<SearchSummary> {
        let (moves, mut solver) = (self.moves_left(position).into(), solver(position, HARD_NODES)?);
        let win = |means| solver.win_within(moves, means).into_line();
        let exact = [Means::Threats, Means::AnyMoves].into_iter().find_map(win);
        // The engine tries likely moves first, and so finds some quiet wins far sooner.
        let selective = || {
            let found = Engine::for_nodes(NODES).assess(position, NODES, &[])?;
            let is_in_time = found.forced_win && found.moves[0].plies? < 2 * moves;
            is_in_time.then_some((found.line, found.nodes))
        };
        let (line, nodes) = exact.map(|line| (line, solver.nodes())).or_else(selective)?;
        Some(SearchSummary { depth: line.len() as u32, nodes, forced_win: true, line: line.into() })
    }

    fn defence(self, position: &Position) -> Option<SearchSummary> {
        let (moves, preferred) = (self.moves_left(position).into(), preferred_moves(position));
        let defend = |nodes| {
            let mut solver = solver(position, nodes)?;
            Some((solver.defend(moves, &preferred)?, solver.nodes()))
        };
        let (mut defence, mut nodes) = defend(NODES)?;
        let is_open = matches!(defence, Defence::Unproved(_)) && self.has_threatened(position);
        if is_open {
            (defence, nodes) = defend(HARD_NODES)?;
        }
        let depth = 2 * u32::from(moves) + 1;
        let (depth, line) = match defence {
            Defence::Holds(cell) => (depth, vec![cell]),
            Defence::Loses(line) => (depth, line),
            // Play goes on, until so few moves are left that it can be settled.
            Defence::Unproved(cell) if is_open => {
                (0, vec![cell, *preferred_moves(&position.after(&[cell]).ok()?).first()?])
            }
            Defence::Unproved(cell) => (0, vec![cell]),
        };
        Some(SearchSummary { depth, nodes, forced_win: false, line: line.into() })
    }

    /// Whether the player might win in time by threats, if the computer passed.
    fn has_threatened(self, position: &Position) -> bool {
        let moves = self.moves_left(position).into();
        let solver = position.passed().and_then(|passed| solver(&passed, NODES));
        solver.is_some_and(|mut it| it.win_within(moves, Means::Threats) != Solution::None)
    }

    fn moves_left(self, position: &Position) -> u8 {
        let made = position.ply().saturating_sub(self.start.into()).div_ceil(2);
        usize::from(self.win_in).saturating_sub(made) as u8
    }
}

fn solver(position: &Position, nodes: u64) -> Option<ThreatSolver> {
    ThreatSolver::new(position, &Limits::nodes(nodes), &StopSignal::default())
}

fn preferred_moves(position: &Position) -> Vec<Cell> {
    let found = Engine::for_nodes(PREFERENCE_NODES).assess(position, PREFERENCE_NODES, &[]);
    found.into_iter().flat_map(|found| found.moves).map(|value| value.cell).collect()
}
