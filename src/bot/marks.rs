//! A position in the forms and the marks that a program expects.

use board::{Cell, CellMask, TicTacToeIndex};
use serde_json::{Map, Value, json};
use workshop::mover;

/// As the flags give them.
#[derive(Clone, Copy)]
pub struct Marks<'a> {
    pub computer: Option<&'a str>,
    pub opponent: Option<&'a str>,
    pub blank: Option<&'a str>,
}

impl Marks<'_> {
    /// The computer's and its opponent's, unless they go with the seat.
    pub fn fixed(self) -> Option<[Value; 2]> {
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

    pub fn blank(self) -> Value {
        typed(self.blank.unwrap_or(" "))
    }

    pub fn check(self) -> Result<(), String> {
        let [me, other] = self.fixed().unwrap_or([json!("X"), json!("O")]);
        if me == other || [me, other].contains(&self.blank()) {
            return Err("`--computer`, `--opponent` and `--blank` must all differ.".into());
        }
        Ok(())
    }

    /// The computer's mark, its opponent's, and the nine cells.
    pub(super) fn spell(self, position: TicTacToeIndex) -> ([Value; 2], Vec<Value>) {
        let turn = mover(position);
        let [me, other] = self.fixed().unwrap_or([json!(turn), json!(turn.other())]);
        let content = |cell: Cell| match self.blank {
            _ if position.mine().contains(cell) => me.clone(),
            _ if position.theirs().contains(cell) => other.clone(),
            Some("index") => json!(cell.index()),
            Some("number") => json!(cell.number()),
            _ => self.blank(),
        };
        let cells = CellMask::ALL.cells().map(content).collect();
        ([me, other], cells)
    }

    /// The names that a call sees.
    pub(super) fn names(self, position: TicTacToeIndex) -> Value {
        let ([me, other], board) = self.spell(position);
        let numbered: Map<_, _> =
            (1..).zip(&board).map(|(number, cell)| (format!("{number}"), cell.clone())).collect();
        let unused =
            if matches!(self.blank, Some("index" | "number")) { json!(0) } else { self.blank() };
        let board10 = [&[unused], &board[..]].concat();
        json!({
            "board10": board10, "rows": board.chunks(3).collect::<Vec<_>>(),
            "board": board, "numbered": numbered, "me": me, "other": other,
        })
    }
}

fn typed(mark: &str) -> Value {
    match (mark, mark.parse::<i64>()) {
        (_, Ok(number)) => json!(number),
        ("None" | "null", _) => Value::Null,
        _ => json!(mark),
    }
}
