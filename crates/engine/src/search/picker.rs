//! Hands out a position's moves, the most promising first, ranking no more than it must.

use smallvec::SmallVec;

use crate::search_board::{Point, PointSet};

/// A move, and how far its policy logit falls short of the best one's.
#[derive(Clone, Copy)]
pub struct RankedMove {
    pub point: Point,
    pub logit_gap: i32,
}

pub struct MovePicker {
    /// The moves not yet handed out.
    left: PointSet,
    hint: Option<Point>,
    /// Each is a logit times `Point::SLOTS`, plus the slot.
    ranked: SmallVec<[i32; 128]>,
    best_logit: Option<i32>,
}

impl MovePicker {
    pub fn new(moves: PointSet, hint: Option<Point>) -> Self {
        Self { left: moves, hint, ranked: SmallVec::new(), best_logit: None }
    }

    /// Drops the moves that are not among `points`.
    pub fn narrow(&mut self, points: PointSet) {
        self.left = self.left & points;
        self.ranked.retain(|&mut rank| points.contains(point_of(rank)));
    }

    /// The hint, and then the moves that have been ranked.
    pub fn next(&mut self) -> Option<RankedMove> {
        if let Some(point) = self.hint.take().filter(|&hint| self.left.contains(hint)) {
            self.left.set(point, false);
            return Some(RankedMove { point, logit_gap: 0 });
        }
        let rank = self.ranked.iter().copied().max()?;
        self.ranked.swap_remove(self.ranked.iter().position(|&other| other == rank)?);
        let (point, logit) = (point_of(rank), rank >> Point::SLOTS.ilog2());
        self.left.set(point, false);
        Some(RankedMove {
            point,
            logit_gap: (*self.best_logit.get_or_insert(logit) - logit).max(0),
        })
    }

    pub const fn left(&self) -> PointSet {
        self.left
    }

    #[inline]
    pub fn rank(&mut self, point: Point, logit: i32) {
        self.ranked.push(logit << Point::SLOTS.ilog2() | point.slot() as i32);
    }
}

const fn point_of(rank: i32) -> Point {
    Point::from_slot(rank as usize)
}
