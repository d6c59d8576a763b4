mod lists;
mod programs;

use pattern::Rulebook;

fn texts(rulebook: &Rulebook) -> Vec<String> {
    rulebook.rules().iter().map(|rule| rule.pattern.to_string()).collect()
}

/// The cases of a fixture, each of which begins with a line `=== title`.
fn cases(fixture: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    fixture.split("\n=== ").skip(1).filter_map(|case| case.split_once('\n'))
}
