//! A judgement in words: in full, and in one line among a class's.

use pattern::Rulebook;
use text::{counted, one_line};
use workshop::{FaultyGame, SeatProof, seat_name};

use super::{diagnostic::Diagnostic, judgement::Judgement, loss, program_report::choices};

/// How many faults are drawn.
const MAX_FAULTS: usize = 3;
const MAX_NOTE: usize = 500;

impl Judgement {
    /// The whole report, or else why there is none.
    pub fn to_text(&self, name: &str) -> Result<String, Diagnostic> {
        Ok(match self {
            Self::List(list) => list.to_text(),
            Self::Program(program) => program.to_text(name),
            Self::Ambiguous(bots) => {
                return Err(Diagnostic::new(format_args!("{name}: {}", choices(bots))));
            }
            Self::Matcher(report) => report.to_text(),
            Self::Unreadable(file) => file.rulebook().map(|_| String::new())?,
            Self::NotRun(why) => return Err(Diagnostic::new(format_args!("{name}: {why}"))),
        })
    }

    /// What a marker should know beside the verdict and the counts.
    pub fn note(&self) -> String {
        let first_fault = |faults: &[FaultyGame]| {
            faults.first().map(|first| {
                format!("{}, the first: {}", counted(faults.len(), "fault"), first.fault.detail)
            })
        };
        let facts: Vec<_> = match self {
            Self::List(list) => list
                .facts()
                .into_iter()
                .chain(list.faults.as_deref().and_then(first_fault))
                .collect(),
            Self::Program(program) => {
                program.facts().into_iter().chain(first_fault(&program.survey.faults)).collect()
            }
            Self::Ambiguous(bots) => vec![choices(bots)],
            Self::Matcher(report) => vec![report.summary()],
            Self::Unreadable(file) => {
                Vec::from_iter(file.rulebook.as_ref().err().map(ToString::to_string))
            }
            Self::NotRun(why) => vec![why.clone()],
        };
        one_line(&facts.join(", "), MAX_NOTE)
    }

    pub fn to_line(&self) -> String {
        let mut facts = Vec::from_iter(self.rule_count().map(|rules| counted(rules, "rule")));
        for seat in self.seats().iter().filter(|seat| seat.losses > 0) {
            facts.push(format!(
                "loses {} going {}",
                counted(seat.losses as usize, "game"),
                seat_name(seat.computer)
            ));
        }
        facts.extend(Some(self.note()).filter(|note| !note.is_empty()));
        format!("{:10}  {}", self.verdict().to_string().replace('_', " "), facts.join(", "))
    }

    pub fn rule_count(&self) -> Option<usize> {
        if let Self::List(list) = self { Some(list.rulebook.rules().len()) } else { None }
    }
}

/// The table of games, the shortest loss in each seat, and the first few faults.
pub(super) fn games(
    seats: &[SeatProof],
    mistakes: Option<usize>,
    faults: &[FaultyGame],
    rulebook: Option<&Rulebook>,
) -> String {
    let mut text =
        "                wins   draws  losses  unmatched  beats random play\n".to_owned();
    for SeatProof { computer, wins, draws, losses, unmatched, win_chance, .. } in seats {
        let (seat, percent) = (seat_name(*computer), 100.0 * win_chance);
        text += &format!(
            "going {seat:6} {wins:7} {draws:7} {losses:7} {unmatched:10} {percent:17.1}%\n"
        );
    }
    text.push('\n');
    text.extend(
        mistakes.map(|count| {
            format!("It may worsen the outcome in {count} of the 4,520 positions.\n\n")
        }),
    );
    text.extend(seats.iter().filter_map(|seat| loss::explain(seat, rulebook)));
    text.extend(faults.iter().take(MAX_FAULTS).map(loss::explain_fault));
    if let Some(more @ 1..) = faults.len().checked_sub(MAX_FAULTS) {
        text += &format!("And {}. Each counts as a lost game.\n\n", counted(more, "more fault"));
    }
    text
}
