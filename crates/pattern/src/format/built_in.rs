//! The rulebooks from `patterns/`, compiled into the program.

use std::sync::Arc;

use super::strict;
use crate::Rulebook;

const TINY: &str = include_str!("../../../../patterns/tiny.txt");
pub const THREATS: &str = include_str!("../../../../patterns/threats.txt");

/// Weakest first.
const FILES: [(&str, &str); 6] = [
    ("random", include_str!("../../../../patterns/random.txt")),
    ("classic", include_str!("../../../../patterns/classic.txt")),
    ("tiny", TINY),
    ("perfect", include_str!("../../../../patterns/perfect.txt")),
    ("novice", include_str!("../../../../patterns/novice.txt")),
    ("threats", THREATS),
];

/// Each rulebook with its name and its file, weakest first.
pub fn all() -> impl Iterator<Item = (&'static str, &'static str, Arc<Rulebook>)> {
    FILES.into_iter().map(|(name, file)| (name, file, compile(file)))
}

pub fn get(name: &str) -> Option<Arc<Rulebook>> {
    FILES.iter().find(|(known, _)| *known == name).map(|(_, file)| compile(file))
}

/// The shortest list that never loses.
pub fn tiny() -> Arc<Rulebook> {
    compile(TINY)
}

fn compile(file: &str) -> Arc<Rulebook> {
    Arc::new(strict(file).expect("the tests read every built-in rulebook"))
}
