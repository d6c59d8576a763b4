//! `tictactell distil`: the patterns that a program follows without knowing it.

use std::path::PathBuf;

use pattern::ReadAs;
use text::counted;

use super::{
    exit::Exit,
    judge_flags::JudgeFlags,
    output::{print, remark},
    rewrite::ListFormat,
};
use crate::judge::{Diagnostic, JudgeOptions, JudgedProgram, Judgement, input};

#[derive(clap::Args)]
#[command(mut_arg("matcher", |flag| flag.hide(true)), mut_arg("strict", |flag| flag.hide(true)))]
pub struct Distil {
    /// A Python, notebook or JavaScript file, for --call
    #[arg(required_unless_present = "program", requires = "way", conflicts_with_all = ["matcher", "strict"])]
    file: Option<PathBuf>,
    /// How to write the result
    #[arg(long, default_value = "text")]
    format: ListFormat,
    #[command(flatten)]
    flags: JudgeFlags,
}

impl Distil {
    pub(super) fn run(&self) -> Result<Exit, Diagnostic> {
        let options = JudgeOptions { shows_progress: true, ..self.flags.options()? };
        let name = self.file.as_deref().map_or("the program".into(), input::name);
        let judgement = Judgement::new(self.file.as_deref(), &name, &options);
        let (mut rulebook, mut caveats) = match judgement {
            Judgement::Program(program) => {
                let seats: Vec<_> = program.survey.seats.iter().map(|seat| seat.computer).collect();
                (workshop::distil(&program.survey.table, &seats), caveats(&program))
            }
            Judgement::List(list) => (list.rulebook, String::new()),
            other => return other.to_text(&name).map(|_| Exit::Failed),
        };
        caveats.insert_str(0, "Plays as a program does, wherever its own games lead.");
        rulebook.about = Some(caveats.clone());
        print(&self.format.write(&rulebook, ReadAs::default())?)?;
        remark(&format!("Found {}. {caveats}\n", counted(rulebook.rules().len(), "rule")));
        Ok(Exit::Sound)
    }
}

/// What the list leaves out of the program's play.
fn caveats(JudgedProgram { survey, failed, .. }: &JudgedProgram) -> String {
    let mut caveats = String::new();
    if survey.gap.is_some() || survey.table.has_ties() {
        caveats += " The program may move in several ways, and this list plays just one of them.";
    }
    caveats.extend(failed.iter().map(|note| format!(" This did not finish as it loaded: {note}.")));
    if !survey.faults.is_empty() {
        let faults = counted(survey.faults.len(), "fault");
        caveats += &format!(" It does not follow the program's {faults}.");
    }
    caveats
}
