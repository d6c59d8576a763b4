//! The rules of time, as plain functions of a clock and the present moment.

use std::{
    ops::{Range, RangeInclusive},
    str::FromStr,
    time::Duration,
};

use board::Mark;
use text::excerpt;

use super::{Details, Game, MoveTime, Timestamp};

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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clock {
    pub control: TimeControl,
    /// What each turn may take until the clocks start.
    pub first_move_time: Duration,
    pub has_started: bool,
    /// By mark, as this turn began.
    pub left: [Duration; 2],
    /// `left` before each of the latest moves, for takebacks.
    pub earlier: Vec<[Duration; 2]>,
    /// What this turn had taken by `counted_at`.
    pub taken: Duration,
    pub counted_at: Timestamp,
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
        Self {
            control,
            first_move_time,
            has_started: false,
            left: [control.initial; 2],
            earlier: Vec::new(),
            taken: Duration::ZERO,
            counted_at: now,
        }
    }

    /// The longest that the clocks could still run, increments aside.
    pub fn longest_run(&self) -> Duration {
        self.left[0] + self.left[1] + self.first_move_time
    }

    /// The time control and the moves' times, for a record of `game`, whose clock this is.
    pub(super) fn details(&self, game: &Game) -> Details {
        let millis = |time: Duration| time.as_millis().try_into().ok();
        let increment = self.control.increment;
        let given = game.history().len().saturating_sub(self.earlier.len());
        let afterwards = self.earlier.iter().skip(1).chain([&self.left]);
        let timed =
            (given..).zip(self.earlier.iter().zip(afterwards)).map(|(ply, (before, after))| {
                let [before, after] = [before, after].map(|left| left[game.mark_at(ply) as usize]);
                // Until the clocks start, a move neither costs nor earns.
                let taken = if after == before {
                    Duration::ZERO
                } else {
                    (before + increment).saturating_sub(after)
                };
                MoveTime { taken_ms: millis(taken), left_ms: millis(after) }
            });
        Details {
            time_limit_ms: millis(self.control.initial),
            overtime: (!increment.is_zero())
                .then(|| format!("{} fischer", increment.as_secs_f64())),
            times: std::iter::repeat_n(MoveTime::default(), given).chain(timed).collect(),
            ..Details::default()
        }
    }

    /// When the side to move runs out of time.
    pub(super) fn deadline(&self, turn: Mark) -> Timestamp {
        let time = if self.has_started { self.left[turn as usize] } else { self.first_move_time };
        self.counted_at.plus(time.saturating_sub(self.taken))
    }

    /// `turn` is `None` while nobody is to move.
    pub(super) fn read(&self, turn: Option<Mark>, now: Timestamp) -> ClockReading {
        let (mut left, running) = (self.left, turn.filter(|_| self.has_started));
        if let Some(turn) = running {
            left[turn as usize] = self.time_left(turn, now);
        }
        let first_move_left =
            turn.filter(|_| !self.has_started).map(|turn| self.time_left(turn, now));
        ClockReading { control: self.control, left, running, first_move_left }
    }

    pub(super) const fn begin_turn(&mut self, now: Timestamp) {
        (self.taken, self.counted_at) = (Duration::ZERO, now);
    }

    /// Charges `turn` for the time that it has taken.
    pub(super) fn end_turn(&mut self, turn: Mark, now: Timestamp) {
        self.left = self.read(Some(turn), now).left;
        self.begin_turn(now);
    }

    pub(super) fn record_move(&mut self, mover: Mark, now: Timestamp) {
        self.earlier.push(self.left);
        self.end_turn(mover, now);
        if self.has_started {
            self.left[mover as usize] += self.control.increment;
        }
    }

    /// Puts both clocks back to where they stood so many moves ago.
    pub(super) fn take_back(&mut self, moves: usize, now: Timestamp) {
        let kept = self.earlier.len().saturating_sub(moves);
        self.left = self.earlier.drain(kept..).next().unwrap_or(self.left);
        self.begin_turn(now);
    }

    /// Counts the turn up to the outage, and goes on from its end. Doing so again changes nothing.
    pub(super) fn excuse(&mut self, turn: Mark, outage: &Range<Timestamp>) {
        if self.counted_at < outage.end && outage.start < self.deadline(turn) {
            self.taken += outage.start.since(self.counted_at);
            self.counted_at = outage.end;
        }
    }

    /// A turn may have been begun by a server whose time of day is ahead, and gains nothing by it.
    fn time_left(&self, turn: Mark, now: Timestamp) -> Duration {
        self.deadline(turn).since(now.max(self.counted_at))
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
