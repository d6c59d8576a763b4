//! Rulebooks to test with.

use std::sync::Arc;

use pattern::{
    Rulebook,
    format::{self, built_in},
};
use proptest::{collection::vec, prelude::*, sample::select};

pub fn list(rules: &str) -> Rulebook {
    format::strict(&format!("format: 1\n[mine] My own rule.\n{rules}\n")).unwrap()
}

pub fn built_in(name: &str) -> Arc<Rulebook> {
    built_in::get(name).unwrap()
}

/// Nine letters as a file writes them.
pub fn rows(letters: &[char]) -> String {
    letters.chunks(3).map(String::from_iter).collect::<Vec<_>>().join(" ")
}

/// The text of up to 24 plain, symmetric and line rules, some of them sensible.
pub fn any_rules() -> impl Strategy<Value = String> {
    let letter = select(&['.', '.', '.', '.', '.', '.', '.', '_', 'X', 'O']);
    let grid = (vec(letter, 9), 1..=9, select(&["", "", "symmetric"]))
        .prop_map(|(letters, cell, symmetric)| format!("{} {cell} {symmetric}", rows(&letters)));
    let line = vec("[XO_.]?\\*[XO_.]|\\*[XO_.]{2}", 1..3).prop_map(|terms| terms.join(" & "));
    let sensible = select(&["line XX* | X*X", "line OO* | O*O", "... ._. ... 5"]);
    let rule = prop_oneof![
        6 => grid,
        1 => line.prop_map(|terms| format!("line {terms}")),
        1 => sensible.prop_map(String::from),
    ];
    vec(rule, 1..25).prop_map(|rules| rules.join("\n"))
}
