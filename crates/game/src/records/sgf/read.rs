use board::{Mark, WinRule};
use text::{excerpt, one_line};

use super::{
    colour,
    main_line::{Property, main_line},
    nodes::read_nodes,
};
use crate::records::{
    ReadOptions,
    error::BadPart,
    result,
    rule::RuleName,
    transcript::{Transcript, millis},
};

/// The text from the first game's opening parenthesis on. Anything may come before it.
pub fn find(text: &str) -> Option<&str> {
    let mut openings = text.match_indices('(').map(|(start, _)| &text[start..]);
    openings.find(|opening| opening[1..].trim_start().starts_with(';'))
}

/// `file` is what [`find`] gave.
pub fn read(file: &str, options: ReadOptions) -> Result<Transcript<'_>, BadPart<'_>> {
    let properties = options.pick(file, games(file))?;
    let header = |name: &str| {
        properties.iter().find(|found| found.name == name && !found.value.trim().is_empty())
    };
    let value = |name| header(name).map(|found| found.value.trim());
    if let Some(game) = header("GM") {
        let rule = value("RU").map(RuleName::read);
        let is_ours = options.variant.is_some()
            || matches!(value("SZ"), Some("15" | "15:15"))
            || matches!(rule, Some(RuleName::Wins(_) | RuleName::Gomoku));
        check_game(game, is_ours)?;
    }
    let mut transcript = match value("SZ") {
        Some(size) => {
            let (width, height) = size.split_once(':').unwrap_or((size, size));
            Transcript::sized(width, height, options.variant)?
        }
        None => Transcript::new(options.variant),
    };
    if let Some(rule) = value("RU") {
        transcript.adopt_rule(rule)?;
    }
    // Gomoku Quest names no rule, and plays Renju.
    if header("QPR").is_some() || value("GN") == Some("gomokuquest") {
        transcript.assume(WinRule::Renju);
    }
    let words = |name| header(name).map(Property::unescaped);
    transcript.set_names(
        Mark::BOTH.map(|mark| header(&format!("P{}", colour(mark))).map(Property::unescaped)),
    );
    transcript.set_date(&words("DT").unwrap_or_default());
    transcript.details.time_limit_ms = value("TM").and_then(millis);
    transcript.details.overtime =
        words("OT").map(|overtime| one_line(&overtime, 40)).filter(|words| !words.is_empty());
    (transcript.result, transcript.result_text) = (value("RE").and_then(result::read), value("RE"));
    read_nodes(&properties, &mut transcript)?;
    Ok(transcript)
}

/// The main line of each game.
fn games(file: &str) -> impl Iterator<Item = Result<Vec<Property<'_>>, BadPart<'_>>> {
    let mut next = Some(file);
    std::iter::from_fn(move || {
        Some(main_line(next.take()?).and_then(|(properties, after)| {
            next = find(after);
            let between = &after[..after.len() - next.map_or(0, str::len)];
            let Some(stray) = between.find(['[', ')']) else { return Ok(properties) };
            let problem =
                "This comes after the game's last \")\". Check that the parentheses pair up.";
            Err(BadPart::new(&after[stray..], problem))
        }))
    })
}

/// Five in a row is number 4, but many programs write Go's 1, and some 5.
fn check_game<'a>(game: &Property<'a>, looks_like_ours: bool) -> Result<(), BadPart<'a>> {
    let other = |more| {
        BadPart::new(game.text, format_args!("{} is another game.{more}", excerpt(game.text)))
    };
    match game.value.trim() {
        "4" => Ok(()),
        "1" | "5" if looks_like_ours => Ok(()),
        "1" | "5" => {
            Err(other("")
                .advising_variant("If it is five in a row all the same, give its variant."))
        }
        _ => Err(other(" Five in a row is GM[4].")),
    }
}
