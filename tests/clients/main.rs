//! Clients generated from the running server's OpenAPI document, type-checked and played through.

#[path = "../support/mod.rs"]
mod support;

use std::{fs, path::Path, process::Command};

use serde_json::Value;

use crate::support::{Server, eventually};

#[test]
#[ignore = "needs `npm ci` in tests/clients/typescript"]
fn openapi_fetch_plays_a_game_and_an_upload() {
    let server = Server::start(&[]);
    let run = |command: &str| run_in("typescript", command);
    let document = server.url("/openapi.json");
    run(&format!("npx --no -- openapi-typescript {document} --output generated/api.d.ts"));
    run("npx --no -- tsc");
    run(&format!("node play.js {}", server.url("")));
}

#[test]
#[ignore = "needs the tools in .ci/requirements.txt on the PATH"]
fn openapi_python_client_plays_a_game_and_an_upload() {
    let server = Server::start(&[]);
    let run = |command: &str| run_in("python", command);
    let document = server.url("/openapi.json");
    run(&format!(
        "openapi-python-client generate --url {document} --meta none --output-path generated --overwrite"
    ));
    // The generator only warns when it leaves an operation out.
    assert_eq!(generated_operations(), documented_operations(&server));
    run("mypy --strict --follow-imports=silent play.py");
    run(&format!("python3 play.py {}", server.url("")));
}

fn documented_operations(server: &Server) -> usize {
    let document = server.get("/openapi.json").expect(200);
    let paths = document["paths"].as_object().unwrap().values();
    paths.filter_map(Value::as_object).map(|methods| methods.len()).sum()
}

fn generated_operations() -> usize {
    let paths = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let tags = paths(Path::new("tests/clients/python/generated/api")).filter(|tag| tag.is_dir());
    tags.flat_map(|tag| paths(&tag))
        .filter(|file| file.is_file() && !file.ends_with("__init__.py"))
        .count()
}

#[track_caller]
fn run_in(folder: &str, command: &str) {
    let mut words = command.split(' ');
    let mut child = Command::new(words.next().unwrap())
        .args(words)
        .current_dir(Path::new("tests/clients").join(folder))
        .env("no_proxy", "127.0.0.1")
        .env("PYTHONDONTWRITEBYTECODE", "1")
        .spawn()
        .unwrap_or_else(|error| panic!("{command}: {error}"));
    eventually(|| child.try_wait().unwrap().is_some());
    assert!(child.wait().unwrap().success(), "{command}");
}
