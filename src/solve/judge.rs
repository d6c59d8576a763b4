//! Finds where a draft goes wrong, fast enough to ask a million times a second.

use super::{
    draft::{Draft, Rows},
    value::safe_cells,
};
use crate::{
    board::{Nine, Situation},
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
struct Node {
    rows: Rows,
    safe: Nine,
    /// The index of the first fixed rule to match, or the number of fixed rules.
    fixed_rule: u16,
    /// What is played unless a sketch comes first. Empty if that would be a forbidden fallback.
    fixed_cells: Nine,
    /// Where each cell's run in `Judge::replies` starts, and where the last ends.
    replies: [u32; 10],
}

/// Plays drafts that stand among the same fixed rules.
pub(super) struct Judge {
    nodes: Vec<Node>,
    /// The positions that the computer may face next, after each safe move of each node.
    replies: Vec<Situation>,
    openings: Vec<Situation>,
    queue: Vec<Situation>,
    /// By position, the last walk that queued it.
    queued: Vec<u32>,
    walk: u32,
    faults: Vec<Situation>,
    pub weights: Vec<u32>,
    pub work: u64,
}

impl Judge {
    pub fn new(fixed: &Rulebook, fallback: Fallback) -> Self {
        let mut replies = Vec::new();
        let node = |situation: Situation| {
            let (safe, verdict) = (safe_cells(situation), fixed.verdict(situation));
            let mut starts = [replies.len() as u32; 10];
            for cell in Nine::ALL.cells() {
                if let Some(next) = safe.contains(cell).then(|| situation.after(cell)).flatten() {
                    replies.extend(
                        successors(next)
                            .filter(|s| fallback == Fallback::Forbidden || s.blanks().len() > 1),
                    );
                }
                starts[cell.index() + 1] = replies.len() as u32;
            }
            let is_forbidden = verdict.rule.is_none() && fallback == Fallback::Forbidden;
            Node {
                rows: Rows::of(situation),
                safe,
                fixed_rule: verdict.rule.unwrap_or(fixed.rules().len() as u16),
                fixed_cells: if is_forbidden { Nine::NONE } else { verdict.cells },
                replies: starts,
            }
        };
        Self {
            nodes: Situation::all().map(node).collect(),
            replies,
            openings: successors(Situation::START).chain([Situation::START]).collect(),
            queue: vec![Situation::START; Situation::COUNT + 1],
            queued: vec![0; Situation::COUNT],
            walk: 0,
            faults: Vec::new(),
            weights: vec![1; Situation::COUNT],
            work: 0,
        }
    }

    pub fn is_sound(&mut self, draft: &Draft) -> bool {
        self.cost(draft, 0).is_some()
    }

    /// The weight of the positions that play reaches and the draft gets wrong, unless that passes
    /// `limit`.
    pub fn cost(&mut self, draft: &Draft, limit: u32) -> Option<u32> {
        let (matcher, sketches) = (draft.matcher(), draft.sketches());
        self.walk = self.walk.wrapping_add(1);
        if self.walk == 0 {
            self.queued.fill(0);
            self.walk = 1;
        }
        self.faults.clear();
        self.queue[..self.openings.len()].copy_from_slice(&self.openings);
        let (mut head, mut tail, mut cost) = (0, self.openings.len(), 0);
        while head < tail {
            let situation = self.queue[head];
            head += 1;
            let node = &self.nodes[situation.index()];
            let cells = match sketches.get(matcher.first(node.rows)) {
                Some(sketch) if sketch.slot <= node.fixed_rule => Nine::only(sketch.cell),
                _ => node.fixed_cells,
            };
            let mut onward = cells.bits();
            if cells.is_empty() || !node.safe.covers(cells) {
                cost += self.weights[situation.index()];
                if cost > limit {
                    self.work += head as u64;
                    return None;
                }
                self.faults.push(situation);
                // Play on with a safe move, or an early fault would hide all that follow it.
                onward = 1 << node.safe.bits().trailing_zeros();
            }
            while onward != 0 {
                let cell = onward.trailing_zeros() as usize;
                onward &= onward - 1;
                let run = node.replies[cell] as usize..node.replies[cell + 1] as usize;
                for &next in &self.replies[run] {
                    // Always written and sometimes kept, since a branch here is unpredictable.
                    self.queue[tail] = next;
                    tail += usize::from(self.queued[next.index()] != self.walk);
                    self.queued[next.index()] = self.walk;
                }
            }
        }
        self.work += head as u64;
        Some(cost)
    }

    /// What the last call of [`Self::cost`] found.
    pub fn faults(&self) -> &[Situation] {
        &self.faults
    }

    pub fn safe(&self, situation: Situation) -> Nine {
        self.nodes[situation.index()].safe
    }

    /// The place of the first sketch that matches, and the last slot that beats the fixed rules.
    pub fn rivals(&self, draft: &Draft, situation: Situation) -> (usize, u16) {
        let node = &self.nodes[situation.index()];
        (draft.matcher().first(node.rows).min(draft.len()), node.fixed_rule)
    }
}

fn successors(situation: Situation) -> impl Iterator<Item = Situation> {
    situation.blanks().cells().filter_map(move |cell| situation.after(cell))
}
