//! Asks a program for its move wherever its own games lead, and proves what follows.

use board::{Mark, TicTacToeIndex};

use super::{
    Answer, AnswerTable, Fault, FaultyGame, SeatProof,
    fault::faulty_games,
    proof::{SeatGames, count_mistakes},
};

const MAX_TIMEOUTS: usize = 3;

/// Someone's code that plays tic-tac-toe.
pub trait Program {
    /// Each position is asked about once, and after those that lead to it.
    fn ask(&mut self, position: TicTacToeIndex) -> ProgramResponse;
}

/// All that a program was seen to do in one position.
pub struct ProgramResponse {
    pub answers: Vec<Answer>,
    /// How often it was run for them.
    pub tries: u32,
    /// Why there might be others.
    pub gap: Option<ProofGap>,
}

pub struct SurveyOptions<'a> {
    /// The computer's mark in each seat that is judged.
    pub seats: &'a [Mark],
    /// The number of the top left cell.
    pub base: u8,
    /// Whether to ask beyond the program's own games too.
    pub all_positions: bool,
}

/// What the answers of a program show.
#[derive(Clone, Debug)]
pub struct Survey {
    pub table: AnswerTable,
    pub seats: Vec<SeatProof>,
    /// Known only if all positions were asked about.
    pub mistakes: Option<usize>,
    pub faults: Vec<FaultyGame>,
    pub positions: usize,
    /// The most often that a position was tried.
    pub tries: u32,
    /// Why this is no proof, if it is not.
    pub gap: Option<ProofGap>,
}

/// Why a program might do something that it was not seen to do. The gravest comes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ProofGap {
    /// Chance has outcomes that were not tried.
    Random,
    /// Timeouts ended the check.
    Unfinished,
    /// It changed an answer, though the game so far and its random numbers were the same.
    /// Even its losses are then in doubt.
    Inconsistent,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("It never gave a legal move. {}", .0.detail)]
pub struct NoLegalMove(pub Fault);

impl ProgramResponse {
    /// These are all the answers that it could give.
    pub const fn certain(answers: Vec<Answer>) -> Self {
        Self { answers, tries: 1, gap: None }
    }
}

impl Survey {
    pub fn new(program: &mut dyn Program, options: &SurveyOptions) -> Result<Self, NoLegalMove> {
        let &SurveyOptions { seats, base, all_positions } = options;
        let table = AnswerTable::new(base);
        let mut surveyor = Surveyor { program, seats, table, timeouts: 0, tries: 1, gap: None };
        while surveyor.ask_each(surveyor.turns()) {}
        let turns = surveyor.turns();
        if !surveyor.table.has_legal_move()
            && let Some(fault) = turns.iter().find_map(|&at| surveyor.table.fault_at(at))
        {
            return Err(NoLegalMove(fault));
        }
        let is_unfinished = turns.iter().any(|&at| !surveyor.table.has(at));
        let gap = surveyor.gap.max(is_unfinished.then_some(ProofGap::Unfinished));
        if all_positions {
            surveyor.ask_each(TicTacToeIndex::all());
        }
        let Surveyor { table, tries, .. } = surveyor;
        let positions = table.answers.len();
        let proof = |&computer| SeatGames { strategy: &table, computer }.proof();
        Ok(Self {
            seats: seats.iter().map(proof).collect(),
            mistakes: (all_positions && positions == TicTacToeIndex::COUNT)
                .then(|| count_mistakes(&table)),
            faults: faulty_games(&table, seats, |position| table.fault_at(position)),
            positions,
            tries,
            gap,
            table,
        })
    }

    pub fn losses(&self) -> u32 {
        self.seats.iter().map(|seat| seat.losses).sum()
    }
}

struct Surveyor<'a> {
    program: &'a mut dyn Program,
    seats: &'a [Mark],
    table: AnswerTable,
    timeouts: usize,
    tries: u32,
    gap: Option<ProofGap>,
}

impl Surveyor<'_> {
    /// Asks about those that have no answer yet, and says whether it asked about any.
    fn ask_each(&mut self, positions: impl IntoIterator<Item = TicTacToeIndex>) -> bool {
        let before = self.table.answers.len();
        for position in positions {
            if self.timeouts < MAX_TIMEOUTS && !self.table.has(position) {
                let ProgramResponse { answers, tries, gap } = self.program.ask(position);
                self.timeouts += usize::from(answers.iter().any(Answer::is_timeout));
                self.tries = self.tries.max(tries);
                self.gap = self.gap.max(gap);
                self.table.answers.insert(position, answers);
            }
        }
        self.table.answers.len() > before
    }

    /// The positions in which the games known so far have the program to move, earliest first.
    fn turns(&self) -> Vec<TicTacToeIndex> {
        let in_seat = |&computer| SeatGames { strategy: &self.table, computer }.turns();
        let mut turns: Vec<_> = self.seats.iter().flat_map(in_seat).collect();
        turns.sort_unstable();
        turns
    }
}
