//! Asks a program for its move wherever its own games lead, and proves what follows.

use std::time::Duration;

use board::{Mark, TicTacToeIndex};

use super::{
    Answer, AnswerTable, Fault, FaultKind, FaultyGame, SeatProof,
    fault::faulty_games,
    proof::{SeatGames, count_mistakes},
};

const MAX_TIMEOUTS: usize = 3;
/// How often a program that draws random numbers as it loads is loaded again.
const RELOADS: usize = 3;
/// Asking again may add a tenth to the program's time, and this.
const RECHECK_TIME: Duration = Duration::from_millis(250);

/// Someone's code that plays tic-tac-toe.
pub trait Program {
    fn ask(&mut self, position: TicTacToeIndex) -> ProgramResponse;

    /// Starts afresh with another seed, if loading drew random numbers. Says whether it did.
    fn reload(&mut self) -> bool;
}

pub struct ProgramResponse {
    pub answer: Answer,
    /// Whether it drew random numbers for this answer, or may have.
    pub is_random: bool,
    pub took: Duration,
}

pub struct SurveyOptions<'a> {
    /// The computer's mark in each seat that is judged.
    pub seats: &'a [Mark],
    pub base: Option<u8>,
    /// How often a random program is asked about a position.
    pub tries: u32,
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
    /// The most often that a position was asked about in a row.
    pub tries: u32,
    /// Why this is no proof, if it is not.
    pub gap: Option<ProofGap>,
}

/// Why a program might do something that it was not seen to do. The gravest comes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ProofGap {
    Random,
    /// Timeouts ended the check.
    Unfinished,
    /// It changed an answer without drawing random numbers, so it may remember earlier questions.
    /// Even its losses are then in doubt.
    Inconsistent,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SurveyError {
    #[error("It never gave a legal move. {}", .0.detail)]
    NoLegalMove(Fault),
    #[error(
        "As many of its answers land on blanks counting from 0 as counting from 1. Say which it \
         means with `--base 0` or `--base 1`."
    )]
    UnknownBase,
}

impl Survey {
    pub fn new(program: &mut dyn Program, options: &SurveyOptions) -> Result<Self, SurveyError> {
        let mut surveyor = Surveyor {
            program,
            options,
            table: AnswerTable::default(),
            times: Vec::new(),
            timeouts: 0,
            tries: 1,
            gap: None,
        };
        surveyor.explore();
        surveyor.try_other_loads();
        surveyor.recheck();
        surveyor.finish()
    }

    pub fn losses(&self) -> u32 {
        self.seats.iter().map(|seat| seat.losses).sum()
    }
}

struct Surveyor<'a> {
    program: &'a mut dyn Program,
    options: &'a SurveyOptions<'a>,
    table: AnswerTable,
    /// How long each position's first answer took.
    times: Vec<(Duration, TicTacToeIndex)>,
    timeouts: usize,
    tries: u32,
    gap: Option<ProofGap>,
}

impl Surveyor<'_> {
    /// Asks until no game leads to a position without an answer. The games are those of the base
    /// that fits best so far, or of both while neither fits better.
    fn explore(&mut self) {
        while self.timeouts < MAX_TIMEOUTS {
            let unasked = self.likely_bases().into_iter().find_map(|base| {
                self.table.base = base;
                Some(self.unasked(self.turns())).filter(|positions| !positions.is_empty())
            });
            let Some(unasked) = unasked else { return };
            self.ask_each(unasked);
        }
    }

    /// A list that is shuffled as the file loads gives steady answers, but others on the next run.
    fn try_other_loads(&mut self) {
        for _ in 0..RELOADS {
            if self.timeouts > 0 || !self.program.reload() {
                return;
            }
            if self.ask_each(self.turns()) {
                self.gap = Some(ProofGap::Random);
                self.explore();
            }
        }
    }

    /// Asks the quickest questions again, to catch answers that depend on more than the board.
    fn recheck(&mut self) {
        if self.gap.is_some() || self.timeouts > 0 {
            return;
        }
        self.times.sort_unstable();
        let budget = self.times.iter().map(|&(took, _)| took).sum::<Duration>() / 10 + RECHECK_TIME;
        let affordable = self.times.iter().scan(budget, |left, &(took, position)| {
            *left = left.checked_sub(took)?;
            Some(position)
        });
        if self.ask_each(affordable.collect()) {
            self.gap = self.gap.or(Some(ProofGap::Inconsistent));
            self.ask_each(self.turns());
            self.explore();
        }
    }

    /// Whether any answer was new.
    fn ask_each(&mut self, positions: Vec<TicTacToeIndex>) -> bool {
        let mut is_any_new = false;
        for position in positions {
            let mut is_unsteady = self.gap == Some(ProofGap::Inconsistent);
            for tries in 1..=self.options.tries {
                if self.timeouts >= MAX_TIMEOUTS {
                    return is_any_new;
                }
                let ProgramResponse { answer, is_random, took } = self.program.ask(position);
                let timed_out =
                    matches!(answer, Answer::Failed(Fault { kind: FaultKind::Timeout, .. }));
                if !self.table.answers.contains_key(&position) {
                    self.times.push((took, position));
                }
                is_any_new |= self.table.record(position, answer);
                is_unsteady |= is_random;
                self.gap = self.gap.max(is_random.then_some(ProofGap::Random));
                self.timeouts += usize::from(timed_out);
                self.tries = self.tries.max(tries);
                if timed_out || !is_unsteady {
                    break;
                }
            }
        }
        is_any_new
    }

    fn finish(mut self) -> Result<Survey, SurveyError> {
        let bases = self.likely_bases();
        self.table.base = bases[0];
        if self.table.legal_under(bases[0]) == 0
            && let Some(fault) = self.turns().into_iter().find_map(|at| self.table.fault_at(at))
        {
            return Err(SurveyError::NoLegalMove(fault));
        } else if bases.len() > 1 {
            return Err(SurveyError::UnknownBase);
        }
        let turns = self.turns();
        let unasked = self.unasked(turns.clone()).len();
        let mut positions = turns.len() - unasked;
        if self.options.all_positions {
            self.ask_each(self.unasked(TicTacToeIndex::all()));
            positions = self.table.answers.len();
        }
        let (table, seats) = (self.table, self.options.seats);
        let proof = |&computer| SeatGames { strategy: &table, computer }.proof();
        Ok(Survey {
            seats: seats.iter().map(proof).collect(),
            mistakes: (self.options.all_positions && positions == TicTacToeIndex::COUNT)
                .then(|| count_mistakes(&table)),
            faults: faulty_games(&table, seats, |position| table.fault_at(position)),
            positions,
            tries: self.tries,
            gap: self.gap.max((unasked > 0).then_some(ProofGap::Unfinished)),
            table,
        })
    }

    /// One base, or both if they fit equally well.
    fn likely_bases(&self) -> Vec<u8> {
        match (self.options.base, [0, 1].map(|base| self.table.legal_under(base))) {
            (Some(base), _) => vec![base],
            (None, [zero, one]) if zero > one => vec![0],
            (None, [zero, one]) if zero == one && self.table.has_numbers() => vec![0, 1],
            (None, _) => vec![1],
        }
    }

    /// The positions in which the games known so far have the program to move, earliest first.
    fn turns(&self) -> Vec<TicTacToeIndex> {
        let in_seat = |&computer| SeatGames { strategy: &self.table, computer }.turns();
        let mut turns: Vec<_> = self.options.seats.iter().flat_map(in_seat).collect();
        turns.sort_unstable();
        turns
    }

    fn unasked(&self, among: impl IntoIterator<Item = TicTacToeIndex>) -> Vec<TicTacToeIndex> {
        among.into_iter().filter(|position| !self.table.answers.contains_key(position)).collect()
    }
}
