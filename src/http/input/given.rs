//! One field's value. A form has only strings, so each reading also accepts one.

use std::{borrow::Cow, fmt::Display};

use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::Fields;
use crate::{
    board::{Cell, InvalidCell, Variant},
    http::problem::{Code, Problem},
    text::excerpt,
};

/// A field as it was sent. It is empty if it was left out or `null`.
#[derive(Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct Given(Option<Value>);

#[derive(Deserialize)]
struct Sizes {
    width: Given,
    height: Given,
    connect: Given,
    exact: Given,
}

impl Given {
    /// For a field where `null` is a wrong value and not a missing one.
    pub fn even_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Value::deserialize(deserializer).map(|value| Self(Some(value)))
    }

    /// A whole number from 0 to `most`.
    pub fn whole<T>(&self, field: &str, most: T) -> Result<Option<T>, Problem>
    where
        T: Copy + Display + PartialOrd + TryFrom<u64>,
    {
        let within =
            |value: &Value| T::try_from(whole(value)?).ok().filter(|&number| number <= most);
        self.read(field, format_args!("a whole number from 0 to {most}"), within)
    }

    /// A bare `?name` counts as true.
    pub fn flag(&self, field: &str) -> Result<bool, Problem> {
        let flag = self.read(field, "true or false", |value| {
            match text(value).trim().to_lowercase().as_str() {
                "true" | "1" | "yes" | "on" | "" => Some(true),
                "false" | "0" | "no" | "off" => Some(false),
                _ => None,
            }
        });
        Ok(flag?.unwrap_or(false))
    }

    pub fn character(&self, field: &str) -> Result<Option<char>, Problem> {
        self.read(field, "one character", |value| value.as_str()?.parse().ok())
    }

    /// Trimmed, and in lower case.
    pub fn name(&self, field: &str) -> Result<Option<String>, Problem> {
        self.read(field, "a name", |value| Some(value.as_str()?.trim().to_lowercase()))
    }

    pub fn one_of<T: Copy>(
        &self,
        field: &str,
        choices: &[(&str, T)],
    ) -> Result<Option<T>, Problem> {
        let Some(value) = self.value() else { return Ok(None) };
        let chosen = choices.iter().find(|(name, _)| text(value).trim().eq_ignore_ascii_case(name));
        chosen.map(|&(_, choice)| Some(choice)).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
            unusable(field, value, names.join(" or "))
        })
    }

    pub fn cell(&self, variant: Variant) -> Result<Cell, Problem> {
        let value = self.value().ok_or_else(|| missing("cell", "cell=5 or cell=b2"))?;
        Ok(cell(value, variant)?)
    }

    /// A list of cells, or one string with commas or spaces between them.
    pub fn cells(&self, field: &str, variant: Variant) -> Result<Vec<Cell>, Problem> {
        let cells: Vec<_> = match self.value() {
            None => Vec::new(),
            Some(Value::Array(items)) => items.iter().map(|item| cell(item, variant)).collect(),
            Some(Value::String(list)) => {
                let items = list
                    .trim()
                    .trim_matches(['[', ']'])
                    .split([',', ' '])
                    .filter(|item| !item.is_empty());
                items.map(|item| Cell::parse(item, variant)).collect()
            }
            Some(other) => return Err(unusable(field, other, "a list of cells, such as [1,5]")),
        };
        let named = |number, error| {
            Code::InvalidRequest.because(format_args!("`{field}`: move {number}: {error}"))
        };
        (1..).zip(cells).map(|(number, cell)| cell.map_err(|error| named(number, error))).collect()
    }

    pub fn variant(&self) -> Result<Option<Variant>, Problem> {
        let sizes: Sizes = match self.value() {
            None => return Ok(None),
            Some(Value::Object(sizes)) => Fields::from(sizes.clone()).read()?,
            Some(Value::String(json)) if json.starts_with('{') => {
                Fields::from_body(json.as_bytes())?.read()?
            }
            Some(name) => {
                return text(name)
                    .parse()
                    .map(Some)
                    .map_err(|error| Problem::invalid("variant", error));
            }
        };
        let size = |field, given: &Given| {
            let size = given.read(field, "a whole number from 3 to 26", |value| {
                usize::try_from(whole(value)?).ok()
            })?;
            size.ok_or_else(|| missing(field, r#"{"width":4,"height":4,"connect":3}"#))
        };
        let variant = Variant::new(
            size("variant.width", &sizes.width)?,
            size("variant.height", &sizes.height)?,
            size("variant.connect", &sizes.connect)?,
            sizes.exact.flag("variant.exact")?,
        );
        variant.map(Some).map_err(|error| Problem::invalid("variant", error))
    }

    pub(super) fn value(&self) -> Option<&Value> {
        self.0.as_ref()
    }

    fn read<T>(
        &self,
        field: &str,
        wanted: impl Display,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Result<Option<T>, Problem> {
        self.value()
            .map(|value| read(value).ok_or_else(|| unusable(field, value, wanted)))
            .transpose()
    }
}

pub(super) fn missing(field: &str, example: &str) -> Problem {
    Code::InvalidRequest.because(format_args!("`{field}` is missing. Give it, as in {example}."))
}

pub(super) fn unusable(field: &str, value: &Value, wanted: impl Display) -> Problem {
    Code::InvalidRequest
        .because(format_args!("`{field}` must be {wanted}, not {}.", excerpt(&value.to_string())))
}

pub(super) fn cell(value: &Value, variant: Variant) -> Result<Cell, InvalidCell> {
    match whole(value) {
        Some(number) => Cell::from_number(number, variant),
        None => Cell::parse(&text(value), variant),
    }
}

fn whole(value: &Value) -> Option<u64> {
    // Some languages write every number with a fraction, as in 5.0.
    let is_whole =
        |number: &f64| number.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(number);
    match value {
        Value::String(digits) => digits.trim().parse().ok(),
        _ => value.as_u64().or_else(|| value.as_f64().filter(is_whole).map(|number| number as u64)),
    }
}

fn text(value: &Value) -> Cow<'_, str> {
    value.as_str().map_or_else(|| value.to_string().into(), Cow::Borrowed)
}
