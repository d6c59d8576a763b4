//! Who may offer what, and what becomes of an offer.

use std::time::Duration;

use board::Mark;
use uuid::Uuid;

use super::{GameStatus, Refusal, Timestamp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OfferKind {
    Draw,
    Takeback,
    Rematch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    pub kind: OfferKind,
    pub by: Mark,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offers {
    pub open: Option<Offer>,
    /// For an open offer of a rematch, whose maker will not wait for ever.
    pub lapses_at: Option<Timestamp>,
    /// By mark: whether an offer of that side's has come to nothing since its last move.
    pub declined: [bool; 2],
    /// The id of the rematch that both sides agreed to.
    pub next_game: Option<Uuid>,
}

/// The other side's, to an offer.
pub(super) enum Response {
    Awaited,
    Agreed,
}

impl OfferKind {
    pub const ALL: [Self; 3] = [Self::Draw, Self::Takeback, Self::Rematch];
}

impl Offers {
    const REMATCH_TIME: Duration = Duration::from_mins(5);

    /// Whether making `offer` would change nothing.
    pub(super) fn holds(&self, offer: Offer) -> bool {
        self.open == Some(offer) || self.is_agreed(offer.kind)
    }

    /// Only a rematch stays agreed: the others change the game.
    pub(super) fn is_agreed(&self, kind: OfferKind) -> bool {
        kind == OfferKind::Rematch && self.next_game.is_some()
    }

    /// Refuses unless `offer` is there to be accepted.
    pub(super) fn require(&self, offer: Offer) -> Result<(), Refusal> {
        let why = "There is no such offer to accept. It may have been withdrawn, or have lapsed.";
        if self.open == Some(offer) { Ok(()) } else { Err(Refusal::CannotOffer(why)) }
    }

    /// Offering what the other side has offered accepts it, and offering something else declines it.
    /// `obstacle` is what stands in the way of a new offer.
    pub(super) fn make(
        &mut self,
        offer: Offer,
        obstacle: Option<&'static str>,
        now: Timestamp,
    ) -> Result<Response, Refusal> {
        let is_rematch = offer.kind == OfferKind::Rematch;
        if self.open == Some(Offer { by: offer.by.other(), ..offer }) {
            self.clear();
            self.next_game = is_rematch.then(Uuid::new_v4);
            return Ok(Response::Agreed);
        }
        if let Some(obstacle) = obstacle {
            return Err(Refusal::CannotOffer(obstacle));
        }
        self.close().ok();
        (self.open, self.lapses_at) =
            (Some(offer), is_rematch.then(|| now.plus(Self::REMATCH_TIME)));
        Ok(Response::Awaited)
    }

    /// Withdrawing counts as being declined, or an offer could be made over and over to distract.
    pub(super) fn close(&mut self) -> Result<(), Refusal> {
        let offer =
            self.open.ok_or(Refusal::CannotOffer("There is no offer to withdraw or decline."))?;
        self.declined[offer.by as usize] = true;
        self.clear();
        Ok(())
    }

    pub(super) const fn clear(&mut self) {
        (self.open, self.lapses_at) = (None, None);
    }

    /// Only the mover's own offer of a draw outlasts a move.
    pub(super) fn record_move(&mut self, mover: Mark) {
        if self.open != Some(Offer { kind: OfferKind::Draw, by: mover }) {
            self.close().ok();
        }
        self.declined[mover as usize] = false;
    }

    pub(super) fn swap(&mut self) {
        self.declined.reverse();
        self.open = self.open.map(|offer| Offer { by: offer.by.other(), ..offer });
    }

    /// `has_move` says whether the maker has a move that could be taken back.
    pub(super) fn obstacle_to(
        &self,
        Offer { kind, by }: Offer,
        status: GameStatus,
        has_move: bool,
    ) -> Option<&'static str> {
        use OfferKind::{Draw, Rematch, Takeback};
        let is_declined = self.declined[by as usize];
        Some(match kind {
            _ if status == GameStatus::Waiting => {
                "Nobody has taken the other seat yet. Wait for someone."
            }
            Rematch if self.next_game.is_some() => "The rematch has begun. Go on to `next_game`.",
            Rematch if !status.is_over() => {
                "A rematch is offered after the end. Finish this game first."
            }
            Rematch if is_declined => {
                "Your rematch was declined or withdrawn. Only the other side may ask now."
            }
            Draw | Takeback if status.is_over() => "The game is over. Offer a rematch instead.",
            Takeback if !has_move => "There is no move of yours to take back.",
            _ if is_declined => {
                "Your last offer was declined or withdrawn. Make a move before you offer again."
            }
            _ if self.open.is_some_and(|open| open.by == by) => {
                "Your other offer is still open. Wait for its answer."
            }
            _ => return None,
        })
    }
}
