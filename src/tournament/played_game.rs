//! A game that has ended, as it is kept on disk.

use board::{Cell, Mark, Position, Variant};
use serde::{Deserialize, Serialize};
use workshop::{Fault, FaultKind};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayedGame {
    /// Its place in the schedule, counted from 0.
    pub index: u64,
    pub date: String,
    /// Cells, counted from 1.
    pub moves: Vec<u16>,
    /// The microseconds that each move after the opening took.
    pub times: Vec<u64>,
    pub winner: Option<Mark>,
    /// X's and O's. Both have one if neither could start.
    pub forfeits: [Option<Forfeit>; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forfeit {
    pub kind: ForfeitKind,
    pub detail: String,
    /// Whether it came before the game could begin.
    pub at_start: bool,
    /// The forbidden cell, for a foul.
    pub cell: Option<u16>,
    /// The microseconds that were waited, for a flag.
    pub time: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ForfeitKind {
    Crash,
    IllegalMove,
    Foul,
    Timeout,
}

impl PlayedGame {
    /// Unless the line is not a game that could have been played on this board.
    pub fn parse(line: &[u8], variant: Variant) -> Option<Self> {
        let game: Self = serde_json::from_slice(line).ok()?;
        let fouls = game.forfeits.iter().filter_map(|forfeit| forfeit.as_ref()?.cell);
        let is_cell = |number: u16| Cell::from_number(number.into(), variant).is_ok();
        let fits = game.moves.iter().copied().chain(fouls).all(is_cell);
        let end = fits.then(|| Position::start(variant).after(&game.cells()).ok())??;
        let winner = match &game.forfeits {
            [None, None] => end.turn().is_none().then_some(end.winner())?,
            [Some(_), Some(_)] => None,
            [by_x, _] => Some(if by_x.is_some() { Mark::O } else { Mark::X }),
        };
        (winner == game.winner && game.times.len() <= game.moves.len()).then_some(game)
    }

    pub fn cells(&self) -> Vec<Cell> {
        self.moves.iter().map(|&number| cell(number)).collect()
    }

    /// How many of the moves the players were given.
    pub const fn opening(&self) -> usize {
        self.moves.len() - self.times.len()
    }

    /// Whether neither could start, so that both lost.
    pub fn is_void(&self) -> bool {
        self.forfeits.iter().all(Option::is_some)
    }

    /// The first that there is, and whose it is.
    pub fn forfeit(&self) -> Option<(Mark, &Forfeit)> {
        Mark::BOTH.into_iter().find_map(|mark| Some((mark, self.forfeits[mark as usize].as_ref()?)))
    }
}

impl Forfeit {
    pub const fn new(kind: ForfeitKind, detail: String) -> Self {
        Self { kind, detail, at_start: false, cell: None, time: None }
    }

    pub fn foul(&self) -> Option<Cell> {
        self.cell.map(cell)
    }
}

impl From<Fault> for Forfeit {
    fn from(Fault { kind, detail }: Fault) -> Self {
        let kind = match kind {
            FaultKind::Crash => ForfeitKind::Crash,
            FaultKind::IllegalMove => ForfeitKind::IllegalMove,
            FaultKind::Timeout => ForfeitKind::Timeout,
        };
        Self::new(kind, detail)
    }
}

const fn cell(number: u16) -> Cell {
    Cell::from_index(number as usize - 1)
}
