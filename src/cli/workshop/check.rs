use std::path::PathBuf;

use serde_json::json;

use super::{
    Status, diagnostic,
    input::{self, Input, Notation},
    loss,
    output::{Failure, counted, print},
};
use crate::{
    board::Mark,
    format::{RulebookId, Unreadable},
    http::report::ReportBody,
    pattern::{ReadAs, Rulebook},
    workshop::{Proof, Report, SeatProof},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Lists of patterns, or names of built-in rulebooks; - is standard input. Several get a line each
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the report as the API gives it; for several files, one on each line
    #[arg(long)]
    json: bool,
    /// Judge only the games in which the computer has this seat
    #[arg(long)]
    seat: Option<Seat>,
    #[command(flatten)]
    notation: Notation,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Seat {
    First,
    Second,
}

/// A seat that is judged: its name, the computer's mark in it, and the games played from it.
type Judged<'a> = (&'static str, Mark, &'a SeatProof);

/// A report with the file that it is about, where there are several.
#[derive(serde::Serialize)]
struct Filed<'a, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(flatten)]
    body: T,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let options = arguments.notation.options()?;
    let is_class = arguments.files.len() > 1;
    let widths = arguments.files.iter().map(|path| input::name(path).chars().count());
    let width = widths.max().unwrap_or_default();
    let mut worst = Status::Unbeatable;
    for path in &arguments.files {
        let input = Input::read(path, &options);
        let report = |rulebook| Report::new(RulebookId::of(rulebook).to_string(), rulebook);
        let outcome = input.rulebook.as_ref().map(report);
        worst =
            worst.max(outcome.as_ref().map_or(Status::Failed, |report| arguments.status(report)));
        let file = is_class.then_some(&*input.name);
        print(&match &outcome {
            Ok(report) if arguments.json => {
                json_line(file, ReportBody::new(report, input.rulebook()?))?
            }
            Err(unreadable) if arguments.json => json_line(file, problem(unreadable))?,
            Ok(report) if is_class => {
                format!("{:width$}  {}\n", input.name, arguments.mark(input.rulebook()?, report))
            }
            Err(unreadable) if is_class => {
                format!("{:width$}  unreadable  {unreadable}\n", input.name)
            }
            Ok(report) => arguments.explanation(&input, input.rulebook()?, report),
            Err(_) => return input.rulebook().map(|_| Status::Failed),
        })?;
    }
    Ok(worst)
}

fn json_line(file: Option<&str>, body: impl serde::Serialize) -> Result<String, Failure> {
    Ok(serde_json::to_string(&Filed { file, body }).map_err(Failure::new)? + "\n")
}

fn problem(unreadable: &Unreadable) -> serde_json::Value {
    json!({
        "status": 422,
        "title": "Invalid rulebook",
        "code": "invalid_rulebook",
        "detail": unreadable.to_string(),
        "errors": unreadable.errors,
        "error_count": unreadable.count,
    })
}

impl Arguments {
    fn judged<'a>(&self, check: &'a Proof) -> Vec<Judged<'a>> {
        let first = (self.seat != Some(Seat::Second)).then_some(("first", Mark::X, &check.first));
        let second = (self.seat != Some(Seat::First)).then_some(("second", Mark::O, &check.second));
        first.into_iter().chain(second).collect()
    }

    fn status(&self, report: &Report) -> Status {
        let holds = |check| self.judged(check).iter().all(|(.., record)| record.losses == 0);
        if report.check.as_ref().is_some_and(holds) { Status::Unbeatable } else { Status::Unproved }
    }

    /// One file's line among those of a class.
    fn mark(&self, rulebook: &Rulebook, report: &Report) -> String {
        let mut facts = vec![counted(rulebook.rules().len(), "rule")];
        let verdict = match (&report.check, self.status(report)) {
            (None, _) => "unproved",
            (_, Status::Unbeatable) => "unbeatable",
            _ => "beatable",
        };
        facts.extend(report.check.is_none().then(|| format!("for `{}` boards", rulebook.boards)));
        for (seat, _, record) in report.check.iter().flat_map(|check| self.judged(check)) {
            let losses = counted(record.losses as usize, "game");
            facts.extend((record.losses > 0).then(|| format!("loses {losses} going {seat}")));
        }
        let mut codes: Vec<_> =
            report.warnings.iter().map(|warning| warning.code.to_string()).collect();
        codes.sort_unstable();
        codes.dedup();
        let warnings = counted(report.warnings.len(), "warning");
        facts.extend((!codes.is_empty()).then(|| format!("{warnings} ({})", codes.join(", "))));
        format!("{verdict:10}  {}", facts.join(", "))
    }

    fn explanation(&self, input: &Input, rulebook: &Rulebook, report: &Report) -> String {
        let name = &input.name;
        let mut text = diagnostic::warnings(name, &input.text(), &report.warnings);
        let ReadAs { computer, opponent, blank, any, base } = rulebook.origin.read_as;
        text += &format!(
            "{name}: {}, read with `{computer}` as the computer, `{opponent}` as its opponent,\n\
             `{blank}` for a blank, `{any}` for anything and moves from {base}.\n\n",
            counted(rulebook.rules().len(), "rule")
        );
        let Some(check) = &report.check else {
            let boards = &rulebook.boards;
            return text
                + &format!(
                    "Unproved: it is for `{boards}` boards, and only tic-tac-toe is proved.\n"
                );
        };
        let judged = self.judged(check);
        text += &table(&judged);
        text += &format!(
            "\nIt may worsen the outcome in {} of the 4,520 positions.\n\n",
            check.mistakes
        );
        for &(seat, computer, record) in &judged {
            if let Some(lost) = &record.shortest_loss {
                let length = lost.moves.len();
                text += &format!("Going {seat}, as {computer}, it can lose in {length} moves:\n\n");
                text += &loss::explain(lost, computer, rulebook);
            }
        }
        text + &match (self.status(report), judged.as_slice()) {
            (Status::Unbeatable, [(seat, ..)]) => format!("Unbeatable going {seat}.\n"),
            (Status::Unbeatable, _) => "Unbeatable: it never loses, in either seat.\n".into(),
            _ => "Beatable. `tictactell repair` inserts rules until it is not.\n".into(),
        }
    }
}

fn table(judged: &[Judged]) -> String {
    let row = |(seat, _, record): &Judged| {
        let SeatProof { wins, draws, losses, unmatched, win_chance, .. } = record;
        let percent = 100.0 * win_chance;
        format!("going {seat:6} {wins:7} {draws:7} {losses:7} {unmatched:10} {percent:17.1}%\n")
    };
    let head = "                wins   draws  losses  unmatched  beats random play\n";
    head.to_owned() + &judged.iter().map(row).collect::<String>()
}
