//! Works through a game from its end, so that each proof helps the one before.

use std::sync::Arc;

use board::{Cell, Outcome, Position};
use engine::StopSignal;
use game::Game;

use super::{
    Evaluation, Review,
    searches::{Effort, Paused, Searches},
};
use crate::opponent::{Computer, Effect};

/// How many alternatives to one move are refuted before the rest are taken to be as bad.
const MAX_REFUTED: usize = 12;

/// A review in the making. However it is sliced, it makes the same searches and comes out the same.
pub struct Reviewer {
    progress: Progress,
    searches: Searches,
    searcher: Arc<Computer>,
    placed: usize,
}

pub(super) struct Progress {
    pub cells: Vec<Cell>,
    /// Before each move, and after the last.
    pub positions: Vec<Position>,
    pub evaluations: Vec<Evaluation>,
    /// How many positions, from the first, have no evaluation yet.
    unevaluated: usize,
    /// Of each move that has an evaluation before it.
    pub effects: Vec<Option<Arc<Effect>>>,
    /// A position whose new evaluation may settle the next one.
    changed: Option<usize>,
}

impl Reviewer {
    /// `searcher` names the moves.
    pub fn new(game: &Game, searcher: Arc<Computer>) -> Self {
        let cells: Vec<Cell> = game.history().cells().collect();
        let mut positions = vec![game.first_position()];
        for (ply, &cell) in cells.iter().enumerate() {
            positions.push(after(&positions[ply], cell));
        }
        let unevaluated = positions.len();
        let evaluations = vec![Evaluation::UNKNOWN; unevaluated];
        let effects = vec![None; cells.len()];
        Self {
            progress: Progress {
                cells,
                positions,
                evaluations,
                unevaluated,
                effects,
                changed: None,
            },
            searches: Searches::new(),
            searcher,
            placed: game.opening().placed_plies(),
        }
    }

    /// Several threads search harder in the same time, but then two reviews of a game may differ.
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.searches.engine.set_threads(threads);
        self
    }

    /// From 0 to 1, by the positions that are evaluated.
    pub fn progress(&self) -> f64 {
        let Progress { unevaluated, positions, .. } = &self.progress;
        (positions.len() - unevaluated) as f64 / (positions.len() + 1) as f64
    }

    /// Works on one position, or until it is told to stop. In the end it gives the review.
    pub fn advance(&mut self, stop: &StopSignal) -> Option<Review> {
        if self.progress.unevaluated == 0 && self.progress.changed.is_none() {
            return Some(Review::new(Arc::clone(&self.searcher), &self.progress, self.placed));
        }
        self.searches.begin_slice(stop);
        self.progress.step(&mut self.searches).ok()?;
        self.searches.end_step();
        None
    }

    pub fn finish(mut self) -> Review {
        loop {
            if let Some(review) = self.advance(&StopSignal::default()) {
                return review;
            }
        }
    }
}

impl Progress {
    /// Changes nothing if it is paused.
    fn step(&mut self, searches: &mut Searches) -> Result<(), Paused> {
        if let Some(ply) = self.changed {
            let proof = self.proof_after(ply, searches)?;
            self.changed = proof.map(|proof| self.set(ply + 1, proof));
            return Ok(());
        }
        let ply = self.unevaluated - 1;
        let position = &self.positions[ply];
        let evaluation = match self.cells.get(ply) {
            Some(&cell) => best_move(
                position,
                Evaluation::of_move(cell, &self.evaluations[ply + 1]),
                searches,
            )?,
            None => searches.evaluate(position, Effort::Hard)?,
        };
        if let Some(&cell) = self.cells.get(ply) {
            self.effects[ply] = Effect::of(position, cell);
        }
        (self.unevaluated, self.changed) = (ply, Some(self.set(ply, evaluation)));
        Ok(())
    }

    fn set(&mut self, ply: usize, evaluation: Evaluation) -> usize {
        self.evaluations[ply] = evaluation;
        ply
    }

    /// If position `ply` is proved and the next is not, a proof of that one too. Without it, a
    /// slower way of winning would be called a missed win.
    fn proof_after(
        &self,
        ply: usize,
        searches: &mut Searches,
    ) -> Result<Option<Evaluation>, Paused> {
        let is_proved = |evaluation: &Evaluation| evaluation.outcome != Outcome::Unknown;
        let known = &self.evaluations[ply];
        if !is_proved(known) || self.evaluations.get(ply + 1).is_none_or(is_proved) {
            return Ok(None);
        }
        let next = match known.after(self.cells[ply]) {
            Some(next) => next,
            None => searches.evaluate(&self.positions[ply + 1], Effort::Hard)?,
        };
        Ok(Some(next).filter(is_proved))
    }
}

/// The value of `position`, where the move that was `played` is already evaluated. A move that
/// would be recommended in its place is first put to the test, and dropped if it loses.
fn best_move(
    position: &Position,
    played: Evaluation,
    searches: &mut Searches,
) -> Result<Evaluation, Paused> {
    let loses = played.outcome == Outcome::Loss;
    let mut refuted = if loses { vec![played.line[0]] } else { Vec::new() };
    let effort = if loses { Effort::Hard } else { Effort::Ordinary };
    let test = if played.is_hopeless() { Effort::Hard } else { Effort::Ordinary };
    let mut best = played;
    while let Some(found) = searches.best_except(position, &refuted, effort)? {
        let cell = found.line[0];
        match (found.outcome, best.outcome) {
            (_, Outcome::Win) | (Outcome::Loss, Outcome::Loss) => return Ok(found.or_better(best)),
            (Outcome::Win | Outcome::Draw | Outcome::Loss, _) => return Ok(found),
            (Outcome::Unknown, _) if cell == best.line[0] => return Ok(best.unproved()),
            (Outcome::Unknown, _) => {}
        }
        if refuted.len() >= MAX_REFUTED {
            return Ok(best.or_better(found.despaired_of()).unproved());
        }
        if !loses && !best.falls_short_of(&found) {
            return Ok(best.or_better(found).unproved());
        }
        let next = after(position, cell);
        let mut tested = Evaluation::of_move(cell, &searches.evaluate(&next, test)?);
        if loses && tested.outcome == Outcome::Unknown && tested.is_poor() {
            tested = Evaluation::of_move(cell, &searches.evaluate(&next, Effort::Utmost)?);
        }
        match tested.outcome {
            Outcome::Win => return Ok(tested),
            Outcome::Draw | Outcome::Unknown => return Ok(best.or_better(tested).unproved()),
            Outcome::Loss => best = best.or_better(tested),
        }
        refuted.push(cell);
    }
    Ok(best)
}

fn after(position: &Position, cell: Cell) -> Position {
    position.after(&[cell]).expect("a game's moves and the engine's are legal")
}
