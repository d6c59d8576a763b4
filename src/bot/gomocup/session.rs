//! One engine in one game.

use std::{
    fmt::Write,
    thread,
    time::{Duration, Instant},
};

use board::{Cell, Variant, WinRule};
use text::one_line;
use workshop::{Fault, FaultKind};

use super::{EngineBot, reply::Reply};
use crate::bot::{NewGame, Player, TimeLimit, Turn, adapter::crash, child::Child};

/// Gomocup's own limit. The sandbox's is higher.
const MAX_MEMORY: u128 = 350 << 20;
const NO_LIMIT_MS: u128 = i32::MAX as u128;
/// An answer within this is not worth pausing the opponent for.
const PROMPT: Duration = Duration::from_millis(1);
/// For the `OK` of an engine that has first said `ERROR`, and for any `RESTART`.
const SECOND_THOUGHTS: Duration = Duration::from_secs(1);
/// Longer than the naps that an engine takes between commands. Rapfi's are a millisecond each.
const QUIET: Duration = Duration::from_millis(12);
/// For an engine to come to rest after a move.
const SETTLING: Duration = Duration::from_millis(200);
const ENDING: Duration = Duration::from_millis(100);
/// So many lines are still read after a deadline, if they are already waiting.
const MAX_LATE_LINES: usize = 200;
const MAX_QUOTED: usize = 200;

pub struct Session<'a> {
    bot: &'a EngineBot,
    /// Taken when the game ends.
    child: Option<Child>,
    time: TimeLimit,
    /// The moves on the engine's own board.
    known: Vec<Cell>,
    /// Halved whenever it runs out, since an engine that ponders never comes to rest.
    patience: Duration,
    /// Its last line since it was asked that was neither an answer nor a remark.
    stray: Option<(Reply, String)>,
    /// Whether it has answered all that it was asked.
    is_sound: bool,
}

impl<'a> Session<'a> {
    pub fn start(bot: &'a EngineBot, child: Child, game: &NewGame) -> Result<Self, Fault> {
        let command = match (game.variant.width(), game.variant.height()) {
            (width, height) if width == height => format!("START {width}"),
            (width, height) => format!("RECTSTART {width},{height}"),
        };
        let mut session = Self::new(bot, child, game);
        session.begin(&command, bot.terms.timeout, game)?;
        session.await_preparation();
        Ok(session)
    }

    pub fn restart(bot: &'a EngineBot, child: Child, game: &NewGame) -> Result<Self, Fault> {
        let mut session = Self::new(bot, child, game);
        session.wake();
        session.begin("RESTART", SECOND_THOUGHTS, game)?;
        Ok(session)
    }

    fn new(bot: &'a EngineBot, child: Child, game: &NewGame) -> Self {
        let (child, known) = (Some(child), Vec::new());
        Self {
            bot,
            child,
            time: game.time,
            known,
            patience: SETTLING,
            stray: None,
            is_sound: false,
        }
    }

    fn child(&mut self) -> &mut Child {
        self.child.as_mut().expect("it is there until the session is dropped")
    }

    fn begin(&mut self, command: &str, timeout: Duration, game: &NewGame) -> Result<(), Fault> {
        self.child().say(command.into());
        let is_answer = |reply| matches!(reply, Reply::Ok | Reply::Refusal);
        let mut answer = self.hear(Instant::now() + timeout, is_answer)?;
        if answer == Some(Reply::Refusal) && command != "RESTART" {
            answer = self.hear(Instant::now() + SECOND_THOUGHTS, |reply| reply == Reply::Ok)?;
        }
        if answer != Some(Reply::Ok) {
            return Err(crash(format!(
                "It did not answer {command} with OK.{}",
                self.last_words()
            )));
        }
        let rule = match game.variant.rule() {
            WinRule::Freestyle => 0,
            WinRule::Exact => 1,
            WinRule::Renju => 4,
        };
        let turn = game.time.initial().as_millis();
        let whole = if matches!(game.time, TimeLimit::Clock { .. }) { turn } else { 0 };
        let given = &self.bot.terms.info;
        let is_given = |key| given.iter().any(|line| line.split(' ').next() == Some(key));
        let own = [
            ("rule", rule),
            ("timeout_turn", turn),
            ("timeout_match", whole),
            ("max_memory", MAX_MEMORY),
        ];
        let own = own.into_iter().filter(|&(key, _)| !is_given(key));
        let lines = own.map(|(key, value)| format!("{key} {value}")).chain(given.iter().cloned());
        self.child().say(Vec::from_iter(lines.map(|line| format!("INFO {line}"))).join("\n"));
        self.is_sound = true;
        Ok(())
    }

    /// An engine that searches on another thread may print its move before it is ready for more, and
    /// drop what comes too soon, as Rapfi does. So it is left to come to rest, off the clock.
    fn wake(&mut self) {
        self.child().processes().set_paused(false);
        if self.child().processes().has_threads()
            && !wait_until(self.patience, || !self.child().processes().is_busy())
        {
            self.patience /= 2;
        }
    }

    /// `INFO` has no answer, yet may have an engine clear a large table, on threads that it starts for
    /// that.
    fn await_preparation(&mut self) {
        let (patience, mut last_busy) = (*self.bot.preparing.lock(), Instant::now());
        let is_ready = wait_until(patience, || {
            let (mut processes, now) = (self.child().processes(), Instant::now());
            processes.find_threads();
            if processes.is_busy() {
                last_busy = Instant::now();
                return false;
            }
            !processes.has_threads() || now - last_busy >= QUIET
        });
        if !is_ready {
            *self.bot.preparing.lock() = patience / 2;
        }
    }

    /// The next reply that is wanted, if one comes by `deadline`.
    fn hear(
        &mut self,
        deadline: Instant,
        is_wanted: impl Fn(Reply) -> bool,
    ) -> Result<Option<Reply>, Fault> {
        let mut late_lines = 0;
        while late_lines < MAX_LATE_LINES {
            let line = match self.child().line_by(deadline) {
                Ok(Some(line)) => line,
                Ok(None) => break,
                Err(fault) => return Err(crash(fault.detail + &self.last_words())),
            };
            let reply = Reply::parse(&line);
            if matches!(reply, Reply::Refusal | Reply::Other) {
                self.stray = Some((reply, one_line(&line, MAX_QUOTED)));
            }
            if is_wanted(reply) {
                return Ok(Some(reply));
            }
            late_lines += usize::from(Instant::now() > deadline);
        }
        Ok(None)
    }

    fn last_words(&self) -> String {
        let quoted = |(_, line): &(_, String)| format!(" Its last line was \"{line}\".");
        self.stray.as_ref().map(quoted).unwrap_or_default()
    }

    fn question(&mut self, turn: &Turn) -> String {
        let left = turn.time_left.as_millis();
        let mut text = match &mut self.time {
            TimeLimit::Clock { .. } => format!("INFO time_left {left}\n"),
            TimeLimit::PerMove(told) if *told == turn.time_left => {
                format!("INFO time_left {NO_LIMIT_MS}\n")
            }
            TimeLimit::PerMove(told) => {
                *told = turn.time_left;
                format!("INFO timeout_turn {left}\nINFO time_left {NO_LIMIT_MS}\n")
            }
        };
        let place = |cell| turn.position.variant().locate(cell);
        match turn.moves.strip_prefix(&self.known[..]) {
            Some([]) if turn.moves.is_empty() => text += "BEGIN",
            Some(&[reply]) => {
                let (x, y) = place(reply);
                write!(text, "TURN {x},{y}").ok();
            }
            _ => {
                text += "BOARD\n";
                for (ply, &cell) in turn.moves.iter().enumerate() {
                    let (x, y) = place(cell);
                    writeln!(text, "{x},{y},{}", 1 + (turn.moves.len() - ply) % 2).ok();
                }
                text += "DONE";
            }
        }
        text
    }

    fn answer(&mut self, deadline: Instant) -> Result<Option<[i64; 2]>, Fault> {
        match self.hear(deadline, |reply| matches!(reply, Reply::Move(_) | Reply::Suggest(_)))? {
            Some(Reply::Move(place)) => Ok(Some(place)),
            Some(Reply::Suggest([x, y])) => {
                // It answers this with the move.
                self.child().say(format!("PLAY {x},{y}"));
                let echo = self.hear(deadline + SECOND_THOUGHTS, |it| it == Reply::Move([x, y]))?;
                Ok(echo.map(|_| [x, y]))
            }
            _ => Ok(None),
        }
    }
}

impl Player for Session<'_> {
    fn play(&mut self, turn: &Turn, on_delay: &mut dyn FnMut()) -> Result<(Cell, Duration), Fault> {
        let question = self.question(turn);
        (self.is_sound, self.stray) = (false, None);
        self.wake();
        let started = Instant::now();
        self.child().say(question);
        let mut answer = self.answer(started + PROMPT.min(turn.limit))?;
        if answer.is_none() {
            on_delay();
            answer = self.answer(started + turn.limit)?;
        }
        let taken = started.elapsed();
        let cell = match (answer, &self.stray) {
            (Some(place), _) => on_board(place, turn.position.variant())?,
            (None, Some((Reply::Refusal, line))) => {
                return Err(crash(format!("It gave no move, but said \"{line}\".")));
            }
            (None, _) => return Err(turn.flag(&self.last_words())),
        };
        self.is_sound = turn.position.board().get(cell).is_none();
        self.known.clear();
        self.known.extend(turn.moves.iter().chain([&cell]));
        Ok((cell, taken))
    }

    fn pause(&mut self) {
        self.child().processes().set_paused(true);
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        if self.is_sound && self.bot.terms.is_kept {
            self.pause();
            self.bot.idle.lock().extend(self.child.take());
        } else if self.is_sound {
            self.child().say("END".into());
            self.child().processes().set_paused(false);
            self.hear(Instant::now() + ENDING, |_| false).ok();
        }
    }
}

/// Whether that came to hold in time.
fn wait_until(patience: Duration, mut holds: impl FnMut() -> bool) -> bool {
    let started = Instant::now();
    while !holds() {
        match started.elapsed() {
            waited if waited >= patience => return false,
            waited if waited < PROMPT / 10 => thread::yield_now(),
            waited => thread::sleep((waited / 2).min(QUIET / 3)),
        }
    }
    true
}

fn on_board([x, y]: [i64; 2], variant: Variant) -> Result<Cell, Fault> {
    let cell = x.try_into().ok().zip(y.try_into().ok()).and_then(|(x, y)| variant.cell_at(x, y));
    let detail = || format!("It chose {x},{y}, which is off the board.");
    cell.ok_or_else(|| Fault::new(FaultKind::IllegalMove, detail()))
}
