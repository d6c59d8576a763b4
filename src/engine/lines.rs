//! Reads the line through a cell: from tables where it is short, and by counting where it is long.

use std::array;

use super::{point::ones, threat::Class};
use crate::board::{Mark, Variant};

/// How far the tables see on each side of a cell.
const TABLE_REACH: usize = 5;
const TABLE_HALVES: usize = 2 << TABLE_REACH;
const TABLE_VIEWS: usize = 1 << (2 * TABLE_REACH);

/// One line of the board at two bits a place. Walls fill the places left over, so it can be rotated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ring(u64);

impl Ring {
    pub const WALLS: Self = Self(u64::MAX);

    pub const fn with(self, place: u32, content: Option<Mark>) -> Self {
        let code = match content {
            Some(mark) => mark as u64 + 1,
            None => 0,
        };
        Self(self.0 & !(3 << (2 * place)) | code << (2 * place))
    }

    /// The other blank places within `reach` of `place`.
    pub fn blanks_near(self, place: u32, reach: u32) -> impl Iterator<Item = u32> {
        let from_first = u64::MAX << (2 * place.saturating_sub(reach));
        let to_last = u64::MAX >> (2 * 31_u32.saturating_sub(place + reach));
        let blanks = !(self.0 | self.0 >> 1) & 0x5555_5555_5555_5555 & !(1 << (2 * place));
        ones(blanks & from_first & to_last).map(|bit| bit / 2)
    }

    /// What `side` sees from place 0, looking up (1) or down (-1) the line.
    fn half(self, side: Mark, way: i32, reach: usize) -> Half {
        let mut stones = 0;
        for distance in 0..reach {
            let place = (way * (distance as i32 + 1)).rem_euclid(32);
            match self.0 >> (2 * place) & 3 {
                0 => {}
                code if code == side as u64 + 1 => stones |= 1 << distance,
                _ => return Half(stones | 1 << distance),
            }
        }
        Half(stones | 1 << reach)
    }
}

/// One side's stones on one side of a cell, nearest lowest, under a one that marks where the edge,
/// an enemy stone or the limit of sight ends the view.
#[derive(Clone, Copy, Debug)]
struct Half(u32);

impl Half {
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

/// A line as one side sees it from a blank cell: its class, and its look for the evaluation.
/// In five in a row, the look numbers the pair of halves. In other games it is the line's worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pattern(u16);

impl Pattern {
    /// The unordered pairs of the 31 halves that five in a row has.
    pub const LOOKS: usize = 31 * 32 / 2;

    const fn new(class: Class, look: usize) -> Self {
        Self((look as u16) << 3 | class as u16)
    }

    pub const fn class_bits(self) -> u16 {
        self.0 & 7
    }

    pub const fn classes_differ(a: [Self; 2], b: [Self; 2]) -> bool {
        (a[0].0 ^ b[0].0 | a[1].0 ^ b[1].0) & 7 != 0
    }

    pub const fn reaches(self, class: Class) -> bool {
        self.class_bits() >= class as u16
    }

    pub const fn look(self) -> usize {
        self.0 as usize >> 3
    }
}

/// The room that one side has along a line, once it has played the cell at `centre`.
#[derive(Clone, Copy)]
struct Stretch {
    stones: u64,
    centre: u32,
    len: u32,
    connect: u32,
    is_exact: bool,
}

impl Stretch {
    fn new([down, up]: [Half; 2], connect: u32, is_exact: bool) -> Self {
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

    fn lacking(self) -> Option<u32> {
        self.gaps().map(u64::count_ones).min()
    }

    fn class(self) -> Class {
        let opens = |place: u32| Self { stones: self.stones | 1 << place, ..self }.is_open_four();
        match self.lacking() {
            Some(0) => Class::Five,
            Some(1) if self.is_open_four() => Class::OpenFour,
            Some(1) => Class::Four,
            Some(2) if ones(self.wanted(2)).any(opens) => Class::OpenThree,
            Some(2) => Class::Three,
            _ => Class::Quiet,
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

fn read(halves: [Half; 2], connect: u32, is_exact: bool) -> Pattern {
    let stretch = Stretch::new(halves, connect, is_exact);
    let look = if connect != 5 {
        stretch.worth().min(Pattern::LOOKS - 1)
    } else if stretch.lacking() == (Stretch { is_exact: false, ..stretch }).lacking() {
        let [a, b] = halves.map(|half| half.cut(4).0 as usize);
        a.max(b) * (a.max(b) - 1) / 2 + a.min(b) - 1
    } else {
        // The evaluation knows nothing of overlong lines, so show it one that is shut at both ends.
        0
    };
    Pattern::new(stretch.class(), look)
}

struct Tables {
    /// Each side's half, by the places below a cell and by those above it.
    halves: [[[u8; 2]; TABLE_VIEWS]; 2],
    patterns: [[Pattern; TABLE_HALVES]; TABLE_HALVES],
}

impl Tables {
    fn new(connect: u32, is_exact: bool, reach: usize) -> Self {
        let halves = [(-1, 64 - 2 * TABLE_REACH), (1, 2)].map(|(way, shift)| {
            array::from_fn(|view| {
                Mark::BOTH.map(|side| Ring((view as u64) << shift).half(side, way, reach).0 as u8)
            })
        });
        let mut patterns = [[Pattern::default(); TABLE_HALVES]; TABLE_HALVES];
        for down in 1..2 << reach {
            for up in 1..=down {
                let pattern = read([Half(down), Half(up)], connect, is_exact);
                patterns[down as usize][up as usize] = pattern;
                patterns[up as usize][down as usize] = pattern;
            }
        }
        Self { halves, patterns }
    }
}

/// Reads lines for one length of winning line.
pub struct Lines {
    connect: u32,
    is_exact: bool,
    reach: usize,
    tables: Option<Box<Tables>>,
}

impl Lines {
    pub fn new(variant: Variant) -> Self {
        let (connect, is_exact) = (variant.connect() as u32, variant.is_exact());
        let reach = variant.connect() - usize::from(!is_exact);
        let tables =
            (reach <= TABLE_REACH).then(|| Box::new(Tables::new(connect, is_exact, reach)));
        Self { connect, is_exact, reach, tables }
    }

    /// How far along a line a stone can change a pattern.
    pub const fn reach(&self) -> usize {
        self.reach
    }

    /// The pattern at `place` for each side.
    #[inline]
    pub fn patterns(&self, ring: Ring, place: u32) -> [Pattern; 2] {
        let centred = ring.0.rotate_right(2 * place);
        let Some(Tables { halves, patterns }) = self.tables.as_deref() else {
            return self.count(Ring(centred));
        };
        let down = halves[0][(centred >> (64 - 2 * TABLE_REACH)) as usize];
        let up = halves[1][(centred >> 2) as usize % TABLE_VIEWS];
        let pattern = |side: usize| {
            patterns[usize::from(down[side]) % TABLE_HALVES][usize::from(up[side]) % TABLE_HALVES]
        };
        [pattern(0), pattern(1)]
    }

    #[cold]
    fn count(&self, centred: Ring) -> [Pattern; 2] {
        Mark::BOTH.map(|side| {
            let halves = [-1, 1].map(|way| centred.half(side, way, self.reach));
            read(halves, self.connect, self.is_exact)
        })
    }
}
