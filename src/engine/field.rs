//! The board as the search sees it: what each side would make on each blank cell, kept up to date
//! along the four lines of every move.

use smallvec::SmallVec;

use super::{
    lines::{Lines, Pattern, Ring},
    point::{Point, Points},
    threat::{Class, Classes, Tally, Threat},
};
use crate::{
    board::{Board, Mark, Variant},
    random::SplitMix64,
};

const STONE_KEYS: &[[u64; 2]; Point::SLOTS] = &{
    let (mut keys, mut chance, mut slot) = ([[0; 2]; Point::SLOTS], SplitMix64::new(1), 0);
    while slot < Point::SLOTS {
        keys[slot] = [chance.bits(), chance.bits()];
        slot += 1;
    }
    keys
};
const TURN_KEY: u64 = SplitMix64::new(2).bits();

/// A blank cell. While a stone covers it, it keeps what it last held.
#[derive(Clone, Copy, Default)]
struct Spot {
    /// By direction and side.
    patterns: [[Pattern; 2]; 4],
    classes: [Classes; 2],
}

/// What a move did to one line of one blank cell.
#[derive(Clone, Copy)]
pub struct Change {
    pub point: Point,
    direction: u16,
    pub before: [Pattern; 2],
    pub after: [Pattern; 2],
    classes_before: [Classes; 2],
}

/// Where each side's threats are.
#[derive(Clone, Copy, Default)]
struct Threats {
    tallies: [Tally; 2],
    points: [Points; 2],
}

impl Threats {
    #[inline]
    fn replace(&mut self, side: usize, point: Point, old: Threat, new: Threat) {
        if old != new {
            self.tallies[side].replace(old, new);
            self.points[side].set(point, new != Threat::Quiet);
        }
    }
}

struct Played {
    point: Point,
    first_change: usize,
    threats_before: Threats,
}

pub struct Field<'a> {
    variant: Variant,
    lines: &'a Lines,
    turn: Mark,
    key: u64,
    whole: Points,
    stones: Points,
    blank_count: usize,
    rings: [[Ring; 64]; 4],
    spots: Box<[Spot; Point::SLOTS]>,
    threats: Threats,
    history: Vec<Played>,
    changes: Vec<Change>,
}

impl<'a> Field<'a> {
    pub fn new(board: &Board, turn: Mark, lines: &'a Lines) -> Self {
        let variant = board.variant();
        let rules =
            [variant.width(), variant.height(), variant.connect(), variant.is_exact().into()];
        let variant_key =
            SplitMix64::new(rules.iter().fold(0, |all, &n| all << 8 | n as u64)).bits();
        let mut field = Self {
            variant,
            lines,
            turn,
            key: variant_key ^ if turn == Mark::O { TURN_KEY } else { 0 },
            whole: variant.cells().map(|cell| Point::new(cell, variant)).collect(),
            stones: Points::default(),
            blank_count: board.blanks().len(),
            rings: [[Ring::WALLS; _]; _],
            spots: Box::new([Spot::default(); _]),
            threats: Threats::default(),
            history: Vec::new(),
            changes: Vec::new(),
        };
        for cell in variant.cells() {
            let (point, content) = (Point::new(cell, variant), board.get(cell));
            field.write(point, content);
            field.key ^= content.map_or(0, |mark| STONE_KEYS[point.slot()][mark as usize]);
        }
        for point in field.blanks().iter() {
            field.survey(point);
        }
        field
    }

    fn write(&mut self, point: Point, content: Option<Mark>) {
        self.stones.set(point, content.is_some());
        for (direction, rings) in self.rings.iter_mut().enumerate() {
            let (line, place) = point.on_line(direction);
            rings[line] = rings[line].with(place, content);
        }
    }

    fn survey(&mut self, point: Point) {
        let spot = &mut self.spots[point.slot()];
        for (direction, rings) in self.rings.iter().enumerate() {
            let (line, place) = point.on_line(direction);
            spot.patterns[direction] = self.lines.patterns(rings[line], place);
            for (classes, pattern) in spot.classes.iter_mut().zip(spot.patterns[direction]) {
                *classes = classes.with(direction, pattern.class_bits());
            }
        }
        for (side, classes) in spot.classes.iter().enumerate() {
            self.threats.replace(side, point, Threat::Quiet, classes.threat());
        }
    }

    pub fn play(&mut self, point: Point) {
        let first_change = self.changes.len();
        self.history.push(Played { point, first_change, threats_before: self.threats });
        for (side, classes) in self.spots[point.slot()].classes.iter().enumerate() {
            self.threats.replace(side, point, classes.threat(), Threat::Quiet);
        }
        self.write(point, Some(self.turn));
        self.key = self.key_after(point);
        self.turn = self.turn.other();
        self.blank_count -= 1;
        self.refresh::<0>(point);
        self.refresh::<1>(point);
        self.refresh::<2>(point);
        self.refresh::<3>(point);
    }

    #[inline]
    fn refresh<const DIRECTION: usize>(&mut self, played: Point) {
        let (line, origin) = played.on_line(DIRECTION);
        let (ring, lines) = (self.rings[DIRECTION][line], self.lines);
        let (spots, threats) = (&mut *self.spots, &mut self.threats);
        let change = |place| {
            let point = played.step(DIRECTION, place as i32 - origin as i32);
            let spot = &mut spots[point.slot()];
            let after = lines.patterns(ring, place);
            let before = std::mem::replace(&mut spot.patterns[DIRECTION], after);
            let classes_before = spot.classes;
            if Pattern::classes_differ(before, after) {
                for side in 0..2 {
                    let classes = classes_before[side].with(DIRECTION, after[side].class_bits());
                    spot.classes[side] = classes;
                    threats.replace(side, point, classes_before[side].threat(), classes.threat());
                }
            }
            Change { point, direction: DIRECTION as u16, before, after, classes_before }
        };
        self.changes.extend(ring.blanks_near(origin, lines.reach() as u32).map(change));
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) {
        let Some(&Played { point, first_change, ref threats_before }) = self.history.last() else {
            return;
        };
        self.threats = *threats_before;
        self.history.pop();
        for change in &self.changes[first_change..] {
            let spot = &mut self.spots[change.point.slot()];
            spot.patterns[usize::from(change.direction) % 4] = change.before;
            spot.classes = change.classes_before;
        }
        self.changes.truncate(first_change);
        self.write(point, None);
        self.turn = self.turn.other();
        self.key = self.key_after(point);
        self.blank_count += 1;
    }

    /// Hands the move to the other side. A second call hands it back.
    pub const fn pass(&mut self) {
        self.turn = self.turn.other();
        self.key ^= TURN_KEY;
    }

    /// The same board with no stones.
    pub fn cleared(&self) -> Self {
        Self::new(&Board::empty(self.variant), Mark::X, self.lines)
    }

    pub const fn variant(&self) -> Variant {
        self.variant
    }

    pub const fn turn(&self) -> Mark {
        self.turn
    }

    /// A hash of the variant, the stones and the turn.
    pub const fn key(&self) -> u64 {
        self.key
    }

    pub fn key_after(&self, point: Point) -> u64 {
        self.key ^ STONE_KEYS[point.slot()][self.turn as usize] ^ TURN_KEY
    }

    pub const fn is_full(&self) -> bool {
        self.blank_count == 0
    }

    pub fn blanks(&self) -> Points {
        self.whole - self.stones
    }

    /// The blanks within two cells of a stone.
    pub fn near(&self) -> Points {
        self.stones.surroundings() & self.blanks()
    }

    /// How many moves have been played since the field was set up.
    pub const fn ply(&self) -> usize {
        self.history.len()
    }

    /// The move played at `ply`, and what it changed.
    pub fn played(&self, ply: usize) -> (Point, &[Change]) {
        let end = self.history.get(ply + 1).map_or(self.changes.len(), |next| next.first_change);
        let played = &self.history[ply];
        (played.point, &self.changes[played.first_change..end])
    }

    /// By direction and side.
    pub fn patterns(&self, point: Point) -> &[[Pattern; 2]; 4] {
        &self.spots[point.slot()].patterns
    }

    pub fn threat(&self, side: Mark, point: Point) -> Threat {
        self.spots[point.slot()].classes[side as usize].threat()
    }

    pub const fn tally(&self, side: Mark) -> Tally {
        self.threats.tallies[side as usize]
    }

    /// The blanks where `side` would make `least` or better.
    pub fn offering(&self, side: Mark, least: Threat) -> impl Iterator<Item = Point> {
        let points = self.threats.points[side as usize].iter();
        points.filter(move |&point| self.threat(side, point) >= least)
    }

    /// The blanks that would make five for `side` after a stone on `point`.
    pub fn completions(&self, side: Mark, point: Point) -> SmallVec<[Point; 8]> {
        let mut completions = SmallVec::new();
        for (direction, patterns) in self.patterns(point).iter().enumerate() {
            if patterns[side as usize].reaches(Class::Four) {
                let (line, origin) = point.on_line(direction);
                let ring = self.rings[direction][line].with(origin, Some(side));
                for place in ring.blanks_near(origin, self.variant.connect() as u32 - 1) {
                    if self.lines.patterns(ring, place)[side as usize].reaches(Class::Five) {
                        completions.push(point.step(direction, place as i32 - origin as i32));
                    }
                }
            }
        }
        completions
    }
}
