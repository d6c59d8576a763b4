//! One game on the server, from its challenge to its end.

use std::{sync::mpsc::Receiver, time::Duration};

use board::{Cell, Mark, Position};
use serde_json::{Value, json};
use ureq::http::StatusCode;

use super::{OnlineBot, game_view::GameView, server::Failure};
use crate::bot::{MOVE_TIME, NewGame, NoStart, Player, TimeLimit, Turn};

/// With no clock, a bot that is this late is taken to hang.
const OVERRUN: Duration = Duration::from_secs(60);
/// What a bot is not told of its clock, so that its move has time to reach the server.
const LAG: Duration = Duration::from_millis(300);
/// With `--move-time` and a clock, a move has at most this fraction of what is left.
const MOVES_TO_GO: u32 = 16;
/// An opponent with no clock who is away so long no longer keeps a challenge waiting.
const IDLE: Duration = Duration::from_secs(300);

pub enum News {
    Changed(Box<GameView>),
    /// It may have changed unseen.
    Unknown,
}

pub struct Table<'a> {
    online: &'a OnlineBot,
    game: GameView,
    mark: Mark,
    title: String,
    player: Option<Box<dyn Player + 'a>>,
    /// The moves as the player last left them, with its own.
    known: Vec<Cell>,
}

/// Why a table stops before its game has ended.
enum Stop {
    /// The bot cannot play on, for this reason.
    Fault(String),
    Server(Failure),
}

impl News {
    pub fn into_game(self) -> Option<GameView> {
        if let Self::Changed(game) = self { Some(*game) } else { None }
    }
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Server(failure)
    }
}

impl<'a> Table<'a> {
    /// The error is one that no game could get past.
    pub fn play(
        online: &'a OnlineBot,
        game: GameView,
        news: &Receiver<News>,
    ) -> Result<(), Failure> {
        let Some(mark) = game.you else { return Ok(()) };
        let mut table =
            Self { online, title: game.title(), game, mark, player: None, known: Vec::new() };
        let outcome = match table.play_on(news) {
            Ok(()) => Ok(()),
            Err(Stop::Fault(detail)) => table.give_up(&detail),
            Err(Stop::Server(failure)) => Err(failure),
        };
        match outcome {
            Err(failure @ Failure::Refused { .. }) => {
                table.log("Left", &format!(". {failure}"));
                Ok(())
            }
            outcome => outcome,
        }
    }

    fn play_on(&mut self, news: &Receiver<News>) -> Result<(), Stop> {
        // It loads before it accepts, while no clock runs.
        self.prepare()?;
        if self.game.is_waiting() {
            self.game = self.online.server.act(self.game.id, "join", None)?;
        }
        self.log("Playing", &format!(", as {}.", self.mark));
        while let Some(turn) = self.game.turn {
            if turn == self.mark {
                let cell = self.choose()?;
                self.act("moves", json!({"cell": cell, "version": self.game.version}))?;
                continue;
            }
            self.player.iter_mut().for_each(|player| player.pause());
            match news.recv_timeout(IDLE) {
                Ok(News::Changed(game)) if game.version >= self.game.version => self.game = *game,
                Err(_) if self.game.clock.is_none() => return Ok(()),
                // An older version is an overtaken event, or else a store that has lost a move.
                _ => self.game = self.online.server.game(self.game.id)?,
            }
        }
        self.log(self.result(), ".");
        Ok(())
    }

    /// To stand before the game's title.
    fn result(&self) -> &'static str {
        match (self.game.winner, self.game.ended_by.as_deref()) {
            (Some(winner), _) if winner == self.mark => "Won",
            (Some(_), Some("resignation")) => "Resigned",
            (Some(_), _) => "Lost",
            (None, Some("decline")) => "Declined",
            (None, _) if self.game.status == "draw" => "Drew",
            (None, _) => "Aborted",
        }
    }

    /// Gives the moves and the position, with a player that has seen no other game than theirs.
    fn prepare(&mut self) -> Result<(Vec<Cell>, Position), Stop> {
        let unplayable = || Failure::Unreadable("it has a game that cannot be played".into());
        let (moves, position) = self.game.replay().ok_or_else(unplayable)?;
        if self.player.is_none() || !moves.starts_with(&self.known) {
            let (variant, seed) = (position.variant(), self.game.id.as_fields().0);
            let game = NewGame { mark: self.mark, variant, moves: &moves, time: self.time(), seed };
            let fault = |absence: NoStart| Stop::Fault(absence.detail().into());
            self.player = Some(self.online.bot.start(&game).map_err(fault)?);
            self.known.clone_from(&moves);
        }
        Ok((moves, position))
    }

    fn time(&self) -> TimeLimit {
        match (self.online.move_time, self.game.clock) {
            (None, Some(clock)) => TimeLimit::Clock {
                initial: Duration::from_millis(clock.initial_ms),
                increment: Duration::from_millis(clock.increment_ms),
            },
            (time, _) => TimeLimit::PerMove(time.unwrap_or(MOVE_TIME)),
        }
    }

    fn choose(&mut self) -> Result<Cell, Stop> {
        let (moves, position) = self.prepare()?;
        let usable = |left: Duration| left - LAG.min(left / 2);
        let (time_left, limit) = match (self.time(), self.game.time_left(self.mark)) {
            (time, None) => (time.initial(), time.initial() + OVERRUN),
            (TimeLimit::Clock { .. }, Some([own, limit])) => (usable(own.min(limit)), limit),
            (TimeLimit::PerMove(time), Some([own, limit])) => {
                (time.min(usable(own.min(limit)) / MOVES_TO_GO), limit)
            }
        };
        // A little late, so that it is the server that calls the flag.
        let turn = Turn { position: &position, moves: &moves, time_left, limit: limit + LAG };
        let player = self.player.as_mut().expect("it has just been prepared");
        let (cell, _) =
            player.play(&turn, &mut || {}).map_err(|fault| Stop::Fault(fault.detail))?;
        if let Err(illegal) = position.after(&[cell]) {
            return Err(Stop::Fault(format!(
                "It chose {}, but {illegal}.",
                cell.square(position.variant())
            )));
        }
        self.known = [moves, vec![cell]].concat();
        Ok(cell)
    }

    /// If the game has moved on meanwhile, it is read again.
    fn act(&mut self, action: &str, body: Value) -> Result<(), Failure> {
        let (server, GameView { id, version, .. }) = (&self.online.server, &self.game);
        self.game = match server.act(*id, action, Some(body)) {
            Err(refusal @ Failure::Refused { status: StatusCode::CONFLICT, .. }) => {
                Some(server.game(*id)?).filter(|now| now.version != *version).ok_or(refusal)?
            }
            answer => answer?,
        };
        Ok(())
    }

    fn give_up(&mut self, why: &str) -> Result<(), Failure> {
        self.act(if self.game.is_waiting() { "decline" } else { "resign" }, json!({}))?;
        self.log(self.result(), &format!(". {why}"));
        Ok(())
    }

    fn log(&self, verb: &str, rest: &str) {
        (self.online.log)(&format!("{verb} {}{rest}", self.title));
    }
}
