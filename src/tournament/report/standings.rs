//! The entrants in order of rating, as rows of data and as the terminal shows them.

use std::time::Duration;

use contest::{Rating, Sprt};
use serde::Serialize;
use serde_json::{Value, json};
use text::counted;

use super::{
    Grading, Report,
    table::{percent, table},
};
use crate::{
    class::total,
    tournament::{Entrant, Tally, tally::Record},
};

/// The entrants' mean.
const MEAN_RATING: f64 = 1500.0;

pub struct Standing<'a> {
    /// In the tournament's list.
    pub index: usize,
    pub entrant: &'a Entrant,
    /// From 1, and shared by those with the same rating.
    pub rank: usize,
    pub record: Record,
    pub rating: i32,
    pub margin: i32,
    pub baselines: Vec<BaselineResult<'a>>,
}

pub struct BaselineResult<'a> {
    pub name: &'a str,
    pub record: Record,
    pub is_passed: bool,
    pub worth: f64,
}

/// One student's line in `standings.csv` and `--json`.
#[derive(Serialize)]
pub struct Row<'a> {
    pub name: &'a str,
    pub id: &'a str,
    #[serde(flatten)]
    pub counts: Counts,
    pub passed: Vec<&'a str>,
    pub points: Option<f64>,
    pub mean_ms: f64,
    /// What the games call it.
    pub entrant: &'a str,
    pub baseline: bool,
}

#[derive(Serialize)]
pub struct Counts {
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    forfeits: u64,
    score: f64,
    rating: i32,
    margin: i32,
    slowest_ms: u128,
}

pub fn rank<'a>(tally: &'a Tally, ratings: &[Rating], grading: &Grading) -> Vec<Standing<'a>> {
    let entrants = &tally.tournament.entrants;
    let result = |(opponent, record): (usize, Record)| {
        let Entrant { name, is_baseline, .. } = &entrants[opponent];
        let worth = grading.points.get(name).copied().unwrap_or_default();
        let is_passed = record.score() >= grading.pass;
        is_baseline.then_some(BaselineResult { name, record, is_passed, worth })
    };
    let standing = |(index, (entrant, rating)): (usize, (&'a Entrant, &Rating))| Standing {
        index,
        entrant,
        rank: 1,
        record: tally.records_of(index).map(|(_, record)| record).sum(),
        rating: (MEAN_RATING + rating.elo).round() as i32,
        margin: rating.margin.round() as i32,
        baselines: tally.records_of(index).filter_map(result).collect(),
    };
    let mut standings: Vec<_> = entrants.iter().zip(ratings).enumerate().map(standing).collect();
    standings.sort_by_key(|standing| -standing.rating);
    for at in 1..standings.len() {
        let above = &standings[at - 1];
        standings[at].rank = if above.rating == standings[at].rating { above.rank } else { at + 1 };
    }
    standings
}

impl Standing<'_> {
    pub fn passed(&self) -> Vec<&str> {
        self.baselines.iter().filter(|it| it.is_passed).map(|it| it.name).collect()
    }

    pub fn points(&self, grading: &Grading) -> Option<f64> {
        let earned = self.baselines.iter().filter(|it| it.is_passed).map(|it| it.worth);
        (!grading.points.is_empty() && !self.entrant.is_baseline).then(|| total(earned))
    }
}

impl Report<'_> {
    pub(super) fn rows(&self) -> Vec<Row<'_>> {
        let students = self
            .standings
            .iter()
            .flat_map(|it| it.entrant.students.iter().map(move |one| (it, one)));
        let rows = students.map(|(standing, student)| {
            let Standing { index, entrant, record, rating, margin, .. } = *standing;
            let (Record { wins, draws, losses, forfeits }, career) =
                (record, &self.tally.careers[index]);
            let (games, score) = (record.games(), rounded(record.score()));
            let slowest_ms = career.slowest.as_micros().div_ceil(1000);
            Row {
                name: &student.name,
                id: &student.id,
                counts: Counts {
                    games,
                    wins,
                    draws,
                    losses,
                    forfeits,
                    score,
                    rating,
                    margin,
                    slowest_ms,
                },
                passed: standing.passed(),
                points: standing.points(self.grading),
                mean_ms: rounded(millis(career.mean_time())),
                entrant: &entrant.name,
                baseline: entrant.is_baseline,
            }
        });
        rows.collect()
    }

    /// The table, and for two entrants the result of their match.
    pub fn to_text(&self) -> String {
        let heads = "|Name|Rating|±|Won|Drawn|Lost|Forfeits|Score|Mean ms|Slowest|Points|Passed";
        let mut rows = vec![Vec::from_iter(heads.split('|').map(String::from))];
        rows.extend(self.standings.iter().map(|standing| {
            let Standing { index, entrant, rank, record, rating, margin, .. } = *standing;
            let career = &self.tally.careers[index];
            let mut row = vec![rank.to_string(), entrant.name.clone()];
            row.extend([rating, margin].map(|it| it.to_string()));
            row.extend(
                [record.wins, record.draws, record.losses, record.forfeits]
                    .map(|it| it.to_string()),
            );
            row.push(percent(record.score()));
            row.extend([career.mean_time(), career.slowest].map(|it| format!("{:.1}", millis(it))));
            row.push(standing.points(self.grading).map(|it| it.to_string()).unwrap_or_default());
            row.push(standing.passed().join(" "));
            row
        }));
        for column in [12, 11] {
            if rows[1..].iter().all(|row| row[column].is_empty()) {
                rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
        let words = [1, rows[0].iter().position(|head| head == "Passed").unwrap_or(1)];
        let (games, conditions) = (counted(self.tally.games as usize, "game"), self.conditions());
        let result: String = self.match_result().iter().map(|line| format!("\n{line}")).collect();
        let end = if result.is_empty() { "" } else { "\n" };
        format!("{games}: {conditions}\n\n{}{result}{end}", table(&rows, &words))
    }

    /// Sentences on a tournament of two.
    pub(super) fn match_result(&self) -> Vec<String> {
        let Some(scores) = self.tally.match_scores() else { return Vec::new() };
        let [first, second] = [0, 1].map(|index| &self.tally.tournament.entrants[index].name);
        let (elo, margin) = self.difference();
        let score = format!("{first} against {second}: {scores}, or {elo:+.0} ± {margin:.0} Elo.");
        let test = self.tally.tournament.sprt.map(|sprt| {
            let verdict = match self.tally.verdict {
                Some(true) => format!("{first} is the stronger"),
                Some(false) => format!("{first} is not the stronger"),
                None => "not decided when the games ran out".into(),
            };
            let (ratio, bound) = (sprt.log_likelihood_ratio(scores), Sprt::BOUND);
            format!(
                "SPRT {sprt}: {verdict}. The log-likelihood ratio is {ratio:+.2}, of ±{bound:.2}."
            )
        });
        [score].into_iter().chain(test).collect()
    }

    pub(super) fn sprt_json(&self) -> Option<Value> {
        let (sprt, scores) = self.tally.tournament.sprt.zip(self.tally.match_scores())?;
        let (elo, margin) = self.difference();
        Some(json!({
            "stronger": self.tally.verdict, "llr": rounded(sprt.log_likelihood_ratio(scores)),
            "bound": rounded(Sprt::BOUND), "pairs": scores.0, "elo": rounded(elo), "margin": rounded(margin),
        }))
    }

    /// Of two entrants, whose ratings lie either side of their mean, and its margin.
    fn difference(&self) -> (f64, f64) {
        (2.0 * self.ratings[0].elo, 2.0 * self.ratings[0].margin)
    }
}

pub fn rounded(number: f64) -> f64 {
    (1000.0 * number).round() / 1000.0
}

fn millis(time: Duration) -> f64 {
    1000.0 * time.as_secs_f64()
}
