use board::{Cell, Mark, Variant};
use text::{excerpt, one_line};

use super::{
    colour,
    main_line::{Property, main_line},
};
use crate::records::{error::BadPart, transcript::Transcript};

const GOMOKU: &str = "4";
const MAX_NAME: usize = 40;

/// The text from the first game's opening parenthesis on. Anything may come before it.
pub fn find(text: &str) -> Option<&str> {
    let mut openings = text.match_indices('(').map(|(start, _)| &text[start..]);
    openings.find(|opening| opening[1..].trim_start().starts_with(';'))
}

/// `text` is what [`find`] gave.
pub fn read(text: &str, given: Option<Variant>) -> Result<Transcript<'_>, BadPart<'_>> {
    let (properties, after) = main_line(text)?;
    let header = |name: &str| {
        properties.iter().find(|found| found.name == name && !found.value.trim().is_empty())
    };
    if let Some(game) = header("GM").filter(|game| game.value.trim() != GOMOKU) {
        let problem = format!("{} is another game. Five in a row is GM[4].", excerpt(game.text));
        return Err(BadPart::new(game.text, problem));
    }
    if let Some(second) = find(after) {
        return Err(BadPart::second_game(second));
    }
    if let Some(stray) = after.find(['[', ')']) {
        let problem = "This comes after the game's last \")\". Check that the parentheses pair up.";
        return Err(BadPart::new(&after[stray..], problem));
    }
    let mut transcript = match header("SZ").map(|size| size.value) {
        Some(size) => {
            let (width, height) = size.split_once(':').unwrap_or((size, size));
            Transcript::sized(width, height, given)?
        }
        None => Transcript::new(given.unwrap_or(Variant::GOMOKU), given.is_none()),
    };
    if let Some(rule) = header("RU") {
        transcript.adopt_rule(rule.value)?;
    }
    transcript.names =
        ["PB", "PW"].map(|name| header(name).map(|name| one_line(&name.unescaped(), MAX_NAME)));
    transcript.resigned = header("RE").and_then(|result| resigned(result.value));
    let mut first = None;
    for property in &properties {
        match &*property.name {
            "B" | "W" => {
                let mark = if property.name == "B" { Mark::X } else { Mark::O };
                let is_set_up = transcript.stones.iter().any(|stones| !stones.is_empty());
                let first = *first.get_or_insert(if is_set_up {
                    mark
                } else {
                    transcript.turn.unwrap_or(Mark::X)
                });
                transcript.turn = Some(first);
                let (x, y) = coordinates(property, first, transcript.moves.len())?;
                transcript.push(property.text, x, y)?;
            }
            "AB" | "AW" | "AE" if property.value.trim().is_empty() => {}
            "AB" | "AW" | "AE" if first.is_some() => {
                let problem = "Stones can be set up only before the first move.";
                return Err(BadPart::new(property.text, problem));
            }
            "AB" | "AW" | "AE" => {
                let cells = points(property, transcript.variant)?;
                for (name, stones) in ["AB", "AW"].into_iter().zip(&mut transcript.stones) {
                    if property.name == name || property.name == "AE" {
                        stones.retain(|cell| !cells.contains(cell));
                    }
                    stones.extend(cells.iter().filter(|_| property.name == name));
                }
            }
            "PL" if first.is_none() => {
                let is_white = matches!(property.value.trim(), "W" | "w" | "2");
                transcript.turn = Some(if is_white { Mark::O } else { Mark::X });
            }
            _ => {}
        }
    }
    Ok(transcript)
}

/// One point, or all those of a rectangle such as `aa:cb`.
fn points<'a>(property: &Property<'a>, variant: Variant) -> Result<Vec<Cell>, BadPart<'a>> {
    let corner = |text| point(text).filter(|&(x, y)| variant.cell_at(x, y).is_some());
    let (from, to) = property.value.split_once(':').unwrap_or((property.value, property.value));
    let (from, to) = corner(from).zip(corner(to)).ok_or_else(|| {
        let problem = format!("\"{}\" is not a point of the board.", excerpt(property.value));
        BadPart::new(property.value, problem)
    })?;
    let places = (from.1..=to.1).flat_map(|y| (from.0..=to.0).map(move |x| (x, y)));
    Ok(places.filter_map(|(x, y)| variant.cell_at(x, y)).collect())
}

fn point(text: &str) -> Option<(usize, usize)> {
    let index = |letter: u8| {
        letter.is_ascii_alphabetic().then(|| usize::from(letter.to_ascii_lowercase() - b'a'))
    };
    let &[x, y] = text.trim().as_bytes() else { return None };
    index(x).zip(index(y))
}

/// The column and row of the move that comes after `ply` others.
fn coordinates<'a>(
    stone: &Property<'a>,
    first: Mark,
    ply: usize,
) -> Result<(usize, usize), BadPart<'a>> {
    let turn = colour(first.after_plies(ply));
    let problem = match point(stone.value) {
        _ if stone.value.trim().is_empty() => "is a pass, and no one may pass here.".into(),
        _ if !stone.name.starts_with(turn) => {
            format!("is out of turn: the sides take turns, so this move is {turn}'s.")
        }
        Some(place) => return Ok(place),
        None => "needs two letters, for the column and the row, as in B[hh].".into(),
    };
    Err(BadPart::of_move(stone.text, ply, format_args!("{} {problem}", excerpt(stone.text))))
}

/// The loser in a result such as `B+R` or `W+Resign`.
fn resigned(result: &str) -> Option<Mark> {
    let result = result.trim().to_ascii_uppercase();
    Mark::BOTH.into_iter().find(|mark| result.starts_with(&format!("{}+R", colour(mark.other()))))
}
