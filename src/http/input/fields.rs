//! The named values of a JSON body, a form body or a query.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeOwned, MapAccess, Visitor, value::MapDeserializer},
    forward_to_deserialize_any,
};
use serde_json::Value;

use crate::{
    http::problem::{Code, Problem},
    text::excerpt,
};

const HOW: &str = r#"Send a JSON object such as {"cell":5}, or a form such as cell=5."#;

#[derive(Debug, Default)]
pub struct Fields(Vec<(String, Value)>);

impl Fields {
    /// Goes by what the body looks like, since `curl -d` calls everything a form.
    pub fn from_body(body: &[u8]) -> Result<Self, Problem> {
        let malformed =
            |fault: &dyn fmt::Display| Code::MalformedBody.because(format_args!("{fault}. {HOW}"));
        let (text, _, is_garbled) = encoding_rs::UTF_8.decode(body);
        let text = text.trim_start().trim_end_matches(['\r', '\n']);
        let is_pair = |pair: &str| pair.is_empty() || pair.contains('=');
        match text.chars().next() {
            _ if is_garbled => Err(malformed(&"The body is not UTF-8")),
            Some('{') => serde_json::from_str(text)
                .map_err(|error| malformed(&format_args!("The JSON is broken: {error}"))),
            Some('\'') => Err(malformed(
                &"The body starts with a quote, which the Windows prompt does not remove",
            )),
            first
                if !matches!(first, Some('[' | '"' | '<' | '-'))
                    && text.split('&').all(is_pair) =>
            {
                Ok(Self::from_form(text))
            }
            _ => Err(malformed(&"The body is neither a JSON object nor a form")),
        }
    }

    pub fn from_form(form: &str) -> Self {
        Self(
            form_urlencoded::parse(form.as_bytes())
                .map(|(name, value)| (name.into(), value.into()))
                .collect(),
        )
    }

    pub fn first_name(&self) -> Option<String> {
        self.0.first().map(|(name, _)| excerpt(name))
    }

    /// Fills a struct of [`super::Given`]s, and refuses a field that is unknown or repeated.
    pub fn read<T: DeserializeOwned>(self) -> Result<T, Problem> {
        T::deserialize(self).map_err(|error| Code::InvalidRequest.because(error))
    }

    fn check_names(&self, known: &[&str]) -> Result<(), String> {
        for (index, (name, _)) in self.0.iter().enumerate() {
            if !known.contains(&name.as_str()) {
                let name = excerpt(name);
                let nearest = known
                    .iter()
                    .min_by_key(|known| strsim::damerau_levenshtein(&name.to_lowercase(), known));
                let suggestion = nearest
                    .map(|nearest| format!(" Did you mean `{nearest}`?"))
                    .unwrap_or_default();
                return Err(format!(
                    "`{name}` is not a field here.{suggestion} The fields are: {}.",
                    known.join(", ")
                ));
            }
            if self.0[..index].iter().any(|(earlier, _)| earlier == name) {
                return Err(format!(
                    "`{name}` is given twice. Give it once, with commas between the items of a list."
                ));
            }
        }
        Ok(())
    }
}

impl From<serde_json::Map<String, Value>> for Fields {
    fn from(object: serde_json::Map<String, Value>) -> Self {
        Self(object.into_iter().collect())
    }
}

/// Unlike a map, this keeps a repeated name, so that it can be refused.
impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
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

/// Serde tells a deserializer the struct's field names, which is what the suggestion needs.
impl<'de> Deserializer<'de> for Fields {
    type Error = serde_json::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Self::Error> {
        visitor.visit_map(MapDeserializer::new(self.0.into_iter()))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        self.check_names(known).map_err(<Self::Error as de::Error>::custom)?;
        self.deserialize_any(visitor)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}
