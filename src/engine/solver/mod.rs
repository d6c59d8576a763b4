//! Exact play where few blanks are left: on a small board, or at the end of a long game.

mod race;

use std::cmp::Reverse;

use self::race::{OutOfTime, Race, Referee};
use super::{SearchResult, clock::Clock, point::ones, result::LINE_NODES, table::Table};
use crate::{
    board::{Board, Cell, Mark, MoveValue, Outcome},
    random::SplitMix64,
};

/// With so few blanks, every move is solved whatever the clock says.
const TRIVIAL_BLANKS: usize = 9;
/// With so few, solving every move takes no time that anyone would notice.
pub const EASY_BLANKS: usize = 16;
const MAX_BLANKS: usize = 36;
/// Wins of up to so many stones are sought first, since they are far cheaper than draws to prove.
const QUICK_WIN: u32 = 7;
/// More stones than any game here has left.
const UNLIMITED: u32 = MAX_BLANKS as u32;

/// What a move leads to, with the stones that the winner still needs after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fate {
    Win(u32),
    Draw,
    Loss(u32),
}

impl Fate {
    const fn prospect(self, cell: Cell) -> MoveValue {
        let (outcome, plies) = match self {
            Self::Win(stones) => (Outcome::Win, Some(2 * stones as u16 + 1)),
            Self::Draw => (Outcome::Draw, None),
            Self::Loss(stones) => (Outcome::Loss, Some(2 * stones as u16)),
        };
        MoveValue { cell, outcome, plies }
    }

    /// Higher is better.
    const fn merit(self) -> i32 {
        match self {
            Self::Win(stones) => 100 - stones as i32,
            Self::Draw => 0,
            Self::Loss(stones) => stones as i32 - 100,
        }
    }
}

/// The best move if the clock allows, and else those moves whose outcome is settled.
pub fn solve(
    board: &Board,
    turn: Mark,
    clock: &mut Clock,
    table: &Table,
    chance: &mut SplitMix64,
) -> Result<SearchResult, Vec<MoveValue>> {
    if board.blanks().len() > MAX_BLANKS {
        return Err(Vec::new());
    }
    let blanks: Vec<Cell> = board.blanks().cells(board.variant()).collect();
    if blanks.len() <= TRIVIAL_BLANKS {
        clock.guarantee(u64::MAX);
    }
    let race = Race::new(board, turn, &blanks);
    let mut referee = Referee { table, clock };

    // The rest of the time is for the line, or for the search that takes over.
    referee.clock.allow_quarters(3);
    let twins = twins(board, &blanks);
    let mut fates = vec![None; blanks.len()];
    let is_complete = referee.judge_all(&race, &twins, &mut fates).is_ok();
    referee.clock.allow_quarters(4);

    let mut settled: Vec<(usize, Fate)> =
        twins.iter().enumerate().filter_map(|(blank, &twin)| Some((blank, fates[twin]?))).collect();
    let weights = [race.weights(0).0, race.weights(1).0];
    let opening = (blanks.len() == board.variant().area()).then(|| board.variant().centre());
    settled.sort_by_cached_key(|&(blank, fate)| {
        let weight = weights[0][blank] + weights[1][blank];
        Reverse((fate.merit(), Some(blanks[blank]) == opening, weight, chance.bits()))
    });
    let prospect = |&(blank, fate): &(usize, Fate)| {
        let prospect = fate.prospect(blanks[blank]);
        // A drawn game goes on until the board is full.
        MoveValue { plies: prospect.plies.or(Some(blanks.len() as u16)), ..prospect }
    };
    let moves: Vec<MoveValue> = settled.iter().map(prospect).collect();
    match settled.first() {
        Some(&(first, fate)) if is_complete || matches!(fate, Fate::Win(_)) => {
            let mut line = vec![first as u32];
            referee.clock.guarantee(LINE_NODES);
            let is_whole = referee.extend(&mut line, race, fate).is_ok();
            let line = line.iter().map(|&blank| blanks[blank as usize]).collect();
            let depth = moves[0].plies.map_or(0, u32::from);
            let estimate = if fate.merit() > 0 { 1.0 } else { 0.0 };
            Ok(SearchResult::new(moves, line, is_whole, estimate, depth, referee.clock.nodes()))
        }
        _ => Err(moves),
    }
}

/// For each blank, the first that a symmetry of the position maps it to.
fn twins(board: &Board, blanks: &[Cell]) -> Vec<usize> {
    let variant = board.variant();
    let image = |cell, symmetry: u8| {
        let (x, y) = variant.locate(cell);
        let x = if symmetry & 1 == 0 { x } else { variant.width() - 1 - x };
        let y = if symmetry & 2 == 0 { y } else { variant.height() - 1 - y };
        if symmetry & 4 == 0 { variant.cell_at(x, y) } else { variant.cell_at(y, x) }
    };
    let holds = |&symmetry: &u8| {
        let is_kept =
            |cell| image(cell, symmetry).is_some_and(|to| board.get(to) == board.get(cell));
        variant.cells().all(is_kept)
    };
    let symmetries: Vec<u8> = (0..8).filter(holds).collect();
    let first_twin = |&cell: &Cell| {
        let first = symmetries.iter().filter_map(|&symmetry| image(cell, symmetry)).min();
        blanks.partition_point(|&blank| Some(blank) < first)
    };
    blanks.iter().map(first_twin).collect()
}

impl Referee<'_> {
    /// Settles the moves in order of length, so that the first win found is the quickest. Unless the
    /// board is easy, it stops there.
    fn judge_all(
        &mut self,
        race: &Race,
        twins: &[usize],
        fates: &mut [Option<Fate>],
    ) -> Result<(), OutOfTime> {
        let distinct = || (0..twins.len()).filter(|&blank| twins[blank] == blank);
        for stones in 0..=UNLIMITED {
            for blank in distinct() {
                if fates[blank].is_none() {
                    fates[blank] = self.judge(race, blank as u32, stones)?;
                }
            }
            let has_win = fates.iter().any(|fate| matches!(fate, Some(Fate::Win(_))));
            if has_win && twins.len() > EASY_BLANKS {
                break;
            }
        }
        Ok(())
    }

    /// The fate of a move that neither side is known to win with fewer than `stones` after it.
    fn judge(&mut self, race: &Race, blank: u32, stones: u32) -> Result<Option<Fate>, OutOfTime> {
        if race.completions(0) >> blank & 1 == 1 {
            return Ok(Some(Fate::Win(0)));
        }
        let mut wins = |is_reply, stones| self.wins(&race.after(blank, stones), is_reply, stones);
        Ok(if stones == QUICK_WIN + 1 && !wins(true, UNLIMITED)? && !wins(false, UNLIMITED)? {
            Some(Fate::Draw)
        } else if wins(true, stones)? {
            Some(Fate::Loss(stones))
        } else {
            wins(false, stones)?.then_some(Fate::Win(stones))
        })
    }

    /// Adds best play to a line whose last move, made in `race`, has this fate.
    fn extend(&mut self, line: &mut Vec<u32>, race: Race, fate: Fate) -> Result<(), OutOfTime> {
        let reply = match fate {
            Fate::Win(0) => return Ok(()),
            Fate::Win(stones) => Fate::Loss(stones),
            Fate::Draw => Fate::Draw,
            Fate::Loss(stones) => Fate::Win(stones - 1),
        };
        let race = race.after(line[line.len() - 1], UNLIMITED);
        let weights = [race.weights(0).0, race.weights(1).0];
        let mut tries: Vec<u32> = ones(race.blanks).collect();
        tries.sort_by_key(|&blank| {
            let weight = weights[0][blank as usize] + weights[1][blank as usize];
            Reverse((race.completions(1) >> blank & 1, weight))
        });
        for blank in tries {
            let mut wins =
                |is_reply, stones| self.wins(&race.after(blank, stones), is_reply, stones);
            let is_best = match reply {
                Fate::Win(0) => race.completions(0) >> blank & 1 == 1,
                Fate::Win(stones) => wins(false, stones)?,
                Fate::Draw => !wins(true, UNLIMITED)?,
                Fate::Loss(stones) => !wins(true, stones - 1)?,
            };
            if is_best {
                line.push(blank);
                return self.extend(line, race, reply);
            }
        }
        Ok(())
    }
}
