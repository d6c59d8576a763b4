use std::{sync::Arc, time::Instant};

use board::{Cell, Mark, MoveValue, Outcome, Position, Status};
use engine::{Engine, Limits, Means, SearchResult, Solution, StopSignal, ThreatSolver};
use game::{Game, GameStatus, Move, SearchSummary};

use super::{Computer, Effect, Explanation, Method, computer::ChosenMove, effect};

/// The positions spent on looking for the other side's threat.
const THREAT_NODES: u64 = 2000;

/// What a computer would play in a position, and what the moves are worth.
#[derive(Debug)]
pub struct Analysis {
    pub position: Position,
    pub status: GameStatus,
    /// Best first: every move in tic-tac-toe, and only the best few on larger boards.
    pub moves: Vec<AnalysedMove>,
    /// The win that the other side would have if the side to move passed.
    pub threat: Option<Vec<Cell>>,
    pub solution: Option<Solution>,
    reply: Option<(Arc<Computer>, Move, Option<Arc<Effect>>)>,
}

#[derive(Debug)]
pub struct AnalysedMove {
    pub value: MoveValue,
    pub effect: Option<Arc<Effect>>,
    /// X's expected score and the expected play, if the move had a search of its own.
    pub outlook: Option<(f64, Vec<Cell>)>,
}

/// What is asked of an analysis.
#[derive(Clone, Copy, Debug, Default)]
pub struct Inquiry {
    /// For all that is asked.
    pub limits: Limits,
    /// How many of the best moves get a search of their own.
    pub lines: Option<u32>,
    pub solve: Option<Means>,
}

impl Analysis {
    pub fn new(
        position: Position,
        computer: Arc<Computer>,
        Inquiry { mut limits, lines, solve }: Inquiry,
        engine: &mut Engine,
        stop: &StopSignal,
    ) -> Self {
        let solution = solve.map(|means| solution(&position, means, &mut limits, stop));
        let lines = lines.map(|count| engine.best_lines(&position, count, &limits, stop));
        let is_full_strength = computer.method == Method::Search && limits.level.is_none();
        let chosen = match lines.iter().flatten().next().filter(|_| is_full_strength) {
            Some(&SearchResult { depth, nodes, forced_win, ref line, .. }) => {
                let summary = SearchSummary { depth, nodes, forced_win, line: line[..].into() };
                Some(ChosenMove {
                    played: computer.searched_move(&position, summary),
                    move_values: Vec::new(),
                })
            }
            None => computer.choose(&position, &limits, engine, stop),
        };
        let analysed = |value: MoveValue, outlook| AnalysedMove {
            value,
            effect: Effect::of(&position, value.cell),
            outlook,
        };
        let moves = match lines {
            Some(lines) => {
                let line = |it: SearchResult| {
                    analysed(it.moves[0], Some((chance(&position, &it), it.line)))
                };
                lines.into_iter().map(line).collect()
            }
            None => {
                let values = chosen.iter().flat_map(|chosen| values(&position, chosen));
                values.map(|value| analysed(value, None)).collect()
            }
        };
        let reply = chosen.map(|ChosenMove { played, .. }| {
            let effect = Effect::of(&position, played.cell);
            (computer, played, effect)
        });
        let (status, threat) =
            (GameStatus::OnTheBoard(position.status()), effect::threat(&position, THREAT_NODES));
        Self { position, status, moves, threat, solution, reply }
    }

    /// The analysis of a game that has ended, which offers no move.
    pub fn of_finished(game: &Game) -> Self {
        let (position, status) = (game.position().clone(), game.status());
        Self { position, status, moves: Vec::new(), threat: None, solution: None, reply: None }
    }

    pub fn reply(&self) -> Option<Explanation<'_>> {
        let (computer, reply, effect) = self.reply.as_ref()?;
        let (board, mark) = (self.position.board(), self.position.turn()?);
        Some(Explanation {
            effect: effect.clone(),
            ..Explanation::new(computer, board, mark, reply.clone())
        })
    }
}

/// Takes what it needs of three quarters of the time, and leaves the rest in `limits`.
fn solution(position: &Position, means: Means, limits: &mut Limits, stop: &StopSignal) -> Solution {
    let (began, own) =
        (Instant::now(), Limits { time: limits.time.map(|time| time * 3 / 4), ..*limits });
    let solver = ThreatSolver::new(position, &own, stop);
    let solution = solver.map_or(Solution::None, |mut solver| solver.solve(means));
    limits.time = limits.time.map(|time| time.saturating_sub(began.elapsed()));
    solution
}

/// X's, in thousandths as in a review.
fn chance(position: &Position, found: &SearchResult) -> f64 {
    let own = (f64::from(found.expected_score) * 1000.0).round();
    (if position.turn() == Some(Mark::X) { own } else { 1000.0 - own }) / 1000.0
}

fn values(position: &Position, ChosenMove { played, move_values }: &ChosenMove) -> Vec<MoveValue> {
    match position.tictactoe_index() {
        Some(index) => workshop::move_values(index),
        None if move_values.is_empty() => immediate_values(position, played.cell),
        None => move_values.clone(),
    }
}

/// Without look-ahead: the moves that end the game, then the chosen one.
fn immediate_values(position: &Position, chosen: Cell) -> Vec<MoveValue> {
    let value_of = |cell| {
        let mut next = position.clone();
        next.play(cell).ok()?;
        let (outcome, plies) = match next.status() {
            Status::Won { .. } => (Outcome::Win, Some(1)),
            Status::Draw => (Outcome::Draw, Some(1)),
            Status::Playing { .. } if cell == chosen => (Outcome::Unknown, None),
            Status::Playing { .. } => return None,
        };
        Some(MoveValue { cell, outcome, plies })
    };
    let mut move_values: Vec<_> =
        position.legal_moves().cells(position.variant()).filter_map(value_of).collect();
    move_values.sort_by_key(|value| (value.outcome != Outcome::Win, value.cell != chosen));
    move_values
}
