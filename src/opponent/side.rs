use std::{sync::Arc, time::Duration};

use super::{Computer, Explanation};
use crate::{
    board::Mark,
    engine::{Engine, Limits, StopSignal},
    game::{Cause, Game},
};

/// Whom a game is played against. The seed and the time also serve its hints.
#[derive(Clone, Debug)]
pub struct Opponent {
    /// `None` between two people.
    pub computer: Option<Arc<Computer>>,
    pub seed: u32,
    pub think_ms: u16,
}

impl Opponent {
    pub const HUMAN: &str = "human";
    pub const DEFAULT_THINK_MS: u16 = 200;

    pub fn name(&self) -> &str {
        self.computer.as_deref().map_or(Self::HUMAN, Computer::name)
    }

    pub fn limits(&self) -> Limits {
        let time = Some(Duration::from_millis(self.think_ms.into()));
        Limits { time, seed: self.seed, ..Limits::default() }
    }

    /// Whether [`Self::reply`] takes no longer than a request should.
    pub fn replies_quickly(&self, game: &Game) -> bool {
        let replier = self.computer.as_ref().filter(|_| game.awaits_reply());
        replier.is_none_or(|computer| computer.is_quick(game.variant()))
    }

    /// Lets the computer move, if it is its turn.
    pub fn reply(&self, game: &mut Game, engine: &mut Engine, stop: &StopSignal) {
        if let Some(computer) = &self.computer
            && game.awaits_reply()
            && let Some(choice) = computer.choose(game.position(), &self.limits(), engine, stop)
        {
            game.reply(choice.played).expect("the computer chooses among the legal moves");
        }
    }

    /// Why the computer made move number `ply`, counted from 0, if it chose that move.
    pub fn explain(&self, game: &Game, ply: usize) -> Option<Explanation<'_>> {
        let computer = self.computer.as_deref()?;
        let played = game.history().get(ply).filter(|played| played.cause != Cause::Given)?;
        Some(Explanation::new(computer, &game.board_before(ply), Mark::at_ply(ply), played))
    }

    /// The last move, if the computer chose it.
    pub fn last_reply(&self, game: &Game) -> Option<Explanation<'_>> {
        self.explain(game, game.history().len().checked_sub(1)?)
    }
}
