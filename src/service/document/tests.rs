use std::{collections::HashMap, sync::Arc};

use pattern::format::RulebookId;
use serde_json::{Value, json};
use uuid::Uuid;

use super::*;
use crate::service::StoredGame;

/// Each was written by the release that began its format, and must never be edited.
const FORMAT_1: &str = include_str!("../../../tests/fixtures/store/format-1.json");
const FORMAT_2: &str = include_str!("../../../tests/fixtures/store/format-2.json");
const FORMAT_3: &str = include_str!("../../../tests/fixtures/store/format-3.json");

/// The documents that a fixture stores under `prefix`, by id.
fn documents(fixture: &str, prefix: &str) -> HashMap<String, String> {
    let fixture: Value = serde_json::from_str(fixture).unwrap();
    let commands: Vec<Vec<String>> = serde_json::from_value(fixture["commands"].clone()).unwrap();
    let entry =
        |words: Vec<String>| Some((words[1].strip_prefix(prefix)?.into(), words.last()?.clone()));
    let is_document = |words: &Vec<String>| words[0] == "HSET" || words[1].contains(":rulebook:");
    commands.into_iter().filter(is_document).filter_map(entry).collect()
}

fn open(fixture: &str, game: &[u8]) -> Result<StoredGame> {
    let document = GameDocument::read(game, Encoding::Json)?;
    let rulebooks = documents(fixture, "tictactell:rulebook:");
    let rulebook =
        |id: RulebookId| RulebookDocument::read(rulebooks[&id.to_string()].as_bytes()).unwrap();
    let rulebook = document.rulebook()?.map(|wanted| Arc::new(rulebook(wanted.id)));
    document.open(Uuid::nil(), rulebook, Bytes::new())
}

/// What is written of each in today's format holds all that was read.
fn assert_rewritten_whole(fixture: &str) {
    for game in documents(fixture, "tictactell:game:").into_values() {
        let first = open(fixture, game.as_bytes()).unwrap();
        let written = GameDocument::write(&first, Encoding::Json);
        let again = open(fixture, &written).unwrap();
        assert_eq!((again.game.state(), again.listing), (first.game.state(), first.listing));
        assert!(written.starts_with(b"{\"format\":3,"));
    }
    for (id, document) in documents(fixture, "tictactell:rulebook:") {
        let written =
            RulebookDocument::write(&RulebookDocument::read(document.as_bytes()).unwrap());
        assert_eq!(RulebookId::of(&RulebookDocument::read(&written).unwrap()).to_string(), id);
    }
}

/// Compares each game with the first answer that the fixture has about it.
fn assert_opened_as_answered(fixture: &str) {
    let exchanges = serde_json::from_str::<Value>(fixture).unwrap()["exchanges"].take();
    for (id, game) in documents(fixture, "tictactell:game:") {
        let StoredGame { game, settings, expires_at, .. } = open(fixture, game.as_bytes()).unwrap();
        let mut answers = exchanges.as_array().unwrap().iter().map(|exchange| &exchange["answer"]);
        let answer = answers.find(|answer| answer["id"] == id).unwrap();
        let opened = json!({
            "moves": game.history().cells().map(|cell| cell.number()).collect::<Vec<_>>(),
            "version": game.version(),
            "turn": game.status().turn(),
            "winner": game.status().winner(),
            "can_undo": game.can_undo(),
            "opponent": settings.opponent_name(),
            "seed": settings.seed,
            "expires_at": expires_at,
        });
        for (field, value) in opened.as_object().unwrap() {
            assert_eq!(value, &answer[field], "{field} of {id}");
        }
    }
}

#[test]
fn every_format_opens_whole() {
    assert_eq!(documents(FORMAT_1, "tictactell:").len(), 12);
    for fixture in [FORMAT_1, FORMAT_2, FORMAT_3] {
        assert_opened_as_answered(fixture);
        assert_rewritten_whole(fixture);
    }
}

#[test]
fn a_later_format_is_refused_whatever_its_shape() {
    let later = br#"{"variant": "hex", "moves": {}, "format": 4}"#;
    for refusal in
        [GameDocument::read(later, Encoding::Json).err(), RulebookDocument::read(later).err()]
    {
        assert!(refusal.unwrap().to_string().ends_with("format 4 needs a later release"));
    }
}

#[test]
fn an_unknown_field_is_refused_and_not_dropped() {
    for game in documents(FORMAT_2, "tictactell:game:").into_values() {
        for (start, _) in game.match_indices('{') {
            let mut widened = game.clone();
            widened.insert_str(start + 1, r#""komi":1,"#);
            assert!(GameDocument::read(widened.as_bytes(), Encoding::Json).is_err(), "{widened}");
        }
    }
}
