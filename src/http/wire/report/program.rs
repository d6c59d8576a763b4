//! Describes the report that `judge` writes for a program. A test holds real reports to it.

#![expect(dead_code, reason = "only the schemas are used")]

use utoipa::ToSchema;

use super::proof::{LossStepBody, MistakeBody};

/// What `tictactell check --json` says of a program.
#[derive(ToSchema)]
pub struct ProgramReport<'a> {
    /// `unbeatable`, `beatable`, or `unreadable` if it never gave a legal move.
    verdict: String,
    /// The id of a list that plays as it does, taking the lowest of several cells. It is an
    /// `opponent`. Null if it is `unreadable`.
    #[schema(required)]
    rulebook: Option<String>,
    /// Why it is `unreadable`, in place of `check` and `program`.
    detail: Option<String>,
    check: Option<ProgramCheck<'a>>,
    program: Option<ProgramPlay>,
}

/// Every game that a program can play. A seat that was not judged is null.
#[derive(ToSchema)]
struct ProgramCheck<'a> {
    unbeatable: bool,
    #[schema(required)]
    first: Option<ProgramRecord<'a>>,
    #[schema(required)]
    second: Option<ProgramRecord<'a>>,
}

/// Every distinct game against a program in one seat.
#[derive(ToSchema)]
struct ProgramRecord<'a> {
    unbeatable: bool,
    wins: u32,
    draws: u32,
    losses: u32,
    /// The chance of beating an opponent who moves uniformly at random.
    win_chance: f64,
    #[schema(required)]
    shortest_loss: Option<ProgramLoss<'a>>,
}

/// A game that a program loses.
#[derive(ToSchema)]
struct ProgramLoss<'a> {
    /// The moves of both sides, X first.
    moves: Vec<u16>,
    /// Null if it lost only by failing to move.
    #[schema(required)]
    mistake: Option<MistakeBody<'a>>,
    steps: Vec<LossStepBody<'a>>,
    /// Empty if it failed to move.
    winning_cells: Vec<u16>,
}

/// How a program answered.
#[derive(ToSchema)]
struct ProgramPlay {
    /// Whether every game was played out.
    proved: bool,
    /// How many positions its games reach.
    positions: usize,
    fault_count: usize,
    /// The first 100, shortest first.
    faults: Vec<FaultyGame>,
}

/// A game that is lost by a failure to move.
#[derive(ToSchema)]
struct FaultyGame {
    /// `crash`, `illegal_move` or `timeout`.
    kind: String,
    /// `first` or `second`.
    seat: String,
    /// The moves of both sides until then, X first.
    moves: Vec<u16>,
    detail: String,
}
