//! Proves a bot that runs elsewhere, from the answers that it has given so far.

use std::collections::BTreeMap;

use board::{Mark, TicTacToeIndex};
use serde_json::{Value, json};
use workshop::{Answer, AnswerTable, Program, ProgramResponse, Survey, SurveyOptions};

use super::{JudgedProgram, Judgement};

/// All that a bot might do in each position that it was asked about.
pub struct AnswerSheet {
    answers: BTreeMap<TicTacToeIndex, Vec<Answer>>,
    unanswered: Vec<TicTacToeIndex>,
}

pub enum Findings {
    /// The positions that its games reach, and that have no answer yet.
    Unanswered(Vec<TicTacToeIndex>),
    /// The report of `check --json`, and how the bot plays, if it ever moved.
    Complete(Value, Option<AnswerTable>),
}

impl AnswerSheet {
    pub fn new(answers: BTreeMap<TicTacToeIndex, Vec<Answer>>) -> Self {
        Self { answers, unanswered: Vec::new() }
    }

    pub fn judge(mut self, seats: &[Mark]) -> Findings {
        let survey =
            Survey::new(&mut self, &SurveyOptions { seats, base: 1, all_positions: false });
        if !self.unanswered.is_empty() {
            return Findings::Unanswered(self.unanswered);
        }
        let play = survey.as_ref().ok().map(|survey| survey.table.clone());
        let judgement = match survey {
            Ok(survey) => Judgement::Program(JudgedProgram::from_answers(survey).into()),
            Err(error) => Judgement::NotRun(error.to_string()),
        };
        Findings::Complete(json!(judgement.report(None)), play)
    }
}

impl Program for AnswerSheet {
    /// No game goes on from a position that has no answer.
    fn ask(&mut self, position: TicTacToeIndex) -> ProgramResponse {
        let answers = self.answers.remove(&position);
        self.unanswered.extend(answers.is_none().then_some(position));
        ProgramResponse::certain(answers.unwrap_or_default())
    }
}
