//! Looks for a faultless draft, and on summary one drops a rule and looks again.
//!
//! A change is kept unless it makes the faults heavier. A fault that lingers gains weight until
//! mending it is worth causing others, which frees the search where annealing sticks. It is all
//! whole numbers, so a seed gives the same list on every machine.

use std::mem;

use super::{draft::Draft, edit::Editor, judge::Judge};
use crate::{board::TicTacToeIndex, random::SplitMix64};

const BASE_WEIGHT: u32 = 100;
const GAIN: u32 = 20;
const STEPS_BETWEEN_GAINS: u64 = 25;
/// So often, each position loses an eighth of what it has gained.
const STEPS_BETWEEN_DECAYS: u64 = 250;

pub(super) struct LocalSearch {
    pub judge: Judge,
    /// The shortest faultless draft so far.
    pub best: Option<Draft>,
    chance: SplitMix64,
    steps: u64,
    draft: Draft,
    /// Where the next change is tried out.
    trial: Draft,
    faults: Vec<TicTacToeIndex>,
    /// By position.
    weights: Vec<u32>,
}

impl LocalSearch {
    /// `start` may have faults.
    pub fn new(judge: Judge, start: Draft, seed: u64) -> Self {
        let mut search = Self {
            judge,
            best: None,
            chance: SplitMix64::new(seed),
            steps: 0,
            draft: Draft::default(),
            trial: start,
            faults: Vec::new(),
            weights: vec![BASE_WEIGHT; TicTacToeIndex::COUNT],
        };
        search.adopt_trial(u32::MAX);
        search.bank();
        search
    }

    /// Whether a shorter draft may exist: the empty one was tried when the last rule was dropped.
    pub fn can_improve(&self) -> bool {
        self.best.as_ref().is_none_or(|best| best.len() > 1)
    }

    /// Tries so many changes.
    pub fn run(&mut self, steps: u64) {
        for _ in 0..steps {
            if !self.can_improve() {
                return;
            }
            self.reweigh();
            self.trial.copy_from(&self.draft);
            let room = self.best.as_ref().map_or(Draft::CAPACITY, |best| best.len() - 1);
            let editor =
                Editor { draft: &mut self.trial, judge: &self.judge, chance: &mut self.chance };
            editor.change(&self.faults, room);
            self.adopt_trial(weigh(&self.faults, &self.weights));
            self.bank();
        }
    }

    fn reweigh(&mut self) {
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_BETWEEN_GAINS) {
            self.faults.iter().for_each(|fault| self.weights[fault.index()] += GAIN);
        }
        if self.steps.is_multiple_of(STEPS_BETWEEN_DECAYS) {
            self.weights
                .iter_mut()
                .for_each(|weight| *weight -= (*weight - BASE_WEIGHT).div_ceil(8));
        }
    }

    /// Moves on to the trial, unless its faults weigh more than `limit`.
    fn adopt_trial(&mut self, limit: u32) {
        let weight = |fault: TicTacToeIndex| self.weights[fault.index()];
        if let Some(faults) = self.judge.faults(&self.trial, weight, limit) {
            faults.clone_into(&mut self.faults);
            mem::swap(&mut self.draft, &mut self.trial);
        }
    }

    /// While the draft is faultless, records it and drops the rule that is missed least.
    fn bank(&mut self) {
        while self.faults.is_empty() {
            self.best = Some(self.draft.clone());
            let harm = |shorter: &Draft| {
                let faults = self.judge.faults(shorter, |_| 0, 0);
                faults.map(|faults| weigh(faults, &self.weights))
            };
            let shorter = (0..self.draft.len()).map(|place| self.draft.without(place));
            let Some(least_harmed) = shorter.min_by_key(harm) else { return };
            self.trial = least_harmed;
            self.adopt_trial(u32::MAX);
        }
    }
}

fn weigh(faults: &[TicTacToeIndex], weights: &[u32]) -> u32 {
    faults.iter().map(|fault| weights[fault.index()]).sum()
}
