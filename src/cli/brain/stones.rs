//! The board as the protocol has it: own stones and the opponent's, by coordinates.

use board::{Board, Cell, Mark, Variant};

use super::command::Coordinates;

/// The protocol speaks of own and opponent's stones, so the board keeps the brain's own as X.
pub const OWN: Mark = Mark::X;

pub fn coordinates(variant: Variant, cells: impl IntoIterator<Item = Cell>) -> String {
    let pairs = cells.into_iter().map(|cell| variant.locate(cell));
    pairs.map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
}

pub fn stone_count(board: &Board) -> usize {
    board.variant().area() - board.blanks().len()
}

pub fn cell_at(board: &Board, [x, y]: Coordinates) -> Result<Cell, String> {
    let variant = board.variant();
    let (right, bottom) = (variant.width() - 1, variant.height() - 1);
    let off = || format!("{x},{y} is off the board, which runs from 0,0 to {right},{bottom}");
    variant.cell_at(x, y).ok_or_else(off)
}

pub fn with_stone(board: &Board, place @ [x, y]: Coordinates, mark: Mark) -> Result<Board, String> {
    let cell = cell_at(board, place)?;
    board.get(cell).map_or_else(|| Ok(board.with(cell, mark)), |_| Err(format!("{x},{y} is taken")))
}

/// The same stones on `variant`, with those of X given to `mark` and the rest to the other side.
pub fn redrawn(board: &Board, variant: Variant, mark: Mark) -> Board {
    let mut redrawn = Board::empty(variant);
    let owner = |old| if old == Mark::X { mark } else { mark.other() };
    variant.cells().for_each(|cell| redrawn.set(cell, board.get(cell).map(owner)));
    redrawn
}

/// X has more stones, or as many. With as many it is to move, and the protocol has just made the
/// mover's stones the brain's own, unless the brain moved last.
pub fn with_x_as_own(board: &Board, has_just_moved: bool) -> Board {
    let (own, others) = (board.stones(OWN).len(), board.stones(OWN.other()).len());
    let is_x = own > others || own == others && !has_just_moved;
    redrawn(board, board.variant(), if is_x { OWN } else { OWN.other() })
}
