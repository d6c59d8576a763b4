//! A plain verifier of forced wins. It asks the search for the winner's moves and trusts nothing else.

use super::{after, blanks, engine, fives, gomoku, random_game, think_for, with};
use crate::{
    board::{Board, Cell, Mark, Position},
    engine::Engine,
    random::SplitMix64,
};

const NODES: u64 = 3000;

struct Verifier {
    engine: Engine,
    winner: Mark,
    /// The winner's moves that worked last, by how many stones are down. Most defences change nothing.
    plans: Vec<Option<Vec<Cell>>>,
    defences: usize,
}

impl Verifier {
    /// Whether the winner, to move, beats every legal defence.
    fn wins(&mut self, position: &Position) -> bool {
        let plan = self.plans[position.ply()].as_ref();
        if plan.is_some_and(|plan| self.wins_by_fours(position.board(), plan)) {
            return true;
        }
        let thought = think_for(position, 20 * NODES, &mut self.engine);
        assert!(thought.forced_win, "the win was dropped on {}", position.board());
        assert_eq!(after(position, &thought.line).winner(), Some(self.winner));
        let plan: Vec<Cell> = thought.line.iter().step_by(2).copied().collect();
        if self.wins_by_fours(position.board(), &plan) {
            self.plans[position.ply()] = Some(plan);
            return true;
        }
        self.beats_every_defence(&after(position, &[thought.cell]))
    }

    fn beats_every_defence(&mut self, position: &Position) -> bool {
        position.turn().is_some()
            && blanks(position.board()).into_iter().all(|defence| {
                self.defences += 1;
                let next = after(position, &[defence]);
                next.turn().is_some()
                    && (!fives(next.board(), self.winner).is_empty() || self.wins(&next))
            })
    }

    /// Whether each move of `plan` leaves one reply that does not lose at once, until none does.
    fn wins_by_fours(&self, board: &Board, plan: &[Cell]) -> bool {
        let Some((&cell, rest)) = plan.split_first() else { return false };
        if board.get(cell).is_some() || board.completes_line(cell, self.winner) {
            return board.get(cell).is_none();
        }
        let board = with(board, cell, self.winner);
        fives(&board, self.winner.other()).is_empty()
            && match fives(&board, self.winner)[..] {
                [] => false,
                [block] => self.wins_by_fours(&with(&board, block, self.winner.other()), rest),
                _ => true,
            }
    }
}

fn verifier(position: &Position, winner: Mark) -> Verifier {
    let plans = vec![None; position.variant().area()];
    Verifier { engine: engine(), winner, plans, defences: 0 }
}

#[test]
fn the_first_claim_of_a_game_holds_against_every_defence() {
    let (mut claims, mut defences) = (0, 0);
    let variants = ["9,9,5", "9,9,5,exact", "8,7,4", "7,8,4,exact", "12,4,4", "13,3,3,exact"];
    for (seed, variant) in variants.iter().cycle().take(18).enumerate() {
        let mut position =
            random_game(variant.parse().unwrap(), 6, &mut SplitMix64::new(seed as u64));
        let mut verifier = verifier(&position, Mark::X);
        while let Some(turn) = position.turn() {
            // One side is short of time, so that there is something to win.
            let nodes = if turn == Mark::BOTH[seed / 6 % 2] { NODES } else { 1 };
            let thought = think_for(&position, nodes, &mut verifier.engine);
            if thought.forced_win {
                verifier.winner = turn;
                assert!(verifier.wins(&position), "{variant}: {}", position.board());
                (claims, defences) = (claims + 1, defences + verifier.defences);
                break;
            }
            position.play(thought.cell).unwrap();
        }
    }
    assert!(claims >= 9 && defences >= 1000, "{claims} claims, {defences} defences");
}

#[test]
fn a_win_by_threes_holds_on_the_full_board() {
    // O has fours to delay with, in the corner.
    let position = gomoku("h8 a1 i8 a2 j9 a3 j10 a15");
    let mut verifier = verifier(&position, Mark::X);
    assert!(verifier.wins(&position));
    assert!(verifier.defences >= 216);
}

#[test]
fn a_four_three_is_no_win_if_its_block_makes_a_four() {
    // After h8, the block on i8 gives O four in the i column, with both ends open.
    let position = gomoku("e8 d8 f8 i9 g8 i10 h6 i11 h7 a1");
    let thought = think_for(&position, NODES, &mut engine());
    assert_ne!(thought.cell, Cell::parse("h8", position.variant()).unwrap());
}
