//! Games between levels and built-in rulebooks.

use std::{
    error::Error,
    sync::Arc,
    time::{Duration, Instant},
};

use board::{Cell, Mark, Position, Variant};
use engine::{Engine, Level, Limits, StopSignal, Weights, selfplay::Trainee};
use pattern::{Rulebook, format::built_in};
use random::SplitMix64;

enum Contestant {
    Level(Level),
    Rulebook(Arc<Rulebook>),
}

impl Contestant {
    /// A level's number, or a built-in rulebook's name.
    fn named(name: &str, variant: Variant) -> Result<Self, Box<dyn Error>> {
        match built_in::get(name) {
            Some(rulebook) if rulebook.boards.include(variant) => Ok(Self::Rulebook(rulebook)),
            Some(_) => Err(format!("{name} does not play {variant}").into()),
            None => Ok(Self::Level(name.parse()?)),
        }
    }

    fn choose(&self, position: &Position, seed: u32, engine: &mut Engine) -> Option<Cell> {
        match self {
            Self::Rulebook(rulebook) => Some(rulebook.decide(position, seed)?.cell),
            &Self::Level(level) => {
                let limits = Limits { level: Some(level), seed, ..Limits::default() };
                let stop = StopSignal::default();
                Some(engine.search(position, &limits, &stop)?.cell)
            }
        }
    }
}

/// Two contestants on one board.
pub struct Pairing {
    variant: Variant,
    contestants: [Contestant; 2],
    /// What finds the openings, if games have them.
    judge: Option<Trainee>,
}

/// How one game went for the first contestant.
pub struct PairingResult {
    /// 1, a half or 0.
    pub points: f64,
    pub move_times: Vec<Duration>,
}

impl Pairing {
    /// With `has_openings`, games begin from a few random stones that the engine finds even.
    pub fn new(
        variant: &str,
        names: [&str; 2],
        has_openings: bool,
    ) -> Result<Self, Box<dyn Error>> {
        let variant = variant.parse()?;
        if has_openings && ![Variant::GOMOKU, Variant::RENJU].contains(&variant) {
            return Err("openings are for gomoku and renju only".into());
        }
        let judge = has_openings.then(|| Trainee::new(variant, &Weights::shipped(variant)));
        let [first, second] = names.map(|name| Contestant::named(name, variant));
        Ok(Self { variant, contestants: [first?, second?], judge })
    }

    /// Games 0 and 1 share an opening and swap the colours, as do 2 and 3, and so on.
    pub fn play(&self, number: u32) -> PairingResult {
        let mut position = match &self.judge {
            Some(judge) => judge.opening(&mut SplitMix64::new((number / 2).into())).0,
            None => Position::start(self.variant),
        };
        let first = Mark::at_ply(number as usize);
        let (mut engine, mut move_times) = (Engine::default(), Vec::new());
        while let Some(turn) = position.turn() {
            let (contestant, started) =
                (&self.contestants[usize::from(turn != first)], Instant::now());
            let cell = contestant.choose(&position, number, &mut engine);
            move_times.extend((turn == first).then(|| started.elapsed()));
            position.play(cell.expect("an unfinished game has a move")).expect("moves are legal");
        }
        let points = position.winner().map_or(0.5, |winner| f64::from(winner == first));
        PairingResult { points, move_times }
    }
}
