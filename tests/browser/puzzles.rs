//! Puzzles, and the score that the browser keeps.

use serde_json::Value;

use crate::{
    driver::Browser,
    support::{Server, eventually},
};

impl Browser {
    fn puzzle_id(&self) -> String {
        self.mentions("#play:not([aria-busy]) #puzzle-task", "and win in");
        self.read("#puzzle", "dataset.id").remove(0)
    }

    /// Plays the hints, which the page does not hear of.
    fn solve_puzzle(&self, server: &Server) {
        let seat = "return JSON.parse(localStorage['tictactell / seats'])[0].id";
        let path = format!("/games/{}", self.run(seat, &[]).as_str().unwrap());
        while let game = server.get(&path).expect(200)
            && game["puzzle"]["state"] == "solving"
        {
            let hint = server.get(&format!("{path}/hint")).expect(200);
            self.play(hint["reply"]["cell"].as_u64().unwrap().try_into().unwrap());
            eventually(|| server.get(&path).expect(200)["version"] != game["version"]);
        }
        self.shows("#status", &["Solved!"]);
    }
}

fn listed(server: &Server, query: &str) -> Vec<Value> {
    serde_json::from_value(server.get(&format!("/puzzles?{query}")).expect(200)["puzzles"].take())
        .unwrap()
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn todays_puzzle_is_solved_the_streak_remembered_and_ended_by_a_wrong_move() {
    let server = Server::start(&[]);
    let browser = Browser::open(&server.url("/#puzzles"));
    browser.shows("#puzzle-title", &["Today’s puzzle"]);
    let puzzle = browser.puzzle_id();
    browser.solve_puzzle(&server);
    browser.reload();
    browser.shows("#status", &["Solved!"]);
    browser.shows("#streak, #daily-streak", &["1", "1"]);

    browser.click("#puzzle-kinds summary");
    browser.choose("#puzzle-board", "Gomoku");
    browser.click("#next-puzzle");
    browser.shows("#puzzle-title", &["Puzzle"]);
    assert_ne!(browser.game_id(), puzzle);
    let far = browser.read("#board [data-mark=_]", "dataset.cell").remove(0);
    browser.play(far.parse().unwrap());
    browser.shows("#status", &["Not that one."]);
    browser.shows("#streak, #best-streak, #daily-streak", &["0", "1", "1"]);
    browser.click("#undo");
    browser.mentions("#puzzle-task", "and win in");
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_solved_puzzle_stays_solved_and_the_next_is_of_its_kind_or_of_the_chosen_one() {
    let server = Server::start(&[]);
    let renju = listed(&server, "variant=renju&win_in=3");
    let first = renju[0]["id"].as_str().unwrap();
    let browser = Browser::open(&server.url(&format!("/#puzzles={first}")));
    assert_eq!(browser.puzzle_id(), first);
    browser.solve_puzzle(&server);
    browser.reload();
    browser.shows("#status", &["Solved!"]);
    browser.click("#next-puzzle");
    assert_eq!(renju[1]["id"], browser.puzzle_id());

    browser.click("#puzzle-kinds summary");
    browser.choose("#puzzle-board", "Tic-tac-toe");
    browser.reload();
    browser.click("#resign");
    browser.click("#question-yes");
    browser.shows("#status", &["Given up."]);
    browser.click("#next-puzzle");
    browser.shows("#game-kind", &["Tic-tac-toe"]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_puzzle_that_is_given_up_is_studied_from_its_start() {
    let server = Server::start(&[]);
    let puzzle = listed(&server, "variant=gomoku&win_in=2").remove(0);
    let browser =
        Browser::open(&server.url(&format!("/#puzzles={}", puzzle["id"].as_str().unwrap())));
    browser.shows("#status, #study-game", &["Win in 2."]);
    let far = browser.read("#board [data-mark=_]", "dataset.cell").remove(0);
    browser.play(far.parse().unwrap());
    browser.shows("#status, #study-game, #line", &["Not that one."]);
    browser.click("#resign");
    browser.click("#question-yes");
    browser.click("#study-game");
    browser
        .mentions("#best-lines .worth", &format!("{} wins in 2", puzzle["mark"].as_str().unwrap()));
}
