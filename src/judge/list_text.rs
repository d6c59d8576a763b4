//! A judged list in words.

use std::path::Path;

use pattern::{DoubtCode, ReadAs};
use text::counted;
use workshop::{WarningCode, seat_name};

use super::{judgement::JudgedList, text::games};

impl JudgedList {
    pub(super) fn to_text(&self) -> String {
        let Self { file, rulebook, report, seats, faults, .. } = self;
        let ReadAs { computer, opponent, blank, any, base, .. } = rulebook.origin.read_as;
        let (mut text, mut warnings) = (String::new(), report.warnings.clone());
        if let Some(lead) = self.code_not_run() {
            text += &format!("{lead}\n\n");
            warnings.retain(|warning| warning.code != WarningCode::Doubt(DoubtCode::CodeNotRun));
        }
        text += &file.show(&warnings);
        text += &format!(
            "{}: {}, read with `{computer}` as the computer, `{opponent}` as its opponent,\n\
             `{blank}` for a blank, `{any}` for anything and moves from {base}.\n\n",
            file.name,
            counted(rulebook.rules().len(), "rule")
        );
        if let Some(check) = report.check.as_ref().filter(|_| !seats.is_empty()) {
            let faults = faults.as_deref().unwrap_or_default();
            text += &games(seats, Some(check.mistakes), faults, Some(rulebook));
        }
        text + &self.conclusion() + "\n"
    }

    fn conclusion(&self) -> String {
        if let Some(reason) = self.why_not_proved() {
            return format!("The verdict is not proved: {reason}");
        }
        if let Some(lead) = self.code_not_run() {
            return format!(
                "{lead}\nUntil then the verdict is not proved. `--list-only` judges the list alone."
            );
        }
        let verdict = match (self.loses(), self.only_seat()) {
            (true, _) => "Beatable. `tictactell repair` inserts rules until it is not.".into(),
            (false, Some(seat)) => format!("Unbeatable going {seat}."),
            (false, None) => "Unbeatable: it never loses, in either seat.".to_owned(),
        };
        let scope = "\nThat is the verdict on the list alone. No code was run.";
        verdict + if self.is_alone { scope } else { "" }
    }

    /// What is known, and the step that runs the code, if that is all that stands in the way.
    fn code_not_run(&self) -> Option<String> {
        let origin = &self.rulebook.origin;
        if origin.is_certain() || origin.doubt_about_list().is_some() {
            return None;
        }
        let fate = match (self.loses(), self.only_seat()) {
            (true, _) => "can be beaten".into(),
            (false, Some(seat)) => format!("never loses going {seat}"),
            (false, None) => "never loses".to_owned(),
        };
        let flag = match Path::new(&self.file.name).extension().and_then(|it| it.to_str()) {
            None | Some("py" | "ipynb" | "js" | "mjs" | "cjs" | "txt") => "--call auto",
            Some(_) => "--program COMMAND",
        };
        Some(format!("The list alone {fate}. Your code was not run: `{flag}` runs it."))
    }

    fn why_not_proved(&self) -> Option<String> {
        let (origin, boards) = (&self.rulebook.origin, self.rulebook.boards);
        if self.report.check.is_none() {
            return Some(format!("it is for `{boards}` boards, and only tic-tac-toe is proved."));
        }
        let doubt = origin.doubt_about_list()?;
        Some(format!(
            "these may not be the rules that the program plays.\nOn {}: {}",
            origin.notebook.place(doubt.line),
            doubt.detail
        ))
    }

    fn loses(&self) -> bool {
        self.seats.iter().any(|seat| seat.losses > 0)
    }

    fn only_seat(&self) -> Option<&'static str> {
        if let [only] = &self.seats[..] { Some(seat_name(only.computer)) } else { None }
    }

    /// What was deduced, and what is amiss.
    pub(super) fn facts(&self) -> Vec<String> {
        let (ReadAs { blank, any, base, .. }, usual) =
            (self.rulebook.origin.read_as, ReadAs::default());
        let mut codes: Vec<_> =
            self.report.warnings.iter().map(|warning| warning.code.to_string()).collect();
        codes.sort_unstable();
        codes.dedup();
        let facts = [
            self.code_not_run().map(|lead| lead.trim_end_matches('.').to_owned()),
            self.is_alone.then(|| "the list alone".to_owned()),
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
