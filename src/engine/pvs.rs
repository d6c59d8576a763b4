//! Principal-variation search.
//!
//! It prunes and reduces freely, but a side that has found nothing better than a loss goes on until
//! it has tried every move. So a score of a win or a loss is a proof.

use super::{
    clock::Clock,
    field::Field,
    model::Model,
    network::{Evaluator, Impression},
    picker::Picker,
    point::{Point, Points},
    score::{self, INFINITE, PROVED, Score, is_loss, is_win, win_in},
    selectivity::{self, KILLER, Node, THREATENED},
    table::{Bound, Entry, Table},
    tactics::{Defences, FOURS_EFFORT, Glance},
    threat::Threat,
};
use crate::board::{Board, Mark};

/// A win that took this many positions to prove is worth keeping for the rest of the game.
const COSTLY: u64 = 400;

pub struct Searcher<'a> {
    pub field: Field<'a>,
    pub evaluator: Evaluator<'a>,
    pub table: &'a Table,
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
        model: &'a Model,
        table: &'a Table,
        clock: Clock,
    ) -> Self {
        let field = Field::new(board, turn, &model.lines);
        let evaluator = Evaluator::new(&model.network, &field);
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
            if entry.is_proof() || (is_deep_enough && (is_high || is_low)) {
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
        if !window.is_wide() && window.alpha.abs() < PROVED - 1 {
            let value = known.map_or(value, |entry| entry.refine(value));
            let is_threatened =
                self.field.tally(self.field.turn().other()).reaches(Threat::OpenFour);
            let margin = selectivity::safe_lead(depth);
            if value - margin - i32::from(is_threatened) * THREATENED >= window.beta {
                return value - margin;
            }
            if value + selectivity::hopeless_deficit(depth) <= window.alpha {
                return value;
            }
        }
        let hint = known.and_then(|entry| entry.best);
        let depth = if hint.is_none() { selectivity::unexplored(depth) } else { depth };
        self.expand(depth, window, hint, &impression, value)
    }

    fn expand(
        &mut self,
        depth: i32,
        mut window: Window,
        hint: Option<Point>,
        impression: &Impression,
        value: Score,
    ) -> Score {
        let (ply, first_node, alpha) = (self.field.ply(), self.clock.nodes(), window.alpha);
        let mut picker = Picker::new(self.field.blanks(), hint);
        let (mut best, mut best_point) = (-INFINITE, None);
        let mut defences = self.field.obvious_defences(&mut self.clock);
        let is_forced = defences.is_some();
        let node =
            Node { depth, is_principal: window.is_wide(), is_forced, deficit: alpha - value };
        let (mut tried, mut rankings) = (0, 0);
        loop {
            if let Some(Defences { points, plies }) = defences.take() {
                picker.narrow(points);
                best = best.max(-win_in(ply + plies));
            }
            let Some(pick) = picker.next() else {
                // Far moves are tried only if every near one loses.
                let among = match (rankings, is_forced) {
                    (0, false) => self.field.near(),
                    (0, true) => self.field.blanks(),
                    (1, false) if is_loss(best) => self.field.blanks(),
                    _ => break,
                };
                rankings += 1;
                self.rank(&mut picker, among, impression);
                continue;
            };
            let reduction = node.reduction(tried, pick.shortfall);
            if !is_loss(best) && node.skips(tried, reduction) {
                break;
            }
            let is_four = self.field.threat(self.field.turn(), pick.point) >= Threat::Four;
            let score =
                self.try_move(pick.point, node.below(is_four), reduction, window, tried == 0);
            if self.clock.has_run_out() {
                return 0;
            }
            tried += 1;
            if score > best || best_point.is_none() {
                (best, best_point) = (score.max(best), Some(pick.point));
                window.alpha = window.alpha.max(best);
            }
            if best >= window.beta || (is_win(best) && best > alpha) {
                self.killers[ply] = best_point;
                break;
            }
            if tried == 1 && is_loss(best) && !is_forced {
                defences = self.field.defences_to_fours(&mut self.clock);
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

    fn rank(&self, picker: &mut Picker, among: Points, impression: &Impression) {
        let taste = self.evaluator.taste(impression, self.field.turn());
        let killer = self.killers[self.field.ply()];
        picker.rank(among, |point| {
            self.evaluator.promise(&taste, point) + if Some(point) == killer { KILLER } else { 0 }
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
