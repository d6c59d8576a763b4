//! The 26 openings of Renju, which name a game's first three stones.

use board::{Cell, Symmetry, Variant};

type Offset = (isize, isize);

/// The third stone from the centre, to the right and up, when the second is just above the centre.
const DIRECT: [(Offset, &str); 13] = [
    ((0, 2), "Kansei"),
    ((1, 2), "Keigetsu"),
    ((2, 2), "Sosei"),
    ((1, 1), "Kagetsu"),
    ((2, 1), "Zangetsu"),
    ((1, 0), "Ugetsu"),
    ((2, 0), "Kinsei"),
    ((0, -1), "Shogetsu"),
    ((1, -1), "Kyugetsu"),
    ((2, -1), "Shingetsu"),
    ((0, -2), "Zuisei"),
    ((1, -2), "Sangetsu"),
    ((2, -2), "Yusei"),
];

/// The same, when the second is above and to the right.
const INDIRECT: [(Offset, &str); 13] = [
    ((2, 2), "Chosei"),
    ((2, 1), "Kyogetsu"),
    ((2, 0), "Kosei"),
    ((2, -1), "Suigetsu"),
    ((2, -2), "Ryusei"),
    ((1, 0), "Ungetsu"),
    ((1, -1), "Hogetsu"),
    ((1, -2), "Rangetsu"),
    ((0, -1), "Gingetsu"),
    ((0, -2), "Myojo"),
    ((-1, -1), "Shagetsu"),
    ((-1, -2), "Meigetsu"),
    ((-2, -2), "Suisei"),
];

/// For the moves of a game from the empty board, however it is turned or mirrored.
pub fn opening_name(variant: Variant, moves: &[Cell]) -> Option<&'static str> {
    let is_standard = (variant.width(), variant.height(), variant.connect()) == (15, 15, 5);
    let stones = moves.first_chunk().filter(|_| is_standard)?;
    Symmetry::ALL.into_iter().find_map(|symmetry| {
        let image = |cell| {
            let (x, y) = variant.locate(cell);
            symmetry.point((x as isize - 7, y as isize - 7))
        };
        let (names, third) = match stones.map(image) {
            [(0, 0), (0, 1), third] => (DIRECT, third),
            [(0, 0), (1, 1), third] => (INDIRECT, third),
            _ => return None,
        };
        names.into_iter().find(|&(offset, _)| offset == third).map(|(_, name)| name)
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use game::records::parse_moves;

    use super::*;

    fn name(moves: &str) -> Option<&'static str> {
        opening_name(Variant::RENJU, &parse_moves(moves, Variant::RENJU).unwrap())
    }

    #[test]
    fn every_third_stone_near_the_centre_has_a_name() {
        let near = ('f'..='j').flat_map(|x| (6..=10).map(move |y| format!("{x}{y}")));
        let games = near.flat_map(|third| ["g8", "g7"].map(|second| (second, third.clone())));
        let games = games.filter(|(second, third)| third != second && third != "h8");
        let names: HashSet<_> = games.map(|(o, x)| name(&format!("h8{o}{x}")).unwrap()).collect();
        assert_eq!(names.len(), 26);
        assert_eq!(
            ["h8h9i9", "h8g8g7", "h8i9i7"].map(name),
            ["Kagetsu", "Kagetsu", "Hogetsu"].map(Some)
        );
        assert_eq!(["h8h9", "h8h10i9", "h8h9k8", "h7h8i8"].map(name), [None; 4]);
    }
}
