//! One rule as people write it, in whatever language or layout it was found.
//!
//! `word` makes tokens, `raw` groups them, `cell_counts` tells a rule from a board or a scrap of
//! code, and `reading` finds each way to read it. `disambiguate` then chooses among the readings by
//! what the whole list shows.

pub mod alphabet;
pub mod cause;
pub mod cell_counts;
pub mod disambiguate;
pub mod key;
pub mod parsed;
pub mod raw;
mod reading;
pub mod token;
pub mod word;
