use board::TicTacToeIndex;
use bytes::Bytes;
use pattern::{
    Origin, Rulebook,
    format::{self, write},
};
use serde::{Deserialize, Serialize};

use super::{Encoding, FORMAT};
use crate::service::{Error, Result};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RulebookDocument {
    format: u32,
    /// In the strict grammar, so that changes to the tolerant reader cannot touch it.
    text: String,
    /// Where each rule stood in the file that it came from.
    lines: Vec<u32>,
    origin: Origin,
}

impl RulebookDocument {
    pub fn write(rulebook: &Rulebook) -> Bytes {
        Encoding::Json.encode(&Self {
            format: FORMAT,
            text: write::text(rulebook),
            lines: rulebook.rules().iter().map(|rule| rule.line).collect(),
            origin: rulebook.origin.clone(),
        })
    }

    /// The rulebook comes back compiled.
    pub fn read(record: &[u8]) -> Result<Rulebook> {
        let document: Self = Encoding::Json.decode(record)?;
        let written = format::strict(&document.text).map_err(Error::unreadable)?;
        let mut rules = written.rules().to_vec();
        rules.iter_mut().zip(document.lines).for_each(|(rule, line)| rule.line = line);
        let mut rulebook = written.with_rules(rules);
        rulebook.origin = document.origin;
        rulebook.candidates(TicTacToeIndex::START);
        Ok(rulebook)
    }
}
