//! What a game between people adds: taking seats, running out of time, and agreeing to things.

use std::time::Duration;

use board::Mark;
use uuid::Uuid;

use super::{
    Clock, ClockReading, Ending, Game, GameStatus, Name, Offer, OfferKind, Online, Opening, Player,
    Refusal, Seat, Timestamp, TokenHash, Unauthorized,
};

/// Seats.
impl Game {
    /// Sets up a new game. From then on each person needs their token, and the game waits for any
    /// who has no seat.
    pub fn put_online(&mut self, online: Online) {
        self.state.online = Some(Box::new(online));
    }

    pub fn online(&self) -> Option<&Online> {
        self.state.online.as_deref()
    }

    pub fn name(&self, mark: Mark) -> Option<&Name> {
        self.online()?.seats[mark as usize].as_ref()?.name.as_ref()
    }

    /// The mark of the seat that `token` holds.
    pub fn seat_of(&self, token: &str) -> Option<Mark> {
        self.seat_with(TokenHash::of(token))
    }

    /// The mark that the bearer of `token` plays. A game without seats asks for none.
    pub fn authorize(&self, token: Option<&str>) -> Result<Mark, Unauthorized> {
        match (self.online(), self.lone_human()) {
            (None, Some(human)) => Ok(human),
            _ => self.seat_of(token.ok_or(Unauthorized::Missing)?).ok_or(Unauthorized::Wrong),
        }
    }

    /// Whether joining with `seat` would change nothing, as when a join is repeated.
    pub fn has_seated(&self, seat: &Seat) -> bool {
        let mark = self.seat_with(seat.token_hash);
        mark.is_some_and(|mark| seat.name.is_none() || self.name(mark).is_some())
    }

    /// Takes the free seat, as one change. Someone who has a seat only gives it their name.
    pub fn join(&mut self, seat: Seat, now: Timestamp) -> Result<(), Refusal> {
        let own = self.seat_with(seat.token_hash);
        let mark = own.or(self.free_seat()).ok_or(Refusal::GameFull)?;
        let online = self.online_mut();
        online.seats[mark as usize] = Some(seat);
        if let (None, Some(clock)) = (own, &mut online.clock) {
            clock.turn_began = now;
        }
        self.next_version(own.is_some());
        Ok(())
    }

    /// When the game was put in the lobby, if it still waits there.
    pub fn listed_at(&self) -> Option<Timestamp> {
        self.online()?.listed_at.filter(|_| self.status() == GameStatus::Waiting)
    }

    pub fn free_seat(&self) -> Option<Mark> {
        let seats = &self.online()?.seats;
        let is_free = |&mark: &Mark| seats[mark as usize].is_none();
        Mark::BOTH.into_iter().filter(is_free).find(|&mark| self.player(mark) == Player::Human)
    }

    fn seat_with(&self, hash: TokenHash) -> Option<Mark> {
        let mut seats = Mark::BOTH.into_iter().zip(&self.online()?.seats);
        seats.find_map(|(mark, seat)| (seat.as_ref()?.token_hash == hash).then_some(mark))
    }

    fn online_mut(&mut self) -> &mut Online {
        self.state.online.get_or_insert_default()
    }
}

/// Time.
impl Game {
    pub fn read_clock(&self, now: Timestamp) -> Option<ClockReading> {
        Some(self.clock()?.read(self.actor(), now))
    }

    /// When the game ends unless it changes first.
    pub fn deadline(&self) -> Option<Timestamp> {
        Some(self.clock()?.deadline(self.actor()?))
    }

    /// The longest that the clocks could still run, increments aside.
    pub fn time_left(&self) -> Duration {
        let clock = self.clock().filter(|_| !self.status().is_over());
        clock.map_or(Duration::ZERO, |clock| clock.left[0] + clock.left[1] + clock.first_move_time)
    }

    /// Ends the game, as one change, if its deadline has passed. Says whether it did.
    pub fn call_time(&mut self, now: Timestamp) -> bool {
        let late = self.clock().zip(self.actor()).filter(|_| self.is_out_of_time(now));
        let Some(ending) = late.map(|(clock, turn)| clock.penalty(turn)) else { return false };
        self.end(ending, now);
        self.next_version(false);
        true
    }

    pub(super) fn is_out_of_time(&self, now: Timestamp) -> bool {
        self.deadline().is_some_and(|deadline| deadline <= now)
    }

    /// Charges the side to move for its time so far, before something other than a move ends its turn.
    pub(super) fn stop_clock(&mut self, now: Timestamp) {
        if let Some(turn) = self.actor()
            && let Some(clock) = self.state.online.as_mut().and_then(|online| online.clock.as_mut())
        {
            clock.end_turn(turn, now);
        }
    }

    fn clock(&self) -> Option<&Clock> {
        self.online()?.clock.as_ref()
    }
}

/// Offers.
impl Game {
    pub fn offer(&self) -> Option<Offer> {
        self.online()?.offers.open
    }

    pub fn next_game(&self) -> Option<Uuid> {
        self.online()?.next_game
    }

    /// The same two people again, with the marks swapped.
    pub fn rematch(&self, now: Timestamp) -> Self {
        let mut next = Self::new(self.variant(), self.state.players);
        if let Opening::Swap2(_) = self.opening() {
            next.set_opening(Opening::SWAP2);
        }
        if let Some(Online { seats: [x, o], is_joinable, clock, .. }) = self.online().cloned() {
            let clock = clock.map(|clock| Clock::new(clock.control, clock.first_move_time, now));
            next.put_online(Online { seats: [o, x], is_joinable, clock, ..Online::default() });
        }
        next
    }

    pub(super) fn offer_draw(&mut self, by: Mark, now: Timestamp) -> Result<(), Refusal> {
        if self.negotiate(Offer { kind: OfferKind::Draw, by })? {
            self.end(Ending::DrawAgreed, now);
        }
        Ok(())
    }

    pub(super) fn offer_takeback(&mut self, by: Mark, now: Timestamp) -> Result<(), Refusal> {
        if self.negotiate(Offer { kind: OfferKind::Takeback, by })?
            && let Some(ply) = self.last_ply_of(by.other())
        {
            self.take_back(ply, now);
        }
        Ok(())
    }

    pub(super) fn offer_rematch(&mut self, by: Mark, id: Uuid) -> Result<(), Refusal> {
        if self.negotiate(Offer { kind: OfferKind::Rematch, by })? {
            self.online_mut().next_game = Some(id);
        }
        Ok(())
    }

    pub(super) fn close_offer(&mut self, by: Mark) -> Result<(), Refusal> {
        self.offer().ok_or(Refusal::CannotOffer("There is no offer to withdraw or decline."))?;
        self.online_mut().offers.close(by);
        Ok(())
    }

    /// Makes `offer` or accepts the other side's like it, and says whether both sides now agree.
    fn negotiate(&mut self, offer: Offer) -> Result<bool, Refusal> {
        if self.online().is_some_and(|online| online.offers.would_accept(offer)) {
            self.online_mut().offers.open = None;
            return Ok(true);
        }
        if let Some(obstacle) = self.obstacle_to(offer) {
            return Err(Refusal::CannotOffer(obstacle));
        }
        self.online_mut().offers.make(offer).map(|()| false)
    }

    fn obstacle_to(&self, Offer { kind, by }: Offer) -> Option<&'static str> {
        Some(match (kind, self.status()) {
            _ if self.lone_human().is_some() => {
                "The computer takes no offers. Undo, resign or start another game."
            }
            (_, GameStatus::Waiting) => "Nobody has taken the other seat yet. Wait for someone.",
            (OfferKind::Rematch, _) if self.next_game().is_some() => {
                "The rematch has begun. Go on to `next_game`."
            }
            (OfferKind::Rematch, status) if status.is_over() => return None,
            (OfferKind::Rematch, _) => {
                "A rematch is offered after the end. Finish this game first."
            }
            (_, status) if status.is_over() => "The game is over. Offer a rematch instead.",
            (OfferKind::Takeback, _) if self.last_ply_of(by).is_none() => {
                "There is no move of yours to take back."
            }
            (OfferKind::Draw | OfferKind::Takeback, _) => return None,
        })
    }
}
