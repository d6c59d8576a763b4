//! The order of the games.

use board::Mark;

/// In each round, every pairing plays one opening with both colours. Players are numbers.
#[derive(Clone, Debug)]
pub struct Schedule {
    pairings: Vec<[usize; 2]>,
    entrants: usize,
    rounds: u64,
}

/// One game of a schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// Counted from 0, as are `round` and `pairing`.
    pub index: u64,
    pub round: u64,
    pub pairing: usize,
    /// Which of the round's openings it has. All meet a baseline from the same one, so that their
    /// scores can be compared, and each entrant meets the others from different ones.
    pub draw: usize,
    /// X and O.
    pub players: [usize; 2],
    /// The mark of the pairing's first player: X, and then O in the game that completes the pair.
    pub first: Mark,
}

impl Schedule {
    /// The entrants are numbered first. Each plays every baseline, and in a round robin each other.
    pub fn new(entrants: usize, baselines: usize, is_round_robin: bool, rounds: u32) -> Self {
        let rivals =
            |one: usize| (if is_round_robin { one + 1 } else { entrants })..entrants + baselines;
        let pairings = (0..entrants).flat_map(|one| rivals(one).map(move |other| [one, other]));
        Self { pairings: pairings.collect(), entrants, rounds: rounds.into() }
    }

    /// Player 0 against player 1.
    pub fn duel(rounds: u32) -> Self {
        Self::new(2, 0, true, rounds)
    }

    pub fn pairings(&self) -> &[[usize; 2]] {
        &self.pairings
    }

    pub const fn games(&self) -> u64 {
        2 * self.rounds * self.pairings.len() as u64
    }

    pub fn get(&self, index: u64) -> Option<Fixture> {
        (index < self.games()).then(|| {
            let (pair, count) = (index / 2, self.pairings.len() as u64);
            let (pairing, first) = ((pair % count) as usize, Mark::BOTH[index as usize % 2]);
            let [one, other] = self.pairings[pairing];
            let players = if first == Mark::X { [one, other] } else { [other, one] };
            let draw = other.checked_sub(self.entrants).unwrap_or((one + other) % self.entrants);
            Fixture { index, round: pair / count, pairing, draw, players, first }
        })
    }

    /// The two games of each opening, in order.
    pub fn pairs(&self) -> impl Iterator<Item = [Fixture; 2]> {
        (0..).map_while(|pair| Some([self.get(2 * pair)?, self.get(2 * pair + 1)?]))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_pairing_has_each_opening_once_with_each_colour() {
        for (is_round_robin, pairings) in [(false, 8), (true, 14)] {
            let schedule = Schedule::new(4, 2, is_round_robin, 3);
            let games: HashSet<_> =
                schedule.pairs().flatten().map(|game| (game.round, game.players)).collect();
            assert_eq!((games.len(), schedule.games()), (6 * pairings, 6 * pairings as u64));
            for &(round, [x, o]) in &games {
                assert!(games.contains(&(round, [o, x])) && x != o && x.min(o) < 4);
                assert!(is_round_robin || x.max(o) >= 4);
            }
        }
    }

    #[test]
    fn a_baseline_keeps_its_opening_whoever_enters_and_rivals_do_not_share_theirs() {
        let draws = |schedule: Schedule, player| -> Vec<_> {
            let games = schedule.pairs().filter(|[game, _]| game.players.contains(&player));
            games.map(|[game, _]| game.draw).collect()
        };
        assert_eq!(draws(Schedule::new(1, 2, false, 1), 2), [1]);
        assert_eq!(draws(Schedule::new(3, 2, true, 1), 4), [1, 1, 1]);
        assert_eq!(draws(Schedule::new(5, 0, true, 1), 2), [2, 3, 0, 1]);
    }
}
