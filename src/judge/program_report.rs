//! A judged program in words, and in JSON.

use board::Mark;
use serde_json::{Value, json};
use text::counted;
use workshop::{ProofGap, Verdict, seat_name};

use super::{JudgedProgram, json::program, text::games};
use crate::{bot::Invocation, http::report::SeatProofBody};

impl JudgedProgram {
    pub(super) fn to_text(&self, name: &str) -> String {
        let Self { survey, failed, .. } = self;
        let (positions, base) = (counted(survey.positions, "position"), survey.table.base);
        let mut text =
            format!("{name}: a program, asked about {positions}, with moves from {base}.\n");
        text.extend(self.found().map(|found| format!("It was called with {found}\n")));
        text.extend(
            failed.iter().map(|note| format!("This did not finish as it loaded: {note}\n")),
        );
        let games = games(&survey.seats, survey.mistakes, &survey.faults, None);
        format!("{text}\n{games}{}\n", self.conclusion())
    }

    /// What a marker should know beside the verdict and the counts.
    pub(super) fn facts(&self) -> Vec<String> {
        let failed = self.failed.iter().map(|note| format!("did not finish: {note}"));
        let base = (self.survey.table.base == 0 && !self.is_found).then(|| "moves from 0".into());
        let found = self.found().map(|found| format!("called with {found}"));
        failed.chain(self.why_not_proved()).chain(base).chain(found).collect()
    }

    pub(super) fn to_json(&self) -> Value {
        let Self { survey, invocation, failed, .. } = self;
        let [first, second] = Mark::BOTH.map(|computer| {
            let seat = survey.seats.iter().find(|seat| seat.computer == computer);
            seat.map(|seat| SeatProofBody::new(seat, None))
        });
        let is_certain = self.verdict() != Verdict::NotProved;
        let is_proved = is_certain && survey.gap.is_none();
        let mut program = program(is_proved, survey.tries, Some(survey.positions), &survey.faults);
        program["call"] = json!(invocation.as_ref().map(|it| &it.call));
        program["flags"] = json!(invocation.as_ref().map_or(&[][..], |it| &it.flags));
        program["failed_statements"] = json!(failed);
        program["why_not_proved"] = json!(self.why_not_proved());
        let mut read_as = json!(self.read_as);
        read_as["any"] = Value::Null;
        json!({
            "id": null, "about": null, "boards": "tictactoe", "warnings": [],
            "certain": is_certain, "read_as": read_as, "program": program,
            "check": {"unbeatable": survey.losses() == 0, "mistakes": survey.mistakes, "first": first, "second": second},
        })
    }

    fn found(&self) -> Option<&Invocation> {
        self.invocation.as_ref().filter(|_| self.is_found)
    }

    fn conclusion(&self) -> String {
        let seat = match &self.survey.seats[..] {
            [only] => format!(" going {}", seat_name(only.computer)),
            _ => String::new(),
        };
        let reason = self.why_not_proved().unwrap_or_default();
        match self.verdict() {
            Verdict::NotProved => format!("The verdict is not proved: {reason}."),
            Verdict::NoLossFound => {
                format!("There was no loss found{seat}, which is not a proof: {reason}.")
            }
            Verdict::Unbeatable if seat.is_empty() => {
                "Unbeatable: it never loses, in either seat.".into()
            }
            Verdict::Unbeatable => format!("Unbeatable{seat}."),
            _ => "Beatable. `tictactell distil` shows the patterns that it follows.".into(),
        }
    }

    fn why_not_proved(&self) -> Option<String> {
        Some(match (self.verdict(), self.survey.gap) {
            (_, Some(ProofGap::Inconsistent)) => {
                "it changed its answer though the game so far and \
                its random numbers were the same, so it goes by something else, such as the clock"
                    .into()
            }
            (Verdict::NotProved, _) if !self.failed.is_empty() => {
                "the file did not load whole, and that may be why it loses".into()
            }
            (Verdict::NotProved, _) => self.doubts.join("; "),
            (_, Some(ProofGap::Unfinished)) => "three timeouts ended the check".into(),
            (Verdict::NoLossFound, _) => {
                let times = counted(self.survey.tries as usize, "time");
                format!(
                    "not every outcome of chance was tried. It was asked at most {times} about a position"
                )
            }
            _ => return None,
        })
    }
}

/// For a file in which `--call auto` found several bots.
pub(super) fn choices(bots: &[Invocation]) -> String {
    let calls: String = bots.iter().map(|bot| format!("\n  {bot}")).collect();
    format!("It holds {} bots. Choose one:{calls}", bots.len())
}
