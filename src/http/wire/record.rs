//! What a record adds to the game that was opened from it.

use game::{Game, MoveTime, Provenance, records::RuleSource};
use serde::Serialize;
use utoipa::ToSchema;

use super::variant::ForbiddenBody;

#[derive(Serialize, ToSchema)]
#[schema(as = GameRecord)]
pub struct RecordBody<'a> {
    /// Whether the game stands as the record ended it, so that nobody here has won or lost it.
    has_result: bool,
    /// As the record gives it: a day, a month or a year.
    #[schema(required, examples("2026-06-22"))]
    date: Option<&'a str>,
    /// Each side's time for the game.
    #[schema(required)]
    time_limit_ms: Option<u32>,
    /// For the first moves, or all, or none.
    times: Vec<MoveTimeBody>,
    /// The move with which X lost. It is in neither `moves` nor `board`.
    #[schema(required)]
    foul: Option<ForbiddenBody>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = MoveTime)]
struct MoveTimeBody {
    #[schema(required)]
    taken_ms: Option<u32>,
    /// On the mover's clock afterwards.
    #[schema(required)]
    left_ms: Option<u32>,
}

/// Where the parts of the game came from that a record may leave out.
#[derive(Serialize, ToSchema)]
#[schema(as = RecordReadAs)]
pub struct ReadAsBody {
    pub variant: RuleSource,
}

impl<'a> RecordBody<'a> {
    pub fn of(game: &'a Game) -> Option<Self> {
        let Provenance { details, has_result } = game.provenance()?;
        let time = |&MoveTime { taken_ms, left_ms }| MoveTimeBody { taken_ms, left_ms };
        let foul = details.foul.and_then(|cell| game.position().board().foul(cell));
        Some(Self {
            has_result: *has_result,
            date: details.date.as_deref(),
            time_limit_ms: details.time_limit_ms,
            times: details.times.iter().map(time).collect(),
            foul: foul.map(|foul| ForbiddenBody::new(foul, game.variant())),
        })
    }
}
