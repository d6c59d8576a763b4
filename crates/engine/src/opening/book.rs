//! Swap2 openings from which the engine's games against itself came out even.

use board::{Cell, Symmetry, Variant};
use random::SplitMix64;

/// Lines of a variant, three squares and X's score, as the tool `openings` writes them.
const BOOK: &str = include_str!("book.txt");

pub fn openings(variant: Variant) -> Vec<Vec<Cell>> {
    let opening = |line: &str| {
        let mut words = line.split(' ');
        words.next().filter(|name| name.parse() == Ok(variant))?;
        words.take(3).map(|square| Cell::parse(square, variant).ok()).collect()
    };
    BOOK.lines().filter_map(opening).collect()
}

/// One of them, turned and mirrored at random. The book's boards are square.
pub fn pick(variant: Variant, rng: &mut SplitMix64) -> Option<Vec<Cell>> {
    let (openings, symmetry) = (openings(variant), Symmetry::ALL[rng.below(Symmetry::ALL.len())]);
    let image = |&cell: &Cell| symmetry.cell(cell, variant);
    openings.get(rng.below(openings.len().max(1)))?.iter().map(image).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use board::Position;

    use super::*;

    #[test]
    fn every_rule_has_varied_openings_and_every_line_is_read() {
        let mut read = 0;
        for name in ["gomoku", "15,15,5,exact", "renju"] {
            let variant = name.parse().unwrap();
            let pick = |seed| pick(variant, &mut SplitMix64::new(seed)).unwrap();
            let picked: HashSet<_> = (0..100).map(pick).collect();
            assert!(picked.len() >= 40, "{name}: {}", picked.len());
            for cells in picked {
                assert_eq!(Position::start(variant).after(&cells).unwrap().ply(), 3);
            }
            read += openings(variant).len();
        }
        assert_eq!(read, BOOK.lines().count());
        assert_eq!(pick("19,19,5".parse().unwrap(), &mut SplitMix64::new(0)), None);
    }
}
