//! Draws a lost game board by board, and says which move lost it.

use board::{Cell, Mark, TicTacToeIndex};
use pattern::Rulebook;
use workshop::{FaultKind, FaultyGame, Mistake, SeatProof, listed, seat_name};

/// Seven boards fit in 80 columns.
const BOARDS_ACROSS: usize = 7;
const BOARD_WIDTH: usize = 11;

/// The shortest loss in a seat, if a move of the computer's caused it. A program has no `rulebook`.
pub fn explain(seat: &SeatProof, rulebook: Option<&Rulebook>) -> Option<String> {
    let (loss, computer) = (seat.shortest_loss.as_ref()?, seat.computer);
    let mistake = loss.mistake.as_ref()?;
    let mut position = Some(TicTacToeIndex::START);
    let board = |(index, &cell): (usize, &Cell)| {
        let chooser = match rulebook
            .zip(position)
            .map(|(rulebook, position)| rulebook.candidates(position).rule)
        {
            Some(Some(rule)) if Mark::at_ply(index) == computer => format!("rule {}", rule + 1),
            Some(None) if Mark::at_ply(index) == computer => "no rule".into(),
            _ => String::new(),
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
    let (seat, length) = (seat_name(computer), loss.moves.len());
    let mut text = format!("Going {seat}, as {computer}, it can lose in {length} moves:\n\n");
    for strip in boards.chunks(across) {
        let line = |row: usize| -> String {
            strip.iter().map(|board| format!("{:BOARD_WIDTH$}", board[row])).collect()
        };
        for line in (0..strip[0].len()).map(line).filter(|line| !line.trim().is_empty()) {
            text += &format!(" {}\n", line.trim_end());
        }
        text.push('\n');
    }
    Some(text + &blame(mistake, computer, rulebook))
}

pub fn explain_fault(FaultyGame { computer, moves, fault }: &FaultyGame) -> String {
    let what = match fault.kind {
        FaultKind::Crash => "crashes",
        FaultKind::IllegalMove => "gives no legal move",
        FaultKind::Timeout => "runs out of time",
    };
    let board = rows(moves).map(|row| format!(" {}\n", row.trim_end())).concat();
    format!(
        "Going {}, as {computer}, it {what} here:\n\n{board}\n{}\n\n",
        seat_name(*computer),
        fault.detail
    )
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
    rulebook: Option<&Rulebook>,
) -> String {
    let cause = match (rulebook, *rule) {
        (None, _) => format!("it played cell {cell}, counting from 1."),
        (_, None) => format!("no rule matched, and the random choice was cell {cell}."),
        (Some(rulebook), Some(number)) => {
            let rule = &rulebook.rules()[number - 1];
            let (line, pattern, reason) = (
                rulebook.origin.notebook.place(rule.line),
                &rule.pattern,
                rule.reason_for(computer),
            );
            let has_marks = pattern.to_string().contains(['X', 'O']);
            let key = if has_marks && computer == Mark::O { " Its X is the computer." } else { "" };
            format!("rule {number}, on {line}, played cell {cell}.{key}\n    {pattern}  # {reason}")
        }
    };
    let held = listed(better, "or");
    let counting = if rulebook.is_some_and(|rulebook| rulebook.origin.read_as.base == 0) {
        " Cells count from 1 here."
    } else {
        ""
    };
    format!("Move {ply} lost the game: {cause}\nCell {held} would have held.{counting}\n\n")
}
