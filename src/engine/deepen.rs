//! Iterative deepening at the root, and the line that the search expects.

use std::cmp::Reverse;

use super::{
    network::NAT,
    picker::Pick,
    point::Point,
    pvs::{Searcher, Window},
    score::{INFINITE, PROVED, Score, is_loss, is_win, win_in},
    selectivity::{Node, PLY},
    table::{Bound, Entry},
    tactics::{FOURS_EFFORT, Glance},
    threat::Threat,
};
use crate::random::SplitMix64;

const MAX_DEPTH: i32 = 100;
/// How many more rounds look for a quicker win once one is proved.
const HURRYING_ROUNDS: u32 = 2;
/// The only move not yet proved to lose is played after this many rounds.
const LAST_HOPE_ROUNDS: i32 = 6;
const ROOT_FOURS_EFFORT: u32 = 10 * FOURS_EFFORT;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub pick: Pick,
    /// From the last round in which this move was the best or was proved to lose.
    pub score: Score,
}

pub struct Choice {
    /// Best first, and never empty.
    pub candidates: Vec<Candidate>,
    pub depth: u32,
}

impl Searcher<'_> {
    /// Searches deeper and deeper among the moves that are `allowed`, until the clock runs out or
    /// the choice is clear. The board must have a blank.
    pub fn choose(
        &mut self,
        allowed: impl Fn(Point) -> bool,
        max_depth: Option<u32>,
        chance: &mut SplitMix64,
    ) -> Choice {
        let only = |point, score| vec![Candidate { pick: Pick { point, shortfall: 0 }, score }];
        let mut candidates = match self.field.glance() {
            Glance::Win { point, plies } => {
                return Choice { candidates: only(point, win_in(plies)), depth: plies as u32 };
            }
            Glance::Block { point, .. } => only(point, 0),
            Glance::Draw | Glance::Open => {
                let mut candidates = self.candidates(allowed, chance);
                if let Some((point, score)) = self.known_win(ROOT_FOURS_EFFORT) {
                    candidates.retain(|candidate| candidate.pick.point != point);
                    candidates.splice(0..0, only(point, score));
                }
                candidates
            }
        };
        let has_choice = candidates.len() > 1;
        let (mut depth, mut rounds_won) = (0, 0);
        let max_depth = max_depth.map_or(MAX_DEPTH, |depth| depth.min(MAX_DEPTH as u32) as i32);
        while depth < max_depth && rounds_won <= HURRYING_ROUNDS {
            self.aspire(&mut candidates, (depth + 1) * PLY);
            if self.clock.has_run_out() {
                break;
            }
            depth += 1;
            rounds_won += u32::from(is_win(candidates[0].score));
            let hopes = candidates.iter().filter(|candidate| !is_loss(candidate.score)).count();
            if hopes == 0 || (hopes == 1 && has_choice && depth >= LAST_HOPE_ROUNDS) {
                break;
            }
        }
        // Lost moves go last, the slowest first. The rest keep their order.
        candidates.sort_by_key(|candidate| Reverse(candidate.score.min(-PROVED + 1)));
        let Candidate { pick, score } = candidates[0];
        if is_win(score) {
            let entry = Entry { score, bound: Bound::AtLeast, depth: 0, best: Some(pick.point) };
            self.remember(entry, u64::MAX);
        }
        Choice { candidates, depth: depth as u32 }
    }

    /// Every move, the most promising first. Those that ignore a threat are marked as lost.
    fn candidates(
        &mut self,
        allowed: impl Fn(Point) -> bool,
        chance: &mut SplitMix64,
    ) -> Vec<Candidate> {
        let defences = self.field.obvious_defences(&mut self.clock);
        let impression = self.evaluator.impression(&self.field);
        let taste = self.evaluator.taste(&impression, self.field.turn());
        let (blanks, near) = (self.field.blanks(), self.field.near());
        let mut ranked: Vec<_> = (blanks.iter().filter(|&point| allowed(point)))
            .map(|point| {
                let remoteness = if near.contains(point) { 0 } else { 6 * NAT };
                let whim = chance.below(NAT as usize / 8) as i32;
                (self.evaluator.promise(&taste, point) + whim - remoteness, point)
            })
            .collect();
        let score = |point| match &defences {
            Some(defences) if !defences.points.contains(point) => -win_in(defences.plies),
            _ => 0,
        };
        ranked.sort_by_key(|&(promise, point)| Reverse((score(point), promise)));
        let candidate = |&(promise, point): &(i32, Point)| Candidate {
            pick: Pick { point, shortfall: (ranked[0].0 - promise).max(0) },
            score: score(point),
        };
        ranked.iter().map(candidate).collect()
    }

    fn known_win(&mut self, effort: u32) -> Option<(Point, Score)> {
        let recalled = self.recall().filter(Entry::proves_win);
        recalled.and_then(|entry| Some((entry.best?, entry.score))).or_else(|| {
            let fours = self.field.win_by_fours(effort, &mut self.clock)?;
            Some((fours[0], win_in(self.field.ply() + fours.len() + 2)))
        })
    }

    /// One round, in a narrow window about the last score that widens until the score is inside.
    fn aspire(&mut self, candidates: &mut [Candidate], depth: i32) {
        let last = candidates[0].score;
        if is_win(last) {
            self.round(candidates, depth, Window { alpha: last, beta: INFINITE });
            return;
        }
        let mut margin = if depth > 3 * PLY { NAT / 4 } else { 2 * INFINITE };
        let mut window = Window { alpha: last - margin, beta: last + margin };
        loop {
            window = Window { alpha: window.alpha.max(-INFINITE), beta: window.beta.min(INFINITE) };
            let score = self.round(candidates, depth, window);
            margin *= 2;
            match score {
                _ if self.clock.has_run_out() || is_win(score) || is_loss(score) => return,
                _ if score <= window.alpha => window.alpha = score - margin,
                _ if score >= window.beta => window.beta = score + margin,
                _ => return,
            }
        }
    }

    /// Tries the moves that are not lost, and brings each new best to the front.
    fn round(&mut self, candidates: &mut [Candidate], depth: i32, mut window: Window) -> Score {
        let node = Node { depth, is_principal: true, is_forced: false, deficit: 0 };
        let (mut best, mut tried) = (-INFINITE, 0);
        for index in 0..candidates.len() {
            let Candidate { pick, score } = candidates[index];
            let reduction = node.reduction(tried, pick.shortfall) * 3 / 4;
            if is_loss(score) || (!is_loss(best) && depth - reduction < -PLY) {
                continue;
            }
            let score = self.try_move(pick.point, depth - PLY, reduction, window, tried == 0);
            if self.clock.has_run_out() {
                break;
            }
            best = best.max(score);
            if is_loss(score) && score < window.beta {
                candidates[index].score = score;
                continue;
            }
            tried += 1;
            if score > window.alpha {
                candidates[index].score = score;
                candidates[..=index].rotate_right(1);
                window.alpha = score;
                if score >= window.beta {
                    break;
                }
            }
        }
        candidates.sort_by_key(|candidate| is_loss(candidate.score));
        best
    }

    /// The play expected from `first` on, and whether it ends in the proved win or loss. If there
    /// is one, whatever the table has forgotten of the proof is searched again while time allows.
    pub fn line(&mut self, first: Candidate) -> (Vec<Point>, bool) {
        let is_proved = is_win(first.score) || is_loss(first.score);
        let winner = if first.score > 0 { self.field.turn() } else { self.field.turn().other() };
        let (mut line, mut next) = (Vec::new(), Some(first.pick.point));
        let mut has_won = false;
        while let Some(point) = next {
            let is_five = self.field.threat(self.field.turn(), point) == Threat::Five;
            has_won = is_five && is_proved && self.field.turn() == winner;
            self.field.play(point);
            self.clock.tick();
            line.push(point);
            next = match self.field.glance() {
                _ if is_five => None,
                Glance::Win { point, .. } | Glance::Block { point, .. } => Some(point),
                Glance::Draw => None,
                Glance::Open if is_proved && self.field.turn() == winner => self.winning_move(),
                Glance::Open if is_proved => self.recalled_move().or_else(|| self.last_stand()),
                Glance::Open => self.recalled_move(),
            };
        }
        line.iter().for_each(|_| self.undo());
        (line, has_won)
    }

    fn recalled_move(&self) -> Option<Point> {
        self.recall()?.best.filter(|&point| self.field.blanks().contains(point))
    }

    fn winning_move(&mut self) -> Option<Point> {
        for depth in 1..MAX_DEPTH {
            if let Some((point, _)) = self.known_win(ROOT_FOURS_EFFORT) {
                return Some(point);
            }
            self.search(depth * PLY, Window::above(PROVED - 1));
            if self.clock.has_run_out() {
                break;
            }
        }
        None
    }

    /// A natural move for a side that has lost: where the winner would most like to play.
    fn last_stand(&self) -> Option<Point> {
        let winner = self.field.turn().other();
        self.field.blanks().iter().max_by_key(|&point| self.field.threat(winner, point))
    }
}
