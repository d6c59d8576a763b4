//! Entry points for `benches/`, `examples/` and `fuzz/`. They are no part of the library's interface.

pub mod fuzz;
pub mod gomoku;
pub mod ladder;
pub mod puzzles;
pub mod workshop;
