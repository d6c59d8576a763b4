use std::{collections::HashMap, sync::Arc};

use pattern::format::RulebookId;
use serde_json::{Value, json};
use uuid::Uuid;

use super::*;
use crate::store::Stored;

/// Each was written by the release that began its format, and must never be edited.
const FORMAT_1: &str = include_str!("../../../tests/fixtures/store/format-1.json");
const FORMAT_2: &str = include_str!("../../../tests/fixtures/store/format-2.json");

/// The documents that a fixture stores under `prefix`, by id.
fn documents(fixture: &str, prefix: &str) -> HashMap<String, String> {
    let fixture: Value = serde_json::from_str(fixture).unwrap();
    let commands: Vec<Vec<String>> = serde_json::from_value(fixture["commands"].clone()).unwrap();
    let entry =
        |words: Vec<String>| Some((words[1].strip_prefix(prefix)?.into(), words.last()?.clone()));
    commands.into_iter().filter_map(entry).collect()
}

fn open(fixture: &str, game: &str) -> Result<Stored, StoreError> {
    let document = GameDocument::read(game)?;
    let rulebooks = documents(fixture, "tictactell:rulebook:");
    let rulebook = |id: RulebookId| RulebookDocument::read(&rulebooks[&id.to_string()]).unwrap();
    let rulebook = document.computer()?.map(|(_, id)| (id, Arc::new(rulebook(id))));
    document.open(Uuid::nil(), rulebook)
}

/// So nothing is lost in opening, and older replicas can still read what this one saves.
fn assert_rewritten_exactly(fixture: &str) {
    for game in documents(fixture, "tictactell:game:").into_values() {
        assert_eq!(GameDocument::write(&open(fixture, &game).unwrap()), game);
    }
    for (id, document) in documents(fixture, "tictactell:rulebook:") {
        let rulebook = RulebookDocument::read(&document).unwrap();
        assert_eq!(RulebookDocument::write(&rulebook), document);
        assert_eq!(RulebookId::of(&rulebook).to_string(), id);
    }
}

/// Compares each game with the first answer that the fixture has about it.
fn assert_opened_as_answered(fixture: &str) {
    let exchanges = serde_json::from_str::<Value>(fixture).unwrap()["exchanges"].take();
    for (id, game) in documents(fixture, "tictactell:game:") {
        let Stored { game, opponent, expires_at, .. } = open(fixture, &game).unwrap();
        let mut answers = exchanges.as_array().unwrap().iter().map(|exchange| &exchange["answer"]);
        let answer = answers.find(|answer| answer["id"] == id).unwrap();
        let opened = json!({
            "moves": game.history().cells().map(|cell| cell.number()).collect::<Vec<_>>(),
            "version": game.version(),
            "turn": game.status().turn(),
            "winner": game.status().winner(),
            "can_undo": game.can_undo(),
            "opponent": opponent.name(),
            "seed": opponent.seed,
            "expires_at": expires_at,
        });
        for (field, value) in opened.as_object().unwrap() {
            assert_eq!(value, &answer[field], "{field} of {id}");
        }
    }
}

#[test]
fn format_1_opens_whole_and_stays_format_1() {
    assert_eq!(documents(FORMAT_1, "tictactell:").len(), 12);
    assert_opened_as_answered(FORMAT_1);
    assert_rewritten_exactly(FORMAT_1);
}

#[test]
fn format_2_opens_whole() {
    assert_opened_as_answered(FORMAT_2);
    assert_rewritten_exactly(FORMAT_2);
}

#[test]
fn a_later_format_is_refused_whatever_its_shape() {
    let later = r#"{"variant": "hex", "moves": {}, "format": 3}"#;
    let refusal = Some(StoreError::Unreadable("format 3 needs a later release".into()));
    assert_eq!(GameDocument::read(later).err(), refusal);
    assert_eq!(RulebookDocument::read(later).err(), refusal);
}

#[test]
fn an_unknown_field_is_refused_and_not_dropped() {
    for game in documents(FORMAT_1, "tictactell:game:").into_values() {
        for (start, _) in game.match_indices('{') {
            let mut widened = game.clone();
            widened.insert_str(start + 1, r#""komi":1,"#);
            assert!(GameDocument::read(&widened).is_err(), "{widened}");
        }
    }
}
