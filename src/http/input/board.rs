//! Boards and patterns in a request.

use board::{Board, Mark, Variant};
use pattern::{Grid, Need, Pattern, Rule};
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;
use text::excerpt;
use workshop::import;

use super::{CellInput, lenient::unusable};
use crate::http::problem::Problem;

/// Rows of letters. Whether they are a board depends on the variant.
pub struct BoardInput(Vec<Vec<char>>);

pub struct PatternInput(pub Grid);

impl BoardInput {
    pub fn on(&self, variant: Variant) -> Result<Board, Problem> {
        check_size(&self.0, variant)?;
        let mut board = Board::empty(variant);
        for (cell, &letter) in variant.cells().zip(self.0.iter().flatten()) {
            let mark = Mark::from_letter(letter);
            if mark.is_none() && !matches!(letter, '_' | '-' | '.' | ' ') {
                let (square, letter) = (cell.square(variant), letter.escape_debug());
                let fault =
                    format!("cell {cell} ({square}) holds '{letter}'; use X, O, or _ for a blank");
                return Err(Problem::invalid("board", fault));
            }
            board.set(cell, mark);
        }
        Ok(board)
    }
}

impl<'de> Deserialize<'de> for BoardInput {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        rows(&value)
            .map(Self)
            .ok_or_else(|| unusable(&value, "a string, or a list of rows or cells"))
    }
}

impl<'de> Deserialize<'de> for PatternInput {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const WANTED: &str = r#"nine cells and a move, such as "... ... XX_ 9""#;
        let value = Value::deserialize(deserializer)?;
        let grid = match &value {
            Value::String(text) => written_grid(text)?,
            Value::Array(items) => listed_grid(items)?,
            _ => None,
        };
        grid.map(Self).ok_or_else(|| unusable(&value, WANTED))
    }
}

/// A flat list or an unbroken string comes back as a single row.
fn rows(value: &Value) -> Option<Vec<Vec<char>>> {
    let cells = |items: &[Value]| items.iter().map(letter).collect::<Option<Vec<_>>>();
    match value {
        Value::String(text) => {
            let rows = text.trim_matches(['\r', '\n']).lines().flat_map(|line| line.split('/'));
            Some(rows.map(|row| row.chars().collect()).collect())
        }
        Value::Array(items) => cells(items).map(|flat| vec![flat]).or_else(|| {
            let row = |row: &Value| {
                row.as_str().map(|row| row.chars().collect()).or_else(|| cells(row.as_array()?))
            };
            items.iter().map(row).collect()
        }),
        _ => None,
    }
}

fn letter(value: &Value) -> Option<char> {
    if value.is_null() || value == "" { Some('_') } else { value.as_str()?.parse().ok() }
}

fn check_size(rows: &[Vec<char>], variant: Variant) -> Result<(), Problem> {
    let found = match (rows, rows.iter().position(|row| row.len() != variant.width())) {
        ([flat], _) if flat.len() == variant.area() => return Ok(()),
        ([flat], _) => format!("it has {} cells", flat.len()),
        _ if rows.len() != variant.height() => format!("it has {} rows", rows.len()),
        (_, Some(index)) => format!("row {} has {} cells", index + 1, rows[index].len()),
        (_, None) => return Ok(()),
    };
    let (width, height) = (variant.width(), variant.height());
    Err(Problem::invalid(
        "board",
        format_args!(
            "{found}, but this variant has {height} rows of {width}; write every blank, as _"
        ),
    ))
}

fn written_grid<E: Error>(text: &str) -> Result<Option<Grid>, E> {
    let options =
        import::Options { computer: Some('X'.into()), base: Some(1), ..import::Options::default() };
    let rulebook = import::read(text.as_bytes(), &options).map_err(|unreadable| {
        let fault = unreadable.errors.first().map_or("", |error| &error.detail);
        E::custom(format_args!("\"{}\" is not a rule. {fault}", excerpt(text)))
    })?;
    Ok(match rulebook.rules() {
        &[Rule { pattern: Pattern::Grid(grid), .. }] => Some(grid),
        _ => None,
    })
}

fn listed_grid<E: Error>(items: &[Value]) -> Result<Option<Grid>, E> {
    let Some((cells, [cell])) = items.split_first_chunk::<9>() else { return Ok(None) };
    let mut needs = [Need::Any; 9];
    for (need, item) in needs.iter_mut().zip(cells) {
        let usual = letter(item).map(|letter| match letter {
            '-' | ' ' => '_',
            '?' => '.',
            _ => letter.to_ascii_uppercase(),
        });
        *need = usual
            .and_then(Need::from_letter)
            .ok_or_else(|| unusable::<E>(item, "made of X, O, _ and ."))?;
    }
    let cell = CellInput::from(cell.clone()).on(Variant::TICTACTOE).map_err(E::custom)?;
    Ok(Some(Grid::new(needs, cell)))
}
