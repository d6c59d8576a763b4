//! `index.html`: the standings, the table and every game, in one file.

use std::io::{self, Write};

use serde_json::json;

use super::{Report, standings::rounded};

const HEAD: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

impl Report<'_> {
    pub(super) fn write_page(&self, to: &mut dyn Write) -> io::Result<()> {
        let (variant, entrants) = (self.tally.tournament.variant, &self.tally.tournament.entrants);
        let scores = self.standings.iter().map(|standing| {
            let records = self.tally.records_of(standing.index);
            let scores =
                records.map(|(other, record)| (&entrants[other].name, rounded(record.score())));
            json!({"name": standing.entrant.name, "scores": Vec::from_iter(scores)})
        });
        let summary = json!({
            "conditions": self.conditions(), "result": self.match_result(),
            "width": variant.width(), "height": variant.height(),
            "standings": self.rows(), "entrants": Vec::from_iter(scores),
        });
        let data = |id| format!("<script type=\"application/json\" id=\"{id}\">");
        write!(to, "{}", HEAD.replace("<style></style>", &format!("<style>\n{STYLE}</style>")))?;
        writeln!(to, "{}{}</script>", data("summary-data"), inert(summary.to_string()))?;
        write!(to, "{}", data("games-data"))?;
        self.write_games(to, inert)?;
        writeln!(to, "</script>\n<script type=\"module\">\n{SCRIPT}</script>")
    }
}

/// The same JSON, which can no longer end its element.
fn inert(json: String) -> String {
    json.replace('<', "\\u003c")
}
