//! The part of a report that says how a player fares.

use std::borrow::Cow;

use board::{Cell, Mark, Position, Variant};
use pattern::Rulebook;
use serde::Serialize;
use utoipa::ToSchema;
use workshop::{Loss, Mistake, Proof, SeatProof};

/// A proof about tic-tac-toe, over every cell that a tie or the fallback might pick.
#[derive(Serialize, ToSchema)]
#[schema(as = Check)]
pub struct ProofBody<'a> {
    /// Whether it never loses, in either seat.
    unbeatable: bool,
    /// In how many of the 4,520 unfinished positions it might worsen the outcome.
    mistakes: usize,
    /// With the computer going first.
    first: SeatProofBody<'a>,
    /// With the computer going second.
    second: SeatProofBody<'a>,
}

/// Every distinct game against a rulebook in one seat.
#[derive(Serialize, ToSchema)]
#[schema(as = Record)]
pub struct SeatProofBody<'a> {
    /// Whether it never loses in this seat.
    unbeatable: bool,
    /// The games that the computer wins.
    wins: u32,
    /// The games that are drawn.
    draws: u32,
    /// The games that the computer loses.
    losses: u32,
    /// The positions reached in which no rule gives a move.
    unmatched: usize,
    /// The chance of beating an opponent who moves uniformly at random, to six decimal places.
    win_chance: f64,
    /// The shortest lost game, and of those the one with the lowest cells. Null if there is none.
    #[schema(required)]
    shortest_loss: Option<LossBody<'a>>,
}

/// A game that the computer loses.
#[derive(Serialize, ToSchema)]
#[schema(as = Loss)]
struct LossBody<'a> {
    /// The moves of both sides, X first.
    #[schema(value_type = Vec<u16>)]
    moves: &'a [Cell],
    /// The move that first turned the game into a forced loss.
    // Only a program can lose without one, and that has its own schema.
    #[schema(value_type = MistakeBody)]
    mistake: Option<MistakeBody<'a>>,
    /// The same moves, with what it takes to draw them.
    steps: Vec<LossStepBody<'a>>,
    /// The line, or the two, that won it.
    #[schema(value_type = Vec<u16>)]
    winning_cells: Vec<Cell>,
}

/// A move that loses by force where another would not have.
#[derive(Serialize, ToSchema)]
#[schema(as = Mistake)]
pub(super) struct MistakeBody<'a> {
    /// Its place among the game's moves, counted from 1.
    ply: usize,
    /// The cell that was played.
    #[schema(value_type = u16)]
    cell: Cell,
    /// The rule that chose it, counted from 1. Null if it was the fallback.
    #[schema(required)]
    rule: Option<usize>,
    /// The cells that avoid the loss.
    #[schema(value_type = Vec<u16>)]
    better: &'a [Cell],
}

/// One move of a lost game.
#[derive(Serialize, ToSchema)]
#[schema(as = LossStep)]
pub(super) struct LossStepBody<'a> {
    #[schema(value_type = u16)]
    cell: Cell,
    /// `X` or `O`.
    mark: char,
    /// The board after the move.
    #[schema(examples(json!(["X__", "_O_", "___"])))]
    board: Vec<String>,
    /// The rule that chose it. Null for the other side's moves, and for the fallback.
    #[schema(required)]
    pattern: Option<StepPatternBody<'a>>,
}

/// The rule behind a move of a lost game.
#[derive(Serialize, ToSchema)]
#[schema(as = StepPattern)]
struct StepPatternBody<'a> {
    /// Its place in the list, counted from 1.
    rule: usize,
    name: &'a str,
    /// Worded for this game's marks.
    reason: Cow<'a, str>,
    /// The pattern over the board as it stood before the move, in the game's marks. `.` is anything.
    #[schema(examples(json!(["XX_", "...", "..."])))]
    shape: Vec<String>,
}

impl<'a> ProofBody<'a> {
    pub fn new(proof: &'a Proof, rulebook: &'a Rulebook) -> Self {
        let seat = |proof| SeatProofBody::new(proof, Some(rulebook));
        let &Proof { unbeatable, mistakes, ref first, ref second } = proof;
        Self { unbeatable, mistakes, first: seat(first), second: seat(second) }
    }
}

impl<'a> SeatProofBody<'a> {
    /// A program has no `rulebook`.
    pub fn new(proof: &'a SeatProof, rulebook: Option<&'a Rulebook>) -> Self {
        let &SeatProof { computer, wins, draws, losses, unmatched, win_chance, .. } = proof;
        let shortest_loss =
            proof.shortest_loss.as_ref().map(|loss| LossBody::new(loss, computer, rulebook));
        Self { unbeatable: losses == 0, wins, draws, losses, unmatched, win_chance, shortest_loss }
    }
}

impl<'a> LossBody<'a> {
    fn new(
        Loss { moves, mistake }: &'a Loss,
        computer: Mark,
        rulebook: Option<&'a Rulebook>,
    ) -> Self {
        let mistake = mistake.as_ref().map(|&Mistake { ply, cell, rule, ref better }| {
            MistakeBody { ply, cell, rule, better }
        });
        let mut position = Position::start(Variant::TICTACTOE);
        let step = |&cell: &Cell| {
            let mark = position.turn()?;
            let rulebook = rulebook.filter(|_| mark == computer);
            let pattern = rulebook.and_then(|rulebook| step_pattern(rulebook, &position, cell));
            position.play(cell).ok()?;
            let board = rows(|cell| position.board().letter(cell));
            Some(LossStepBody { cell, mark: mark.letter(), board, pattern })
        };
        let steps = moves.iter().map_while(step).collect();
        let winning_cells = position.winning_cells().cells(Variant::TICTACTOE).collect();
        Self { moves, mistake, steps, winning_cells }
    }
}

fn step_pattern<'a>(
    rulebook: &'a Rulebook,
    before: &Position,
    cell: Cell,
) -> Option<StepPatternBody<'a>> {
    let index = usize::from(rulebook.candidates(before.tictactoe_index()?).rule?);
    let (rule, mark) = (&rulebook.rules()[index], before.turn()?);
    let shape = rule.pattern.shape(before.board(), mark, cell)?;
    Some(StepPatternBody {
        rule: index + 1,
        name: &rule.name,
        reason: rule.reason_for(mark),
        shape: rows(|cell| shape.need(cell).letter_for(mark)),
    })
}

fn rows(letter: impl Fn(Cell) -> char) -> Vec<String> {
    let row = |start| (start..start + 3).map(Cell::from_index).map(&letter).collect();
    [0, 3, 6].map(row).into()
}
