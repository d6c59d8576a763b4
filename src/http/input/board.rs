//! Boards and patterns in a request.

use serde_json::Value;

use super::{
    Given,
    given::{self, missing, unusable},
};
use crate::{
    board::{Board, Mark, Variant},
    http::problem::{Code, Problem},
    import,
    pattern::{Grid, Need, Pattern, Rule},
    text::excerpt,
};

impl Given {
    pub fn board(&self, variant: Variant) -> Result<Board, Problem> {
        let value = self.value().ok_or_else(|| missing("board", "board=X_O/_O_/XX_"))?;
        let rows = rows(value)
            .ok_or_else(|| unusable("board", value, "a string, or a list of rows or cells"))?;
        check_size(&rows, variant)?;
        let mut board = Board::empty(variant);
        for (cell, letter) in variant.cells().zip(rows.into_iter().flatten()) {
            let mark = Mark::from_letter(letter);
            if mark.is_none() && !matches!(letter, '_' | '-' | '.' | ' ') {
                let letter = letter.escape_debug();
                return Err(Problem::invalid(
                    "board",
                    format_args!("cell {cell} holds '{letter}'; use X, O, or _ for a blank"),
                ));
            }
            board.set(cell, mark);
        }
        Ok(board)
    }

    /// Nine cells and a move, as a list or as the text of a rule.
    pub fn grid(&self) -> Result<Grid, Problem> {
        const WANTED: &str = r#"nine cells and a move, such as "... ... XX_ 9""#;
        let value = self.value().ok_or_else(|| missing("pattern", "pattern=... ... XX_ 9"))?;
        let grid = match value {
            Value::String(text) => written_grid(text)?,
            Value::Array(items) => listed_grid(items)?,
            _ => None,
        };
        grid.ok_or_else(|| unusable("pattern", value, WANTED))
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

fn written_grid(text: &str) -> Result<Option<Grid>, Problem> {
    let options = import::Options { base: Some(1), ..import::Options::default() };
    let rulebook = import::read(text.as_bytes(), &options).map_err(|unreadable| {
        let fault = unreadable.errors.first().map_or("", |error| &error.detail);
        Code::InvalidRequest
            .because(format_args!("`pattern`: \"{}\" is not a rule. {fault}", excerpt(text)))
    })?;
    Ok(match rulebook.rules() {
        &[Rule { pattern: Pattern::Grid(grid), .. }] => Some(grid),
        _ => None,
    })
}

fn listed_grid(items: &[Value]) -> Result<Option<Grid>, Problem> {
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
            .ok_or_else(|| unusable("pattern", item, "made of X, O, _ and ."))?;
    }
    let cell = given::cell(cell, Variant::TICTACTOE);
    let cell =
        cell.map_err(|error| Code::InvalidRequest.because(format_args!("`pattern`: {error}")))?;
    Ok(Some(Grid::new(needs, cell)))
}
