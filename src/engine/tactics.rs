//! What threats alone decide. Every answer here is a proof, not an estimate.

use smallvec::SmallVec;

use super::{
    clock::Clock,
    field::Field,
    point::{Point, Points},
    threat::Threat,
};

/// How many fours one search for a win by fours usually tries.
pub const FOURS_EFFORT: u32 = 24;

/// What the side to move can tell without trying a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glance {
    Win {
        point: Point,
        plies: usize,
    },
    /// The opponent threatens five here. With a second such cell, the block is in vain.
    Block {
        point: Point,
        is_in_vain: bool,
    },
    Draw,
    Open,
}

/// Fours and their forced replies by turns, ending in a four that cannot be stopped.
pub type Fours = SmallVec<[Point; 16]>;

/// The only moves that might not lose. Every other loses within `plies`, itself included.
pub struct Defences {
    pub points: Points,
    pub plies: usize,
}

impl Field<'_> {
    pub fn glance(&self) -> Glance {
        let (me, foe) = (self.turn(), self.turn().other());
        let (mine, theirs) = (self.tally(me), self.tally(foe));
        let win = |threat, plies| {
            let mut points = self.offering(me, threat);
            let point = points.find(|&point| self.threat(me, point) == threat);
            point.map_or(Glance::Open, |point| Glance::Win { point, plies })
        };
        if mine.reaches(Threat::Five) {
            win(Threat::Five, 1)
        } else if theirs.reaches(Threat::Five) {
            let is_in_vain = theirs.count(Threat::Five) > 1;
            let point = self.offering(foe, Threat::Five).next();
            point.map_or(Glance::Open, |point| Glance::Block { point, is_in_vain })
        } else if mine.reaches(Threat::OpenFour) {
            win(Threat::OpenFour, 3)
        } else if self.is_full() {
            Glance::Draw
        } else if theirs.reaches(Threat::Four) {
            // A four of theirs could gain the time to stop the slower wins below.
            Glance::Open
        } else if mine.reaches(Threat::FourThree) {
            win(Threat::FourThree, 5)
        } else if mine.count(Threat::DoubleThree) > 0 {
            win(Threat::DoubleThree, 5)
        } else {
            Glance::Open
        }
    }

    /// Looks for a win by continuous fours (VCF), trying at most `effort` of them. Neither side may
    /// be threatening five.
    pub fn win_by_fours(&mut self, mut effort: u32, clock: &mut Clock) -> Option<Fours> {
        if !self.tally(self.turn()).reaches(Threat::FourAndMore) {
            return None;
        }
        let mut fours = Fours::new();
        self.extend_fours(&mut fours, &mut effort, clock).then_some(fours)
    }

    fn extend_fours(&mut self, fours: &mut Fours, effort: &mut u32, clock: &mut Clock) -> bool {
        let (me, foe) = (self.turn(), self.turn().other());
        let mut tries: SmallVec<[Point; 16]> = match self.tally(foe).count(Threat::Five) {
            0 if self.tally(me).reaches(Threat::FourAndMore) => {
                // Sequences that do not build on each other would be tried in every order.
                let last = fours.len().checked_sub(2).map(|index| fours[index]);
                let follows = |&point: &Point| {
                    self.threat(me, point) >= Threat::FourThree
                        || last.is_none_or(|last| last.sees(point, self.variant().connect() - 1))
                };
                self.offering(me, Threat::FourAndMore).filter(follows).collect()
            }
            1 => {
                let block = self.offering(foe, Threat::Five);
                block.filter(|&point| self.threat(me, point) >= Threat::Four).collect()
            }
            _ => return false,
        };
        tries.sort_unstable_by_key(|&point| self.threat(me, point));
        while let Some(four) = tries.pop() {
            if self.threat(me, four) == Threat::OpenFour {
                fours.push(four);
                return true;
            }
            if *effort == 0 || clock.has_run_out() {
                break;
            }
            *effort -= 1;
            let block = self.completions(me, four)[0];
            for point in [four, block] {
                clock.tick();
                self.play(point);
                fours.push(point);
            }
            let wins = self.extend_fours(fours, effort, clock);
            self.undo();
            self.undo();
            if wins {
                return true;
            }
            fours.truncate(fours.len() - 2);
        }
        false
    }

    /// The defences to an open three, or to a four-three that would win.
    pub fn obvious_defences(&mut self, clock: &mut Clock) -> Option<Defences> {
        let theirs = self.tally(self.turn().other());
        if theirs.reaches(Threat::OpenFour) {
            self.defences_to_three()
        } else if theirs.reaches(Threat::FourThree) {
            self.defences_to_fours(clock)
        } else {
            None
        }
    }

    /// If the opponent is about to make an open four: the cells that spoil every way of making it,
    /// and the mover's own fours.
    fn defences_to_three(&self) -> Option<Defences> {
        let (me, foe) = (self.turn(), self.turn().other());
        let spoilers = self.offering(foe, Threat::OpenFour).map(|point| {
            let mut spoilers = self.completions(foe, point);
            if spoilers.len() > 2 {
                spoilers.clear();
            }
            spoilers.push(point);
            spoilers
        });
        let common = spoilers.reduce(|mut common, spoilers| {
            common.retain(|point| spoilers.contains(point));
            common
        })?;
        let points = common.into_iter().chain(self.offering(me, Threat::Four)).collect();
        Some(Defences { points, plies: 4 })
    }

    /// If the opponent would win by fours after a pass: the cells which that win uses, and those
    /// where a stone would give the mover a four at some time during it.
    pub fn defences_to_fours(&mut self, clock: &mut Clock) -> Option<Defences> {
        let (me, foe) = (self.turn(), self.turn().other());
        self.pass();
        let defences = self.win_by_fours(FOURS_EFFORT, clock).map(|fours| {
            let mut points: Points = fours.iter().copied().collect();
            for &point in &fours {
                if self.turn() == foe {
                    points = points | self.offering(me, Threat::Four).collect();
                }
                self.play(point);
            }
            points = points | self.offering(foe, Threat::Five).collect();
            fours.iter().for_each(|_| self.undo());
            Defences { points, plies: fours.len() + 3 }
        });
        self.pass();
        defences
    }
}
