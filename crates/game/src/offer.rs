//! Who may offer what, and what becomes of an offer.

use board::Mark;

use super::Refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OfferKind {
    Draw,
    Takeback,
    Rematch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Offer {
    pub kind: OfferKind,
    pub by: Mark,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Offers {
    pub open: Option<Offer>,
    /// By mark: whether that side has been declined since its last move.
    pub declined: [bool; 2],
}

impl Offers {
    /// Whether making `offer` would accept the other side's.
    pub(super) fn would_accept(&self, Offer { kind, by }: Offer) -> bool {
        self.open == Some(Offer { kind, by: by.other() })
    }

    /// An offer of another kind takes the place of the open one, and so withdraws or declines it.
    pub(super) fn make(&mut self, offer: Offer) -> Result<(), Refusal> {
        if self.declined[offer.by as usize] {
            return Err(Refusal::CannotOffer(match offer.kind {
                OfferKind::Rematch => "Your rematch was declined. Only the other side may ask now.",
                _ => "Your last offer was declined. Make a move before you offer again.",
            }));
        }
        self.close(offer.by);
        self.open = Some(offer);
        Ok(())
    }

    /// Withdraws `by`'s own offer, or declines the other side's.
    pub(super) fn close(&mut self, by: Mark) {
        if self.open.take().is_some_and(|offer| offer.by != by) {
            self.declined[by.other() as usize] = true;
        }
    }

    /// Only the mover's own offer of a draw outlasts a move.
    pub(super) fn record_move(&mut self, mover: Mark) {
        if self.open != Some(Offer { kind: OfferKind::Draw, by: mover }) {
            self.close(mover);
        }
        self.declined[mover as usize] = false;
    }
}
