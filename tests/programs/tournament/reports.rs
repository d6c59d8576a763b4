//! The sheets, the feedback, the points and Gradescope's results.

use serde_json::{Value, json};

use super::{Hall, shell_engine};
use crate::support;

const ASSIGNMENT: &str = "program = 'sh e.sh'\nvariant = '9,9,5'\nagainst = ['idle.txt', 'level8']
games = 4\nopenings = 'openings.txt'\n[points]\nidle = 2.5\nlevel8 = 4\n";
const FLAGS: &str = "--assignment course/lab.toml";

/// `idle` keeps to the bottom of the board, where it hinders nobody.
fn course(files: &[(&str, &str)]) -> Hall {
    let hall = Hall::with(files);
    hall.write("course/lab.toml", ASSIGNMENT);
    hall.write("course/openings.txt", "e5 e4\n");
    hall.write("course/idle.txt", "format: 1\nboards: any\n[away]\nline _*_ & _*_ & _*_ & _*_\n");
    hall
}

#[test]
fn an_export_becomes_grades_and_feedback_that_names_nobody_else() {
    let engine = shell_engine("");
    let hall = course(&[
        ("class/Ann Lee_1_assignsubmission_file/e.sh", &engine),
        ("class/Ann Lee_2_assignsubmission_file/e.sh", "exit"),
        ("class/=<b>Zoë_3_assignsubmission_file/e.sh", &engine),
    ]);
    let found = hall.json(&format!("class {FLAGS} --round-robin --out out"));
    assert_eq!(found["games"].as_array().unwrap().len(), 36);

    let rows = hall.sheet("out/standings.csv");
    let ratings = Vec::from_iter(rows.iter().map(|row| -row["rating"].parse::<i32>().unwrap()));
    assert!(rows.len() == 5 && ratings.is_sorted() && rows[0]["name"] == "level8", "{rows:?}");
    let row = |id: &str| rows.iter().find(|row| row["id"] == id).unwrap();
    let graded = |id| ["name", "games", "forfeits", "passed", "points"].map(|key| &*row(id)[key]);
    assert_eq!(graded("1"), ["Ann Lee", "16", "0", "idle", "2.5"]);
    assert_eq!(graded("2"), ["Ann Lee", "16", "16", "", "0"]);
    assert_eq!(graded("3")[0], "'=<b>Zoë");

    let table = hall.sheet("out/crosstable.csv");
    let ann = table.iter().find(|row| row["name"] == "Ann Lee (1)").unwrap();
    assert_eq!(["Ann Lee (1)", "Ann Lee (2)", "level8"].map(|name| &*ann[name]), ["", "1", "0"]);

    let feedback = hall.read("out/feedback/Ann Lee (1).txt");
    assert!(feedback.contains("Points: 2.5 of 6.5") && !feedback.contains("Zoë"), "{feedback}");
    assert!(feedback.contains("left an open three alone in 4 of"), "{feedback}");
    assert!(feedback.contains("[") && feedback.contains("The star, "), "{feedback}");
    assert!(!hall.read("out/index.html").contains("<b>"));

    let sgf = hall.path("out/games.sgf");
    let review = support::run(&["review", sgf.to_str().unwrap(), "--game", "1"], b"");
    assert!(String::from_utf8_lossy(&review.stdout).contains("X: =<b>Zoë"), "{review:?}");
}

#[test]
fn gradescope_gets_a_test_for_each_baseline_whatever_was_handed_in() {
    let hall = course(&[
        ("good/e.sh", &shell_engine("")),
        ("good/more/notes.txt", ""),
        ("none/.hidden", ""),
    ]);
    for (folder, scores, words) in
        [("good", [2.5, 0.0], "What to fix"), ("none", [0.0; 2], "Nothing was handed in")]
    {
        let [printed, _] = hall.run(&format!("{folder} {FLAGS} --gradescope"), 0);
        let results: Value = serde_json::from_str(&printed).unwrap();
        let column = |key| json!([0, 1].map(|test| &results["tests"][test][key]));
        assert_eq!((column("score"), column("max_score")), (json!(scores), json!([2.5, 4.0])));
        assert!(results["output"].as_str().unwrap().contains(words), "{results}");
    }
    hall.refuses(&format!("good {FLAGS} --against random"), "points for `idle`");
    hall.refuses(&format!("good none {FLAGS} --gradescope"), "takes one submission");
}

#[test]
fn a_student_alone_with_no_folder_for_results_is_shown_the_feedback() {
    let hall = course(&[("mine/e.sh", &shell_engine(""))]);
    let [printed, _] = hall.run(&format!("mine {FLAGS}"), 0);
    assert!(
        printed.contains("Mean ms") && printed.contains("What to fix, in this order"),
        "{printed}"
    );
}

#[test]
fn a_student_alone_has_the_games_that_they_have_in_the_class() {
    let engine = shell_engine("");
    let hall = Hall::with(&[("class/ann/e.sh", &engine), ("class/bo/e.sh", &engine)]);
    let moves = |path: &str| -> Vec<_> {
        let flags =
            "--program 'sh e.sh' --variant 7,7,5,renju --against random,novice --round-robin";
        let games = hall.games(&format!("{path} {flags}")).into_iter();
        let own = games.filter(|game| game["x"] != "ann" && game["o"] != "ann");
        own.map(|game| game["moves"].clone()).collect()
    };
    assert_eq!((moves("class").len(), moves("class")), (4, moves("class/bo")));
}
