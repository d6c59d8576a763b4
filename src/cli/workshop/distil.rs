//! `tictactell distil`: the patterns that a program follows without knowing it.

use std::path::PathBuf;

use super::{
    Exit,
    diagnostic::Diagnostic,
    input,
    judgement::Judgement,
    options::JudgeFlags,
    output::{print, remark},
    rewrite::ListFormat,
};
use crate::{pattern::ReadAs, text::counted, workshop};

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
        let name = self.file.as_deref().map_or("the program".into(), input::name);
        let (mut rulebook, mut caveats) = match Judgement::new(
            self.file.as_deref(),
            &name,
            &self.flags,
        ) {
            Judgement::Program(survey) => {
                let caveats = [
                    survey.gap.map(|_| " The program may move in several ways, and this list plays just one of them.".to_owned()),
                    (!survey.faults.is_empty()).then(|| format!(" It does not follow the program's {}.", counted(survey.faults.len(), "fault"))),
                ];
                (
                    workshop::distil(&survey.table, self.flags.seats()),
                    caveats.into_iter().flatten().collect(),
                )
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
