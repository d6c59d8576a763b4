use std::sync::{Arc, OnceLock};

use crate::{
    board::{MoveValue, Position, Variant},
    engine::{Engine, Limits, SearchResult, StopSignal},
    format::RulebookId,
    game::{Cause, History, Move, SearchSummary},
    pattern::Rulebook,
};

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
            Method::Search => Self::SEARCH,
        }
    }

    pub fn rulebook_id(&self) -> RulebookId {
        *self.rulebook_id.get_or_init(|| RulebookId::of(&self.rulebook))
    }

    /// Whether a move is quick enough to choose on a request thread.
    pub fn is_quick(&self, variant: Variant) -> bool {
        self.method == Method::Rules && (variant.is_tictactoe() || self.has_few_lines())
    }

    /// Whether matching the rulebook on a large board takes no longer than a request should.
    pub fn has_few_lines(&self) -> bool {
        self.rulebook.line_count() <= 2000
    }

    /// The move in `position`, unless the game is over. A rulebook takes only the seed.
    pub fn choose(
        &self,
        position: &Position,
        limits: &Limits,
        engine: &mut Engine,
        stop: &StopSignal,
    ) -> Option<ChosenMove> {
        const { assert!(Rulebook::MAX_RULES <= History::MAX_RULES) };
        let (cell, cause, move_values) = match self.method {
            Method::Rules => {
                let decision = self.rulebook.decide(position, limits.seed)?;
                (decision.cell, decision.rule.map_or(Cause::Fallback, Cause::Rule), Vec::new())
            }
            Method::Search => {
                let SearchResult { cell, depth, nodes, forced_win, line, moves, .. } =
                    engine.search(position.board(), position.turn()?, limits, stop)?;
                let summary =
                    Arc::new(SearchSummary { depth, nodes, forced_win, line: line.into() });
                let shape = self.rulebook.name_move(position, cell);
                (cell, Cause::Search { shape, summary }, moves)
            }
        };
        Some(ChosenMove { played: Move { cell, cause }, move_values })
    }
}
