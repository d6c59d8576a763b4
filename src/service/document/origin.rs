//! What a game adds to its document if it began from a set-up or a record. Pairs are by mark.

use board::{Cell, Mark, Variant};
use game::{Details, GameState, MoveTime, Name, Provenance, Setup};
use serde::{Deserialize, Serialize};

use super::game::{cell, cells};
use crate::service::{Error, Result};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OriginDocument {
    /// The stones, and the side to move.
    setup: Option<([Vec<u16>; 2], Mark)>,
    record: Option<RecordDocument>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RecordDocument {
    names: [Option<String>; 2],
    date: Option<String>,
    time_limit_ms: Option<u32>,
    overtime: Option<String>,
    /// What each move took, and what it left.
    times_ms: Vec<(Option<u32>, Option<u32>)>,
    foul: Option<u16>,
    has_result: bool,
}

impl OriginDocument {
    /// `None` for an ordinary game.
    pub fn of(state: &GameState) -> Option<Self> {
        let setup = state.setup.as_ref().map(|setup| {
            (Mark::BOTH.map(|mark| setup.stones(mark).map(Cell::number).collect()), setup.turn())
        });
        let record = state.provenance.as_deref().map(RecordDocument::of);
        (setup.is_some() || record.is_some()).then_some(Self { setup, record })
    }

    /// Completes `state`.
    pub fn open(self, state: &mut GameState) -> Result<()> {
        if let Some(([x, o], turn)) = self.setup {
            let (x, o) = (cells(&x, state.variant)?, cells(&o, state.variant)?);
            let setup = Setup::new(state.variant, [&x, &o], Some(turn));
            state.setup = Some(setup.map_err(Error::unreadable)?);
        }
        if let Some(record) = self.record {
            state.provenance = Some(record.open(state.variant)?.into());
        }
        Ok(())
    }
}

impl RecordDocument {
    fn of(Provenance { details, has_result }: &Provenance) -> Self {
        let Details { names, date, time_limit_ms, overtime, times, foul } = details.clone();
        Self {
            names: names.map(|name| Some(name?.as_str().into())),
            date,
            time_limit_ms,
            overtime,
            times_ms: times.iter().map(|time| (time.taken_ms, time.left_ms)).collect(),
            foul: foul.map(Cell::number),
            has_result: *has_result,
        }
    }

    fn open(self, variant: Variant) -> Result<Provenance> {
        let Self { names, date, time_limit_ms, overtime, times_ms, foul, has_result } = self;
        let details = Details {
            names: names.map(|name| Name::shortened(&name?)),
            date,
            time_limit_ms,
            overtime,
            times: times_ms
                .into_iter()
                .map(|(taken_ms, left_ms)| MoveTime { taken_ms, left_ms })
                .collect(),
            foul: foul.map(|number| cell(number, variant)).transpose()?,
        };
        Ok(Provenance { details, has_result })
    }
}
