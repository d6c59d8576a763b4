//! Finds where a draft goes wrong, in a few microseconds.

use super::{
    draft::{Draft, Rows},
    value::safe_cells,
};
use crate::{
    board::{CellMask, TicTacToeIndex},
    pattern::Rulebook,
};

/// Whether a list may leave a position that it reaches to the random fallback.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fallback {
    /// Where every free cell is safe.
    Allowed,
    Forbidden,
}

/// A position with the computer to move.
pub(super) struct Node {
    pub rows: Rows,
    pub safe: CellMask,
    /// The index of the first fixed rule to match, or else the number of fixed rules.
    pub fixed_rule: u16,
    /// What is played unless a sketch comes first. Empty if that would be a forbidden fallback.
    fixed_cells: CellMask,
    /// Where each cell's run in [`Judge::replies`] starts, and where the last one ends.
    runs: [u32; 10],
}

/// Plays drafts that stand among the same fixed rules. A fault is a position that play reaches and
/// in which the list may lose, or falls back when that is forbidden.
pub(super) struct Judge {
    pub fixed_rules: u16,
    nodes: Vec<Node>,
    /// The positions that the computer may face next, after each safe move of each node.
    replies: Vec<TicTacToeIndex>,
    openings: Vec<TicTacToeIndex>,
    queue: Vec<TicTacToeIndex>,
    /// By position, the last walk that queued it.
    queued: Vec<u64>,
    walks: u64,
    visits: u64,
    faults: Vec<TicTacToeIndex>,
}

impl Judge {
    pub fn new(fixed: &Rulebook, fallback: Fallback) -> Self {
        let fixed_rules = fixed.rules().len() as u16;
        let forbidden = fallback == Fallback::Forbidden;
        let can_go_wrong = |next: &TicTacToeIndex| forbidden || next.blanks().len() > 1;
        let mut replies = Vec::new();
        let node = |situation: TicTacToeIndex| {
            let (safe, verdict) = (safe_cells(situation), fixed.verdict(situation));
            let mut runs = [replies.len() as u32; 10];
            for cell in CellMask::ALL.cells() {
                if safe.contains(cell)
                    && let Some(theirs) = situation.after(cell)
                {
                    replies.extend(successors(theirs).filter(can_go_wrong));
                }
                runs[cell.index() + 1] = replies.len() as u32;
            }
            let is_stuck = forbidden && verdict.rule.is_none();
            Node {
                rows: Rows::of(situation),
                safe,
                fixed_rule: verdict.rule.unwrap_or(fixed_rules),
                fixed_cells: if is_stuck { CellMask::NONE } else { verdict.cells },
                runs,
            }
        };
        Self {
            fixed_rules,
            nodes: TicTacToeIndex::all().map(node).collect(),
            replies,
            openings: successors(TicTacToeIndex::START).chain([TicTacToeIndex::START]).collect(),
            queue: vec![TicTacToeIndex::START; TicTacToeIndex::COUNT + 1],
            queued: vec![0; TicTacToeIndex::COUNT],
            walks: 0,
            visits: 0,
            faults: Vec::new(),
        }
    }

    pub fn node(&self, situation: TicTacToeIndex) -> &Node {
        &self.nodes[situation.index()]
    }

    /// The time spent so far, in a unit that is the same on every machine: positions visited.
    pub const fn work(&self) -> u64 {
        const TO_SET_OUT: u64 = 40;
        self.visits + TO_SET_OUT * self.walks
    }

    pub fn is_faultless(&mut self, draft: &Draft) -> bool {
        self.faults(draft, |_| 1, 0).is_some()
    }

    /// The draft's faults in both seats, unless together they weigh more than `limit`.
    pub fn faults(
        &mut self,
        draft: &Draft,
        weight: impl Fn(TicTacToeIndex) -> u32,
        mut limit: u32,
    ) -> Option<&[TicTacToeIndex]> {
        self.walks += 1;
        self.faults.clear();
        let (matcher, sketches, walk) = (draft.matcher(), draft.sketches(), self.walks);
        let (queue, queued) = (self.queue.as_mut_slice(), self.queued.as_mut_slice());
        let (mut head, mut tail) = (0, self.openings.len());
        queue[..tail].copy_from_slice(&self.openings);
        while head < tail {
            let situation = queue[head];
            head += 1;
            self.visits += 1;
            let node = &self.nodes[situation.index()];
            let cells = match sketches.get(matcher.first(node.rows)) {
                Some(sketch) if sketch.slot <= node.fixed_rule => CellMask::only(sketch.cell),
                _ => node.fixed_cells,
            };
            let mut onward = cells.bits();
            if cells.is_empty() || !node.safe.covers(cells) {
                limit = limit.checked_sub(weight(situation))?;
                self.faults.push(situation);
                // Play on with a safe move, or an early fault would hide all that follow it.
                onward = node.safe.bits() & node.safe.bits().wrapping_neg();
            }
            while onward != 0 {
                let cell = onward.trailing_zeros() as usize;
                onward &= onward - 1;
                for &next in &self.replies[node.runs[cell] as usize..node.runs[cell + 1] as usize] {
                    // Always written and sometimes kept, since a branch here is unpredictable.
                    queue[tail] = next;
                    tail += usize::from(queued[next.index()] != walk);
                    queued[next.index()] = walk;
                }
            }
        }
        Some(&self.faults)
    }
}

fn successors(situation: TicTacToeIndex) -> impl Iterator<Item = TicTacToeIndex> {
    situation.blanks().cells().filter_map(move |cell| situation.after(cell))
}
