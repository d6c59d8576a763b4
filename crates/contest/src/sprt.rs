//! A sequential probability ratio test, which ends a match as soon as its result is clear.

use std::{fmt, str::FromStr};

use text::excerpt;

use super::{PairScores, ratings::expected_score};

const MAX_ELO: f64 = 1000.0;

/// Tells a first player who is `high` Elo above the other from one who is only `low` above.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    low: f64,
    high: f64,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not two differences in Elo, the lower first and within ±1000, such as 0,10")]
pub struct InvalidSprt(String);

impl Sprt {
    /// The log of 20. At this log-likelihood ratio, either error has a chance of at most 1 in 20.
    pub const BOUND: f64 = std::f64::consts::LN_10 + std::f64::consts::LN_2;

    /// The log of how much likelier `scores` are under `high` than under `low`, each at the mix of
    /// wins and draws that suits it best. Unlike the usual normal approximation, this holds for few
    /// games and for one-sided ones.
    pub fn log_likelihood_ratio(self, scores: PairScores) -> f64 {
        misfit(scores, expected_score(self.low)) - misfit(scores, expected_score(self.high))
    }

    /// Whether the first player is the stronger, once that is clear.
    pub fn verdict(self, scores: PairScores) -> Option<bool> {
        let ratio = self.log_likelihood_ratio(scores);
        (ratio.abs() >= Self::BOUND).then_some(ratio > 0.0)
    }
}

/// The log-likelihood that is lost by holding the mean of `scores` to `mean`. By duality, it is the
/// greatest value of a concave function of one multiplier.
fn misfit(scores: PairScores, mean: f64) -> f64 {
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    let mut multiplier = 0.0;
    for _ in 0..40 {
        let slope = scores.sum(|share| (share - mean) / (1.0 + multiplier * (share - mean)));
        *(if slope > 0.0 { &mut low } else { &mut high }) = multiplier;
        multiplier = f64::midpoint(low, high);
    }
    scores.sum(|share| (multiplier * (share - mean)).ln_1p())
}

impl FromStr for Sprt {
    type Err = InvalidSprt;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= MAX_ELO);
        (text.split_once(',').and_then(|(low, high)| elo(low).zip(elo(high))))
            .and_then(|(low, high)| (low < high).then_some(Self { low, high }))
            .ok_or_else(|| InvalidSprt(excerpt(text)))
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.low, self.high)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_is_worth_the_ratio_of_the_two_scores_for_each_pair() {
        let sprt: Sprt = "0,50".parse().unwrap();
        let each = (expected_score(50.0) / 0.5).ln();
        assert!(
            (sprt.log_likelihood_ratio(PairScores([0, 0, 0, 0, 10])) - 10.0 * each).abs() < 1e-6
        );
        assert_eq!(sprt.verdict(PairScores([0, 0, 0, 0, 22])), None);
        assert_eq!(sprt.verdict(PairScores([0, 0, 0, 0, 23])), Some(true));
    }

    #[test]
    fn results_with_no_variance_and_far_bounds_give_a_number() {
        let sprt: Sprt = "-1000,-500".parse().unwrap();
        assert_eq!(sprt.verdict(PairScores([1, 0, 0, 0, 0])), None);
        assert_eq!(sprt.verdict(PairScores([200, 0, 0, 0, 0])), Some(false));
        assert_eq!(sprt.log_likelihood_ratio(PairScores::default()), 0.0);
        let sprt: Sprt = "0,10".parse().unwrap();
        assert_eq!(sprt.verdict(PairScores([0, 0, 5, 0, 0])), None);
        assert_eq!(sprt.verdict(PairScores([0, 0, 110, 0, 0])), Some(false));
    }

    #[test]
    fn the_bounds_are_in_order_and_finite() {
        for text in ["", "5", "10,0", "3,3", "0,inf", "NaN,1", "0,1001", "0,1,2"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
    }
}
