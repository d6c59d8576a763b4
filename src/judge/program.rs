//! Runs a program, and comes to a verdict on its play.

use std::path::Path;

use pattern::{Doubt, DoubtCode};
use workshop::{Survey, SurveyOptions, Verdict};

use super::{JudgeOptions, Judgement};
use crate::bot::{CallOptions, CallProgram, Choice, Invocation, LineProgram, ProgramNotation};

pub struct JudgedProgram {
    pub survey: Survey,
    pub read_as: ProgramNotation,
    /// Only under `--call`.
    pub invocation: Option<Invocation>,
    /// Whether the call was found, and not given.
    pub is_found: bool,
    /// The top-level statements that failed or did not finish, game loops aside.
    pub failed: Vec<String>,
    /// Other reasons why a loss might not be the program's own.
    pub doubts: Vec<String>,
}

impl JudgedProgram {
    /// One of which nothing is known but its answers to boards such as `X___O___X`.
    pub fn from_answers(survey: Survey) -> Self {
        let read_as = ProgramNotation::of_lines(survey.table.base);
        let (failed, doubts) = Default::default();
        Self { survey, read_as, invocation: None, is_found: false, failed, doubts }
    }

    pub fn verdict(&self) -> Verdict {
        match Verdict::of_program(&self.survey) {
            Verdict::Beatable if self.failed.len() + self.doubts.len() > 0 => Verdict::NotProved,
            verdict => verdict,
        }
    }
}

impl Judgement {
    pub(super) fn of_command(
        command: &str,
        file: Option<&Path>,
        options: &JudgeOptions,
    ) -> Result<Self, String> {
        let &JudgeOptions { seats, tries, all_positions, .. } = options;
        let mut bot = LineProgram::start(command, file, tries, options.adapter())?;
        let base = options.notation.base.unwrap_or(1);
        let survey = Survey::new(&mut bot, &SurveyOptions { seats, base, all_positions });
        let survey = survey.map_err(|error| error.to_string())?;
        Ok(Self::Program(JudgedProgram::from_answers(survey).into()))
    }

    pub(super) fn of_call(
        file: &Path,
        name: &str,
        call: &str,
        options: &JudgeOptions,
    ) -> Result<Self, String> {
        let mut bot = CallProgram::start(file, options.adapter())?;
        let choice = bot.choose(CallOptions {
            call,
            setup: options.setup.as_deref(),
            marks: options.notation.marks(),
            base: options.notation.base,
            seats: options.seats,
            tries: options.tries,
        });
        let problem = match choice {
            Choice::List { list, random, error } => {
                let doubt = doubt_about_list(random, &bot.adapter.failed);
                match Self::of_list(
                    format!("the list from {name}"),
                    Ok(list.into()),
                    doubt,
                    options,
                ) {
                    Ok(Self::Unreadable(list))
                        if list.rulebook.as_ref().is_err_and(|it| it.has_no_rules) =>
                    {
                        error
                    }
                    Err(_) => error,
                    list => return list,
                }
            }
            Choice::Nothing { error } => error,
            _ if options.strict => {
                "`--strict` judges a list, but the call does not give one.".into()
            }
            Choice::Several { ambiguous } => return Ok(Self::Ambiguous(ambiguous)),
            Choice::Bot(chosen) => {
                let (seats, base) = (chosen.seats(), chosen.read_as.base);
                let all_positions = options.all_positions;
                match Survey::new(&mut bot, &SurveyOptions { seats, base, all_positions }) {
                    Ok(survey) => {
                        return Ok(Self::Program(Box::new(JudgedProgram {
                            survey,
                            read_as: chosen.read_as,
                            invocation: Some(chosen.invocation),
                            is_found: call == "auto",
                            failed: bot.adapter.failed,
                            doubts: bot.doubts,
                        })));
                    }
                    Err(error) => format!("{error}\nTo have the call found, try `--call auto`."),
                }
            }
        };
        Err(bot.adapter.with_notes(&problem))
    }
}

fn doubt_about_list(is_random: bool, failed: &[String]) -> Option<Doubt> {
    let detail = match failed {
        _ if is_random => "The program drew random numbers as it made this list, so another run \
                           may play another. Try `--call auto`."
            .to_owned(),
        [] => return None,
        _ => {
            format!("The list may not be whole, since this did not finish: {}.", failed.join("; "))
        }
    };
    Some(Doubt { code: DoubtCode::ChangedByCode, line: 1, detail })
}
