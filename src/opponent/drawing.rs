//! Games and analyses as text, for people in a terminal.

use std::time::Duration;

use super::{Analysis, Explanation, Opponent};
use crate::{
    board::{Board, Cell, Mark, MoveValue, Outcome, Status, Variant},
    game::{Ending, Game, GameStatus, Name, Offer, OfferKind, Timestamp},
};

const GAP: &str = "      ";

/// The board, the pattern behind the last reply beside it, and the reason below.
pub fn game(game: &Game, opponent: &Opponent) -> String {
    let last = game.history().cells().last();
    scene(game.position().board(), last, opponent.last_reply(game).as_ref(), "played")
}

/// One line that says who is to move, or how the game ended.
pub fn status(game: &Game) -> String {
    let status = game.status();
    let result = match (game.lone_human(), status.turn(), status.winner()) {
        (Some(_), Some(turn), _) => return format!("Your move, as {turn}."),
        (Some(human), _, Some(winner)) if winner == human => " You win!",
        (Some(_), _, Some(_)) => " You lose.",
        _ => "",
    };
    format!("{}{result}", state(status))
}

/// A line for each side that has a name or a clock, and for an offer or a rematch.
pub fn people(game: &Game, now: Timestamp) -> String {
    let clock = game.read_clock(now);
    let side = |mark: Mark| {
        let time = clock.map(|clock| minutes_and_seconds(clock.left[mark as usize]));
        let parts: Vec<_> =
            [time.as_deref(), game.name(mark).map(Name::as_str)].into_iter().flatten().collect();
        (!parts.is_empty()).then(|| format!("{mark}: {}\n", parts.join(" ")))
    };
    let offer = game.offer().map(|Offer { kind, by }| match kind {
        OfferKind::Draw => format!("{by} offers a draw.\n"),
        OfferKind::Takeback => format!("{by} asks to take a move back.\n"),
        OfferKind::Rematch => format!("{by} offers a rematch.\n"),
    });
    let rematch = game.next_game().map(|id| format!("The rematch is game {id}.\n"));
    [side(Mark::X), side(Mark::O), offer, rematch].into_iter().flatten().collect()
}

/// Every move on a line of its own.
pub fn moves(game: &Game, opponent: &Opponent) -> String {
    let line = |(ply, cell)| {
        let told = match opponent.explain(game, ply) {
            Some(explanation) => reason(&explanation, "played"),
            None => format!("{} played {}.", Mark::at_ply(ply), place(cell, game.variant())),
        };
        format!("{:>3}. {told}\n", ply + 1)
    };
    game.history().cells().enumerate().map(line).chain([status(game) + "\n"]).collect()
}

pub fn analysis(analysis: &Analysis) -> String {
    let variant = analysis.position.variant();
    let value = |&MoveValue { cell, outcome, plies }| {
        let outcome = match outcome {
            Outcome::Win => "wins",
            Outcome::Draw => "draws",
            Outcome::Loss => "loses",
            Outcome::Unknown => "is not proved",
        };
        let when = match plies {
            Some(1) => " at once".to_owned(),
            Some(plies) => format!(" in {plies} moves"),
            None => String::new(),
        };
        format!("  {:>3} {outcome}{when}\n", place(cell, variant))
    };
    let scene = scene(analysis.position.board(), None, analysis.reply().as_ref(), "would play");
    let move_values: String = analysis.move_values.iter().map(value).collect();
    format!("{scene}{}\n{move_values}", state(analysis.status))
}

fn state(status: GameStatus) -> String {
    match status {
        GameStatus::Waiting => "Waiting for someone to join.".to_owned(),
        GameStatus::OnTheBoard(Status::Playing { turn }) => format!("{turn} to move."),
        GameStatus::OnTheBoard(Status::Won { winner }) => format!("{winner} has a line."),
        GameStatus::OnTheBoard(Status::Draw) => "Draw.".to_owned(),
        GameStatus::Ended(Ending::DrawAgreed) => "Draw, by agreement.".to_owned(),
        GameStatus::Ended(Ending::Resigned { by }) => format!("{by} resigned."),
        GameStatus::Ended(Ending::Timeout { loser }) => format!("{loser} ran out of time."),
        GameStatus::Ended(Ending::Aborted) => "Aborted: a first move did not come.".to_owned(),
    }
}

fn minutes_and_seconds(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}

fn scene(board: &Board, last: Option<Cell>, reply: Option<&Explanation>, verb: &str) -> String {
    let variant = board.variant();
    let stone = |cell: Cell| match board.get(cell) {
        Some(mark) => mark.letter(),
        None if variant.is_tictactoe() => char::from(b'1' + cell.index() as u8),
        None => '.',
    };
    let left = grid(variant, last, stone);
    let right = reply.and_then(|reply| {
        let shape = &reply.pattern.as_ref()?.shape;
        Some(grid(variant, Some(reply.cell), |cell| shape.need(cell).letter_for(reply.mark)))
    });
    let mut right = right.into_iter().flatten();
    let rows =
        left.into_iter().map(|row| format!("{row}{GAP}{}", right.next().unwrap_or_default()));
    let picture: String = rows.map(|row| row.trim_end().to_owned() + "\n").collect();
    let caption = reply.map(|reply| reason(reply, verb) + "\n").unwrap_or_default();
    format!("{picture}\n{caption}")
}

/// Rows of equal width, with `marked` in brackets.
fn grid(variant: Variant, marked: Option<Cell>, letter: impl Fn(Cell) -> char) -> Vec<String> {
    let cells: Vec<Cell> = variant.cells().collect();
    let rows = cells.chunks(variant.width());
    if variant.is_tictactoe() {
        let boxed = |&cell: &Cell| {
            if marked == Some(cell) {
                format!("[{}]", letter(cell))
            } else {
                format!(" {} ", letter(cell))
            }
        };
        let ruled = rows.flat_map(|row| {
            ["---+---+---".to_owned(), row.iter().map(boxed).collect::<Vec<_>>().join("|")]
        });
        return ruled.skip(1).collect();
    }
    let numbered = rows.zip((1..=variant.height()).rev()).map(|(row, number)| {
        let (mut text, mut gap) = (format!("{number:>2}"), ' ');
        for &cell in row {
            let is_marked = marked == Some(cell);
            text.extend([if is_marked { '[' } else { gap }, letter(cell)]);
            gap = if is_marked { ']' } else { ' ' };
        }
        text.push(gap);
        text
    });
    let columns: String =
        ('a'..='z').take(variant.width()).flat_map(|column| [column, ' ']).collect();
    numbered.chain([format!("   {columns}")]).collect()
}

fn reason(reply: &Explanation, verb: &str) -> String {
    let played = format!("{} {verb} {}", reply.mark, place(reply.cell, reply.variant));
    let named = reply.pattern.as_ref().map(|found| (found, found.rule.reason_for(reply.mark)));
    let Some(summary) = &reply.search else {
        return match named {
            Some((found, why)) => {
                format!("{played} by rule {}, {}: {why}", found.number, found.rule.name)
            }
            None => format!("{played} at random, as a fallback: no rule matched."),
        };
    };
    let shape = named.map_or(".".to_owned(), |(found, why)| {
        format!("; the shape is {}: {why}", found.rule.name)
    });
    let outlook = if summary.forced_win { "Forced win" } else { "Expected play" };
    let line: Vec<_> = summary.line.iter().map(|&cell| place(cell, reply.variant)).collect();
    format!("{played} by search to depth {}{shape} {outlook}: {}.", summary.depth, line.join(" "))
}

/// A cell as the drawing labels it.
fn place(cell: Cell, variant: Variant) -> String {
    if variant.is_tictactoe() { cell.to_string() } else { cell.square(variant).to_string() }
}
