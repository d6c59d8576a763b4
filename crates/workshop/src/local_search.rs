//! Looks for a flawless list, and on finding one drops a rule and looks again.
//!
//! A change is kept unless it makes the flaws heavier. A flaw that lingers gains weight until
//! mending it is worth causing others, which frees the search where annealing sticks. It is all
//! whole numbers, so a seed gives the same list on every machine.

use std::mem;

use board::TicTacToeIndex;
use random::SplitMix64;

use super::{flaw_finder::FlawFinder, mask_list::MaskList, mutation::ListMutator};

const BASE_WEIGHT: u32 = 100;
const GAIN: u32 = 20;
const STEPS_BETWEEN_GAINS: u64 = 25;
/// So often, each position loses an eighth of what it has gained.
const STEPS_BETWEEN_DECAYS: u64 = 250;

pub(super) struct LocalSearch {
    pub finder: FlawFinder,
    /// The shortest flawless list so far.
    pub best: Option<MaskList>,
    random: SplitMix64,
    steps: u64,
    list: MaskList,
    /// Where the next change is tried out.
    trial: MaskList,
    flaws: Vec<TicTacToeIndex>,
    /// By position.
    weights: Vec<u32>,
}

impl LocalSearch {
    /// `start` may have flaws.
    pub fn new(finder: FlawFinder, start: MaskList, seed: u64) -> Self {
        let mut search = Self {
            finder,
            best: None,
            random: SplitMix64::new(seed),
            steps: 0,
            list: MaskList::default(),
            trial: start,
            flaws: Vec::new(),
            weights: vec![BASE_WEIGHT; TicTacToeIndex::COUNT],
        };
        search.adopt_trial(u32::MAX);
        search.save_and_shorten();
        search
    }

    /// Whether a shorter list may exist: the empty one was tried when the last rule was dropped.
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
            self.trial.copy_from(&self.list);
            let room = self.best.as_ref().map_or(MaskList::CAPACITY, |best| best.len() - 1);
            let mutator = ListMutator {
                list: &mut self.trial,
                finder: &self.finder,
                random: &mut self.random,
            };
            mutator.change(&self.flaws, room);
            self.adopt_trial(weigh(&self.flaws, &self.weights));
            self.save_and_shorten();
        }
    }

    fn reweigh(&mut self) {
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_BETWEEN_GAINS) {
            self.flaws.iter().for_each(|flaw| self.weights[flaw.index()] += GAIN);
        }
        if self.steps.is_multiple_of(STEPS_BETWEEN_DECAYS) {
            self.weights
                .iter_mut()
                .for_each(|weight| *weight -= (*weight - BASE_WEIGHT).div_ceil(8));
        }
    }

    /// Moves on to the trial, unless its flaws weigh more than `limit`.
    fn adopt_trial(&mut self, limit: u32) {
        let weight = |flaw: TicTacToeIndex| self.weights[flaw.index()];
        if let Some(flaws) = self.finder.flaws(&self.trial, weight, limit) {
            flaws.clone_into(&mut self.flaws);
            mem::swap(&mut self.list, &mut self.trial);
        }
    }

    /// While the list is flawless, records it and drops the rule that is missed least.
    fn save_and_shorten(&mut self) {
        while self.flaws.is_empty() {
            self.best = Some(self.list.clone());
            let harm = |shorter: &MaskList| {
                let flaws = self.finder.flaws(shorter, |_| 0, 0);
                flaws.map(|flaws| weigh(flaws, &self.weights))
            };
            let shorter = (0..self.list.len()).map(|place| self.list.without(place));
            let Some(least_harmed) = shorter.min_by_key(harm) else { return };
            self.trial = least_harmed;
            self.adopt_trial(u32::MAX);
        }
    }
}

fn weigh(flaws: &[TicTacToeIndex], weights: &[u32]) -> u32 {
    flaws.iter().map(|flaw| weights[flaw.index()]).sum()
}
