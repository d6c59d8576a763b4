//! What a referee asks of a bot: to begin a game, and then for each move.

use std::{fmt, time::Duration};

use board::{Cell, Mark, Position, Variant};
use workshop::{Fault, FaultKind};

use super::adapter::crash;

/// What a bot has for a move where no time is given.
pub const MOVE_TIME: Duration = Duration::from_secs(1);

/// One entrant, which may be in several games at once.
pub trait Bot: Send + Sync {
    /// This is not on the clock.
    fn start(&self, game: &NewGame) -> Result<Box<dyn Player + '_>, NoStart>;

    /// Why it could play no game like this one, with either mark. It is started to find out.
    fn absence(&self, game: &NewGame) -> Option<NoStart> {
        self.start(game).err()
    }
}

/// A bot in one game. After a fault it is of no more use.
pub trait Player {
    /// A cell on the board, which may be taken, and the time that it took. Unless it answers within
    /// a millisecond, it calls `on_delay` before it has used more.
    fn play(&mut self, turn: &Turn, on_delay: &mut dyn FnMut()) -> Result<(Cell, Duration), Fault>;

    /// Keeps it off the processor until it is next asked to play.
    fn pause(&mut self);
}

#[derive(Clone, Copy)]
pub struct NewGame<'a> {
    pub mark: Mark,
    pub variant: Variant,
    /// The moves that were made before it was started.
    pub moves: &'a [Cell],
    pub time: TimeLimit,
    pub seed: u32,
}

pub struct Turn<'a> {
    pub position: &'a Position,
    pub moves: &'a [Cell],
    /// What it is told that it has, for this move or on its clock.
    pub time_left: Duration,
    /// When its flag falls, which is a little later.
    pub limit: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeLimit {
    PerMove(Duration),
    Clock { initial: Duration, increment: Duration },
}

#[derive(Clone, Debug)]
pub enum NoStart {
    /// The bot's own.
    Fault(Fault),
    /// The call is not code in the bot's language.
    Call(String),
    /// This machine could not start it, so that no game should be lost for it.
    System(String),
}

impl Turn<'_> {
    /// `more` is empty, or a sentence after a space.
    pub(super) fn flag(&self, more: &str) -> Fault {
        let time = Duration::from_millis(self.time_left.as_millis() as u64);
        let time = humantime::format_duration(time);
        Fault::new(FaultKind::Timeout, format!("It gave no move in the {time} that it had.{more}"))
    }
}

impl TimeLimit {
    /// For the first move.
    pub const fn initial(self) -> Duration {
        match self {
            Self::PerMove(initial) | Self::Clock { initial, .. } => initial,
        }
    }

    pub fn times(self, odds: f64) -> Self {
        match self {
            Self::PerMove(time) => Self::PerMove(time.mul_f64(odds)),
            Self::Clock { initial, increment } => {
                Self::Clock { initial: initial.mul_f64(odds), increment: increment.mul_f64(odds) }
            }
        }
    }
}

impl fmt::Display for TimeLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let initial = humantime::format_duration(self.initial());
        match *self {
            Self::PerMove(_) => write!(f, "{initial} a move"),
            Self::Clock { increment, .. } => {
                write!(f, "{initial} a game and {} a move", humantime::format_duration(increment))
            }
        }
    }
}

impl NoStart {
    pub fn crash(detail: String) -> Self {
        Self::Fault(crash(detail))
    }

    pub fn detail(&self) -> &str {
        match self {
            Self::Fault(Fault { detail, .. }) | Self::Call(detail) | Self::System(detail) => detail,
        }
    }
}

impl From<Fault> for NoStart {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// One that is known not to start.
impl Bot for NoStart {
    fn start(&self, _: &NewGame) -> Result<Box<dyn Player + '_>, NoStart> {
        Err(self.clone())
    }
}
