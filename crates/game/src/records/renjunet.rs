//! RenjuNet's `.rif`: XML with tables of rules, players and tournaments, and then the games.

use std::collections::HashMap;

use board::{Mark, WinRule};
use quick_xml::{
    Reader, XmlVersion,
    events::{BytesStart, Event},
};

use super::{
    ReadOptions, RuleSource, error::BadPart, move_string, rule::RuleName, transcript::Transcript,
};
use crate::Ending;

/// The most bytes of one game's moves. A full board takes under a thousand.
const MAX_MOVES: usize = 1 << 16;

/// The file, read as far as the latest game.
struct Database<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    /// By the element's name and its id.
    rows: HashMap<(&'static str, String), BytesStart<'a>>,
}

struct GameElement<'a> {
    /// The text of the opening tag.
    text: &'a str,
    tag: BytesStart<'a>,
    moves: &'a str,
}

/// `start` need be only the first few characters.
pub fn is_database(start: &str) -> bool {
    let start = start.trim_start_matches('\u{feff}').trim_start();
    ["<?xml", "<!--", "<database", "<game"].iter().any(|opening| start.starts_with(opening))
}

pub fn read(text: &str, options: ReadOptions) -> Result<Transcript<'_>, BadPart<'_>> {
    let mut database = Database { text, reader: Reader::from_str(text), rows: HashMap::new() };
    let game = options.pick(text, std::iter::from_fn(|| database.next_game().transpose()))?;
    let field = |table, key, name| {
        attribute(database.rows.get(&(table, attribute(&game.tag, key)?))?, name)
    };

    let mut transcript = Transcript::new(None).unless_given(options.variant, game.text)?;
    let named = field("rule", "rule", "name").map(|name| RuleName::read(&name));
    // RenjuNet's Gomoku is the championship's, which six in a row does not win.
    let rule = match (field("rule", "rule", "category").as_deref(), named) {
        (Some("1"), _) => Some(WinRule::Renju),
        (_, Some(RuleName::Wins(rule))) => Some(rule),
        (Some("2"), _) | (_, Some(RuleName::Gomoku)) => Some(WinRule::Exact),
        _ => None,
    };
    transcript.assume(rule.unwrap_or(WinRule::Renju));
    if rule.is_some() && transcript.source == RuleSource::Assumed {
        (transcript.source, transcript.fallbacks) = (RuleSource::Record, &[]);
    }
    transcript.set_names(["black", "white"].map(|side| {
        let parts = ["name", "surname"].map(|part| field("player", side, part).unwrap_or_default());
        Some(parts.join(" "))
    }));
    let date = ["start", "year"].map(|name| field("tournament", "tournament", name));
    transcript
        .set_date(&date.into_iter().flatten().find(|date| !date.is_empty()).unwrap_or_default());
    let winner = match attribute(&game.tag, "bresult").and_then(|score| score.parse().ok()) {
        Some(1.0) => Some(Some(Mark::X)),
        Some(0.0) => Some(Some(Mark::O)),
        Some(0.5) => Some(None),
        Some::<f64>(_) | None => None,
    };
    Ok(Transcript {
        moves: move_string::read_squares(game.moves, transcript.variant)?.moves,
        result: winner.map(|winner| Ending::AsRecorded { winner }),
        result_text: game
            .text
            .find("bresult")
            .and_then(|at| game.text[at..].split([' ', '>']).next()),
        ..transcript
    })
}

impl<'a> Database<'a> {
    fn next_game(&mut self) -> Result<Option<GameElement<'a>>, BadPart<'a>> {
        let (mut game, mut is_in_moves) = (None::<GameElement>, false);
        loop {
            let (event, text) = self.next_event()?;
            match (event, &mut game) {
                (Event::Eof, None) => return Ok(None),
                (Event::Eof, Some(_)) => {
                    return Err(BadPart::new(text, "The file stops in the middle of a game."));
                }
                (Event::Empty(tag), None) if is(&tag, "game") => {
                    return Ok(Some(GameElement { text, tag, moves: "" }));
                }
                (Event::Start(tag), None) if is(&tag, "game") => {
                    game = Some(GameElement { text, tag, moves: "" });
                }
                (Event::Start(tag) | Event::Empty(tag), None) => self.remember(tag),
                (Event::Start(tag), Some(_)) => is_in_moves = is(&tag, "move"),
                (Event::End(tag), Some(_)) if tag.name().as_ref() == "game" => return Ok(game),
                (Event::End(_), _) => is_in_moves = false,
                (Event::Text(_), Some(game))
                    if is_in_moves && game.moves.is_empty() && text.len() <= MAX_MOVES =>
                {
                    game.moves = text;
                }
                _ if is_in_moves => {
                    return Err(BadPart::new(
                        text,
                        "This is not a game's moves, such as h8 h9 i8.",
                    ));
                }
                _ => {}
            }
        }
    }

    /// With its text.
    fn next_event(&mut self) -> Result<(Event<'a>, &'a str), BadPart<'a>> {
        let rest = self.text.get(self.reader.buffer_position() as usize..).unwrap_or_default();
        let event = self.reader.read_event().map_err(|error| {
            BadPart::new(
                rest,
                format_args!("The XML is broken: {}.", text::one_line(&error.to_string(), 120)),
            )
        })?;
        let left = self.text.len().saturating_sub(self.reader.buffer_position() as usize);
        Ok((event, rest.get(..rest.len().saturating_sub(left)).unwrap_or(rest)))
    }

    fn remember(&mut self, tag: BytesStart<'a>) {
        let table = ["rule", "player", "tournament"].into_iter().find(|table| is(&tag, table));
        if let Some(key) = table.and_then(|table| Some((table, attribute(&tag, "id")?))) {
            self.rows.insert(key, tag);
        }
    }
}

fn is(tag: &BytesStart, name: &str) -> bool {
    tag.name().as_ref() == name
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let found = tag.try_get_attribute(name).ok()??;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}
