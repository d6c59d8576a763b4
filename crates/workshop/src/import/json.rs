//! Finds the rules in a JSON file.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{
    findings::Findings,
    rule::alphabet::Alphabet,
    source::SourceText,
    values::{Contents, GroupKind, MAX_DEPTH, Node, Value, Values},
};

/// `None` if the file is not JSON, or its rules are not values of their own.
pub fn read<'a>(source: &SourceText<'a>, alphabet: &Alphabet) -> Option<Findings<'a>> {
    let mut values = Values::new(source, alphabet);
    let root = node(serde_json::from_str(source.text).ok()?, 0, &mut values)?;
    let Contents { rules, doubts } = values.contents(root);
    (!rules.is_empty() && values.spend(0)).then(|| Findings {
        rules,
        doubts,
        ..Findings::default()
    })
}

/// Goes by raw values, since each is a slice of the file and so has its line.
fn node<'a>(raw: &'a RawValue, depth: usize, values: &mut Values<'a, '_>) -> Option<Node<'a>> {
    let place = raw.get();
    let (kind, items) = match place.as_bytes().first()? {
        b'[' | b'{' if depth == MAX_DEPTH => return None,
        b'[' => (GroupKind::List, serde_json::from_str(place).ok()?),
        b'{' => {
            let entries = serde_json::Deserializer::from_str(place).deserialize_map(KeysAndValues);
            (GroupKind::Dictionary, entries.ok()?)
        }
        b'"' => return Some(Node { place, value: Value::Text(&place[1..place.len() - 1]) }),
        _ => return Some(Node { place, value: Value::Word(place) }),
    };
    let items =
        items.into_iter().map(|item| node(item, depth + 1, values)).collect::<Option<_>>()?;
    Some(Node { place, value: values.add(kind, items, 0) })
}

/// An object's entries, in the order of the file.
struct KeysAndValues;

impl<'de> Visitor<'de> for KeysAndValues {
    type Value = Vec<&'de RawValue>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            items.extend([key, value]);
        }
        Ok(items)
    }
}
