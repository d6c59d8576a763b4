//! `--call`: an expression that gives a move in each position, or else a list of patterns.

use std::{fmt, path::Path};

use board::{Mark, TicTacToeIndex};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json, value::RawValue};
use workshop::{Answer, Fault, FaultKind, Program, ProgramResponse, ProofGap, seat_name};

use super::{
    Marks,
    adapter::{Adapter, AdapterOptions},
    lines::board_text,
};

pub struct CallOptions<'a> {
    /// Or `auto`, for the adapter to find one.
    pub call: &'a str,
    pub setup: Option<&'a str>,
    pub marks: Marks<'a>,
    pub base: Option<u8>,
    pub seats: &'a [Mark],
    pub tries: u32,
}

pub struct CallProgram {
    pub adapter: Adapter,
    /// Why a loss might not be the program's own.
    pub doubts: Vec<String>,
    base: u8,
}

/// What the call turned out to be.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Choice {
    Bot(Box<ChosenBot>),
    Several {
        ambiguous: Vec<Invocation>,
    },
    /// It gave no move, but JSON that may be a list of patterns. `error` is for if it is not.
    List {
        list: String,
        random: bool,
        error: String,
    },
    Nothing {
        error: String,
    },
}

#[derive(Deserialize)]
pub struct ChosenBot {
    #[serde(flatten)]
    pub invocation: Invocation,
    pub read_as: ProgramNotation,
    seat: Option<String>,
    doubts: Vec<String>,
    request: serde_json::Map<String, Value>,
}

/// How to ask for the same bot again.
#[derive(Clone, Serialize, Deserialize)]
pub struct Invocation {
    pub call: String,
    pub flags: Vec<String>,
}

/// The marks that a program is shown when it goes first, and what its moves count from.
#[derive(Clone, Serialize, Deserialize)]
pub struct ProgramNotation {
    computer: Value,
    opponent: Value,
    blank: Value,
    pub base: u8,
}

#[derive(Deserialize)]
struct Answers {
    /// From 1.
    cells: Vec<u8>,
    fault: Option<FaultReply>,
    exhaustive: bool,
    steady: bool,
    tries: u32,
    doubts: Vec<String>,
}

#[derive(Deserialize)]
struct FaultReply {
    fault: FaultKind,
    detail: String,
}

impl CallProgram {
    pub fn start(file: &Path, options: AdapterOptions) -> Result<Self, String> {
        Ok(Self { adapter: Adapter::start(file, options)?, doubts: Vec::new(), base: 1 })
    }

    /// Only after [`Choice::Bot`] can it be asked for moves.
    pub fn choose(&mut self, options: CallOptions) -> Choice {
        let CallOptions { call, setup, marks, base, seats, tries } = options;
        let seat = if let [only] = seats { Some(seat_name(*only)) } else { None };
        let request = json!({
            "op": "choose", "call": call, "setup": setup, "base": base, "seat": seat, "tries": tries,
            "computer": marks.computer, "opponent": marks.opponent, "blank": marks.blank,
        });
        let mut choice = self
            .adapter
            .persist(|adapter| adapter.request(&request))
            .unwrap_or_else(|fault| Choice::Nothing { error: fault.detail });
        match &mut choice {
            Choice::Bot(bot) => {
                bot.request
                    .extend([("tries".into(), json!(tries)), ("checked".into(), json!(true))]);
                self.adapter.resume = Some(bot.request.clone().into());
                self.base = bot.read_as.base;
                self.doubt(&bot.doubts);
            }
            Choice::List { list, error, .. } => {
                (*list, *error) = (item_on_each_line(list), self.adapter.tidy(error));
            }
            Choice::Nothing { error } => *error = self.adapter.tidy(error),
            Choice::Several { .. } => {}
        }
        choice
    }

    fn doubt(&mut self, doubts: &[String]) {
        if self.doubts.is_empty() {
            self.doubts = doubts.iter().map(|doubt| self.adapter.tidy(doubt)).collect();
        }
    }

    fn answers(&mut self, board: &str) -> Result<ProgramResponse, Fault> {
        if let Some(fault) = self.adapter.stopped(board) {
            return Err(fault.clone());
        }
        let Answers { cells, fault, exhaustive, steady, tries, doubts } =
            self.adapter.request(&json!({"op": "ask", "board": board}))?;
        self.doubt(&doubts);
        let number = |cell| Answer::Number(i64::from(cell) - 1 + i64::from(self.base));
        let fault = fault.map(|it| Fault::new(it.fault, self.adapter.tidy(&it.detail)));
        let gaps = [(!steady, ProofGap::Inconsistent), (!exhaustive, ProofGap::Random)];
        Ok(ProgramResponse {
            answers: cells.into_iter().map(number).chain(fault.map(Answer::Failed)).collect(),
            tries,
            gap: gaps.into_iter().find_map(|(is_open, gap)| is_open.then_some(gap)),
        })
    }
}

impl Program for CallProgram {
    fn ask(&mut self, position: TicTacToeIndex) -> ProgramResponse {
        self.answers(&board_text(position))
            .unwrap_or_else(|fault| ProgramResponse::certain(vec![Answer::Failed(fault)]))
    }
}

impl ChosenBot {
    /// `auto` leaves out a seat that the bot was not written for.
    pub fn seats(&self) -> &'static [Mark] {
        match self.seat.as_deref() {
            Some("first") => &[Mark::X],
            Some("second") => &[Mark::O],
            _ => &Mark::BOTH,
        }
    }
}

impl ProgramNotation {
    /// That of a program that is given boards such as `X___O___X`.
    pub fn of_lines(base: u8) -> Self {
        Self { computer: json!("X"), opponent: json!("O"), blank: json!("_"), base }
    }
}

/// As it is typed into a shell.
impl fmt::Display for Invocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = |word: &str| {
            let word = word.replace(char::is_control, " ");
            shlex::try_quote(&word).unwrap_or_default().into_owned()
        };
        write!(f, "--call {}", quoted(&self.call))?;
        self.flags
            .iter()
            .filter_map(|flag| flag.split_once('='))
            .try_for_each(|(name, value)| write!(f, " {}={}", quoted(name), quoted(value)))
    }
}

/// So that a line number in a message is the number of a rule.
fn item_on_each_line(list: &str) -> String {
    serde_json::from_str::<Vec<&RawValue>>(list).map_or(list.to_owned(), |items| {
        format!("[{}]", items.iter().map(|item| item.get()).collect::<Vec<_>>().join(",\n"))
    })
}
