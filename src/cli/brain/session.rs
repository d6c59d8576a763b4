//! One side of a Gomocup game.

use std::{num::NonZero, time::Instant};

use board::{Board, Cell, Mark, Position, Status, Variant, WinRule};
use engine::{Engine, Level, Limits, StopSignal};
use random::random_seed;
use text::excerpt;

use super::{
    command::{BrainCommand, Coordinates, Listing},
    settings::Settings,
};
use crate::opponent::{Computer, Explanation, Roster};

const CONNECT: usize = 5;
const ABOUT: &str = concat!(r#"name="tictactell", version=""#, env!("CARGO_PKG_VERSION"), '"');
/// The protocol speaks of own and opponent's stones, so the board keeps the brain's own as X.
const OWN: Mark = Mark::X;

/// What to print, or why the command was refused.
type BrainAnswer = Result<String, String>;

pub struct Session {
    settings: Settings,
    roster: Roster,
    engine: Engine,
    stop: StopSignal,
    level: Option<Level>,
    seed: u32,
    board: Option<Board>,
    /// Until `DONE`: the stones so far, or the first fault among them.
    listed: Option<(Listing, Result<Board, String>)>,
}

impl Session {
    pub fn new(level: Option<Level>, threads: Option<NonZero<u8>>, stop: StopSignal) -> Self {
        Self {
            settings: Settings::with_threads(threads),
            roster: Roster::built_in(),
            engine: Engine::default(),
            stop,
            level,
            seed: 0,
            board: None,
            listed: None,
        }
    }

    /// The answer to a trimmed line in lower case, if it has one.
    pub fn hear(&mut self, line: &str) -> Option<String> {
        let answer = match (self.listed.take_if(|_| !line.is_empty()), line) {
            (_, "") => None,
            (Some((Listing::Board, stones)), "done") => {
                Some(stones.and_then(|board| self.reply(board)))
            }
            (Some((Listing::Swap2Board, stones)), "done") => {
                Some(stones.and_then(|board| self.swap2(board)))
            }
            (Some((listing, stones)), _) => {
                let add = |board: Board| {
                    let (place, is_own) = listing.stone(line, stone_count(&board))?;
                    with_stone(&board, place, if is_own { OWN } else { OWN.other() })
                };
                self.listed = Some((listing, stones.and_then(add)));
                None
            }
            (None, _) => self.obey(line).transpose(),
        };
        Some(answer?.unwrap_or_else(|why| format!("ERROR {why}")))
    }

    fn obey(&mut self, line: &str) -> Result<Option<String>, String> {
        Ok(Some(match BrainCommand::parse(line)? {
            BrainCommand::Start(size) => self.start(size)?,
            BrainCommand::Restart => {
                let variant = self.board()?.variant();
                self.start([variant.width(), variant.height()])?
            }
            BrainCommand::Begin => self.reply(self.board()?.clone())?,
            BrainCommand::Turn(place) => {
                self.reply(with_stone(self.board()?, place, OWN.other())?)?
            }
            BrainCommand::Takeback(place) => self.take_back(place)?,
            BrainCommand::List(listing) => {
                self.listed =
                    Some((listing, self.board().map(|board| Board::empty(board.variant()))));
                return Ok(None);
            }
            BrainCommand::Info { key, value } => {
                self.settings.set(key, value);
                return Ok(None);
            }
            BrainCommand::About => ABOUT.to_owned(),
            BrainCommand::Unknown => format!("UNKNOWN command \"{}\"", excerpt(line)),
        }))
    }

    fn board(&self) -> Result<&Board, String> {
        self.board.as_ref().ok_or_else(|| "there is no board yet: send START first".to_owned())
    }

    fn start(&mut self, [width, height]: [usize; 2]) -> BrainAnswer {
        if width.max(height) < CONNECT {
            return Err(format!("five in a row does not fit on {width} by {height}"));
        }
        let variant = Variant::new(width, height, CONNECT, WinRule::Freestyle)
            .map_err(|why| why.to_string())?;
        if self.board.replace(Board::empty(variant)).is_some() {
            self.settings.restart_clock();
        }
        self.seed = random_seed();
        Ok("OK".to_owned())
    }

    fn take_back(&mut self, place @ [x, y]: Coordinates) -> BrainAnswer {
        let mut board = self.board()?.clone();
        let cell = cell_at(&board, place)?;
        board.get(cell).ok_or_else(|| format!("there is no stone on {x},{y}"))?;
        board.set(cell, None);
        self.board = Some(board);
        Ok("OK".to_owned())
    }

    /// Moves on `board`, which becomes the game's unless the settings rule out any move.
    fn reply(&mut self, board: Board) -> BrainAnswer {
        let (started, position) = (Instant::now(), self.position(&board)?);
        let computer = self.roster.computer(self.settings.opponent()?, position.variant());
        let computer = computer.expect("the settings name only built-in opponents");
        self.board = Some(board.clone());
        let (status, limits) = (position.status(), self.prepare());
        let reply = computer.explained_move(&position, &limits, &mut self.engine, &self.stop);
        let reply = reply.ok_or(match status {
            Status::Won { .. } => "the game is over: there are five in a row",
            _ => "the game is over: there is no move left",
        })?;
        self.board = Some(board.with(reply.cell, OWN));
        self.settings.spend(started.elapsed());
        Ok(format!("MESSAGE {}\n{}", describe(&reply), coordinates(reply.variant, [reply.cell])))
    }

    fn swap2(&mut self, mut board: Board) -> BrainAnswer {
        let (started, variant) = (Instant::now(), self.position(&board)?.variant());
        let mut limits = self.prepare();
        let answer = match stone_count(&board) {
            0 => {
                let stones = Computer::open_swap2(variant, &limits, &mut self.engine, &self.stop);
                let cells: Vec<_> = stones.into_iter().flatten().map(|stone| stone.cell).collect();
                (0..).zip(&cells).for_each(|(ply, &cell)| board.set(cell, Some(Mark::at_ply(ply))));
                coordinates(variant, cells)
            }
            3 | 5 => {
                limits.time = limits.time.map(|time| time / 2);
                let as_o = redrawn(&board, board.variant(), Mark::O);
                let choice = Computer::choose_mark(
                    &self.position(&as_o)?,
                    &limits,
                    &mut self.engine,
                    &self.stop,
                );
                let (mark, expects) = choice.ok_or("the game is over")?;
                let why =
                    format!("MESSAGE takes {mark}, which its search expects to score {expects}%");
                if mark == Mark::O {
                    self.settings.begin_turn_late(started.elapsed());
                    return Ok(format!("{why}\n{}", self.reply(as_o)?));
                }
                format!("{why}\nSWAP")
            }
            count => return Err(format!("Swap2 has 0, 3 or 5 stones here, not {count}")),
        };
        self.board = Some(board);
        self.settings.spend(started.elapsed());
        Ok(answer)
    }

    /// The game with the brain to move. It is O if it has fewer stones, which matters in Renju.
    fn position(&self, board: &Board) -> Result<Position, String> {
        let variant =
            board.variant().with_rule(self.settings.rule()?).map_err(|why| why.to_string())?;
        let is_second = board.stones(OWN).len() < board.stones(OWN.other()).len();
        let own = if is_second { Mark::O } else { Mark::X };
        Ok(Position::set_up(redrawn(board, variant, own), own))
    }

    fn prepare(&mut self) -> Limits {
        self.engine.set_table_bytes(self.settings.table_bytes());
        self.engine.set_threads(self.settings.threads());
        Limits { level: self.level, seed: self.seed, ..self.settings.limits() }
    }
}

fn describe(reply: &Explanation) -> String {
    let name = reply.pattern.as_ref().map_or("no pattern", |found| &found.rule.name);
    let Some(search) = &reply.search else { return format!("{name} (threats: no look-ahead)") };
    format!(
        "{name} (search: depth {}, {} positions, {} {})",
        search.depth,
        search.nodes,
        if search.forced_win { "forced win" } else { "expecting" },
        coordinates(reply.variant, search.line.iter().copied())
    )
}

fn coordinates(variant: Variant, cells: impl IntoIterator<Item = Cell>) -> String {
    let pairs = cells.into_iter().map(|cell| variant.locate(cell));
    pairs.map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
}

fn stone_count(board: &Board) -> usize {
    board.variant().area() - board.blanks().len()
}

fn cell_at(board: &Board, [x, y]: Coordinates) -> Result<Cell, String> {
    let variant = board.variant();
    let (right, bottom) = (variant.width() - 1, variant.height() - 1);
    let off = || format!("{x},{y} is off the board, which runs from 0,0 to {right},{bottom}");
    variant.cell_at(x, y).ok_or_else(off)
}

fn with_stone(board: &Board, place @ [x, y]: Coordinates, mark: Mark) -> Result<Board, String> {
    let cell = cell_at(board, place)?;
    board.get(cell).map_or_else(|| Ok(board.with(cell, mark)), |_| Err(format!("{x},{y} is taken")))
}

/// The same stones on `variant`, with those of X given to `mark` and the rest to the other side.
fn redrawn(board: &Board, variant: Variant, mark: Mark) -> Board {
    let mut redrawn = Board::empty(variant);
    let owner = |old| if old == Mark::X { mark } else { mark.other() };
    variant.cells().for_each(|cell| redrawn.set(cell, board.get(cell).map(owner)));
    redrawn
}
