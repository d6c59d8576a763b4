//! A judgement in words: in full, and in one line among a class's.

use pattern::{ReadAs, Rulebook};
use text::{counted, one_line};
use workshop::{FaultyGame, ProofGap, SeatProof, Survey, Verdict, seat_name};

use super::{
    diagnostic::Diagnostic,
    judgement::{JudgedList, Judgement},
    loss,
};

/// How many faults are drawn.
const MAX_FAULTS: usize = 3;
const MAX_NOTE: usize = 500;

impl Judgement {
    /// The whole report, or else why there is none.
    pub fn to_text(&self, name: &str) -> Result<String, Diagnostic> {
        Ok(match self {
            Self::List(list) => list.to_text() + &self.conclusion(),
            Self::Program(survey) => survey_text(name, survey) + &self.conclusion(),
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
            Self::Program(survey) => {
                let base = (survey.table.base == 0).then(|| "moves from 0".to_owned());
                base.into_iter()
                    .chain(survey.gap.map(|gap| why_not_proved(gap, survey)))
                    .chain(first_fault(&survey.faults))
                    .collect()
            }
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

    fn conclusion(&self) -> String {
        let seat = match self.seats() {
            [only] => format!(" going {}", seat_name(only.computer)),
            _ => String::new(),
        };
        let reason = match self {
            Self::List(list) => list.why_not_proved(),
            Self::Program(survey) => survey.gap.map(|gap| why_not_proved(gap, survey) + "."),
            _ => None,
        };
        match (self.verdict(), reason) {
            (Verdict::NotProved, Some(reason)) => format!("The verdict is not proved: {reason}\n"),
            (Verdict::NoLossFound, Some(reason)) => {
                format!("There was no loss found{seat}, which is not a proof: {reason}\n")
            }
            (Verdict::Unbeatable, _) if seat.is_empty() => {
                "Unbeatable: it never loses, in either seat.\n".into()
            }
            (Verdict::Unbeatable, _) => format!("Unbeatable{seat}.\n"),
            _ if self.rule_count().is_some() => {
                "Beatable. `tictactell repair` inserts rules until it is not.\n".into()
            }
            _ => "Beatable. `tictactell distil` shows the patterns that it follows.\n".into(),
        }
    }
}

impl JudgedList {
    fn to_text(&self) -> String {
        let Self { file, rulebook, report, seats, faults } = self;
        let ReadAs { computer, opponent, blank, any, base } = rulebook.origin.read_as;
        let mut text = file.show(&report.warnings);
        text += &format!(
            "{}: {}, read with `{computer}` as the computer, `{opponent}` as its opponent,\n\
             `{blank}` for a blank, `{any}` for anything and moves from {base}.\n\n",
            file.name,
            counted(rulebook.rules().len(), "rule")
        );
        if let Some(check) = &report.check {
            text += &games(
                seats,
                Some(check.mistakes),
                faults.as_deref().unwrap_or_default(),
                Some(rulebook),
            );
        }
        text
    }

    fn why_not_proved(&self) -> Option<String> {
        if self.seats.is_empty() {
            return Some(format!(
                "it is for `{}` boards, and only tic-tac-toe is proved.",
                self.rulebook.boards
            ));
        }
        let origin = &self.rulebook.origin;
        let doubt = origin.doubts.first()?;
        Some(format!(
            "these may not be the rules that the program plays.\nOn {}: {}",
            origin.notebook.place(doubt.line),
            doubt.detail
        ))
    }

    /// What was deduced, and what is amiss.
    fn facts(&self) -> Vec<String> {
        let (ReadAs { blank, any, base, .. }, usual) =
            (self.rulebook.origin.read_as, ReadAs::default());
        let mut codes: Vec<_> =
            self.report.warnings.iter().map(|warning| warning.code.to_string()).collect();
        codes.sort_unstable();
        codes.dedup();
        let facts = [
            (base != usual.base).then(|| format!("moves from {base}")),
            (blank != usual.blank).then(|| format!("`{blank}` for a blank")),
            (any != usual.any).then(|| format!("`{any}` for anything")),
            (!codes.is_empty()).then(|| {
                format!("{} ({})", counted(self.report.warnings.len(), "warning"), codes.join(", "))
            }),
            self.why_not_proved(),
        ];
        facts.into_iter().flatten().collect()
    }
}

fn survey_text(name: &str, survey: &Survey) -> String {
    let (positions, base) = (counted(survey.positions, "position"), survey.table.base);
    let games = games(&survey.seats, survey.mistakes, &survey.faults, None);
    format!("{name}: a program, asked about {positions}, with moves from {base}.\n\n{games}")
}

fn why_not_proved(gap: ProofGap, survey: &Survey) -> String {
    match gap {
        ProofGap::Random => {
            let times = counted(survey.tries as usize, "time");
            format!("it may choose at random, and was asked at most {times} about a position")
        }
        ProofGap::Unfinished => "three timeouts ended the check".into(),
        ProofGap::Inconsistent => "it changed its answer to a position without drawing random \
                                   numbers, so it remembers something. Have the call make a new player each time"
            .into(),
    }
}

/// The table of games, the shortest loss in each seat, and the first few faults.
fn games(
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
