use board::Variant;

use super::expand;
use crate::{
    Boards, Grid, Need, ReadAs, Rule, Rulebook,
    format::{Heading, MAX_BYTES},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotAList {
    #[error("A Python list holds tic-tac-toe rules, but this rulebook is for `{0}` boards.")]
    OtherBoards(Boards),
    #[error("As a Python list this would pass 10,000 rules. Use the text format.")]
    TooLong,
    #[error("No rule of this rulebook fits on a 3×3 board, so its Python list would be empty.")]
    Empty,
}

/// The rules as a course would write them, in the notation of some program. It has no reasons if
/// they would make it too long to upload.
pub fn python(rulebook: &Rulebook, notation: ReadAs) -> Result<String, NotAList> {
    let explained = list(rulebook, notation, true)?;
    if explained.len() <= MAX_BYTES { Ok(explained) } else { list(rulebook, notation, false) }
}

fn list(rulebook: &Rulebook, notation: ReadAs, has_comments: bool) -> Result<String, NotAList> {
    if !rulebook.boards.include(Variant::TICTACTOE) {
        return Err(NotAList::OtherBoards(rulebook.boards));
    }
    let ReadAs { computer, opponent, blank, any, base } = notation;
    let mut list = format!(
        "# '{computer}' is the computer, '{opponent}' its opponent, '{blank}' a blank and '{any}' anything.\n\
         # The first rule that matches decides. Moves count from {base} at the top left.\n"
    );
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
    let [a, b, c, d, e, f, g, h, i] = grid.needs().map(|need| match need {
        Need::Mine => notation.computer,
        Need::Theirs => notation.opponent,
        Need::Blank => notation.blank,
        Need::Any => notation.any,
    });
    let number = grid.cell().index() + usize::from(notation.base);
    format!(
        "    ['{a}','{b}','{c}',\n     '{d}','{e}','{f}',\n     '{g}','{h}','{i}', {number}],\n"
    )
}
