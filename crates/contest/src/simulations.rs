//! The margins and the sequential test, against players whose true strength is known.

use board::Mark;
use random::SplitMix64;

use super::{PairScores, Schedule, Sprt, ratings, ratings::expected_score};

/// What games are like. Neither changes a player's expected score.
#[derive(Clone, Copy, Debug)]
struct Conditions {
    /// The share of games between equals that are drawn.
    draws: f64,
    /// How far an opening may favour X, as a share of the most that it could.
    bias: f64,
}

const CONDITIONS: [Conditions; 3] = [
    Conditions { draws: 0.0, bias: 0.0 },
    Conditions { draws: 0.6, bias: 0.0 },
    Conditions { draws: 0.1, bias: 0.8 },
];

fn fraction(rng: &mut SplitMix64) -> f64 {
    rng.below(1 << 30) as f64 / f64::from(1 << 30)
}

impl Conditions {
    fn pair(self, elo: f64, rng: &mut SplitMix64) -> [Option<Mark>; 2] {
        let score = expected_score(elo);
        let edge = self.bias * score.min(1.0 - score);
        [score + edge, 1.0 - score + edge].map(|for_x| {
            let half_drawn = self.draws * for_x.min(1.0 - for_x);
            match fraction(rng) - for_x {
                luck if luck.abs() < half_drawn => None,
                luck => Some(if luck < 0.0 { Mark::X } else { Mark::O }),
            }
        })
    }

    /// How often a margin covers the true rating, which lies anywhere in a range of `spread`.
    fn coverage(self, schedule: &Schedule, players: usize, spread: f64) -> f64 {
        let (mut rng, mut covered, trials) = (SplitMix64::new(1), 0, 4000 / players);
        for _ in 0..trials {
            let truth: Vec<_> = (0..players).map(|_| spread * fraction(&mut rng)).collect();
            let mean = truth.iter().sum::<f64>() / players as f64;
            let mut meetings: Vec<_> =
                schedule.pairings().iter().map(|&it| (it, PairScores::default())).collect();
            for [game, _] in schedule.pairs() {
                let [one, other] = game.players;
                meetings[game.pairing].1.add(self.pair(truth[one] - truth[other], &mut rng));
            }
            let found = ratings(players, &meetings).into_iter().zip(truth);
            covered +=
                found.filter(|(it, truth)| (it.elo + mean - truth).abs() <= it.margin).count();
        }
        covered as f64 / (trials * players) as f64
    }

    fn passes(self, sprt: Sprt, elo: f64, rng: &mut SplitMix64) -> bool {
        let mut scores = PairScores::default();
        loop {
            scores.add(self.pair(elo, rng));
            if let Some(verdict) = sprt.verdict(scores) {
                return verdict;
            }
        }
    }
}

#[test]
fn margins_cover_the_true_rating_about_95_times_in_100() {
    for (name, schedule, players, spread) in [
        ("a match of 200", Schedule::duel(100), 2, 200.0),
        ("a match of 40", Schedule::duel(20), 2, 200.0),
        ("a round robin of 30", Schedule::new(30, 0, true, 1), 30, 1000.0),
        ("a round robin of 8", Schedule::new(8, 0, true, 3), 8, 600.0),
        ("20 against 4 baselines", Schedule::new(20, 4, false, 3), 24, 800.0),
    ] {
        for conditions in CONDITIONS {
            let coverage = conditions.coverage(&schedule, players, spread);
            println!("{name}, {conditions:?}: {coverage:.3}");
            assert!((0.935..0.98).contains(&coverage), "{name}, {conditions:?}: {coverage}");
        }
    }
}

#[test]
fn the_sequential_test_errs_at_most_once_in_20() {
    const TRIALS: usize = 1000;

    let (mut rng, mut all) = (SplitMix64::new(2), Vec::new());
    for (low, high) in [(0.0, 50.0), (-100.0, 100.0)] {
        let sprt: Sprt = format!("{low},{high}").parse().unwrap();
        for conditions in CONDITIONS {
            for (elo, wrong) in [(low, true), (high, false)] {
                let errors =
                    (0..TRIALS).filter(|_| conditions.passes(sprt, elo, &mut rng) == wrong);
                let rate = errors.count() as f64 / TRIALS as f64;
                println!("{sprt} at {elo}, {conditions:?}: {rate:.3}");
                // Two standard errors above 5%.
                assert!(rate < 0.064, "{sprt} at {elo}, {conditions:?}: {rate}");
                all.push(rate);
            }
        }
    }
    let overall = all.iter().sum::<f64>() / all.len() as f64;
    println!("overall: {overall:.4}");
    assert!(overall <= 0.05, "{overall}");
}
