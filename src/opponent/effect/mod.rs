//! What a move does in five in a row, whoever chose it and why.

mod shape;
#[cfg(test)]
mod tests;
mod words;

use std::sync::{Arc, LazyLock};

use board::{Cell, Position};
use engine::Engine;
use quick_cache::sync::Cache;
pub use shape::{Shape, ShapeKind};

/// The positions spent on looking for a win, and on making sure that one is gone.
const FINDING_NODES: u64 = 400;
const CHECKING_NODES: u64 = 4 * FINDING_NODES;

/// A game shows its last reply in every answer.
static RECENT: LazyLock<Cache<(Position, Cell), Arc<Effect>>> = LazyLock::new(|| Cache::new(8192));

/// Depends on the position and the move alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Effect {
    /// The strongest first.
    pub makes: Vec<Shape>,
    pub stops: Vec<Shape>,
    /// The mover's proved win, if the other side passed now.
    pub threatens: Option<Vec<Cell>>,
    /// The proved win that the other side had if the mover had passed, and that is no longer found.
    pub prevents: Option<Vec<Cell>>,
    pub text: String,
    /// What `text` says of the move itself, to follow "which". `None` for a move that does nothing.
    pub clause: Option<String>,
}

impl Effect {
    /// `None` on other boards, and for a move that cannot be made.
    pub fn of(position: &Position, cell: Cell) -> Option<Arc<Self>> {
        let next = after(position, cell)?;
        let work_out = || {
            let threatens = threat(&next, FINDING_NODES);
            let is_gone = |_: &_| Engine::find_win(&next, CHECKING_NODES).is_none();
            let prevents =
                next.turn().and_then(|_| threat(position, FINDING_NODES)).filter(is_gone);
            Self::new(position, cell, threatens, prevents).map(Arc::new).ok_or(())
        };
        RECENT.get_or_insert_with(&(position.clone(), cell), work_out).ok()
    }

    /// With only what can be seen on the board, so as to give no puzzle away.
    pub fn at_a_glance(position: &Position, cell: Cell) -> Option<Arc<Self>> {
        after(position, cell).and_then(|_| Self::new(position, cell, None, None)).map(Arc::new)
    }

    fn new(
        position: &Position,
        cell: Cell,
        threatens: Option<Vec<Cell>>,
        prevents: Option<Vec<Cell>>,
    ) -> Option<Self> {
        let (before, mover) = (position.board(), position.turn()?);
        let (makes, stops) =
            (shape::made(before, cell, mover), shape::stopped(before, cell, mover));
        let effect = Self { makes, stops, threatens, prevents, text: String::new(), clause: None };
        let (text, clause) = words::tell(&effect, &before.with(cell, mover), mover);
        Some(Self { text, clause, ..effect })
    }
}

/// The win that the other side would have if the side to move passed, if `nodes` find one.
pub fn threat(position: &Position, nodes: u64) -> Option<Vec<Cell>> {
    Engine::find_win(&position.passed()?, nodes)
}

fn after(position: &Position, cell: Cell) -> Option<Position> {
    (position.variant().connect() == 5).then(|| position.after(&[cell]).ok())?
}
