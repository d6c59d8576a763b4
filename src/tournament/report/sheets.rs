//! `standings.csv` and `crosstable.csv`.

use std::io::{self, Write};

use super::{Report, standings::rounded};
use crate::class::sheet::{as_text, writer};

const COLUMNS: &str =
    "name id games wins draws losses forfeits score rating margin slowest_ms passed points mean_ms";

impl Report<'_> {
    pub(super) fn write_standings(&self, to: &mut dyn Write) -> io::Result<()> {
        let mut sheet = writer(to)?;
        sheet.write_record(COLUMNS.split(' '))?;
        for row in self.rows() {
            let [name, id, passed] = [row.name, row.id, &row.passed.join(" ")].map(as_text);
            // As text, so that 10 is not `10.0`.
            let points = row.points.map(|points| points.to_string());
            sheet.serialize((name, id, row.counts, passed, points, row.mean_ms))?;
        }
        sheet.flush()
    }

    pub(super) fn write_crosstable(&self, to: &mut dyn Write) -> io::Result<()> {
        let mut sheet = writer(to)?;
        let names = self.standings.iter().map(|standing| as_text(&standing.entrant.name));
        sheet.write_record(["name".into()].into_iter().chain(names.clone()))?;
        for (standing, name) in self.standings.iter().zip(names) {
            let mut scores = vec![String::new(); self.standings.len()];
            for (opponent, record) in self.tally.records_of(standing.index) {
                scores[opponent] = rounded(record.score()).to_string();
            }
            let ranked = self.standings.iter().map(|opponent| &scores[opponent.index]);
            sheet.write_record([&name].into_iter().chain(ranked))?;
        }
        sheet.flush()
    }
}
