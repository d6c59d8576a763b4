//! The stones with which games begin.

use board::{Cell, Position, Variant};
use engine::{Engine, Limits, StopSignal};
use game::records::parse_moves;
use random::SplitMix64;

/// A placement gets a glance and then a closer look: the positions searched, and how far from a half
/// the expected score may be.
const LOOKS: [(u64, f32); 2] = [(100, 0.15), (2500, 0.07)];
/// On some boards no opening is even.
const MAX_TRIES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Openings {
    /// The empty board.
    None,
    /// A few stones at random, from which a search favours neither side.
    Even { seed: u64 },
    /// One for each round, in turn and then again.
    Listed(Vec<Vec<Cell>>),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidOpenings {
    #[error("line {number}: {problem}")]
    Line { number: usize, problem: String },
    #[error("it holds no opening. Give one on each line, such as h8i9j10 or 0,0, 1,-1, 2,-2")]
    Empty,
}

impl Openings {
    /// One on each line: a move string, or Gomocup's offsets from the centre. `#` begins a comment.
    pub fn parse(text: &str, variant: Variant) -> Result<Self, InvalidOpenings> {
        let lines = text.lines().flat_map(|line| line.split('\r'));
        let lines = lines.map(|line| line.split('#').next().unwrap_or_default());
        let listed = (1..).zip(lines).filter(|(_, line)| !line.chars().all(is_separator)).map(
            |(number, line)| {
                read_line(line, variant)
                    .map_err(|problem| InvalidOpenings::Line { number, problem })
            },
        );
        let listed: Vec<_> = listed.collect::<Result<_, _>>()?;
        if listed.is_empty() { Err(InvalidOpenings::Empty) } else { Ok(Self::Listed(listed)) }
    }

    /// For a fixture's `round` and `draw`, which alone decide it. The game is never over after it.
    pub fn get(&self, round: u64, draw: usize, variant: Variant) -> Vec<Cell> {
        match self {
            Self::None => Vec::new(),
            Self::Even { seed } => even(
                variant,
                &mut SplitMix64::new(SplitMix64::new(*seed).bits() ^ round ^ (draw as u64) << 32),
            ),
            Self::Listed(listed) => listed[(round % listed.len() as u64) as usize].clone(),
        }
    }
}

fn even(variant: Variant, rng: &mut SplitMix64) -> Vec<Cell> {
    let (fewest, most) = if variant.connect() < 5 { (1, variant.connect() - 1) } else { (3, 5) };
    let mut best = (f32::INFINITY, Vec::new());
    for _ in 0..MAX_TRIES {
        let (position, cells) =
            engine::scattered(variant, fewest + rng.below(most - fewest + 1), rng);
        let excess = LOOKS.into_iter().find_map(|(nodes, tolerance)| {
            Some(bias(&position, nodes)).filter(|&bias| bias > tolerance)
        });
        match excess {
            None => return cells,
            Some(bias) if bias < best.0 => best = (bias, cells),
            Some(_) => {}
        }
    }
    best.1
}

fn bias(position: &Position, nodes: u64) -> f32 {
    let found =
        Engine::for_nodes(nodes).search(position, &Limits::nodes(nodes), &StopSignal::default());
    found.map_or(f32::INFINITY, |found| (found.expected_score - 0.5).abs())
}

fn read_line(line: &str, variant: Variant) -> Result<Vec<Cell>, String> {
    let is_numbered = variant.is_tictactoe() && !line.contains(',');
    let cells = if is_numbered || line.contains(char::is_alphabetic) {
        parse_moves(line, variant).map_err(|error| error.problem)?
    } else {
        read_offsets(line, variant)?
    };
    let mut position = Position::start(variant);
    for (number, &cell) in (1..).zip(&cells) {
        let square = cell.square(variant);
        position.play(cell).map_err(|why| format!("move {number}, {square}, is illegal: {why}"))?;
    }
    position.turn().map(|_| cells).ok_or("the game is over after these moves".into())
}

fn read_offsets(line: &str, variant: Variant) -> Result<Vec<Cell>, String> {
    let line = line.replace(['−', '–'], "-");
    let numbers = line.split(is_separator).filter(|word| !word.is_empty()).map(|word| {
        word.parse().map_err(|_| format!("\"{}\" is not a whole number", text::excerpt(word)))
    });
    let numbers: Vec<isize> = numbers.collect::<Result<_, _>>()?;
    let (offsets, []) = numbers.as_chunks() else {
        return Err("offsets come in pairs, such as 0,0, 1,-1, and one is left over".into());
    };
    let (left, top) = variant.locate(variant.centre());
    let cell = |&[x, y]: &[isize; 2]| {
        (left.checked_add_signed(x).zip(top.checked_add_signed(y)))
            .and_then(|(x, y)| variant.cell_at(x, y))
            .ok_or_else(|| format!("{x},{y} is off the board, since offsets count from its centre"))
    };
    offsets.iter().map(cell).collect()
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;\"\u{feff}".contains(c)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn offsets_and_squares_name_the_same_cells() {
        let text = "# two\r\nh8 i9\r\n\r\n0,0, 1,-1\r\n\"0\";0;1;−1;;\nrenju: 1. H8 I9 # again\n";
        let cells = [112, 98].map(Cell::from_index).to_vec();
        assert_eq!(Openings::parse(text, Variant::RENJU), Ok(Openings::Listed(vec![cells; 4])));
    }

    #[test]
    fn a_bad_line_is_named() {
        for (line, words) in [
            ("0,0, 8,0", "8,0 is off the board"),
            ("0,0, 1", "left over"),
            ("0,0, 1.5,2", "\"1.5\" is not a whole number"),
            ("h8h8", "move 2, h8, is illegal"),
            ("a1b1a2b2a3b3a4b4a5", "the game is over"),
            ("h8 z9", "z9"),
        ] {
            let error = Openings::parse(&format!("h8\n{line}"), Variant::GOMOKU).unwrap_err();
            let error = error.to_string();
            assert!(error.starts_with("line 2: ") && error.contains(words), "{error}");
        }
        assert_eq!(Openings::parse("# none\n", Variant::GOMOKU), Err(InvalidOpenings::Empty));
    }

    #[test]
    fn drawn_openings_vary_and_stay_even_in_a_deeper_search() {
        for variant in ["gomoku", "renju", "8,8,5,exact"] {
            let variant = variant.parse().unwrap();
            let draw = |seed, round| Openings::Even { seed }.get(round, 0, variant);
            let drawn: HashSet<_> = (0..6).map(|index| draw(index / 3, index % 3)).collect();
            assert!(drawn.len() == 6 && drawn.contains(&draw(0, 0)));
            let deeper =
                |cells: &Vec<_>| bias(&Position::start(variant).after(cells).unwrap(), 15_000);
            let mean = drawn.iter().map(deeper).sum::<f32>() / 6.0;
            assert!(mean < 0.15, "{variant}: {mean}");
        }
    }

    #[test]
    fn tic_tac_toe_begins_from_a_draw_and_a_board_with_none_still_begins() {
        for round in 0..20 {
            let cells = Openings::Even { seed: 0 }.get(round, 0, Variant::TICTACTOE);
            assert_eq!(
                bias(&Position::start(Variant::TICTACTOE).after(&cells).unwrap(), 9999),
                0.0
            );
        }
        assert!(!Openings::Even { seed: 0 }.get(0, 0, "4,4,3".parse().unwrap()).is_empty());
    }
}
