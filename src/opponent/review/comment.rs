//! A sentence or two for a learner, in the names of the shapes.

use board::{Cell, Mark, Outcome, Position};

use super::{Evaluation, MoveVerdict};
use crate::opponent::{Computer, Effect, words::list};

/// The most stages of a win that a comment spells out. A stage is a run of moves of one shape.
const MAX_STAGES: usize = 5;

/// The shapes that are more than one reply can stop.
const DECISIVE_SHAPES: [&str; 6] =
    ["fork", "open-four", "double-four", "four-three", "double-three", "forbidden-block"];

/// Speaks of one move.
pub struct Commentator<'a> {
    pub searcher: &'a Computer,
    /// Before the move.
    pub position: &'a Position,
    pub best: &'a Evaluation,
    pub played: &'a Evaluation,
}

/// One of the winner's moves in a forced win.
struct WinStep<'a> {
    shape: &'a str,
    place: String,
}

impl Commentator<'_> {
    pub fn comment(&self, verdict: MoveVerdict, follows_a_losing_move: bool) -> Option<String> {
        let mover = self.mover();
        match verdict {
            MoveVerdict::LosingMove => Some(format!("{} {}", self.what_it_allows(), self.remedy())),
            MoveVerdict::MissedWin => {
                let now = match self.played.outcome {
                    Outcome::Draw => "Now it is a draw with best play.",
                    _ => "After this move, no forced win was found.",
                };
                Some(format!("{mover} could {}. {now}", self.win(&[], &self.best.line, " and win")))
            }
            MoveVerdict::Doubtful => {
                let percent = |value: &Evaluation| 100.0 * value.chance_of(mover, mover);
                Some(format!(
                    "{}By the engine's estimate, {mover}'s chances fall from {:.0}% to {:.0}%. Better is {}.",
                    self.best_answer().unwrap_or_default(),
                    percent(self.best),
                    percent(self.played),
                    self.better_move()
                ))
            }
            MoveVerdict::Ok
                if (self.best.outcome, self.played.outcome)
                    == (Outcome::Unknown, Outcome::Loss) =>
            {
                Some(format!(
                    "{} By the engine's estimate, {mover} was lost already.",
                    self.what_it_allows()
                ))
            }
            MoveVerdict::Ok
                if self.played.outcome != Outcome::Win || self.played.line.len() == 1 =>
            {
                None
            }
            MoveVerdict::Ok if self.best.line.len() == 1 => {
                let quicker = self.best.line[0].label(self.position.variant());
                Some(format!("This still wins, but {quicker} would have won at once."))
            }
            MoveVerdict::Ok => follows_a_losing_move.then(|| {
                let shape = noun(self.name(self.position, self.played.line[0]));
                format!("{mover} takes the chance with {shape}, and has a forced win.")
            }),
        }
    }

    fn mover(&self) -> Mark {
        self.position.turn().expect("a move was made here")
    }

    fn what_it_allows(&self) -> String {
        let (played, refutation) = self.played.line.split_at(1);
        let (winner, win) = (self.mover().other(), self.win(played, refutation, ""));
        let names = [played[0], self.best.line[0]].map(|cell| self.name(self.position, cell));
        let opening = match names {
            ["block-open-four", _] => "This blocks the open three, but".into(),
            ["block-fork", _] => "This stops one fork, but".into(),
            [_, "block-open-four"] => format!("This leaves {winner}'s open three unblocked, and"),
            [_, "block-five"] => format!("This leaves {winner}'s four unblocked, and"),
            _ => "This".into(),
        };
        format!("{opening} lets {winner} {win}.")
    }

    fn remedy(&self) -> String {
        match self.best.outcome {
            Outcome::Win => {
                format!(
                    "Instead {} could {}.",
                    self.mover(),
                    self.win(&[], &self.best.line, " and win")
                )
            }
            Outcome::Draw => {
                format!("Playing {} holds.", self.best.line[0].label(self.position.variant()))
            }
            _ => format!("Better is {}: no forced win was found against it.", self.better_move()),
        }
    }

    fn better_move(&self) -> String {
        self.described(self.position, self.best.line[0])
    }

    /// What a doubtful move allows, as a sentence that another follows.
    fn best_answer(&self) -> Option<String> {
        let &[played, answer] = self.played.line.first_chunk()?;
        let answer = self.described(&self.position.after(&[played]).ok()?, answer);
        Some(format!("This lets {} play {answer}. ", self.mover().other()))
    }

    /// Such as "j9, which makes an open two": by its effect, or else its rule's reason.
    fn described(&self, position: &Position, cell: Cell) -> String {
        let by_rule = || {
            let reason = self.searcher.shape_of(position, cell)?.reason_for(position.turn()?);
            let mut clause = reason.split([',', '.']).next()?.chars();
            Some(clause.next()?.to_lowercase().chain(clause).collect())
        };
        let clause = Effect::of(position, cell).and_then(|effect| effect.clause.clone());
        let clause =
            clause.or_else(by_rule).unwrap_or_else(|| "stands apart from the other stones".into());
        format!("{}, which {clause}", cell.label(position.variant()))
    }

    /// What the winner does in `line`, which is played after `earlier`, as in "fork at 7". A shape
    /// that does not say by itself that it wins is followed by `sequel`.
    fn win(&self, earlier: &[Cell], line: &[Cell], sequel: &str) -> String {
        let steps = self.steps(earlier, line);
        let stage = |steps: &[WinStep]| {
            let (shape, places) =
                (noun(steps[0].shape), list(steps.iter().map(|it| it.place.clone())));
            match shape.split_once(' ').filter(|_| steps.len() > 1) {
                Some((_, name)) => format!("{name}s at {places}"),
                None => format!("{shape} at {places}"),
            }
        };
        let told: Vec<_> =
            steps.chunk_by(|a, b| noun(a.shape) == noun(b.shape)).map(stage).collect();
        let is_four = |step: &WinStep| {
            ["four", "four-three", "double-four", "open-four", "forbidden-block"]
                .contains(&step.shape)
        };
        let means = if steps.iter().all(is_four) { " by fours alone" } else { "" };
        match (&steps[..], &told[..]) {
            ([WinStep { shape: "five", place }], _) => format!("make five at {place}"),
            ([WinStep { place, .. }], _) if line.len() == 1 => format!("win at {place}"),
            ([WinStep { shape: "fork", place }], _) => format!("fork at {place}{sequel}"),
            (_, [only]) => format!("win with {only}"),
            (_, [first @ .., last]) if told.len() > MAX_STAGES => {
                let opening = first[..MAX_STAGES - 2].join("; then ");
                format!("force a win{means}: {opening}; and after more threats, {last}")
            }
            (_, [_, ..]) => format!("force a win{means}: {}", told.join("; then ")),
            (_, []) => "win".into(),
        }
    }

    /// The winner's moves, as far as the first decisive shape.
    fn steps(&self, earlier: &[Cell], line: &[Cell]) -> Vec<WinStep<'_>> {
        let (mut position, mut steps) = (self.position.clone(), Vec::new());
        for (index, &cell) in earlier.iter().chain(line).enumerate() {
            if index.checked_sub(earlier.len()).is_some_and(|ply| ply % 2 == 0) {
                // A block that leaves two ways to win is better known by that.
                let shape = match self.name(&position, cell) {
                    "block" | "block-five" if forks(&position, cell) => "fork",
                    shape => shape,
                };
                steps.push(WinStep { shape, place: cell.label(position.variant()) });
                if DECISIVE_SHAPES.contains(&shape) {
                    break;
                }
            }
            if position.play(cell).is_err() {
                break;
            }
        }
        steps
    }

    fn name(&self, position: &Position, cell: Cell) -> &str {
        self.searcher.shape_of(position, cell).map_or("", |rule| &rule.name)
    }
}

fn forks(position: &Position, cell: Cell) -> bool {
    let has_two = |mover| position.board().with(cell, mover).winning_moves(mover).count() > 1;
    position.turn().is_some_and(has_two)
}

/// A shape as a step of an attack.
fn noun(shape: &str) -> &'static str {
    match shape {
        "five" => "five",
        "win" => "a full line",
        "open-four" => "an open four",
        "four-three" => "a four-three",
        "double-four" => "a double four",
        "double-three" => "a double three",
        "four" => "a four",
        "forbidden-block" => "a four whose block is forbidden",
        "open-three" => "an open three",
        "fork" => "a fork",
        "threat" => "a threat",
        "block" | "block-five" | "block-open-four" | "block-fork" => "a block",
        _ => "a quiet move",
    }
}
