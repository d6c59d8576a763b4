//! `tictactell check`: the report on one list or program, or a line for each of several.

use std::path::{Path, PathBuf};

use super::{exit::Exit, judge_flags::JudgeFlags, output::print};
use crate::judge::{Diagnostic, Judgement, input};

#[derive(clap::Args)]
pub struct Check {
    /// Lists of patterns, programs, or names of built-in rulebooks; - is standard input. Several
    /// get a line each
    #[arg(required_unless_present = "program", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the report as the API gives it; for several files, one on each line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: JudgeFlags,
}

impl Check {
    pub(super) fn run(&self) -> Result<Exit, Diagnostic> {
        let options = self.flags.options()?;
        let mut files: Vec<Option<&Path>> = self.files.iter().map(|file| Some(&**file)).collect();
        files.extend(self.files.is_empty().then_some(None));
        let name = |file: Option<&Path>| file.map_or("the program".into(), input::name);
        let width = files.iter().map(|&file| name(file).chars().count()).max().unwrap_or_default();
        let (is_class, mut worst) = (files.len() > 1, Exit::Sound);
        for file in files {
            let name = name(file);
            let judgement = Judgement::new(file, &name, &options);
            worst = worst.max(judgement.verdict().into());
            print(&if self.json {
                judgement.to_json(is_class.then_some(&name), &options)
            } else if is_class {
                format!("{name:width$}  {}\n", judgement.to_line())
            } else {
                judgement.to_text(&name)?
            })?;
        }
        Ok(worst)
    }
}
