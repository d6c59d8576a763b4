//! The searches of one slice of a review.

use board::{Cell, Position};
use engine::{Engine, StopSignal};

use super::Evaluation;

/// The slice was told to stop. The step that it was in begins again in the next one.
pub struct Interrupted;

/// The results of the searches that one step has asked for, in order. A step that begins again asks
/// for the same ones, and so repeats no work.
#[derive(Default)]
pub struct StepResults {
    results: Vec<Option<Evaluation>>,
    used: usize,
}

pub struct Searches<'a> {
    pub engine: &'a mut Engine,
    pub stop: &'a StopSignal,
    pub step: &'a mut StepResults,
    /// The positions that an ordinary search may look at.
    pub nodes: u64,
    /// Until then, even a search that was cut short counts, so that every slice gets somewhere.
    pub has_searched: bool,
}

impl Searches<'_> {
    /// The best of the moves that are not `excluded`, if there is one, by `effort` times an
    /// ordinary search.
    pub fn best_except(
        &mut self,
        position: &Position,
        excluded: &[Cell],
        effort: u64,
    ) -> Result<Option<Evaluation>, Interrupted> {
        if let Some(exact) = Evaluation::exact(position) {
            return Ok(Some(exact));
        }
        if self.step.used == self.step.results.len() {
            let found = self.engine.assess(position, effort * self.nodes, excluded, self.stop);
            if self.stop.is_stopped() && self.has_searched {
                self.step.used = 0;
                return Err(Interrupted);
            }
            self.has_searched = true;
            self.step.results.push(found.map(Evaluation::from));
        }
        self.step.used += 1;
        Ok(self.step.results[self.step.used - 1].clone())
    }

    pub fn evaluate(
        &mut self,
        position: &Position,
        effort: u64,
    ) -> Result<Evaluation, Interrupted> {
        Ok(self.best_except(position, &[], effort)?.unwrap_or(Evaluation::UNKNOWN))
    }
}
