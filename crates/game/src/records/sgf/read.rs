use board::{Mark, Variant};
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
    if let Some(set_up) = ["AB", "AW", "AE"].into_iter().find_map(header) {
        let problem =
            "Stones that are set up cannot be played. Give them as moves, B and W by turns.";
        return Err(BadPart::new(set_up.text, problem));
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
    for stone in properties.iter().filter(|found| matches!(&*found.name, "B" | "W")) {
        let (x, y) = coordinates(stone, transcript.moves.len())?;
        transcript.push(stone.text, x, y)?;
    }
    Ok(transcript)
}

/// The column and row of the move that comes after `ply` others.
fn coordinates<'a>(stone: &Property<'a>, ply: usize) -> Result<(usize, usize), BadPart<'a>> {
    let turn = colour(Mark::at_ply(ply));
    let index = |letter: u8| usize::from(letter.to_ascii_lowercase() - b'a');
    let problem = match *stone.value.trim().as_bytes() {
        [] => "is a pass, and no one may pass here.".into(),
        _ if !stone.name.starts_with(turn) => {
            format!("is out of turn: B begins and the sides take turns, so this move is {turn}'s.")
        }
        [x, y] if x.is_ascii_alphabetic() && y.is_ascii_alphabetic() => {
            return Ok((index(x), index(y)));
        }
        _ => "needs two letters, for the column and the row, as in B[hh].".into(),
    };
    Err(BadPart::of_move(stone.text, ply, format_args!("{} {problem}", excerpt(stone.text))))
}

/// The loser in a result such as `B+R` or `W+Resign`.
fn resigned(result: &str) -> Option<Mark> {
    let result = result.trim().to_ascii_uppercase();
    Mark::BOTH.into_iter().find(|mark| result.starts_with(&format!("{}+R", colour(mark.other()))))
}
