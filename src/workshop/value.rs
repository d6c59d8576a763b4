//! What every move of tic-tac-toe is worth with best play on both sides.

use std::{cmp::Reverse, sync::LazyLock};

use crate::board::{Cell, CellMask, MoveValue, Outcome, TicTacToeIndex};

/// Higher is better for the mover. The sign is the outcome, and the size is one more than the
/// blanks left when the game is won, so the winner hurries and the loser delays.
type Score = i8;

#[derive(Clone, Copy, Default)]
struct Solved {
    score: Score,
    sound: CellMask,
}

static SOLVED: LazyLock<Vec<Solved>> = LazyLock::new(|| {
    let mut table = vec![Solved::default(); TicTacToeIndex::COUNT];
    for situation in TicTacToeIndex::all().rev() {
        let moves = situation.blanks().cells().map(|cell| (cell, score(&table, situation, cell)));
        let best = moves.clone().map(|(_, score)| score).max().unwrap_or_default();
        let sound = moves.filter(|(_, score)| score.signum() == best.signum());
        table[situation.index()] =
            Solved { score: best, sound: sound.map(|(cell, _)| cell).collect() };
    }
    table
});

fn score(table: &[Solved], situation: TicTacToeIndex, cell: Cell) -> Score {
    match situation.after(cell) {
        Some(next) => -table[next.index()].score,
        None if situation.wins_at(cell) => situation.blanks().len() as Score,
        None => 0,
    }
}

/// Every legal move, best first: the quickest win, then the draws, then the slowest loss.
pub fn move_values(situation: TicTacToeIndex) -> Vec<MoveValue> {
    let blanks = situation.blanks();
    let mut cells: Vec<Cell> = blanks.cells().collect();
    cells.sort_by_key(|&cell| Reverse(score(&SOLVED, situation, cell)));
    let prospect = |cell| {
        let score = score(&SOLVED, situation, cell);
        let outcome = match score {
            ..0 => Outcome::Loss,
            0 => Outcome::Draw,
            1.. => Outcome::Win,
        };
        let left_blank = u16::from(score.unsigned_abs().saturating_sub(1));
        MoveValue { cell, outcome, plies: Some(blanks.len() as u16 - left_blank) }
    };
    cells.into_iter().map(prospect).collect()
}

/// The moves that keep the best outcome.
pub(super) fn sound_cells(situation: TicTacToeIndex) -> CellMask {
    SOLVED[situation.index()].sound
}

/// The moves after which the other side cannot force a win.
pub(super) fn safe_cells(situation: TicTacToeIndex) -> CellMask {
    situation.blanks().cells().filter(|&cell| score(&SOLVED, situation, cell) >= 0).collect()
}
