//! Who plays each mark.

use board::Mark;

use super::{Name, Refusal, SeatToken, TokenHash};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Human,
    Computer,
}

/// Pairs are by mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seats {
    pub players: [Player; 2],
    /// The computer takes no seat, and nor does a person whose game asks for no token.
    pub taken: [Option<Seat>; 2],
    /// Whether the creator took both seats, to give one away, and so may act for both.
    pub is_hosted: bool,
    /// Whether Swap2 gave each person the other mark.
    pub have_swapped: bool,
}

/// A person's hold on a mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    pub token_hash: TokenHash,
    pub name: Option<Name>,
    pub has_moved: bool,
    /// Whether this person has deleted the game.
    pub has_left: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unauthorized {
    #[error(
        "This game needs a player's token. Send the one from creating or joining it as \
         `Authorization: Bearer <token>`."
    )]
    Missing,
    #[error("That token is not one of this game's. Send the one from creating or joining it.")]
    Wrong,
}

impl Seat {
    pub fn new(token: &SeatToken, name: Option<Name>) -> Self {
        Self { token_hash: TokenHash::of(token.as_str()), name, has_moved: false, has_left: false }
    }
}

impl Seats {
    pub(super) const fn new(players: [Player; 2]) -> Self {
        Self { players, taken: [None, None], is_hosted: false, have_swapped: false }
    }

    /// The person's mark, in a game against the computer.
    pub const fn lone_human(&self) -> Option<Mark> {
        match self.players {
            [Player::Human, Player::Computer] => Some(Mark::X),
            [Player::Computer, Player::Human] => Some(Mark::O),
            _ => None,
        }
    }

    /// The seat that the game waits for someone to take.
    pub const fn free(&self) -> Option<Mark> {
        match (&self.taken, self.lone_human()) {
            ([None, Some(_)], None) => Some(Mark::X),
            ([Some(_), None], None) => Some(Mark::O),
            _ => None,
        }
    }

    pub fn name(&self, mark: Mark) -> Option<&Name> {
        self.taken[mark as usize].as_ref()?.name.as_ref()
    }

    /// The mark of the seat that `token` holds.
    pub fn mark_of(&self, token: &str) -> Option<Mark> {
        self.find(TokenHash::of(token))
    }

    /// The mark that the bearer of `token` plays. A game without seats asks for none.
    pub fn authorize(&self, token: Option<&str>) -> Result<Mark, Unauthorized> {
        match (&self.taken, self.lone_human()) {
            ([None, None], Some(human)) => Ok(human),
            _ => self.mark_of(token.ok_or(Unauthorized::Missing)?).ok_or(Unauthorized::Wrong),
        }
    }

    /// Whether joining with `seat` would change nothing, as when a join is repeated.
    pub(super) fn hold(&self, seat: &Seat) -> bool {
        let mark = self.find(seat.token_hash);
        mark.is_some_and(|mark| seat.name.is_none() || self.name(mark).is_some())
    }

    pub(super) fn has_left(&self, mark: Mark) -> bool {
        self.taken[mark as usize].as_ref().is_some_and(|seat| seat.has_left)
    }

    /// Whether someone with a seat has not deleted the game.
    pub(super) fn are_held(&self) -> bool {
        self.taken.iter().flatten().any(|seat| !seat.has_left)
    }

    /// Whether each person came by themselves.
    pub(super) const fn are_strangers(&self) -> bool {
        self.lone_human().is_none() && !self.is_hosted
    }

    pub(super) fn have_both_moved(&self) -> bool {
        self.taken.iter().all(|seat| seat.as_ref().is_some_and(|seat| seat.has_moved))
    }

    /// Says whether the seat was free until now.
    pub(super) fn take(&mut self, seat: Seat) -> Result<bool, Refusal> {
        let mark = self.find(seat.token_hash).or(self.free()).ok_or(Refusal::GameFull)?;
        let place = &mut self.taken[mark as usize];
        let is_free = place.is_none();
        place.get_or_insert_with(|| seat.clone()).name = seat.name.clone();
        Ok(is_free)
    }

    pub(super) fn record_move(&mut self, mover: Mark) {
        if let Some(seat) = &mut self.taken[mover as usize] {
            seat.has_moved = true;
        }
    }

    pub(super) fn leave(&mut self, by: Mark) {
        for (mark, seat) in Mark::BOTH.into_iter().zip(&mut self.taken) {
            if let Some(seat) = seat {
                seat.has_left |= mark == by || self.is_hosted;
            }
        }
    }

    pub(super) fn swap(&mut self) {
        self.players.reverse();
        self.taken.reverse();
        self.have_swapped = true;
    }

    /// Whoever began this game as O begins the next as X.
    pub(super) fn for_rematch(&self) -> Self {
        let afresh = |seat| Seat { has_moved: false, has_left: false, ..seat };
        let mut taken = self.taken.clone().map(|seat| seat.map(afresh));
        if !self.have_swapped {
            taken.reverse();
        }
        Self { taken, have_swapped: false, ..*self }
    }

    fn find(&self, hash: TokenHash) -> Option<Mark> {
        let mut seats = Mark::BOTH.into_iter().zip(&self.taken);
        seats.find_map(|(mark, seat)| (seat.as_ref()?.token_hash == hash).then_some(mark))
    }
}
