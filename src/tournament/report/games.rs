//! A game as SGF and as JSON.

use std::io::{self, Write};

use board::Mark;
use game::{
    Details, Ending, MoveTime, Name,
    records::{Annotation, GameRecord},
};
use serde_json::{Value, json};

use super::Report;
use crate::{
    bot::TimeLimit,
    tournament::{
        Tournament,
        played_game::{ForfeitKind, PlayedGame},
    },
};

pub fn sgf(tournament: &Tournament, game: &PlayedGame) -> String {
    let ending = game.forfeit().map(|(loser, forfeit)| match forfeit.kind {
        _ if game.is_void() => Ending::NoFirstMove,
        ForfeitKind::Timeout => Ending::Timeout { loser },
        ForfeitKind::Foul => Ending::Foul,
        ForfeitKind::Crash | ForfeitKind::IllegalMove => Ending::AsRecorded { winner: game.winner },
    });
    let (time_limit_ms, overtime) = match tournament.time {
        TimeLimit::PerMove(_) => (None, tournament.time.to_string()),
        TimeLimit::Clock { initial, increment } => {
            (initial.as_millis().try_into().ok(), format!("{} fischer", increment.as_secs_f64()))
        }
    };
    let time = |micros: &u64| MoveTime { taken_ms: (micros / 1000).try_into().ok(), left_ms: None };
    let given = std::iter::repeat_n(MoveTime::default(), game.opening());
    let details = Details {
        names: names(tournament, game).map(Name::shortened),
        date: Some(game.date.clone()),
        time_limit_ms,
        overtime: Some(overtime),
        times: given.chain(game.times.iter().map(time)).collect(),
        foul: game.forfeit().and_then(|(_, forfeit)| forfeit.foul()),
    };
    let mut notes = vec![Annotation::default(); game.moves.len()];
    if let Some((last, (loser, forfeit))) = notes.last_mut().zip(game.forfeit()) {
        last.comment = Some(format!("{loser} forfeits. {}", forfeit.detail));
    }
    let record = GameRecord::new(tournament.variant, game.cells());
    GameRecord { ending, details, ..record }.write_annotated(&notes)
}

impl Report<'_> {
    /// A list, of which only one game is in memory at a time. Each is written as `escape` leaves it.
    pub(super) fn write_games(
        &self,
        to: &mut dyn Write,
        escape: impl Fn(String) -> String,
    ) -> io::Result<()> {
        write!(to, "[")?;
        self.out.for_each_game(self.tally, |game| {
            let comma = if game.index == 0 { "" } else { "," };
            write!(to, "{comma}{}", escape(to_json(self.tally.tournament, &game).to_string()))
        })?;
        write!(to, "]")
    }
}

fn to_json(tournament: &Tournament, game: &PlayedGame) -> Value {
    let [x, o] = names(tournament, game);
    let forfeit = game.forfeit().map(|(by, forfeit)| {
        let by: &[Mark] = if game.is_void() { &Mark::BOTH } else { &[by] };
        json!({"kind": forfeit.kind, "detail": forfeit.detail, "by": by})
    });
    json!({
        "number": game.index + 1, "x": x, "o": o, "moves": game.moves, "opening": game.opening(),
        "winner": game.winner, "forfeit": forfeit,
    })
}

fn names<'a>(tournament: &'a Tournament, game: &PlayedGame) -> [&'a str; 2] {
    let fixture = tournament.schedule.get(game.index).expect("the game is in the schedule");
    fixture.players.map(|entrant| &*tournament.entrants[entrant].name)
}
