//! The marks that a program expects.

use serde_json::{Value, json};

/// As the flags give them.
#[derive(Clone, Copy)]
pub struct Marks<'a> {
    pub computer: Option<&'a str>,
    pub opponent: Option<&'a str>,
    pub blank: Option<&'a str>,
}

impl Marks<'_> {
    /// The computer's and its opponent's, unless they go with the seat.
    fn fixed(self) -> Option<[Value; 2]> {
        let other = |mark| match mark {
            "O" | "0" => "X",
            "o" => "x",
            "x" => "o",
            "1" => "-1",
            "-1" | "2" => "1",
            _ => "O",
        };
        let computer = self.computer.or(self.opponent.map(other))?;
        Some([computer, self.opponent.unwrap_or(other(computer))].map(typed))
    }

    fn blank(self) -> Value {
        typed(self.blank.unwrap_or(" "))
    }

    pub fn check(self) -> Result<(), String> {
        let [me, other] = self.fixed().unwrap_or([json!("X"), json!("O")]);
        if me == other || [me, other].contains(&self.blank()) {
            return Err("`--computer`, `--opponent` and `--blank` must all differ.".into());
        }
        Ok(())
    }
}

fn typed(mark: &str) -> Value {
    match (mark, mark.parse::<i64>()) {
        (_, Ok(number)) => json!(number),
        ("None" | "null", _) => Value::Null,
        _ => json!(mark),
    }
}
