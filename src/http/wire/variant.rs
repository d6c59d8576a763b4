//! The board's rules, and what Renju and Swap2 add to a game.

use board::{Cell, Foul, FoulKind, Mark, Position, Square, Variant, WinRule};
use game::{Game, Opening, Swap2Choice, Swap2Step};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::opponent::ComputerSettings;

/// The size of the board and the line that wins.
#[derive(Serialize, ToSchema)]
#[schema(as = Variant)]
pub struct VariantBody {
    #[schema(minimum = 3, maximum = 26)]
    width: usize,
    #[schema(minimum = 3, maximum = 26)]
    height: usize,
    /// How many in a row win: at most the longer side.
    #[schema(minimum = 3, maximum = 26)]
    connect: usize,
    /// Whether `rule` is `exact`. A request may give either, or neither.
    #[schema(required = false)]
    exact: bool,
    #[schema(required = false)]
    rule: WinRule,
}

/// A blank that Renju forbids to X.
#[derive(Serialize, ToSchema)]
#[schema(as = Forbidden)]
pub struct ForbiddenBody {
    cell: Cell,
    square: Square,
    kind: FoulKind,
    /// The stones that make it so.
    cells: Vec<Cell>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Opening)]
pub struct OpeningBody {
    rule: OpeningRule,
    /// The present mark of the player who must act. Null once the opening is over.
    #[schema(required)]
    actor: Option<Mark>,
    #[schema(required)]
    awaits: Option<Awaited>,
    choices: Vec<ChoiceName>,
    /// The present mark of whoever places the first three stones.
    opener: Mark,
    /// The mark that the chooser took. Null until a side is chosen.
    #[schema(required)]
    taken: Option<Mark>,
    /// Why the computer placed the stones or took its mark.
    #[schema(required)]
    reason: Option<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum OpeningRule {
    Swap2,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Awaited {
    Stone,
    Choice,
}

/// `X` or `O` takes that mark, and `place` adds two stones.
#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[schema(as = Choice)]
pub enum ChoiceName {
    X,
    O,
    #[serde(rename = "place")]
    Place,
}

impl From<Variant> for VariantBody {
    fn from(variant: Variant) -> Self {
        let (width, height, rule) = (variant.width(), variant.height(), variant.rule());
        Self { width, height, connect: variant.connect(), exact: rule == WinRule::Exact, rule }
    }
}

impl ForbiddenBody {
    pub fn new(Foul { cell, kind, stones }: Foul, variant: Variant) -> Self {
        Self { cell, square: cell.square(variant), kind, cells: stones }
    }

    pub fn all(position: &Position) -> Vec<Self> {
        position.fouls().into_iter().map(|foul| Self::new(foul, position.variant())).collect()
    }
}

impl OpeningRule {
    pub fn of(game: &Game) -> Option<Self> {
        matches!(game.opening(), Opening::Swap2(_)).then_some(Self::Swap2)
    }
}

impl OpeningBody {
    pub fn of(game: &Game, settings: &ComputerSettings) -> Option<Self> {
        use ChoiceName::{O, Place, X};
        let (rule, step) = (OpeningRule::of(game)?, game.swap2_step());
        let (awaits, choices) = match step {
            Some(Swap2Step::Stone { .. }) => (Some(Awaited::Stone), vec![]),
            Some(Swap2Step::Choice { may_place: true, .. }) => {
                (Some(Awaited::Choice), vec![X, O, Place])
            }
            Some(Swap2Step::Choice { .. }) => (Some(Awaited::Choice), vec![X, O]),
            None => (None, vec![]),
        };
        let (actor, reason) = (step.map(Swap2Step::actor), settings.explain_opening(game));
        let opener = if game.seats().have_swapped { Mark::O } else { Mark::X };
        let taken = game.opening().taken(opener);
        Some(Self { rule, actor, awaits, choices, opener, taken, reason })
    }
}

impl From<ChoiceName> for Swap2Choice {
    fn from(name: ChoiceName) -> Self {
        match name {
            ChoiceName::X => Self::Take(Mark::X),
            ChoiceName::O => Self::Take(Mark::O),
            ChoiceName::Place => Self::Place,
        }
    }
}
