//! PlayOK's text: tags such as `[Black "ann"]`, then a move string. Its names and its score are
//! those of the seats, and Swap2 may give either seat the black stones.

use board::WinRule;

use super::{
    ReadOptions,
    error::BadPart,
    move_string,
    read::{lines, split_games},
    result,
    transcript::{Transcript, millis},
};

/// The first number of `GameType`.
const GOMOKU: [&str; 2] = ["60", "61"];

/// The text from its first tag on, if it has one.
pub fn find(text: &str) -> Option<&str> {
    lines(text).find(|(line, _)| tag(line).is_some()).map(|(_, rest)| rest)
}

/// `file` is what [`find`] gave.
pub fn read(file: &str, options: ReadOptions) -> Result<Transcript<'_>, BadPart<'_>> {
    let (tags, body) =
        after_tags(options.pick(file, split_games(file, |text| find(after_tags(text).1)))?);
    let value = |name: &str| {
        tags.iter().find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
    };
    let mut kind = value("GameType").into_iter().flat_map(|kind| kind.split(','));
    if let Some(other) =
        kind.next().filter(|game| !GOMOKU.contains(&game.trim()) && options.variant.is_none())
    {
        let problem = "This is another of PlayOK's games. Gomoku's GameType is 60 or 61.";
        return Err(BadPart::new(other, problem));
    }
    let mut transcript = match kind.next() {
        Some(size) => Transcript::sized(size, size, options.variant)?,
        None => Transcript::new(options.variant),
    };
    transcript.assume(WinRule::Exact);

    let mut list = move_string::read_squares(body, transcript.variant)?;
    let tagged = value("Result").and_then(|text| Some((result::read_score(text)?, text)));
    list.result = list.result.or(tagged);
    let mut names = ["Black", "White"].map(|seat| value(seat).filter(|&name| name != "?"));
    if list.has_swapped() {
        names.reverse();
    }
    transcript.set_names(names);
    transcript.set_date(value("Date").unwrap_or_default());
    transcript.details.time_limit_ms = value("TimeControl").and_then(millis);
    Ok(Transcript { result: list.result_by_mark(), moves: list.moves, ..transcript })
}

/// The names and values of the tags that `text` begins with, and the text after them.
fn after_tags(text: &str) -> (Vec<(&str, &str)>, &str) {
    let (mut tags, mut rest) = (Vec::new(), text);
    while let Some((name, value, after)) = tag(rest.trim_start()) {
        tags.push((name, value));
        rest = after;
    }
    (tags, rest)
}

/// The name and value of a leading `[Name "value"]`, and the text after it.
fn tag(text: &str) -> Option<(&str, &str, &str)> {
    let inside = text.strip_prefix('[')?;
    let (name, rest) = inside.split_at(inside.find(|c: char| !c.is_ascii_alphabetic())?);
    let (value, after) = rest.trim_start().strip_prefix('"')?.split_once("\"]")?;
    (!name.is_empty() && !value.contains('\n')).then_some((name, value, after))
}
