//! Renju's forbidden points, from the line tables.

use board::Mark;

use super::{
    LineClass, Point, PointSet, SearchBoard,
    lines::PackedLine,
    threat::{Legality, LineClasses},
};

/// With more blanks than this, X is taken to have a legal move a few turns from now.
const FEW_BLANKS: usize = 12;

type PackedLines = [[PackedLine; 64]; 4];

impl SearchBoard<'_> {
    /// Whether the side to move may play a blank.
    #[inline]
    pub fn is_legal(&self, point: Point) -> bool {
        !self.is_suspect(self.turn, point) || !self.is_foul(&self.packed_lines, point)
    }

    /// Whether a blank is forbidden to `side`, or could become so by a stone of the other side's.
    #[inline]
    pub fn is_suspect(&self, side: Mark, point: Point) -> bool {
        self.variant.restricts(side)
            && self.cells[point.slot()].classes[0].legality() != Legality::Legal
    }

    pub fn legal_moves(&self) -> PointSet {
        self.blanks().iter().filter(|&point| self.is_legal(point)).collect()
    }

    #[inline]
    pub fn has_move(&self) -> bool {
        if self.variant.restricts(self.turn) {
            return self.blanks().iter().any(|point| self.is_legal(point));
        }
        self.blank_count > 0
    }

    /// Whether `side` might soon have no move and so draw, which no threat against it allows for.
    pub(super) const fn may_run_out_of_moves(&self, side: Mark) -> bool {
        self.variant.restricts(side) && self.blank_count <= FEW_BLANKS
    }

    fn is_foul(&self, lines: &PackedLines, point: Point) -> bool {
        let classes = self.x_classes(lines, point);
        if classes.legality() != Legality::HangsOnThrees {
            return classes.legality() == Legality::Forbidden;
        }
        let mut played = *lines;
        for (direction, lines) in played.iter_mut().enumerate() {
            let (line, place) = point.on_line(direction);
            lines[line] = lines[line].with(place, Some(Mark::X));
        }
        let is_open = |&direction: &usize| {
            let (line, place) = point.on_line(direction);
            let mut ends = played[direction][line].ends_of_x_run(place);
            classes.is(direction, LineClass::OpenThree)
                && ends.any(|steps| {
                    self.makes_straight_four(&played, point.step(direction, steps), direction)
                })
        };
        (0..4).filter(is_open).nth(1).is_some()
    }

    /// By a legal move that makes no five.
    fn makes_straight_four(&self, lines: &PackedLines, point: Point, direction: usize) -> bool {
        let classes = self.x_classes(lines, point);
        classes.is(direction, LineClass::OpenFour)
            && !(0..4).any(|other| classes.is(other, LineClass::Five))
            && !self.is_foul(lines, point)
    }

    fn x_classes(&self, lines: &PackedLines, point: Point) -> LineClasses {
        (0..4).fold(LineClasses::default(), |classes, direction| {
            let (line, place) = point.on_line(direction);
            let [pattern, _] = self.reader.patterns(lines[direction][line], place);
            classes.with(direction, pattern.class_bits())
        })
    }
}
