use board::Variant;

use super::{caveat, expand};
use crate::{
    Boards, CellLayout, Grid, Layout, Need, ReadAs, Rule, Rulebook, Style, UncertainList,
    format::{Heading, MAX_BYTES, legend},
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotAList {
    #[error(transparent)]
    Uncertain(#[from] UncertainList),
    #[error("A Python list holds tic-tac-toe rules, but this rulebook is for `{0}` boards.")]
    OtherBoards(Boards),
    #[error("As a Python list this would pass 10,000 rules or 1 MiB. Use the text format.")]
    TooLong,
    #[error("No rule of this rulebook fits on a 3×3 board, so its Python list would be empty.")]
    Empty,
}

/// The rules as a list for the program whose notation this is. It has no reasons if
/// they would make it too long to upload.
pub fn python(rulebook: &Rulebook, notation: ReadAs) -> Result<String, NotAList> {
    rulebook.origin.check_list()?;
    let explained = list(rulebook, notation, true)?;
    if explained.len() <= MAX_BYTES {
        return Ok(explained);
    }
    let bare = list(rulebook, notation, false)?;
    if bare.len() <= MAX_BYTES { Ok(bare) } else { Err(NotAList::TooLong) }
}

fn list(rulebook: &Rulebook, notation: ReadAs, has_comments: bool) -> Result<String, NotAList> {
    if !rulebook.boards.include(Variant::TICTACTOE) {
        return Err(NotAList::OtherBoards(rulebook.boards));
    }
    let mut list = legend::write(notation, |need| cell(need, notation)) + caveat(rulebook);
    // Not first: Python would take `coding: …` in the first two lines for the file's encoding.
    if let Some(about) = &rulebook.about {
        list += &format!("# {about}\n");
    }
    list += "\npatterns = [\n";
    let mut count = 0;
    for rule in rulebook.rules() {
        let grids = expand::grids(&rule.pattern);
        let comment = if has_comments { comment(rule) } else { String::new() };
        count += grids.len();
        if count > Rulebook::MAX_RULES {
            return Err(NotAList::TooLong);
        }
        if grids.is_empty() && has_comments {
            list +=
                &format!("    # The rule on line {} fits nowhere on this board.\n\n", rule.line);
        }
        for grid in grids {
            list += &comment;
            list += &entry(grid, notation);
        }
    }
    if count == 0 { Err(NotAList::Empty) } else { Ok(list + "]\n") }
}

/// A reason that reading would supply anyway is left out.
fn comment(rule: &Rule) -> String {
    let plain = |reason: &str| {
        reason.replace("{computer}", "the computer").replace("{opponent}", "the opponent")
    };
    let has_own_words = rule.pattern.grid().is_none() || Heading::of(rule, 0).reason.is_some();
    if rule.added {
        format!("    # NEW: {}\n", plain(&rule.reason))
    } else if has_own_words || !rule.name.starts_with("rule-") {
        format!("    # {}\n", plain(&rule.reason))
    } else {
        String::new()
    }
}

fn entry(grid: Grid, notation: ReadAs) -> String {
    let Layout { cells, is_tuple, is_move_first, quotes_move } = notation.style.layout;
    let needs = grid.needs();
    let rows =
        |row: &dyn Fn(&[Need]) -> String, gap| Vec::from_iter(needs.chunks(3).map(row)).join(gap);
    let items =
        |row: &[Need]| Vec::from_iter(row.iter().map(|&need| cell(need, notation))).join(",");
    let string = |row: &[Need]| {
        format!("'{}'", String::from_iter(row.iter().map(|&need| sign(need, notation))))
    };
    let fits_strings = needs.iter().all(|&need| notation.sign(need).as_char().is_some());
    let cells = match cells {
        CellLayout::Text if fits_strings => string(&needs),
        CellLayout::RowTexts if fits_strings => rows(&string, ", "),
        CellLayout::List => format!("[{}]", rows(&items, ",\n      ")),
        CellLayout::Rows => format!("[[{}]]", rows(&items, "],\n      [")),
        _ => rows(&items, ",\n     "),
    };
    let number = grid.cell().index() + usize::from(notation.base);
    let number = if quotes_move { format!("'{number}'") } else { number.to_string() };
    let (first, last) = if is_move_first { (number, cells) } else { (cells, number) };
    if is_tuple { format!("    ({first}, {last}),\n") } else { format!("    [{first}, {last}],\n") }
}

/// One cell as a Python value.
fn cell(need: Need, notation: ReadAs) -> String {
    let Style { quotes_values, has_empty_strings, .. } = notation.style;
    match sign(need, notation) {
        sign if notation.sign(need).is_value() && !quotes_values => sign,
        sign if sign == " " && has_empty_strings => "''".into(),
        sign => format!("'{sign}'"),
    }
}

fn sign(need: Need, notation: ReadAs) -> String {
    let sign = notation.sign(need);
    if notation.style.has_zero_for_o && sign.eq_ignore_ascii_case("O") {
        return "0".into();
    }
    let is_lower_case = notation.style.is_lower_case && sign.len() == 1;
    if is_lower_case { sign.to_ascii_lowercase() } else { sign.to_string() }
}
