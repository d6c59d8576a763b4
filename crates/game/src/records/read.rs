//! From a file in any of the forms to one game that can be played.

use board::Variant;
use serde::Serialize;
use text::counted;

use super::{
    GameRecord, InvalidRecord, Remedy, decode::decode, error::BadPart, move_string, piskvork,
    playok, renjunet, sgf, transcript::Transcript,
};

#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    /// Overrules the record's rule.
    pub variant: Option<Variant>,
    /// Which of several games, counted from 1.
    pub game: Option<usize>,
}

/// `record`: it names its rule. `query`: the caller gave the variant. `assumed`: neither did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema))]
pub enum RuleSource {
    Record,
    Query,
    Assumed,
}

type Reader = for<'a> fn(&'a str, ReadOptions) -> Result<Transcript<'a>, BadPart<'a>>;

impl GameRecord {
    /// Reads one game, and checks that it can be played.
    pub fn read(file: &[u8], options: ReadOptions) -> Result<(Self, RuleSource), InvalidRecord> {
        let text = decode(file)?;
        if text.trim().is_empty() {
            return Err(InvalidRecord::whole(
                "There is no game here. Give a move string such as h8i9j10, a Piskvork file or SGF.",
            ));
        }
        let (game, read) = form_of(&text);
        read(game, options).and_then(Transcript::replay).map_err(|error| error.place_in(&text))
    }
}

/// The text from where its form begins, and the reader of that form. The earliest counts, since a
/// name or a comment may look like another.
fn form_of(text: &str) -> (&str, Reader) {
    if renjunet::is_database(text) {
        return (text, renjunet::read);
    }
    let forms: [(_, Reader); 3] = [
        (sgf::find(text), sgf::read),
        (piskvork::find(text), piskvork::read),
        (playok::find(text), playok::read),
    ];
    let found = forms.into_iter().filter_map(|(game, read)| Some((game?, read)));
    found.max_by_key(|(game, _)| game.len()).unwrap_or((text, move_string::read))
}

impl ReadOptions {
    /// The game that is wanted, of those in `file`. Later ones need not be readable.
    pub(super) fn pick<'a, T>(
        self,
        file: &'a str,
        games: impl Iterator<Item = Result<T, BadPart<'a>>>,
    ) -> Result<T, BadPart<'a>> {
        let (mut count, mut last) = (0, None);
        for game in games {
            (count, last) = (count + 1, Some(game?));
            if self.game == Some(count) {
                break;
            }
        }
        let problem = match (self.game, last) {
            (_, None) => "There is no game here.".to_owned(),
            (wanted, Some(game)) if wanted.unwrap_or(1) == count => return Ok(game),
            (Some(wanted), _) => {
                format!("There is no game {wanted}: this holds {}.", counted(count, "game"))
            }
            (None, _) => {
                let several = BadPart::new(file, format_args!("This holds {count} games."));
                return Err(several.remedied_by(Remedy::Game { count }));
            }
        };
        Err(BadPart::new(file, problem))
    }
}

/// Each line, trimmed, with the text from its start on.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split_inclusive('\n').scan(text, |rest, line| {
        let from_here = std::mem::replace(rest, &rest[line.len()..]);
        let indent = line.len() - line.trim_start().len();
        Some((line.trim(), &from_here[indent..]))
    })
}

/// The games of `text`, given a way to find the second one.
pub(super) fn split_games<'a>(
    text: &'a str,
    second: impl Fn(&'a str) -> Option<&'a str>,
) -> impl Iterator<Item = Result<&'a str, BadPart<'a>>> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        rest = second(text);
        Some(Ok(&text[..text.len() - rest.map_or(0, str::len)]))
    })
}
