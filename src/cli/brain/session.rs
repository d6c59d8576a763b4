//! One side of a Gomocup game.

use std::{num::NonZero, time::Instant};

use board::{Board, Mark, Position, Status, Variant, WinRule};
use engine::{Engine, Level, Limits, StopSignal};
use random::random_seed;
use text::excerpt;

use super::{
    command::{BrainCommand, Coordinates, Listing},
    settings::Settings,
    stones::{OWN, cell_at, coordinates, redrawn, stone_count, with_stone, with_x_as_own},
    yixin,
};
use crate::opponent::{
    Explanation, Roster,
    swap2::{self, Swap2Answer},
};

const CONNECT: usize = 5;
const ABOUT: &str = concat!(r#"name="tictactell", version=""#, env!("CARGO_PKG_VERSION"), '"');

/// What to print, or why the command was refused.
type BrainAnswer = Result<String, String>;

pub struct Session {
    settings: Settings,
    roster: Roster,
    engine: Engine,
    /// That of the line which is being obeyed.
    stop: StopSignal,
    level: Option<Level>,
    fixed_seed: Option<u32>,
    seed: u32,
    board: Option<Board>,
    /// Whether the last stone on it is the brain's move.
    has_just_moved: bool,
    /// Until `DONE`: the stones so far, or the first fault among them.
    listed: Option<(Listing, Result<Board, String>)>,
}

impl Session {
    pub fn new(
        level: Option<Level>,
        threads: Option<NonZero<u8>>,
        fixed_seed: Option<u32>,
    ) -> Self {
        Self {
            settings: Settings::with_threads(threads),
            roster: Roster::built_in(),
            engine: Engine::default(),
            stop: StopSignal::default(),
            level,
            fixed_seed,
            seed: 0,
            board: None,
            has_just_moved: false,
            listed: None,
        }
    }

    /// The answer to a trimmed line in lower case, if it has one.
    pub fn hear(&mut self, line: &str, stop: &StopSignal) -> Option<String> {
        self.stop = stop.clone();
        self.settings.is_yixin |= line.starts_with("yx");
        let answer = match (self.listed.take_if(|_| !line.is_empty()), line) {
            (_, "") => None,
            (Some((Listing::Board, stones)), "done") => {
                Some(stones.and_then(|board| self.reply(board)))
            }
            (Some((Listing::Swap2Board, stones)), "done") => {
                Some(stones.and_then(|board| self.swap2(board)))
            }
            (Some((Listing::QuietBoard, stones)), "done") => stones
                .map(|board| (self.board, self.has_just_moved) = (Some(board), false))
                .err()
                .map(Err),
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
            // Yixin-Board gives the width first here, but the row first in every move.
            BrainCommand::Start([width, height]) if self.settings.is_yixin => {
                self.start([height, width])?
            }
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
            BrainCommand::ShowInfo => yixin::abilities(),
            BrainCommand::ShowForbidden => yixin::forbidden(
                &self.position(&with_x_as_own(self.board()?, self.has_just_moved))?,
            ),
            BrainCommand::Swap2Step(stones) => self.swap2_step(stones)?,
            BrainCommand::ClearTable => {
                self.engine = Engine::default();
                return Ok(None);
            }
            BrainCommand::Stop => return Ok(None),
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
        self.seed = self.fixed_seed.unwrap_or_else(random_seed);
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
        (self.board, self.has_just_moved) = (Some(board.clone()), false);
        let (status, limits) = (position.status(), self.prepare());
        let reply = computer.explained_move(&position, &limits, &mut self.engine, &self.stop);
        let reply = reply.ok_or(match status {
            Status::Won { .. } => "the game is over: there are five in a row",
            _ => "the game is over: there is no move left",
        })?;
        (self.board, self.has_just_moved) = (Some(board.with(reply.cell, OWN)), true);
        self.settings.spend(started.elapsed());
        Ok(format!("MESSAGE {}\n{}", describe(&reply), coordinates(reply.variant, [reply.cell])))
    }

    /// `board` has X's stones as the brain's own.
    fn swap2(&mut self, board: Board) -> BrainAnswer {
        let started = Instant::now();
        let (answer, after) = self.decide_swap2(&board)?;
        let said = match answer {
            Swap2Answer::Place(stones) => {
                coordinates(board.variant(), stones.iter().map(|it| it.cell))
            }
            Swap2Answer::Take(mark, expects) => {
                let why =
                    format!("MESSAGE takes {mark}, which its search expects to score {expects}%");
                if mark == Mark::O {
                    self.settings.begin_turn_late(started.elapsed());
                    return Ok(format!("{why}\n{}", self.reply(after)?));
                }
                format!("{why}\nSWAP")
            }
        };
        self.board = Some(after);
        self.settings.spend(started.elapsed());
        Ok(said)
    }

    /// Yixin-Board sends the stones beforehand, as for O to move, and asks for the next move itself.
    fn swap2_step(&mut self, stones: usize) -> BrainAnswer {
        let (started, given) = (Instant::now(), self.board()?);
        let board =
            if stones == 0 { Board::empty(given.variant()) } else { with_x_as_own(given, false) };
        if stone_count(&board) != stones {
            return Err(format!("this step needs {stones} stones: send them with YXBOARD"));
        }
        let (answer, after) = self.decide_swap2(&board)?;
        self.board = Some(after);
        self.settings.spend(started.elapsed());
        Ok(yixin::swap2(&answer, stones, board.variant()))
    }

    /// Also gives the board afterwards, with the stones of the mark that it took as its own.
    fn decide_swap2(&mut self, board: &Board) -> Result<(Swap2Answer, Board), String> {
        let as_o = redrawn(board, board.variant(), Mark::O);
        let (position, stones, mut limits) =
            (self.position(&as_o)?, stone_count(board), self.prepare());
        let (engine, stop) = (&mut self.engine, &self.stop);
        let answer = match stones {
            0 => swap2::open(position.variant(), &limits, engine, stop).map(Swap2Answer::Place),
            3 | 5 => {
                limits.time = limits.time.map(|time| time / 3);
                swap2::answer(&position, stones == 3, &limits, engine, stop)
            }
            count => return Err(format!("Swap2 has 0, 3 or 5 stones here, not {count}")),
        };
        let answer = answer.ok_or("the game is over")?;
        let after = match &answer {
            Swap2Answer::Take(Mark::X, _) => board.clone(),
            Swap2Answer::Take(Mark::O, _) => as_o,
            Swap2Answer::Place(placed) => {
                (stones..).zip(placed).fold(board.clone(), |board, (ply, stone)| {
                    board.with(stone.cell, Mark::at_ply(ply))
                })
            }
        };
        Ok((answer, after))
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
