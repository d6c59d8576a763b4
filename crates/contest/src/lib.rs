//! Who plays whom from which opening, and what the results show. It plays no game itself.
//!
//! Each opening is played with both colours, and the two games are alike in their luck. So all the
//! statistics count such pairs of games.

mod cholesky;
mod openings;
mod ratings;
mod schedule;
mod scores;
#[cfg(test)]
mod simulations;
mod sprt;

pub use self::{
    openings::{InvalidOpenings, Openings},
    ratings::{Rating, ratings},
    schedule::{Fixture, Schedule},
    scores::PairScores,
    sprt::{InvalidSprt, Sprt},
};
