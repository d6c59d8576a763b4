//! What came of one submission, and how it is told.

use serde_json::{Map, Value, json};
use workshop::Verdict;

use super::{
    Criterion, Points,
    points::{Test, total},
    work::NoWork,
};
use crate::judge::{Diagnostic, Judgement};

const READ_INSTEAD: &str = "The call failed, so the list was read as it is written.";

pub struct Marked {
    pub(super) work: Result<Judged, NoWork>,
    matcher: Option<Result<Judged, NoWork>>,
    /// Sentences about the submission as a whole.
    remarks: Vec<String>,
    pub(super) tests: Vec<Test>,
}

pub struct Judged {
    /// Its name within the student's work, or empty if a command was run in their folder.
    pub file: String,
    pub judgement: Judgement,
    pub is_read_instead: bool,
}

impl Judged {
    pub fn name(&self) -> &str {
        if self.file.is_empty() { "the program" } else { &self.file }
    }
}

impl Marked {
    pub(super) fn new(
        work: Result<Judged, NoWork>,
        matcher: Option<Result<Judged, NoWork>>,
        mut remarks: Vec<String>,
        points: &Points,
    ) -> Self {
        remarks.extend(work.iter().filter(|it| it.is_read_instead).map(|_| READ_INSTEAD.into()));
        let test = |(&criterion, &worth): (&Criterion, &f64)| {
            let subject = matcher.as_ref().filter(|_| criterion == Criterion::Matcher);
            Test::new(criterion, worth, subject.unwrap_or(&work))
        };
        let tests = points.iter().map(test).collect();
        Self { work, matcher, remarks, tests }
    }

    pub fn verdict(&self) -> Verdict {
        verdict(&self.work)
    }

    /// That of the work, and that of a matcher that was judged too.
    pub fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        [&self.work].into_iter().chain(&self.matcher).map(verdict)
    }

    /// `None` if the assignment gives none.
    pub fn points(&self) -> Option<f64> {
        (!self.tests.is_empty()).then(|| total(self.tests.iter().map(Test::score)))
    }

    /// What a marker should know beside the verdict and the counts.
    pub fn note(&self) -> String {
        let mut parts = self.remarks.clone();
        parts.extend(self.matcher.iter().map(|it| format!("Matcher: {};", note(it))));
        parts.push(note(&self.work));
        parts.join(" ").trim_end_matches([' ', ';']).into()
    }

    /// The student's whole report, with a terminal's colours.
    pub fn to_text(&self) -> String {
        let mut parts = Vec::from_iter(self.remarks.iter().map(|remark| format!("{remark}\n")));
        parts.extend([&self.work].into_iter().chain(&self.matcher).map(text));
        parts.dedup();
        parts.extend(self.points().map(|points| {
            let most = total(self.tests.iter().map(|test| test.worth));
            let lines: String = self.tests.iter().map(Test::to_line).collect();
            format!("Points: {points} of {most}\n{lines}")
        }));
        parts.join("\n")
    }

    /// As `check --json` gives it, with the points. `file` is given where there are several.
    pub fn to_json(&self, file: Option<&str>) -> String {
        let object = |work: &Result<Judged, NoWork>| match work {
            Ok(Judged { judgement, .. }) => {
                serde_json::from_str(&judgement.to_json(None)).expect("it is an object")
            }
            Err(NoWork { verdict, detail }) => Map::from_iter([
                ("verdict".into(), json!(verdict)),
                ("detail".into(), json!(detail)),
            ]),
        };
        let mut report: Map<String, Value> = object(&self.work);
        let matcher = self.matcher.as_ref().and_then(|it| object(it).remove("matcher"));
        let added = [
            ("file", file.map(Value::from)),
            ("matcher", matcher),
            ("points", self.points().map(Value::from)),
            ("tests", self.points().map(|_| json!(self.tests))),
        ];
        report.extend(added.into_iter().filter_map(|(key, value)| Some((key.into(), value?))));
        format!("{}\n", Value::Object(report))
    }

    /// For one among several.
    pub fn to_line(&self) -> String {
        let line = match &self.work {
            Ok(Judged { judgement, .. }) => judgement.to_line(),
            Err(NoWork { verdict, detail }) => format!("{:10}  {detail}", verdict.to_string()),
        };
        let points = self.points().map(|points| format!("{points:>3} points  "));
        points.unwrap_or_default() + &line
    }
}

fn verdict(work: &Result<Judged, NoWork>) -> Verdict {
    work.as_ref().map_or_else(|none| none.verdict, |judged| judged.judgement.verdict())
}

fn note(work: &Result<Judged, NoWork>) -> String {
    work.as_ref().map_or_else(|none| none.detail.clone(), |judged| judged.judgement.note())
}

pub(super) fn text(work: &Result<Judged, NoWork>) -> String {
    match work {
        Ok(judged) => {
            judged.judgement.to_text(judged.name()).unwrap_or_else(|Diagnostic(errors)| errors)
        }
        Err(NoWork { detail, .. }) => format!("{detail}\n"),
    }
}
