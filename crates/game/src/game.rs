//! A game: how it is set up, and how it stands. `changes` has what can happen to it.

use board::{Board, Cell, IllegalMove, Mark, Position, Variant};

use super::{
    Cause, Challenged, Clock, ClockReading, Ending, GameStatus, History, Move, Name, Offers,
    Opening, Player, Provenance, Refusal, Seat, Seats, Setup, Swap2Step, Timestamp, Versions,
    records::GameRecord,
};

/// A game's state, with the position that it leads to.
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) state: GameState,
    pub(super) position: Position,
    pub(super) is_abandoned: bool,
}

/// All that is kept of a game. Its board, status and legal moves are derived from this.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameState {
    pub variant: Variant,
    pub seats: Seats,
    /// What stood on the board before the first move, if not the empty board with X to move.
    pub setup: Option<Setup>,
    /// For a game that was opened from a record.
    pub provenance: Option<Box<Provenance>>,
    pub opening: Opening,
    /// Between two people: the moves that were given at the start, with which a rematch begins.
    pub start: Vec<Cell>,
    pub history: History,
    pub clock: Option<Clock>,
    pub is_rated: bool,
    pub offers: Offers,
    /// How the game ended, unless the board shows it.
    pub ending: Option<Ending>,
    pub versions: Versions,
}

/// A list of moves that no game could have begun with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}: {refusal}")]
pub struct IllegalMoves {
    pub number: usize,
    pub refusal: Refusal,
}

impl GameState {
    /// `players` are X and O.
    pub fn new(variant: Variant, players: [Player; 2]) -> Self {
        Self {
            variant,
            seats: Seats::new(players),
            setup: None,
            provenance: None,
            opening: Opening::Free,
            start: Vec::new(),
            history: History::default(),
            clock: None,
            is_rated: false,
            offers: Offers::default(),
            ending: None,
            versions: Versions::default(),
        }
    }

    fn first_position(&self) -> Position {
        self.setup.as_ref().map_or_else(|| Position::start(self.variant), Setup::position)
    }
}

impl Game {
    /// `players` are X and O.
    pub fn new(variant: Variant, players: [Player; 2]) -> Self {
        Self {
            state: GameState::new(variant, players),
            position: Position::start(variant),
            is_abandoned: false,
        }
    }

    /// A game that begins from `setup`. No undo goes behind that.
    pub fn set_up(setup: Setup, players: [Player; 2]) -> Self {
        let mut game = Self::new(setup.variant(), players);
        (game.position, game.state.setup) = (setup.position(), setup.unless_empty());
        game
    }

    pub fn open(state: GameState) -> Result<Self, IllegalMove> {
        let first = state.first_position();
        first.after(&state.start)?;
        Ok(Self { position: state.history.replay(first)?, state, is_abandoned: false })
    }

    /// A new game once both sides have played `moves`.
    pub fn after(mut self, moves: &[Cell]) -> Result<Self, IllegalMoves> {
        for (number, &cell) in (1..).zip(moves) {
            let given = Move { cell, cause: Cause::Given };
            self.place(given).map_err(|refusal| IllegalMoves { number, refusal })?;
        }
        if self.seats().lone_human().is_none() && self.position.turn().is_some() {
            self.state.start = moves.into();
        }
        Ok(self)
    }

    /// `players` are X and O. If the record has a result, the game has ended.
    pub fn from_record(record: GameRecord, players: [Player; 2]) -> Result<Self, IllegalMoves> {
        let mut game = Self::set_up(record.start(), players).after(&record.moves)?;
        game.state.ending = record.ending;
        let has_result = game.status().is_over();
        if has_result {
            game.state.start.clear();
        }
        game.state.provenance = Some(Provenance { details: record.details, has_result }.into());
        Ok(game)
    }

    /// Under Swap2 the game may hold at most three stones so far.
    pub const fn with_opening(mut self, opening: Opening) -> Self {
        self.state.opening = opening;
        self
    }

    /// Seats the game's creator, by mark. From then on each person needs their token, and the game
    /// waits for any who has no seat.
    pub fn with_seats(mut self, seats: [Option<Seat>; 2]) -> Self {
        self.state.seats.is_hosted = seats.iter().all(Option::is_some);
        self.state.seats.taken = seats;
        self
    }

    pub fn with_clock(mut self, clock: Option<Clock>) -> Self {
        self.state.clock = clock;
        self
    }

    pub fn with_challenge(mut self, challenged: Option<Challenged>) -> Self {
        self.state.seats.challenged = challenged;
        self
    }

    /// A rated game has no hints, undo or takebacks, and cannot be deleted once it counts.
    pub const fn rated_if(mut self, is_rated: bool) -> Self {
        self.state.is_rated = is_rated;
        self
    }

    /// The same two people from the same position, and the other one begins.
    pub fn rematch(&self) -> Self {
        let setup = self.setup().cloned().unwrap_or_else(|| Setup::empty(self.variant()));
        let next = Self::set_up(setup, self.seats().players).after(&self.state.start);
        let mut next = next.expect("the game began with these moves");
        next.state.seats = self.seats().for_rematch();
        let has_players = Mark::BOTH.into_iter().all(|mark| self.seats().player(mark).is_some());
        next.with_opening(self.opening().for_rematch()).rated_if(self.is_rated() && has_players)
    }

    pub const fn state(&self) -> &GameState {
        &self.state
    }

    pub const fn variant(&self) -> Variant {
        self.state.variant
    }

    pub const fn version(&self) -> u32 {
        self.state.versions.current
    }

    pub const fn seats(&self) -> &Seats {
        &self.state.seats
    }

    pub const fn setup(&self) -> Option<&Setup> {
        self.state.setup.as_ref()
    }

    pub fn provenance(&self) -> Option<&Provenance> {
        self.state.provenance.as_deref()
    }

    /// Whether the game stands as a record ended it, so that nobody here has won or lost it.
    pub fn has_recorded_result(&self) -> bool {
        self.provenance().is_some_and(|provenance| provenance.has_result)
    }

    /// The person's name or else the record's, which is never put on a stranger.
    pub fn name(&self, mark: Mark) -> Option<&Name> {
        let is_open = self.seats().are_strangers() && self.seats().taken != [None, None];
        let recorded =
            || self.provenance().filter(|_| !is_open)?.details.names[mark as usize].as_ref();
        self.seats().name(mark).or_else(recorded)
    }

    pub const fn opening(&self) -> Opening {
        self.state.opening
    }

    pub const fn history(&self) -> &History {
        &self.state.history
    }

    pub const fn clock(&self) -> Option<&Clock> {
        self.state.clock.as_ref()
    }

    pub const fn is_rated(&self) -> bool {
        self.state.is_rated
    }

    /// Whether it is rated, has begun and was not aborted.
    pub fn counts_for_rating(&self) -> bool {
        self.is_rated() && self.status() != GameStatus::Waiting && !self.status().is_aborted()
    }

    pub const fn offers(&self) -> &Offers {
        &self.state.offers
    }

    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The position before the first move.
    pub fn first_position(&self) -> Position {
        self.state.first_position()
    }

    /// Whose stone move number `ply` places, counted from 0.
    pub fn mark_at(&self, ply: usize) -> Mark {
        self.setup().map_or(Mark::X, Setup::turn).after_plies(ply)
    }

    /// The board before move number `ply`, counted from 0.
    pub fn board_before(&self, ply: usize) -> Board {
        let mut board = self.position.board().clone();
        self.history().cells().skip(ply).for_each(|cell| board.set(cell, None));
        board
    }

    pub fn status(&self) -> GameStatus {
        match self.state.ending {
            Some(ending) => GameStatus::Ended(ending),
            None if self.seats().free().is_some() => GameStatus::Waiting,
            None => GameStatus::OnTheBoard(self.position.status()),
        }
    }

    pub fn swap2_step(&self) -> Option<Swap2Step> {
        self.status().turn().and(self.opening().step(self.history().len()))
    }

    /// The mark of the player who must act. During Swap2 that need not be the side to move.
    pub fn actor(&self) -> Option<Mark> {
        self.swap2_step().map(Swap2Step::actor).or(self.status().turn())
    }

    /// Whether the computer is to act. If so, let it reply before the game is kept.
    pub fn awaits_reply(&self) -> bool {
        self.actor().is_some_and(|actor| self.seats().players[actor as usize] == Player::Computer)
    }

    pub fn read_clock(&self, now: Timestamp) -> Option<ClockReading> {
        Some(self.clock()?.read(self.actor(), now))
    }

    pub fn is_against_the_clock(&self) -> bool {
        self.clock().is_some() && self.actor().is_some()
    }

    /// Whether everyone who had a hold on the game has left it, so that it need not be kept.
    pub const fn is_abandoned(&self) -> bool {
        self.is_abandoned
    }

    /// When the game changes by itself, by a falling flag or a lapsing offer.
    pub fn deadline(&self) -> Option<Timestamp> {
        let flag = self.clock().zip(self.actor()).map(|(clock, turn)| clock.deadline(turn));
        flag.or(self.offers().lapses_at)
    }

    /// Whether advice would be unfair: to a stranger, to someone whose time is running, or to a rating.
    pub fn forbids_hints(&self) -> bool {
        let is_contest = !self.seats().is_hosted || self.clock().is_some();
        (is_contest && self.seats().lone_human().is_none() || self.is_rated())
            && !self.status().is_over()
    }
}
