use super::{
    Cause, Change, Computer, Explanation, History, Move, Receipt, Record, Settings, Tokens,
    Unauthorized,
};
use crate::board::{Cell, IllegalMove, Mark, Position, Status};

/// A game's record, with the position that it leads to.
#[derive(Clone, Debug)]
pub struct Game {
    record: Record,
    position: Position,
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    OnTheBoard(Status),
    Resigned { by: Mark },
}

/// A player's wish to change a game.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub by: Mark,
    pub action: Action,
    /// The version that the player saw.
    pub version: Option<u64>,
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Move(Cell),
    Undo,
    Resign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(
        "The game is at version {0}, not the one that this request was made for. Look at it again, then decide."
    )]
    StaleVersion(u32),
    #[error("The game is over. Start another.")]
    GameOver,
    #[error("It is {0}'s turn. Wait for their move.")]
    NotYourTurn(Mark),
    #[error("Cell {0} is taken. Choose a free one.")]
    CellTaken(Cell),
    #[error("{0}")]
    CannotUndo(&'static str),
    #[error("A game between two people is kept until it ends. Finish it or resign first.")]
    InProgress,
}

/// A list of moves that no game could have begun with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} (cell {cell}) is illegal: {problem}")]
pub struct IllegalOpening {
    number: usize,
    cell: Cell,
    problem: IllegalMove,
}

impl Game {
    /// Starts after `opening`. If that leaves the computer to move, call [`Self::reply`].
    pub fn new(settings: Settings, opening: &[Cell]) -> Result<Self, IllegalOpening> {
        let position = Position::start(settings.variant);
        let history = History::default();
        let record =
            Record { settings, history, version: 0, resigned: None, receipt: None, keys: None };
        let mut game = Self { record, position };
        for (number, &cell) in (1..).zip(opening) {
            game.play(Move { cell, cause: Cause::Given }).map_err(|problem| IllegalOpening {
                number,
                cell,
                problem,
            })?;
        }
        Ok(game)
    }

    pub fn open(record: Record) -> Result<Self, IllegalMove> {
        Ok(Self { position: record.history.replay(record.settings.variant)?, record })
    }

    /// From now on, each person needs their token.
    pub fn protect(&mut self) -> Tokens {
        let tokens = Tokens::issue(|mark| self.settings().computer_as(mark).is_none());
        self.record.keys = Some(Box::new(tokens.keys()));
        tokens
    }

    pub const fn record(&self) -> &Record {
        &self.record
    }

    pub const fn settings(&self) -> &Settings {
        &self.record.settings
    }

    pub const fn version(&self) -> u32 {
        self.record.version
    }

    pub const fn position(&self) -> &Position {
        &self.position
    }

    pub fn standing(&self) -> Standing {
        self.record
            .resigned
            .map_or(Standing::OnTheBoard(self.position.status()), |by| Standing::Resigned { by })
    }

    /// The mark that the bearer of `token` plays.
    pub fn player(&self, token: Option<&str>) -> Result<Mark, Unauthorized> {
        self.record.keys.as_ref().map_or(Ok(self.settings().human), |keys| keys.holder(token))
    }

    /// Whether `request` is the last accepted one again, so that its answer is the game as it is.
    pub fn repeats(&self, request: &Request) -> bool {
        let same_cell = |cell| {
            self.last_ply_of(request.by).and_then(|ply| self.record.history.cells().nth(ply))
                == Some(cell)
        };
        request.version.is_some_and(|version| version.checked_add(1) == Some(self.version().into()))
            && self.record.receipt == Some(request.receipt())
            && !matches!(request.action, Action::Move(cell) if !same_cell(cell))
    }

    /// Makes the player's part of a change, or nothing. Call [`Self::reply`] to complete it.
    pub fn apply(&mut self, request: &Request) -> Result<(), Refusal> {
        if request.version.is_some_and(|version| version != u64::from(self.version())) {
            return Err(Refusal::StaleVersion(self.version()));
        }
        match (request.action, self.standing().turn()) {
            (Action::Undo, _) => self.undo()?,
            (_, None) => return Err(Refusal::GameOver),
            (Action::Resign, _) => self.record.resigned = Some(request.by),
            (Action::Move(_), Some(turn)) if turn != request.by => {
                return Err(Refusal::NotYourTurn(turn));
            }
            (Action::Move(cell), _) => self.play(Move { cell, cause: Cause::Given })?,
        }
        self.record.version = self.version().wrapping_add(1);
        self.record.receipt = request.version.map(|_| request.receipt());
        Ok(())
    }

    /// The computer, if it is to move.
    pub fn replier(&self) -> Option<&Computer> {
        self.settings().computer_as(self.standing().turn()?)
    }

    /// Lets the computer move if it is its turn.
    pub fn reply(&mut self) {
        let Settings { seed, .. } = *self.settings();
        let chosen = self
            .replier()
            .and_then(|computer| computer.choose(&self.position, seed, self.settings().think()));
        if let Some((reply, _)) = chosen {
            self.play(reply).expect("the computer chooses among the legal moves");
        }
    }

    pub fn can_undo(&self) -> bool {
        self.ply_to_undo().is_ok()
    }

    /// One person may not wipe out a game that another is still playing.
    pub fn check_deletable(&self) -> Result<(), Refusal> {
        if self.settings().computer.is_none() && self.standing().turn().is_some() {
            return Err(Refusal::InProgress);
        }
        Ok(())
    }

    /// Why the computer made move number `ply`, counted from 0, if it chose that move.
    pub fn explain(&self, ply: usize) -> Option<Explanation<'_>> {
        let computer = self.settings().computer.as_deref()?;
        let played = self.record.history.get(ply).filter(|played| played.cause != Cause::Given)?;
        let mut before = self.position.board().clone();
        self.record.history.cells().skip(ply).for_each(|cell| before.set(cell, None));
        Some(Explanation::new(computer, &before, Mark::at_ply(ply), played))
    }

    /// The last move, if the computer chose it.
    pub fn last_reply(&self) -> Option<Explanation<'_>> {
        self.explain(self.record.history.len().checked_sub(1)?)
    }

    fn play(&mut self, played: Move) -> Result<(), IllegalMove> {
        self.position.play(played.cell)?;
        self.record.history.push(played);
        Ok(())
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        self.record.history.truncate(self.ply_to_undo()?);
        self.position = self.record.history.replay(self.settings().variant)?;
        Ok(())
    }

    fn ply_to_undo(&self) -> Result<usize, Refusal> {
        let obstacle = match self.last_ply_of(self.settings().human) {
            _ if self.settings().computer.is_none() => {
                "Moves between two people are final. Play on, or resign."
            }
            _ if self.record.resigned.is_some() => "A resignation is final. Start another game.",
            None => "There is no move of yours to take back. Make one first.",
            Some(ply) => return Ok(ply),
        };
        Err(Refusal::CannotUndo(obstacle))
    }

    fn last_ply_of(&self, mark: Mark) -> Option<usize> {
        (0..self.record.history.len()).rfind(|&ply| Mark::at_ply(ply) == mark)
    }
}

impl Standing {
    pub const fn turn(self) -> Option<Mark> {
        match self {
            Self::OnTheBoard(Status::Playing { turn }) => Some(turn),
            _ => None,
        }
    }

    pub const fn winner(self) -> Option<Mark> {
        match self {
            Self::OnTheBoard(Status::Won { winner }) => Some(winner),
            Self::OnTheBoard(_) => None,
            Self::Resigned { by } => Some(by.other()),
        }
    }
}

impl Request {
    const fn receipt(&self) -> Receipt {
        let change = match self.action {
            Action::Move(_) => Change::Move,
            Action::Undo => Change::Undo,
            Action::Resign => Change::Resign,
        };
        Receipt { by: self.by, change }
    }
}

impl From<IllegalMove> for Refusal {
    fn from(illegal: IllegalMove) -> Self {
        match illegal {
            IllegalMove::GameOver => Self::GameOver,
            IllegalMove::Taken(cell) => Self::CellTaken(cell),
        }
    }
}
