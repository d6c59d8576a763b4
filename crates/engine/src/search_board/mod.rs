//! The board as the search sees it: what each side would make on each blank cell, kept up to date
//! along the four lines of every move.

mod fouls;
mod lines;
mod point;
mod tactics;
mod threat;

use board::{Board, Mark, Variant};
use random::SplitMix64;
use smallvec::SmallVec;

use self::{
    lines::PackedLine,
    threat::{LineClasses, ThreatCounts},
};
pub use self::{
    lines::{LinePattern, LineReader},
    point::{Point, PointSet, ones},
    tactics::{Defences, ImmediateResult, MAX_FOURS},
    threat::{LineClass, Threat},
};

const STONE_KEYS: &[[u64; 2]; Point::SLOTS] = &{
    let (mut keys, mut rng, mut slot) = ([[0; 2]; Point::SLOTS], SplitMix64::new(1), 0);
    while slot < Point::SLOTS {
        keys[slot] = [rng.bits(), rng.bits()];
        slot += 1;
    }
    keys
};
const TURN_KEY: u64 = SplitMix64::new(2).bits();

/// A blank cell. While a stone covers it, it keeps what it last held.
#[derive(Clone, Copy, Default)]
struct BlankCell {
    /// By direction and side.
    patterns: [[LinePattern; 2]; 4],
    classes: [LineClasses; 2],
}

/// What a move did to one line of one blank cell.
#[derive(Clone, Copy)]
pub struct LineChange {
    pub point: Point,
    direction: u16,
    pub before: [LinePattern; 2],
    pub after: [LinePattern; 2],
    classes_before: [LineClasses; 2],
}

impl LineChange {
    pub const fn direction(&self) -> usize {
        self.direction as usize % 4
    }
}

/// Where each side's threats are.
#[derive(Clone, Copy, Default)]
struct ThreatMap {
    counts: [ThreatCounts; 2],
    points: [PointSet; 2],
}

impl ThreatMap {
    #[inline]
    fn replace(&mut self, side: usize, point: Point, old: Threat, new: Threat) {
        if old != new {
            self.counts[side].replace(old, new);
            self.points[side].set(point, new != Threat::Quiet);
        }
    }
}

struct PlayedMove {
    point: Point,
    first_change: usize,
    threats_before: ThreatMap,
}

pub struct SearchBoard<'a> {
    variant: Variant,
    reader: &'a LineReader,
    turn: Mark,
    key: u64,
    whole: PointSet,
    stones: PointSet,
    blank_count: usize,
    packed_lines: [[PackedLine; 64]; 4],
    cells: Box<[BlankCell; Point::SLOTS]>,
    threats: ThreatMap,
    history: Vec<PlayedMove>,
    changes: Vec<LineChange>,
}

impl<'a> SearchBoard<'a> {
    pub fn new(board: &Board, turn: Mark, reader: &'a LineReader) -> Self {
        let variant = board.variant();
        let rules = [variant.width(), variant.height(), variant.connect(), variant.rule() as usize];
        let variant_key =
            SplitMix64::new(rules.iter().fold(0, |all, &n| all << 8 | n as u64)).bits();
        let mut new = Self {
            variant,
            reader,
            turn,
            key: variant_key ^ if turn == Mark::O { TURN_KEY } else { 0 },
            whole: variant.cells().map(|cell| Point::new(cell, variant)).collect(),
            stones: PointSet::default(),
            blank_count: board.blanks().len(),
            packed_lines: [[PackedLine::WALLS; _]; _],
            cells: Box::new([BlankCell::default(); _]),
            threats: ThreatMap::default(),
            history: Vec::new(),
            changes: Vec::new(),
        };
        for cell in variant.cells() {
            let (point, content) = (Point::new(cell, variant), board.get(cell));
            new.write(point, content);
            new.key ^= content.map_or(0, |mark| STONE_KEYS[point.slot()][mark as usize]);
        }
        for point in new.blanks().iter() {
            new.classify(point);
        }
        new
    }

    fn write(&mut self, point: Point, content: Option<Mark>) {
        self.stones.set(point, content.is_some());
        for (direction, packed_lines) in self.packed_lines.iter_mut().enumerate() {
            let (line, place) = point.on_line(direction);
            packed_lines[line] = packed_lines[line].with(place, content);
        }
    }

    fn classify(&mut self, point: Point) {
        let blank = &mut self.cells[point.slot()];
        for (direction, packed_lines) in self.packed_lines.iter().enumerate() {
            let (line, place) = point.on_line(direction);
            blank.patterns[direction] = self.reader.patterns(packed_lines[line], place);
            for (classes, pattern) in blank.classes.iter_mut().zip(blank.patterns[direction]) {
                *classes = classes.with(direction, pattern.class_bits());
            }
        }
        for (side, classes) in blank.classes.iter().enumerate() {
            self.threats.replace(side, point, Threat::Quiet, classes.threat());
        }
    }

    pub fn play(&mut self, point: Point) {
        let first_change = self.changes.len();
        self.history.push(PlayedMove { point, first_change, threats_before: self.threats });
        for (side, classes) in self.cells[point.slot()].classes.iter().enumerate() {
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
        let (packed, reader) = (self.packed_lines[DIRECTION][line], self.reader);
        let (cells, threats) = (&mut *self.cells, &mut self.threats);
        let change = |place| {
            let point = played.step(DIRECTION, place as i32 - origin as i32);
            let blank = &mut cells[point.slot()];
            let after = reader.patterns(packed, place);
            let before = std::mem::replace(&mut blank.patterns[DIRECTION], after);
            let classes_before = blank.classes;
            if LinePattern::classes_differ(before, after) {
                for side in 0..2 {
                    let classes = classes_before[side].with(DIRECTION, after[side].class_bits());
                    blank.classes[side] = classes;
                    threats.replace(side, point, classes_before[side].threat(), classes.threat());
                }
            }
            LineChange { point, direction: DIRECTION as u16, before, after, classes_before }
        };
        self.changes.extend(packed.blanks_near(origin, reader.reach() as u32).map(change));
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) {
        let Some(&PlayedMove { point, first_change, ref threats_before }) = self.history.last()
        else {
            return;
        };
        self.threats = *threats_before;
        self.history.pop();
        for change in &self.changes[first_change..] {
            let blank = &mut self.cells[change.point.slot()];
            blank.patterns[change.direction()] = change.before;
            blank.classes = change.classes_before;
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
        Self::new(&Board::empty(self.variant), Mark::X, self.reader)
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

    pub fn blanks(&self) -> PointSet {
        self.whole - self.stones
    }

    /// Nothing for a blank, or for a point off the board.
    pub const fn stone(&self, point: Point) -> Option<Mark> {
        let (row, place) = point.on_line(0);
        self.packed_lines[0][row].stone(place)
    }

    pub fn stones_a_leap_from(&self, point: Point, length: usize) -> impl Iterator<Item = Mark> {
        point.leaps(length).into_iter().filter_map(|other| self.stone(other))
    }

    /// The blanks within two cells of a stone.
    pub fn near(&self) -> PointSet {
        self.stones.surroundings() & self.blanks()
    }

    /// How many moves have been played since the board was set up.
    pub const fn ply(&self) -> usize {
        self.history.len()
    }

    pub fn last_move(&self) -> Option<Point> {
        self.history.last().map(|played| played.point)
    }

    /// The move played at `ply`, and what it changed.
    pub fn played(&self, ply: usize) -> (Point, &[LineChange]) {
        let end = self.history.get(ply + 1).map_or(self.changes.len(), |next| next.first_change);
        let played = &self.history[ply];
        (played.point, &self.changes[played.first_change..end])
    }

    /// By direction and side.
    pub fn patterns(&self, point: Point) -> &[[LinePattern; 2]; 4] {
        &self.cells[point.slot()].patterns
    }

    pub fn threat(&self, side: Mark, point: Point) -> Threat {
        self.cells[point.slot()].classes[side as usize].threat()
    }

    /// Whether a stone of `side` on `point` would make `least` or better along some one line.
    pub fn has_line(&self, side: Mark, point: Point, least: LineClass) -> bool {
        self.patterns(point).iter().any(|patterns| patterns[side as usize].reaches(least))
    }

    pub const fn counts(&self, side: Mark) -> ThreatCounts {
        self.threats.counts[side as usize]
    }

    /// The blanks where `side` would make `least` or better.
    pub fn points_making(&self, side: Mark, least: Threat) -> impl Iterator<Item = Point> {
        let points = self.threats.points[side as usize].iter();
        points.filter(move |&point| self.threat(side, point) >= least)
    }

    /// The blanks that would make five for `side` after a stone on `point`.
    pub fn completions(&self, side: Mark, point: Point) -> SmallVec<[Point; 8]> {
        let mut completions = SmallVec::new();
        for (direction, patterns) in self.patterns(point).iter().enumerate() {
            if patterns[side as usize].reaches(LineClass::Four) {
                let (line, origin) = point.on_line(direction);
                let packed = self.packed_lines[direction][line].with(origin, Some(side));
                for place in packed.blanks_near(origin, self.variant.connect() as u32 - 1) {
                    if self.reader.patterns(packed, place)[side as usize].reaches(LineClass::Five) {
                        completions.push(point.step(direction, place as i32 - origin as i32));
                    }
                }
            }
        }
        completions
    }
}
