//! The Elo ratings that best fit all the results at once: Bradley and Terry's model.

use super::{PairScores, cholesky::Matrix, scores::Z_95};

/// Elo for each unit in the log of the odds.
const SCALE: f64 = 400.0 / std::f64::consts::LN_10;
/// Ratings are taken to be spread this widely before any game. That keeps one who won or lost them
/// all finite, and hardly moves the rest.
const PRIOR_SPREAD: f64 = 700.0 / SCALE;
const PRIOR_WEIGHT: f64 = 1.0 / (PRIOR_SPREAD * PRIOR_SPREAD);
/// The variance of four even pairs, which steadies what few games say of their own variance.
const PRIOR_VARIANCE: f64 = 4.0 / 8.0;
const MAX_STEPS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// Above the players' mean.
    pub elo: f64,
    /// Of its 95% interval.
    pub margin: f64,
}

/// Two players, and the scores of the first.
type Meeting = ([usize; 2], PairScores);

/// The share of the points for one who is so much stronger.
pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / SCALE).exp())
}

pub fn ratings(players: usize, meetings: &[Meeting]) -> Vec<Rating> {
    let strengths = fit(players, meetings);
    let (curvature, dispersion) =
        (curvature(&strengths, meetings).factor(), dispersion(&strengths, meetings));
    let rating = |(player, strength): (usize, &f64)| {
        let mut contrast = vec![-1.0 / players as f64; players];
        contrast[player] += 1.0;
        let solved = curvature.solve(contrast);
        let of_prior = PRIOR_WEIGHT * solved.iter().map(|it| it * it).sum::<f64>();
        let variance = dispersion * (solved[player] - of_prior) + of_prior;
        Rating { elo: SCALE * strength, margin: Z_95 * SCALE * variance.sqrt() }
    };
    strengths.iter().enumerate().map(rating).collect()
}

/// By Newton's method. The prior keeps their mean at 0.
fn fit(players: usize, meetings: &[Meeting]) -> Vec<f64> {
    let mut strengths = vec![0.0; players];
    for _ in 0..MAX_STEPS {
        let mut slope: Vec<_> = strengths.iter().map(|it| -PRIOR_WEIGHT * it).collect();
        for &(pairing @ [one, other], scores) in meetings {
            let expected = expected(&strengths, pairing);
            let surplus = 2.0 * scores.sum(|share| share - expected);
            slope[one] += surplus;
            slope[other] -= surplus;
        }
        let step = curvature(&strengths, meetings).factor().solve(slope);
        let longest = step.iter().fold(0.0, |longest, it| it.abs().max(longest));
        // A long step could overshoot to where the curve is flat.
        strengths.iter_mut().zip(step).for_each(|(it, step)| *it += step / longest.max(1.0));
        if longest < 1e-9 {
            break;
        }
    }
    strengths
}

fn expected(strengths: &[f64], [one, other]: [usize; 2]) -> f64 {
    expected_score(SCALE * (strengths[one] - strengths[other]))
}

fn curvature(strengths: &[f64], meetings: &[Meeting]) -> Matrix {
    let link = |&(pairing, scores): &Meeting| {
        let expected = expected(strengths, pairing);
        (pairing, 2.0 * f64::from(scores.pairs()) * expected * (1.0 - expected))
    };
    Matrix::of_links(strengths.len(), PRIOR_WEIGHT, &Vec::from_iter(meetings.iter().map(link)))
}

/// How much the pairs vary, against games that are never drawn and owe nothing to their opening.
fn dispersion(strengths: &[f64], meetings: &[Meeting]) -> f64 {
    let (mut seen, mut modelled, mut pairs) = (0.0, 0.0, 0.0);
    for &(pairing, scores) in meetings {
        let expected = expected(strengths, pairing);
        seen += scores.sum(|share| (share - expected).powi(2));
        modelled += f64::from(scores.pairs()) * expected * (1.0 - expected) / 2.0;
        pairs += f64::from(scores.pairs());
    }
    // The fit has used up one pair for each rating but the last.
    let left = (1.0 - (strengths.len() as f64 - 1.0) / pairs).max(0.0);
    (seen + PRIOR_VARIANCE) / (left * modelled + PRIOR_VARIANCE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_points_in_four_are_191_elo() {
        let found = ratings(2, &[([0, 1], PairScores([0, 0, 500, 0, 500]))]);
        assert!((found[0].elo - found[1].elo - 190.8).abs() < 0.1, "{found:?}");
        assert!((found[0].elo + found[1].elo).abs() < 1e-6);
    }

    #[test]
    fn a_sweep_and_no_games_at_all_are_finite() {
        let sweep = PairScores([0, 0, 0, 0, 100_000]);
        let found = ratings(4, &[([0, 1], sweep), ([1, 2], sweep)]);
        assert!(found[0].elo > found[1].elo && found[1].elo > found[2].elo, "{found:?}");
        assert!(found.iter().all(|it| it.elo.abs() < 5000.0 && it.margin < 5000.0), "{found:?}");
        assert!(ratings(2, &[]).iter().all(|it| it.elo == 0.0 && it.margin > 500.0));
    }
}
