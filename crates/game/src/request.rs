//! What a player can ask of a game, and why the game may refuse.

use board::{Cell, FoulKind, Mark, Square, Variant};

use super::{OfferKind, Swap2Choice};

#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub by: Mark,
    pub action: Action,
    /// The version that the player saw.
    pub version: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move(Cell),
    Choose(Swap2Choice),
    Undo,
    Resign,
    /// Offering what the other side has offered accepts it.
    Offer(OfferKind),
    /// Accepts the other side's offer, and never makes one.
    Accept(OfferKind),
    /// Withdraws one's own offer, or declines the other side's.
    CloseOffer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ActionKind {
    Move,
    ChooseX,
    ChooseO,
    ChoosePlace,
    Undo,
    Resign,
    OfferDraw,
    OfferTakeback,
    OfferRematch,
    CloseOffer,
}

/// Enough of an accepted request to know it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Receipt {
    pub by: Mark,
    pub kind: ActionKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(
        "The game is at version {0}, not the one that this request was made for. Look at it \
         again, then decide."
    )]
    StaleVersion(u32),
    #[error("Nobody has taken the other seat yet. Wait for someone to join.")]
    NotStarted,
    #[error("The game is over. Start another.")]
    GameOver,
    #[error("It is {0}'s turn. Wait for their move.")]
    NotYourTurn(Mark),
    /// Out of turn in a Swap2 opening.
    #[error("{0}")]
    OutOfStep(&'static str),
    #[error("{} is taken. Choose a free one.", cell.in_words(*variant))]
    CellTaken { cell: Cell, variant: Variant },
    #[error("X may not play {square}: it makes {kind}, which Renju forbids. Choose another cell.")]
    Forbidden { square: Square, kind: FoulKind },
    #[error("{0}")]
    CannotUndo(&'static str),
    #[error("{0}")]
    CannotOffer(&'static str),
    #[error("This game has no free seat. Watch it, or start another.")]
    GameFull,
    #[error("{0}")]
    InProgress(&'static str),
    #[error("A rated game cannot be deleted, since ratings rest on it.")]
    Rated,
}

impl Request {
    pub(super) const fn receipt(&self) -> Receipt {
        let kind = match self.action {
            Action::Move(_) => ActionKind::Move,
            Action::Choose(Swap2Choice::Take(Mark::X)) => ActionKind::ChooseX,
            Action::Choose(Swap2Choice::Take(Mark::O)) => ActionKind::ChooseO,
            Action::Choose(Swap2Choice::Place) => ActionKind::ChoosePlace,
            Action::Undo => ActionKind::Undo,
            Action::Resign => ActionKind::Resign,
            Action::Offer(kind) | Action::Accept(kind) => match kind {
                OfferKind::Draw => ActionKind::OfferDraw,
                OfferKind::Takeback => ActionKind::OfferTakeback,
                OfferKind::Rematch => ActionKind::OfferRematch,
            },
            Action::CloseOffer => ActionKind::CloseOffer,
        };
        Receipt { by: self.by, kind }
    }
}
