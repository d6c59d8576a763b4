//! Decides exactly whether a side wins within so many moves, each of which leaves a threat.

use std::{cmp::Reverse, collections::HashMap};

use board::{Board, Cell, Mark};
use smallvec::SmallVec;

use super::{
    budget::SearchBudget,
    job::SearchJob,
    model::GameModel,
    search_board::{LineClass, Point, SearchBoard, Threat},
    table::TranspositionTable,
};

/// The positions spent on choosing among defences that all hold.
const PREFERENCE_NODES: u64 = 5000;

/// The least that the attacker must threaten after each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threatened {
    Five,
    OpenFour,
    /// An open four, or two fours at once, which are as hard to stop.
    DoubleFour,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ThreatWin {
    /// The fewest of the attacker's moves that will do.
    pub moves: u8,
    /// Against the longest defence, to the winning move.
    pub line: Vec<Cell>,
    pub nodes: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Defence {
    /// A single move if it holds, because there is no threat or the attacker cannot win in time.
    /// Otherwise the longest defence, to the attacker's winning move.
    pub line: Vec<Cell>,
    pub nodes: u64,
}

/// A position's wins need at least `least` moves, and `enough` will do.
#[derive(Clone, Copy)]
struct MovesNeeded {
    least: u8,
    enough: Option<u8>,
}

type Moves = SmallVec<[Point; 32]>;

pub struct ThreatSolver<'a> {
    root: &'a Board,
    model: &'a GameModel,
    board: SearchBoard<'a>,
    threatened: Threatened,
    /// By the key of a position with the attacker to move.
    known: HashMap<u64, MovesNeeded>,
    budget: SearchBudget,
}

impl<'a> ThreatSolver<'a> {
    pub(super) fn new(root: &'a Board, turn: Mark, model: &'a GameModel) -> Self {
        let is_gomoku = root.variant().connect() == 5;
        Self {
            root,
            model,
            board: SearchBoard::new(root, turn, &model.reader),
            threatened: if is_gomoku { Threatened::DoubleFour } else { Threatened::Five },
            known: HashMap::new(),
            budget: SearchBudget::counting(u64::MAX),
        }
    }

    /// For a tool that looks through many positions: past `max_nodes`, no more wins are found.
    pub fn restricted(self, threatened: Threatened, max_nodes: u64) -> Self {
        Self { threatened, budget: SearchBudget::counting(max_nodes), ..self }
    }

    pub fn win(&mut self, max_moves: u8) -> Option<ThreatWin> {
        let moves = self.fewest_moves(max_moves)?;
        let mut line = Vec::new();
        for left in (1..=moves).rev() {
            line.push(self.winning_move(left)?);
            if left > 1 {
                self.board.play(line[line.len() - 1]);
                line.push(self.longest_defence(left - 1)?.0);
                self.board.play(line[line.len() - 1]);
            }
        }
        let line = line.iter().map(|point| point.cell(self.root.variant())).collect();
        (!self.budget.has_run_out()).then_some(ThreatWin {
            moves,
            line,
            nodes: self.budget.nodes(),
        })
    }

    pub fn defend(mut self, moves_left: u8) -> Option<Defence> {
        let variant = self.root.variant();
        if self.every_defence_loses(moves_left) {
            let (point, moves) = self.longest_defence(moves_left)?;
            self.board.play(point);
            let ThreatWin { mut line, nodes, .. } = self.win(moves)?;
            line.insert(0, point.cell(variant));
            return Some(Defence { line, nodes });
        }
        let table = TranspositionTable::for_nodes(PREFERENCE_NODES);
        let job = SearchJob::new(self.root, self.board.turn(), self.model, &table);
        let searched = job.run(SearchBudget::counting(PREFERENCE_NODES))?;
        let preferred = searched.moves.iter().map(|value| Point::new(value.cell, variant));
        let holding = preferred.chain(self.defences().unwrap_or_default()).find(|&point| {
            self.board.threat(self.board.turn(), point) == Threat::Five
                || !self.after(point, |solver| solver.wins(moves_left))
        });
        let line = vec![holding.map_or(searched.cell, |point| point.cell(variant))];
        Some(Defence { line, nodes: searched.nodes + self.budget.nodes() })
    }

    fn after<T>(&mut self, point: Point, ask: impl FnOnce(&mut Self) -> T) -> T {
        self.budget.tick();
        self.board.play(point);
        let answer = ask(self);
        self.board.undo();
        answer
    }

    fn fewest_moves(&mut self, max_moves: u8) -> Option<u8> {
        (1..=max_moves).find(|&moves| self.wins(moves))
    }

    /// Whether the attacker, to move, wins within `moves`.
    fn wins(&mut self, moves: u8) -> bool {
        let key = self.board.key();
        let mut needed = *self.known.get(&key).unwrap_or(&MovesNeeded { least: 1, enough: None });
        if moves < needed.least || needed.enough.is_some_and(|enough| enough <= moves) {
            return moves >= needed.least;
        }
        let wins = self.winning_move(moves).is_some();
        if wins {
            needed.enough = Some(moves);
        } else {
            needed.least = moves.saturating_add(1);
        }
        // A shorter question is answered sooner than it is stored.
        if moves > 2 {
            self.known.insert(key, needed);
        }
        wins
    }

    fn winning_move(&mut self, moves: u8) -> Option<Point> {
        let five = self.board.points_making(self.board.turn(), Threat::Five).next();
        if five.is_some() || moves == 1 || self.budget.has_run_out() {
            return five;
        }
        let mut attacks = self.attacks(moves).into_iter();
        attacks.find(|&point| self.after(point, |solver| solver.every_defence_loses(moves - 1)))
    }

    /// Every move that might leave a threat and win in time, the strongest first.
    fn attacks(&self, moves: u8) -> Moves {
        let (board, me) = (&self.board, self.board.turn());
        if board.counts(me.other()).reaches(Threat::Five) {
            return board.points_making(me.other(), Threat::Five).take(1).collect();
        }
        if moves == 2 || board.counts(me).reaches(Threat::OpenFour) {
            return board.points_making(me, Threat::OpenFour).collect();
        }
        let mut attacks: Moves = board.points_making(me, Threat::Four).collect();
        if self.threatened != Threatened::Five {
            let fours = attacks.clone();
            // A closed three is a threat only if its four would cross another.
            let may_threaten = |&point: &Point| {
                !fours.contains(&point)
                    && (board.has_line(me, point, LineClass::OpenThree)
                        || board.has_line(me, point, LineClass::Three)
                            && fours.iter().any(|four| four.is_in_line_with(point, 4)))
            };
            attacks.extend(board.blanks().iter().filter(may_threaten));
        }
        attacks.sort_by_key(|&point| Reverse(board.threat(me, point)));
        attacks
    }

    /// Whether the attacker has made a threat, and wins within `moves` more whatever the answer.
    fn every_defence_loses(&mut self, moves: u8) -> bool {
        let (me, attacker) = (self.board.turn(), self.board.turn().other());
        let least = if self.board.counts(attacker).reaches(Threat::Five) { 1 } else { 2 };
        moves >= least
            && !self.board.counts(me).reaches(Threat::Five)
            && self.defences().is_some_and(|defences| {
                defences.into_iter().all(|point| self.after(point, |solver| solver.wins(moves)))
            })
    }

    /// If there is a threat, the moves that stop it or put it off, blocks before fours.
    fn defences(&self) -> Option<Moves> {
        let (board, me, attacker) = (&self.board, self.board.turn(), self.board.turn().other());
        if board.counts(attacker).reaches(Threat::Five) {
            return Some(board.points_making(attacker, Threat::Five).take(1).collect());
        }
        let is_threat = |point| match self.threatened {
            Threatened::Five => false,
            Threatened::OpenFour => board.has_line(attacker, point, LineClass::OpenFour),
            Threatened::DoubleFour => true,
        };
        board.points_making(attacker, Threat::OpenFour).find(|&point| is_threat(point))?;
        let mut defences: Moves = board.defences_to_three()?.points.iter().collect();
        defences.sort_by_key(|&point| {
            (board.threat(me, point) >= Threat::Four, Reverse(board.threat(attacker, point)))
        });
        Some(defences)
    }

    /// Where every defence loses within `moves`: the one that takes the most, and how many.
    fn longest_defence(&mut self, moves: u8) -> Option<(Point, u8)> {
        let mut defences = self.defences()?;
        // Against two threes nothing helps, but a block still looks like a defence.
        defences.extend(self.board.points_making(self.board.turn().other(), Threat::OpenFour));
        let length = |point| Some((point, self.after(point, |solver| solver.fewest_moves(moves))?));
        defences.into_iter().filter_map(length).min_by_key(|&(_, moves)| Reverse(moves))
    }
}
