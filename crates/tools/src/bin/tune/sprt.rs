//! A sequential test (SPRT), which ends a match as soon as its result is clear.

use std::fmt;

/// The scores that the test tells apart: no gain, and about 20 Elo.
const HYPOTHESES: [f64; 2] = [0.5, 0.53];
/// The log of the likelihood ratio at which either error has a chance of 5%.
const BOUND: f64 = 2.944;
/// Fewer give no fair estimate of the variance.
const MIN_PAIRS: usize = 30;

/// The new weights' mean score in each pair of games from one opening.
#[derive(Default)]
pub struct PairScores(pub Vec<f64>);

impl PairScores {
    fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    fn variance_of_mean(&self) -> f64 {
        let (mean, count) = (self.mean(), self.0.len() as f64);
        self.0.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / count / count
    }

    /// Whether the new weights are stronger, once that is clear.
    pub fn verdict(&self) -> Option<bool> {
        let [same, better] = HYPOTHESES;
        let ratio =
            (better - same) * (2.0 * self.mean() - same - better) / (2.0 * self.variance_of_mean());
        (self.0.len() >= MIN_PAIRS && ratio.abs() >= BOUND).then_some(ratio > 0.0)
    }
}

impl fmt::Display for PairScores {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (score, margin) = (100.0 * self.mean(), 196.0 * self.variance_of_mean().sqrt());
        let verdict = match self.verdict() {
            Some(true) => "stronger",
            Some(false) => "no stronger",
            None => "undecided",
        };
        write!(f, "{score:.1}% ± {margin:.1} in {} games: {verdict}", 2 * self.0.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verdict_waits_for_enough_games() {
        let verdict = |scores: &[f64], times| PairScores(scores.repeat(times)).verdict();
        assert_eq!(verdict(&[1.0, 0.5, 0.5, 0.5], 4), None);
        assert_eq!(verdict(&[1.0, 0.5, 0.5, 0.5], 20), Some(true));
        assert_eq!(verdict(&[1.0, 0.5, 0.5, 0.0], 20), None);
        assert_eq!(verdict(&[1.0, 0.5, 0.5, 0.0], 300), Some(false));
    }
}
