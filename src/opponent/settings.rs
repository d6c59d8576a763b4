use std::{sync::Arc, time::Duration};

use board::Position;
use engine::{Engine, Level, Limits, StopSignal};
use game::{Cause, Game, Opening, SearchSummary, Swap2, Swap2Choice, Swap2Step};

use super::{
    Computer, Effect, Explanation, Inquiry, PuzzleProgress, Roster,
    swap2::{self, Swap2Answer},
};

/// How the computer plays in a game, and how it gives hints.
#[derive(Clone, Debug)]
pub struct ComputerSettings {
    /// `None` between two people.
    pub opponent: Option<Arc<Computer>>,
    pub seed: u32,
    pub think_ms: u16,
    /// `None` is full strength.
    pub level: Option<Level>,
}

impl ComputerSettings {
    pub const HUMAN: &str = "human";
    pub const DEFAULT_THINK_MS: u16 = 200;

    /// As a game's `opponent`.
    pub fn opponent_name(&self) -> &str {
        self.opponent.as_deref().map_or(Self::HUMAN, Computer::name)
    }

    pub fn limits(&self) -> Limits {
        let time = Some(Duration::from_millis(self.think_ms.into()));
        Limits { time, level: self.level, seed: self.seed, ..Limits::default() }
    }

    /// Who gives hints: the board's default opponent, or in a puzzle whoever knows its goal.
    pub fn adviser(&self, game: &Game, roster: &Roster) -> Arc<Computer> {
        let defender = self.opponent.clone().filter(|computer| computer.puzzle().is_some());
        defender.unwrap_or_else(|| roster.default_for(game.position()))
    }

    /// A hint is at full strength, whatever the level.
    pub fn hint(&self) -> Inquiry {
        Inquiry { limits: Limits { level: None, ..self.limits() }, ..Inquiry::default() }
    }

    pub fn puzzle(&self, game: &Game) -> Option<PuzzleProgress> {
        Some(self.opponent.as_ref()?.puzzle()?.progress(game))
    }

    /// Whether [`Self::reply`] takes no longer than a request should.
    pub fn replies_quickly(&self, game: &Game) -> bool {
        self.opponent.as_ref().is_none_or(|computer| computer.is_quick(game.variant()))
    }

    /// Lets the computer act for as long as it is its turn. In Swap2 that can be twice running.
    pub fn reply(&self, game: &mut Game, engine: &mut Engine, stop: &StopSignal) {
        let (Some(computer), mut limits) = (&self.opponent, self.limits()) else { return };
        if let Some((clock, own)) = game.clock().zip(game.actor()) {
            limits.time = limits.time.map(|time| time.min(clock.left[own as usize] / 16));
        }
        if game.swap2_step().is_some() {
            // It may judge the stones, look for two more, and then move.
            limits.time = limits.time.map(|time| time / 3);
        }
        while game.awaits_reply() {
            let position = game.position();
            let outcome = match game.swap2_step() {
                Some(Swap2Step::Stone { .. }) => swap2::open(game.variant(), &limits, engine, stop)
                    .map(|stones| stones.into_iter().try_for_each(|stone| game.reply(stone))),
                Some(Swap2Step::Choice { may_place, .. }) => {
                    swap2::answer(position, may_place, &limits, engine, stop).map(|answer| {
                        match answer {
                            Swap2Answer::Take(mark, expects) => {
                                game.reply_with_choice(Swap2Choice::Take(mark), Some(expects))
                            }
                            Swap2Answer::Place(stones) => {
                                game.reply_with_choice(Swap2Choice::Place, None)?;
                                stones.into_iter().try_for_each(|stone| game.reply(stone))
                            }
                        }
                    })
                }
                None => computer
                    .choose(position, &limits, engine, stop)
                    .map(|chosen| game.reply(chosen.played)),
            };
            outcome
                .and_then(Result::ok)
                .expect("the computer has a legal reply in an unfinished game");
        }
    }

    /// Why the computer placed a Swap2 opening's stones or took its mark, if it did.
    pub fn explain_opening(&self, game: &Game) -> Option<String> {
        let own = self.opponent.as_ref().and(game.seats().lone_human())?.other();
        match game.opening() {
            Opening::Swap2(
                Swap2::ChosenAtThree(Some(expects)) | Swap2::ChosenAtFive(Some(expects)),
            ) => Some(match expects.get() {
                100 => format!("The computer took {own}, for which its search proved a win."),
                _ => format!(
                    "The computer took {own}, which its search expects to score {expects}%."
                ),
            }),
            Opening::SWAP2 if self.cause(game, 0).is_some() => {
                let stones = if Engine::has_book(game.variant()) {
                    "three stones from which its own games came out even"
                } else {
                    "the most even three stones that its search found"
                };
                Some(format!("The computer placed {stones}, so that neither mark is a gift."))
            }
            Opening::Swap2(Swap2::Five) if self.cause(game, 3).is_some() => Some(
                "The computer's search found neither mark clearly better, so it added two stones \
                 that keep the game even, and the choice is yours."
                    .into(),
            ),
            _ => None,
        }
    }

    /// Whether the game is a puzzle that is neither solved nor given up.
    pub fn guards_a_solution(&self, game: &Game) -> bool {
        self.puzzle(game).is_some() && !game.status().is_over()
    }

    /// Why the computer made move number `ply`, counted from 0, and what that did.
    pub fn explain(&self, game: &Game, ply: usize) -> Option<Explanation<'_>> {
        let mut told = self.cause(game, ply)?;
        let before = || Position::set_up(game.board_before(ply), told.mark);
        let before = (game.variant().connect() == 5).then(before);
        if self.guards_a_solution(game) {
            let cut =
                |search: Arc<SearchSummary>| SearchSummary { line: [told.cell].into(), ..*search };
            told.search = told.search.take().map(cut).map(Arc::new);
            told.effect = before.and_then(|before| Effect::at_a_glance(&before, told.cell));
        } else {
            told.effect = before.and_then(|before| Effect::of(&before, told.cell));
        }
        Some(told)
    }

    /// What lay behind move number `ply`, if the computer chose it.
    pub fn cause(&self, game: &Game, ply: usize) -> Option<Explanation<'_>> {
        let computer = self.opponent.as_deref()?;
        let played = game.history().get(ply).filter(|played| played.cause != Cause::Given)?;
        Some(Explanation::new(computer, &game.board_before(ply), game.mark_at(ply), played.clone()))
    }

    /// The last move, if the computer chose it.
    pub fn last_reply(&self, game: &Game) -> Option<Explanation<'_>> {
        self.explain(game, game.history().len().checked_sub(1)?)
    }
}
