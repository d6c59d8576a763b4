//! The rulebooks from `patterns/`, compiled into the program.

use std::sync::{Arc, LazyLock};

use super::strict;
use crate::{board::Variant, pattern::Rulebook};

/// Weakest first.
const FILES: [(&str, &str); 5] = [
    ("random", include_str!("../../patterns/random.txt")),
    ("classic", include_str!("../../patterns/classic.txt")),
    ("tiny", include_str!("../../patterns/tiny.txt")),
    ("perfect", include_str!("../../patterns/perfect.txt")),
    ("threats", include_str!("../../patterns/threats.txt")),
];

/// Each rulebook with its name and its file, weakest first.
pub fn all() -> impl Iterator<Item = (&'static str, &'static str, Arc<Rulebook>)> {
    FILES.into_iter().map(|(name, file)| (name, file, compile(file)))
}

pub fn get(name: &str) -> Option<Arc<Rulebook>> {
    FILES.iter().find(|(known, _)| *known == name).map(|(_, file)| compile(file))
}

/// The rulebook whose names describe a searched move on this board, with its own name: `threats`
/// where that fits, and else `search`, which knows only `win` and `block`.
pub fn shapes(variant: Variant) -> (&'static str, Arc<Rulebook>) {
    static THREATS: LazyLock<Option<Arc<Rulebook>>> = LazyLock::new(|| get("threats"));
    match THREATS.as_ref().filter(|threats| threats.boards.include(variant)) {
        Some(threats) => ("threats", Arc::clone(threats)),
        None => ("search", compile(&win_and_block(variant.connect()))),
    }
}

fn win_and_block(connect: usize) -> String {
    let lines = |stone: &str| {
        let line =
            |before| format!("({}*{})", stone.repeat(before), stone.repeat(connect - 1 - before));
        (0..connect.div_ceil(2)).map(line).collect::<Vec<_>>().join(" | ")
    };
    format!(
        "format: 1\nboards: connect {connect}\n\
         [win] Completes a line.\nline {}\n\
         [block] Stops {{opponent}} from completing a line.\nline {}\n",
        lines("X"),
        lines("O")
    )
}

fn compile(file: &str) -> Arc<Rulebook> {
    Arc::new(strict(file).expect("the tests read every built-in rulebook"))
}
