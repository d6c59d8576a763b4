//! One submission's marks as an autograder gives them to Gradescope.

use anstream::adapter::strip_str;
use serde_json::json;

use super::Marked;

/// The text of `results.json`.
pub fn results(marked: &Marked) -> String {
    let results = json!({
        "score": marked.points(),
        "output": strip_str(&marked.to_text()).to_string(),
        "output_format": "text",
        "tests": marked.tests,
    });
    format!("{results:#}\n")
}
