//! Moves as players paste them: `h8i9j10`, `H8, I9` or `1. h8 i9 2. j10`.

use board::{Cell, Variant};
use text::excerpt;

use super::{
    GameRecord,
    error::BadPart,
    transcript::{Transcript, WrittenMove},
};

/// A whole game. Only tic-tac-toe may give its cells by number: on another board, numbers are more
/// likely to be coordinates, and would be misread.
pub fn read(text: &str, given: Option<Variant>) -> Result<Transcript<'_>, BadPart<'_>> {
    let variant = given.unwrap_or(Variant::GOMOKU);
    let moves = read_words(text, |word| match Cell::parse(word, variant) {
        Ok(cell) if variant.is_tictactoe() || !starts_with_digit(word) => Ok(cell),
        _ => Err(not_a_square(word, variant)),
    })?;
    if moves.is_empty() {
        return Err(BadPart::new(text, "There are no moves here. Give squares, as in h8i9j10."));
    }
    Ok(Transcript { moves, ..Transcript::new(variant, given.is_none()) })
}

/// Squares, or cells by number.
pub fn read_cells(text: &str, variant: Variant) -> Result<Vec<WrittenMove<'_>>, BadPart<'_>> {
    read_words(text, |word| Cell::parse(word, variant).map_err(|error| error.to_string()))
}

pub fn write(record: &GameRecord) -> String {
    let squares = record.moves.iter().map(|cell| cell.square(record.variant).to_string());
    squares.collect::<String>() + "\n"
}

fn read_words(
    text: &str,
    read_cell: impl Fn(&str) -> Result<Cell, String>,
) -> Result<Vec<WrittenMove<'_>>, BadPart<'_>> {
    let (mut moves, mut last_number) = (Vec::new(), 0);
    for mut rest in text.split(is_separator) {
        while !rest.is_empty() {
            if let Some((number, after)) = move_number(rest) {
                if number < last_number {
                    return Err(BadPart::second_game(rest));
                }
                (last_number, rest) = (number, after);
            } else {
                let (text, after) = square(rest).unwrap_or((rest, ""));
                let cell =
                    read_cell(text).map_err(|error| BadPart::of_move(text, moves.len(), error))?;
                moves.push(WrittenMove { text, cell });
                rest = after;
            }
        }
    }
    Ok(moves)
}

/// Brackets and quotes come with a list that was copied from a program.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;_[]\"'，、\u{feff}\u{200b}".contains(c)
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// The number in a leading `12.`, `12...` or `12)`, and what follows it. `1.5` is not one.
fn move_number(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    let after = rest.trim_start_matches(['.', '…', ')', ':']);
    let number = digits.parse().ok()?;
    (after.len() < rest.len() && !starts_with_digit(after)).then_some((number, after))
}

/// A leading letter with its digits, and what follows them and any dash or full stop.
fn square(text: &str) -> Option<(&str, &str)> {
    let row = text.strip_prefix(|c: char| c.is_ascii_alphabetic())?;
    let after = row.trim_start_matches(|c: char| c.is_ascii_digit());
    let next = after.strip_prefix(['-', '.']).filter(|next| !starts_with_digit(next));
    starts_with_digit(row).then(|| (&text[..text.len() - after.len()], next.unwrap_or(after)))
}

fn not_a_square(word: &str, variant: Variant) -> String {
    let top_right = Cell::from_index(variant.width() - 1).square(variant);
    let advice = if starts_with_digit(word) {
        "Numbers are read only on the variant tictactoe, or in a Piskvork file below its first \
         line, such as \"Piskvorky 15x15, 11:11, 0\"."
    } else if square(word).is_some() {
        "For a larger board, give its variant."
    } else {
        "Give a move string such as h8i9j10, a Piskvork file or SGF."
    };
    format!("\"{}\" is not a square from a1 to {top_right}. {advice}", excerpt(word))
}
