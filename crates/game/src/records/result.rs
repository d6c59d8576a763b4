//! How a game ended, as records put it.

use board::{Mark, Status};

use super::{GameRecord, sgf::colour};
use crate::{Ending, GameStatus};

/// A score such as `1-0`, with X's first.
pub fn read_score(text: &str) -> Option<Ending> {
    let text = Some(text.trim()).filter(|text| text.len() <= "0.5—0.5".len())?;
    let winner = match text.split_once(['-', ':', '–', '—', '−'])? {
        ("1", "0") => Some(Mark::X),
        ("0", "1") => Some(Mark::O),
        ("1/2", "1/2") | ("½", "½") | ("0.5", "0.5") => None,
        _ => return None,
    };
    Some(Ending::AsRecorded { winner })
}

/// Only for an end that the moves do not show.
pub fn write_score(record: &GameRecord) -> Option<&'static str> {
    match record.ending? {
        Ending::Foul | Ending::NoFirstMove | Ending::CalledOff { .. } | Ending::Declined => None,
        ending => Some(match GameStatus::Ended(ending).winner() {
            Some(Mark::X) => "1-0",
            Some(Mark::O) => "0-1",
            None => "1/2-1/2",
        }),
    }
}

/// SGF's `RE`, and what people put there. `Void` and `?` leave the game open.
pub fn read(text: &str) -> Option<Ending> {
    let words = text.replace(' ', "").to_lowercase();
    let (side, how) = words.split_once('+').unwrap_or((&words, ""));
    let winner = match side {
        "0" => return Some(Ending::DrawAgreed),
        "d" | "draw" | "jigo" | "和" | "和棋" => {
            return Some(Ending::AsRecorded { winner: None });
        }
        "b" | "black" | "blackwins" | "黑胜" | "黑勝" => Mark::X,
        "w" | "white" | "whitewins" | "白胜" | "白勝" => Mark::O,
        _ => return read_score(&words),
    };
    Some(match how.chars().next() {
        Some('r') => Ending::Resigned { by: winner.other() },
        Some('t') => Ending::Timeout { loser: winner.other() },
        _ => Ending::AsRecorded { winner: Some(winner) },
    })
}

/// SGF's `RE`, unless the game goes on.
pub fn write(record: &GameRecord) -> Option<String> {
    let win = |winner, how| format!("{}+{how}", colour(winner));
    let Some(ending) = record.ending else {
        return match record.start().position().after(&record.moves).ok()?.status() {
            Status::Won { winner } => Some(win(winner, "")),
            Status::Draw => Some("0".into()),
            Status::Playing { .. } => None,
        };
    };
    Some(match ending {
        Ending::Resigned { by } => win(by.other(), "R"),
        Ending::Timeout { loser } => win(loser.other(), "T"),
        Ending::Foul => win(Mark::O, "F"),
        Ending::AsRecorded { winner: Some(winner) } => win(winner, ""),
        Ending::DrawAgreed => "0".into(),
        Ending::AsRecorded { winner: None } | Ending::DrawOnTime { .. } => "Draw".into(),
        Ending::NoFirstMove | Ending::CalledOff { .. } | Ending::Declined => "Void".into(),
    })
}
