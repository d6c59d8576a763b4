//! What the engine knows of a game before it searches.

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
    pub fn new(variant: Variant) -> Self {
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
