//! A plain verifier of forced wins. It asks the search for the winner's moves and trusts nothing else.

use super::{after, fives, legal_moves, search_for};
use crate::{
    board::{Cell, Mark, Position},
    engine::Engine,
};

const NODES: u64 = 500_000;

struct Verifier {
    engine: Engine,
    winner: Mark,
    /// The winner's moves that worked last, by how many stones are down. Most defences change nothing.
    plans: Vec<Option<Vec<Cell>>>,
}

impl Verifier {
    /// Whether the winner, to move, beats every legal defence.
    fn wins(&mut self, position: &Position) -> bool {
        let plan = self.plans[position.ply()].as_ref();
        if plan.is_some_and(|plan| self.wins_by_fours(position, plan)) {
            return true;
        }
        let result = search_for(position, NODES, &mut self.engine);
        let plan: Vec<Cell> = result.line.iter().step_by(2).copied().collect();
        if self.wins_by_fours(position, &plan) {
            self.plans[position.ply()] = Some(plan);
            return true;
        }
        result.forced_win && self.beats_every_defence(&after(position, &[result.cell]))
    }

    fn beats_every_defence(&mut self, position: &Position) -> bool {
        position.turn().is_some()
            && legal_moves(position).into_iter().all(|defence| {
                let next = after(position, &[defence]);
                next.turn().is_some()
                    && (!fives(next.board(), self.winner).is_empty() || self.wins(&next))
            })
    }

    /// Whether each move of `plan` leaves one reply that does not lose at once, until none does.
    fn wins_by_fours(&self, position: &Position, plan: &[Cell]) -> bool {
        let mut position = position.clone();
        for &cell in plan {
            if position.play(cell).is_err() {
                return false;
            }
            if position.turn().is_none() || !fives(position.board(), self.winner.other()).is_empty()
            {
                return position.winner() == Some(self.winner);
            }
            match fives(position.board(), self.winner)[..] {
                [] => return false,
                [block] if position.play(block).is_ok() => {}
                // Two ways to five, or one whose block is forbidden.
                _ => return true,
            }
        }
        false
    }
}

/// Whether `winner` beats every legal defence from here, whoever is to move. `false` may also mean
/// that the search could not find the winner's moves.
pub fn verify_win(position: &Position, winner: Mark) -> bool {
    let plans = vec![None; position.variant().area()];
    let mut verifier = Verifier { engine: Engine::new(4 << 20), winner, plans };
    match position.turn() {
        Some(turn) if turn == winner => verifier.wins(position),
        Some(_) => verifier.beats_every_defence(position),
        None => position.winner() == Some(winner),
    }
}
