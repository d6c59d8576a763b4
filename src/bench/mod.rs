//! Entry points for `benches/` and `examples/`. They are no part of the library's interface.

pub mod gomoku;
pub mod ladder;
pub mod puzzles;
pub mod workshop;
