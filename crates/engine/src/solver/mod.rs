//! Exact play where few blanks are left: on a small board, or at the end of a long game.

mod endgame;

use std::cmp::Reverse;

use board::{Board, Cell, Mark, MoveValue, Outcome, Symmetry};
use random::SplitMix64;

use self::endgame::{Endgame, OutOfBudget, Solver};
use super::{
    SearchResult, budget::SearchBudget, result::LINE_NODES, search_board::ones,
    table::TranspositionTable,
};

/// With so few blanks, every move is solved whatever the budget says.
const TRIVIAL_BLANKS: usize = 9;
/// With so few, solving every move takes no time that anyone would notice.
pub const EASY_BLANKS: usize = 16;
const MAX_BLANKS: usize = 36;
/// Wins of up to so many stones are sought first, since they are far cheaper than draws to prove.
const QUICK_WIN: u32 = 7;
/// More stones than any game here has left.
const UNLIMITED: u32 = MAX_BLANKS as u32;

/// What a move leads to, with the stones that the winner still needs after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SolvedValue {
    Win(u32),
    Draw,
    Loss(u32),
}

impl SolvedValue {
    const fn move_value(self, cell: Cell) -> MoveValue {
        let (outcome, plies) = match self {
            Self::Win(stones) => (Outcome::Win, Some(2 * stones as u16 + 1)),
            Self::Draw => (Outcome::Draw, None),
            Self::Loss(stones) => (Outcome::Loss, Some(2 * stones as u16)),
        };
        MoveValue { cell, outcome, plies }
    }

    /// Higher is better.
    const fn rank(self) -> i32 {
        match self {
            Self::Win(stones) => 100 - stones as i32,
            Self::Draw => 0,
            Self::Loss(stones) => stones as i32 - 100,
        }
    }
}

/// The best move if the budget allows, and else those moves whose outcome is settled.
pub fn solve(
    board: &Board,
    turn: Mark,
    excluded: &[Cell],
    budget: &mut SearchBudget,
    table: &TranspositionTable,
    rng: &mut SplitMix64,
) -> Result<SearchResult, Vec<MoveValue>> {
    // The solver knows nothing of fouls.
    if board.blanks().len() > MAX_BLANKS || board.variant().restricts(Mark::X) {
        return Err(Vec::new());
    }
    let blanks: Vec<Cell> = board.blanks().cells(board.variant()).collect();
    if blanks.len() <= TRIVIAL_BLANKS {
        budget.guarantee(u64::MAX);
    }
    let endgame = Endgame::new(board, turn, &blanks);
    let mut solver = Solver { table, budget };

    // The rest of the budget is for the line, or for the search that takes over.
    solver.budget.allow_quarters(3);
    let representatives = representatives(board, &blanks);
    let mut values = vec![None; blanks.len()];
    // What was settled before the budget ran out is still of use.
    solver.solve_moves(&endgame, &representatives, &mut values).ok();
    solver.budget.allow_quarters(4);

    let mut settled: Vec<(usize, SolvedValue)> = representatives
        .iter()
        .enumerate()
        .filter_map(|(blank, &representative)| Some((blank, values[representative]?)))
        .collect();
    let is_complete = settled.len() == blanks.len();
    settled.retain(|&(blank, _)| !excluded.contains(&blanks[blank]));
    let weights = [endgame.weights(0).0, endgame.weights(1).0];
    let opening = (blanks.len() == board.variant().area()).then(|| board.variant().centre());
    settled.sort_by_cached_key(|&(blank, value)| {
        let weight = weights[0][blank] + weights[1][blank];
        Reverse((value.rank(), Some(blanks[blank]) == opening, weight, rng.bits()))
    });
    let move_value = |&(blank, value): &(usize, SolvedValue)| {
        let move_value = value.move_value(blanks[blank]);
        // A drawn game goes on until the board is full.
        MoveValue { plies: move_value.plies.or(Some(blanks.len() as u16)), ..move_value }
    };
    let moves: Vec<MoveValue> = settled.iter().map(move_value).collect();
    match settled.first() {
        Some(&(first, value)) if is_complete || matches!(value, SolvedValue::Win(_)) => {
            let mut line = vec![first as u32];
            solver.budget.guarantee(LINE_NODES);
            let is_whole = solver.extend(&mut line, endgame, value).is_ok();
            let line = line.iter().map(|&blank| blanks[blank as usize]).collect();
            let depth = moves[0].plies.map_or(0, u32::from);
            let estimate = if value.rank() > 0 { 1.0 } else { 0.0 };
            Ok(SearchResult::new(moves, line, is_whole, estimate, depth, solver.budget.nodes()))
        }
        _ => Err(moves),
    }
}

/// For each blank, the first that a symmetry of the position maps it to.
fn representatives(board: &Board, blanks: &[Cell]) -> Vec<usize> {
    let variant = board.variant();
    let holds = |symmetry: &Symmetry| {
        let is_kept =
            |cell| symmetry.cell(cell, variant).is_some_and(|to| board.get(to) == board.get(cell));
        variant.cells().all(is_kept)
    };
    let symmetries: Vec<_> = Symmetry::ALL.into_iter().filter(holds).collect();
    let representative = |&cell: &Cell| {
        let first = symmetries.iter().filter_map(|symmetry| symmetry.cell(cell, variant)).min();
        blanks.partition_point(|&blank| Some(blank) < first)
    };
    blanks.iter().map(representative).collect()
}

impl Solver<'_> {
    /// Settles the moves in order of length, so that the first win found is the quickest. Unless the
    /// board is easy, it stops there.
    fn solve_moves(
        &mut self,
        endgame: &Endgame,
        representatives: &[usize],
        values: &mut [Option<SolvedValue>],
    ) -> Result<(), OutOfBudget> {
        let distinct =
            || (0..representatives.len()).filter(|&blank| representatives[blank] == blank);
        for stones in 0..=UNLIMITED {
            for blank in distinct() {
                if values[blank].is_none() {
                    values[blank] = self.solve_move(endgame, blank as u32, stones)?;
                }
            }
            let has_win = values.iter().any(|value| matches!(value, Some(SolvedValue::Win(_))));
            if has_win && representatives.len() > EASY_BLANKS {
                break;
            }
        }
        Ok(())
    }

    /// The value of a move that neither side is known to win with fewer than `stones` after it.
    fn solve_move(
        &mut self,
        endgame: &Endgame,
        blank: u32,
        stones: u32,
    ) -> Result<Option<SolvedValue>, OutOfBudget> {
        if endgame.completions(0) >> blank & 1 == 1 {
            return Ok(Some(SolvedValue::Win(0)));
        }
        let mut wins =
            |is_reply, stones| self.wins(&endgame.after(blank, stones), is_reply, stones);
        Ok(if stones == QUICK_WIN + 1 && !wins(true, UNLIMITED)? && !wins(false, UNLIMITED)? {
            Some(SolvedValue::Draw)
        } else if wins(true, stones)? {
            Some(SolvedValue::Loss(stones))
        } else {
            wins(false, stones)?.then_some(SolvedValue::Win(stones))
        })
    }

    /// Adds best play to a line whose last move, made in `endgame`, has this value.
    fn extend(
        &mut self,
        line: &mut Vec<u32>,
        endgame: Endgame,
        value: SolvedValue,
    ) -> Result<(), OutOfBudget> {
        let reply = match value {
            SolvedValue::Win(0) => return Ok(()),
            SolvedValue::Win(stones) => SolvedValue::Loss(stones),
            SolvedValue::Draw => SolvedValue::Draw,
            SolvedValue::Loss(stones) => SolvedValue::Win(stones - 1),
        };
        let endgame = endgame.after(line[line.len() - 1], UNLIMITED);
        let weights = [endgame.weights(0).0, endgame.weights(1).0];
        let mut tries: Vec<u32> = ones(endgame.blanks).collect();
        tries.sort_by_key(|&blank| {
            let weight = weights[0][blank as usize] + weights[1][blank as usize];
            Reverse((endgame.completions(1) >> blank & 1, weight))
        });
        for blank in tries {
            let mut wins =
                |is_reply, stones| self.wins(&endgame.after(blank, stones), is_reply, stones);
            let is_best = match reply {
                SolvedValue::Win(0) => endgame.completions(0) >> blank & 1 == 1,
                SolvedValue::Win(stones) => wins(false, stones)?,
                SolvedValue::Draw => !wins(true, UNLIMITED)?,
                SolvedValue::Loss(stones) => !wins(true, stones - 1)?,
            };
            if is_best {
                line.push(blank);
                return self.extend(line, endgame, reply);
            }
        }
        Ok(())
    }
}
