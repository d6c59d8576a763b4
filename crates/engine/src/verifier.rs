//! A plain verifier of forced wins. It asks the search for the winner's moves and trusts nothing else.

use board::{Board, Cell, Direction, Mark, Position};

use crate::{Engine, Limits, SearchResult, StopSignal};

const NODES: u64 = 5_000_000;

struct Verifier {
    engine: Engine,
    winner: Mark,
    /// The winner's moves that worked last, by how many stones are down. Most defences change nothing.
    plans: Vec<Vec<Cell>>,
}

impl Verifier {
    /// Whether the winner, to move and facing these `threats` of five, beats every legal defence.
    fn wins(&mut self, position: &Position, threats: &[Cell]) -> bool {
        if self.wins_by_fours(position, threats, &self.plans[position.ply()]) {
            return true;
        }
        let result = search_for(position, NODES, &mut self.engine);
        let plan: Vec<Cell> = result.line.iter().step_by(2).copied().collect();
        if self.wins_by_fours(position, threats, &plan) {
            self.plans[position.ply()] = plan;
            return true;
        }
        result.forced_win && self.beats_every_defence(&after(position, &[result.cell]))
    }

    fn beats_every_defence(&mut self, position: &Position) -> bool {
        let Some(defender) = position.turn() else {
            return position.winner() == Some(self.winner);
        };
        let winning = fives(position.board(), self.winner);
        for defence in legal_moves(position) {
            let next = after(position, &[defence]);
            let is_beaten = next.turn().is_some()
                && (winning.iter().any(|&five| five != defence)
                    || self.wins(&next, &fives_through(&next, defence, defender)));
            if !is_beaten {
                return false;
            }
        }
        true
    }

    /// Whether each move of `plan` leaves one reply that does not lose at once, until none does.
    fn wins_by_fours(&self, position: &Position, threats: &[Cell], plan: &[Cell]) -> bool {
        let (mut position, mut threats) = (position.clone(), threats.to_vec());
        for &cell in plan {
            if position.play(cell).is_err() {
                return false;
            }
            if position.turn().is_none() || threats.iter().any(|&threat| threat != cell) {
                return position.winner() == Some(self.winner);
            }
            match fives_through(&position, cell, self.winner)[..] {
                [] => return false,
                [block] if position.play(block).is_ok() => {
                    threats = fives_through(&position, block, self.winner.other());
                }
                // Two ways to five, or one whose block is forbidden.
                _ => return true,
            }
        }
        false
    }
}

/// The blanks in line with `cell` where `mark` would win.
fn fives_through(position: &Position, cell: Cell, mark: Mark) -> Vec<Cell> {
    let (board, variant) = (position.board(), position.variant());
    let reach = variant.connect() as isize - 1;
    let line =
        |direction| (-reach..=reach).filter_map(move |steps| variant.step(cell, direction, steps));
    let wins = |&blank: &Cell| board.get(blank).is_none() && board.completes_line(blank, mark);
    Direction::ALL.into_iter().flat_map(line).filter(wins).collect()
}

/// Whether `winner` beats every legal defence from here, whoever is to move. `false` may also mean
/// that the search could not find the winner's moves.
pub fn verify_win(position: &Position, winner: Mark) -> bool {
    let plans = vec![Vec::new(); position.variant().area()];
    let mut verifier = Verifier { engine: Engine::new(4 << 20), winner, plans };
    if position.turn() == Some(winner) {
        verifier.wins(position, &fives(position.board(), winner.other()))
    } else {
        verifier.beats_every_defence(position)
    }
}

/// A search that does not depend on the time.
pub(crate) fn search_for(position: &Position, nodes: u64, engine: &mut Engine) -> SearchResult {
    engine.search(position, &Limits::nodes(nodes), &StopSignal::default()).unwrap()
}

pub(crate) fn legal_moves(position: &Position) -> Vec<Cell> {
    position.legal_moves().cells(position.variant()).collect()
}

pub(crate) fn fives(board: &Board, mark: Mark) -> Vec<Cell> {
    board.winning_moves(mark).collect()
}

pub(crate) fn after(position: &Position, cells: &[Cell]) -> Position {
    position.after(cells).unwrap()
}
