//! One side's time in a game.

use std::time::Duration;

use crate::bot::TimeLimit;

/// The grace comes with each move's time, but with a clock only once, or it would be an increment.
#[derive(Clone, Copy)]
pub struct Clock {
    time: TimeLimit,
    grace: Duration,
    /// With the grace.
    limit: Duration,
}

impl Clock {
    pub fn new(time: TimeLimit, grace: Duration) -> Self {
        Self { time, grace, limit: time.initial() + grace }
    }

    /// The longest that the next move may take.
    pub const fn limit(self) -> Duration {
        self.limit
    }

    /// What the player is told.
    pub const fn left(self) -> Duration {
        self.limit.saturating_sub(self.grace)
    }

    pub fn record_move(&mut self, taken: Duration) {
        if let TimeLimit::Clock { increment, .. } = self.time {
            self.limit = self.limit.saturating_sub(taken) + increment;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_has_its_grace_once_and_a_move_each_time() {
        let ms = Duration::from_millis;
        let mut clock =
            Clock::new(TimeLimit::Clock { initial: ms(500), increment: ms(10) }, ms(100));
        clock.record_move(ms(200));
        assert_eq!((clock.left(), clock.limit()), (ms(310), ms(410)));
        clock.record_move(ms(400));
        assert_eq!((clock.left(), clock.limit()), (ms(0), ms(20)));

        let mut clock = Clock::new(TimeLimit::PerMove(ms(500)), ms(100));
        clock.record_move(ms(590));
        assert_eq!((clock.left(), clock.limit()), (ms(500), ms(600)));
    }
}
