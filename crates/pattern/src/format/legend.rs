//! The comment above a Python list that says how to read it, so that it reads back with no options.

use crate::{Need, ReadAs, Sign};

const AFTER_SIGNS: [&str; 4] =
    [" is the computer, ", " its opponent, ", " a blank and ", " anything."];
const BEFORE_BASE: &str = "# The first rule that matches decides. Moves count from ";
const MOVE_FIRST: &str = " The move comes first.";

/// `cell` gives the Python for each kind of cell.
pub(super) fn write(notation: ReadAs, cell: impl Fn(Need) -> String) -> String {
    let cells = [Need::Mine, Need::Theirs, Need::Blank, Need::Any].map(cell);
    let signs: String =
        cells.into_iter().zip(AFTER_SIGNS).map(|(cell, words)| cell + words).collect();
    let side = if notation.style.layout.is_move_first { MOVE_FIRST } else { "" };
    format!("# {signs}\n{BEFORE_BASE}{} at the top left.{side}\n", notation.base)
}

/// The notation that the first legend in `text` states.
pub fn read(text: &str) -> Option<ReadAs> {
    let (above, below) = text.split_once(BEFORE_BASE)?;
    let mut rest = above.trim_end().lines().next_back()?.trim_start().strip_prefix("# ")?;
    let [computer, opponent, blank, any] = AFTER_SIGNS.map(|words| {
        let sign;
        (sign, rest) = rest.split_once(words)?;
        sign.trim_matches(['\'', '"']).parse::<Sign>().ok()
    });
    let mut notation = ReadAs {
        computer: computer?,
        opponent: opponent?,
        blank: blank?,
        any: any?,
        base: below.get(..1)?.parse().ok()?,
        ..ReadAs::default()
    };
    notation.style.layout.is_move_first = below.lines().next()?.contains(MOVE_FIRST);
    Some(notation)
}
