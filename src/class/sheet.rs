//! The sheet, as CSV that Excel opens rightly.

use std::{
    error::Error,
    io::{self, Write},
};

use board::Mark;
use serde::Serialize;
use workshop::Verdict;

use super::{Marked, Student};

const COLUMNS: &str = "student file verdict rules losses_first losses_second note id points";

#[derive(Clone, Serialize)]
pub struct Row {
    student: String,
    file: String,
    verdict: Verdict,
    rules: Option<usize>,
    losses_first: Option<u32>,
    losses_second: Option<u32>,
    note: String,
    id: String,
    /// As text, so that 10 is not `10.0`.
    points: Option<String>,
}

impl Row {
    pub fn new(marked: &Marked) -> Self {
        let judged = marked.work.as_ref().ok();
        let judgement = judged.map(|judged| &judged.judgement);
        let [losses_first, losses_second] = Mark::BOTH.map(|computer| judgement?.losses(computer));
        Self {
            student: String::new(),
            file: judged.map(|judged| judged.file.clone()).unwrap_or_default(),
            verdict: marked.verdict(),
            rules: judgement.and_then(|judgement| judgement.rule_count()),
            losses_first,
            losses_second,
            note: marked.note(),
            id: String::new(),
            points: marked.points().map(|points| points.to_string()),
        }
    }

    /// For one of those who handed the work in. It says where their `report` is, if their name
    /// does not.
    pub fn of(&self, Student { name, id }: &Student, report: Option<&str>) -> Self {
        let note = match report.filter(|report| report.strip_suffix(".txt") != Some(name)) {
            Some(report) => format!("Report: {report}. {}", self.note).trim_end().into(),
            None => self.note.clone(),
        };
        Self { student: name.clone(), id: id.clone(), note, ..self.clone() }
    }
}

pub fn write(rows: impl Iterator<Item = Row>) -> Result<String, Box<dyn Error>> {
    let mut sheet = writer(Vec::new())?;
    sheet.write_record(COLUMNS.split(' '))?;
    for mut row in rows {
        for cell in [&mut row.student, &mut row.file, &mut row.note, &mut row.id] {
            *cell = as_text(cell);
        }
        sheet.serialize(row)?;
    }
    Ok(String::from_utf8(sheet.into_inner()?)?)
}

/// For any sheet. It writes no headings of its own.
pub fn writer<W: Write>(mut to: W) -> io::Result<csv::Writer<W>> {
    // Without the byte-order mark, Excel takes the accents for another encoding's.
    to.write_all("\u{feff}".as_bytes())?;
    Ok(csv::WriterBuilder::new()
        .has_headers(false)
        .terminator(csv::Terminator::CRLF)
        .from_writer(to))
}

/// Keeps a spreadsheet from running a cell as a formula.
pub fn as_text(cell: &str) -> String {
    if cell.starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell.into() }
}
