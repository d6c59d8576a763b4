//! A bot in a folder of its own, with a perfect player beside it to build on.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support;

pub struct Bot {
    folder: TempDir,
    name: &'static str,
    call: String,
    flags: Vec<String>,
}

impl Bot {
    /// It is asked `move(board, me)`, and goes first.
    pub fn new(name: &'static str, source: &str) -> Self {
        let (folder, call) = (TempDir::new().unwrap(), "move(board, me)".into());
        Self { folder, name, call, flags: vec!["--seat=first".into()] }
            .beside("best.py", include_str!("../fixtures/programs/best.py"))
            .beside("best.js", include_str!("../fixtures/programs/best.js"))
            .beside(name, source)
    }

    /// `best_cells(board, me)` is there, and the source's lines keep their numbers.
    pub fn python(source: &str) -> Self {
        Self::new("bot.py", &format!("from best import best_cells; {source}"))
    }

    /// Likewise with `bestCells`.
    pub fn javascript(source: &str) -> Self {
        Self::new("bot.js", &format!("const {{ bestCells }} = require('./best.js'); {source}"))
    }

    pub fn notebook(cells: &[&str]) -> Self {
        let cell = |source| json!({"cell_type": "code", "source": source});
        Self::new(
            "bot.ipynb",
            &json!({"cells": Vec::from_iter(cells.iter().map(cell))}).to_string(),
        )
    }

    pub fn beside(self, name: &str, text: &str) -> Self {
        fs::write(self.folder.path().join(name), text).unwrap();
        self
    }

    pub fn call(self, call: &str) -> Self {
        Self { call: call.into(), ..self }
    }

    pub fn flags(self, flags: &[&str]) -> Self {
        Self { flags: flags.iter().map(|&flag| flag.into()).collect(), ..self }
    }

    /// Standard output and standard error together.
    pub fn said(&self, command: &[&str]) -> String {
        let mut program = support::program();
        program.args(command).arg(self.folder.path().join(self.name));
        let output = program.args(["--call", &self.call]).args(&self.flags).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    }

    /// Gives the report.
    #[track_caller]
    pub fn is(&self, verdict: &str) -> Value {
        let said = self.said(&["check", "--json"]);
        let report: Value = serde_json::from_str(&said).expect(&said);
        assert_eq!(report["verdict"], verdict, "{}: {said}", self.name);
        report
    }

    #[track_caller]
    pub fn is_with(&self, verdict: &str, words: &str) {
        let report = self.is(verdict).to_string();
        assert!(report.contains(words), "{report}");
    }
}
