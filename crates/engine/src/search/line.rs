//! The line that a search expects, and a proof spelled out to its last move.

use super::{
    RootMove, ScoreWindow, Searcher,
    root::{MAX_DEPTH, ROOT_MAX_FOURS},
    selectivity::PLY,
};
use crate::{
    score::{PROVED, is_loss, is_win},
    search_board::{ImmediateResult, Point, Threat},
};

impl Searcher<'_> {
    /// The play expected from `first` on, and whether it ends in the proved win or loss. If there
    /// is one, whatever the table has forgotten of the proof is searched again while time allows.
    pub fn line(&mut self, first: RootMove) -> (Vec<Point>, bool) {
        let is_proved = is_win(first.score) || is_loss(first.score);
        let winner = if first.score > 0 { self.board.turn() } else { self.board.turn().other() };
        let (mut line, mut next) = (Vec::new(), Some(first.point));
        let mut has_won = false;
        while let Some(point) = next {
            let is_five = self.board.threat(self.board.turn(), point) == Threat::Five;
            has_won = is_five && is_proved && self.board.turn() == winner;
            self.board.play(point);
            self.budget.tick();
            line.push(point);
            next = match self.board.immediate_result() {
                _ if is_five => None,
                ImmediateResult::Block { point, .. } if !self.board.is_legal(point) => {
                    self.natural_defence()
                }
                ImmediateResult::Win { point, .. } | ImmediateResult::Block { point, .. } => {
                    Some(point)
                }
                ImmediateResult::Draw => None,
                ImmediateResult::Open if is_proved && self.board.turn() == winner => {
                    self.winning_move()
                }
                ImmediateResult::Open if is_proved => {
                    self.stored_move().or_else(|| self.natural_defence())
                }
                ImmediateResult::Open => self.stored_move(),
            };
        }
        line.iter().for_each(|_| self.undo());
        (line, has_won)
    }

    fn stored_move(&self) -> Option<Point> {
        self.probe()?
            .best
            .filter(|&point| self.board.blanks().contains(point) && self.board.is_legal(point))
    }

    fn winning_move(&mut self) -> Option<Point> {
        for depth in 1..MAX_DEPTH {
            if let Some((point, _)) = self.known_win(ROOT_MAX_FOURS) {
                return Some(point);
            }
            self.search(depth * PLY, ScoreWindow::above(PROVED - 1));
            if self.budget.has_run_out() {
                break;
            }
        }
        None
    }

    /// A natural move for a side that has lost: where the winner would most like to play.
    fn natural_defence(&self) -> Option<Point> {
        let winner = self.board.turn().other();
        let (moves, near) = (self.board.legal_moves(), self.board.near());
        moves.iter().max_by_key(|&point| (self.board.threat(winner, point), near.contains(point)))
    }
}
