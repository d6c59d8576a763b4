//! Finds puzzles in games between levels, and writes their file.

use std::fmt;

use board::{Cell, Mark, Position, Variant};
use engine::{Engine, Level, Limits, SearchResult, StopSignal, Threatened};
use game::records::{GameRecord, RecordFormat, parse_moves};
use random::SplitMix64;

const VARIANT: Variant = Variant::GOMOKU;
const MAX_MOVES: u8 = 7;
/// Keeps out puzzles in which a player's move would take long to judge.
const MAX_NODES: u64 = 30_000;
/// The positions spent on looking for a quicker win that begins quietly.
const SHORTCUT_NODES: u64 = 10_000;
/// With fewer stones there is nothing to look for, and with more the board is hard to read.
const STONES: std::ops::RangeInclusive<usize> = 10..=50;

/// A line of `puzzles/gomoku.txt`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzleLine {
    moves: Vec<Cell>,
    solution: Vec<Cell>,
}

impl PuzzleLine {
    pub fn parse(line: &str) -> Option<Self> {
        let [win_in, moves, solution] = line.split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        let [moves, solution] = [moves, solution].map(|text| parse_moves(text, VARIANT).ok());
        let puzzle = Self { moves: moves?, solution: solution? };
        let is_won = replay(&[&puzzle.moves[..], &puzzle.solution].concat())?.winner().is_some();
        (is_won && win_in.parse() == Ok(puzzle.win_in())).then_some(puzzle)
    }

    pub const fn win_in(&self) -> usize {
        self.solution.len().div_ceil(2)
    }

    /// Whether every reply in the solution blocks a five.
    pub fn is_by_fours(&self) -> bool {
        let (game, attacker) = ([&self.moves[..], &self.solution].concat(), self.attacker());
        (self.moves.len() + 1..game.len()).step_by(2).all(|ply| {
            replay(&game[..ply])
                .is_some_and(|before| before.board().completes_line(game[ply], attacker))
        })
    }

    const fn attacker(&self) -> Mark {
        Mark::at_ply(self.moves.len())
    }

    /// The same for two puzzles that differ only by symmetry, shifting or the colours.
    pub fn canonical_form(&self) -> Vec<(isize, isize, bool)> {
        let image = |symmetry: u8| {
            let stone = |(ply, &cell): (usize, &Cell)| {
                let (x, y) = VARIANT.locate(cell);
                let flip =
                    |at: usize, bit| if symmetry & bit == 0 { at as isize } else { -(at as isize) };
                let (x, y) = if symmetry & 4 == 0 { (x, y) } else { (y, x) };
                (flip(x, 1), flip(y, 2), Mark::at_ply(ply) == self.attacker())
            };
            let mut stones: Vec<_> = self.moves.iter().enumerate().map(stone).collect();
            stones.sort_unstable();
            let (left, top, _) = stones.first().copied().unwrap_or_default();
            stones.iter().map(|&(x, y, is_own)| (x - left, y - top, is_own)).collect()
        };
        (0..8).map(image).min().unwrap_or_default()
    }
}

impl fmt::Display for PuzzleLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [moves, solution] = [&self.moves, &self.solution].map(|cells| {
            GameRecord::new(VARIANT, cells.clone())
                .write(RecordFormat::Moves)
                .expect("nothing is set up")
        });
        write!(f, "{} {} {}", self.win_in(), moves.trim(), solution.trim())
    }
}

fn replay(moves: &[Cell]) -> Option<Position> {
    let mut position = Position::start(VARIANT);
    moves.iter().try_for_each(|&cell| position.play(cell)).ok()?;
    Some(position)
}

/// The puzzles in one game, the longest first.
pub fn find(seed: u32) -> Vec<PuzzleLine> {
    let (mut engine, mut rng) = (Engine::new(1 << 20), SplitMix64::new(seed.into()));
    let levels: Vec<_> = Level::all().skip(2).take(4).collect();
    let limits = Mark::BOTH.map(|_| Limits {
        level: Some(levels[rng.below(levels.len())]),
        seed,
        ..Limits::default()
    });
    let (mut position, mut moves, mut puzzles) = (Position::start(VARIANT), Vec::new(), Vec::new());
    while moves.len() <= *STONES.end()
        && let Some(SearchResult { cell, .. }) =
            engine.search(&position, &limits[moves.len() % 2], &StopSignal::default())
    {
        if STONES.contains(&moves.len())
            && let Some(solution) = solution(&position, &mut engine)
        {
            puzzles.push(PuzzleLine { moves: moves.clone(), solution });
        }
        position.play(cell).expect("a level's moves are legal");
        moves.push(cell);
    }
    puzzles.sort_by_key(|puzzle| std::cmp::Reverse(puzzle.win_in()));
    puzzles
}

/// The solution, if the position makes a puzzle that is fair however "by threats" is read.
fn solution(position: &Position, engine: &mut Engine) -> Option<Vec<Cell>> {
    let (board, stop) = (position.board(), StopSignal::default());
    if Mark::BOTH.iter().any(|&mark| board.winning_moves(mark).next().is_some())
        || !engine.assess(position, 1000, &[], &stop)?.forced_win
    {
        return None;
    }
    let mut win = |threatened| {
        engine.threat_solver(position)?.restricted(threatened, MAX_NODES).win(MAX_MOVES)
    };
    let line = win(Threatened::DoubleFour)?.line;
    let is_unambiguous = win(Threatened::OpenFour)?.line == line
        && engine.assess(position, SHORTCUT_NODES, &[], &stop)?.moves[0].plies?
            >= line.len() as u16;
    is_unambiguous.then_some(line)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_file_has_every_length_by_fours_and_by_threes_and_no_two_alike() {
        let lines = include_str!("../../../../../puzzles/gomoku.txt")
            .lines()
            .filter(|line| !line.starts_with('#'));
        let lines: Vec<_> = lines.map(|line| PuzzleLine::parse(line).unwrap()).collect();
        let kinds: HashSet<_> =
            lines.iter().map(|line| (line.win_in(), line.is_by_fours())).collect();
        let forms: HashSet<_> = lines.iter().map(PuzzleLine::canonical_form).collect();
        assert!(lines.len() >= 300);
        assert_eq!((kinds.len(), forms.len()), (11, lines.len()));
    }
}
