use board::Status;
use game::{Ending, GameStatus};
use serde::Serialize;
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = Status)]
pub enum StatusName {
    Waiting,
    Playing,
    Won,
    Draw,
    Resigned,
    Timeout,
    Aborted,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum EndedBy {
    Line,
    FullBoard,
    Resignation,
    Time,
    FirstMove,
    Agreement,
    Foul,
    Record,
    Decline,
}

impl From<GameStatus> for StatusName {
    fn from(status: GameStatus) -> Self {
        match status {
            GameStatus::Waiting => Self::Waiting,
            GameStatus::OnTheBoard(Status::Playing { .. }) => Self::Playing,
            GameStatus::OnTheBoard(Status::Won { .. }) | GameStatus::Ended(Ending::Foul) => {
                Self::Won
            }
            GameStatus::OnTheBoard(Status::Draw)
            | GameStatus::Ended(
                Ending::DrawAgreed
                | Ending::DrawOnTime { .. }
                | Ending::AsRecorded { winner: None },
            ) => Self::Draw,
            GameStatus::Ended(Ending::Resigned { .. } | Ending::AsRecorded { .. }) => {
                Self::Resigned
            }
            GameStatus::Ended(Ending::Timeout { .. }) => Self::Timeout,
            GameStatus::Ended(
                Ending::NoFirstMove | Ending::CalledOff { .. } | Ending::Declined,
            ) => Self::Aborted,
        }
    }
}

impl EndedBy {
    pub const fn of(status: GameStatus) -> Option<Self> {
        Some(match status {
            GameStatus::Waiting | GameStatus::OnTheBoard(Status::Playing { .. }) => return None,
            GameStatus::OnTheBoard(Status::Won { .. }) => Self::Line,
            GameStatus::OnTheBoard(Status::Draw) => Self::FullBoard,
            GameStatus::Ended(Ending::Resigned { .. } | Ending::CalledOff { .. }) => {
                Self::Resignation
            }
            GameStatus::Ended(Ending::Timeout { .. } | Ending::DrawOnTime { .. }) => Self::Time,
            GameStatus::Ended(Ending::NoFirstMove) => Self::FirstMove,
            GameStatus::Ended(Ending::DrawAgreed) => Self::Agreement,
            GameStatus::Ended(Ending::Declined) => Self::Decline,
            GameStatus::Ended(Ending::Foul) => Self::Foul,
            GameStatus::Ended(Ending::AsRecorded { .. }) => Self::Record,
        })
    }
}
