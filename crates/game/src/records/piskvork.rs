//! Piskvork's `.psq` files: a line with the board's size, then `x,y,ms` from 1 at the top left. After
//! the moves may come X's and O's names, an error code, and Gomocup's result and league.

use board::Mark;
use text::excerpt;

use super::{
    GameRecord, ReadOptions,
    error::BadPart,
    read::{lines, split_games},
    result,
    rule::{self, RuleName},
    transcript::Transcript,
};
use crate::{Ending, MoveTime, Name};

const HEADER: &str = "Piskvorky";
/// Begins the lines for what the form has no place for. Its readers stop before them.
const OURS: &str = "tictactell ";
/// What Piskvork calls people.
const NAMELESS: [&str; 2] = ["homo-1", "homo-2"];
/// A spreadsheet may have changed the commas.
const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// The text from its header line on, if it has one.
pub fn find(text: &str) -> Option<&str> {
    lines(text).find(|(line, _)| begins_with(line, HEADER)).map(|(_, rest)| rest)
}

/// `file` is what [`find`] gave.
pub fn read(file: &str, options: ReadOptions) -> Result<Transcript<'_>, BadPart<'_>> {
    let text = options.pick(file, split_games(file, |text| find(text.split_once('\n')?.1)))?;
    let (header, body) = text.split_once('\n').unwrap_or((text, ""));
    let mut fields = header[HEADER.len()..].split(SEPARATORS);
    let Some((width, height)) = fields.next().and_then(|size| size.split_once(['x', 'X', '×']))
    else {
        let problem = "A Piskvork file begins with its size, as in \"Piskvorky 15x15, 11:11, 0\".";
        return Err(BadPart::new(text, problem));
    };
    if let Some(excess) = fields.skip(2).find(|field| !field.trim().is_empty()) {
        let problem = "The file's line breaks are missing. With curl, send it by --data-binary.";
        return Err(BadPart::new(excess, problem));
    }
    let mut transcript = Transcript::sized(width, height, options.variant)?;
    let lines = body.lines().map(|line| line.trim().trim_end_matches(SEPARATORS));
    let lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
    let mut moves: Vec<_> =
        lines.iter().map_while(|&line| Some((line, read_move(line)?))).collect();
    let tail = &lines[moves.len()..];
    // Gomocup also records the impossible move by which an engine forfeits.
    let is_decided = tail.iter().filter_map(|line| league(line)).any(|(number, _)| number != "0");
    if let Some(((_, (last, _)), earlier)) = moves.split_last().filter(|_| is_decided)
        && (transcript.variant.cell_at(last.0, last.1).is_none()
            || earlier.iter().any(|(_, (place, _))| place == last))
    {
        moves.pop();
    }
    let is_timed = moves.iter().any(|(_, (_, taken_ms))| taken_ms.is_some_and(|ms| ms > 0));
    for &(line, (place, taken_ms)) in &moves {
        let time = MoveTime { taken_ms: taken_ms.filter(|_| is_timed), left_ms: None };
        transcript.push(line, place, time)?;
    }
    read_tail(tail, &mut transcript)?;
    Ok(transcript)
}

pub fn write(record @ GameRecord { variant, details, .. }: &GameRecord) -> String {
    let mut lines = vec![format!("{HEADER} {}x{}, 0:0, 0", variant.width(), variant.height())];
    lines.extend(record.written_moves().enumerate().map(|(ply, cell)| {
        let (x, y) = variant.locate(cell);
        let taken_ms = details.times.get(ply).and_then(|time| time.taken_ms);
        format!("{},{},{}", x + 1, y + 1, taken_ms.unwrap_or(0))
    }));
    let names = details.names.iter().zip(NAMELESS);
    lines.extend(names.map(|(name, nameless)| name.as_ref().map_or(nameless.into(), write_name)));
    lines.push("-1".into());
    let notes = [
        ("rule", Some(rule::write(*variant))),
        ("result", result::write(record)),
        ("date", details.date.clone()),
    ];
    lines.extend(
        notes.into_iter().filter_map(|(key, note)| Some(format!("{OURS}{key}: {}", note?))),
    );
    lines.join("\n") + "\n"
}

/// The lines after the moves.
fn read_tail<'a>(tail: &[&'a str], transcript: &mut Transcript<'a>) -> Result<(), BadPart<'a>> {
    let is_name = |line: &&&str| {
        line.parse::<i64>().is_err() && league(line).is_none() && !line.starts_with(OURS)
    };
    let names: Vec<_> = tail.iter().take_while(is_name).copied().collect();
    let is_damaged_move = |line: &&str| {
        line.split_once(SEPARATORS).is_some_and(|(column, _)| column.trim().parse::<f64>().is_ok())
    };
    if names.iter().any(is_damaged_move) {
        let problem = format!("\"{}\" is not a move such as 8,8,120.", excerpt(names[0]));
        return Err(BadPart::of_move(names[0], transcript.moves.len(), problem));
    }
    if let [x, o] = names[..] {
        transcript.set_names([x, o].map(read_name));
    }
    if let Some((number, league)) = tail.iter().find_map(|line| league(line)) {
        // Whoever runs a tournament names it.
        if RuleName::read(league) != RuleName::Unknown {
            transcript.adopt_rule(league)?;
        }
        transcript.result = league_result(number, transcript);
    }
    for (key, note) in tail.iter().filter_map(|line| line.strip_prefix(OURS)?.split_once(": ")) {
        match key {
            "rule" => transcript.adopt_rule(note)?,
            "result" => transcript.result = result::read(note),
            "date" => transcript.set_date(note),
            _ => {}
        }
    }
    Ok(())
}

/// The column and row, from 0, of a line that is a move, and its time. A number too large to count
/// is off every board.
fn read_move(line: &str) -> Option<((usize, usize), Option<u32>)> {
    let index = |field: &str| {
        let is_number = !field.is_empty() && field.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| field.parse().unwrap_or(0_usize).wrapping_sub(1))
    };
    let mut fields = line.split(SEPARATORS).map(str::trim);
    let place = (index(fields.next()?)?, index(fields.next()?)?);
    let taken_ms = fields.clone().next().and_then(|time| time.parse().ok());
    fields.all(|time| time.is_empty() || time.parse::<f64>().is_ok()).then_some((place, taken_ms))
}

/// The parts of a line such as `2,Renju`.
fn league(line: &str) -> Option<(&str, &str)> {
    let (number, name) = line.split_once(SEPARATORS)?;
    let is_name = name.trim().starts_with(char::is_alphabetic) && !name.contains(SEPARATORS);
    (matches!(number.trim(), "0" | "1" | "2") && is_name).then(|| (number.trim(), name.trim()))
}

/// 0 is a draw, 1 a win for the engine that moved first after the opening, and 2 for the other. The
/// opening shows only as moves that took no time, and so may an engine's first. So the winner counts
/// only if the loser is also the side to move, as it is after a crash or a fallen flag.
fn league_result(number: &str, transcript: &Transcript) -> Option<Ending> {
    let opening = transcript.moves.iter().take_while(|written| written.time.taken_ms == Some(0));
    let winner = match number {
        "0" => return Some(Ending::AsRecorded { winner: None }),
        "1" => Mark::at_ply(opening.count()),
        _ => Mark::at_ply(opening.count()).other(),
    };
    let is_timed = transcript.moves.iter().any(|written| written.time.taken_ms.is_some());
    (is_timed && winner.other() == Mark::at_ply(transcript.moves.len()))
        .then_some(Ending::AsRecorded { winner: Some(winner) })
}

fn read_name(line: &str) -> Option<&str> {
    let quoted = line.strip_prefix('"').and_then(|name| name.strip_suffix('"'));
    quoted.or(Some(line).filter(|name| !NAMELESS.contains(name)))
}

/// In quotes if it could pass for another kind of line.
fn write_name(name: &Name) -> String {
    let name = name.as_str();
    let is_plain = name.starts_with(char::is_alphabetic)
        && !name.contains(SEPARATORS)
        && ![HEADER, OURS, "homo-"].iter().any(|word| begins_with(name, word));
    if is_plain { name.into() } else { format!("\"{name}\"") }
}

fn begins_with(line: &str, word: &str) -> bool {
    line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}
