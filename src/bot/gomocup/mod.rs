//! The manager's side of the Gomocup protocol.

mod command;
mod reply;
mod session;

use std::{
    io::ErrorKind::{NotADirectory, NotFound, PermissionDenied},
    time::Duration,
};

pub use command::EngineCommand;
use parking_lot::Mutex;
use session::Session;
use text::path_name;

use super::{Bot, Confinement, NewGame, NoStart, Player, child::Child, sandbox::Sandbox};

/// `ENOEXEC`, as for a student's Windows build. It has no `ErrorKind`.
const NOT_A_PROGRAM: i32 = 8;
const PREPARING: Duration = Duration::from_secs(8);

#[derive(Clone)]
pub struct EngineTerms {
    /// Each is sent after `INFO` before every game, in place of the referee's own for that key.
    pub info: Vec<String>,
    /// Whether a process goes on to another game, after `RESTART`.
    pub is_kept: bool,
    /// For its `OK`.
    pub timeout: Duration,
    pub confinement: Confinement,
}

pub struct EngineBot {
    command: EngineCommand,
    terms: EngineTerms,
    /// The paused processes that are kept for another game on the same board.
    idle: Mutex<Vec<Child>>,
    /// How long it may prepare for a game. Halved whenever that runs out, since some never rest.
    preparing: Mutex<Duration>,
}

impl EngineBot {
    pub fn new(command: EngineCommand, terms: EngineTerms) -> Self {
        Self { command, terms, idle: Mutex::default(), preparing: PREPARING.into() }
    }

    fn spawn(&self) -> Result<Child, NoStart> {
        let mut sandbox = Sandbox::new(Some(&self.command.own), &self.terms.confinement)
            .map_err(NoStart::System)?;
        self.command.files.iter().for_each(|file| sandbox.allow_read(file));
        Child::start(&self.command.to_command(), &sandbox).map_err(|error| {
            let detail = format!("Cannot start `{}`: {error}.", path_name(self.command.program()));
            let is_misnamed = matches!(error.kind(), NotFound | NotADirectory | PermissionDenied);
            if is_misnamed || error.raw_os_error() == Some(NOT_A_PROGRAM) {
                NoStart::crash(detail)
            } else {
                NoStart::System(detail)
            }
        })
    }
}

impl Bot for EngineBot {
    fn start(&self, game: &NewGame) -> Result<Box<dyn Player + '_>, NoStart> {
        let kept = self.idle.lock().pop();
        Ok(Box::new(match kept.and_then(|child| Session::restart(self, child, game).ok()) {
            Some(session) => session,
            None => Session::start(self, self.spawn()?, game)?,
        }))
    }
}
