//! Reads a move out of what a call gave, or out of what it did to the board.

use std::collections::BTreeSet;

use board::Cell;
use serde_json::Value;
use workshop::{Answer, Fault, FaultKind};

use super::adapter::CallReply;

/// `board` is the nine cells that the call was given, and `me` the mark that it plays.
pub fn answer(reply: &CallReply, board: &[Value], me: &Value) -> Answer {
    let value = reply.value();
    let boards = reply.after.values().chain(&reply.rebound).chain([&value]).filter_map(cells);
    let changes = |cells: Vec<&Value>| {
        let changed = (0..9).filter(|&index| !is_same(cells[index], &board[index]));
        changed.map(|index| (index, is_same(cells[index], me))).collect::<Vec<_>>()
    };
    let marked: BTreeSet<_> = boards.flat_map(changes).collect();
    let illegal = |detail: String| Answer::Failed(Fault::new(FaultKind::IllegalMove, detail));
    match (&reply.error, stated(&value), &Vec::from_iter(marked)[..]) {
        (None, Some(answer), _) => answer,
        // A game may move, and go straight on to ask the person or to exit.
        (error, _, &[(index, true)]) if error.is_none() || reply.left => {
            Answer::Marked(Cell::from_index(index))
        }
        (Some(error), ..) => Answer::Failed(Fault::new(FaultKind::Crash, error)),
        (None, None, []) => {
            illegal(format!("It gave {}, which is no cell, and marked none.", reply.shown))
        }
        (None, None, [_]) => {
            illegal(format!("It changed a cell, but not to its own mark {me}. See `--computer`."))
        }
        (None, None, several) => {
            illegal(format!("It gave {}, and changed {} cells.", reply.shown, several.len()))
        }
    }
}

pub fn whole(value: &Value) -> Option<i64> {
    match value {
        Value::String(digits) => digits.trim().parse().ok(),
        _ => value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64),
    }
}

fn stated(value: &Value) -> Option<Answer> {
    let (row, column) = match value {
        Value::Array(pair) if pair.len() == 2 => (&pair[0], &pair[1]),
        Value::Object(fields) => (fields.get("row")?, fields.get("col").or(fields.get("column"))?),
        _ => return whole(value).map(Answer::Number),
    };
    Some(Answer::RowAndColumn(whole(row)?, whole(column)?))
}

/// The nine cells of a board in any of its forms.
fn cells(board: &Value) -> Option<Vec<&Value>> {
    let cells: Vec<_> = match board {
        Value::Array(rows) if rows.len() == 3 => {
            rows.iter().filter_map(Value::as_array).flatten().collect()
        }
        Value::Array(cells) => cells.iter().skip(usize::from(cells.len() == 10)).collect(),
        Value::Object(cells) => {
            (1..=9).filter_map(|number| cells.get(&number.to_string())).collect()
        }
        _ => return None,
    };
    (cells.len() == 9).then_some(cells)
}

/// NumPy may give 1.0 for 1.
fn is_same(a: &Value, b: &Value) -> bool {
    a == b || a.is_number() && a.as_f64() == b.as_f64()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(reply: &Value) -> Answer {
        let mut whole = json!({"after": {}, "rebound": [], "random": false});
        reply.as_object().unwrap().iter().for_each(|(key, value)| whole[key] = value.clone());
        let board = json!([1, 0, 0, 0, 0, 0, 0, 0, 0]);
        answer(
            &serde_json::from_str(&whole.to_string()).unwrap(),
            board.as_array().unwrap(),
            &json!(2),
        )
    }

    #[test]
    fn a_move_is_a_number_a_pair_or_the_one_cell_that_was_marked() {
        let (rows, marked) =
            (json!([[1, 0, 0], [0, 2.0, 0], [0, 0, 0]]), Answer::Marked(Cell::from_index(4)));
        for (reply, expected) in [
            (json!({"value": " 4"}), Answer::Number(4)),
            (json!({"value": 4.0, "after": {"rows": rows}}), Answer::Number(4)),
            (json!({"value": [1, 2]}), Answer::RowAndColumn(1, 2)),
            (json!({"value": {"row": 1, "col": 2}}), Answer::RowAndColumn(1, 2)),
            (json!({"value": true, "after": {"rows": rows}}), marked.clone()),
            (json!({"value": rows}), marked.clone()),
            (json!({"error": "it asks for input", "left": true, "rebound": [rows]}), marked),
        ] {
            assert_eq!(read(&reply), expected, "{reply}");
        }
    }

    #[test]
    fn anything_else_is_a_fault() {
        for (reply, expected) in [
            (json!({"value": 4.5}), FaultKind::IllegalMove),
            (json!({"after": {"board": [1, 1, 0, 0, 0, 0, 0, 0, 0]}}), FaultKind::IllegalMove),
            (json!({"after": {"board": [1, 2, 2, 0, 0, 0, 0, 0, 0]}}), FaultKind::IllegalMove),
            (
                json!({"error": "KeyError", "after": {"board": [1, 2, 0, 0, 0, 0, 0, 0, 0]}}),
                FaultKind::Crash,
            ),
        ] {
            assert!(
                matches!(read(&reply), Answer::Failed(Fault { kind, .. }) if kind == expected),
                "{reply}"
            );
        }
    }
}
