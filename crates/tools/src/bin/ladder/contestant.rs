//! A level or a built-in rulebook.

use std::{error::Error, sync::Arc};

use board::{Cell, Position, Variant};
use engine::{Engine, Level, Limits, StopSignal};
use pattern::{Rulebook, format::built_in};

pub enum Contestant {
    Level(Level),
    Rulebook(Arc<Rulebook>),
}

impl Contestant {
    /// A level's number, or a built-in rulebook's name.
    pub fn named(name: &str, variant: Variant) -> Result<Self, Box<dyn Error>> {
        match built_in::get(name) {
            Some(rulebook) if rulebook.boards.include(variant) => Ok(Self::Rulebook(rulebook)),
            Some(_) => Err(format!("{name} does not play {variant}").into()),
            None => Ok(Self::Level(name.parse()?)),
        }
    }

    pub fn choose(&self, position: &Position, seed: u32, engine: &mut Engine) -> Option<Cell> {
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
