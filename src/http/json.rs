//! Writes the JSON of games, byte for byte as `serde_json` does, only faster.
//!
//! Writing the answer is the largest part of a move, and `serde_json` spends most of that looking
//! for escapes in field names. Here they are copied as they are, and rare values are passed on to it.

use std::{fmt::Display, io::Write};

use serde::{
    Serialize,
    ser::{self, Error as _, Impossible},
};
use serde_json::Error;

type Written = Result<(), Error>;

/// Handles structs, lists, options, plain enums and scalars, which is all that a game is made of.
pub struct Writer<'a>(pub &'a mut Vec<u8>);

impl Writer<'_> {
    fn open(self, bracket: u8) -> Result<Self, Error> {
        self.0.push(bracket);
        Ok(self)
    }

    #[inline]
    fn item(&mut self, value: &(impl Serialize + ?Sized)) -> Written {
        value.serialize(Writer(self.0))?;
        self.0.push(b',');
        Ok(())
    }

    fn close(self, bracket: u8) -> Written {
        self.0.pop_if(|last| *last == b',');
        self.raw(&[bracket])
    }

    #[inline]
    fn raw(self, bytes: &[u8]) -> Written {
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    #[inline]
    fn quote(&mut self, plain: &str) {
        self.0.push(b'"');
        self.0.extend_from_slice(plain.as_bytes());
        self.0.push(b'"');
    }
}

/// A fold and not `any`, so that it is vectorised.
fn needs_escapes(text: &[u8]) -> bool {
    text.iter().fold(false, |found, &byte| found | (byte < b' ') | (byte == b'"') | (byte == b'\\'))
}

macro_rules! scalars {
    (|$writer:ident, $value:ident| $write:expr; $($method:ident: $type:ty),*) => {$(
        fn $method(self, $value: $type) -> Written {
            let $writer = self;
            $write
        }
    )*};
}

macro_rules! unsupported {
    ($($method:ident($($argument:ty),*) -> $compound:ident),* $(,)?) => {$(
        type $compound = Impossible<(), Error>;

        fn $method(self, $(_: $argument),*) -> Result<Self::$compound, Error> {
            Err(Error::custom(concat!("the writer of games has no ", stringify!($method))))
        }
    )*};
}

impl ser::Serializer for Writer<'_> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeStruct = Self;

    scalars!(|writer, number| writer.raw(itoa::Buffer::new().format(number).as_bytes());
        serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);
    scalars!(|writer, value| serde_json::to_writer(writer.0, &value);
        serialize_bool: bool, serialize_char: char, serialize_bytes: &[u8], serialize_f32: f32, serialize_f64: f64,
        serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    unsupported! {
        serialize_map(Option<usize>) -> SerializeMap,
        serialize_tuple(usize) -> SerializeTuple,
        serialize_tuple_struct(&'static str, usize) -> SerializeTupleStruct,
        serialize_tuple_variant(&'static str, u32, &'static str, usize) -> SerializeTupleVariant,
        serialize_struct_variant(&'static str, u32, &'static str, usize) -> SerializeStructVariant,
    }

    fn serialize_str(mut self, text: &str) -> Written {
        if needs_escapes(text.as_bytes()) {
            return serde_json::to_writer(self.0, text);
        }
        self.quote(text);
        Ok(())
    }

    fn collect_str<T: Display + ?Sized>(self, value: &T) -> Written {
        let start = self.0.len();
        write!(self.0, "\"{value}").map_err(Error::io)?;
        if needs_escapes(&self.0[start + 1..]) {
            self.0.truncate(start);
            return self.serialize_str(&value.to_string());
        }
        self.raw(b"\"")
    }

    fn serialize_none(self) -> Written {
        self.raw(b"null")
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Written {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Written {
        self.serialize_none()
    }

    fn serialize_unit_struct(self, _: &'static str) -> Written {
        self.serialize_none()
    }

    fn serialize_unit_variant(mut self, _: &'static str, _: u32, variant: &'static str) -> Written {
        self.quote(variant);
        Ok(())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        value: &T,
    ) -> Written {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        index: u32,
        variant: &'static str,
        value: &T,
    ) -> Written {
        serde_json::Serializer::new(self.0).serialize_newtype_variant(name, index, variant, value)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self, Error> {
        self.open(b'[')
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Self, Error> {
        self.open(b'{')
    }
}

impl ser::SerializeSeq for Writer<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Written {
        self.item(value)
    }

    fn end(self) -> Written {
        self.close(b']')
    }
}

impl ser::SerializeStruct for Writer<'_> {
    type Ok = ();
    type Error = Error;

    // Inlined, the name is a constant, and copying it takes an instruction or two.
    #[inline(always)]
    fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Written {
        self.quote(name);
        self.0.push(b':');
        self.item(value)
    }

    fn end(self) -> Written {
        self.close(b'}')
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::Mark;

    #[derive(Serialize)]
    struct Sample {
        text: String,
        lists: Vec<Vec<u64>>,
        flag: Option<bool>,
        mark: Mark,
    }

    #[test]
    fn formatted_text_is_escaped_too() {
        for (text, expected) in [("b2", r#""b2""#), ("a\"\n", r#""a\"\n""#)] {
            let mut written = Vec::new();
            format_args!("{text}").serialize(Writer(&mut written)).unwrap();
            assert_eq!(written, expected.as_bytes());
        }
    }

    proptest! {
        #![proptest_config(crate::random::seeded(4, 256))]

        #[test]
        fn it_writes_what_serde_json_writes(
            text in r#"[a,é\x00\x1f\x7f"\\]{0,3}"#,
            lists in prop::collection::vec(prop::collection::vec(any::<u64>(), 0..3), 0..3),
            flag: Option<bool>,
        ) {
            let (sample, mut written) = (Sample { text, lists, flag, mark: Mark::O }, Vec::new());
            sample.serialize(Writer(&mut written)).unwrap();
            prop_assert_eq!(written, serde_json::to_vec(&sample).unwrap());
        }
    }
}
