//! Principal-variation search.
//!
//! It prunes and reduces freely, but a side that has found nothing better than a loss goes on until
//! it has tried every move. So a score of a win or a loss is a proof.

use super::{
    clock::Clock,
    field::Field,
    network::{Evaluator, Impression, NAT, Network},
    picker::{Pick, Picker},
    point::Point,
    score::{self, INFINITE, Score, is_loss, is_win, win_in},
    table::{Bound, Entry, Table},
    tactics::{Defences, Glance},
    threat::Threat,
};
use crate::board::{Board, Mark};

/// Depth is counted in fractions of a move.
pub const PLY: i32 = 16;
/// How many fours one search for a win by fours may try.
pub const FOURS_EFFORT: u32 = 24;
/// A win that took this many positions to prove is worth keeping for the rest of the game.
const COSTLY: u64 = 400;

pub struct Searcher<'a> {
    pub field: Field,
    pub evaluator: Evaluator<'a>,
    pub table: Table<'a>,
    pub clock: Clock,
    /// The last move to refute a position, by ply.
    killers: Vec<Option<Point>>,
}

/// The scores that would change the choice of move: above `alpha` and below `beta`.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    /// Asks only whether a score beats `alpha`.
    pub const fn above(alpha: Score) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    const fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    const fn is_wide(self) -> bool {
        self.beta - self.alpha > 1
    }
}

impl<'a> Searcher<'a> {
    pub fn new(
        board: &Board,
        turn: Mark,
        network: &'a Network,
        table: Table<'a>,
        clock: Clock,
    ) -> Self {
        let field = Field::new(board, turn);
        let evaluator = Evaluator::new(network, &field);
        Self { field, evaluator, table, clock, killers: vec![None; board.variant().area() + 1] }
    }

    pub fn undo(&mut self) {
        self.field.undo();
        self.evaluator.retreat(&self.field);
    }

    /// The score means nothing once the clock has run out.
    pub fn search(&mut self, depth: i32, window: Window) -> Score {
        let ply = self.field.ply();
        match self.field.glance() {
            Glance::Win { plies, .. } => return win_in(ply + plies),
            Glance::Block { is_in_vain: true, .. } => return -win_in(ply + 2),
            Glance::Block { point, .. } => {
                self.clock.tick();
                self.field.play(point);
                let score = -self.search(depth, window.flipped());
                self.undo();
                return score;
            }
            Glance::Draw => return 0,
            Glance::Open if window.alpha >= win_in(ply + 5) => return window.alpha,
            Glance::Open => {}
        }

        let known = if depth > 0 { self.recall() } else { None };
        if let Some(entry) = known {
            let is_deep_enough = entry.depth >= depth && !window.is_wide();
            let is_high = entry.score >= window.beta && entry.bound != Bound::AtMost;
            let is_low = entry.score <= window.alpha && entry.bound != Bound::AtLeast;
            if entry.proves_loss() || entry.proves_win() || (is_deep_enough && (is_high || is_low))
            {
                return entry.score;
            }
        } else if let Some(fours) = self.field.win_by_fours(FOURS_EFFORT, &mut self.clock) {
            return win_in(ply + fours.len() + 2);
        }

        let impression = self.evaluator.impression(&self.field);
        let value = self.evaluator.value(&impression);
        if depth <= 0 {
            return value;
        }
        if !window.is_wide() && !is_loss(window.beta) {
            let is_threatened =
                self.field.tally(self.field.turn().other()).reaches(Threat::OpenFour);
            let margin = 40 + 40 * depth / PLY;
            if value - margin - i32::from(is_threatened) * 64 >= window.beta {
                return value - margin;
            }
            if value + 100 + 100 * depth / PLY <= window.alpha && !is_win(window.alpha) {
                return value;
            }
        }
        let hint = known.and_then(|entry| entry.best);
        let depth = if hint.is_none() && depth > 4 * PLY { depth - 8 } else { depth };
        self.expand(depth, window, hint, &impression)
    }

    fn expand(
        &mut self,
        depth: i32,
        mut window: Window,
        hint: Option<Point>,
        impression: &Impression,
    ) -> Score {
        let (ply, first_node, alpha) = (self.field.ply(), self.clock.nodes(), window.alpha);
        let mut picker = Picker::new(self.field.blanks(), hint);
        let (mut best, mut best_point) = (-INFINITE, None);
        let mut defences = self.obvious_defences();
        let is_forced = defences.is_some();
        let mut has_sought_defences = is_forced;
        let step = if is_forced { 8 } else { PLY };
        let (mut tried, mut rankings) = (0, 0);
        loop {
            if let Some(Defences { points, plies }) = defences.take() {
                picker.narrow(points);
                best = best.max(-win_in(ply + plies));
            }
            let Some(pick) = picker.next() else {
                let among = match rankings {
                    0 if !is_forced => self.field.near(),
                    0 | 1 if is_loss(best) || rankings == 0 => self.field.blanks(),
                    _ => break,
                };
                rankings += 1;
                self.rank(&mut picker, among, impression);
                continue;
            };
            let reduction = reduction(depth, tried, pick, window.is_wide());
            if !is_loss(best) && (depth - reduction < -8 || tried > 4 + depth * 3 / PLY) {
                break;
            }
            let score = self.try_move(pick.point, depth - step, reduction, window, tried == 0);
            if self.clock.has_run_out() {
                return 0;
            }
            tried += 1;
            if score > best || best_point.is_none() {
                (best, best_point) = (score.max(best), Some(pick.point));
                window.alpha = window.alpha.max(best);
            }
            if best >= window.beta || is_win(best) && best > alpha {
                self.killers[ply] = best_point;
                break;
            }
            if is_loss(best) && !has_sought_defences {
                has_sought_defences = true;
                defences = self.field.defences_to_fours(FOURS_EFFORT, &mut self.clock);
            }
        }

        let bound = match best {
            _ if best <= alpha => Bound::AtMost,
            _ if best >= window.beta => Bound::AtLeast,
            _ => Bound::Exact,
        };
        if bound == Bound::AtMost && !is_loss(best) {
            best_point = hint;
        }
        let entry = Entry { score: best, bound, depth, best: best_point };
        self.remember(entry, self.clock.nodes() - first_node);
        best
    }

    /// The defences to an open three, or to a four-three that would win.
    pub fn obvious_defences(&mut self) -> Option<Defences> {
        self.field.defences_to_three().or_else(|| {
            let is_likely = self.field.tally(self.field.turn().other()).reaches(Threat::FourThree);
            is_likely.then(|| self.field.defences_to_fours(FOURS_EFFORT, &mut self.clock))?
        })
    }

    fn rank(&self, picker: &mut Picker, among: super::point::Points, impression: &Impression) {
        let taste = self.evaluator.taste(impression, self.field.turn());
        let killer = self.killers[self.field.ply()];
        let bonus = 128;
        picker.rank(among, |point| {
            self.evaluator.promise(&taste, point) + if Some(point) == killer { bonus } else { 0 }
        });
    }

    /// Searches a move cheaply, and again in full if it then looks like the best.
    pub fn try_move(
        &mut self,
        point: Point,
        depth: i32,
        reduction: i32,
        window: Window,
        is_first: bool,
    ) -> Score {
        self.clock.tick();
        if depth > reduction {
            self.table.prefetch(self.field.key_after(point));
        }
        self.field.play(point);
        let scout = Window::above(window.alpha).flipped();
        let mut score = INFINITE;
        if !is_first && reduction > 0 && depth > 0 {
            score = -self.search(depth - reduction, scout);
        }
        if !is_first && window.is_wide() && score > window.alpha {
            score = -self.search(depth, scout);
        }
        if score > window.alpha {
            score = -self.search(depth, window.flipped());
        }
        self.undo();
        score
    }

    pub fn recall(&self) -> Option<Entry> {
        let entry = self.table.get(self.field.key())?;
        Some(Entry { score: score::delayed(entry.score, self.field.ply() as i32), ..entry })
    }

    pub fn remember(&self, entry: Entry, cost: u64) {
        let entry =
            Entry { score: score::delayed(entry.score, -(self.field.ply() as i32)), ..entry };
        if entry.proves_win() && cost >= COSTLY {
            self.table.treasure(self.field.key(), entry);
        } else {
            self.table.put(self.field.key(), entry);
        }
    }
}

/// How much less deeply a move is searched at first, for coming late and promising little.
pub fn reduction(depth: i32, tried: i32, pick: Pick, is_principal: bool) -> i32 {
    if tried == 0 {
        return 0;
    }
    let log = |n: i32| (n * n).max(1).ilog2() as i32;
    let lateness = log(tried + 1) * log(depth / PLY + 1) * 8 / 16;
    let doubt = pick.shortfall * 10 / NAT;
    (lateness + doubt + 0 - i32::from(is_principal) * 8).max(0)
}
