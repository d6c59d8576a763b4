//! Decides exactly whether a side wins within so many moves, by the means that it is allowed.

mod moves;

use std::{cmp::Reverse, collections::HashMap};

use board::{Cell, Position};

use super::{
    Limits, StopSignal,
    budget::SearchBudget,
    model::GameModel,
    search_board::{Point, SearchBoard, Threat},
};

/// Past so many positions, only those that win are remembered.
const MAX_KNOWN: usize = 1_800_000;
/// More moves than any board has room for.
const UNLIMITED: u16 = 500;

/// What the attacker may do. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Means {
    /// Every move leaves a threat of five.
    Fours,
    /// Every move leaves a threat of five, or of making two ways to it.
    Threats,
    AnyMoves,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// From the attacker's move to its five, against the longest defence.
    Win(Vec<Cell>),
    /// There is no such win.
    None,
    /// The limits came first.
    Unknown,
}

/// The answer to an attack that has only so many moves left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Defence {
    /// After this move the attacker cannot win in time, by any moves.
    Holds(Cell),
    /// Nothing holds. This is the longest defence, to the attacker's five.
    Loses(Vec<Cell>),
    /// The limits came before this move was proved to hold or to lose.
    Unproved(Cell),
}

/// What is known of a position with the attacker to move.
#[derive(Clone, Copy, Default)]
struct Known {
    /// By means: the most moves that are too few.
    too_few: [u16; 3],
    win: Option<Win>,
}

#[derive(Clone, Copy)]
struct Win {
    first: Point,
    moves: u16,
}

/// Wins that it finds by narrower means also answer wider questions, so ask the narrowest first.
pub struct ThreatSolver {
    board: SearchBoard<'static>,
    known: HashMap<u64, Known>,
    /// By ply: the move that last settled a position.
    killers: Vec<Option<Point>>,
    budget: SearchBudget,
}

impl Solution {
    pub fn into_line(self) -> Option<Vec<Cell>> {
        if let Self::Win(line) = self { Some(line) } else { None }
    }
}

impl ThreatSolver {
    /// Unless the game is over. Of the limits it keeps to the time and the positions.
    pub fn new(position: &Position, limits: &Limits, stop: &StopSignal) -> Option<Self> {
        let reader = &GameModel::of(position.variant()).reader;
        Some(Self {
            board: SearchBoard::new(position.board(), position.turn()?, reader),
            known: HashMap::new(),
            killers: vec![None; position.variant().area() + 1],
            budget: SearchBudget::start(limits, stop, std::time::Instant::now),
        })
    }

    /// How many positions it has looked at.
    pub const fn nodes(&self) -> u64 {
        self.budget.nodes()
    }

    /// Whether the limits have cut anything short.
    pub const fn has_run_out(&self) -> bool {
        self.budget.has_run_out()
    }

    /// The quickest win for the side to move, of at most so many of its own moves.
    pub fn win_within(&mut self, moves: u16, means: Means) -> Solution {
        match self.line(moves, means) {
            Some(line) => Solution::Win(self.cells(line)),
            None if self.has_run_out() => Solution::Unknown,
            None => Solution::None,
        }
    }

    /// A win of any length, and the quickest if the limits allow.
    pub fn solve(&mut self, means: Means) -> Solution {
        // Going straight down is the quickest way to learn that there is none.
        self.budget.allow_quarters(2);
        let found = self.wins(UNLIMITED, Means::Fours).or_else(|| self.wins(UNLIMITED, means));
        if found.is_none() && !self.has_run_out() {
            return Solution::None;
        }
        self.budget.allow_quarters(4);
        self.win_within(UNLIMITED, means)
    }

    /// The best answer of the side to move, when the other must win in `moves` more. Of those that
    /// hold, it takes the first that is `preferred`.
    pub fn defend(&mut self, moves: u16, preferred: &[Cell]) -> Option<Defence> {
        let variant = self.board.variant();
        let preferred = preferred.iter().map(|&cell| Point::new(cell, variant));
        if let Some(five) = self.board.points_making(self.board.turn(), Threat::Five).next() {
            return Some(Defence::Holds(five.cell(variant)));
        }
        for point in preferred.chain(self.defences(moves, Means::AnyMoves)?) {
            let cell = point.cell(variant);
            match self.after(point, |solver| solver.wins(moves, Means::AnyMoves)) {
                Some(_) => {}
                None if self.has_run_out() => return Some(Defence::Unproved(cell)),
                None => return Some(Defence::Holds(cell)),
            }
        }
        let point = self.longest_defence(moves, Means::AnyMoves)?;
        let rest = self.after(point, |solver| solver.line(moves, Means::AnyMoves))?;
        Some(Defence::Loses(self.cells([point].into_iter().chain(rest))))
    }

    fn cells(&self, points: impl IntoIterator<Item = Point>) -> Vec<Cell> {
        points.into_iter().map(|point| point.cell(self.board.variant())).collect()
    }

    fn after<T>(&mut self, point: Point, ask: impl FnOnce(&mut Self) -> T) -> T {
        self.budget.tick();
        self.board.play(point);
        let answer = ask(self);
        self.board.undo();
        answer
    }

    fn line(&mut self, moves: u16, means: Means) -> Option<Vec<Point>> {
        let Win { first, moves } = self.quickest(moves, means)?;
        if moves == 1 {
            return Some(vec![first]);
        }
        self.after(first, |solver| {
            let defence = solver.longest_defence(moves - 1, means)?;
            let rest = solver.after(defence, |solver| solver.line(moves - 1, means))?;
            Some([first, defence].into_iter().chain(rest).collect())
        })
    }

    /// Once the budget has run out, this is the quickest that is already known.
    fn quickest(&mut self, moves: u16, means: Means) -> Option<Win> {
        let mut best = (1..=moves).find_map(|moves| self.wins(moves, means.min(Means::Threats)));
        // Ruling out quiet moves costs the most, so it comes when there is something to fall back on.
        while let Some(quicker) = self.wins(best.map_or(moves, |best| best.moves - 1), means) {
            best = Some(quicker);
        }
        best
    }

    /// Where every defence loses within `moves`: the one that takes the most.
    fn longest_defence(&mut self, moves: u16, means: Means) -> Option<Point> {
        let mut longest: Option<(Point, u16)> = None;
        for point in self.defences(moves, means)?.into_iter().chain(self.vain_defence()) {
            let win = self.after(point, |solver| solver.quickest(moves, means));
            let tried = longest.into_iter().chain(win.map(|win| (point, win.moves)));
            longest = tried.min_by_key(|&(_, moves)| Reverse(moves));
            if longest.is_some_and(|(_, longest)| longest == moves) {
                break;
            }
        }
        Some(longest?.0)
    }

    /// How the attacker, to move, wins within `moves`.
    fn wins(&mut self, moves: u16, means: Means) -> Option<Win> {
        // So short a question is answered sooner than it is looked up.
        if moves <= 2 {
            return self.search(moves, Means::Fours);
        }
        let key = self.board.key();
        let mut known = self.known.get(&key).copied().unwrap_or_default();
        let win = known.win.filter(|win| win.moves <= moves);
        if win.is_some() || moves <= known.too_few[means as usize] || self.has_run_out() {
            return win;
        }
        let win = match means {
            Means::AnyMoves if self.threats_suffice(moves) => {
                return self.wins(moves, Means::Threats);
            }
            Means::AnyMoves => {
                self.wins(moves, Means::Threats).or_else(|| self.search(moves, means))
            }
            Means::Fours | Means::Threats => self.search(moves, means),
        };
        match win {
            Some(_) => known.win = win,
            None if self.has_run_out() => return None,
            None => known.too_few[..=means as usize].iter_mut().for_each(|it| *it = moves.max(*it)),
        }
        if win.is_some() || self.known.len() < MAX_KNOWN {
            self.known.insert(key, known);
        }
        win
    }

    fn search(&mut self, moves: u16, means: Means) -> Option<Win> {
        let five = self.board.points_making(self.board.turn(), Threat::Five).next();
        if five.is_some() || moves <= 1 {
            return five.filter(|_| moves > 0).map(|first| Win { first, moves: 1 });
        }
        let win = self.attacks(moves, means).into_iter().find_map(|first| {
            let rest = self.after(first, |solver| solver.loses(moves - 1, means))?;
            Some(Win { first, moves: rest + 1 })
        })?;
        self.killers[self.board.ply()] = Some(win.first);
        Some(win)
    }

    /// If every defence loses within `moves` more of the attacker's, how many that took.
    fn loses(&mut self, moves: u16, means: Means) -> Option<u16> {
        let least = if self.faces(Threat::Five) { 1 } else { 2 };
        if moves < least || self.board.counts(self.board.turn()).reaches(Threat::Five) {
            return None;
        }
        self.defences(moves, means)?.into_iter().try_fold(least, |longest, point| {
            let win = self.after(point, |solver| solver.wins(moves, means));
            if win.is_none() {
                self.killers[self.board.ply()] = Some(point);
            }
            Some(longest.max(win?.moves))
        })
    }
}
