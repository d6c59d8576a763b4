//! What comes out of a tournament, for the lecturer, for each student and for other programs.

mod advice;
mod feedback;
mod games;
mod gradescope;
mod page;
mod sheets;
mod standings;
mod table;

use std::{collections::BTreeMap, io, io::Write};

use contest::Rating;
use rayon::prelude::*;

pub(super) use self::games::sgf;
use self::standings::Standing;
use super::{OutFolder, Tally};
use crate::class::report_names;

pub(super) const SGF: &str = "games.sgf";
const STANDINGS: &str = "standings.csv";
const CROSSTABLE: &str = "crosstable.csv";
const PAGE: &str = "index.html";
const FEEDBACK: &str = "feedback";
pub(super) const FILES: [&str; 5] = [SGF, STANDINGS, CROSSTABLE, PAGE, FEEDBACK];

/// What the baselines are worth. It decides no game, so a finished tournament can be graded anew.
pub struct Grading {
    /// The least score against a baseline that passes it.
    pub pass: f64,
    /// By the baselines' names. Empty if there are no points.
    pub points: BTreeMap<String, f64>,
    /// What the bots count rows and columns from.
    pub base: u8,
}

pub struct Report<'a> {
    tally: &'a Tally<'a>,
    out: &'a OutFolder,
    grading: &'a Grading,
    /// By entrant.
    ratings: Vec<Rating>,
    /// Best first.
    standings: Vec<Standing<'a>>,
}

impl<'a> Report<'a> {
    pub fn new(tally: &'a Tally, out: &'a OutFolder, grading: &'a Grading) -> Self {
        let scores = tally.meetings.iter().map(|meeting| meeting.scores);
        let meetings = tally.tournament.schedule.pairings().iter().copied().zip(scores);
        let ratings = contest::ratings(tally.careers.len(), &Vec::from_iter(meetings));
        Self { tally, out, grading, standings: standings::rank(tally, &ratings, grading), ratings }
    }

    pub fn write_files(&self) -> Result<(), String> {
        self.out.write(STANDINGS, |file| self.write_standings(file))?;
        self.out.write(CROSSTABLE, |file| self.write_crosstable(file))?;
        self.out.write(SGF, |file| {
            let write = |game| file.write_all(sgf(self.tally.tournament, &game).as_bytes());
            self.out.for_each_game(self.tally, write)
        })?;
        self.out.write(PAGE, |file| self.write_page(file))?;

        // In the order of entry, so that a file's name does not depend on the results.
        let mut rivals: Vec<_> = self.rivals().collect();
        rivals.sort_by_key(|standing| standing.index);
        let students = rivals.iter().flat_map(|standing| &standing.entrant.students);
        let mut names = report_names(&Vec::from_iter(students)).into_iter();
        let files: Vec<(_, Vec<_>)> = (rivals.into_iter())
            .map(|it| (it, it.entrant.students.iter().zip(names.by_ref()).collect()))
            .collect();
        files.par_iter().with_max_len(1).try_for_each(|(standing, files)| {
            let text = self.feedback(standing);
            files.iter().try_for_each(|(student, name)| {
                self.out.write(&format!("{FEEDBACK}/{name}"), |file| {
                    write!(file, "{}\n{text}", student.name)
                })
            })
        })
    }

    /// `{"standings": […], "games": […]}`, with `sprt` if there was such a test.
    pub fn write_json(&self, to: &mut dyn Write) -> io::Result<()> {
        write!(to, "{{\"standings\":{}", serde_json::to_string(&self.rows())?)?;
        if let Some(test) = self.sprt_json() {
            write!(to, ",\"sprt\":{test}")?;
        }
        write!(to, ",\"games\":")?;
        self.write_games(to, |json| json)?;
        writeln!(to, "}}")
    }

    /// The feedback of the only entrant that is no baseline, if there is only one.
    pub fn lone_feedback(&self) -> Option<String> {
        let [only] = Vec::from_iter(self.rivals())[..] else { return None };
        Some(self.feedback(only))
    }

    fn rivals(&self) -> impl Iterator<Item = &Standing<'a>> {
        self.standings.iter().filter(|standing| !standing.entrant.is_baseline)
    }

    /// Such as `15×15 with 5 in a row, 1s a move`.
    fn conditions(&self) -> String {
        format!("{}, {}", self.tally.tournament.variant, self.tally.tournament.time)
    }
}
