//! What a key or a column's heading says about the value under it.

use super::token::Role;
use crate::import::keyboard::fold;

const MOVES: &[&str] =
    &["move", "play", "response", "reply", "answer", "action", "choice", "target", "then", "go"];
const REASONS: &[&str] = &[
    "reason",
    "reasons",
    "why",
    "comment",
    "comments",
    "note",
    "notes",
    "description",
    "desc",
    "explanation",
    "remark",
    "remarks",
];
const NAMES: &[&str] = &["name", "label", "title"];
const LABELS: &[&str] = &[
    "id",
    "no",
    "nr",
    "number",
    "row",
    "rule",
    "line",
    "order",
    "rank",
    "priority",
    "weight",
    "score",
    "specificity",
];
pub const LONGEST_KEY: usize = 40;

pub fn role(key: &str) -> Role {
    if key.len() > LONGEST_KEY {
        return Role::Unknown;
    }
    let key: String = key.chars().map(|c| fold(c).to_ascii_lowercase()).collect();
    let words = || key.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let has = |known: &[&str]| words().any(|word| known.contains(&word));
    let stem = key.trim_end_matches(|c: char| c.is_ascii_digit());
    if has(REASONS) {
        Role::Reason
    } else if has(NAMES) {
        Role::Name
    } else if has(MOVES) || key.ends_with("move") || matches!(&*key, "cell" | "square") {
        Role::Move
    } else if has(&["symmetric"]) {
        Role::Symmetric
    } else if let [digit] = key.as_bytes()[stem.len()..] {
        Role::Cell(digit)
    } else if has(LABELS) || key == "#" {
        Role::Label
    } else {
        Role::Unknown
    }
}
