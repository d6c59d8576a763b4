//! Draws a lost game board by board, and says which move lost it.

use std::iter;

use crate::{
    board::{Cell, Mark, TicTacToeIndex},
    pattern::Rulebook,
    workshop::{Loss, Mistake},
};

/// Seven boards fit in 80 columns.
const BOARDS_ACROSS: usize = 7;
const BOARD_WIDTH: usize = 11;

pub fn explain(loss: &Loss, computer: Mark, rulebook: &Rulebook) -> String {
    let Some(mistake) = &loss.mistake else { return String::new() };
    let mut position = Some(TicTacToeIndex::START);
    let board = |(index, &cell): (usize, &Cell)| {
        let chooser = match position.and_then(|position| rulebook.candidates(position).rule) {
            _ if Mark::at_ply(index) != computer => String::new(),
            Some(rule) => format!("rule {}", rule + 1),
            None => "no rule".into(),
        };
        position = position.and_then(|position| position.after(cell));
        let flag = if index + 1 == mistake.ply { "MISTAKE" } else { "" };
        let [top, middle, bottom] = rows(&loss.moves[..=index]);
        [
            format!(" move {}", index + 1),
            top,
            middle,
            bottom,
            format!(" {chooser}"),
            format!(" {flag}"),
        ]
    };
    let boards: Vec<_> = loss.moves.iter().enumerate().map(board).collect();
    let across = boards.len().div_ceil(boards.len().div_ceil(BOARDS_ACROSS));
    let mut text = String::new();
    for strip in boards.chunks(across) {
        let line = |row: usize| -> String {
            strip.iter().map(|board| format!("{:BOARD_WIDTH$}", board[row])).collect()
        };
        for line in (0..strip[0].len()).map(line).filter(|line| !line.trim().is_empty()) {
            text += &format!(" {}\n", line.trim_end());
        }
        text.push('\n');
    }
    text + &blame(mistake, computer, rulebook)
}

/// The board after `moves`, with the last in brackets.
fn rows(moves: &[Cell]) -> [String; 3] {
    let cell = |index| match moves.iter().position(|cell| cell.index() == index) {
        Some(ply) if ply + 1 == moves.len() => format!("[{}]", Mark::at_ply(ply)),
        Some(ply) => format!(" {} ", Mark::at_ply(ply)),
        None => " _ ".into(),
    };
    [0, 3, 6].map(|start| (start..start + 3).map(cell).collect())
}

fn blame(
    Mistake { ply, cell, rule, better }: &Mistake,
    computer: Mark,
    rulebook: &Rulebook,
) -> String {
    let cause = match *rule {
        None => format!("no rule matched, and the random choice was cell {cell}."),
        Some(number) => {
            let rule = &rulebook.rules()[number - 1];
            let (line, pattern, reason) = (rule.line, &rule.pattern, rule.reason_for(computer));
            let has_marks = pattern.to_string().contains(['X', 'O']);
            let key = if has_marks && computer == Mark::O { " Its X is the computer." } else { "" };
            format!(
                "rule {number}, on line {line}, played cell {cell}.{key}\n    {pattern}  # {reason}"
            )
        }
    };
    let mut cells: Vec<_> = better.iter().map(Cell::to_string).collect();
    let last = cells.pop().unwrap_or_default();
    let others = (!cells.is_empty()).then(|| cells.join(", "));
    let held = others.into_iter().chain(iter::once(last)).collect::<Vec<_>>().join(" or ");
    let counting = if rulebook.origin.read_as.base == 0 { " Cells count from 1 here." } else { "" };
    format!("Move {ply} lost the game: {cause}\nCell {held} would have held.{counting}\n\n")
}
