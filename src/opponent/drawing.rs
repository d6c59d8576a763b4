//! Games and analyses as text, for people in a terminal.

use std::time::Duration;

use board::{Board, Cell, Foul, Mark, MoveValue, Outcome, Position, Status, Variant};
use engine::Solution;
use game::{Ending, Game, GameStatus, Name, Offer, OfferKind, Swap2Step, Timestamp};

use super::{
    AnalysedMove, Analysis, ComputerSettings, Explanation, PuzzleFailure, PuzzleProgress,
    PuzzleState,
};

const GAP: &str = "      ";

/// The board, the pattern behind the last reply beside it, and the reason below.
pub fn game(game: &Game, settings: &ComputerSettings) -> String {
    let last = game.history().cells().last();
    let scene = scene(game.position(), last, settings.last_reply(game).as_ref(), "played");
    // The choice is news only until the person has moved.
    let is_opening = game.history().len() <= game.opening().placed_plies() + 1;
    let notes =
        [settings.explain_opening(game).filter(|_| is_opening), settings.puzzle(game).map(puzzle)];
    notes.into_iter().flatten().fold(scene, |text, note| text + &note + "\n")
}

/// The stones, with `marked` in brackets.
pub fn board(board: &Board, marked: Option<Cell>) -> String {
    board_with_hint(board, marked, None)
}

/// The same, with a star on the blank that would have been better.
pub fn board_with_hint(board: &Board, marked: Option<Cell>, hint: Option<Cell>) -> String {
    let letter = |cell| if hint == Some(cell) { '*' } else { stone(board, cell) };
    let rows = grid(board.variant(), marked, letter);
    rows.iter().map(|row| row.trim_end().to_owned() + "\n").collect()
}

fn puzzle(PuzzleProgress { goal, moves_left, state, failure }: PuzzleProgress) -> String {
    match state {
        PuzzleState::Solving => {
            format!("Puzzle {}: win in {moves_left}.", goal.id)
        }
        PuzzleState::Solved => format!("Puzzle {} is solved.", goal.id),
        PuzzleState::Failed => match failure {
            Some(PuzzleFailure::Defence) => {
                format!("Puzzle {}: that defence holds. Undo, and try again.", goal.id)
            }
            Some(PuzzleFailure::NoThreat) => format!(
                "Puzzle {}: that move threatens no win in time. Undo, and try again.",
                goal.id
            ),
            None => format!("Puzzle {} is given up.", goal.id),
        },
    }
}

/// One line that says who is to move, or how the game ended.
pub fn status(game: &Game) -> String {
    let status = game.status();
    match game.swap2_step() {
        Some(Swap2Step::Stone { by }) => {
            let stone = game.mark_at(game.history().len());
            return format!("Swap2: the player seated as {by} places a stone for {stone}.");
        }
        Some(Swap2Step::Choice { by, may_place }) => {
            let choices = if may_place { "X, O or place" } else { "X or O" };
            return format!("Swap2: the player seated as {by} chooses {choices}.");
        }
        None => {}
    }
    let person = game.seats().lone_human().filter(|_| !game.has_recorded_result());
    let result = match (person, status.turn(), status.winner()) {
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
        let is_guest = game.seats().name(mark).is_some() && game.seats().player(mark).is_none();
        let guest = (is_guest && game.seats().player(mark.other()).is_some()).then_some("(guest)");
        let name = game.name(mark).map(Name::as_str);
        let parts: Vec<_> = [time.as_deref(), guest, name].into_iter().flatten().collect();
        (!parts.is_empty()).then(|| format!("{mark}: {}\n", parts.join(" ")))
    };
    let offer = game.offers().open.map(|Offer { kind, by }| match kind {
        OfferKind::Draw => format!("{by} offers a draw.\n"),
        OfferKind::Takeback => format!("{by} asks to take a move back.\n"),
        OfferKind::Rematch => format!("{by} offers a rematch.\n"),
    });
    let rematch = game.offers().next_game.map(|id| format!("The rematch is game {id}.\n"));
    [side(Mark::X), side(Mark::O), offer, rematch].into_iter().flatten().collect()
}

/// A line for a game whose rule neither its record nor its reader gave.
pub fn assumed_rule(variant: Variant, option: &str) -> String {
    let size = format!("{},{},{}", variant.width(), variant.height(), variant.connect());
    format!(
        "The record names no rule, so this is read as {variant}. For another, give {option}{size} \
         or {size},exact or {size},renju.\n"
    )
}

/// Every move on a line of its own.
pub fn moves(game: &Game, settings: &ComputerSettings) -> String {
    let line = |(ply, cell): (usize, Cell)| {
        let told = match settings.explain(game, ply) {
            Some(explanation) => reason(&explanation, "played"),
            None => format!("{} played {}.", game.mark_at(ply), cell.label(game.variant())),
        };
        format!("{:>3}. {told}\n", ply + 1)
    };
    game.history().cells().enumerate().map(line).chain([status(game) + "\n"]).collect()
}

pub fn analysis(analysis: &Analysis) -> String {
    let variant = analysis.position.variant();
    let value = |AnalysedMove { value, outlook, .. }: &AnalysedMove| {
        let MoveValue { cell, outcome, plies } = *value;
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
        let outlook = outlook.as_ref().map_or(String::new(), |(chance, line)| {
            format!("; X's chance is {:.0}%: {}", 100.0 * chance, squares(line, variant))
        });
        format!("  {:>3} {outcome}{when}{outlook}\n", cell.label(variant))
    };
    let scene = scene(&analysis.position, None, analysis.reply().as_ref(), "would play");
    let moves: String = analysis.moves.iter().map(value).collect();
    let threat = analysis.threat.as_ref().map_or(String::new(), |line| {
        format!("After a pass, the other side would win: {}.\n", squares(line, variant))
    });
    let solution = match &analysis.solution {
        Some(Solution::Win(line)) => format!("There is such a win: {}.\n", squares(line, variant)),
        Some(Solution::None) => "There is no such win.\n".into(),
        Some(Solution::Unknown) => {
            "Time ran out before such a win was found or ruled out.\n".into()
        }
        None => String::new(),
    };
    format!("{scene}{}\n{moves}{threat}{solution}", state(analysis.status))
}

pub fn squares(line: &[Cell], variant: Variant) -> String {
    line.iter().map(|cell| cell.label(variant)).collect::<Vec<_>>().join(" ")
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
        GameStatus::Ended(Ending::DrawOnTime { late }) => {
            format!("Draw: {late} ran out of time, but {} had no line left to make.", late.other())
        }
        GameStatus::Ended(Ending::Foul) => "O won: X's last move was forbidden.".to_owned(),
        GameStatus::Ended(Ending::AsRecorded { winner: Some(winner) }) => {
            format!("{winner} won, by the record.")
        }
        GameStatus::Ended(Ending::AsRecorded { winner: None }) => "Draw, by the record.".to_owned(),
        GameStatus::Ended(Ending::NoFirstMove) => "Aborted: a first move did not come.".to_owned(),
        GameStatus::Ended(Ending::Declined) => "The challenge was declined.".into(),
        GameStatus::Ended(Ending::CalledOff { by }) => {
            format!("Aborted: {by} resigned before both had moved.")
        }
    }
}

fn minutes_and_seconds(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}

fn stone(board: &Board, cell: Cell) -> char {
    match board.get(cell) {
        Some(mark) => mark.letter(),
        None if board.variant().is_tictactoe() => char::from(b'1' + cell.index() as u8),
        None => '.',
    }
}

fn scene(
    position: &Position,
    last: Option<Cell>,
    reply: Option<&Explanation>,
    verb: &str,
) -> String {
    let (variant, fouls) = (position.variant(), position.fouls());
    let is_foul = |cell| fouls.iter().any(|foul| foul.cell == cell);
    let left =
        grid(variant, last, |cell| if is_foul(cell) { '#' } else { stone(position.board(), cell) });
    let right = reply.and_then(|reply| {
        let shape = &reply.pattern.as_ref()?.shape;
        Some(grid(variant, Some(reply.cell), |cell| shape.need(cell).letter_for(reply.mark)))
    });
    let mut right = right.into_iter().flatten();
    let rows =
        left.into_iter().map(|row| format!("{row}{GAP}{}", right.next().unwrap_or_default()));
    let picture: String = rows.map(|row| row.trim_end().to_owned() + "\n").collect();
    let effect = reply.and_then(|reply| Some(reply.effect.as_ref()?.text.clone()));
    let sentences = [reply.map(|reply| reason(reply, verb)), effect];
    let caption: String = sentences.into_iter().flatten().map(|text| text + "\n").collect();
    let forbidden = |Foul { cell, kind, .. }: &Foul| {
        format!("# X may not play {}: it makes {kind}.\n", cell.square(variant))
    };
    format!("{picture}\n{caption}{}", fouls.iter().map(forbidden).collect::<String>())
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
    let played = format!("{} {verb} {}", reply.mark, reply.cell.label(reply.variant));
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
    let line = squares(&summary.line, reply.variant);
    let outlook = match summary.line.len() {
        _ if summary.forced_win => format!(" Forced win: {line}."),
        1 => String::new(),
        _ => format!(" Expected play: {line}."),
    };
    let depth = match summary.depth {
        0 => "with no look-ahead".to_owned(),
        depth => format!("to depth {depth}"),
    };
    format!("{played} by search {depth}{shape}{outlook}")
}
