//! What a record adds to the game that was opened from it.

use game::{
    Game, MoveTime, Provenance,
    records::{InvalidRecord, Remedy, RuleSource},
};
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

/// Why a record was refused, for a front end that words its own advice.
#[derive(Serialize, ToSchema)]
#[schema(as = RecordFault)]
pub struct RecordFaultBody<'a> {
    line: usize,
    column: usize,
    /// What is wrong there, with no word of the remedy.
    problem: &'a str,
    /// The option with which the record might be read.
    #[schema(required)]
    remedy: Option<RemedyName>,
    /// If that is `game`: how many there are to pick from.
    #[schema(required)]
    game_count: Option<usize>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = RecordRemedy)]
enum RemedyName {
    Game,
    Variant,
}

impl<'a> From<&'a InvalidRecord> for RecordFaultBody<'a> {
    fn from(InvalidRecord { line, column, problem, remedy }: &'a InvalidRecord) -> Self {
        let (remedy, game_count) = match *remedy {
            Some(Remedy::Game { count }) => (Some(RemedyName::Game), Some(count)),
            Some(Remedy::Variant(_)) => (Some(RemedyName::Variant), None),
            None => (None, None),
        };
        Self { line: *line, column: *column, problem, remedy, game_count }
    }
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
