use std::sync::Arc;

use board::{Cell, MoveValue, Outcome, Position, Status};
use engine::{Engine, Limits, StopSignal};
use game::{Game, GameStatus, Move};

use super::{Computer, Explanation, computer::ChosenMove};

/// What a computer would play in a position, and what the moves are worth.
#[derive(Debug)]
pub struct Analysis {
    pub position: Position,
    pub status: GameStatus,
    /// Best first: every move in tic-tac-toe, and only the best few on larger boards.
    pub move_values: Vec<MoveValue>,
    reply: Option<(Arc<Computer>, Move)>,
}

impl Analysis {
    pub fn new(
        position: Position,
        computer: Arc<Computer>,
        limits: &Limits,
        engine: &mut Engine,
        stop: &StopSignal,
    ) -> Self {
        let status = GameStatus::OnTheBoard(position.status());
        let Some(ChosenMove { played: reply, move_values: searched }) =
            computer.choose(&position, limits, engine, stop)
        else {
            return Self { position, status, move_values: Vec::new(), reply: None };
        };
        let move_values = match position.tictactoe_index() {
            Some(index) => workshop::move_values(index),
            None if searched.is_empty() => immediate_values(&position, reply.cell),
            None => searched,
        };
        Self { position, status, move_values, reply: Some((computer, reply)) }
    }

    /// The analysis of a game that has ended, which offers no move.
    pub fn of_finished(game: &Game) -> Self {
        Self {
            position: game.position().clone(),
            status: game.status(),
            move_values: Vec::new(),
            reply: None,
        }
    }

    pub fn reply(&self) -> Option<Explanation<'_>> {
        let (computer, reply) = self.reply.as_ref()?;
        Some(Explanation::new(
            computer,
            self.position.board(),
            self.position.turn()?,
            reply.clone(),
        ))
    }
}

/// Without look-ahead: the moves that end the game, then the chosen one.
fn immediate_values(position: &Position, chosen: Cell) -> Vec<MoveValue> {
    let value_of = |cell| {
        let mut next = position.clone();
        next.play(cell).ok()?;
        let (outcome, plies) = match next.status() {
            Status::Won { .. } => (Outcome::Win, Some(1)),
            Status::Draw => (Outcome::Draw, Some(1)),
            Status::Playing { .. } if cell == chosen => (Outcome::Unknown, None),
            Status::Playing { .. } => return None,
        };
        Some(MoveValue { cell, outcome, plies })
    };
    let mut move_values: Vec<_> =
        position.legal_moves().cells(position.variant()).filter_map(value_of).collect();
    move_values.sort_by_key(|value| (value.outcome != Outcome::Win, value.cell != chosen));
    move_values
}
