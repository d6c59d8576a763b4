//! Finds where a list goes wrong, in a few microseconds.

use board::{CellMask, TicTacToeIndex};
use pattern::Rulebook;

use super::{
    mask_list::{MaskList, RowCodes},
    value::safe_cells,
};

/// Whether a list may leave a position that it reaches to the random fallback.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FallbackPolicy {
    /// Where every free cell is safe.
    Allowed,
    Forbidden,
}

/// A position with the computer to move.
pub(super) struct PositionNode {
    pub rows: RowCodes,
    pub safe: CellMask,
    /// The index of the first fixed rule to match, or else the number of fixed rules.
    pub fixed_rule: u16,
    /// What is played unless a rule comes first. Empty if that would be a forbidden fallback.
    fixed_cells: CellMask,
    /// Where each cell's run in [`FlawFinder::replies`] starts, and where the last one ends.
    runs: [u32; 10],
}

/// Plays lists that stand among the same fixed rules. A flaw is a position that play reaches and
/// in which the list may lose, or falls back when that is forbidden.
pub(super) struct FlawFinder {
    pub fixed_rules: u16,
    nodes: Vec<PositionNode>,
    /// The positions that the computer may face next, after each safe move of each node.
    replies: Vec<TicTacToeIndex>,
    openings: Vec<TicTacToeIndex>,
    queue: Vec<TicTacToeIndex>,
    /// By position, the last walk that queued it.
    queued: Vec<u64>,
    walks: u64,
    visits: u64,
    flaws: Vec<TicTacToeIndex>,
}

impl FlawFinder {
    pub fn new(fixed: &Rulebook, fallback: FallbackPolicy) -> Self {
        let fixed_rules = fixed.rules().len() as u16;
        let forbidden = fallback == FallbackPolicy::Forbidden;
        let can_go_wrong = |next: &TicTacToeIndex| forbidden || next.blanks().len() > 1;
        let mut replies = Vec::new();
        let node = |position: TicTacToeIndex| {
            let (safe, candidates) = (safe_cells(position), fixed.candidates(position));
            let mut runs = [replies.len() as u32; 10];
            for cell in CellMask::ALL.cells() {
                if safe.contains(cell)
                    && let Some(theirs) = position.after(cell)
                {
                    replies.extend(successors(theirs).filter(can_go_wrong));
                }
                runs[cell.index() + 1] = replies.len() as u32;
            }
            let is_stuck = forbidden && candidates.rule.is_none();
            PositionNode {
                rows: RowCodes::of(position),
                safe,
                fixed_rule: candidates.rule.unwrap_or(fixed_rules),
                fixed_cells: if is_stuck { CellMask::NONE } else { candidates.cells },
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
            flaws: Vec::new(),
        }
    }

    pub fn node(&self, position: TicTacToeIndex) -> &PositionNode {
        &self.nodes[position.index()]
    }

    /// The time spent so far, in a unit that is the same on every machine: positions visited.
    pub const fn work(&self) -> u64 {
        const COST_OF_A_WALK: u64 = 40;
        self.visits + COST_OF_A_WALK * self.walks
    }

    pub fn is_flawless(&mut self, list: &MaskList) -> bool {
        self.flaws(list, |_| 1, 0).is_some()
    }

    /// The list's flaws in both seats, unless together they weigh more than `limit`.
    pub fn flaws(
        &mut self,
        list: &MaskList,
        weight: impl Fn(TicTacToeIndex) -> u32,
        mut limit: u32,
    ) -> Option<&[TicTacToeIndex]> {
        self.walks += 1;
        self.flaws.clear();
        let (match_table, rules, walk) = (list.match_table(), list.rules(), self.walks);
        let (queue, queued) = (self.queue.as_mut_slice(), self.queued.as_mut_slice());
        let (mut head, mut tail) = (0, self.openings.len());
        queue[..tail].copy_from_slice(&self.openings);
        while head < tail {
            let position = queue[head];
            head += 1;
            self.visits += 1;
            let node = &self.nodes[position.index()];
            let cells = match rules.get(match_table.first(node.rows)) {
                Some(rule) if rule.slot <= node.fixed_rule => CellMask::only(rule.cell),
                _ => node.fixed_cells,
            };
            let mut onward = cells.bits();
            if cells.is_empty() || !node.safe.covers(cells) {
                limit = limit.checked_sub(weight(position))?;
                self.flaws.push(position);
                // Play on with a safe move, or an early flaw would hide all that follow it.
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
        Some(&self.flaws)
    }
}

fn successors(position: TicTacToeIndex) -> impl Iterator<Item = TicTacToeIndex> {
    position.blanks().cells().filter_map(move |cell| position.after(cell))
}
