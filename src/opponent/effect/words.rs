//! An effect in players' words, the most urgent thing first.

use board::{Board, Cell, Mark, Position};

use super::{Effect, Shape, ShapeKind};
use crate::opponent::words::{capitalised, list};

/// The sentences, and the clause that says what the move itself does. `board` holds the move.
pub fn tell(effect: &Effect, board: &Board, mover: Mark) -> (String, Option<String>) {
    if effect.makes.first().is_some_and(|shape| shape.kind == ShapeKind::Five) {
        return ("Makes five, and wins.".into(), Some("makes five".into()));
    }
    let (other, square) = (mover.other(), |cell: Cell| cell.square(board.variant()));
    let deeds = deeds(effect, board, mover);
    let done = deeds.as_deref().map(|deeds| capitalised(deeds) + ".");
    let fives: Vec<_> = board.winning_moves(mover).collect();
    let outlook = match (&fives[..], &effect.threatens) {
        (&[five], _) if board.variant().restricts(other) && board.foul(five).is_some() => {
            Some(format!("{other} may not block at {}, and loses.", square(five)))
        }
        (&[five], _) => Some(format!("{other} must block at {}.", square(five))),
        (&[one, another, ..], _) => {
            Some(format!("{other} cannot block both {} and {}.", square(one), square(another)))
        }
        ([], win) => {
            win.as_ref().map(|win| format!("Left alone, {mover} wins from {}.", square(win[0])))
        }
    };
    let sentences = match board.winning_moves(other).next() {
        Some(five) => [Some(format!("Leaves {other} to make five at {}.", square(five))), done],
        None => [done.or_else(|| Some(idle(board, other).into())), outlook],
    };
    let threat =
        effect.threatens.as_ref().map(|win| format!("threatens to win from {}", square(win[0])));
    (sentences.into_iter().flatten().collect::<Vec<_>>().join(" "), deeds.or(threat))
}

fn idle(board: &Board, turn: Mark) -> &'static str {
    let position = Position::set_up(board.clone(), turn);
    match Mark::BOTH.into_iter().any(|mark| position.can_still_win(mark)) {
        true => "Makes and stops no shape.",
        false => "Neither side can make five any more.",
    }
}

/// Such as "stops O's open three, and makes one of its own".
fn deeds(
    Effect { makes, stops, prevents, .. }: &Effect,
    board: &Board,
    mover: Mark,
) -> Option<String> {
    let (other, makes, stops) = (mover.other(), worth_telling(makes), worth_telling(stops));
    let is_plain = stops.first().is_some_and(|shape| shape.kind <= ShapeKind::OpenThree);
    let defence = match prevents {
        Some(win) if !is_plain => Some((
            ShapeKind::OpenThree,
            format!("takes away {other}'s forced win from {}", win[0].square(board.variant())),
        )),
        _ => stops
            .first()
            .map(|first| (first.kind, format!("stops {other}'s {}", counted(stops, false)))),
    };
    let is_alike = matches!((makes, stops), ([made], [stopped]) if made.kind == stopped.kind);
    Some(match (defence, makes.first()) {
        (Some((_, defence)), Some(_)) if is_alike && (is_plain || prevents.is_none()) => {
            format!("{defence}, and makes one of its own")
        }
        (Some((urgency, defence)), Some(made)) if urgency <= made.kind => {
            format!("{defence}, and makes {}", counted(makes, true))
        }
        (Some((_, defence)), Some(_)) => format!("makes {}, and {defence}", counted(makes, true)),
        (Some((_, defence)), None) => defence,
        (None, made) => made.map(|_| format!("makes {}", counted(makes, true)))?,
    })
}

/// Beside a shape that forces a reply, those that do not are only noise.
fn worth_telling(shapes: &[Shape]) -> &[Shape] {
    match shapes.partition_point(|shape| shape.kind <= ShapeKind::OpenThree) {
        0 => shapes,
        forcing => &shapes[..forcing],
    }
}

/// Such as "a four and two open threes".
fn counted(shapes: &[Shape], has_article: bool) -> String {
    let noun = |alike: &[Shape]| {
        let (article, name) = match alike[0].kind {
            ShapeKind::Five => ("a", "five"),
            ShapeKind::OpenFour => ("an", "open four"),
            ShapeKind::Four => ("a", "four"),
            ShapeKind::OpenThree => ("an", "open three"),
            ShapeKind::Three => ("a", "closed three"),
            ShapeKind::OpenTwo => ("an", "open two"),
        };
        match alike.len() {
            1 if has_article => format!("{article} {name}"),
            1 => name.into(),
            count => {
                format!("{} {name}s", ["two", "three", "four"].get(count - 2).unwrap_or(&"many"))
            }
        }
    };
    list(shapes.chunk_by(|a, b| a.kind == b.kind).map(noun))
}
