//! The fields that take more than one form, or that have rules of their own.

use std::{fmt::Display, str::FromStr};

use board::{Cell, InvalidCell, Variant, WinRule};
use engine::Level;
use game::{
    Name, SeatToken, TimeControl,
    records::{parse_moves, variant_of_moves},
};
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, Error},
};
use serde_json::Value;

use super::{
    Fields,
    lenient::{text, unusable, whole},
};
use crate::http::problem::Problem;

/// What was given as a cell. Whether it is one depends on the board.
#[derive(Deserialize)]
#[serde(from = "Value")]
pub struct CellInput(String);

pub enum MovesInput {
    List(Vec<CellInput>),
    /// Such as `1,5` or `h8i9j10`.
    Text(String),
}

#[derive(Clone, Copy)]
pub struct VariantInput(pub Variant);

#[derive(Clone, Copy)]
pub struct ClockInput(pub TimeControl);

#[derive(Clone, Copy)]
pub struct LevelInput(pub Level);

/// The one `format` of what no other can hold.
#[derive(Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SgfInput {
    Sgf,
}

pub struct NameInput(pub Option<Name>);

pub struct TokenInput(pub SeatToken);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct VariantFields {
    width: u32,
    height: u32,
    connect: u32,
    exact: Option<bool>,
    rule: Option<WinRule>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ClockFields {
    initial_ms: u64,
    increment_ms: Option<u64>,
}

impl TokenInput {
    pub fn or_random(given: Option<Self>) -> SeatToken {
        given.map_or_else(SeatToken::random, |Self(token)| token)
    }
}

impl CellInput {
    pub fn on(&self, variant: Variant) -> Result<Cell, InvalidCell> {
        Cell::parse(&self.0, variant)
    }
}

impl From<Value> for CellInput {
    fn from(value: Value) -> Self {
        Self(whole(&value).map_or_else(|| text(&value).into_owned(), |number| number.to_string()))
    }
}

impl MovesInput {
    /// The one that an exported move string begins with.
    pub fn variant(&self) -> Option<VariantInput> {
        let Self::Text(text) = self else { return None };
        variant_of_moves(text).map(VariantInput)
    }

    pub fn on(&self, variant: Variant) -> Result<Vec<Cell>, Problem> {
        self.cells(variant).map_err(|fault| Problem::invalid("moves", fault))
    }

    pub(super) fn cells(&self, variant: Variant) -> Result<Vec<Cell>, String> {
        let numbered = |(number, cell): (usize, &CellInput)| {
            cell.on(variant).map_err(|error| format!("move {number}: {error}"))
        };
        match self {
            Self::List(cells) => (1..).zip(cells).map(numbered).collect(),
            Self::Text(text) => parse_moves(text, variant).map_err(|error| error.explanation()),
        }
    }
}

impl<'de> Deserialize<'de> for MovesInput {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::Array(items) => Ok(Self::List(items.into_iter().map(CellInput::from).collect())),
            Value::String(text) => Ok(Self::Text(text)),
            other => Err(unusable(&other, "a list of cells, such as [1,5]")),
        }
    }
}

impl Default for VariantInput {
    fn default() -> Self {
        Self(Variant::TICTACTOE)
    }
}

impl<'de> Deserialize<'de> for VariantInput {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let from_fields = |VariantFields { width, height, connect, exact, rule }| {
            let rule = rule.unwrap_or(WinRule::exact_if(exact == Some(true)));
            if exact.is_some_and(|exact| exact != (rule == WinRule::Exact)) {
                return Err("`exact` and `rule` disagree; give just one of them".to_owned());
            }
            Variant::new(width as usize, height as usize, connect as usize, rule)
                .map_err(|error| error.to_string())
        };
        text_or_object(deserializer, from_fields).map(Self)
    }
}

impl<'de> Deserialize<'de> for ClockInput {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let from_fields = |ClockFields { initial_ms, increment_ms }| {
            TimeControl::from_millis(initial_ms, increment_ms.unwrap_or(0))
        };
        text_or_object(deserializer, from_fields).map(Self)
    }
}

impl<'de> Deserialize<'de> for LevelInput {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let level = whole(&value).and_then(|number| Level::new(number.try_into().ok()?));
        level.map(Self).ok_or_else(|| unusable(&value, "a whole number from 1 to 8"))
    }
}

impl<'de> Deserialize<'de> for NameInput {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Name::new(&String::deserialize(deserializer)?).map(Self).map_err(Error::custom)
    }
}

impl<'de> Deserialize<'de> for TokenInput {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(Error::custom)
    }
}

/// A form or a query gives the object as JSON in a string.
fn text_or_object<
    'de,
    D: Deserializer<'de>,
    T: FromStr<Err: Display>,
    F: DeserializeOwned,
    E: Display,
>(
    deserializer: D,
    from_fields: impl FnOnce(F) -> Result<T, E>,
) -> Result<T, D::Error> {
    let value = Value::deserialize(deserializer)?;
    let Some(fields) = Fields::of_object(&value) else {
        return text(&value).parse().map_err(Error::custom);
    };
    let fields = fields.map_err(Error::custom)?;
    from_fields(fields.parse().map_err(Error::custom)?).map_err(Error::custom)
}
