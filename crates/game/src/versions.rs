//! Counting a game's changes, so that a request is safe to retry.

use super::{Action, Receipt, Refusal, Request};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Versions {
    pub current: u32,
    /// How many of the latest versions were asides, which change no more than an offer or a seat.
    pub asides: u32,
    /// The request that made this version, which may be repeated.
    pub receipt: Option<Receipt>,
    /// How many asides that request had not seen.
    pub unseen: u32,
}

impl Versions {
    /// Counts the versions that the player had not seen. A move may miss those that were asides.
    pub(super) fn unseen_by(&self, request: &Request) -> Result<u32, Refusal> {
        let Some(seen) = request.version else { return Ok(0) };
        let may_miss = if matches!(request.action, Action::Move(_)) { self.asides } else { 0 };
        let unseen = u32::try_from(seen).ok().and_then(|seen| self.current.checked_sub(seen));
        unseen.filter(|&unseen| unseen <= may_miss).ok_or(Refusal::StaleVersion(self.current))
    }

    /// Whether this version was made by the same player, kind of action and version.
    pub(super) fn was_last(&self, request: &Request) -> bool {
        let carried = self.current.checked_sub(self.unseen + 1).map(u64::from);
        self.receipt == Some(request.receipt()) && request.version == carried
    }

    pub(super) fn advance(&mut self, is_aside: bool) {
        let asides = if is_aside { self.asides + 1 } else { 0 };
        *self = Self { current: self.current.wrapping_add(1), asides, ..Self::default() };
    }

    pub(super) fn record(&mut self, request: &Request, unseen: u32) {
        (self.receipt, self.unseen) = (Some(request.receipt()), unseen);
    }

    pub(super) fn swap(&mut self) {
        self.receipt = self.receipt.map(|receipt| Receipt { by: receipt.by.other(), ..receipt });
    }
}
