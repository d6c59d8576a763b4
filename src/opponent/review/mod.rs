//! Every move of a game judged: by proof where one is found, and else by the engine's estimate.

mod comment;
mod evaluation;
mod reviewer;
mod searches;
#[cfg(test)]
mod tests;
mod text;

use std::sync::Arc;

use board::{Board, Cell, Mark, Outcome, Position};
use game::{Cause, Move, records::Annotation};
pub use reviewer::Reviewer;

use self::{comment::Commentator, evaluation::Evaluation, reviewer::Progress};
use super::{Computer, Effect, Explanation, opening_name::opening_name, shapes};

/// The least chance with which a game is worth trying again.
const FAIR_CHANCE: f64 = 0.3;

/// Depends on the moves alone, and not on who made them or how the game ended.
#[derive(Debug)]
pub struct Review {
    pub moves: Vec<ReviewedMove>,
    pub opening_name: Option<&'static str>,
    /// X's expected score before the first move.
    first_chance: f64,
    /// How many stones one player placed, for both sides.
    placed: usize,
    /// Names the moves.
    searcher: Arc<Computer>,
    last_board: Board,
}

#[derive(Debug)]
pub struct ReviewedMove {
    /// Counted from 0.
    pub ply: usize,
    pub cell: Cell,
    /// The mover's proved outcomes.
    pub before: Outcome,
    pub after: Outcome,
    /// X's expected score after the move.
    pub chance: f64,
    pub verdict: MoveVerdict,
    /// The win that a losing move allows, or that a missed win let go.
    pub line: Vec<Cell>,
    pub comment: Option<String>,
    pub effect: Option<Arc<Effect>>,
    mark: Mark,
    shape: Option<u16>,
    better: Option<(Move, Option<Arc<Effect>>)>,
}

/// `losing_move` and `missed_win` rest on a proof, and `doubtful` on an estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum MoveVerdict {
    Ok,
    Doubtful,
    MissedWin,
    LosingMove,
}

impl Review {
    /// The first `placed` stones were one player's, for both sides, and so are not judged.
    fn new(searcher: Arc<Computer>, finished: &Progress, placed: usize) -> Self {
        let Progress { cells, positions, evaluations, effects, .. } = finished;
        let mut moves: Vec<ReviewedMove> = Vec::with_capacity(cells.len());
        for (ply, &cell) in cells.iter().enumerate() {
            let (position, best) = (&positions[ply], &evaluations[ply]);
            let mut played = Evaluation::of_move(cell, &evaluations[ply + 1]);
            if best.outcome == Outcome::Loss {
                played = Evaluation::proved(Outcome::Loss, played.line);
            }
            let verdict =
                if ply < placed { MoveVerdict::Ok } else { MoveVerdict::new(best, &played) };
            let commentator = Commentator { searcher: &searcher, position, best, played: &played };
            let follows_a_loss = moves
                .last()
                .is_some_and(|last| last.before != Outcome::Loss && last.after == Outcome::Loss);

            let mark = position.turn().expect("a move was made here");
            moves.push(ReviewedMove {
                ply,
                cell,
                before: best.outcome,
                after: played.outcome,
                chance: played.chance_of(Mark::X, mark),
                effect: effects[ply].clone(),
                mark,
                verdict,
                line: match verdict {
                    MoveVerdict::LosingMove => played.line[1..].to_vec(),
                    MoveVerdict::MissedWin => best.line.clone(),
                    MoveVerdict::Ok | MoveVerdict::Doubtful => Vec::new(),
                },
                comment: commentator.comment(verdict, follows_a_loss).filter(|_| ply >= placed),
                shape: shapes::name_move(&searcher.rulebook, position, cell),
                better: (verdict != MoveVerdict::Ok).then(|| {
                    (
                        searcher.searched_move(position, best.summary()),
                        Effect::of(position, best.line[0]),
                    )
                }),
            });
        }
        let (first, last_board) = (&positions[0], positions[cells.len()].board().clone());
        let is_from_the_start = *first == Position::start(first.variant());
        Self {
            moves,
            opening_name: opening_name(first.variant(), cells).filter(|_| is_from_the_start),
            first_chance: evaluations[0].chance_of(Mark::X, first.turn().unwrap_or(Mark::X)),
            placed,
            searcher,
            last_board,
        }
    }

    /// The loser's last losing move. If they slid into a loss with none, it is their costliest move
    /// since they last had a fair chance.
    pub fn turning_point(&self, winner: Option<Mark>) -> Option<&ReviewedMove> {
        let loser = self.loser(winner)?;
        let own = self.moves.iter().skip(self.placed).filter(move |judged| judged.mark == loser);
        let losing = own.clone().rfind(|judged| judged.verdict == MoveVerdict::LosingMove);
        let fair = self.retry_from(winner).map_or(0, |judged| judged.ply);
        if losing.is_some_and(|it| it.ply >= fair)
            || own.clone().next_back()?.after != Outcome::Loss
        {
            return losing;
        }
        let cost = |judged: &ReviewedMove| self.chance_before(judged) - judged.own(judged.chance);
        let falls = own.filter(|judged| judged.ply >= fair && cost(judged) > 0.0);
        falls.max_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    /// The last move that the loser made while they still had a fair chance.
    pub fn retry_from(&self, winner: Option<Mark>) -> Option<&ReviewedMove> {
        let loser = self.loser(winner)?;
        let is_fair = |judged: &&ReviewedMove| {
            judged.mark == loser && self.chance_before(judged) >= FAIR_CHANCE
        };
        self.moves.iter().skip(self.placed).rfind(is_fair)
    }

    /// The mover's.
    fn chance_before(&self, judged: &ReviewedMove) -> f64 {
        judged.own(
            judged.ply.checked_sub(1).map_or(self.first_chance, |last| self.moves[last].chance),
        )
    }

    /// In a game that nobody has won, the side that is proved to be lost.
    fn loser(&self, winner: Option<Mark>) -> Option<Mark> {
        let last = self.moves.last()?;
        match (winner, last.after) {
            (Some(winner), _) => Some(winner.other()),
            (None, Outcome::Win) => Some(last.mark.other()),
            (None, Outcome::Loss) => Some(last.mark),
            (None, Outcome::Draw | Outcome::Unknown) => None,
        }
    }

    pub fn board_before(&self, ply: usize) -> Board {
        let mut board = self.last_board.clone();
        self.moves[ply..].iter().for_each(|judged| board.set(judged.cell, None));
        board
    }

    /// What the move did, named as if a search had chosen it.
    pub fn explain(&self, judged: &ReviewedMove) -> Explanation<'_> {
        let cause = judged.shape.map_or(Cause::Given, Cause::Rule);
        self.explain_at(judged, Move { cell: judged.cell, cause })
    }

    /// The move to prefer, for any verdict but `Ok`.
    pub fn better(&self, judged: &ReviewedMove) -> Option<Explanation<'_>> {
        let (better, effect) = judged.better.clone()?;
        Some(Explanation { effect, ..self.explain_at(judged, better) })
    }

    /// For each move its comment, and the better play as a variation.
    pub fn annotations(&self) -> Vec<Annotation> {
        let annotate = |judged: &ReviewedMove| Annotation {
            comment: judged.comment.clone(),
            variation: (self.better(judged).and_then(|better| better.search))
                .map_or_else(Vec::new, |search| search.line.to_vec()),
        };
        self.moves.iter().map(annotate).collect()
    }

    fn explain_at(&self, judged: &ReviewedMove, played: Move) -> Explanation<'_> {
        Explanation::new(&self.searcher, &self.board_before(judged.ply), judged.mark(), played)
    }
}

impl ReviewedMove {
    pub const fn mark(&self) -> Mark {
        self.mark
    }

    /// The mover's chance, from X's.
    fn own(&self, chance: f64) -> f64 {
        if self.mark == Mark::X { chance } else { 1.0 - chance }
    }
}

impl MoveVerdict {
    fn new(best: &Evaluation, played: &Evaluation) -> Self {
        match (best.outcome, played.outcome) {
            (Outcome::Loss, _) | (_, Outcome::Win) => Self::Ok,
            // No move deserves to be called better there, and the mistake was earlier.
            (Outcome::Unknown, Outcome::Loss) if best.is_hopeless() => Self::Ok,
            (_, Outcome::Loss) => Self::LosingMove,
            (Outcome::Win, _) => Self::MissedWin,
            (Outcome::Unknown, Outcome::Unknown) if played.falls_short_of(best) => Self::Doubtful,
            _ => Self::Ok,
        }
    }
}
