//! What threats alone decide. Every answer here is a proof, not an estimate.

use smallvec::SmallVec;

use super::{Point, PointSet, SearchBoard, Threat};
use crate::budget::SearchBudget;

/// How many fours one search for a win by fours usually tries.
pub const MAX_FOURS: u32 = 24;

/// What the side to move can tell without trying a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImmediateResult {
    Win {
        point: Point,
        plies: usize,
    },
    /// The opponent threatens five here. The game is lost if there is a second such cell, or if
    /// this one is forbidden.
    Block {
        point: Point,
        is_lost: bool,
    },
    Draw,
    Open,
}

/// Fours and their forced replies by turns, ending in a four that cannot be stopped.
pub type FourSequence = SmallVec<[Point; 16]>;

/// The only moves that might not lose. Every other loses within `plies`, itself included.
pub struct Defences {
    pub points: PointSet,
    pub plies: usize,
}

impl SearchBoard<'_> {
    pub fn immediate_result(&self) -> ImmediateResult {
        let (me, opponent) = (self.turn(), self.turn().other());
        let (mine, theirs) = (self.counts(me), self.counts(opponent));
        let win = |threat, plies| {
            let mut points = self.points_making(me, threat);
            let point =
                points.find(|&point| self.threat(me, point) == threat && self.is_legal(point));
            point.map_or(ImmediateResult::Open, |point| ImmediateResult::Win { point, plies })
        };
        if mine.reaches(Threat::Five) {
            win(Threat::Five, 1)
        } else if !self.has_move() {
            ImmediateResult::Draw
        } else if theirs.reaches(Threat::Five) {
            let point = self.points_making(opponent, Threat::Five).next();
            point.map_or(ImmediateResult::Open, |point| {
                let is_lost = theirs.count(Threat::Five) > 1 || !self.is_legal(point);
                ImmediateResult::Block { point, is_lost }
            })
        } else if self.may_run_out_of_moves(opponent) {
            ImmediateResult::Open
        } else if mine.reaches(Threat::OpenFour) {
            win(Threat::OpenFour, 3)
        } else if theirs.reaches(Threat::Four) || self.variant().restricts(me) {
            // A four of theirs could gain the time to stop the slower wins below, and a foul could
            // bar the way to them.
            ImmediateResult::Open
        } else if mine.reaches(Threat::FourThree) {
            win(Threat::FourThree, 5)
        } else if mine.count(Threat::DoubleThree) > 0 {
            win(Threat::DoubleThree, 5)
        } else {
            ImmediateResult::Open
        }
    }

    /// The weakest four that can help the mover to win by fours. Any will do if its block may be
    /// forbidden.
    const fn useful_four(&self) -> Threat {
        if self.variant().restricts(self.turn().other()) {
            Threat::Four
        } else {
            Threat::FourAndMore
        }
    }

    /// Looks for a win by continuous fours (VCF), trying at most `max_fours` of them. Neither side may
    /// be threatening five.
    pub fn win_by_fours(
        &mut self,
        mut max_fours: u32,
        budget: &mut SearchBudget,
    ) -> Option<FourSequence> {
        if !self.counts(self.turn()).reaches(self.useful_four()) {
            return None;
        }
        let mut fours = FourSequence::new();
        self.extend_fours(&mut fours, &mut max_fours, budget).then_some(fours)
    }

    fn extend_fours(
        &mut self,
        fours: &mut FourSequence,
        max_fours: &mut u32,
        budget: &mut SearchBudget,
    ) -> bool {
        let (me, opponent) = (self.turn(), self.turn().other());
        let useful = self.useful_four();
        let mut tries: SmallVec<[Point; 16]> = match self.counts(opponent).count(Threat::Five) {
            _ if self.may_run_out_of_moves(opponent) => return false,
            0 if self.counts(me).reaches(useful) => {
                // Sequences that do not build on each other would be tried in every order.
                let last = fours.len().checked_sub(2).map(|index| fours[index]);
                let follows = |&point: &Point| {
                    self.threat(me, point) >= Threat::FourThree
                        || last.is_none_or(|last| {
                            last.is_in_line_with(point, self.variant().connect() - 1)
                        })
                };
                let helps = |&point: &Point| {
                    self.threat(me, point) > Threat::Four
                        || self.is_suspect(opponent, self.completions(me, point)[0])
                };
                self.points_making(me, useful).filter(follows).filter(helps).collect()
            }
            1 => {
                let block = self.points_making(opponent, Threat::Five);
                block.filter(|&point| self.threat(me, point) >= Threat::Four).collect()
            }
            _ => return false,
        };
        tries.sort_unstable_by_key(|&point| self.threat(me, point));
        while let Some(four) = tries.pop() {
            if !self.is_legal(four) {
                continue;
            }
            if self.threat(me, four) == Threat::OpenFour {
                fours.push(four);
                return true;
            }
            if *max_fours == 0 || budget.has_run_out() {
                break;
            }
            *max_fours -= 1;
            let block = self.completions(me, four)[0];
            budget.tick();
            self.play(four);
            fours.push(four);
            let mut wins = !self.is_legal(block);
            if !wins {
                budget.tick();
                self.play(block);
                fours.push(block);
                wins = self.extend_fours(fours, max_fours, budget);
                self.undo();
            }
            self.undo();
            if wins {
                return true;
            }
            fours.truncate(fours.len() - 2);
        }
        false
    }

    /// The defences to an open three, or to a four-three that would win.
    pub fn obvious_defences(&mut self, budget: &mut SearchBudget) -> Option<Defences> {
        let theirs = self.counts(self.turn().other());
        if theirs.reaches(Threat::OpenFour) {
            self.defences_to_three()
        } else if theirs.reaches(Threat::FourThree) {
            self.defences_to_fours(budget)
        } else {
            None
        }
    }

    /// If the opponent is about to make an open four: the cells that spoil every way of making it,
    /// and the mover's own fours.
    pub fn defences_to_three(&self) -> Option<Defences> {
        let (me, opponent) = (self.turn(), self.turn().other());
        if self.may_run_out_of_moves(me) {
            return None;
        }
        let open_fours = self.points_making(opponent, Threat::OpenFour);
        let blocks = open_fours.filter(|&point| !self.is_suspect(opponent, point)).map(|point| {
            let mut blocks = self.completions(opponent, point);
            if blocks.len() > 2 {
                blocks.clear();
            }
            blocks.push(point);
            blocks
        });
        let common = blocks.reduce(|mut common, blocks| {
            common.retain(|point| blocks.contains(point));
            common
        })?;
        let points = common.into_iter().chain(self.points_making(me, Threat::Four)).collect();
        Some(Defences { points, plies: 4 })
    }

    /// If the opponent would win by fours after a pass: the cells which that win uses, and those
    /// where a stone would give the mover a four at some time during it. A win that hangs on what is
    /// forbidden narrows nothing, since a stone far from it can change that.
    pub fn defences_to_fours(&mut self, budget: &mut SearchBudget) -> Option<Defences> {
        let (me, opponent) = (self.turn(), self.turn().other());
        self.pass();
        let defences = self.win_by_fours(MAX_FOURS, budget).and_then(|fours| {
            let mut points: PointSet = fours.iter().copied().collect();
            let mut hangs_on_fouls = false;
            for &point in &fours {
                if self.turn() == opponent {
                    hangs_on_fouls |= self.is_suspect(opponent, point);
                    points = points | self.points_making(me, Threat::Four).collect();
                }
                self.play(point);
            }
            points = points | self.points_making(opponent, Threat::Five).collect();
            hangs_on_fouls |= self.counts(opponent).count(Threat::Five) < 2;
            fours.iter().for_each(|_| self.undo());
            (!hangs_on_fouls).then_some(Defences { points, plies: fours.len() + 3 })
        });
        self.pass();
        defences
    }
}
