//! The plain notation, which is all that a strict matcher knows.

use pattern::{
    Pattern, Rulebook,
    format::{ErrorList, Unreadable},
};
use text::excerpt;

use super::rule::parsed::ParsedRule;

/// Reports each rule that is written with more than `X`, `O`, `_` and `.`.
pub fn check_cells(rules: &[ParsedRule], errors: &mut ErrorList) {
    let readings = rules.iter().filter_map(|rule| rule.readings.as_ref().ok()?.last());
    for place in readings.filter_map(|reading| reading.spelling.alias) {
        let found = match excerpt(place) {
            shown if shown.is_empty() => "a space or an empty cell".into(),
            shown => format!("`{shown}`"),
        };
        let known = "A strict matcher knows only `X`, `O`, `_` and `.`";
        errors.add(place, format_args!("{known}, not {found}."));
    }
}

pub fn check_patterns(rulebook: &Rulebook) -> Result<(), Unreadable> {
    let mut rules = rulebook.rules().iter();
    rules.find(|rule| !matches!(rule.pattern, Pattern::Grid(_))).map_or(Ok(()), |rule| {
        Err(Unreadable::whole(format!(
            "A strict matcher knows only plain rules of nine cells, but {} has a symmetric rule \
             or a line rule.",
            rulebook.origin.notebook.place(rule.line)
        )))
    })
}
