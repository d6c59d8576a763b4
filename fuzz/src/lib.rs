//! What must hold of any rulebook that a reader accepts.

use pattern::{
    Pattern, Rulebook,
    format::{self, write},
};

pub fn is_written_and_read_back(rulebook: &Rulebook) {
    let patterns = |rulebook: &Rulebook| -> Vec<Pattern> {
        rulebook.rules().iter().map(|rule| rule.pattern.clone()).collect()
    };
    let again = format::strict(&write::text(rulebook)).expect("format 1 is read back");
    assert_eq!(patterns(&again), patterns(rulebook));
}
