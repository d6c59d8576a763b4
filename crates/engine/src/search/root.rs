//! Iterative deepening at the root.

use std::cmp::Reverse;

use random::SplitMix64;

use super::{
    ScoreWindow, Searcher,
    selectivity::{PLY, ROUND, SearchNode},
};
use crate::{
    score::{INFINITE, LOGIT_SCALE, PROVED, Score, is_loss, is_win, win_in},
    search_board::{Defences, ImmediateResult, MAX_FOURS, Point, PointSet},
    table::{ScoreBound, TableEntry},
};

pub const MAX_DEPTH: i32 = 100;
/// How many more rounds look for a quicker win once one is proved.
const ROUNDS_AFTER_WIN: u32 = 2;
/// The only move not yet proved to lose is played after this many rounds.
const ONLY_MOVE_ROUNDS: i32 = 6;
/// How far a round expects its score to be from the last.
const ASPIRATION: Score = 28;
pub const ROOT_MAX_FOURS: u32 = 10 * MAX_FOURS;

#[derive(Clone, Copy, Default)]
pub struct RootOptions {
    /// Moves that are not tried.
    pub excluded: PointSet,
    pub max_depth: Option<u32>,
    /// Whether to go on when the move is clear but its outcome is not.
    pub seeks_outcome: bool,
}

#[derive(Clone, Copy)]
pub struct RootMove {
    pub point: Point,
    /// How far its policy logit falls short of the first move's.
    pub logit_gap: i32,
    /// From the last round in which this move was the best or was proved to lose.
    pub score: Score,
}

pub struct RootResult {
    /// Best first, and never empty.
    pub candidates: Vec<RootMove>,
    pub depth: u32,
}

impl Searcher<'_> {
    /// Searches deeper and deeper until the budget runs out or the choice is clear, if there is a
    /// move to try.
    pub fn deepen(&mut self, options: &RootOptions, rng: &mut SplitMix64) -> Option<RootResult> {
        let allowed = self.board.legal_moves() - options.excluded;
        let only = |point, score| vec![RootMove { point, logit_gap: 0, score }];
        let mut candidates = match self.board.immediate_result() {
            ImmediateResult::Win { point, plies } if allowed.contains(point) => {
                return Some(RootResult {
                    candidates: only(point, win_in(plies)),
                    depth: plies as u32,
                });
            }
            ImmediateResult::Block { point, .. } if allowed.contains(point) => only(point, 0),
            ImmediateResult::Open => {
                let mut candidates = self.candidates(allowed, rng);
                let win = self.known_win(ROOT_MAX_FOURS);
                if let Some((point, score)) = win.filter(|&(point, _)| allowed.contains(point)) {
                    candidates.retain(|candidate| candidate.point != point);
                    candidates.splice(0..0, only(point, score));
                }
                candidates
            }
            _ => self.candidates(allowed, rng),
        };
        candidates.first()?;
        let may_stop_early = candidates.len() > 1 && !options.seeks_outcome;
        let (mut depth, mut rounds_won) = (0, 0);
        let max_depth =
            options.max_depth.map_or(MAX_DEPTH, |depth| depth.min(MAX_DEPTH as u32) as i32);
        while depth < max_depth && rounds_won <= ROUNDS_AFTER_WIN {
            self.aspiration_round(&mut candidates, PLY + depth * ROUND);
            if self.budget.has_run_out() {
                break;
            }
            depth += 1;
            rounds_won += u32::from(is_win(candidates[0].score));
            let unrefuted = candidates.iter().filter(|candidate| !is_loss(candidate.score)).count();
            if unrefuted == 0 || (unrefuted == 1 && may_stop_early && depth >= ONLY_MOVE_ROUNDS) {
                break;
            }
        }
        // Lost moves go last, the slowest first. The rest keep their order.
        candidates.sort_by_key(|candidate| Reverse(candidate.score.min(-PROVED + 1)));
        let RootMove { point, score, .. } = candidates[0];
        if is_win(score) {
            let entry =
                TableEntry { score, bound: ScoreBound::AtLeast, depth: 0, best: Some(point) };
            self.store(entry, u64::MAX);
        }
        Some(RootResult { candidates, depth: depth as u32 })
    }

    /// The moves, the most promising first. Those that ignore a threat are marked as lost.
    fn candidates(&mut self, allowed: PointSet, rng: &mut SplitMix64) -> Vec<RootMove> {
        let defences = match self.board.immediate_result() {
            ImmediateResult::Open => self.board.obvious_defences(&mut self.budget),
            ImmediateResult::Block { point, .. } => {
                Some(Defences { points: [point].into_iter().collect(), plies: 2 })
            }
            _ => None,
        };
        let score = |point| match &defences {
            Some(defences) if !defences.points.contains(point) => -win_in(defences.plies),
            _ => 0,
        };
        let mut ranked = self.policy(allowed, || rng.below(LOGIT_SCALE as usize / 8) as i32);
        ranked.sort_by_key(|&(logit, point)| Reverse((score(point), logit)));
        let candidate = |&(logit, point): &(i32, Point)| RootMove {
            point,
            logit_gap: (ranked[0].0 - logit).max(0),
            score: score(point),
        };
        ranked.iter().map(candidate).collect()
    }

    /// How promising each of some moves is before any search.
    pub fn policy(&mut self, among: PointSet, mut noise: impl FnMut() -> i32) -> Vec<(i32, Point)> {
        let (near, mut ranked) = (self.board.near(), Vec::new());
        self.evaluator.policy(&self.board, among, |point, logit| {
            let remoteness = if near.contains(point) { 0 } else { 6 * LOGIT_SCALE };
            ranked.push((logit + noise() - remoteness, point));
        });
        ranked
    }

    /// How good the position is for the side to move before any search.
    pub fn static_score(&mut self) -> Score {
        self.evaluator.estimate(&self.board).value.into()
    }

    pub(super) fn known_win(&mut self, max_fours: u32) -> Option<(Point, Score)> {
        let stored = self.probe().filter(TableEntry::proves_win);
        stored.and_then(|entry| Some((entry.best?, entry.score))).or_else(|| {
            let fours = self.board.win_by_fours(max_fours, &mut self.budget)?;
            Some((fours[0], win_in(self.board.ply() + fours.len() + 2)))
        })
    }

    /// One round, in a narrow window about the last score that widens until the score is inside.
    fn aspiration_round(&mut self, candidates: &mut [RootMove], mut depth: i32) {
        let last = candidates[0].score;
        if is_win(last) {
            self.round(candidates, depth, ScoreWindow { alpha: last, beta: INFINITE });
            return;
        }
        let mut margin = if depth > 3 * PLY { ASPIRATION } else { 2 * INFINITE };
        let mut window = ScoreWindow { alpha: last - margin, beta: last + margin };
        loop {
            window =
                ScoreWindow { alpha: window.alpha.max(-INFINITE), beta: window.beta.min(INFINITE) };
            let score = self.round(candidates, depth, window);
            margin *= 2;
            match score {
                _ if self.budget.has_run_out() || is_win(score) || is_loss(score) => return,
                _ if score <= window.alpha => window.alpha = score - margin,
                _ if score >= window.beta => {
                    // A move that is better than expected needs less confirming.
                    (window.beta, depth) = (score + margin, (depth - PLY / 2).max(PLY));
                }
                _ => return,
            }
        }
    }

    /// Tries the moves that are not lost, and brings each new best to the front.
    fn round(&mut self, candidates: &mut [RootMove], depth: i32, mut window: ScoreWindow) -> Score {
        let node = SearchNode { depth, is_principal: true, ..SearchNode::default() };
        let (mut best, mut tried) = (-INFINITE, 0);
        for index in 0..candidates.len() {
            let RootMove { point, logit_gap, score } = candidates[index];
            // Here any move may be played, so each has the benefit of the doubt, as an attack has.
            let reduction = node.reduction(tried, logit_gap, true);
            if is_loss(score) || (!is_loss(best) && depth - reduction < -PLY) {
                continue;
            }
            let score = self.try_move(point, depth - PLY, reduction, window, tried == 0);
            if self.budget.has_run_out() {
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
}
