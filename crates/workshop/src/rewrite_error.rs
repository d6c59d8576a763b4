use board::Variant;
use pattern::{Boards, Rulebook, UncertainList};

/// Why a rulebook cannot be repaired or shrunk.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RewriteError {
    #[error(transparent)]
    Uncertain(#[from] UncertainList),
    #[error(
        "This rulebook is meant for other boards (`boards: {0}`), and only tic-tac-toe can be \
         proved unbeatable. Give a rulebook for tic-tac-toe."
    )]
    OtherBoards(Boards),
    #[error(
        "The repair adds {added} to these {rules} rules, but a rulebook may hold {}. Delete \
         rules that never decide, or shrink the list instead.",
        Rulebook::MAX_RULES
    )]
    TooManyRules { rules: usize, added: usize },
}

impl RewriteError {
    pub(super) fn check(rulebook: &Rulebook) -> Result<(), Self> {
        rulebook.origin.check_list()?;
        if rulebook.boards.include(Variant::TICTACTOE) {
            Ok(())
        } else {
            Err(Self::OtherBoards(rulebook.boards))
        }
    }
}
