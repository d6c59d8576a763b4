//! Works through a game from its end, so that each proof helps the one before.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use board::{Cell, Outcome, Position};
use engine::{Engine, StopSignal};
use game::Game;

use super::{
    Evaluation, Review,
    searches::{Interrupted, Searches, StepResults},
};
use crate::opponent::Computer;

/// The positions that an ordinary search may look at, and that those of one game share.
const NODES: u64 = 20_000;
const NODES_FOR_A_GAME: u64 = 60 * NODES;
/// How much harder a search tries when a verdict hangs on it.
const DECISIVE_EFFORT: u64 = 4;
/// How many alternatives to one move are refuted before the next is taken on trust.
const MAX_REFUTED: usize = 12;
/// After this much work, or this long with the waits between slices, the rest is only glanced at.
const MAX_WORK: Duration = Duration::from_secs(4);
const MAX_ELAPSED: Duration = Duration::from_secs(15);
const GLANCE_NODES: u64 = 16;

/// A review in the making.
pub struct Reviewer {
    progress: Progress,
    step: StepResults,
    searcher: Arc<Computer>,
    placed: usize,
    /// When the searches shrink to glances, and how much work is left before they do.
    pub(super) deadline: Instant,
    pub(super) work_left: Duration,
}

struct Progress {
    cells: Vec<Cell>,
    /// Before each move, and after the last.
    positions: Vec<Position>,
    evaluations: Vec<Evaluation>,
    /// How many positions, from the first, have no evaluation yet.
    unevaluated: usize,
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
        Self {
            progress: Progress { cells, positions, evaluations, unevaluated, changed: None },
            step: StepResults::default(),
            searcher,
            placed: game.opening().placed_plies(),
            deadline: Instant::now() + MAX_ELAPSED,
            work_left: MAX_WORK,
        }
    }

    /// Works until it is told to stop or the review is ready.
    pub fn advance(&mut self, engine: &mut Engine, stop: &StopSignal) -> Option<Review> {
        let (slice_began, never) = (Instant::now(), StopSignal::default());
        let nodes = NODES.min(NODES_FOR_A_GAME / self.progress.positions.len() as u64);
        let mut searches =
            Searches { engine, stop, step: &mut self.step, nodes, has_searched: false };
        while self.progress.unevaluated > 0 || self.progress.changed.is_some() {
            if slice_began.elapsed() >= self.work_left || Instant::now() > self.deadline {
                (searches.nodes, searches.stop) = (GLANCE_NODES, &never);
            }
            if self.progress.step(&mut searches).is_err() {
                self.work_left = self.work_left.saturating_sub(slice_began.elapsed());
                return None;
            }
            *searches.step = StepResults::default();
        }
        let Progress { cells, positions, evaluations, .. } = &self.progress;
        Some(Review::new(Arc::clone(&self.searcher), cells, positions, evaluations, self.placed))
    }

    /// The whole review in one slice.
    pub fn finish(mut self, engine: &mut Engine) -> Review {
        self.advance(engine, &StopSignal::default()).expect("nothing else holds the signal")
    }
}

impl Progress {
    /// Changes nothing if it is interrupted.
    fn step(&mut self, searches: &mut Searches) -> Result<(), Interrupted> {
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
            None => searches.evaluate(position, DECISIVE_EFFORT)?,
        };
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
    ) -> Result<Option<Evaluation>, Interrupted> {
        let is_proved = |evaluation: &Evaluation| evaluation.outcome != Outcome::Unknown;
        let known = &self.evaluations[ply];
        if !is_proved(known) || self.evaluations.get(ply + 1).is_none_or(is_proved) {
            return Ok(None);
        }
        let next = match known.after(self.cells[ply]) {
            Some(next) => next,
            None => searches.evaluate(&self.positions[ply + 1], DECISIVE_EFFORT)?,
        };
        Ok(Some(next).filter(is_proved))
    }
}

/// The value of `position`, where the move that was `played` is already evaluated. A move that
/// would be recommended in its place is first put to the same test, and dropped if it loses.
fn best_move(
    position: &Position,
    played: Evaluation,
    searches: &mut Searches,
) -> Result<Evaluation, Interrupted> {
    let loses = played.outcome == Outcome::Loss;
    let mut refuted = if loses { vec![played.line[0]] } else { Vec::new() };
    let effort = if loses { DECISIVE_EFFORT } else { 1 };
    let mut best = played;
    while let Some(found) = searches.best_except(position, &refuted, effort)? {
        let cell = found.line[0];
        match (found.outcome, best.outcome) {
            (_, Outcome::Win) | (Outcome::Loss, Outcome::Loss) => return Ok(found.or_better(best)),
            (Outcome::Win | Outcome::Draw | Outcome::Loss, _) => return Ok(found),
            (Outcome::Unknown, _) if cell == best.line[0] => return Ok(best.unproved()),
            (Outcome::Unknown, _) => {}
        }
        if refuted.len() >= MAX_REFUTED || !(loses || best.falls_short_of(&found)) {
            return Ok(best.or_better(found).unproved());
        }
        let tested = Evaluation::of_move(cell, &searches.evaluate(&after(position, cell), effort)?);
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
