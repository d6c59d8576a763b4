//! Plays every game that can be played against a rulebook.

use serde::Serialize;
use utoipa::ToSchema;

use super::value::{safe_cells, sound_cells};
use crate::{
    board::{Cell, CellMask, Mark, TicTacToeIndex},
    pattern::{PositionSet, Rulebook},
};

/// A proof about tic-tac-toe, over every cell that a tie or the fallback might pick.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Check {
    /// Whether it never loses, in either seat.
    pub unbeatable: bool,
    /// In how many of the 4,520 unfinished positions it might worsen the outcome.
    pub mistakes: usize,
    /// With the computer going first.
    pub first: Record,
    /// With the computer going second.
    pub second: Record,
}

/// Every distinct game against a rulebook in one seat.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Record {
    /// Whether it never loses in this seat.
    pub unbeatable: bool,
    /// The games that the computer wins.
    pub wins: u32,
    /// The games that are drawn.
    pub draws: u32,
    /// The games that the computer loses.
    pub losses: u32,
    /// The positions reached in which no rule gives a move.
    pub unmatched: usize,
    /// The chance of beating an opponent who moves uniformly at random, to six decimal places.
    pub win_chance: f64,
    /// The shortest lost game, and of those the one with the lowest cells. Null if there is none.
    #[schema(required)]
    pub shortest_loss: Option<Loss>,
}

/// A game that the computer loses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Loss {
    /// The moves of both sides, X first.
    pub moves: Vec<Cell>,
    /// The move that first turned the game into a forced loss.
    pub mistake: Mistake,
}

/// A move that loses by force where another would not have.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Mistake {
    /// Its place among the game's moves, counted from 1.
    pub ply: usize,
    /// The cell that was played.
    pub cell: Cell,
    /// The rule that chose it, counted from 1. Null if it was the fallback.
    #[schema(required)]
    pub rule: Option<usize>,
    /// The cells that avoid the loss.
    pub better: Vec<Cell>,
}

impl Check {
    pub fn new(rulebook: &Rulebook) -> Self {
        let [first, second] = Mark::BOTH.map(|computer| Seat { rulebook, computer }.record());
        let errs = |&situation: &TicTacToeIndex| {
            !sound_cells(situation).covers(rulebook.verdict(situation).cells)
        };
        Self {
            unbeatable: first.unbeatable && second.unbeatable,
            mistakes: TicTacToeIndex::all().filter(errs).count(),
            first,
            second,
        }
    }

    /// Whether some game reaches a position that no rule matches.
    pub(super) const fn falls_back(&self) -> bool {
        self.first.unmatched + self.second.unmatched > 0
    }
}

/// The games that go on from one position.
#[derive(Clone, Copy, Default)]
struct Games {
    wins: u32,
    draws: u32,
    losses: u32,
    win_chance: f64,
    /// The length of the shortest loss, and its next move.
    shortest_loss: Option<(u8, Cell)>,
}

/// A rulebook playing one mark.
#[derive(Clone, Copy)]
pub(super) struct Seat<'a> {
    pub rulebook: &'a Rulebook,
    pub computer: Mark,
}

impl Seat<'_> {
    pub fn is_to_move(self, situation: TicTacToeIndex) -> bool {
        Mark::at_ply(9 - situation.blanks().len()) == self.computer
    }

    /// The cells that the side to move might play.
    pub fn choices(self, situation: TicTacToeIndex) -> CellMask {
        if self.is_to_move(situation) {
            self.rulebook.verdict(situation).cells
        } else {
            situation.blanks()
        }
    }

    /// The positions that some game passes through, in ascending order.
    pub fn reached(self) -> Vec<TicTacToeIndex> {
        let mut reached = PositionSet::from_iter([TicTacToeIndex::START]);
        let mut visit = |situation: TicTacToeIndex| {
            let is_reached = reached.contains(situation);
            if is_reached {
                let next = self.choices(situation).cells().filter_map(|cell| situation.after(cell));
                next.for_each(|next| reached.insert(next));
            }
            is_reached
        };
        TicTacToeIndex::all().filter(|&situation| visit(situation)).collect()
    }

    fn record(self) -> Record {
        let reached = self.reached();
        let mut games = vec![Games::default(); TicTacToeIndex::COUNT];
        for &situation in reached.iter().rev() {
            games[situation.index()] = self.games_from(situation, &games);
        }
        let Games { wins, draws, losses, win_chance, .. } = games[TicTacToeIndex::START.index()];
        let is_unmatched = |&situation: &TicTacToeIndex| {
            self.is_to_move(situation) && self.rulebook.verdict(situation).rule.is_none()
        };
        Record {
            unbeatable: losses == 0,
            wins,
            draws,
            losses,
            unmatched: reached.into_iter().filter(is_unmatched).count(),
            win_chance: (win_chance * 1e6).round() / 1e6,
            shortest_loss: self.shortest_loss(&games),
        }
    }

    fn games_from(self, situation: TicTacToeIndex, later: &[Games]) -> Games {
        let choices = self.choices(situation);
        let mut all = Games::default();
        for cell in choices.cells() {
            let none = Games::default();
            let games = match situation.after(cell) {
                Some(next) => later[next.index()],
                None if !situation.wins_at(cell) => Games { draws: 1, ..none },
                None if self.is_to_move(situation) => Games { wins: 1, win_chance: 1.0, ..none },
                None => Games { losses: 1, shortest_loss: Some((0, cell)), ..none },
            };
            all.wins += games.wins;
            all.draws += games.draws;
            all.losses += games.losses;
            all.win_chance += games.win_chance / choices.len() as f64;
            let loss = games.shortest_loss.map(|(plies, _)| (plies + 1, cell));
            all.shortest_loss = all.shortest_loss.into_iter().chain(loss).min();
        }
        all
    }

    fn shortest_loss(self, games: &[Games]) -> Option<Loss> {
        let (mut moves, mut mistake) = (Vec::new(), None);
        let mut next = Some(TicTacToeIndex::START);
        while let Some(situation) = next {
            let (_, cell) = games[situation.index()].shortest_loss?;
            moves.push(cell);
            let safe = safe_cells(situation);
            if self.is_to_move(situation) && !safe.contains(cell) {
                mistake.get_or_insert_with(|| Mistake {
                    ply: moves.len(),
                    cell,
                    rule: self.rulebook.verdict(situation).rule.map(|rule| usize::from(rule) + 1),
                    better: safe.cells().collect(),
                });
            }
            next = situation.after(cell);
        }
        Some(Loss { moves, mistake: mistake? })
    }
}
