//! What one release stored, served by another.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Server, path, valkey::Valkey};

#[test]
#[ignore = "needs valkey-server"]
fn a_game_keeps_its_rulebook_when_the_file_changes() {
    let (valkey, folder) = (Valkey::start(), tempfile::tempdir().unwrap());
    let start_with = |rules: &str| {
        fs::write(folder.path().join("classic.txt"), rules).unwrap();
        Server::start(&["--store", &valkey.url(), "--patterns", folder.path().to_str().unwrap()])
    };
    let game =
        start_with("... ... .._ 9 # far corner\n... ... ._. 8").play("opponent=classic", &[1]);
    let edited = start_with("... ._. ... 5");
    assert_eq!(edited.get(&path(&game, "")).expect(200), game);
    assert_eq!(
        edited.post(&path(&game, "/moves"), "cell=2").expect(200)["moves"],
        json!([1, 9, 2, 8])
    );
    assert_eq!(edited.play("opponent=classic", &[1])["moves"], json!([1, 5]));
}

/// Repeats a fixture's requests. A fixture must never be edited.
fn assert_served_whole(store: &str, fixture: &Value) {
    let server = Server::start(&["--store", store]);
    for exchange in fixture["exchanges"].as_array().unwrap() {
        let text = |field: &str| exchange[field].as_str().unwrap();
        let client = server.with("authorization", &format!("Bearer {}", text("token")));
        let answer =
            client.try_send(text("method"), text("path"), text("body")).unwrap().expect(200);
        assert_holds(&answer, &exchange["answer"]);
    }
}

fn fixture(name: &str) -> Vec<u8> {
    fs::read(format!("tests/fixtures/store/{name}")).unwrap()
}

#[test]
#[ignore = "needs valkey-server"]
fn what_each_format_stored_in_valkey_is_served_whole() {
    for name in ["format-1.json", "format-2.json", "format-3.json"] {
        let (valkey, fixture) =
            (Valkey::start(), serde_json::from_slice::<Value>(&fixture(name)).unwrap());
        for command in fixture["commands"].as_array().unwrap() {
            let words: Vec<_> =
                command.as_array().unwrap().iter().filter_map(Value::as_str).collect();
            valkey.command::<()>(&words).unwrap();
        }
        assert_served_whole(&valkey.url(), &fixture);
    }
}

#[test]
fn a_file_of_format_1_is_served_whole() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("games.db");
    fs::write(&copy, fixture("file-1.db")).unwrap();
    assert_served_whole(
        copy.to_str().unwrap(),
        &serde_json::from_slice(&fixture("file-1.json")).unwrap(),
    );
}

fn stored_document(valkey: &Valkey, game: &Value) -> (String, Value) {
    let key = format!("tictactell:game:{}", game["id"].as_str().unwrap());
    let document: String = valkey.command(&["HGET", &key, "document"]).unwrap();
    (key, serde_json::from_str(&document).unwrap())
}

#[test]
#[ignore = "needs valkey-server"]
fn a_later_format_is_refused_and_left_as_it_is() {
    let valkey = Valkey::start();
    let server = Server::start(&["--store", &valkey.url()]);
    let game = server.create("");
    let (key, mut document) = stored_document(&valkey, &game);
    document["format"] = json!(4);
    valkey.command::<()>(&["HSET", &key, "document", &document.to_string()]).unwrap();
    server.post(&path(&game, "/moves"), "cell=1").refused(500, "internal");
    assert_eq!(stored_document(&valkey, &game).1, document);
}

/// Later releases may add fields.
#[track_caller]
fn assert_holds(actual: &Value, expected: &Value) {
    match (actual, expected) {
        (_, Value::Object(fields)) => {
            fields.iter().for_each(|(name, value)| assert_holds(&actual[name], value))
        }
        (Value::Array(actual), Value::Array(expected)) if actual.len() == expected.len() => {
            actual
                .iter()
                .zip(expected)
                .for_each(|(actual, expected)| assert_holds(actual, expected));
        }
        _ => assert_eq!(actual, expected),
    }
}
