//! A file whose `--call` plays whole games, each in a process of its own.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use board::{Board, Cell, Mark, Variant};
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::json;
use workshop::{Fault, FaultKind};

use super::{
    AdapterOptions, Bot, Confinement, NewGame, NoStart, Player, Turn,
    adapter::{Adapter, MAX_RESTARTS, Source, Stopped, crash},
    child::Child,
};

/// How long after its flag Python may take to say which line it was on.
const TRACEBACK_TIME: Duration = Duration::from_millis(100);

/// How a file is asked for a move.
pub struct CallTerms {
    pub call: String,
    pub setup: Option<String>,
    /// Its own mark and its opponent's, when it is X and when it is O.
    pub marks: [[Option<String>; 2]; 2],
    pub blank: Option<String>,
    pub base: u8,
}

pub struct CalledBot {
    source: Source,
    terms: CallTerms,
    timeout: Duration,
    confinement: Confinement,
    /// So that a top-level statement that never ends is waited for in one game only.
    stopped: Mutex<Stopped>,
}

struct CalledPlayer {
    child: Child,
    adapter: Adapter,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Reply {
    cell: Option<usize>,
    illegal: Option<String>,
    error: Option<String>,
    unreadable: Option<String>,
}

impl CalledBot {
    /// `timeout` is for each top-level statement, and for the setup.
    pub fn new(
        file: &Path,
        terms: CallTerms,
        timeout: Duration,
        confinement: Confinement,
    ) -> Result<Self, String> {
        let source = Source::read(file)?;
        source.precompile();
        Ok(Self { source, terms, timeout, confinement, stopped: Mutex::default() })
    }

    fn load(&self, seed: u32) -> Result<CalledPlayer, NoStart> {
        let (timeout, confinement) = (self.timeout, &self.confinement);
        let options =
            AdapterOptions { timeout, seed: seed.into(), confinement, shows_progress: false };
        let mut adapter = Adapter::for_game(&self.source, options).map_err(NoStart::System)?;
        adapter.stopped = self.stopped.lock().clone();
        loop {
            let (child, known) = (adapter.spawn().map_err(NoStart::System)?, adapter.stopped.len());
            match adapter.load(child) {
                Ok(child) => return Ok(CalledPlayer { child, adapter }),
                Err(_) if (known + 1..MAX_RESTARTS).contains(&adapter.stopped.len()) => {
                    self.stopped.lock().clone_from(&adapter.stopped);
                }
                Err(fault) => return Err(fault.into()),
            }
        }
    }
}

impl Bot for CalledBot {
    fn start(&self, game: &NewGame) -> Result<Box<dyn Player + '_>, NoStart> {
        let mut player = self.load(game.seed)?;
        let CallTerms { call, setup, marks, blank, base } = &self.terms;
        let [computer, opponent] = &marks[game.mark as usize];
        let mut board = Board::empty(game.variant);
        (0..).zip(game.moves).for_each(|(ply, &cell)| board.set(cell, Some(Mark::at_ply(ply))));
        let request = json!({
            "op": "begin", "call": call, "setup": setup, "base": base, "width": game.variant.width(),
            "computer": computer, "opponent": opponent, "blank": blank, "mark": game.mark,
            "board": letters(&board), "moves": indices(game.moves),
            "time_left": game.time.initial().as_secs_f64(),
        });
        let line = player.child.ask(request.to_string(), self.timeout).map_err(|fault| Fault {
            detail: format!("`--setup` did not finish. {}", fault.detail),
            ..fault
        })?;
        match player.read(&line)?.unreadable {
            Some(error) => Err(NoStart::Call(player.adapter.tidy(&error))),
            None => Ok(Box::new(player)),
        }
    }

    /// A setup may fail with only one of the marks.
    fn absence(&self, game: &NewGame) -> Option<NoStart> {
        let other = NewGame { mark: game.mark.other(), ..*game };
        self.start(game).err().filter(|_| self.terms.setup.is_none() || self.start(&other).is_err())
    }
}

impl CalledPlayer {
    fn read(&self, line: &str) -> Result<Reply, Fault> {
        let reply: Reply =
            serde_json::from_str(line).map_err(|_| crash("Its answer was garbled."))?;
        if let Some(error) = &reply.error {
            let failed = self.adapter.failed.iter().take(3);
            let notes: String = failed.map(|note| format!(". As it loaded, {note}")).collect();
            return Err(crash(self.adapter.tidy(error) + &notes));
        }
        match &reply.illegal {
            Some(detail) => Err(Fault::new(FaultKind::IllegalMove, self.adapter.tidy(detail))),
            None => Ok(reply),
        }
    }

    /// A sentence on the innermost of the author's lines in the traceback that follows a flag.
    fn whereabouts(&mut self) -> String {
        let deadline = Instant::now() + TRACEBACK_TIME;
        let lines = std::iter::from_fn(|| self.child.line_by(deadline).ok()?).take(1000);
        // The main thread comes last, and its frames end at the call.
        let mut place = None;
        for line in lines.take_while(|line| !line.contains("\"the call\"")) {
            place = place.filter(|_| !line.starts_with("Thread")).or_else(|| own_place(&line));
        }
        place.map(|place| format!(" It was at {}.", self.adapter.tidy(&place))).unwrap_or_default()
    }
}

impl Player for CalledPlayer {
    fn play(&mut self, turn: &Turn, on_delay: &mut dyn FnMut()) -> Result<(Cell, Duration), Fault> {
        let request = json!({
            "op": "move", "board": letters(turn.position.board()), "moves": indices(turn.moves),
            "time_left": turn.time_left.as_secs_f64(), "limit": turn.limit.as_secs_f64(),
        });
        on_delay();
        let started = Instant::now();
        self.child.say(request.to_string());
        self.child.processes().set_paused(false);
        let line = self.child.line_by(started + turn.limit)?;
        let Some(line) = line.filter(|line| !line.starts_with("Timeout")) else {
            return Err(turn.flag(&self.whereabouts()));
        };
        let taken = started.elapsed();
        Ok((on_board(self.read(&line)?.cell, turn.position.variant())?, taken))
    }

    fn pause(&mut self) {
        self.child.processes().set_paused(true);
    }
}

fn on_board(index: Option<usize>, variant: Variant) -> Result<Cell, Fault> {
    let index = index.filter(|&index| index < variant.area());
    index.map(Cell::from_index).ok_or_else(|| crash("Its answer was garbled."))
}

fn letters(board: &Board) -> String {
    board.variant().cells().map(|cell| board.letter(cell)).collect()
}

fn indices(moves: &[Cell]) -> Vec<usize> {
    moves.iter().map(|cell| cell.index()).collect()
}

/// `bot.py line 3` for `File "/tmp/bot.py", line 3 in pick`, unless the file is a library's.
fn own_place(frame: &str) -> Option<String> {
    let (file, rest) = frame.trim().strip_prefix("File \"")?.split_once("\", line ")?;
    let signs = ["/tictactell_adapter/", "/lib/python", "/lib64/python", "-packages/", "<"];
    let (name, line) = (file.rsplit('/').next()?, rest.split(' ').next()?);
    (!signs.iter().any(|sign| file.contains(sign))).then(|| format!("{name} line {line}"))
}
