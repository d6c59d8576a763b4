//! One of our own opponents as an entrant.

use std::{
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use board::{Cell, Variant};
use engine::{Engine, Level, Limits, StopSignal};
use text::{excerpt, one_line, path_name};
use workshop::Fault;

use super::Entrant;
use crate::{
    bot::{Bot, NewGame, NoStart, Player, TimeLimit, Turn},
    opponent::{Computer, Method, Roster, read_rulebook},
};

/// On a clock, `search` spends this fraction of what is left on a move.
const MOVES_TO_GO: u32 = 16;
const MAX_NAME: usize = 100;

/// It runs in this process, and its flag never falls, so that a busy machine gives nobody a pass.
pub struct Baseline {
    name: String,
    computer: Arc<Computer>,
    level: Option<Level>,
}

struct BaselinePlayer<'a> {
    baseline: &'a Baseline,
    engine: Engine,
    time: TimeLimit,
    seed: u32,
}

impl Baseline {
    /// `name` is an opponent's or a level's, or else it is the rulebook at `path`.
    pub fn find(
        name: &str,
        path: &Path,
        variant: Variant,
        roster: &Roster,
    ) -> Result<Self, String> {
        let known = name.trim().to_lowercase();
        let level = known.strip_prefix("level").and_then(|number| number.parse().ok());
        let choices = || format!("{}, level1 to level8", roster.choices(variant));
        let (name, computer) = match (level, roster.computer(&known, variant)) {
            (Some(level), _) => (format!("level{level}"), roster.searcher(variant)),
            (None, Some(computer)) => (known, computer),
            (None, None) if path.is_file() => {
                let rulebook =
                    read_rulebook(path).map_err(|why| format!("{}: {why}", path_name(path)))?;
                let name =
                    one_line(&path.file_stem().unwrap_or_default().to_string_lossy(), MAX_NAME);
                (name.clone(), Arc::new(Computer::new(Method::Rules, &name, rulebook.into())))
            }
            (None, None) => {
                let name = excerpt(name);
                return Err(format!(
                    "There is no baseline \"{name}\". Give {}, or a file.",
                    choices()
                ));
            }
        };
        if computer.method == Method::Rules && !computer.rulebook.boards.include(variant) {
            return Err(format!("`{name}` does not play {variant}. These do: {}.", choices()));
        }
        Ok(Self { name, computer, level })
    }

    /// Changes with its rules.
    pub fn digest(&self) -> String {
        self.computer.rulebook_id().to_string()
    }
}

impl From<Baseline> for Entrant {
    fn from(baseline: Baseline) -> Self {
        Self { is_baseline: true, ..Self::named(&baseline.name.clone(), Box::new(baseline)) }
    }
}

impl Bot for Baseline {
    fn start(&self, game: &NewGame) -> Result<Box<dyn Player + '_>, NoStart> {
        let (time, seed) = (game.time, game.seed);
        Ok(Box::new(BaselinePlayer { baseline: self, engine: Engine::default(), time, seed }))
    }
}

impl Player for BaselinePlayer<'_> {
    fn play(&mut self, turn: &Turn, on_delay: &mut dyn FnMut()) -> Result<(Cell, Duration), Fault> {
        on_delay();
        let time = match self.time {
            TimeLimit::PerMove(_) => turn.time_left,
            TimeLimit::Clock { .. } => turn.time_left / MOVES_TO_GO,
        };
        let (Baseline { computer, level, .. }, started) = (self.baseline, Instant::now());
        let limits =
            Limits { time: Some(time), level: *level, seed: self.seed, ..Limits::default() };
        let chosen =
            computer.choose(turn.position, &limits, &mut self.engine, &StopSignal::default());
        Ok((chosen.expect("an unfinished game has a move").played.cell, started.elapsed()))
    }

    fn pause(&mut self) {}
}
