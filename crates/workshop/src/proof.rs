//! Plays every game that can be played against a strategy.

use board::{Cell, Mark, TicTacToeIndex};
use pattern::PositionSet;

use super::{
    strategy::{Behaviour, Strategy},
    value::{safe_cells, sound_cells},
};

/// A proof about tic-tac-toe, over every cell that a tie or the fallback might pick.
#[derive(Clone, Debug, PartialEq)]
pub struct Proof {
    /// Whether it never loses, in either seat.
    pub unbeatable: bool,
    /// In how many of the 4,520 unfinished positions it might worsen the outcome.
    pub mistakes: usize,
    pub first: SeatProof,
    pub second: SeatProof,
}

/// Every distinct game against a strategy in one seat.
#[derive(Clone, Debug, PartialEq)]
pub struct SeatProof {
    /// X going first, and O going second.
    pub computer: Mark,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// The positions reached in which no rule gives a move.
    pub unmatched: usize,
    /// The chance of beating an opponent who moves uniformly at random, to six decimal places.
    pub win_chance: f64,
    /// The shortest lost game, and of those the one with the lowest cells.
    pub shortest_loss: Option<Loss>,
}

/// A game that the computer loses, to a line or by failing to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loss {
    /// The moves of both sides, X first.
    pub moves: Vec<Cell>,
    /// The move that first turned the game into a forced loss. `None` if a failure to move ended a
    /// game that could still be held.
    pub mistake: Option<Mistake>,
}

/// A move that loses by force where another would not have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Its place among the game's moves, counted from 1.
    pub ply: usize,
    pub cell: Cell,
    /// The rule that chose it, counted from 1.
    pub rule: Option<usize>,
    /// The cells that avoid the loss.
    pub better: Vec<Cell>,
}

impl Proof {
    pub fn new(strategy: &dyn Strategy) -> Self {
        let [first, second] = Mark::BOTH.map(|computer| SeatGames { strategy, computer }.proof());
        Self {
            unbeatable: first.losses + second.losses == 0,
            mistakes: count_mistakes(strategy),
            first,
            second,
        }
    }

    /// Whether some game reaches a position that no rule matches.
    pub(super) const fn falls_back(&self) -> bool {
        self.first.unmatched + self.second.unmatched > 0
    }
}

/// In how many positions the strategy might worsen the outcome, or fail to move.
pub fn count_mistakes(strategy: &dyn Strategy) -> usize {
    let errs = |&position: &TicTacToeIndex| {
        let Behaviour { cells, can_fail, .. } = strategy.behaviour(position);
        can_fail || !sound_cells(position).covers(cells)
    };
    TicTacToeIndex::all().filter(errs).count()
}

/// The games that go on from one position.
#[derive(Clone, Copy, Default)]
struct GameCounts {
    wins: u32,
    draws: u32,
    losses: u32,
    win_chance: f64,
    /// The length of the shortest loss, and its next move unless it ends here.
    shortest_loss: Option<(u8, Option<Cell>)>,
}

/// The games of a strategy that plays one mark.
#[derive(Clone, Copy)]
pub struct SeatGames<'a> {
    pub strategy: &'a dyn Strategy,
    pub computer: Mark,
}

impl SeatGames<'_> {
    fn is_to_move(self, position: TicTacToeIndex) -> bool {
        mover(position) == self.computer
    }

    /// What the side to move might do.
    pub(super) fn behaviour(self, position: TicTacToeIndex) -> Behaviour {
        if self.is_to_move(position) {
            self.strategy.behaviour(position)
        } else {
            Behaviour { cells: position.blanks(), ..Behaviour::default() }
        }
    }

    /// The positions that some game passes through, in ascending order.
    fn reached(self) -> Vec<TicTacToeIndex> {
        let mut reached = PositionSet::from_iter([TicTacToeIndex::START]);
        let mut visit = |position: TicTacToeIndex| {
            let is_reached = reached.contains(position);
            if is_reached {
                let cells = self.behaviour(position).cells.cells();
                cells.filter_map(|cell| position.after(cell)).for_each(|next| reached.insert(next));
            }
            is_reached
        };
        TicTacToeIndex::all().filter(|&position| visit(position)).collect()
    }

    /// The positions in which some game has the computer to move, in ascending order.
    pub fn turns(self) -> Vec<TicTacToeIndex> {
        self.reached().into_iter().filter(|&position| self.is_to_move(position)).collect()
    }

    pub fn proof(self) -> SeatProof {
        let reached = self.reached();
        let mut games = vec![GameCounts::default(); TicTacToeIndex::COUNT];
        for &position in reached.iter().rev() {
            games[position.index()] = self.games_from(position, &games);
        }
        let GameCounts { wins, draws, losses, win_chance, .. } =
            games[TicTacToeIndex::START.index()];
        SeatProof {
            computer: self.computer,
            wins,
            draws,
            losses,
            unmatched: reached.into_iter().filter(|&at| self.behaviour(at).is_unmatched).count(),
            win_chance: (win_chance * 1e6).round() / 1e6,
            shortest_loss: self.shortest_loss(&games),
        }
    }

    fn games_from(self, position: TicTacToeIndex, later: &[GameCounts]) -> GameCounts {
        let Behaviour { cells, can_fail, .. } = self.behaviour(position);
        let none = GameCounts::default();
        let lost = GameCounts { losses: 1, shortest_loss: Some((0, None)), ..none };
        let ways = cells.len() + usize::from(can_fail);
        let mut all = if can_fail { lost } else { none };
        for cell in cells.cells() {
            let games = match position.after(cell) {
                Some(next) => later[next.index()],
                None if !position.wins_at(cell) => GameCounts { draws: 1, ..none },
                None if self.is_to_move(position) => {
                    GameCounts { wins: 1, win_chance: 1.0, ..none }
                }
                None => lost,
            };
            all.wins += games.wins;
            all.draws += games.draws;
            all.losses += games.losses;
            all.win_chance += games.win_chance / ways as f64;
            let loss = games.shortest_loss.map(|(plies, _)| (plies + 1, Some(cell)));
            all.shortest_loss = all.shortest_loss.into_iter().chain(loss).min();
        }
        all
    }

    fn shortest_loss(self, games: &[GameCounts]) -> Option<Loss> {
        let (mut moves, mut mistake) = (Vec::new(), None);
        let mut next = Some(TicTacToeIndex::START);
        while let Some(position) = next {
            let (_, Some(cell)) = games[position.index()].shortest_loss? else { break };
            moves.push(cell);
            let safe = safe_cells(position);
            if self.is_to_move(position) && !safe.contains(cell) {
                mistake.get_or_insert_with(|| Mistake {
                    ply: moves.len(),
                    cell,
                    rule: self.behaviour(position).rule.map(|rule| usize::from(rule) + 1),
                    better: safe.cells().collect(),
                });
            }
            next = position.after(cell);
        }
        Some(Loss { moves, mistake })
    }
}

/// When the computer moves if it has this mark.
pub const fn seat_name(computer: Mark) -> &'static str {
    match computer {
        Mark::X => "first",
        Mark::O => "second",
    }
}

/// Whose turn it is in a game that X began.
pub fn mover(position: TicTacToeIndex) -> Mark {
    Mark::at_ply(9 - position.blanks().len())
}
