//! What every move of tic-tac-toe is worth with best play on both sides.

use std::{cmp::Reverse, sync::LazyLock};

use board::{Cell, CellMask, MoveValue, Outcome, TicTacToeIndex};

/// Higher is better for the mover. The sign is the outcome, and the size is one more than the
/// blanks left when the game is won, so the winner hurries and the loser delays.
type ExactScore = i8;

#[derive(Clone, Copy, Default)]
struct SolvedPosition {
    score: ExactScore,
    sound: CellMask,
}

static SOLVED: LazyLock<Vec<SolvedPosition>> = LazyLock::new(|| {
    let mut table = vec![SolvedPosition::default(); TicTacToeIndex::COUNT];
    for position in TicTacToeIndex::all().rev() {
        let moves = position.blanks().cells().map(|cell| (cell, score(&table, position, cell)));
        let best = moves.clone().map(|(_, score)| score).max().unwrap_or_default();
        let sound = moves.filter(|(_, score)| score.signum() == best.signum());
        table[position.index()] =
            SolvedPosition { score: best, sound: sound.map(|(cell, _)| cell).collect() };
    }
    table
});

fn score(table: &[SolvedPosition], position: TicTacToeIndex, cell: Cell) -> ExactScore {
    match position.after(cell) {
        Some(next) => -table[next.index()].score,
        None if position.wins_at(cell) => position.blanks().len() as ExactScore,
        None => 0,
    }
}

/// Every legal move, best first: the quickest win, then the draws, then the slowest loss.
pub fn move_values(position: TicTacToeIndex) -> Vec<MoveValue> {
    let blanks = position.blanks();
    let mut cells: Vec<Cell> = blanks.cells().collect();
    cells.sort_by_key(|&cell| Reverse(score(&SOLVED, position, cell)));
    let move_value = |cell| {
        let score = score(&SOLVED, position, cell);
        let outcome = match score {
            ..0 => Outcome::Loss,
            0 => Outcome::Draw,
            1.. => Outcome::Win,
        };
        let left_blank = u16::from(score.unsigned_abs().saturating_sub(1));
        MoveValue { cell, outcome, plies: Some(blanks.len() as u16 - left_blank) }
    };
    cells.into_iter().map(move_value).collect()
}

/// The moves that keep the best outcome.
pub(super) fn sound_cells(position: TicTacToeIndex) -> CellMask {
    SOLVED[position.index()].sound
}

/// The moves after which the other side cannot force a win.
pub(super) fn safe_cells(position: TicTacToeIndex) -> CellMask {
    position.blanks().cells().filter(|&cell| score(&SOLVED, position, cell) >= 0).collect()
}
