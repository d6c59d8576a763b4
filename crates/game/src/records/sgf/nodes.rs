//! What the main line puts on the board: set-up stones, and then moves with their times.

use board::{Cell, Mark, Variant};
use text::excerpt;

use super::{colour, main_line::Property};
use crate::{
    MoveTime,
    records::{
        error::BadPart,
        transcript::{Transcript, millis},
    },
};

/// How many times over a file may set up its board.
const MAX_LAYERS: usize = 4;

pub fn read_nodes<'a>(
    properties: &[Property<'a>],
    transcript: &mut Transcript<'a>,
) -> Result<(), BadPart<'a>> {
    let is_move = |property: &Property| matches!(&*property.name, "B" | "W" | "QPR" | "QSLW");
    let start = properties.iter().position(is_move).unwrap_or(properties.len());
    read_setup(&properties[..start], transcript)?;
    let is_set_up = transcript.stones.0.blanks().len() < transcript.variant.area();
    // Players pass to agree on a draw, so passes at the end are no moves.
    let mut pass = None;
    for node in properties.chunk_by(|one, next| one.node == next.node) {
        let time = |name: &str| millis(node.iter().find(|found| found.name == name)?.value);
        let (taken_ms, left_ms) = (time("MT"), ["BL", "WL"].map(time));
        for property in node {
            let (mark, points) = match &*property.name {
                "B" => (Some(Mark::X), vec![property.value]),
                "W" => (Some(Mark::O), vec![property.value]),
                // Gomoku Quest's set openings: the first three stones, and the fourth.
                "QPR" | "QSLW" => (None, property.value.split(',').collect()),
                _ if sets_up(property) && (!transcript.moves.is_empty() || pass.is_some()) => {
                    let problem = "Stones can be set up only before the first move.";
                    return Err(BadPart::new(property.text, problem));
                }
                _ => continue,
            };
            if transcript.moves.is_empty() && is_set_up {
                transcript.first = mark.or(transcript.first);
            }
            let time = MoveTime { taken_ms, left_ms: mark.and_then(|mark| left_ms[mark as usize]) };
            for text in points {
                if is_pass(text, transcript.variant) {
                    pass = pass.or(Some(property));
                } else if let Some(pass) = pass {
                    return Err(bad_move(pass, transcript, "is a pass, but play goes on."));
                } else {
                    transcript.push(
                        property.text,
                        place(property, text, mark, transcript)?,
                        time,
                    )?;
                }
            }
        }
    }
    Ok(())
}

/// `properties` are those before the first move.
fn read_setup<'a>(
    properties: &[Property<'a>],
    transcript: &mut Transcript<'a>,
) -> Result<(), BadPart<'a>> {
    let (variant, mut count) = (transcript.variant, 0);
    if let Some(player) = properties.iter().rfind(|found| found.name == "PL") {
        let is_white = matches!(player.value.trim(), "W" | "w" | "2");
        transcript.first = Some(if is_white { Mark::O } else { Mark::X });
    }
    for property in properties.iter().filter(|property| sets_up(property)) {
        let mark = Mark::BOTH.into_iter().find(|&mark| property.name.ends_with(colour(mark)));
        let (board, text) = &mut transcript.stones;
        *text = property.text;
        for cell in rectangle(property.value, variant)? {
            count += 1;
            let problem = if count > MAX_LAYERS * variant.area() {
                "Far more stones are set up than the board holds.".to_owned()
            } else if mark.is_some() && board.get(cell) == mark.map(Mark::other) {
                format!("{} is set up for both sides.", cell.square(variant))
            } else {
                board.set(cell, mark);
                continue;
            };
            return Err(BadPart::new(property.value, problem));
        }
    }
    Ok(())
}

fn sets_up(property: &Property) -> bool {
    matches!(&*property.name, "AB" | "AW" | "AE") && !property.value.trim().is_empty()
}

/// The cells of one point, or of a rectangle such as `aa:cb`.
fn rectangle(value: &str, variant: Variant) -> Result<impl Iterator<Item = Cell>, BadPart<'_>> {
    let corner = |text| point(text).filter(|&(x, y)| variant.cell_at(x, y).is_some());
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    let ((x0, y0), (x1, y1)) = corner(from).zip(corner(to)).ok_or_else(|| {
        BadPart::new(value, format_args!("\"{}\" is not a point of the board.", excerpt(value)))
    })?;
    let row = move |y| (x0.min(x1)..=x0.max(x1)).filter_map(move |x| variant.cell_at(x, y));
    Ok((y0.min(y1)..=y0.max(y1)).flat_map(row))
}

/// The column and row of the next move, which `text` gives to `mark`.
fn place<'a>(
    stone: &Property<'a>,
    text: &str,
    mark: Option<Mark>,
    transcript: &Transcript,
) -> Result<(usize, usize), BadPart<'a>> {
    let turn = transcript.first.unwrap_or(Mark::X).after_plies(transcript.moves.len());
    if mark == Some(turn.other()) {
        let problem =
            format!("is out of turn: the sides take turns, and this is {}'s.", colour(turn));
        return Err(bad_move(stone, transcript, &problem));
    }
    let problem = "needs two letters, for the column and the row, as in B[hh].";
    point(text).ok_or_else(|| bad_move(stone, transcript, problem))
}

fn point(text: &str) -> Option<(usize, usize)> {
    let index = |letter: u8| {
        letter.is_ascii_alphabetic().then(|| usize::from(letter.to_ascii_lowercase() - b'a'))
    };
    let &[x, y] = text.trim().as_bytes() else { return None };
    index(x).zip(index(y))
}

/// `tt` is one unless the board has such a point.
fn is_pass(text: &str, variant: Variant) -> bool {
    text.trim().is_empty() || text.trim() == "tt" && variant.width().max(variant.height()) <= 19
}

fn bad_move<'a>(stone: &Property<'a>, transcript: &Transcript, problem: &str) -> BadPart<'a> {
    let problem = format!("{} {problem}", excerpt(stone.text));
    BadPart::of_move(stone.text, transcript.moves.len(), problem)
}
