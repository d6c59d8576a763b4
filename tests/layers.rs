//! Holds each folder of `src/` to what it may use.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

/// Each part, and those that it may use. Any may use `random` and `text`.
const LAYERS: [(&str, &str); 13] = [
    ("board", ""),
    ("pattern", "board"),
    ("format", "board pattern"),
    ("import", "board pattern format"),
    ("workshop", "board pattern"),
    ("engine", "board"),
    ("game", "board"),
    ("jobs", "engine"),
    ("opponent", "board pattern format import workshop engine game"),
    ("store", "board pattern format import workshop engine game jobs opponent"),
    ("http", "board pattern format import workshop engine game jobs opponent store"),
    ("cli", "board pattern format import workshop engine game jobs opponent store http"),
    ("bench", "board pattern format import workshop engine game opponent"),
];

/// Words that only one part may contain.
const MONOPOLIES: [(&str, &str); 4] =
    [("utoipa", "http"), ("redis::", "store"), ("clap", "cli"), ("process::Command", "cli")];

/// Each source file that is no test, with the part that it belongs to and its code without tests.
fn sources(folder: &Path) -> Vec<(PathBuf, String, String)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.file_stem().is_some_and(|stem| stem == "tests") {
            continue;
        } else if path.is_dir() {
            found.extend(sources(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let part = path.with_extension("").iter().nth(1).unwrap().to_str().unwrap().to_owned();
            let text = fs::read_to_string(&path).unwrap().replace('\r', "");
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
            found.push((path, part, code));
        }
    }
    found
}

/// The first name of each path that starts at `crate::`, also within braces.
fn parts_used(code: &str) -> BTreeSet<&str> {
    let mut used = BTreeSet::new();
    for path in code.split("crate::").skip(1) {
        let mut starts = vec![0];
        let mut depth = 0;
        for (index, character) in path.char_indices() {
            depth += i32::from(character == '{') - i32::from(character == '}');
            match (character, depth) {
                (_, 0) => break,
                ('{' | ',', 1) => starts.push(index + 1),
                _ => {}
            }
        }
        let is_boundary = |c: char| !c.is_alphanumeric() && c != '_';
        let names =
            starts.iter().filter_map(|&at| path[at..].trim_start().split(is_boundary).next());
        used.extend(names.filter(|name| !name.is_empty()));
    }
    used
}

#[test]
fn paths_are_found_in_any_form() {
    let code = "use crate::{a::{B, C}, d,\n e::F,\n};\nfn g() { crate::h::i(j, k) }";
    assert_eq!(parts_used(code), BTreeSet::from(["a", "d", "e", "h"]));
}

#[test]
fn each_part_uses_only_what_it_may() {
    let mut faults = Vec::new();
    for (path, part, code) in sources(Path::new("src")) {
        let below = LAYERS.iter().find(|(name, _)| *name == part).map_or("", |(_, below)| below);
        let allowed: BTreeSet<_> = below.split(' ').chain([&*part, "random", "text"]).collect();
        for used in parts_used(&code).difference(&allowed) {
            faults.push(format!("{} uses {used}", path.display()));
        }
        for (word, owner) in MONOPOLIES {
            if part != owner && code.contains(word) {
                faults.push(format!("{} uses {word}, which is for {owner} alone", path.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
