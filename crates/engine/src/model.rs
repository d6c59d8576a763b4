//! What the engine knows of a game before it searches.

use std::sync::OnceLock;

use board::Variant;

use super::{
    network::{Network, Weights},
    search_board::LineReader,
};

/// Serves every size of board that has the same winning line.
pub struct GameModel {
    pub reader: LineReader,
    pub network: Network,
}

impl GameModel {
    /// Made at its first use, and shared from then on.
    pub fn of(variant: Variant) -> &'static Self {
        /// By the length of a winning line, and the rule.
        static MODELS: [[OnceLock<GameModel>; 3]; Variant::MAX_SIDE + 1] =
            [const { [const { OnceLock::new() }; _] }; _];
        MODELS[variant.connect()][variant.rule() as usize].get_or_init(|| Self::new(variant))
    }

    fn new(variant: Variant) -> Self {
        if variant.connect() == 5 {
            Self::with_weights(variant, &Weights::shipped(variant))
        } else {
            Self { reader: LineReader::new(variant), network: Network::counting() }
        }
    }

    pub fn with_weights(variant: Variant, weights: &Weights) -> Self {
        Self { reader: LineReader::new(variant), network: Network::new(weights) }
    }
}
