//! The words for each kind of mistake.

use board::{Cell, Mark, Variant};

use crate::{
    opponent::drawing::squares,
    tournament::mistake::{Mistake, MistakeKind},
};

pub struct Wording {
    /// To follow "Your bot".
    pub title: &'static str,
    /// What to change in the code.
    pub fix: &'static str,
}

pub const fn wording(kind: MistakeKind, variant: Variant) -> Wording {
    let is_five = variant.connect() == 5;
    let (title, fix) = match kind {
        MistakeKind::MissedWin => (
            "missed a move that won at once",
            "Before anything else, try your stone on each free cell, and play it if it wins.\n\
             The cell may be a gap inside the line, and the line may be either diagonal.",
        ),
        MistakeKind::MissedBlock => (
            if is_five { "left a four unblocked" } else { "left a winning cell unblocked" },
            "Unless you can win at once, try the opponent's stone on each free cell, and take\n\
             the cell if it would win there. It may be a gap inside the line.",
        ),
        MistakeKind::LeftThree => (
            "left an open three alone",
            "An open three, such as .XXX.. or .XX.X., becomes a four with two free ends, and\n\
             then it is too late. Block it at once, unless you can make a four of your own.",
        ),
        MistakeKind::MissedWinInTwo => (
            "missed a win in two moves",
            "If there is nothing to win or block at once, look for a move that leaves you two\n\
             cells to win on. The opponent can block only one.",
        ),
        MistakeKind::AllowedDouble if is_five => (
            "allowed a double threat",
            "One stone can make two threats, each a four or an open three, and one reply cannot\n\
             stop both. Score a cell by its four lines together, for the opponent too.",
        ),
        MistakeKind::AllowedDouble => (
            "allowed a fork",
            "A fork leaves two cells to win on, and you can block only one. Try each of the\n\
             opponent's replies to your move, and count the winning cells that it would have.",
        ),
        MistakeKind::AllowedAttack => (
            "allowed a longer forced win",
            "This takes look-ahead. Search the threats first and more deeply than other moves:\n\
             each has few answers, so that costs little.",
        ),
    };
    Wording { title, fix }
}

/// What happened, and what to play instead. Rows and columns count from `base`.
pub fn caption(mistake: &Mistake, better: Cell, holds: bool, base: u8) -> String {
    let Mistake { kind, position, played, cells, ply } = mistake;
    let (variant, opponent) = (position.variant(), Mark::at_ply(ply + 1));
    let name = |cell: Cell| {
        let ((x, y), base) = (variant.locate(cell), usize::from(base));
        format!("{} (row {}, column {})", cell.label(variant), y + base, x + base)
    };
    let line = squares(cells, variant);
    let result = match kind {
        MistakeKind::MissedBlock => format!("{opponent} could then win at {line}.\n"),
        MistakeKind::AllowedDouble | MistakeKind::AllowedAttack => {
            format!("{opponent} could then force a win, as by {line}.\n")
        }
        _ => String::new(),
    };
    let instead = match kind {
        MistakeKind::MissedWin => "won at once".into(),
        MistakeKind::MissedWinInTwo => format!("won by force: {line}"),
        _ if holds => format!("held: a search finds no forced win for {opponent} after it"),
        _ => "blocked it, though the game may have been lost already".into(),
    };
    format!(
        "It played {}, in brackets.\n{result}The star, {}, {instead}.\n",
        name(*played),
        name(better)
    )
}
