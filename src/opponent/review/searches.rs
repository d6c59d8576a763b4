//! The searches of a review, which count positions and nothing else.

use board::{Cell, Position};
use engine::{Engine, StopSignal};

use super::Evaluation;

/// The review was told to pause. The step that it was in begins again when it goes on.
pub struct Paused;

pub struct Searches {
    /// The review's own, so that no other game leaves a trace in it.
    pub engine: Engine,
    /// What is left for searches that are harder than the ordinary.
    reserve: u64,
    /// The results that the present step has asked for. One that begins again asks for the same.
    results: Vec<Option<Evaluation>>,
    used: usize,
    stop: StopSignal,
    /// Until then it does not pause, so that every slice gets somewhere.
    has_searched: bool,
}

/// How many positions a search may look at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    /// For the graph.
    Ordinary,
    /// For a verdict.
    Hard,
    /// For advice that looks too poor to be true.
    Utmost,
}

impl Searches {
    const TABLE_BYTES: usize = 8 << 20;
    const RESERVE: u64 = 2_000_000;

    pub fn new() -> Self {
        Self {
            engine: Engine::new(Self::TABLE_BYTES),
            reserve: Self::RESERVE,
            results: Vec::new(),
            used: 0,
            stop: StopSignal::default(),
            has_searched: false,
        }
    }

    pub fn begin_slice(&mut self, stop: &StopSignal) {
        (self.stop, self.has_searched, self.used) = (stop.clone(), false, 0);
    }

    pub fn end_step(&mut self) {
        self.results.clear();
        self.used = 0;
    }

    /// The best of the moves that are not `excluded`, if there is one.
    pub fn best_except(
        &mut self,
        position: &Position,
        excluded: &[Cell],
        effort: Effort,
    ) -> Result<Option<Evaluation>, Paused> {
        if let Some(exact) = Evaluation::exact(position) {
            return Ok(Some(exact));
        }
        if self.used == self.results.len() {
            if self.stop.is_stopped() && self.has_searched {
                return Err(Paused);
            }
            let found = self.search(position, excluded, effort);
            self.results.push(found);
        }
        self.used += 1;
        Ok(self.results[self.used - 1].clone())
    }

    pub fn evaluate(&mut self, position: &Position, effort: Effort) -> Result<Evaluation, Paused> {
        Ok(self.best_except(position, &[], effort)?.unwrap_or(Evaluation::UNKNOWN))
    }

    fn search(
        &mut self,
        position: &Position,
        excluded: &[Cell],
        effort: Effort,
    ) -> Option<Evaluation> {
        let cost = Engine::relative_cost(position.variant());
        let ordinary = 6000;
        let extra = match effort {
            Effort::Ordinary => 0,
            Effort::Hard => 50_000,
            Effort::Utmost => 400_000,
        };
        let extra = extra.min(self.reserve / 2);
        let found = self.engine.assess(position, (ordinary + extra) / cost, excluded)?;
        self.reserve -= extra.min((found.nodes * cost).saturating_sub(ordinary));
        self.has_searched = true;
        Some(found.into())
    }
}
