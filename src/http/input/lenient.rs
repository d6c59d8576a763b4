//! Lets requests be plain structs, though a form has only strings and people type in either case.

use std::{borrow::Cow, fmt::Display};

use serde::{
    Deserializer,
    de::{self, IntoDeserializer, Visitor},
    forward_to_deserialize_any,
};
use serde_json::Value;
use text::excerpt;

/// A field's value, read as whichever type is asked for.
pub struct Lenient(pub Value);

#[derive(Debug, thiserror::Error)]
pub enum FieldError {
    /// A field is missing, repeated or unknown.
    #[error("{0}")]
    Name(String),
    #[error("{0}")]
    Value(String),
}

/// A whole number, however it is written. Some languages give every number a fraction, as in 5.0.
pub fn whole(value: &Value) -> Option<u64> {
    let is_whole = |number: &f64| number.fract() == 0.0 && (0.0..=1e15).contains(number);
    match value {
        Value::String(digits) => digits.trim().parse().ok(),
        _ => value.as_u64().or_else(|| value.as_f64().filter(is_whole).map(|number| number as u64)),
    }
}

pub fn text(value: &Value) -> Cow<'_, str> {
    value.as_str().map_or_else(|| value.to_string().into(), Cow::Borrowed)
}

pub fn unusable<E: de::Error>(value: &Value, wanted: impl Display) -> E {
    E::custom(format_args!("it must be {wanted}, not {}", excerpt(&value.to_string())))
}

macro_rules! deserialize_whole {
    ($($method:ident: $max:expr),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FieldError> {
            match whole(&self.0).filter(|&number| u128::from(number) <= $max.into()) {
                Some(number) => visitor.visit_u64(number),
                None => Err(unusable(&self.0, format_args!("a whole number from 0 to {}", $max))),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Lenient {
    type Error = FieldError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FieldError> {
        self.0.deserialize_any(visitor).map_err(de::Error::custom)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FieldError> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    deserialize_whole!(deserialize_u32: u32::MAX, deserialize_u64: u64::MAX);

    /// A bare `?name` counts as true.
    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FieldError> {
        match text(&self.0).trim().to_lowercase().as_str() {
            "true" | "1" | "yes" | "on" | "" => visitor.visit_bool(true),
            "false" | "0" | "no" | "off" => visitor.visit_bool(false),
            _ => Err(unusable(&self.0, "true or false")),
        }
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FieldError> {
        let character = self.0.as_str().and_then(|text| text.parse().ok());
        visitor
            .visit_char(character.ok_or_else(|| unusable::<FieldError>(&self.0, "one character"))?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FieldError> {
        match self.0 {
            Value::String(text) => visitor.visit_string(text),
            other => Err(unusable(&other, "a string")),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, FieldError> {
        match names.iter().find(|name| text(&self.0).trim().eq_ignore_ascii_case(name)) {
            Some(name) => visitor.visit_enum(name.into_deserializer()),
            None => Err(unusable(&self.0, names.join(" or "))),
        }
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 f32 f64 str bytes byte_buf unit unit_struct newtype_struct seq tuple
        tuple_struct map struct identifier ignored_any
    }
}

impl IntoDeserializer<'_, FieldError> for Lenient {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl de::Error for FieldError {
    fn custom<T: Display>(fault: T) -> Self {
        Self::Value(fault.to_string())
    }

    fn missing_field(name: &'static str) -> Self {
        Self::Name(format!("`{name}` is missing. Give it; GET /docs has an example."))
    }

    fn duplicate_field(name: &'static str) -> Self {
        let advice = "Give it once, with commas between the items of a list.";
        Self::Name(format!("`{name}` is given twice. {advice}"))
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        let name = excerpt(name);
        let distance = |known: &&&str| strsim::damerau_levenshtein(&name.to_lowercase(), known);
        let nearest = known.iter().min_by_key(distance).unwrap_or(&"");
        let known = known.join(", ");
        Self::Name(format!(
            "`{name}` is not a field here. Did you mean `{nearest}`? The fields are: {known}."
        ))
    }
}
