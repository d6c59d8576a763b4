//! Who plays each mark.

use board::Mark;

use super::{Identity, Name, PlayerId, Refusal, SeatToken, TokenHash};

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
    /// Until they have joined.
    pub challenged: Option<Challenged>,
}

/// The one player who may take the free seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Challenged {
    pub player: PlayerId,
    pub name: Name,
}

/// A person's hold on a mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    pub token_hash: TokenHash,
    pub name: Option<Name>,
    /// Whose name that is, unless they are a guest.
    pub player: Option<PlayerId>,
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
    #[error(
        "This is for registered players. Register with POST /players, and send that token as \
         `Authorization: Bearer <token>`."
    )]
    Guest,
    #[error("That player's token no longer works. It was replaced, or the player was deleted.")]
    Revoked,
}

impl Seat {
    pub fn new(token: &SeatToken, name: Option<Name>) -> Self {
        let token_hash = TokenHash::of(token.as_str());
        Self { token_hash, name, player: None, has_moved: false, has_left: false }
    }

    pub fn registered(token: &SeatToken, player: PlayerId, name: Name) -> Self {
        Self { player: Some(player), ..Self::new(token, Some(name)) }
    }

    pub(super) const fn identity(&self) -> Identity {
        Identity { token: Some(self.token_hash), player: self.player }
    }
}

impl Seats {
    pub(super) const fn new(players: [Player; 2]) -> Self {
        Self {
            players,
            taken: [None, None],
            is_hosted: false,
            have_swapped: false,
            challenged: None,
        }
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

    pub fn player(&self, mark: Mark) -> Option<PlayerId> {
        self.taken[mark as usize].as_ref()?.player
    }

    /// The mark of the seat that is theirs.
    pub fn mark_of(&self, who: Identity) -> Option<Mark> {
        let find = |is_theirs: &dyn Fn(&Seat) -> bool| {
            Mark::BOTH
                .into_iter()
                .find(|&mark| self.taken[mark as usize].as_ref().is_some_and(is_theirs))
        };
        find(&|seat| seat.player.is_some() && seat.player == who.player)
            .or_else(|| find(&|seat| Some(seat.token_hash) == who.token))
    }

    /// The mark that they play, or are challenged to.
    pub fn place_of(&self, who: Identity) -> Option<Mark> {
        self.mark_of(who).or(self.free().filter(|_| self.is_challenged(who)))
    }

    /// The mark that they play. A game without seats asks for no token.
    pub fn authorize(&self, who: Identity) -> Result<Mark, Unauthorized> {
        match (&self.taken, self.lone_human()) {
            ([None, None], Some(human)) => Ok(human),
            _ => self.mark_of(who).ok_or(Unauthorized::of(who)),
        }
    }

    pub(super) fn is_challenged(&self, who: Identity) -> bool {
        self.challenged.as_ref().is_some_and(|challenged| Some(challenged.player) == who.player)
    }

    pub fn has_left(&self, mark: Mark) -> bool {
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

    pub(super) fn take_free(&mut self, seat: Seat) -> Result<(), Refusal> {
        let is_welcome = self.challenged.is_none() || self.is_challenged(seat.identity());
        let mark = self.free().filter(|_| is_welcome).ok_or(Refusal::GameFull)?;
        (self.taken[mark as usize], self.challenged) = (Some(seat), None);
        Ok(())
    }

    /// Gives a guest's seat a player, or a name if it has none. Says whether it did.
    pub(super) fn introduce(&mut self, mark: Mark, Seat { name, player, .. }: Seat) -> bool {
        let is_news = |seat: &&mut Seat| {
            seat.player.is_none() && (player.is_some() || seat.name.is_none() && name.is_some())
        };
        let Some(seat) = self.taken[mark as usize].as_mut().filter(is_news) else { return false };
        (seat.name, seat.player) = (name, player);
        true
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
        Self { taken, have_swapped: false, challenged: None, ..*self }
    }
}

impl Unauthorized {
    /// For someone who has no part in a game.
    pub const fn of(who: Identity) -> Self {
        if who.token.is_some() { Self::Wrong } else { Self::Missing }
    }
}
