//! `tictactell tournament`: bots against baselines and each other, with ratings and feedback.

mod field;
mod play_flags;
mod progress;

use std::{
    io::{self, BufWriter, ErrorKind, Write},
    path::PathBuf,
};

use text::{excerpt, path_name};

use self::{field::FieldFlags, play_flags::PlayFlags, progress::Progress};
use super::{
    bot_flags::BotFlags,
    exit::Exit,
    marking_flags::MarkingFlags,
    output::{print, remark},
    threads::jobs_or_cores,
};
use crate::{
    bot::scratch_folder,
    judge::Diagnostic,
    tournament::{
        Entrant, OutFolder,
        report::{Grading, Report},
    },
};

#[derive(clap::Args)]
pub struct RunTournament {
    #[command(flatten)]
    field: FieldFlags,
    #[command(flatten)]
    play: PlayFlags,
    #[command(flatten)]
    results: ResultFlags,
    #[command(flatten)]
    bots: BotFlags,
    #[command(flatten)]
    course: MarkingFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Results")]
struct ResultFlags {
    /// The folder for the sheets, the games, the feedback and the page. The same command goes on
    /// where it stopped [default: nothing is kept]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The least share of the points that passes a baseline
    #[arg(long, value_name = "SCORE", default_value = "0.6", value_parser = share)]
    pass: f64,
    /// Print the standings and the games as JSON
    #[arg(long)]
    json: bool,
    /// Print Gradescope's results.json for one submission against the baselines, and exit with 0
    #[arg(long, conflicts_with_all = ["json", "sprt"])]
    gradescope: bool,
    /// How many games run at once [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
}

impl RunTournament {
    pub(super) fn run(&self) -> Result<Exit, Diagnostic> {
        let ResultFlags { out, json, gradescope, jobs, .. } = &self.results;
        let scratch = scratch_folder()?;
        let mut field = self.field.gather(self)?;
        let grading = self.grading(&field.entrants)?;
        let entrants = std::mem::take(&mut field.entrants);
        let tournament = self.play.tournament(entrants, &self.course, &mut field.settings)?;
        field.warnings.extend(self.play.warning(&tournament));
        field.warnings.iter().for_each(|warning| remark(&format!("warning: {warning}\n")));

        let path = out.clone().unwrap_or_else(|| scratch.path().join("results"));
        let mut folder = OutFolder::open(&path, field.settings)?;
        let progress = Progress::new(&tournament);
        let tally = tournament.run(&mut folder, jobs_or_cores(*jobs), &progress)?;
        let report = Report::new(&tally, &folder, &grading);
        if out.is_some() {
            progress.finish_games();
            report.write_files()?;
        }
        drop(progress);

        if *json {
            print_json(&report)?;
        } else if *gradescope {
            print(&report.to_gradescope())?;
        } else {
            let rest = match out {
                Some(out) => Some(format!(
                    "All the results are in {}.\n",
                    path_name(&out.join("index.html"))
                )),
                None => report.lone_feedback(),
            };
            print(&report.to_text())?;
            rest.iter().try_for_each(|rest| print(&format!("\n{rest}")))?;
        }
        Ok(match (tournament.sprt, tally.verdict) {
            (None, _) | (_, Some(true)) => Exit::Sound,
            (_, Some(false)) => Exit::Flawed,
            (_, None) => Exit::Undecided,
        })
    }

    fn grading(&self, entrants: &[Entrant]) -> Result<Grading, String> {
        let baselines = || entrants.iter().filter(|it| it.is_baseline).map(|it| it.name.clone());
        let mut points = Vec::new();
        for (key, worth) in self.course.points() {
            let name = baselines().find(|name| name.to_lowercase() == key.to_lowercase());
            let unknown = || {
                let key = excerpt(key);
                format!("The assignment has points for `{key}`, which `against` does not name.")
            };
            points.push((name.ok_or_else(unknown)?, worth));
        }
        if self.results.gradescope {
            if baselines().count() + 1 != entrants.len() || entrants.len() < 2 {
                return Err(
                    "`--gradescope` takes one submission, and baselines `--against` it.".into()
                );
            } else if points.is_empty() {
                points.extend(baselines().map(|name| (name, 1.0)));
            }
        }
        Ok(Grading {
            pass: self.results.pass,
            points: points.into_iter().collect(),
            base: self.bots.base,
        })
    }
}

fn print_json(report: &Report) -> Result<(), Diagnostic> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    match report.write_json(&mut stdout).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Diagnostic::new(format_args!("Cannot print the games: {error}.")))
        }
        _ => Ok(()),
    }
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or("give a share from 0 to 1, such as 0.6")
}
