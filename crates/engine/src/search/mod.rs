//! Principal-variation search.
//!
//! It prunes and reduces freely, but a side that has found nothing better than a loss goes on until
//! it has tried every move. So a score of a win or a loss is a proof.

mod history;
mod line;
mod picker;
mod root;
mod selectivity;

use board::{Board, Mark};
use smallvec::SmallVec;

pub use self::root::{RootMove, RootOptions};
use self::{
    history::MoveHistory,
    picker::MovePicker,
    selectivity::{DEPTH_SLACK, Outlook, QUICK_FOURS, SearchNode},
};
use super::{
    budget::SearchBudget,
    model::GameModel,
    network::Evaluator,
    score::{self, INFINITE, PROVED, Score, is_loss, is_win, win_in},
    search_board::{Defences, ImmediateResult, LineClass, Point, PointSet, SearchBoard, Threat},
    table::{ScoreBound, TableEntry, TranspositionTable},
};

/// A win that took this many positions to prove is worth keeping for the rest of the game.
const COSTLY_PROOF: u64 = 400;

pub struct Searcher<'a> {
    pub board: SearchBoard<'a>,
    evaluator: Evaluator<'a>,
    table: &'a TranspositionTable,
    pub budget: SearchBudget,
    history: MoveHistory,
}

/// The scores that would change the choice of move: above `alpha` and below `beta`.
#[derive(Clone, Copy)]
struct ScoreWindow {
    alpha: Score,
    beta: Score,
}

impl ScoreWindow {
    /// Asks only whether a score beats `alpha`.
    const fn above(alpha: Score) -> Self {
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
        model: &'a GameModel,
        table: &'a TranspositionTable,
        budget: SearchBudget,
    ) -> Self {
        let board = SearchBoard::new(board, turn, &model.reader);
        let evaluator = Evaluator::new(&model.network, &board);
        let history = MoveHistory::new(board.variant().area());
        Self { board, evaluator, table, budget, history }
    }

    fn undo(&mut self) {
        self.board.undo();
        self.evaluator.undo(&self.board);
    }

    /// The score means nothing once the budget has run out.
    fn search(&mut self, depth: i32, window: ScoreWindow) -> Score {
        let ply = self.board.ply();
        match self.board.immediate_result() {
            ImmediateResult::Win { plies, .. } => return win_in(ply + plies),
            ImmediateResult::Block { is_lost: true, .. } => return -win_in(ply + 2),
            ImmediateResult::Block { point, .. } => {
                self.budget.tick();
                self.board.play(point);
                let score = -self.search(depth, window.flipped());
                self.undo();
                return score;
            }
            ImmediateResult::Draw => return 0,
            ImmediateResult::Open if window.alpha >= win_in(ply + 5) => return window.alpha,
            ImmediateResult::Open => {}
        }

        let known = self.probe();
        if let Some(entry) = known {
            let is_deep_enough = entry.depth + DEPTH_SLACK >= depth && !window.is_wide();
            let is_high = entry.score >= window.beta && entry.bound != ScoreBound::AtMost;
            let is_low = entry.score <= window.alpha && entry.bound != ScoreBound::AtLeast;
            if entry.is_proof() || (is_deep_enough && (is_high || is_low)) {
                return entry.score;
            }
        }

        let cached = self.table.estimates.get(self.board.key());
        // A position that has been met before has no quick win by fours.
        if known.is_none()
            && cached.is_none()
            && let Some(fours) = self.board.win_by_fours(QUICK_FOURS, &mut self.budget)
        {
            return win_in(ply + fours.len() + 2);
        }
        let estimate = cached.unwrap_or_else(|| {
            let estimate = self.evaluator.estimate(&self.board);
            self.table.estimates.put(self.board.key(), estimate);
            estimate
        });

        let is_threatened = self.board.counts(self.board.turn().other()).reaches(Threat::OpenFour);
        let outlook = Outlook { estimate, is_threatened };
        let refined = known.map_or(outlook.value(), |entry| entry.refine(outlook.value()));
        if outlook.is_leaf(depth) {
            return refined;
        }
        if !window.is_wide() && window.alpha.abs() < PROVED - 1 {
            let margin = outlook.safe_lead(depth);
            if refined - margin - outlook.danger() >= window.beta {
                return refined - margin;
            }
            if refined + outlook.hopeless_deficit(depth) <= window.alpha {
                return refined;
            }
        }
        let hint = known.and_then(|entry| entry.best);
        let depth = if hint.is_none() { selectivity::unexplored(depth) } else { depth };
        self.expand(depth, window, hint, outlook)
    }

    fn expand(
        &mut self,
        depth: i32,
        mut window: ScoreWindow,
        hint: Option<Point>,
        outlook: Outlook,
    ) -> Score {
        let (ply, first_node, alpha) = (self.board.ply(), self.budget.nodes(), window.alpha);
        let mut picker = MovePicker::new(self.board.blanks(), hint);
        let (mut best, mut best_point) = (-INFINITE, None);
        let mut defences = self.board.obvious_defences(&mut self.budget);
        let is_forced = defences.is_some();
        let node = SearchNode {
            depth,
            extension: outlook.extension(),
            is_principal: window.is_wide(),
            is_forced,
            deficit: alpha - outlook.value(),
        };
        let (mut failures, mut rankings) = (SmallVec::<[Point; 16]>::new(), 0);
        loop {
            if let Some(Defences { points, plies }) = defences.take() {
                picker.narrow(points);
                best = best.max(-win_in(ply + plies));
            }
            let Some(ranked) = picker.next() else {
                // Far moves are tried only if every near one loses.
                let among = match (rankings, is_forced) {
                    (0, false) => self.board.near(),
                    (0, true) => self.board.blanks(),
                    (1, false) if is_loss(best) => self.board.blanks(),
                    _ => break,
                };
                rankings += 1;
                self.rank(&mut picker, among);
                continue;
            };
            if !self.board.is_legal(ranked.point) {
                continue;
            }
            let tried = failures.len() as i32;
            let is_attack =
                self.board.has_line(self.board.turn(), ranked.point, LineClass::OpenThree);
            let reduction = node.reduction(tried, ranked.logit_gap, is_attack);
            if !is_loss(best) && node.skips(tried, reduction) {
                break;
            }
            let below = node.below(&self.board, ranked.point);
            let score = self.try_move(ranked.point, below, reduction, window, tried == 0);
            if self.budget.has_run_out() {
                return 0;
            }

            if score > best || best_point.is_none() {
                (best, best_point) = (score.max(best), Some(ranked.point));
                window.alpha = window.alpha.max(best);
            }
            if best >= window.beta || (is_win(best) && best > alpha) {
                self.history.learn(&self.board, depth, ranked.point, &failures);
                break;
            }
            failures.push(ranked.point);
            if tried == 0 && is_loss(best) && !is_forced {
                defences = self.board.defences_to_fours(&mut self.budget);
            }
        }

        let bound = match best {
            _ if best <= alpha => ScoreBound::AtMost,
            _ if best >= window.beta => ScoreBound::AtLeast,
            _ => ScoreBound::Exact,
        };
        if bound == ScoreBound::AtMost && !is_loss(best) {
            best_point = hint;
        }
        let entry = TableEntry { score: best, bound, depth, best: best_point };
        self.store(entry, self.budget.nodes() - first_node);
        best
    }

    fn rank(&mut self, picker: &mut MovePicker, among: PointSet) {
        let bonus = self.history.bonus(&self.board);
        self.evaluator.policy(&self.board, among & picker.left(), |point, logit| {
            picker.rank(point, logit + bonus(point));
        });
    }

    /// Searches a move cheaply, and again in full if it then looks like the best.
    fn try_move(
        &mut self,
        point: Point,
        depth: i32,
        reduction: i32,
        window: ScoreWindow,
        is_first: bool,
    ) -> Score {
        self.budget.tick();
        self.table.prefetch(self.board.key_after(point));
        self.board.play(point);
        let scout = ScoreWindow::above(window.alpha).flipped();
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

    fn probe(&self) -> Option<TableEntry> {
        let entry = self.table.get(self.board.key())?;
        Some(TableEntry { score: score::delayed(entry.score, self.board.ply() as i32), ..entry })
    }

    fn store(&self, entry: TableEntry, cost: u64) {
        let entry =
            TableEntry { score: score::delayed(entry.score, -(self.board.ply() as i32)), ..entry };
        if entry.proves_win() && cost >= COSTLY_PROOF {
            self.table.store_proof(self.board.key(), entry);
        } else {
            self.table.put(self.board.key(), entry);
        }
    }
}
