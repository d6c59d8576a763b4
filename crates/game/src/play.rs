//! Moving, taking back and resigning, each as one change or none.

use board::{Board, Cell, IllegalMove, Mark, Position, Variant};

use super::{
    Action, Cause, Ending, GameState, GameStatus, History, Move, Offer, OfferKind, Offers, Opening,
    Player, Refusal, Request, Swap2Choice, Swap2Step, Timestamp,
};

/// A game's state, with the position that it leads to.
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) state: GameState,
    position: Position,
}

/// A list of moves that no game could have begun with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}: {refusal}")]
pub struct IllegalMoves {
    pub number: usize,
    pub refusal: Refusal,
}

impl Game {
    /// `players` are X and O.
    pub fn new(variant: Variant, players: [Player; 2]) -> Self {
        let state = GameState {
            variant,
            players,
            history: History::default(),
            opening: Opening::Free,
            version: 0,
            ending: None,
            receipt: None,
            online: None,
        };
        Self { state, position: Position::start(variant) }
    }

    /// A new game once both sides have played `moves`.
    pub fn after(mut self, moves: &[Cell]) -> Result<Self, IllegalMoves> {
        for (number, &cell) in (1..).zip(moves) {
            let given = Move { cell, cause: Cause::Given };
            self.place(given).map_err(|refusal| IllegalMoves { number, refusal })?;
        }
        Ok(self)
    }

    pub fn open(state: GameState) -> Result<Self, IllegalMove> {
        Ok(Self { position: state.history.replay(state.variant)?, state })
    }

    pub const fn state(&self) -> &GameState {
        &self.state
    }

    pub const fn variant(&self) -> Variant {
        self.state.variant
    }

    pub const fn version(&self) -> u32 {
        self.state.version
    }

    pub const fn history(&self) -> &History {
        &self.state.history
    }

    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The board before move number `ply`, counted from 0.
    pub fn board_before(&self, ply: usize) -> Board {
        let mut board = self.position.board().clone();
        self.history().cells().skip(ply).for_each(|cell| board.set(cell, None));
        board
    }

    pub const fn player(&self, mark: Mark) -> Player {
        self.state.players[mark as usize]
    }

    /// The person's mark, in a game against the computer.
    pub const fn lone_human(&self) -> Option<Mark> {
        match self.state.players {
            [Player::Human, Player::Computer] => Some(Mark::X),
            [Player::Computer, Player::Human] => Some(Mark::O),
            _ => None,
        }
    }

    pub fn status(&self) -> GameStatus {
        match self.state.ending {
            Some(ending) => GameStatus::Ended(ending),
            None if self.free_seat().is_some() => GameStatus::Waiting,
            None => GameStatus::OnTheBoard(self.position.status()),
        }
    }

    /// Whether the computer is to act. If so, let it reply before the game is kept.
    pub fn awaits_reply(&self) -> bool {
        self.actor().is_some_and(|actor| self.player(actor) == Player::Computer)
    }

    /// Plays the computer's move, as part of the change that asked for it.
    pub fn reply(&mut self, reply: Move) -> Result<(), Refusal> {
        self.place(reply)
    }

    /// Whether `request` has already had its effect, so that its answer is the game as it is.
    pub fn repeats(&self, request: &Request) -> bool {
        let is_open = |kind| self.offer() == Some(Offer { kind, by: request.by });
        let is_retry = || {
            let unseen = self.online().map_or(0, |online| online.unseen_versions);
            let carried = self.version().checked_sub(unseen + 1).map(u64::from);
            self.state.receipt == Some(request.receipt()) && request.version == carried
        };
        match request.action {
            Action::Move(cell) => {
                let given = || self.history().iter().filter(|played| played.cause == Cause::Given);
                is_retry() && given().last().is_some_and(|last| last.cell == cell)
            }
            Action::OfferDraw if is_open(OfferKind::Draw) => true,
            Action::OfferTakeback if is_open(OfferKind::Takeback) => true,
            Action::OfferRematch(_) if is_open(OfferKind::Rematch) => true,
            Action::OfferRematch(_) if self.next_game().is_some() => true,
            _ => is_retry(),
        }
    }

    /// Makes one change, or none.
    pub fn apply(&mut self, request: &Request, now: Timestamp) -> Result<(), Refusal> {
        let &Request { by, action, version } = request;
        let unseen_versions = self.check_version(request)?;
        if self.is_out_of_time(now) {
            return Err(Refusal::GameOver);
        }
        let progress =
            |game: &Self| (game.history().len(), game.opening(), game.status(), game.next_game());
        let (before, mut receipt) = (progress(self), request.receipt());
        match action {
            Action::Move(cell) => self.make_move(by, cell, now)?,
            Action::Choose(choice) => receipt.by = self.make_choice(by, choice, now)?,
            Action::Undo => self.take_back(self.ply_to_undo()?, now),
            Action::Resign => self.turn().map(|_| self.end(Ending::Resigned { by }, now))?,
            Action::OfferDraw => self.offer_draw(by, now)?,
            Action::OfferTakeback => self.offer_takeback(by, now)?,
            Action::OfferRematch(id) => self.offer_rematch(by, id)?,
            Action::CloseOffer => self.close_offer(by)?,
        }
        self.next_version(before == progress(self));
        self.state.receipt = version.and(Some(receipt));
        if let Some(online) = &mut self.state.online {
            online.unseen_versions = unseen_versions;
        }
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        self.ply_to_undo().is_ok()
    }

    /// Whether two people are still at it, so that neither may delete the game or have it judged.
    pub fn is_contested(&self) -> bool {
        self.lone_human().is_none() && self.status().turn().is_some()
    }

    /// The player who must act, or why there is none.
    pub(super) fn turn(&self) -> Result<Mark, Refusal> {
        match self.status() {
            GameStatus::Waiting => Err(Refusal::NotStarted),
            _ => self.actor().ok_or(Refusal::GameOver),
        }
    }

    /// The ply of `mark`'s last move, if that may be taken back.
    pub(super) fn last_ply_of(&self, mark: Mark) -> Option<usize> {
        let opening = self.opening();
        (opening.fixed_plies()..self.history().len()).rfind(|&ply| opening.mover(ply) == mark)
    }

    /// Returns to just before move number `ply`, counted from 0.
    pub(super) fn take_back(&mut self, ply: usize, now: Timestamp) {
        self.stop_clock(now);
        self.state.history.truncate(ply);
        self.position =
            self.history().replay(self.variant()).expect("the start of a legal game is legal");
    }

    pub(super) fn end(&mut self, ending: Ending, now: Timestamp) {
        self.stop_clock(now);
        self.state.ending = Some(ending);
    }

    /// Completes a change. The game's end closes its offer and forgets who was declined.
    pub(super) fn next_version(&mut self, is_only_an_offer: bool) {
        let has_ended = self.status().is_over() && !is_only_an_offer;
        self.state.version = self.version().wrapping_add(1);
        self.state.receipt = None;
        if let Some(online) = &mut self.state.online {
            online.offer_versions = if is_only_an_offer { online.offer_versions + 1 } else { 0 };
            if has_ended {
                online.offers = Offers::default();
            }
        }
    }

    /// Counts the versions that the player had not seen. A move may miss those that were offers.
    fn check_version(&self, request: &Request) -> Result<u32, Refusal> {
        let Some(seen) = request.version else { return Ok(0) };
        let may_miss = match (request.action, self.online()) {
            (Action::Move(_), Some(online)) => online.offer_versions,
            _ => 0,
        };
        let unseen = u32::try_from(seen).ok().and_then(|seen| self.version().checked_sub(seen));
        unseen.filter(|&unseen| unseen <= may_miss).ok_or(Refusal::StaleVersion(self.version()))
    }

    fn make_move(&mut self, by: Mark, cell: Cell, now: Timestamp) -> Result<(), Refusal> {
        let turn = self.turn()?;
        match self.swap2_step() {
            Some(step) if step != (Swap2Step::Stone { by }) => return Err(self.out_of_turn()),
            None if turn != by => return Err(Refusal::NotYourTurn(turn)),
            _ => self.place(Move { cell, cause: Cause::Given })?,
        }
        self.pass_the_turn(by, now);
        Ok(())
    }

    /// Gives the mark that the chooser has afterwards.
    fn make_choice(
        &mut self,
        by: Mark,
        choice: Swap2Choice,
        now: Timestamp,
    ) -> Result<Mark, Refusal> {
        self.turn()?;
        self.choose(by, choice, None)?;
        let mark = if let Swap2Choice::Take(mark) = choice { mark } else { by };
        self.pass_the_turn(mark, now);
        Ok(mark)
    }

    fn pass_the_turn(&mut self, by: Mark, now: Timestamp) {
        if let Some(online) = &mut self.state.online {
            online.offers.record_move(by);
            if let Some(clock) = &mut online.clock {
                clock.record_move(by, now);
            }
        }
    }

    fn place(&mut self, played: Move) -> Result<(), Refusal> {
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

    fn ply_to_undo(&self) -> Result<usize, Refusal> {
        let obstacle = match self.lone_human().map(|human| self.last_ply_of(human)) {
            None => "A move between two people is undone only if both agree. Offer a takeback.",
            Some(_) if self.state.ending.is_some() => "A resignation is final. Start another game.",
            Some(None) => "There is no move of yours to take back. Make one first.",
            Some(Some(ply)) => return Ok(ply),
        };
        Err(Refusal::CannotUndo(obstacle))
    }
}
