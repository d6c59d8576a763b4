//! What one search has learnt about which moves refute others, as an addition to their policy logits.

use crate::search_board::{Point, SearchBoard};

/// For the move that last refuted a position at the same ply, and one after the same move.
const KILLER: i32 = 40;
const COUNTER_MOVE: i32 = 100;
/// A move's record runs this far either way, and three sixteenths of it is added.
const MAX_RECORD: i32 = 1024;

pub struct MoveHistory {
    /// By ply.
    killers: Vec<Option<Point>>,
    /// By the side to move, and the move that it answers.
    counter_moves: Box<[[Option<Point>; Point::SLOTS]; 2]>,
    /// By side and move.
    records: Box<[[i16; Point::SLOTS]; 2]>,
}

impl MoveHistory {
    pub fn new(max_plies: usize) -> Self {
        Self {
            killers: vec![None; max_plies + 1],
            counter_moves: Box::new([[None; _]; 2]),
            records: Box::new([[0; _]; 2]),
        }
    }

    /// `refutation` was good enough to end the search of a position, and the `failures` were not.
    pub fn learn(
        &mut self,
        board: &SearchBoard,
        depth: i32,
        refutation: Point,
        failures: &[Point],
    ) {
        let (side, weight) = (board.turn() as usize, (depth * depth / 8 + 16).min(400));
        self.killers[board.ply()] = Some(refutation);
        if let Some(last) = board.last_move() {
            self.counter_moves[side][last.slot()] = Some(refutation);
        }
        let results = failures.iter().map(|&point| (point, -MAX_RECORD));
        for (point, goal) in results.chain([(refutation, MAX_RECORD)]) {
            let record = &mut self.records[side][point.slot()];
            *record += ((goal - i32::from(*record)) * weight / MAX_RECORD) as i16;
        }
    }

    /// What to add for each move in this position.
    #[inline]
    pub fn bonus(&self, board: &SearchBoard) -> impl Fn(Point) -> i32 {
        let (side, killer) = (board.turn() as usize, self.killers[board.ply()]);
        let counter_move = board.last_move().and_then(|last| self.counter_moves[side][last.slot()]);
        let records = &self.records[side];
        move |point| {
            i32::from(records[point.slot()]) * 3 / 16
                + KILLER * i32::from(killer == Some(point))
                + COUNTER_MOVE * i32::from(counter_move == Some(point))
        }
    }
}
