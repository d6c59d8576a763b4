//! Keeps docs/front-ends.md true.

use std::{collections::HashMap, fs};

use serde_json::Value;

use crate::{driver::Browser, support::Server};

const MANUAL: &str = include_str!("../../docs/front-ends.md");

fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    MANUAL.split("```").filter_map(move |block| block.strip_prefix(language))
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn the_client_in_the_manual_plays_a_game_from_a_file() {
    let server = Server::start(&[]);
    let client = blocks("html").next().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.html");
    fs::write(&file, client.replace("http://127.0.0.1:3000", &server.url(""))).unwrap();
    let browser = Browser::open(&format!("file://{}", file.display()));
    for (cell, marks) in [(1, &["X", "O"][..]), (2, &["X", "X", "O", "O"])] {
        browser.click(&format!("button:nth-child({cell})"));
        browser.shows("button:disabled", marks);
    }
    browser.shows("#why", &["Stops X from completing a line."]);
    browser.click("button:nth-child(4)");
    browser.shows("#why", &["Completes a line. O wins."]);
}

/// Replays each curl command. The answer shown under it must be part of the real one.
#[test]
fn the_online_game_in_the_manual_is_real() {
    let server = Server::start(&[]);
    let mut variables = HashMap::new();
    let steps: Vec<_> =
        blocks("console").flat_map(|block| block.split("$ curl ").skip(1)).collect();
    assert!(steps.len() > 10);
    for step in steps {
        let (command, shown) = step.split_once('\n').unwrap();
        let command = variables
            .iter()
            .fold(command.to_owned(), |command, (name, value): (&String, &String)| {
                command.replace(name, value)
            });
        let after =
            |flag: &str, end: char| Some(command.split_once(flag)?.1.split(end).next()?.trim());
        let body = after("-d '", '\'');
        let method = after("-X ", ' ').unwrap_or(if body.is_some() { "POST" } else { "GET" });
        let client = match after("--oauth2-bearer ", ' ') {
            Some(token) => server.with("authorization", &format!("Bearer {token}")),
            None => (*server).clone(),
        };
        let path = after("localhost:3000", ' ').unwrap();
        let answer = client.try_send(method, path, body.unwrap_or_default()).unwrap().text;
        let [shown, real] = [shown, &answer].map(|text| serde_json::from_str(text).unwrap());
        assert!(is_part_of(&shown, &real, &mut variables), "{command}\n{shown}\n{real}");
    }
}

/// A string such as `$GAME` stands for whatever it first meets.
fn is_part_of(shown: &Value, real: &Value, variables: &mut HashMap<String, String>) -> bool {
    match (shown, real) {
        (Value::Object(shown), Value::Object(real)) => shown.iter().all(|(name, shown)| {
            real.get(name).is_some_and(|real| is_part_of(shown, real, variables))
        }),
        (Value::Array(shown), Value::Array(real)) => {
            shown.len() == real.len()
                && shown.iter().zip(real).all(|(shown, real)| is_part_of(shown, real, variables))
        }
        (Value::String(name), Value::String(real)) if name.starts_with('$') => {
            variables.entry(name.clone()).or_insert_with(|| real.clone()) == real
        }
        _ => shown == real,
    }
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn the_routes_that_take_a_file_can_be_tried_without_one() {
    let server = Server::start(&[]);
    for operation in ["rulebooks/uploadRulebook", "coach/importGame"] {
        let browser = Browser::open(&server.url(&format!("/docs#/{operation}")));
        browser.click(".is-open .execute");
        browser.shows(".live-responses-table tbody .response-col_status", &["201"]);
    }
}
