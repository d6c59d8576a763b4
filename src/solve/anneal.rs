//! Simulated annealing towards a sound draft with as few rules as possible.

use super::{
    draft::{CONTENTS, Draft, Sketch, contents},
    judge::Judge,
};
use crate::{
    board::{Cell, Nine, Situation},
    chance::Chance,
    pattern::Need,
};

/// How long to search, and where to start. The same effort always gives the same result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    pub seed: u64,
    /// How many changes to the list are tried.
    pub steps: u64,
}

impl Default for Effort {
    fn default() -> Self {
        Self { seed: 0, steps: 2_000_000 }
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub done: u64,
    pub total: u64,
    /// The length of the best list so far.
    pub rules: usize,
}

fn tune(_: usize, default: u32) -> u32 {
    default
}

/// The shortest sound draft found from `start`, which need not be sound itself.
pub(super) fn anneal(
    judge: &mut Judge,
    start: Draft,
    effort: Effort,
    progress: &mut dyn FnMut(u64, usize),
) -> Option<Draft> {
    let mut chance = Chance::new(effort.seed);
    let (mut draft, mut trial) = (start, Draft::default());
    let mut best: Option<Draft> = None;
    let mut room = Draft::CAPACITY;
    let mut cost = judge.cost(&draft, u32::MAX)?;
    let mut faults = judge.faults().to_vec();
    let (heat, focus, bump, decay, price, unit) =
        (tune(0, 30), tune(1, 60) as usize, tune(2, 0) as u64, tune(3, 10) as u64, tune(4, 0), 100);
    judge.weights.fill(unit);
    cost *= unit;
    for step in 0..effort.steps {
        if step % 16384 == 0 {
            progress(step, best.as_ref().unwrap_or(&draft).len());
        }
        while cost == 0 {
            best = Some(draft.clone());
            if draft.len() == 0 {
                return best;
            }
            room = draft.len() - 1;
            let place = (0..draft.len()).min_by_key(|&place| {
                trial.copy_from(&draft);
                trial.remove(place);
                judge.cost(&trial, u32::MAX)
            })?;
            draft.remove(place);
            cost = judge.cost(&draft, u32::MAX)?;
            faults = judge.faults().to_vec();
        }
        if bump > 0 && step % bump == 0 {
            if step % (bump * decay) == 0 {
                judge.weights.iter_mut().for_each(|w| *w -= (*w - unit).div_ceil(8));
            }
            for fault in &faults {
                judge.weights[fault.index()] += tune(5, 20);
            }
            cost = judge.cost(&draft, u32::MAX)?;
        }
        trial.copy_from(&draft);
        if draft.len() == 0 || chance.below(100) < focus {
            let fault = faults[chance.below(faults.len())];
            mend(&mut trial, judge, fault, room, &mut chance);
        } else {
            shake(&mut trial, &mut chance);
        }
        let slack =
            (-(((chance.bits() >> 11) + 1) as f64 / (1u64 << 53) as f64).ln() * heat as f64) as u32;
        let Some(limit) =
            (cost + slack + price * draft.len() as u32).checked_sub(price * trial.len() as u32)
        else {
            continue;
        };
        if let Some(new) = judge.cost(&trial, limit) {
            cost = new;
            std::mem::swap(&mut draft, &mut trial);
            faults.clear();
            faults.extend(judge.faults());
        }
    }
    if cost == 0 { Some(draft) } else { best }
}

fn pick(cells: Nine, chance: &mut Chance) -> Option<Cell> {
    cells.cells().nth(chance.below(cells.len()))
}

fn mend(
    draft: &mut Draft,
    judge: &Judge,
    fault: Situation,
    room: usize,
    chance: &mut Chance,
) -> Option<()> {
    let (board, safe) = (contents(fault), judge.safe(fault));
    let (first, fixed_rule) = judge.rivals(draft, fault);
    let slot = draft.sketches().get(first).map_or(fixed_rule, |s| s.slot.min(fixed_rule));
    let kind = chance.below(100) as u32;
    if kind < tune(6, 25) && first < draft.len() {
        let sketch = draft.sketches()[first];
        let open = Nine::ALL.cells().filter(|c| sketch.needs[c.index()] == Need::Any).collect();
        let cell = pick(open, chance)?;
        let need = CONTENTS[(board[cell.index()] as usize + 1 + chance.below(2)) % 3];
        draft.replace(first, sketch.needing(cell, need));
    } else if kind < tune(7, 65) && draft.len() > 0 {
        let offset = chance.below(draft.len());
        let mut place = (0..draft.len())
            .map(|p| (p + offset) % draft.len())
            .find(|&p| safe.contains(draft.sketches()[p].cell))?;
        let mut sketch = draft.remove(place);
        for (need, content) in sketch.needs.iter_mut().zip(board) {
            if *need != content {
                *need = Need::Any;
            }
        }
        if chance.below(100) < tune(10, 50) as usize {
            let cell = Cell::from_index(chance.below(9));
            sketch = sketch.needing(cell, board[cell.index()]);
        }
        sketch.slot = sketch.slot.min(slot);
        if place > first {
            place = first;
        }
        draft.insert(place, sketch);
    } else {
        let cell = pick(safe, chance)?;
        let keep = [tune(11, 30), tune(8, 60), tune(9, 15)];
        let needs = board.map(|content| {
            if (chance.below(100) as u32) < keep[content as usize] { content } else { Need::Any }
        });
        let slot =
            if chance.below(2) == 0 { slot } else { chance.below(usize::from(slot) + 1) as u16 };
        let mut place = if chance.below(2) == 0 { first } else { chance.below(first + 1) };
        if room == 0 {
            return None;
        }
        if draft.len() >= room {
            let gone = chance.below(draft.len());
            draft.remove(gone);
            place -= usize::from(gone < place);
        }
        draft.insert(place, Sketch { needs, cell, slot }.needing(cell, Need::Blank));
    }
    Some(())
}

fn shake(draft: &mut Draft, chance: &mut Chance) {
    let place = chance.below(draft.len());
    let mut sketch = draft.remove(place);
    let kind = chance.below(100) as u32;
    if kind < tune(12, 50) {
        let cell = Cell::from_index((sketch.cell.index() + 1 + chance.below(8)) % 9);
        let need = if sketch.needs[cell.index()] != Need::Any && chance.below(4) != 0 {
            Need::Any
        } else {
            CONTENTS[chance.below(3)]
        };
        draft.insert(place, sketch.needing(cell, need));
    } else if kind < tune(13, 85) {
        let place = chance.below(draft.len() + 1);
        if let Some(other) = draft.sketches().get(place) {
            sketch.slot = other.slot;
        }
        draft.insert(place, sketch);
    } else if kind < 97 {
        let cell = Cell::from_index(chance.below(9));
        sketch = sketch.needing(sketch.cell, sketch.needs[cell.index()]).needing(cell, Need::Blank);
        sketch.cell = cell;
        draft.insert(place, sketch);
    }
}
