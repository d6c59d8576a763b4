use std::borrow::Cow;

use board::{Cell, Mark, Square};
use game::SearchSummary;
use serde::Serialize;
use utoipa::ToSchema;

use super::{effect::EffectBody, rows};
use crate::opponent::{Explanation, MatchedRule};

/// A move of the computer's, and why it was made.
#[derive(Serialize, ToSchema)]
#[schema(as = Reply)]
pub struct ReplyBody<'a> {
    #[schema(examples(3))]
    cell: Cell,
    square: Square,
    mark: Mark,
    decided_by: DecidedBy,
    /// The rule that decided, or after a search the shape that the move makes or stops.
    #[schema(required)]
    pattern: Option<PatternBody<'a>>,
    #[schema(required)]
    search: Option<SearchBody>,
    /// Null unless five in a row wins.
    #[schema(required)]
    effect: Option<EffectBody>,
}

/// `pattern`: this was the first rule to match. `fallback`: none matched, so the cell was random.
/// `search`: look-ahead chose.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum DecidedBy {
    Pattern,
    Fallback,
    Search,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Pattern)]
pub struct PatternBody<'a> {
    #[schema(examples("block"))]
    name: &'a str,
    #[schema(examples("Stops X from completing a line."))]
    reason: Cow<'a, str>,
    /// The pattern over the board as it stood before the move, in the game's marks. `.` is anything.
    #[schema(examples(json!(["XX_", "...", "..."])))]
    shape: Vec<String>,
    /// The cells of `shape` that are not `.`.
    #[schema(examples(json!([1, 2, 3])))]
    cells: Vec<Cell>,
    source: SourceBody<'a>,
}

/// The rule in its rulebook, where X always means the computer.
#[derive(Serialize, ToSchema)]
#[schema(as = Source)]
struct SourceBody<'a> {
    #[schema(examples("classic"))]
    rulebook: &'a str,
    /// Counted from 1.
    #[schema(examples(30))]
    rule: usize,
    /// Counted from 1.
    #[schema(examples(36))]
    line: u32,
    /// Cut at 500 characters.
    #[schema(examples("OO_ ... ... 3"))]
    text: String,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Search)]
struct SearchBody {
    /// How many moves ahead it looked.
    depth: u32,
    /// How many positions it looked at.
    nodes: u64,
    /// Whether `line` ends in a win that no defence escapes.
    forced_win: bool,
    /// The expected play from this move on.
    line: Vec<Cell>,
}

impl<'a> PatternBody<'a> {
    pub fn of(explanation: &Explanation<'a>) -> Option<Self> {
        let MatchedRule { rulebook, number, rule, ref shape } = *explanation.pattern.as_ref()?;
        let (variant, mark) = (explanation.variant, explanation.mark);
        Some(Self {
            name: &rule.name,
            reason: rule.reason_for(mark),
            shape: rows(variant, |cell| shape.need(cell).letter_for(mark)),
            cells: shape.cells().collect(),
            source: SourceBody {
                rulebook,
                rule: number,
                line: rule.line,
                text: rule.pattern.short_text(),
            },
        })
    }
}

impl<'a> From<Explanation<'a>> for ReplyBody<'a> {
    fn from(explanation: Explanation<'a>) -> Self {
        let pattern = PatternBody::of(&explanation);
        let Explanation { variant, cell, mark, search, effect, .. } = explanation;
        let decided_by = match (&search, &pattern) {
            (Some(_), _) => DecidedBy::Search,
            (None, Some(_)) => DecidedBy::Pattern,
            (None, None) => DecidedBy::Fallback,
        };

        let search =
            search.as_deref().map(|&SearchSummary { depth, nodes, forced_win, ref line }| {
                SearchBody { depth, nodes, forced_win, line: line.to_vec() }
            });
        let effect = effect.as_deref().map(EffectBody::from);
        Self { cell, square: cell.square(variant), mark, decided_by, pattern, search, effect }
    }
}
