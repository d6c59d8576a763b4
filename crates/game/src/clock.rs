//! The rules of time, as plain functions of a clock and the present moment.

use std::{ops::RangeInclusive, str::FromStr, time::Duration};

use board::Mark;
use text::excerpt;

use super::{Ending, Timestamp};

/// Each side's time for the game, and what a move adds to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimeControl {
    initial: Duration,
    increment: Duration,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidTimeControl {
    #[error("each side's time runs from 100 ms to 24 hours")]
    Initial,
    #[error("the increment runs from 0 to 1 hour")]
    Increment,
    #[error("\"{0}\" is not minutes plus seconds, such as 5+3 or 0.5+0")]
    Notation(String),
}

/// Both sides' time. Whose turn it is comes from the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clock {
    pub control: TimeControl,
    /// What each side has for its first move, before the clocks start.
    pub first_move_time: Duration,
    /// By mark, as of `turn_began`.
    pub left: [Duration; 2],
    /// By mark.
    pub has_moved: [bool; 2],
    pub turn_began: Timestamp,
}

/// A clock at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClockReading {
    pub control: TimeControl,
    /// By mark.
    pub left: [Duration; 2],
    pub running: Option<Mark>,
    /// What the side to move still has for its first move.
    pub first_move_left: Option<Duration>,
}

impl TimeControl {
    const INITIAL: RangeInclusive<Duration> = Duration::from_millis(100)..=Duration::from_hours(24);
    const MAX_INCREMENT: Duration = Duration::from_hours(1);

    pub fn from_millis(initial: u64, increment: u64) -> Result<Self, InvalidTimeControl> {
        let [initial, increment] = [initial, increment].map(Duration::from_millis);
        if !Self::INITIAL.contains(&initial) {
            return Err(InvalidTimeControl::Initial);
        }
        if increment > Self::MAX_INCREMENT {
            return Err(InvalidTimeControl::Increment);
        }
        Ok(Self { initial, increment })
    }

    pub const fn initial(self) -> Duration {
        self.initial
    }

    pub const fn increment(self) -> Duration {
        self.increment
    }
}

/// Minutes plus seconds, such as `5+3`. A form turns the plus into a space.
impl FromStr for TimeControl {
    type Err = InvalidTimeControl;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let millis = |amount: &str, unit: f64| {
            let amount: f64 = amount.trim().parse().ok().filter(|&amount| amount >= 0.0)?;
            Some((amount * unit).round() as u64)
        };
        let parts = text.split_once('+').or_else(|| text.trim().split_once(' '));
        let (initial, increment) = parts
            .and_then(|(minutes, seconds)| millis(minutes, 60_000.0).zip(millis(seconds, 1000.0)))
            .ok_or_else(|| InvalidTimeControl::Notation(excerpt(text)))?;
        Self::from_millis(initial, increment)
    }
}

impl Clock {
    pub const fn new(control: TimeControl, first_move_time: Duration, now: Timestamp) -> Self {
        let left = [control.initial; 2];
        Self { control, first_move_time, left, has_moved: [false; 2], turn_began: now }
    }

    /// When the side to move runs out of time.
    pub(super) fn deadline(&self, turn: Mark) -> Timestamp {
        let time = if self.has_started() { self.left[turn as usize] } else { self.first_move_time };
        self.turn_began.plus(time)
    }

    /// How the game ends if the deadline passes.
    pub(super) const fn penalty(&self, turn: Mark) -> Ending {
        if self.has_started() { Ending::Timeout { loser: turn } } else { Ending::Aborted }
    }

    /// `turn` is `None` while nobody is to move.
    pub(super) fn read(mut self, turn: Option<Mark>, now: Timestamp) -> ClockReading {
        let first_mover = turn.filter(|_| !self.has_started());
        let first_move_left = first_mover.map(|turn| self.deadline(turn).since(now));
        let running = turn.filter(|_| self.has_started());
        if let Some(turn) = running {
            self.end_turn(turn, now);
        }
        ClockReading { control: self.control, left: self.left, running, first_move_left }
    }

    /// Charges `turn` for the time that has passed.
    pub(super) fn end_turn(&mut self, turn: Mark, now: Timestamp) {
        if self.has_started() {
            let left = &mut self.left[turn as usize];
            *left = left.saturating_sub(now.since(self.turn_began));
        }
        self.turn_began = now;
    }

    pub(super) fn record_move(&mut self, mover: Mark, now: Timestamp) {
        self.end_turn(mover, now);
        if self.has_started() {
            self.left[mover as usize] += self.control.increment;
        }
        self.has_moved[mover as usize] = true;
    }

    const fn has_started(&self) -> bool {
        matches!(self.has_moved, [true, true])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_control_is_read_as_players_write_it() {
        for (text, initial, increment) in
            [("5+3", 300_000, 3000), (" 0.5 + 0 ", 30_000, 0), ("5 3", 300_000, 3000)]
        {
            assert_eq!(text.parse(), Ok(TimeControl::from_millis(initial, increment).unwrap()));
        }
        for text in ["", "5", "5+", "-1+3", "5+-3", "NaN+0", "inf+0", "0+5", "1441+0", "1+3601"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }
}
