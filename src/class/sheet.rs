//! The sheet, as CSV that Excel opens rightly.

use std::error::Error;

use board::Mark;
use serde::Serialize;
use workshop::Verdict;

use crate::judge::Judgement;

#[derive(Clone, Serialize)]
pub struct Row {
    pub student: String,
    file: String,
    verdict: Verdict,
    rules: Option<usize>,
    losses_first: Option<u32>,
    losses_second: Option<u32>,
    note: String,
}

impl Row {
    pub fn judged(student: &str, file: String, judgement: &Judgement, preface: &str) -> Self {
        let [losses_first, losses_second] = Mark::BOTH.map(|computer| judgement.losses(computer));
        let note = format!("{preface}{}", judgement.note()).trim_end().to_owned();
        let row = Self::unjudged(student, judgement.verdict(), note);
        Self { file, rules: judgement.rule_count(), losses_first, losses_second, ..row }
    }

    pub fn unjudged(student: &str, verdict: Verdict, note: String) -> Self {
        let (student, file) = (student.to_owned(), String::new());
        Self { student, file, verdict, rules: None, losses_first: None, losses_second: None, note }
    }
}

pub fn write<'a>(rows: impl Iterator<Item = &'a Row>) -> Result<String, Box<dyn Error>> {
    // Without the byte-order mark, Excel takes the accents for another encoding's.
    let mut sheet = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    for row in rows {
        let [student, file, note] = [&row.student, &row.file, &row.note].map(|cell| as_text(cell));
        sheet.serialize(Row { student, file, note, ..row.clone() })?;
    }
    Ok(String::from_utf8(sheet.into_inner()?)?)
}

/// Keeps a spreadsheet from running a cell as a formula.
fn as_text(cell: &str) -> String {
    if cell.starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell.to_owned() }
}
