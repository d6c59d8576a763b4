//! One entrant's results as an autograder gives them to Gradescope.

use serde_json::json;

use super::{Report, standings::BaselineResult, table::percent};

impl Report<'_> {
    /// The text of `results.json`, with a test for each baseline.
    pub fn to_gradescope(&self) -> String {
        let standing = self.rivals().next().expect("there is one entrant");
        let test = |&BaselineResult { name, record, is_passed, worth }: &BaselineResult| {
            let output = format!(
                "It won {}, drew {} and lost {}, which is {}. A pass is {}.\n",
                record.wins,
                record.draws,
                record.losses,
                percent(record.score()),
                percent(self.grading.pass)
            );
            json!({
                "name": format!("Against {name}"), "tags": [name],
                "status": if is_passed { "passed" } else { "failed" },
                "score": if is_passed { worth } else { 0.0 }, "max_score": worth,
                "output": output, "output_format": "text",
            })
        };
        let results = json!({
            "score": standing.points(self.grading),
            "output": self.feedback(standing),
            "output_format": "text",
            "tests": Vec::from_iter(standing.baselines.iter().map(test)),
        });
        format!("{results:#}\n")
    }
}
