//! The moves that Renju forbids to X, read straight from the rules.

use std::fmt;

use serde::Serialize;

use super::{Board, Cell, Direction, Mark, WinRule};

/// Where several apply, the first names the foul.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema))]
pub enum FoulKind {
    Overline,
    DoubleFour,
    DoubleThree,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Foul {
    pub cell: Cell,
    pub kind: FoulKind,
    /// The stones that make it one, ascending.
    pub stones: Vec<Cell>,
}

/// The unbroken X stones through a cell, taking that cell to hold one.
struct Run {
    stones: Vec<Cell>,
    /// The cells just past its ends that are blank.
    ends: Vec<Cell>,
}

impl Board {
    /// Why X may not play the blank `cell`, if it may not.
    pub fn foul(&self, cell: Cell) -> Option<Foul> {
        if self.variant().rule() != WinRule::Renju || self.completes_line(cell, Mark::X) {
            return None;
        }
        let played = self.with(cell, Mark::X);
        let runs = Direction::ALL.map(|direction| self.run(cell, direction).stones);
        let overlines: Vec<_> = runs.into_iter().filter(|run| run.len() > 5).collect();
        let fours: Vec<_> =
            Direction::ALL.iter().flat_map(|&way| played.fours(cell, way)).collect();
        let (kind, lines) = if !overlines.is_empty() {
            (FoulKind::Overline, overlines)
        } else if fours.len() > 1 {
            (FoulKind::DoubleFour, fours)
        } else {
            (FoulKind::DoubleThree, played.double_three(cell)?)
        };
        let mut stones: Vec<Cell> = lines.into_iter().flatten().filter(|&it| it != cell).collect();
        stones.sort_unstable();
        stones.dedup();
        Some(Foul { cell, kind, stones })
    }

    /// The stones of each four through `cell`. A straight four has two ways to five, but is one four.
    fn fours(&self, cell: Cell, direction: Direction) -> Vec<Vec<Cell>> {
        let ends = self.run(cell, direction).ends.into_iter();
        let mut fours: Vec<_> =
            ends.filter_map(|end| self.run(end, direction).completed(end, 5)).collect();
        fours.dedup();
        fours
    }

    /// The stones of each open three through `cell`, if there are two or more.
    fn double_three(&self, cell: Cell) -> Option<Vec<Vec<Cell>>> {
        let lines = Direction::ALL.map(|direction| self.ways_to_a_straight_four(cell, direction));
        if lines.iter().filter(|ways| !ways.is_empty()).count() < 2 {
            return None;
        }
        let is_playable = |end| !self.completes_line(end, Mark::X) && self.foul(end).is_none();
        let open = |ways: Vec<(Cell, _)>| Some(ways.into_iter().find(|way| is_playable(way.0))?.1);
        let threes: Vec<_> = lines.into_iter().filter_map(open).collect();
        (threes.len() > 1).then_some(threes)
    }

    /// Each blank that would make a straight four through `cell`, with the three stones that it joins.
    fn ways_to_a_straight_four(&self, cell: Cell, direction: Direction) -> Vec<(Cell, Vec<Cell>)> {
        let way = |end| {
            let four = self.run(end, direction);
            let makes_five =
                |&&next: &&Cell| self.with(end, Mark::X).run(next, direction).stones.len() == 5;
            let is_straight =
                four.stones.len() == 4 && four.ends.iter().filter(makes_five).count() == 2;
            Some((end, four.completed(end, 4).filter(|_| is_straight)?))
        };
        self.run(cell, direction).ends.into_iter().filter_map(way).collect()
    }

    fn run(&self, cell: Cell, direction: Direction) -> Run {
        let mut run = Run { stones: vec![cell], ends: Vec::new() };
        for sign in [-1, 1] {
            let cells = (1..).map_while(|steps| self.variant().step(cell, direction, sign * steps));
            for next in cells {
                match self.get(next) {
                    Some(Mark::X) => run.stones.push(next),
                    content => {
                        run.ends.extend(content.is_none().then_some(next));
                        break;
                    }
                }
            }
        }
        run
    }
}

impl Run {
    /// The other stones, in order, if `by` brings the run to just this length.
    fn completed(mut self, by: Cell, length: usize) -> Option<Vec<Cell>> {
        self.stones.retain(|&stone| stone != by);
        self.stones.sort_unstable();
        (self.stones.len() + 1 == length).then_some(self.stones)
    }
}

impl fmt::Display for FoulKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Overline => "six or more in a row",
            Self::DoubleFour => "two fours at once",
            Self::DoubleThree => "two open threes at once",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant;

    fn foul_at_h8(x: &str, o: &str) -> Option<(FoulKind, String)> {
        let board = Board::with_stones(Variant::RENJU, x, o);
        let Foul { kind, stones, .. } = board.foul(Variant::RENJU.centre())?;
        let squares = stones.iter().map(|stone| stone.square(Variant::RENJU).to_string());
        Some((kind, squares.collect::<Vec<_>>().join(" ")))
    }

    #[test]
    fn each_kind_is_named_with_its_stones() {
        for (x, kind, stones) in [
            ("e8 f8 g8 i8 j8 h5 h6 h7", FoulKind::Overline, "e8 f8 g8 i8 j8"),
            ("e8 f8 g8 h5 h6 h7 a1", FoulKind::DoubleFour, "e8 f8 g8 h7 h6 h5"),
            ("e8 g8 i8 k8", FoulKind::DoubleFour, "e8 g8 i8 k8"),
            ("f8 g8 h5 h7 a1", FoulKind::DoubleThree, "f8 g8 h7 h5"),
        ] {
            assert_eq!(foul_at_h8(x, ""), Some((kind, stones.into())));
        }
    }

    #[test]
    fn a_five_a_four_three_and_a_false_three_are_allowed() {
        assert_eq!(foul_at_h8("d8 e8 f8 g8 h5 h6 h7 h9 h10", ""), None);
        assert_eq!(foul_at_h8("e8 f8 g8 h6 h7", ""), None);
        assert_eq!(foul_at_h8("f8 g8 h6 h7", "d8 j8"), None);
        // The broken three needs h6, where X would make two fours.
        assert_eq!(foul_at_h8("f8 g8 h5 h7 i6 j6 k6", "l6"), None);
    }
}
