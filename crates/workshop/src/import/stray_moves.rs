//! Moves that land on no blank, of which many show that a list was read in the wrong notation.

use board::Cell;
use pattern::{Doubt, DoubtCode, Grid, Need, ReadAs, Rule};

use super::options::Options;

/// Doubts a list in which half of the moves land on no blank, or a quarter on a mark.
pub fn doubt(rules: &[Rule], read_as: ReadAs, options: &Options) -> Option<Doubt> {
    // Nine wildcards and a move are a usual way to say "here, if it is free".
    let grids = rules.iter().filter_map(|rule| Some((rule.line, rule.pattern.grid()?)));
    let grids: Vec<_> = grids.filter(|(_, grid)| grid.specificity() > 0).collect();
    let under_move = |grid: Grid| grid.need(grid.cell());
    let is_on_mark = |grid| matches!(under_move(grid), Need::Mine | Need::Theirs);
    let is_astray =
        |grid| is_on_mark(grid) || (under_move(grid) == Need::Any && options.any.is_none());
    let count = |test: &dyn Fn(Grid) -> bool| grids.iter().filter(|&&(_, grid)| test(grid)).count();
    let (astray, total) = (count(&is_astray), grids.len());
    if astray < 2 || (2 * astray < total && 4 * count(&is_on_mark) <= total) {
        return None;
    }

    let lands_at = |index: fn(usize, u8) -> Option<usize>| {
        let lands = |grid: Grid| {
            let cell = index(grid.cell().index(), read_as.base).filter(|&index| index < 9);
            cell.is_some_and(|index| grid.need(Cell::from_index(index)) == Need::Blank)
        };
        count(&lands) > total - astray
    };
    let other_base = |index: usize, base| (index + 2 * usize::from(base)).checked_sub(1);
    let keypad = |index: usize, _| Some(6 - index / 3 * 3 + index % 3);
    let ReadAs { any, base, .. } = read_as;
    let advice = if count(&|grid| grid.needs().contains(&Need::Blank)) == 0 {
        format!(
            "If `{any}` is a blank, give it as the option `blank`. If it does mean anything, give \
             it as the option `any`."
        )
    } else if lands_at(other_base) {
        format!("If the moves count from {0}, set the option `base` to {0}.", 1 - base)
    } else if lands_at(keypad) {
        format!("If the cells are numbered as on a keypad, renumber them: {base} is the top left.")
    } else {
        format!(
            "Check the options `blank` and `base`, or if `{any}` does mean anything, give it as \
             the option `any`."
        )
    };
    Some(Doubt {
        code: DoubtCode::DoubtfulNotation,
        line: grids.iter().find(|&&(_, grid)| is_astray(grid))?.0,
        detail: format!("{astray} of {} moves land on no blank. {advice}", rules.len()),
    })
}
