//! What a game adds to its document if it did not begin on the empty board. Pairs are by mark.

use board::{Cell, Mark};
use game::{GameState, Setup};
use serde::{Deserialize, Serialize};

use super::game::cells;
use crate::service::{Error, Result};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OriginDocument {
    /// The stones, and the side to move.
    setup: Option<([Vec<u16>; 2], Mark)>,
}

impl OriginDocument {
    pub fn of(state: &GameState) -> Option<Self> {
        let setup = state.setup.as_ref()?;
        let stones = Mark::BOTH.map(|mark| setup.stones(mark).map(Cell::number).collect());
        Some(Self { setup: Some((stones, setup.turn())) })
    }

    /// Completes `state`.
    pub fn open(self, state: &mut GameState) -> Result<()> {
        if let Some(([x, o], turn)) = self.setup {
            let (x, o) = (cells(&x, state.variant)?, cells(&o, state.variant)?);
            let setup = Setup::new(state.variant, [&x, &o], Some(turn));
            state.setup = Some(setup.map_err(Error::unreadable)?);
        }
        Ok(())
    }
}
