//! Hands out a position's moves, the most promising first, ranking no more than it must.

use smallvec::SmallVec;

use super::point::{Point, Points};

/// A move, and how far its promise falls short of the best one's.
#[derive(Clone, Copy)]
pub struct Pick {
    pub point: Point,
    pub shortfall: i32,
}

pub struct Picker {
    /// The moves not yet handed out.
    left: Points,
    hint: Option<Point>,
    /// Each is a promise times `Point::SLOTS`, plus the slot.
    ranked: SmallVec<[i32; 128]>,
    best_promise: Option<i32>,
}

impl Picker {
    pub fn new(moves: Points, hint: Option<Point>) -> Self {
        Self { left: moves, hint, ranked: SmallVec::new(), best_promise: None }
    }

    /// Drops the moves that are not among `points`.
    pub fn narrow(&mut self, points: Points) {
        self.left = self.left & points;
        self.ranked.retain(|&mut rank| points.contains(point_of(rank)));
    }

    /// The hint, and then the moves that have been ranked.
    pub fn next(&mut self) -> Option<Pick> {
        if let Some(point) = self.hint.take().filter(|&hint| self.left.contains(hint)) {
            self.left.set(point, false);
            return Some(Pick { point, shortfall: 0 });
        }
        let rank = self.ranked.iter().copied().max()?;
        self.ranked.swap_remove(self.ranked.iter().position(|&other| other == rank)?);
        let (point, promise) = (point_of(rank), rank >> Point::SLOTS.ilog2());
        self.left.set(point, false);
        Some(Pick {
            point,
            shortfall: (*self.best_promise.get_or_insert(promise) - promise).max(0),
        })
    }

    /// Ranks those of the moves left that are `among` some points.
    pub fn rank(&mut self, among: Points, promise: impl Fn(Point) -> i32) {
        for point in (self.left & among).iter() {
            self.ranked.push(promise(point) << Point::SLOTS.ilog2() | point.slot() as i32);
        }
    }
}

const fn point_of(rank: i32) -> Point {
    Point::from_slot(rank as usize)
}
