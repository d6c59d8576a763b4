//! Finds puzzles in games between levels, and writes their file.

use std::fmt;

use board::{Cell, Mark, Position, Symmetry, Variant};
use engine::{Engine, Level, Limits, Means, SearchResult, Solution, StopSignal, ThreatSolver};
use game::records::parse_moves;
use random::SplitMix64;

const MAX_MOVES: u16 = 7;
/// Keeps out puzzles in which a player's move would take long to judge.
const MAX_NODES: u64 = 30_000;
/// With fewer stones there is nothing to look for, and with more the board is hard to read.
const STONES: std::ops::RangeInclusive<usize> = 10..=50;

/// A line of a file in `puzzles/`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzleLine {
    variant: Variant,
    moves: Vec<Cell>,
    solution: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Fours,
    /// Or quiet moves.
    Threes,
    ForbiddenBlock,
}

impl PuzzleLine {
    pub fn parse(line: &str, variant: Variant) -> Option<Self> {
        let [win_in, moves, solution] = line.split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        let [moves, solution] = [moves, solution].map(|text| parse_moves(text, variant).ok());
        let puzzle = Self { variant, moves: moves?, solution: solution? };
        let is_won = puzzle.position(puzzle.solution.len())?.winner().is_some();
        (is_won && win_in.parse() == Ok(puzzle.win_in())).then_some(puzzle)
    }

    pub const fn win_in(&self) -> usize {
        self.solution.len().div_ceil(2)
    }

    pub fn kind(&self) -> Kind {
        let threats = |ply| {
            let position = self.position(ply).expect("a solution is legal");
            let fives: Vec<_> = position.board().winning_moves(self.attacker()).collect();
            (position, fives)
        };
        let (last, fives) = threats(self.solution.len() - 2);
        if matches!(fives[..], [five] if last.after(&[five]).is_err()) {
            return Kind::ForbiddenBlock;
        }
        let is_by_fours = (1..self.solution.len()).step_by(2).all(|ply| !threats(ply).1.is_empty());
        if is_by_fours { Kind::Fours } else { Kind::Threes }
    }

    /// With the quickest win by any moves that `nodes` find, and whether none can be quicker.
    pub fn quickest(mut self, nodes: u64) -> (Self, bool) {
        loop {
            let position = self.position(0).expect("a puzzle is legal");
            let mut solver = solver(&position, nodes).expect("a puzzle is not over");
            match solver.win_within(self.win_in() as u16 - 1, Means::AnyMoves) {
                Solution::Win(line) => self.solution = line,
                solution => return (self, solution == Solution::None),
            }
        }
    }

    /// After so many moves of the solution.
    fn position(&self, plies: usize) -> Option<Position> {
        Position::start(self.variant)
            .after(&[&self.moves[..], &self.solution[..plies]].concat())
            .ok()
    }

    const fn attacker(&self) -> Mark {
        Mark::at_ply(self.moves.len())
    }

    /// The same for two puzzles that differ only by symmetry, shifting or the colours.
    pub fn canonical_form(&self) -> Vec<(isize, isize, bool)> {
        let image = |symmetry: Symmetry| {
            let stone = |(ply, &cell): (usize, &Cell)| {
                let (x, y) = self.variant.locate(cell);
                let (x, y) = symmetry.point((x as isize, y as isize));
                (x, y, Mark::at_ply(ply) == self.attacker())
            };
            let mut stones: Vec<_> = self.moves.iter().enumerate().map(stone).collect();
            stones.sort_unstable();
            let (left, top, _) = stones.first().copied().unwrap_or_default();
            stones.iter().map(|&(x, y, is_own)| (x - left, y - top, is_own)).collect()
        };
        Symmetry::ALL.into_iter().map(image).min().unwrap_or_default()
    }
}

impl fmt::Display for PuzzleLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [moves, solution] = [&self.moves, &self.solution]
            .map(|cells| cells.iter().map(|cell| cell.label(self.variant)).collect::<String>());
        write!(f, "{} {moves} {solution}", self.win_in())
    }
}

fn solver(position: &Position, nodes: u64) -> Option<ThreatSolver> {
    ThreatSolver::new(position, &Limits::nodes(nodes), &StopSignal::default())
}

/// The puzzles in one game, the longest first.
pub fn find(variant: Variant, seed: u32) -> Vec<PuzzleLine> {
    let (mut engine, mut rng) = (Engine::new(1 << 20), SplitMix64::new(seed.into()));
    let levels: Vec<_> = Level::all().skip(2).take(4).collect();
    let limits = Mark::BOTH.map(|_| Limits {
        level: Some(levels[rng.below(levels.len())]),
        seed,
        ..Limits::default()
    });
    let (mut position, mut moves, mut puzzles) = (Position::start(variant), Vec::new(), Vec::new());
    while moves.len() <= *STONES.end()
        && let Some(SearchResult { cell, .. }) =
            engine.search(&position, &limits[moves.len() % 2], &StopSignal::default())
    {
        if STONES.contains(&moves.len())
            && let Some(solution) = solution(&position)
        {
            puzzles.push(PuzzleLine { variant, moves: moves.clone(), solution });
        }
        position.play(cell).expect("a level's moves are legal");
        moves.push(cell);
    }
    puzzles.sort_by_key(|puzzle| std::cmp::Reverse(puzzle.win_in()));
    puzzles
}

/// A win by threats, unless a five is already at hand.
fn solution(position: &Position) -> Option<Vec<Cell>> {
    if Mark::BOTH.iter().any(|&mark| position.board().winning_moves(mark).next().is_some()) {
        return None;
    }
    Engine::find_win(position, 500)?;
    let mut solver = solver(position, MAX_NODES)?;
    solver.win_within(MAX_MOVES, Means::Threats).into_line().filter(|_| !solver.has_run_out())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_file_has_every_length_and_kind_and_no_two_alike() {
        for (variant, file, least, kinds) in [
            (Variant::GOMOKU, include_str!("../../../../../puzzles/gomoku.txt"), 300, 2),
            (Variant::RENJU, include_str!("../../../../../puzzles/renju.txt"), 100, 3),
        ] {
            let lines = file.lines().filter(|line| !line.starts_with('#'));
            let lines: Vec<_> =
                lines.map(|line| PuzzleLine::parse(line, variant).unwrap()).collect();
            let lengths: HashSet<_> = lines.iter().map(PuzzleLine::win_in).collect();
            let forms: HashSet<_> = lines.iter().map(PuzzleLine::canonical_form).collect();
            assert!(lines.len() >= least && lengths.is_superset(&(2..=6).collect()));
            assert_eq!(lines.iter().map(PuzzleLine::kind).collect::<HashSet<_>>().len(), kinds);
            assert_eq!(forms.len(), lines.len());
        }
    }
}
