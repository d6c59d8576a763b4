//! What can happen to a game, each as one change or none. What is repeated changes nothing.

use std::ops::Range;

use board::{Cell, IllegalMove, Mark};

use super::{
    Action, Cause, Ending, Game, GameStatus, Move, Offer, OfferKind, Offers, Percent, Refusal,
    Request, Swap2Choice, Swap2Step, Timestamp, offers::Response,
};

impl Game {
    /// Whether `request` has already had its effect, so that its answer is the game as it is.
    pub(super) fn repeats(&self, request: &Request) -> bool {
        let is_retry = self.state.versions.was_last(request);
        match request.action {
            Action::Move(cell) => is_retry && self.history().last_given() == Some(cell),
            Action::Offer(kind) => is_retry || self.offers().holds(Offer { kind, by: request.by }),
            Action::Accept(kind) => is_retry || self.offers().is_agreed(kind),
            _ => is_retry,
        }
    }

    pub fn apply(&mut self, request: &Request, now: Timestamp) -> Result<(), Refusal> {
        if self.repeats(request) {
            return Ok(());
        }
        let unseen = self.state.versions.unseen_by(request)?;
        if self.actor().and(self.deadline()).is_some_and(|deadline| deadline <= now) {
            return Err(Refusal::GameOver);
        }
        let progress = |game: &Self| {
            (game.history().len(), game.opening(), game.status(), game.offers().next_game)
        };
        let (before, mut by) = (progress(self), request.by);
        match request.action {
            Action::Move(cell) => self.make_move(by, cell, now)?,
            Action::Choose(choice) => {
                by = self.choose(by, choice, None)?;
                self.pass_the_turn(by, now);
            }
            Action::Undo => self.take_back(self.ply_to_undo()?, now),
            Action::Resign => self.resign(by, now)?,
            Action::Offer(kind) => self.offer(Offer { kind, by }, now)?,
            Action::Accept(kind) => {
                self.offers().require(Offer { kind, by: by.other() })?;
                self.offer(Offer { kind, by }, now)?;
            }
            Action::CloseOffer => self.state.offers.close()?,
        }
        self.next_version(before == progress(self));
        self.state.versions.record(&Request { by, ..*request }, unseen);
        Ok(())
    }

    /// Plays the computer's move, as part of the change that asked for it.
    pub fn reply(&mut self, reply: Move) -> Result<(), Refusal> {
        let by = self.turn()?;
        self.place(reply)?;
        // The time that it took is counted afterwards, by `end_reply`.
        self.clock().map(|clock| clock.counted_at).inspect(|&began| self.pass_the_turn(by, began));
        Ok(())
    }

    /// Charges the computer for its replies, and begins the person's turn. Its flag never falls.
    pub fn end_reply(&mut self, now: Timestamp) {
        if let (Some(human), Some(clock)) = (self.state.seats.lone_human(), &mut self.state.clock) {
            clock.end_turn(human.other(), now);
        }
    }

    /// Makes the computer's choice, as part of the change that asked for it.
    pub fn reply_with_choice(
        &mut self,
        choice: Swap2Choice,
        expects: Option<Percent>,
    ) -> Result<(), Refusal> {
        self.choose(self.turn()?, choice, expects).map(drop)
    }

    /// Charges nobody for `outage`, unless the flag fell before it. The version stays.
    pub fn excuse(&mut self, outage: &Range<Timestamp>) {
        if let (Some(turn), Some(clock)) = (self.actor(), &mut self.state.clock) {
            clock.excuse(turn, outage);
        }
    }

    /// Lets the flag fall or the offer lapse if its deadline has passed, and gives that deadline.
    pub fn call_time(&mut self, now: Timestamp) -> Option<Timestamp> {
        let deadline = self.deadline().filter(|&deadline| deadline <= now)?;
        let Some(late) = self.actor() else {
            self.state.offers.clear();
            self.next_version(true);
            return Some(deadline);
        };
        let ending = match self.position.can_still_win(late.other()) {
            _ if !self.clock()?.has_started => Ending::NoFirstMove,
            true => Ending::Timeout { loser: late },
            false => Ending::DrawOnTime { late },
        };
        self.end(ending, deadline);
        self.next_version(false);
        Some(deadline)
    }

    pub fn can_undo(&self) -> bool {
        self.ply_to_undo().is_ok()
    }

    /// Whether `offer` could be made now. Accepting is another matter.
    pub fn can_offer(&self, offer: Offer) -> bool {
        self.obstacle_to(offer).is_none()
    }

    /// Whether resigning now would call the game off, with no winner.
    pub fn can_abort(&self) -> bool {
        let is_early = match self.seats().lone_human() {
            Some(_) => self.is_rated() && self.clock().is_some_and(|clock| !clock.has_started),
            None => !self.seats().is_hosted && !self.seats().have_both_moved(),
        };
        is_early && self.actor().is_some()
    }

    /// The player who must act, or why there is none.
    fn turn(&self) -> Result<Mark, Refusal> {
        match self.status() {
            GameStatus::Waiting => Err(Refusal::NotStarted),
            _ => self.actor().ok_or(Refusal::GameOver),
        }
    }

    fn make_move(&mut self, by: Mark, cell: Cell, now: Timestamp) -> Result<(), Refusal> {
        let turn = self.turn()?;
        match self.swap2_step() {
            Some(step) if step != (Swap2Step::Stone { by }) => return Err(step.out_of_turn()),
            None if turn != by => return Err(Refusal::NotYourTurn(turn)),
            _ => self.place(Move { cell, cause: Cause::Given })?,
        }
        self.pass_the_turn(by, now);
        Ok(())
    }

    pub(super) fn place(&mut self, played: Move) -> Result<(), Refusal> {
        let (cell, variant) = (played.cell, self.variant());
        self.position.play(cell).map_err(|illegal| match illegal {
            IllegalMove::GameOver => Refusal::GameOver,
            IllegalMove::Taken(_) => Refusal::CellTaken { cell, variant },
            IllegalMove::Forbidden(kind) => {
                Refusal::Forbidden { square: cell.square(variant), kind }
            }
        })?;
        self.state.history.push(played);
        Ok(())
    }

    /// Gives the mark that the chooser has afterwards. What is kept by mark goes with the people.
    fn choose(
        &mut self,
        by: Mark,
        choice: Swap2Choice,
        expects: Option<Percent>,
    ) -> Result<Mark, Refusal> {
        self.turn()?;
        let state = &mut self.state;
        state.opening.choose(state.history.len(), by, choice, expects)?;
        if choice != Swap2Choice::Take(by.other()) {
            return Ok(by);
        }
        state.seats.swap();
        state.offers.swap();
        state.versions.swap();
        state.clock.iter_mut().for_each(|clock| clock.left.reverse());
        Ok(by.other())
    }

    fn pass_the_turn(&mut self, by: Mark, now: Timestamp) {
        self.state.seats.record_move(by);
        self.state.offers.record_move(by);
        let is_under_way = self.is_under_way();
        if let Some(clock) = &mut self.state.clock {
            clock.record_move(by, now);
            clock.has_started |= is_under_way;
        }
    }

    /// Whether both sides have shown that they are there, and the opening is over.
    fn is_under_way(&self) -> bool {
        let have_both_moved = match self.seats().lone_human() {
            // The clock has yet to record this move, and the one before was the other side's.
            Some(_) => self.clock().is_some_and(|clock| !clock.earlier.is_empty()),
            None => self.seats().have_both_moved(),
        };
        have_both_moved && self.swap2_step().is_none()
    }

    pub(super) fn resign(&mut self, by: Mark, now: Timestamp) -> Result<(), Refusal> {
        self.turn()?;
        let ending =
            if self.can_abort() { Ending::CalledOff { by } } else { Ending::Resigned { by } };
        self.end(ending, now);
        Ok(())
    }

    /// Makes `offer`, or accepts the other side's like it.
    fn offer(&mut self, offer: Offer, now: Timestamp) -> Result<(), Refusal> {
        let obstacle = self.obstacle_to(offer);
        match (self.state.offers.make(offer, obstacle, now)?, offer.kind) {
            (Response::Agreed, OfferKind::Draw) => self.end(Ending::DrawAgreed, now),
            (Response::Agreed, OfferKind::Takeback) => {
                if let Some(ply) = self.last_ply_of(offer.by.other()) {
                    self.take_back(ply, now);
                }
            }
            (Response::Agreed, OfferKind::Rematch) | (Response::Awaited, _) => {}
        }
        Ok(())
    }

    fn obstacle_to(&self, offer: Offer) -> Option<&'static str> {
        if self.seats().lone_human().is_some() {
            return Some("The computer takes no offers. Undo, resign or start another game.");
        }
        if self.is_rated() && offer.kind == OfferKind::Takeback {
            return Some("A rated game has no takebacks.");
        }
        if self.state.ending == Some(Ending::Declined) {
            return Some("The challenge was declined. Make another.");
        }
        self.offers().obstacle_to(offer, self.status(), self.last_ply_of(offer.by).is_some())
    }

    /// The ply of the last move of the person who has `mark`, if it may be taken back.
    fn last_ply_of(&self, mark: Mark) -> Option<usize> {
        let opening = self.opening();
        let mover = |ply| opening.placer().unwrap_or_else(|| self.mark_at(ply));
        (opening.fixed_plies()..self.history().len()).rfind(|&ply| mover(ply) == mark)
    }

    fn ply_to_undo(&self) -> Result<usize, Refusal> {
        let obstacle = match self.seats().lone_human().map(|human| self.last_ply_of(human)) {
            _ if self.is_rated() => "No move of a rated game is taken back.",
            None => "A move between two people is undone only if both agree. Offer a takeback.",
            Some(_) if self.state.ending.is_some() && self.has_recorded_result() => {
                "The record's result is final. Start another game with some of its moves."
            }
            Some(_) if self.state.ending.is_some() => "The result is final. Start another game.",
            Some(None) => "There is no move of yours to take back. Make one first.",
            Some(Some(ply)) => return Ok(ply),
        };
        Err(Refusal::CannotUndo(obstacle))
    }

    /// Returns to just before move number `ply`, counted from 0.
    fn take_back(&mut self, ply: usize, now: Timestamp) {
        if let Some(clock) = &mut self.state.clock {
            clock.take_back(self.state.history.len() - ply, now);
        }
        if let Some(provenance) = &mut self.state.provenance {
            provenance.take_back_to(ply);
        }
        self.state.history.truncate(ply);
        self.position = self
            .history()
            .replay(self.first_position())
            .expect("the start of a legal game is legal");
    }

    fn end(&mut self, ending: Ending, now: Timestamp) {
        if let (Some(turn), Some(clock)) = (self.actor(), &mut self.state.clock) {
            clock.end_turn(turn, now);
        }
        self.state.ending = Some(ending);
    }

    /// Completes a change. The game's end closes its offer and forgets who was declined.
    pub(super) fn next_version(&mut self, is_aside: bool) {
        self.state.versions.advance(is_aside);
        if self.status().is_over() && !is_aside {
            self.state.offers = Offers { next_game: self.offers().next_game, ..Offers::default() };
        }
    }
}
