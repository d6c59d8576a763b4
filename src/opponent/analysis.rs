use std::{sync::Arc, time::Duration};

use super::{Computer, Explanation, Game, Move, Standing};
use crate::{
    board::{Cell, MoveValue, Outcome, Position, Status},
    workshop,
};

/// What a computer would play in a position, and what the moves are worth.
#[derive(Debug)]
pub struct Analysis {
    pub position: Position,
    pub standing: Standing,
    /// Best first: every move in tic-tac-toe, and only the best few on larger boards.
    pub move_values: Vec<MoveValue>,
    reply: Option<(Arc<Computer>, Move)>,
}

impl Analysis {
    pub fn new(position: Position, computer: Arc<Computer>, seed: u32, think: Duration) -> Self {
        let standing = Standing::OnTheBoard(position.status());
        let Some((reply, searched)) = computer.choose(&position, seed, think) else {
            return Self { position, standing, move_values: Vec::new(), reply: None };
        };
        let move_values = match position.tictactoe_index() {
            Some(situation) => workshop::move_values(situation),
            None if searched.is_empty() => at_a_glance(&position, reply.cell),
            None => searched,
        };
        Self { position, standing, move_values, reply: Some((computer, reply)) }
    }

    /// The analysis of a game that has ended, which offers no move.
    pub fn of_finished(game: &Game) -> Self {
        Self {
            position: game.position().clone(),
            standing: game.standing(),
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
fn at_a_glance(position: &Position, chosen: Cell) -> Vec<MoveValue> {
    let glance = |cell| {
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
        position.legal_moves().cells(position.variant()).filter_map(glance).collect();
    move_values.sort_by_key(|prospect| (prospect.outcome != Outcome::Win, prospect.cell != chosen));
    move_values
}
