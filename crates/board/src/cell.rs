use std::fmt;

use serde::{Serialize, Serializer};
use text::excerpt;

use super::Variant;

/// A place on a board. People number cells from 1, row by row from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema), schema(examples(5)))]
pub struct Cell(u16);

/// Something that names no cell of the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidCell {
    given: String,
    variant: Variant,
}

impl Cell {
    pub const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    pub fn from_number(number: u64, variant: Variant) -> Result<Self, InvalidCell> {
        if (1..=variant.area() as u64).contains(&number) {
            Ok(Self(number as u16 - 1))
        } else {
            Err(InvalidCell::new(&number.to_string(), variant))
        }
    }

    /// Reads a number, such as `5`, or a square, such as `b2`.
    pub fn parse(text: &str, variant: Variant) -> Result<Self, InvalidCell> {
        let text = text.trim();
        match digits(text) {
            Some(number) => Self::from_number(number, variant),
            None => Self::from_square(text, variant).ok_or_else(|| InvalidCell::new(text, variant)),
        }
    }

    fn from_square(square: &str, variant: Variant) -> Option<Self> {
        let column = square.bytes().next().filter(u8::is_ascii_alphabetic)?;
        let row = usize::try_from(digits(&square[1..])?).ok()?;
        variant.cell_at(
            usize::from(column.to_ascii_lowercase() - b'a'),
            variant.height().checked_sub(row)?,
        )
    }

    /// Counted from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Counted from 1.
    pub const fn number(self) -> u16 {
        self.0 + 1
    }

    /// By both its names, for a sentence to someone who may have typed either.
    pub fn in_words(self, variant: Variant) -> String {
        format!("Cell {self} ({})", self.square(variant))
    }

    /// As a drawn board labels it: by number in tic-tac-toe, and else by square.
    pub fn label(self, variant: Variant) -> String {
        if variant.is_tictactoe() { self.to_string() } else { self.square(variant).to_string() }
    }

    pub fn square(self, variant: Variant) -> Square {
        let (x, y) = variant.locate(self);
        Square { column: char::from(b'a' + x as u8), row: variant.height() - y }
    }
}

fn digits(text: &str) -> Option<u64> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

/// A cell by its column letter from the left and its row number from the bottom, such as `h8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square {
    column: char,
    row: usize,
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.column, self.row)
    }
}

impl Serialize for Square {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "utoipa")]
impl utoipa::ToSchema for Square {}

#[cfg(feature = "utoipa")]
impl utoipa::PartialSchema for Square {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        let about = "The column letter from the left and the row number from the bottom.";
        let text = utoipa::openapi::Object::builder().schema_type(utoipa::openapi::Type::String);
        text.description(Some(about)).examples(["b2"]).into()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u16(self.number())
    }
}

impl InvalidCell {
    fn new(given: &str, variant: Variant) -> Self {
        Self { given: excerpt(given), variant }
    }
}

impl fmt::Display for InvalidCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let area = self.variant.area();
        if self.given == "0" {
            return write!(
                f,
                "There is no cell 0: cells count from 1 at the top left to {area} at the bottom \
                 right. If you count from 0, add 1."
            );
        }
        let top_right = Cell::from_index(self.variant.width() - 1).square(self.variant);
        write!(
            f,
            "\"{}\" is not a cell. Give a whole number from 1 to {area}, or a square from a1 to {top_right}.",
            self.given
        )
    }
}

impl std::error::Error for InvalidCell {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::WinRule;

    #[test]
    fn every_cell_is_read_back_from_its_number_and_its_square() {
        for variant in [Variant::TICTACTOE, Variant::new(26, 4, 4, WinRule::Freestyle).unwrap()] {
            for cell in variant.cells() {
                assert_eq!(Cell::parse(&cell.to_string(), variant), Ok(cell));
                assert_eq!(Cell::parse(&cell.square(variant).to_string(), variant), Ok(cell));
            }
        }
        assert_eq!(Cell::parse(" H8 ", Variant::GOMOKU).map(Cell::number), Ok(113));
    }

    #[test]
    fn nothing_off_the_board_wraps_onto_it() {
        for text in ["0", "10", "-1", "65537", "a0", "a4", "d1", "b+2", "é1", "b", "", "1.5"] {
            assert!(Cell::parse(text, Variant::TICTACTOE).is_err(), "{text}");
        }
    }
}
