//! What the engine knows of a game before it searches.

use super::{lines::Lines, network::Network};
use crate::board::Variant;

/// Serves every size of board that has the same winning line.
pub struct Model {
    pub lines: Lines,
    pub network: Network,
}

impl Model {
    pub fn new(variant: Variant) -> Self {
        let network = if variant.connect() == 5 { Network::tuned() } else { Network::counting() };
        Self { lines: Lines::new(variant), network }
    }
}
