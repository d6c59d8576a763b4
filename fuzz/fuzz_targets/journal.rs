//! A line of a tournament's `games.jsonl`.

#![no_main]

#[allow(dead_code, reason = "the command uses the rest")]
#[path = "../../src/tournament/played_game.rs"]
mod played_game;

use board::Variant;
use played_game::PlayedGame;

libfuzzer_sys::fuzz_target!(|line: &[u8]| {
    let Some(game) = PlayedGame::parse(line, Variant::TICTACTOE) else { return };
    assert!(game.opening() <= game.cells().len());
    assert!(game.forfeit().and_then(|(_, it)| it.foul()).is_none_or(|cell| cell.index() < 9));
    let written = serde_json::to_vec(&game).unwrap();
    assert_eq!(PlayedGame::parse(&written, Variant::TICTACTOE), Some(game));
});
