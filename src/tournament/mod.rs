//! A tournament of bots: the referee, the games on disk, and what each reader is told of them.

mod baseline;
mod clock;
mod director;
mod entrant;
mod folder;
mod journal;
mod mistake;
mod played_game;
mod referee;
pub mod report;
mod tally;

use std::time::Duration;

use board::Variant;
use contest::{Openings, Schedule, Sprt};

pub use self::{
    baseline::Baseline,
    director::Observer,
    entrant::Entrant,
    folder::{OutFolder, Settings},
    tally::Tally,
};
use crate::bot::TimeLimit;

/// All that decides the games.
pub struct Tournament {
    /// As the schedule numbers them, with the baselines last.
    pub entrants: Vec<Entrant>,
    pub schedule: Schedule,
    pub variant: Variant,
    pub openings: Openings,
    pub time: TimeLimit,
    /// How late a move may be, since no bot can know how long the pipe and the scheduler will take.
    pub grace: Duration,
    pub seed: u64,
    /// For two entrants, of whom the first is on trial.
    pub sprt: Option<Sprt>,
}
