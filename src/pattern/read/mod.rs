//! Turns a file into a rulebook: strictly if it begins with `format: 1`, and else tolerantly.

mod decode;
mod error;
pub(super) mod heading;
mod options;
mod strict;
mod tolerant;

pub use decode::decode;
pub use error::{ReadError, Unreadable};
pub use options::Options;
pub use strict::strict;

use super::Rulebook;

pub const MAX_BYTES: usize = 1 << 20;

/// Reads a file as it was saved. The options should have passed [`Options::check`].
pub fn read(bytes: &[u8], options: &Options) -> Result<Rulebook, Unreadable> {
    let text = decode(bytes)?;
    if !strict::is_declared(&text) {
        return tolerant::tolerant(&text, options);
    }
    match options.first_unusual() {
        Some(option) => Err(Unreadable::whole(format!(
            "A file in format 1 has one notation, so the option `{option}` does not apply. Leave \
             it out and change the file instead."
        ))),
        None => strict(&text),
    }
}

const NO_RULES: &str =
    "There are no rules here. A rule is nine cells and a move, such as `XX_ ... ... 3`.";
const TOO_MANY_RULES: &str = "A rulebook may hold at most 10,000 rules, and this is one more.";

#[cfg(test)]
pub(super) fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
