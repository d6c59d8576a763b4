use board::TicTacToeIndex;
use pattern::{
    Origin, Rulebook,
    format::{self, write},
};
use serde::{Deserialize, Serialize};

use super::{from_json, to_json};
use crate::store::StoreError;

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
    pub fn write(rulebook: &Rulebook) -> String {
        let origin = rulebook.origin.clone();
        let in_format_1 = Origin {
            read_as: origin.read_as,
            rules_in_comments: origin.rules_in_comments.clone(),
            ..Origin::default()
        };
        to_json(&Self {
            format: if origin == in_format_1 { 1 } else { 2 },
            text: write::text(rulebook),
            lines: rulebook.rules().iter().map(|rule| rule.line).collect(),
            origin,
        })
    }

    /// The rulebook comes back compiled.
    pub fn read(json: &str) -> Result<Rulebook, StoreError> {
        let document: Self = from_json(json)?;
        let written = format::strict(&document.text).map_err(StoreError::unreadable)?;
        let mut rules = written.rules().to_vec();
        rules.iter_mut().zip(document.lines).for_each(|(rule, line)| rule.line = line);
        let mut rulebook = written.with_rules(rules);
        rulebook.origin = document.origin;
        rulebook.candidates(TicTacToeIndex::START);
        Ok(rulebook)
    }
}
