use std::sync::{Arc, OnceLock};

use board::{Cell, MoveValue, Outcome, Position, Variant};
use engine::{Engine, Limits, SearchResult, StopSignal};
use game::{Cause, Move, SearchSummary};
use pattern::{Rule, Rulebook, format::RulebookId};

use super::{Explanation, PuzzleGoal, shapes};

/// An opponent that is not a person, shared by every game against it.
#[derive(Debug)]
pub struct Computer {
    pub method: Method,
    /// What [`Self::rulebook`] is called: a name, or an upload's id.
    pub rulebook_name: Box<str>,
    pub rulebook: Arc<Rulebook>,
    rulebook_id: OnceLock<RulebookId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The rulebook decides.
    Rules,
    /// Look-ahead decides, and the rulebook only names the move.
    Search,
    /// The same, but the look-ahead is exact for as long as the puzzle lasts.
    Puzzle(PuzzleGoal),
}

#[derive(Clone, Debug)]
pub struct ChosenMove {
    pub played: Move,
    /// What a search made of the best few moves. A rulebook values none.
    pub move_values: Vec<MoveValue>,
}

impl Computer {
    pub const SEARCH: &str = "search";

    pub fn new(method: Method, rulebook_name: &str, rulebook: Arc<Rulebook>) -> Self {
        Self { method, rulebook_name: rulebook_name.into(), rulebook, rulebook_id: OnceLock::new() }
    }

    /// Keeps the id under which the rulebook is already stored.
    pub fn with_id(self, id: RulebookId) -> Self {
        Self { rulebook_id: id.into(), ..self }
    }

    pub fn uploaded(id: RulebookId, rulebook: Arc<Rulebook>) -> Self {
        Self::new(Method::Rules, &id.to_string(), rulebook).with_id(id)
    }

    /// As a game's `opponent`.
    pub fn name(&self) -> &str {
        match self.method {
            Method::Rules => &self.rulebook_name,
            Method::Search | Method::Puzzle(_) => Self::SEARCH,
        }
    }

    pub const fn puzzle(&self) -> Option<PuzzleGoal> {
        match self.method {
            Method::Puzzle(goal) => Some(goal),
            Method::Rules | Method::Search => None,
        }
    }

    pub fn rulebook_id(&self) -> RulebookId {
        *self.rulebook_id.get_or_init(|| RulebookId::of(&self.rulebook))
    }

    /// Whether a move and its explanation are quick enough for a request thread.
    pub fn is_quick(&self, variant: Variant) -> bool {
        self.method == Method::Rules && self.explains_quickly(variant)
    }

    /// In five in a row a move has an effect to work out, and elsewhere only a rule to match.
    pub fn explains_quickly(&self, variant: Variant) -> bool {
        variant.is_tictactoe() || variant.connect() != 5 && self.rulebook.line_count() <= 2000
    }

    /// The move in `position`, unless the game is over. A rulebook takes only the seed.
    pub fn choose(
        &self,
        position: &Position,
        limits: &Limits,
        engine: &mut Engine,
        stop: &StopSignal,
    ) -> Option<ChosenMove> {
        if self.method == Method::Rules {
            let decision = self.rulebook.decide(position, limits.seed)?;
            let cause = decision.rule.map_or(Cause::Fallback, Cause::Rule);
            return Some(ChosenMove {
                played: Move { cell: decision.cell, cause },
                move_values: Vec::new(),
            });
        }
        let (summary, move_values) = match self.puzzle().and_then(|goal| goal.search(position)) {
            Some(summary) if summary.forced_win => {
                let (cell, plies) = (summary.line[0], Some(summary.line.len() as u16));
                (summary, vec![MoveValue { cell, outcome: Outcome::Win, plies }])
            }
            Some(summary) => (summary, Vec::new()),
            None => {
                let SearchResult { depth, nodes, forced_win, line, moves, .. } =
                    engine.search(position, limits, stop)?;
                (SearchSummary { depth, nodes, forced_win, line: line.into() }, moves)
            }
        };
        Some(ChosenMove { played: self.searched_move(position, summary), move_values })
    }

    /// The same move with what lay behind it, but with no time spent on its effect.
    pub fn explained_move(
        &self,
        position: &Position,
        limits: &Limits,
        engine: &mut Engine,
        stop: &StopSignal,
    ) -> Option<Explanation<'_>> {
        let played = self.choose(position, limits, engine, stop)?.played;
        Some(Explanation::new(self, position.board(), position.turn()?, played))
    }

    /// The first move of a search's line, named by its shape.
    pub(super) fn searched_move(&self, position: &Position, summary: SearchSummary) -> Move {
        let cell = summary.line[0];
        let shape = shapes::name_move(&self.rulebook, position, cell);
        Move { cell, cause: Cause::Search { shape, summary: Arc::new(summary) } }
    }

    /// The rule that names a move, whoever chose it.
    pub(super) fn shape_of(&self, position: &Position, cell: Cell) -> Option<&Rule> {
        self.rulebook.rules().get(usize::from(shapes::name_move(&self.rulebook, position, cell)?))
    }
}
