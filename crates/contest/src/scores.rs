//! One player's results against another.

use std::fmt;

use board::Mark;

/// So many standard errors each way hold 95% of a normal distribution.
pub const Z_95: f64 = 1.96;

/// How many pairs of games gave the first player 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PairScores(pub [u32; 5]);

impl PairScores {
    /// The winners of one opening's games: that in which the first player was X, and then the other.
    pub fn add(&mut self, winners: [Option<Mark>; 2]) {
        let halves = |(winner, own): (Option<Mark>, Mark)| match winner {
            Some(winner) => 2 * usize::from(winner == own),
            None => 1,
        };
        self.0[winners.into_iter().zip(Mark::BOTH).map(halves).sum::<usize>()] += 1;
    }

    pub fn pairs(self) -> u32 {
        self.0.iter().sum()
    }

    /// The first player's share of the points, or a half if there are none.
    pub fn score(self) -> f64 {
        if self.pairs() == 0 { 0.5 } else { self.sum(|share| share) / f64::from(self.pairs()) }
    }

    /// Of the score's 95% interval. A lost and a won pair are added, so that a few pairs that all
    /// ended alike do not pass for certainty.
    pub fn margin(self) -> f64 {
        let mut padded = self;
        padded.0[0] += 1;
        padded.0[4] += 1;
        let mean = padded.score();
        Z_95 * padded.sum(|share| (share - mean).powi(2)).sqrt() / f64::from(padded.pairs())
    }

    /// Adds up `term` of the share of its points that each pair gave.
    pub(super) fn sum(self, term: impl Fn(f64) -> f64) -> f64 {
        let seen = (0_u8..).zip(self.0).filter(|&(_, count)| count > 0);
        seen.map(|(halves, count)| f64::from(count) * term(f64::from(halves) / 4.0)).sum()
    }
}

impl fmt::Display for PairScores {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (score, margin) = (100.0 * self.score(), 100.0 * self.margin());
        write!(f, "{score:.1}% ± {margin:.1} in {} games", 2 * u64::from(self.pairs()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_player_changes_colour_within_a_pair() {
        let mut scores = PairScores::default();
        scores.add([Some(Mark::X), Some(Mark::O)]);
        scores.add([Some(Mark::X), Some(Mark::X)]);
        scores.add([None, Some(Mark::X)]);
        assert_eq!(scores, PairScores([0, 1, 1, 0, 1]));
        assert_eq!(PairScores([0, 0, 0, 0, 8]).to_string(), "100.0% ± 18.6 in 16 games");
    }
}
