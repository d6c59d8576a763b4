//! `XX_ ... ... 3`, perhaps `symmetric`.

use super::{Fault, without_last_word};
use crate::{
    board::{Cell, Variant},
    pattern::{Boards, Grid, Need, Pattern},
    text::excerpt,
};

const SHAPE: &str = "A grid rule is three rows of three cells and a move, as in `XX_ ... ... 3`.";

pub fn pattern(code: &str, boards: Boards) -> Result<Pattern, Fault<'_>> {
    let (code, is_symmetric) = without_last_word(code, "symmetric");
    let mut words = code.split_whitespace();
    let mut next = |what| {
        words.next().ok_or_else(|| (code, format!("This rule ends before its {what}. {SHAPE}")))
    };
    let mut needs = [Need::Any; 9];
    for cells in needs.as_chunks_mut().0 {
        *cells = row(next("ninth cell")?)?;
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

fn row(word: &str) -> Result<[Need; 3], Fault<'_>> {
    let not_a_row = || (word, format!("`{}` is not a row of three cells. {SHAPE}", excerpt(word)));
    let cells: Vec<&str> = word.split_inclusive(|_| true).take(4).collect();
    let [a, b, c] = <[&str; 3]>::try_from(cells).map_err(|_| not_a_row())?;
    Ok([need(a)?, need(b)?, need(c)?])
}

fn need(cell: &str) -> Result<Need, Fault<'_>> {
    cell.chars().next().and_then(Need::from_letter).ok_or_else(|| {
        (cell, format!("`{}` is not a cell. Format 1 uses X, O, `_` and `.`.", excerpt(cell)))
    })
}

fn cell(word: &str) -> Result<Cell, Fault<'_>> {
    match *word.as_bytes() {
        [digit @ b'1'..=b'9'] => Ok(Cell::from_index(usize::from(digit - b'1'))),
        _ => Err((word, format!("`{}` is not a move. Use a number from 1 to 9.", excerpt(word)))),
    }
}
