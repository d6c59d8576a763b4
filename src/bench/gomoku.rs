//! For `benches/gomoku.rs` and `examples/tune`.

pub use crate::search::practice::{game as self_play, views};
