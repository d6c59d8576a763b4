//! Tic-tac-toe by brute force, on plain arrays.

use std::{collections::BTreeSet, sync::OnceLock};

use board::{Board, Cell, Mark, TicTacToeIndex, Variant};
use pattern::Rulebook;

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
pub const CODES: usize = 3_usize.pow(9);

/// Cells count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlainGame(pub [Option<Mark>; 9]);

/// 1, 0 or -1 for the mover, and the moves to the end.
pub type MinimaxValue = (i8, u16);

impl PlainGame {
    /// Every unfinished position.
    pub fn all() -> Vec<Self> {
        let (mut all, mut seen) = (vec![Self::default()], BTreeSet::new());
        let mut next = 0;
        while let Some(&game) = all.get(next) {
            let onward = game.free().map(|cell| game.play(cell));
            all.extend(onward.filter(|game| !game.is_over() && seen.insert(game.code())));
            next += 1;
        }
        assert_eq!(all.len(), 4520);
        all
    }

    pub fn code(self) -> usize {
        self.0.iter().fold(0, |code, cell| 3 * code + cell.map_or(0, |mark| mark as usize + 1))
    }

    pub fn free(self) -> impl Iterator<Item = usize> + Clone {
        (0..9).filter(move |&cell| self.0[cell].is_none())
    }

    pub fn turn(self) -> Mark {
        if self.free().count() % 2 == 1 { Mark::X } else { Mark::O }
    }

    pub const fn with(mut self, cell: usize, mark: Mark) -> Self {
        self.0[cell] = Some(mark);
        self
    }

    pub fn play(self, cell: usize) -> Self {
        self.with(cell, self.turn())
    }

    pub fn has_won(self, mark: Mark) -> bool {
        LINES.iter().any(|line| line.iter().all(|&cell| self.0[cell] == Some(mark)))
    }

    pub fn is_over(self) -> bool {
        self.has_won(self.turn().other()) || self.free().next().is_none()
    }

    /// The cells at which `mark` would complete a line.
    pub fn threats(self, mark: Mark) -> Vec<usize> {
        self.free().filter(|&cell| self.with(cell, mark).has_won(mark)).collect()
    }

    /// The lines through `cell`, each as its other two cells.
    pub fn lines_through(cell: usize) -> impl Iterator<Item = Vec<usize>> {
        let through = LINES.into_iter().filter(move |line| line.contains(&cell));
        through.map(move |line| line.into_iter().filter(|&other| other != cell).collect())
    }

    pub fn value_of(self, cell: usize) -> MinimaxValue {
        let next = self.play(cell);
        if next.is_over() {
            return (next.has_won(self.turn()).into(), 1);
        }
        let (outcome, plies) = next.value();
        (-outcome, plies + 1)
    }

    pub fn value(self) -> MinimaxValue {
        static KNOWN: [OnceLock<MinimaxValue>; CODES] = [const { OnceLock::new() }; CODES];
        *KNOWN[self.code()]
            .get_or_init(|| self.free().map(|cell| self.value_of(cell)).max_by_key(rank).unwrap())
    }

    pub fn tictactoe_index(self) -> TicTacToeIndex {
        let cells = |mark| (0..9).filter(move |&cell| self.0[cell] == Some(mark));
        let side = |mark| cells(mark).map(Cell::from_index).collect();
        TicTacToeIndex::new(side(self.turn()), side(self.turn().other())).unwrap()
    }

    /// The first rule to fit and its cells, found by laying each rule on the board in turn.
    pub fn ask(self, rulebook: &Rulebook) -> (Option<usize>, Vec<usize>) {
        let (mut board, mover) = (Board::empty(Variant::TICTACTOE), self.turn());
        (0..9).for_each(|cell| board.set(Cell::from_index(cell), self.0[cell]));
        for (index, rule) in rulebook.rules().iter().enumerate() {
            let fits =
                |&cell: &usize| rule.pattern.shape(&board, mover, Cell::from_index(cell)).is_some();
            let cells: Vec<usize> = self.free().filter(fits).collect();
            if !cells.is_empty() {
                return (Some(index), cells);
            }
        }
        (None, self.free().collect())
    }
}

/// Higher is better: the quickest win, then a draw, then the slowest loss.
pub fn rank(&(outcome, plies): &MinimaxValue) -> (i8, i32) {
    (outcome, -i32::from(outcome) * i32::from(plies))
}

/// Every game against a rulebook in one seat, played one by one.
#[derive(Default)]
pub struct Played {
    /// Wins, draws and losses.
    pub games: [u32; 3],
    pub win_chance: f64,
    pub unmatched: usize,
    pub shortest_loss: Option<Vec<usize>>,
    /// By [`PlainGame::code`]; empty until the position is reached.
    choices: Vec<Vec<usize>>,
}

impl Played {
    pub fn new(rulebook: &Rulebook, computer: Mark) -> Self {
        let mut played = Self { choices: vec![Vec::new(); CODES], ..Self::default() };
        played.go_on(rulebook, computer, PlainGame::default(), &mut Vec::new(), 1.0);
        played
    }

    fn go_on(
        &mut self,
        rulebook: &Rulebook,
        computer: Mark,
        game: PlainGame,
        moves: &mut Vec<usize>,
        chance: f64,
    ) {
        if game.has_won(computer) {
            self.games[0] += 1;
            self.win_chance += chance;
        } else if game.has_won(computer.other()) {
            self.games[2] += 1;
            if self.shortest_loss.as_ref().is_none_or(|loss| moves.len() < loss.len()) {
                self.shortest_loss = Some(moves.clone());
            }
        } else if moves.len() == 9 {
            self.games[1] += 1;
        } else {
            let code = game.code();
            if self.choices[code].is_empty() && game.turn() == computer {
                let (rule, cells) = game.ask(rulebook);
                self.unmatched += usize::from(rule.is_none());
                self.choices[code] = cells;
            } else if self.choices[code].is_empty() {
                self.choices[code] = game.free().collect();
            }
            let count = self.choices[code].len();
            for choice in 0..count {
                let cell = self.choices[code][choice];
                moves.push(cell);
                self.go_on(rulebook, computer, game.play(cell), moves, chance / count as f64);
                moves.pop();
            }
        }
    }
}

pub fn never_loses(rulebook: &Rulebook) -> bool {
    Mark::BOTH.into_iter().all(|computer| Played::new(rulebook, computer).games[2] == 0)
}

pub fn never_falls_back(rulebook: &Rulebook) -> bool {
    Mark::BOTH.into_iter().all(|computer| Played::new(rulebook, computer).unmatched == 0)
}
