//! Reads the line through a cell: from tables where it is short, and by counting where it is long.

use std::array;

use board::{Mark, Variant};

use super::{point::ones, threat::LineClass};

/// How far the tables see on each side of a cell.
const TABLE_REACH: usize = 5;
const TABLE_HALVES: usize = 2 << TABLE_REACH;
const TABLE_VIEWS: usize = 1 << (2 * TABLE_REACH);

/// One line of the board at two bits a place. Walls fill the places left over, so it can be rotated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackedLine(u64);

impl PackedLine {
    pub const WALLS: Self = Self(u64::MAX);

    pub const fn with(self, place: u32, content: Option<Mark>) -> Self {
        let code = match content {
            Some(mark) => mark as u64 + 1,
            None => 0,
        };
        Self(self.0 & !(3 << (2 * place)) | code << (2 * place))
    }

    pub const fn stone(self, place: u32) -> Option<Mark> {
        match self.0 >> (2 * place) & 3 {
            1 => Some(Mark::X),
            2 => Some(Mark::O),
            _ => None,
        }
    }

    /// On each side of `place`, the first that holds no X stone, if it is blank.
    pub fn ends_of_x_run(self, place: u32) -> impl Iterator<Item = i32> {
        let content = move |steps: i32| self.0 >> (2 * (place as i32 + steps).rem_euclid(32)) & 3;
        let end = move |sign: i32| (1..).map(|n| sign * n).find(|&steps| content(steps) != 1);
        [-1, 1].into_iter().filter_map(end).filter(move |&steps| content(steps) == 0)
    }

    /// The other blank places within `reach` of `place`.
    pub fn blanks_near(self, place: u32, reach: u32) -> impl Iterator<Item = u32> {
        let from_first = u64::MAX << (2 * place.saturating_sub(reach));
        let to_last = u64::MAX >> (2 * 31_u32.saturating_sub(place + reach));
        let blanks = !(self.0 | self.0 >> 1) & 0x5555_5555_5555_5555 & !(1 << (2 * place));
        ones(blanks & from_first & to_last).map(|bit| bit / 2)
    }

    /// What `side` sees from place 0, looking up (1) or down (-1) the line.
    fn half(self, side: Mark, sign: i32, reach: usize) -> HalfLine {
        let mut stones = 0;
        for distance in 0..reach {
            let place = (sign * (distance as i32 + 1)).rem_euclid(32);
            match self.0 >> (2 * place) & 3 {
                0 => {}
                code if code == side as u64 + 1 => stones |= 1 << distance,
                _ => return HalfLine(stones | 1 << distance),
            }
        }
        HalfLine(stones | 1 << reach)
    }
}

/// One side's stones on one side of a cell, nearest lowest, under a one that marks where the edge,
/// an enemy stone or the limit of sight ends the view.
#[derive(Clone, Copy, Debug)]
struct HalfLine(u32);

impl HalfLine {
    const fn len(self) -> u32 {
        self.0.ilog2()
    }

    const fn stones(self) -> u32 {
        self.0 ^ 1 << self.len()
    }

    fn cut(self, len: u32) -> Self {
        if self.len() > len { Self(self.0 & ((1 << len) - 1) | 1 << len) } else { self }
    }
}

/// A line as one side sees it from a blank cell: its class, and its feature for the evaluation.
/// In five in a row, the feature numbers the pair of halves. In other games it is the line's worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LinePattern(u16);

impl LinePattern {
    /// The unordered pairs of the 31 halves that five in a row has.
    pub const FEATURES: usize = 31 * 32 / 2;

    const fn new(class: LineClass, feature_index: usize) -> Self {
        Self((feature_index as u16) << 3 | class as u16)
    }

    pub const fn class_bits(self) -> u16 {
        self.0 & 7
    }

    pub const fn classes_differ(a: [Self; 2], b: [Self; 2]) -> bool {
        (a[0].0 ^ b[0].0 | a[1].0 ^ b[1].0) & 7 != 0
    }

    pub const fn reaches(self, class: LineClass) -> bool {
        self.class_bits() >= class as u16
    }

    pub const fn feature_index(self) -> usize {
        self.0 as usize >> 3
    }
}

/// The room that one side has along a line, once it has played the cell at `centre`.
#[derive(Clone, Copy)]
struct LineSpan {
    stones: u64,
    centre: u32,
    len: u32,
    connect: u32,
    is_exact: bool,
}

impl LineSpan {
    fn new([down, up]: [HalfLine; 2], connect: u32, is_exact: bool) -> Self {
        let centre = down.len();
        let below = u64::from(down.stones().reverse_bits()) >> (32 - centre);
        let stones = below | (u64::from(up.stones()) << 1 | 1) << centre;
        Self { stones, centre, len: centre + 1 + up.len(), connect, is_exact }
    }

    /// The blanks of each way to win through the centre.
    fn gaps(self) -> impl Iterator<Item = u64> {
        let first = (self.centre + 1).saturating_sub(self.connect);
        let end = (self.centre + 1).min((self.len + 1).saturating_sub(self.connect));
        (first..end).filter_map(move |start| {
            let window = ((1 << self.connect) - 1) << start;
            let overruns = (window << 1 | window >> 1) & !window & self.stones != 0;
            (!(self.is_exact && overruns)).then_some(window & !self.stones)
        })
    }

    /// The blanks of the ways to win that lack just so many stones.
    fn wanted(self, lacking: u32) -> u64 {
        self.gaps().filter(|gap| gap.count_ones() == lacking).fold(0, |all, gap| all | gap)
    }

    fn is_open_four(self) -> bool {
        self.wanted(1).count_ones() > 1
    }

    /// The length of the unbroken run through the centre.
    fn run(self) -> u32 {
        (self.stones >> self.centre).trailing_ones()
            + (self.stones << (63 - self.centre)).leading_ones()
            - 1
    }

    fn lacking(self) -> Option<u32> {
        self.gaps().map(u64::count_ones).min()
    }

    fn class(self) -> LineClass {
        let opens = |place: u32| Self { stones: self.stones | 1 << place, ..self }.is_open_four();
        match self.lacking() {
            Some(0) => LineClass::Five,
            Some(1) if self.is_open_four() && self.run() + 1 == self.connect => LineClass::OpenFour,
            Some(1) if self.is_open_four() => LineClass::DoubleFour,
            Some(1) => LineClass::Four,
            Some(2) if ones(self.wanted(2)).any(opens) => LineClass::OpenThree,
            Some(2) => LineClass::Three,
            None if self.run() > self.connect => LineClass::Overline,
            _ => LineClass::Quiet,
        }
    }

    /// A rough worth, by how little each way to win lacks.
    fn worth(self) -> usize {
        let worth = |gap: u64| match gap.count_ones() {
            lacking @ 0..5 => [60, 40, 16, 6, 2][lacking as usize],
            lacking => usize::from(lacking + 1 < self.connect),
        };
        self.gaps().map(worth).sum()
    }
}

fn read(halves: [HalfLine; 2], connect: u32, is_exact: bool) -> LinePattern {
    let span = LineSpan::new(halves, connect, is_exact);
    let feature_index = if connect != 5 {
        span.worth().min(LinePattern::FEATURES - 1)
    } else if span.lacking() == (LineSpan { is_exact: false, ..span }).lacking() {
        let [a, b] = halves.map(|half| half.cut(4).0 as usize);
        a.max(b) * (a.max(b) - 1) / 2 + a.min(b) - 1
    } else {
        // The evaluation knows nothing of overlong lines, so show it one that is shut at both ends.
        0
    };
    LinePattern::new(span.class(), feature_index)
}

struct LineTables {
    /// Each side's half, by the places below a cell and by those above it.
    halves: [[[u8; 2]; TABLE_VIEWS]; 2],
    /// By side, and its two halves.
    patterns: [[[LinePattern; TABLE_HALVES]; TABLE_HALVES]; 2],
}

impl LineTables {
    fn new(connect: u32, is_exact: [bool; 2], reach: usize) -> Self {
        let halves = [(-1, 64 - 2 * TABLE_REACH), (1, 2)].map(|(sign, shift)| {
            array::from_fn(|view| {
                Mark::BOTH
                    .map(|side| PackedLine((view as u64) << shift).half(side, sign, reach).0 as u8)
            })
        });
        let patterns = is_exact.map(|is_exact| {
            let mut patterns = [[LinePattern::default(); TABLE_HALVES]; TABLE_HALVES];
            for down in 1..2 << reach {
                for up in 1..=down {
                    let pattern = read([HalfLine(down), HalfLine(up)], connect, is_exact);
                    patterns[down as usize][up as usize] = pattern;
                    patterns[up as usize][down as usize] = pattern;
                }
            }
            patterns
        });
        Self { halves, patterns }
    }
}

/// Reads lines for one length of winning line.
pub struct LineReader {
    connect: u32,
    /// By side.
    is_exact: [bool; 2],
    reach: usize,
    tables: Option<Box<LineTables>>,
}

impl LineReader {
    pub fn new(variant: Variant) -> Self {
        let is_exact = Mark::BOTH.map(|side| variant.is_exact_for(side));
        let (connect, reach) =
            (variant.connect() as u32, variant.connect() - usize::from(!is_exact[0]));
        let tables =
            (reach <= TABLE_REACH).then(|| Box::new(LineTables::new(connect, is_exact, reach)));
        Self { connect, is_exact, reach, tables }
    }

    /// How far along a line a stone can change a pattern.
    pub const fn reach(&self) -> usize {
        self.reach
    }

    /// About how many times longer a move takes than in five in a row.
    pub const fn relative_cost(&self) -> u64 {
        if self.tables.is_some() { 1 } else { self.connect as u64 }
    }

    /// The pattern at `place` for each side.
    #[inline]
    pub fn patterns(&self, packed: PackedLine, place: u32) -> [LinePattern; 2] {
        let centred = packed.0.rotate_right(2 * place);
        let Some(LineTables { halves, patterns }) = self.tables.as_deref() else {
            return self.count(PackedLine(centred));
        };
        let down = halves[0][(centred >> (64 - 2 * TABLE_REACH)) as usize];
        let up = halves[1][(centred >> 2) as usize % TABLE_VIEWS];
        let pattern = |side: usize| {
            patterns[side][usize::from(down[side]) % TABLE_HALVES]
                [usize::from(up[side]) % TABLE_HALVES]
        };
        [pattern(0), pattern(1)]
    }

    #[cold]
    fn count(&self, centred: PackedLine) -> [LinePattern; 2] {
        Mark::BOTH.map(|side| {
            let halves = [-1, 1].map(|sign| centred.half(side, sign, self.reach));
            read(halves, self.connect, self.is_exact[side as usize])
        })
    }
}
