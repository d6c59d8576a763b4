//! The named values of a JSON body, a form body or a query.

use std::fmt;

use serde::de::{self, DeserializeOwned, MapAccess, Visitor, value::MapDeserializer};
use serde_json::Value;
use text::excerpt;

use super::lenient::{FieldError, Lenient};

/// Unlike a map, this keeps a repeated name, so that it can be refused.
#[derive(Debug, Default)]
pub struct Fields(pub Vec<(String, Value)>);

#[derive(Debug, thiserror::Error)]
#[error(r#"{0}. Send a JSON object such as {{"cell":5}}, or a form such as cell=5."#)]
pub struct MalformedBody(String);

impl Fields {
    /// Goes by what the body looks like, since `curl -d` calls everything a form.
    pub fn from_body(body: &[u8]) -> Result<Self, MalformedBody> {
        let (text, _, is_garbled) = encoding_rs::UTF_8.decode(body);
        let text = text.trim_start().trim_end_matches(['\r', '\n']);
        let is_pair = |pair: &str| pair.is_empty() || pair.contains('=');
        let is_form = !text.starts_with(['[', '"', '<', '-']) && text.split('&').all(is_pair);
        let fault = match text.chars().next() {
            _ if is_garbled => "The body is not UTF-8",
            Some('{') => {
                let mut json = serde_json::Deserializer::from_str(text);
                let fields = de::Deserializer::deserialize_map(&mut json, Self::default());
                return (fields.and_then(|fields| json.end().map(|()| fields)))
                    .map_err(|error| MalformedBody(format!("The JSON is broken: {error}")));
            }
            Some('\'') => "The body starts with a quote, which the Windows prompt does not remove",
            _ if is_form => return Ok(Self::from_form(text)),
            _ => "The body is neither a JSON object nor a form",
        };
        Err(MalformedBody(fault.to_owned()))
    }

    pub fn from_form(form: &str) -> Self {
        let pairs = form_urlencoded::parse(form.as_bytes());
        Self(pairs.map(|(name, value)| (name.into(), value.into())).collect())
    }

    /// `None` unless `value` is an object, or the JSON of one in a string, as a form gives it.
    pub fn of_object(value: &Value) -> Option<Result<Self, MalformedBody>> {
        match value {
            Value::Object(object) => Some(Ok(Self(object.clone().into_iter().collect()))),
            Value::String(json) if json.trim_start().starts_with('{') => {
                Some(Self::from_body(json.as_bytes()))
            }
            _ => None,
        }
    }

    pub fn first_name(&self) -> Option<String> {
        self.0.first().map(|(name, _)| excerpt(name))
    }

    /// The error is a sentence that names the field.
    pub fn parse<T: DeserializeOwned>(self) -> Result<T, String> {
        let fields = self.0.into_iter().map(|(name, value)| (name, Lenient(value)));
        serde_path_to_error::deserialize(MapDeserializer::new(fields)).map_err(|error| match error
            .inner()
        {
            FieldError::Name(fault) => fault.clone(),
            FieldError::Value(fault) => {
                format!("`{}`: {}.", error.path(), fault.trim_end_matches('.'))
            }
        })
    }
}

impl<'de> Visitor<'de> for Fields {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
