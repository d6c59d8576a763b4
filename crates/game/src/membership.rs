//! Coming to a game and going from it, each as one change or none.

use board::Mark;

use super::{Ending, Game, GameStatus, Identity, PlayerId, Refusal, Seat, Timestamp};

impl Game {
    /// Takes the free seat. Someone who has a seat only says who they are.
    pub fn join(&mut self, seat: Seat, now: Timestamp) -> Result<(), Refusal> {
        if let Some(mark) = self.seats().mark_of(seat.identity()) {
            // A rating is for whoever sat down, and nobody can be on both sides of a challenge.
            let is_fixed = self.is_rated() || self.seats().is_challenged(seat.identity());
            if !is_fixed && self.state.seats.introduce(mark, seat) {
                self.next_version(true);
            }
            return Ok(());
        }
        if self.state.ending == Some(Ending::Declined) {
            return Err(Refusal::GameOver);
        }
        self.state.seats.take_free(seat)?;
        if let Some(clock) = &mut self.state.clock {
            clock.begin_turn(now);
        }
        self.next_version(false);
        Ok(())
    }

    /// Ends a challenge that waits.
    pub fn decline(&mut self) -> Result<(), Refusal> {
        if self.state.ending == Some(Ending::Declined) {
            return Ok(());
        }
        if self.seats().challenged.is_none() {
            return Err(Refusal::CannotOffer("Only a challenge that waits can be declined."));
        }
        self.state.ending = Some(Ending::Declined);
        self.next_version(false);
        Ok(())
    }

    /// Gives up `by`'s hold on the game. One person cannot erase the other's result.
    pub fn leave(&mut self, by: Mark) -> Result<(), Refusal> {
        if self.counts_for_rating() {
            return Err(Refusal::Rated);
        }
        if self.seats().lone_human().is_none() && self.actor().is_some() {
            let why = "A game between two people is kept until it ends. Finish it or resign first.";
            return Err(Refusal::InProgress(why));
        }
        if self.seats().has_left(by) {
            return Ok(());
        }
        self.state.seats.leave(by);
        self.is_abandoned = !self.seats().are_held();
        self.state.offers.close().ok();
        self.next_version(true);
        Ok(())
    }

    /// Resigns or declines for a player who will not be back, so that nobody waits for them.
    pub fn withdraw(&mut self, player: PlayerId, now: Timestamp) {
        let who = Identity::of_player(player);
        match self.seats().mark_of(who) {
            Some(mark) if self.resign(mark, now).is_ok() => self.next_version(false),
            None if self.seats().is_challenged(who) => drop(self.decline()),
            _ => {}
        }
    }

    /// Takes a player's name out of the game, which goes if it was theirs alone and does not count.
    pub fn forget(&mut self, player: PlayerId, now: Timestamp) {
        self.withdraw(player, now);
        let is_theirs_alone = self.status() == GameStatus::Waiting
            || self.seats().lone_human().is_some() && !self.counts_for_rating();
        let seats = &mut self.state.seats;
        if let Some(seat) = seats.taken.iter_mut().flatten().find(|it| it.player == Some(player)) {
            (seat.name, seat.player, seat.has_left) = (None, None, true);
            self.is_abandoned = is_theirs_alone;
        } else if seats.challenged.take_if(|challenged| challenged.player == player).is_none() {
            return;
        }
        self.state.offers.close().ok();
        self.next_version(true);
    }

    /// For a game that has been left alone too long.
    pub fn abandon(&mut self) {
        self.is_abandoned = true;
    }
}
