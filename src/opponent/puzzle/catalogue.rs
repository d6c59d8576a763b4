use std::{
    collections::{HashSet, VecDeque},
    sync::Arc,
};

use board::{Cell, Mark, Position, Variant};
use engine::{Limits, Means, StopSignal, ThreatSolver};
use game::{Timestamp, records::parse_moves};
use pattern::{Grid, Need};

use super::{Puzzle, PuzzleId};
use crate::opponent::Computer;

const FILES: [(Variant, &str); 2] = [
    (Variant::GOMOKU, include_str!("../../../puzzles/gomoku.txt")),
    (Variant::RENJU, include_str!("../../../puzzles/renju.txt")),
];
/// No win in tic-tac-toe takes more.
const MAX_TICTACTOE_MOVES: u16 = 5;
const DAY_MS: u64 = 24 * 60 * 60 * 1000;

/// Every puzzle, easiest first.
#[derive(Debug)]
pub struct PuzzleCatalogue(Vec<Puzzle>);

impl PuzzleCatalogue {
    /// `searcher` gives whoever names the moves on a board.
    pub fn new(searcher: impl Fn(Variant) -> Arc<Computer>) -> Self {
        let mut puzzles = tictactoe(&searcher(Variant::TICTACTOE));
        for (variant, file) in FILES {
            let lines = file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
            let read = |line| read(line, variant, &searcher(variant));
            puzzles.extend(lines.map(|line| read(line).expect("the tests read every puzzle")));
        }
        // Among equally long wins, one with fewer stones about it is easier to see.
        puzzles
            .sort_by_key(|puzzle| (puzzle.goal.win_in, puzzle.variant.area(), puzzle.goal.start));
        Self(puzzles)
    }

    pub fn all(&self) -> &[Puzzle] {
        &self.0
    }

    /// The puzzle that an id or `daily` names. Each board has a daily puzzle of its own, which
    /// changes at midnight UTC, and comes again only after all the others.
    pub fn find(&self, name: &str, daily_variant: Variant, now: Timestamp) -> Option<&Puzzle> {
        if !name.eq_ignore_ascii_case("daily") {
            let id: PuzzleId = name.parse().ok()?;
            return self.0.iter().find(|puzzle| puzzle.goal.id == id);
        }
        let mut puzzles: Vec<_> =
            self.0.iter().filter(|puzzle| puzzle.variant == daily_variant).collect();
        puzzles.sort_by_key(|puzzle| puzzle.goal.id);
        Some(puzzles[(now.0 / DAY_MS).checked_rem(puzzles.len() as u64)? as usize])
    }
}

/// A line of the file: the length of the win, the moves before it, and a solution.
fn read(line: &str, variant: Variant, searcher: &Computer) -> Option<Puzzle> {
    let mut fields = line.split_whitespace().skip(1).map(|moves| parse_moves(moves, variant).ok());
    Puzzle::new(variant, fields.next()??, &fields.next()??, searcher)
}

/// Every position, in one of its orientations, with a win by threats that takes more than one move.
fn tictactoe(searcher: &Computer) -> Vec<Puzzle> {
    let variant = Variant::TICTACTOE;
    let (mut seen, mut puzzles) = (HashSet::new(), Vec::new());
    let mut queue = VecDeque::from([(Position::start(variant), Vec::new())]);
    while let Some((position, moves)) = queue.pop_front() {
        for cell in position.legal_moves().cells(variant) {
            let mut next = position.clone();
            if next.play(cell).is_ok() && seen.insert(least_orientation(&next)) {
                queue.push_back((next, [&moves[..], &[cell]].concat()));
            }
        }
        let solver = ThreatSolver::new(&position, &Limits::default(), &StopSignal::default());
        let win =
            solver.and_then(|mut it| it.win_within(MAX_TICTACTOE_MOVES, Means::Fours).into_line());
        if let Some(win) = win.filter(|win| win.len() > 1) {
            puzzles.extend(Puzzle::new(variant, moves, &win, searcher));
        }
    }
    puzzles
}

/// The same for all rotations and reflections of a tic-tac-toe board.
fn least_orientation(position: &Position) -> Option<Grid> {
    const CENTRE: Cell = Cell::from_index(4);
    let needs = std::array::from_fn(|index| match position.board().get(Cell::from_index(index)) {
        Some(Mark::X) => Need::Mine,
        Some(Mark::O) => Need::Theirs,
        None => Need::Blank,
    });
    Grid::new(needs, CENTRE).orientations().min()
}
