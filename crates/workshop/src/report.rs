use board::Variant;
use pattern::Rulebook;

use super::{Proof, Warning, warning};

/// What is wrong with a rulebook, and how it fares.
#[derive(Clone, Debug)]
pub struct Report {
    /// What to give as `opponent` to play against it.
    pub id: String,
    /// What probably differs from what the author meant, in the order of the file.
    pub warnings: Vec<Warning>,
    /// `None` if it is meant for other boards than tic-tac-toe.
    pub check: Option<Proof>,
}

impl Report {
    pub fn new(id: String, rulebook: &Rulebook) -> Self {
        let check = rulebook.boards.include(Variant::TICTACTOE).then(|| Proof::new(rulebook));
        Self { id, warnings: warning::all(rulebook, check.as_ref()), check }
    }
}
