//! `XX_ ... ... 3`, perhaps `symmetric`.

use board::{Cell, Variant};
use text::excerpt;

use super::without_last_word;
use crate::{
    Boards, Grid, Need, Pattern,
    format::{ErrorAt, ErrorList},
};

const SHAPE: &str = "A grid rule is three rows of three cells and a move, as in `XX_ ... ... 3`.";

/// Reports each wrong cell and goes on, so that one rule's typos all come at once.
pub fn pattern<'a>(
    code: &'a str,
    boards: Boards,
    errors: &mut ErrorList,
) -> Result<Pattern, ErrorAt<'a>> {
    let (code, is_symmetric) = without_last_word(code, "symmetric");
    let mut words = code.split_whitespace();
    let mut next = |what| {
        words.next().ok_or_else(|| (code, format!("This rule ends before its {what}. {SHAPE}")))
    };
    let mut needs = [Need::Any; 9];
    for cells in needs.as_chunks_mut().0 {
        *cells = row(next("ninth cell")?)?.map(|cell| need(cell, errors));
    }
    let grid = Grid::new(needs, cell(next("move")?)?);
    if let Some(extra) = words.next() {
        let allowed = "Only `symmetric`, then `new`, then a `#` comment may follow the move";
        return Err((extra, format!("{allowed}, not `{}`.", excerpt(extra))));
    }
    if !boards.include(Variant::TICTACTOE) {
        let advice = "Write a line rule, or change `boards:`";
        return Err((code, format!("A grid rule fits 3×3 alone, not `{boards}`. {advice}.")));
    }
    Ok(if is_symmetric { Pattern::Symmetric(grid) } else { Pattern::Grid(grid) })
}

fn row(word: &str) -> Result<[&str; 3], ErrorAt<'_>> {
    let not_a_row = || (word, format!("`{}` is not a row of three cells. {SHAPE}", excerpt(word)));
    let cells: Vec<&str> = word.split_inclusive(|_| true).take(4).collect();
    cells.try_into().map_err(|_| not_a_row())
}

fn need(cell: &str, errors: &mut ErrorList) -> Need {
    cell.chars().next().and_then(Need::from_letter).unwrap_or_else(|| {
        let shown = excerpt(cell);
        errors.add(cell, format_args!("`{shown}` is not a cell. Format 1 uses X, O, `_` and `.`."));
        Need::Any
    })
}

fn cell(word: &str) -> Result<Cell, ErrorAt<'_>> {
    match *word.as_bytes() {
        [digit @ b'1'..=b'9'] => Ok(Cell::from_index(usize::from(digit - b'1'))),
        _ => Err((word, format!("`{}` is not a move. Use a number from 1 to 9.", excerpt(word)))),
    }
}
