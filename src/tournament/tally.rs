//! What is known of the games so far. Its size does not depend on how many there were.

use std::{iter::Sum, time::Duration};

use board::Mark;
use contest::PairScores;

use super::{
    Tournament,
    played_game::{Forfeit, ForfeitKind, PlayedGame},
};

/// How many of an entrant's losses are searched for mistakes, and how many causes of its forfeits
/// are told apart.
const MAX_LOSSES: usize = 100;
const MAX_CAUSES: usize = 5;

/// It is given the games in the schedule's order, so `--jobs` does not change where a test stops.
pub struct Tally<'a> {
    pub tournament: &'a Tournament,
    pub games: u64,
    /// By pairing.
    pub(super) meetings: Vec<Meeting>,
    /// By entrant.
    pub(super) careers: Vec<Career>,
    /// Whether the first entrant is the stronger, once the sequential test has decided.
    pub verdict: Option<bool>,
    /// The winner of the last game, unless that was void.
    last_winner: Option<Option<Mark>>,
}

#[derive(Clone, Copy, Default)]
pub struct Meeting {
    /// Of the pairing's first player and of its second.
    pub records: [Record; 2],
    pub scores: PairScores,
}

#[derive(Clone, Copy, Default)]
pub struct Record {
    pub wins: u64,
    pub draws: u64,
    /// With the forfeits.
    pub losses: u64,
    pub forfeits: u64,
}

#[derive(Clone, Default)]
pub struct Career {
    /// Each opponent, with the pairing and this entrant's place in it.
    meetings: Vec<(usize, usize, usize)>,
    pub moves: u64,
    pub time: Duration,
    pub slowest: Duration,
    /// The first of those that were played to their end.
    pub losses: Vec<Appearance>,
    /// The first game with each cause, and how many had it.
    pub forfeits: Vec<(Appearance, u64)>,
}

/// A game, as one of its players had it.
#[derive(Clone)]
pub struct Appearance {
    pub game: PlayedGame,
    pub mark: Mark,
    pub opponent: usize,
}

impl<'a> Tally<'a> {
    pub(super) fn new(tournament: &'a Tournament) -> Self {
        let pairings = tournament.schedule.pairings();
        let mut careers = vec![Career::default(); tournament.entrants.len()];
        for (pairing, &[one, other]) in pairings.iter().enumerate() {
            careers[one].meetings.push((other, pairing, 0));
            careers[other].meetings.push((one, pairing, 1));
        }
        let meetings = vec![Meeting::default(); pairings.len()];
        Self { tournament, games: 0, meetings, careers, verdict: None, last_winner: None }
    }

    pub fn is_complete(&self) -> bool {
        self.verdict.is_some() || self.games == self.tournament.schedule.games()
    }

    /// The first entrant's, if there are only two.
    pub fn match_scores(&self) -> Option<PairScores> {
        if let [only] = &self.meetings[..] { Some(only.scores) } else { None }
    }

    /// Each of the entrant's opponents, and its record against them.
    pub(super) fn records_of(&self, entrant: usize) -> impl Iterator<Item = (usize, Record)> {
        let meetings = self.careers[entrant].meetings.iter();
        meetings.map(|&(opponent, pairing, side)| (opponent, self.meetings[pairing].records[side]))
    }

    /// Those that come after it is complete do not count.
    pub(super) fn extend(&mut self, games: Vec<PlayedGame>) {
        for game in games {
            if !self.is_complete() {
                self.add(&game);
            }
        }
    }

    fn add(&mut self, game: &PlayedGame) {
        let fixture = self.tournament.schedule.get(game.index).expect("it is not yet complete");
        let meeting = &mut self.meetings[fixture.pairing];
        for mark in Mark::BOTH {
            meeting.records[usize::from(mark != fixture.first)].add(game, mark);
            let [entrant, opponent] = [mark, mark.other()].map(|it| fixture.players[it as usize]);
            if self.tournament.entrants[entrant].is_baseline {
                self.careers[entrant].add_times(game, mark);
            } else {
                self.careers[entrant].add(game, mark, opponent);
            }
        }
        let winner = (!game.is_void()).then_some(game.winner);
        if let (Mark::O, Some(first), Some(second)) = (fixture.first, self.last_winner, winner) {
            meeting.scores.add([first, second]);
            self.verdict = self.tournament.sprt.and_then(|sprt| sprt.verdict(meeting.scores));
        }
        (self.last_winner, self.games) = (winner, self.games + 1);
    }
}

impl Record {
    pub const fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// Its share of the points.
    pub fn score(self) -> f64 {
        (2 * self.wins + self.draws) as f64 / (2 * self.games().max(1)) as f64
    }

    fn add(&mut self, game: &PlayedGame, mark: Mark) {
        let has_forfeited = game.forfeits[mark as usize].is_some();
        self.forfeits += u64::from(has_forfeited);
        *match game.winner {
            Some(winner) if winner == mark => &mut self.wins,
            None if !has_forfeited => &mut self.draws,
            _ => &mut self.losses,
        } += 1;
    }
}

impl Sum for Record {
    fn sum<I: Iterator<Item = Self>>(records: I) -> Self {
        records.fold(Self::default(), |sum, record| Self {
            wins: sum.wins + record.wins,
            draws: sum.draws + record.draws,
            losses: sum.losses + record.losses,
            forfeits: sum.forfeits + record.forfeits,
        })
    }
}

impl Career {
    pub fn mean_time(&self) -> Duration {
        self.time.div_f64(self.moves.max(1) as f64)
    }

    fn add_times(&mut self, game: &PlayedGame, mark: Mark) {
        let own = (game.opening()..).zip(&game.times).filter(|&(ply, _)| Mark::at_ply(ply) == mark);
        let flag = game.forfeits[mark as usize].as_ref().and_then(|forfeit| forfeit.time);
        for time in own.map(|(_, &time)| time).chain(flag).map(Duration::from_micros) {
            self.moves += 1;
            self.time = self.time.saturating_add(time);
            self.slowest = self.slowest.max(time);
        }
    }

    fn add(&mut self, game: &PlayedGame, mark: Mark, opponent: usize) {
        self.add_times(game, mark);
        let appearance = || Appearance { game: game.clone(), mark, opponent };
        if let Some(this) = cause(game, mark) {
            let is_alike = |it: &Appearance| cause(&it.game, it.mark).as_ref() == Some(&this);
            match self.forfeits.iter().position(|(known, _)| is_alike(known)) {
                Some(known) => self.forfeits[known].1 += 1,
                None if self.forfeits.len() < MAX_CAUSES => self.forfeits.push((appearance(), 1)),
                None => {}
            }
        } else if game.winner == Some(mark.other()) && self.losses.len() < MAX_LOSSES {
            self.losses.push(appearance());
        }
    }
}

/// What forfeits that are alike share: their kind, and for a crash its line and its type of error.
fn cause(game: &PlayedGame, mark: Mark) -> Option<(ForfeitKind, bool, Vec<&str>)> {
    let Forfeit { kind, detail, at_start, .. } = game.forfeits[mark as usize].as_ref()?;
    let parts = detail.split(": ").take(if *kind == ForfeitKind::Crash { 2 } else { 0 });
    Some((*kind, *at_start, parts.collect()))
}
