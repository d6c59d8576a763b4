//! `tictactell check`: the report on one list or program, or a line for each of several.

use std::path::{Path, PathBuf};

use super::{
    check_marked, exit::Exit, judge_flags::JudgeFlags, marking_flags::MarkingFlags, output::print,
};
use crate::{
    class::Submission,
    judge::{Diagnostic, JudgeOptions, Judgement, input},
};

#[derive(clap::Args)]
pub struct Check {
    /// Lists of patterns, programs, students' folders, or names of built-in rulebooks; - is standard
    /// input. Several get a line each
    #[arg(required_unless_present_any = ["program", "assignment"], value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the report as the API gives it; for several files, one on each line
    #[arg(long)]
    json: bool,
    /// Print Gradescope's results.json for one submission, and exit with 0
    #[arg(long, conflicts_with = "json")]
    gradescope: bool,
    #[command(flatten)]
    marking: MarkingFlags,
    #[command(flatten)]
    flags: JudgeFlags,
}

impl Check {
    pub(super) fn run(&self) -> Result<Exit, Diagnostic> {
        let options = JudgeOptions { shows_progress: true, ..self.flags.options()? };
        if self.gradescope {
            return check_marked::for_gradescope(&self.files, &self.marking, options);
        }
        if self.marking.is_given()
            || self.files.iter().any(|file| options.needs_file() && Submission::is_at(file))
        {
            return check_marked::report(&self.files, &self.marking, options, self.json);
        }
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
                judgement.to_json(is_class.then_some(&name))
            } else if is_class {
                format!("{name:width$}  {}\n", judgement.to_line())
            } else {
                judgement.to_text(&name)?
            })?;
        }
        Ok(worst)
    }
}
