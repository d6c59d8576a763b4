use board::{Mark, Status};

/// An end that the board does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    Resigned {
        by: Mark,
    },
    Timeout {
        loser: Mark,
    },
    /// A flag fell, but the other side had no line left to make.
    DrawOnTime {
        late: Mark,
    },
    DrawAgreed,
    /// A side did not make its first move in time.
    NoFirstMove,
    /// A side resigned before both had moved.
    CalledOff {
        by: Mark,
    },
    /// A challenge was turned down or withdrawn.
    Declined,
    /// In a record of Renju, X's last move was forbidden.
    Foul,
    /// A record gives the result, but not its cause.
    AsRecorded {
        winner: Option<Mark>,
    },
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameStatus {
    /// A seat is free.
    Waiting,
    OnTheBoard(Status),
    Ended(Ending),
}

impl GameStatus {
    pub const fn turn(self) -> Option<Mark> {
        match self {
            Self::OnTheBoard(Status::Playing { turn }) => Some(turn),
            _ => None,
        }
    }

    pub const fn winner(self) -> Option<Mark> {
        match self {
            Self::OnTheBoard(Status::Won { winner }) => Some(winner),
            Self::Ended(Ending::Resigned { by: loser } | Ending::Timeout { loser }) => {
                Some(loser.other())
            }
            Self::Ended(Ending::Foul) => Some(Mark::O),
            Self::Ended(Ending::AsRecorded { winner }) => winner,
            _ => None,
        }
    }

    /// Whether it ended before it had properly begun.
    pub const fn is_aborted(self) -> bool {
        matches!(
            self,
            Self::Ended(Ending::NoFirstMove | Ending::CalledOff { .. } | Ending::Declined)
        )
    }

    pub const fn is_over(self) -> bool {
        !matches!(self, Self::Waiting | Self::OnTheBoard(Status::Playing { .. }))
    }
}
