//! A review for people in a terminal.

use board::Mark;

use super::{MoveVerdict, Review, ReviewedMove};
use crate::opponent::drawing;

impl Review {
    /// A line for each move, and then the board at the turning point.
    pub fn to_text(&self, winner: Option<Mark>) -> String {
        let mut text =
            self.opening_name.map_or(String::new(), |name| format!("The opening is {name}.\n\n"));
        text += "Move       Shape               X's chance\n";
        text.extend(self.moves.iter().map(|judged| self.row(judged)));
        let Some(judged) = self.turning_point(winner) else {
            return text
                + "\nThere is no turning point: no one move is found to have lost the game.\n";
        };
        let board = self.board_before(judged.ply).with(judged.cell, judged.mark());
        let retry = self.retry_from(winner).map_or(String::new(), |retry| {
            format!("{} last had a fair chance at move {}.\n", retry.mark(), retry.ply + 1)
        });
        let allowed = match judged.line.is_empty() {
            true => String::new(),
            false => format!(
                "The win that it allows: {}.\n",
                drawing::squares(&judged.line, board.variant())
            ),
        };
        format!(
            "{text}\nThe turning point was move {}.\n\n{}\n{}\n{allowed}{retry}",
            judged.ply + 1,
            drawing::board(&board, Some(judged.cell)),
            judged.comment.as_deref().unwrap_or_default(),
        )
    }

    fn row(&self, judged: &ReviewedMove) -> String {
        let explanation = self.explain(judged);
        let shape = explanation.pattern.map_or("", |found| &found.rule.name);
        let verdict = match judged.verdict {
            MoveVerdict::Ok => "",
            MoveVerdict::Doubtful => "  doubtful",
            MoveVerdict::MissedWin => "  missed win",
            MoveVerdict::LosingMove => "  losing move",
        };
        let (number, mark, chance) = (judged.ply + 1, judged.mark(), 100.0 * judged.chance);
        let place = judged.cell.label(explanation.variant);
        let comment = judged.comment.as_ref().map(|comment| format!("{:11}{comment}\n", ""));
        format!(
            "{number:>3}. {mark} {place:<3} {shape:<19} {chance:>3.0}%{verdict}\n{}",
            comment.unwrap_or_default()
        )
    }
}
