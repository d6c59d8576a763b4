use fantoccini::key::Key;

use crate::{
    driver::Browser,
    support::{Server, eventually},
};

const NAIVE: &str = "\
patterns = [
    # the middle is best
    ['.','.','.', '.','_','.', '.','.','.', 5],
    # then the top left
    ['_','.','.', '.','.','.', '.','.','.', 1],
]
";

impl Browser {
    /// Puts `text` on the clipboard by way of the editor, then pastes it there.
    fn paste(&self, text: &str) {
        self.run("document.querySelector('#source').value = arguments[0]", &[text.into()]);
        self.press("#source", &format!("{}axv", Key::Control));
    }

    fn drop_file(&self, content: &[u8]) {
        let drop = "const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(arguments[0])], 'mine.txt'));
            document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));";
        self.run(drop, &[content.into()]);
    }
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_pasted_list_is_seen_to_lose_then_repaired_and_downloaded() {
    let server = Server::start(&[]);
    let browser = Browser::open(&server.url("/#workshop"));
    browser.paste(NAIVE);
    browser.shows("#verdict-title", &["It can be beaten"]);
    browser.shows("#draft-rules .words", &["the middle is best", "then the top left"]);
    browser.mentions("#loss-caption", "The mistake:");
    browser.click("#loss [aria-label='To the end']");
    browser.mentions("#loss-caption", "X plays cell");
    assert_eq!(browser.read("#loss .won", "dataset.mark"), ["X"; 3]);

    browser.click("#repair");
    browser.shows("#verdict-title", &["It never loses"]);
    browser.mentions("#added-rules .added", "added");
    eventually(|| browser.has_in_view("#added-title"));
    browser.shows("#loss", &[]);
    browser.click("#download-text");
    let report = server.post("/rulebooks", browser.downloaded("patterns.txt")).expect(201);
    assert_eq!(report["check"]["unbeatable"], true);

    browser.reload();
    browser.shows("#verdict-title", &["It never loses"]);
    browser.click("#put-back");
    browser.shows("#verdict-title", &["It can be beaten"]);
    assert_eq!(browser.read("#source", "value"), [NAIVE]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn errors_and_warnings_are_shown_at_their_lines() {
    let server = Server::start(&[]);
    let browser = Browser::open(&server.url("/#workshop"));
    let marked = |kind| browser.read(kind, "style.getPropertyValue('--line')");
    browser.paste(&NAIVE.replace(", 1]", ", 12]"));
    browser.shows("#remarks-title", &["1 error"]);
    assert_eq!(marked("#line-marks .error"), ["5"]);

    browser.fill("#source", "... ._. ... 5");
    browser.shows("#remarks, #verdict-title", &["It can be beaten"]);

    let twice = "\u{feff}... ._. ... 5\r\n... ._. ... 5\r\n";
    let utf16: Vec<_> = twice.encode_utf16().flat_map(u16::to_le_bytes).collect();
    browser.drop_file(&utf16);
    browser.shows("#remarks-title", &["1 warning"]);
    assert_eq!(marked("#line-marks .warning"), ["2"]);
    browser.shows("#draft-rules .warned", &["2"]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn markup_in_a_comment_stays_text() {
    const MARKUP: &str = "<img src=x onerror=alert(1)>";
    let server = Server::start(&[]);
    let browser = Browser::open(&server.url("/#workshop"));
    browser.paste(&NAIVE.replace("the middle is best", MARKUP));
    browser.mentions("#draft-rules .words", MARKUP);
    browser.click("#play-it");
    browser.play(1);
    browser.shows("#why .reason", &[MARKUP]);
    browser.mentions("#announcer", MARKUP);
    assert_eq!(browser.run("return document.querySelectorAll('main img').length", &[]), 0);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn line_rules_are_played_on_their_own_board() {
    let server = Server::start(&[]);
    let browser = Browser::open(&server.url("/#workshop"));
    browser.paste("format: 1\nboards: connect 5\n[shadow] Stays beside {opponent}.\nline O*\n");
    browser.shows("#verdict-title", &["Ready to play"]);
    browser.click("#play-it");
    browser.play(113);
    browser.shows("#why :is(.name, .reason)", &["shadow", "Stays beside X."]);
    browser.shows_cells("#board.stones .lit[data-mark=X]", &[113]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn options_outlast_a_reload_but_not_their_list() {
    let server = Server::start(&[]);
    let browser = Browser::open(&server.url("/#workshop"));
    browser.click("#notation summary");
    browser.fill("#options [name=computer]", "O");
    browser.drop_file(b"[['_','O','O', '.','.','.', '.','.','.', 0]]");
    browser.mentions("#read-as", "“O” as the computer");
    browser.reload();
    browser.mentions("#read-as", "“O” as the computer");

    browser.drop_file(NAIVE.as_bytes());
    browser.mentions("#read-as", "“X” as the computer");
    browser.click("#put-back");
    browser.mentions("#read-as", "“O” as the computer");
    browser.paste(NAIVE);
    browser.mentions("#read-as", "“X” as the computer");
    assert_eq!(browser.read("#options [name=computer]", "value"), [""]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_list_for_o_is_asked_about_and_then_repaired_in_its_own_notation() {
    const RULE: &str = "(' OO......', 0),";
    let server = Server::start(&[]);
    let browser = Browser::open(&server.url("/#workshop"));
    browser.paste(&format!("rules = [\n  {RULE}\n  (' XX......', 0),\n]"));
    browser.shows("#verdict-title", &["Not proved"]);
    browser.shows("#repair, #tally, #download-python", &[]);
    browser.shows("#marks-swapped", &["The computer is O"]);
    browser.click("#marks-swapped");
    browser.click("#repair");
    browser.shows("#verdict-title", &["It never loses"]);
    browser.mentions("#added-note", "your own marks");
    assert!(browser.read("#source", "value")[0].contains(RULE));

    browser.press("#source", &format!("{}{}{}\n", Key::Control, Key::End, Key::Null));
    browser.click("#download-python");
    assert!(browser.downloaded("patterns.py").contains(RULE));
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_link_opens_the_list_ready_to_play_on_a_server_that_never_saw_it() {
    let (server, other) = (Server::start(&[]), Server::start(&[]));
    let browser = Browser::open(&server.url("/#workshop"));
    browser.paste(&format!("{NAIVE}\ndef my_secret():\n    pass\n"));
    browser.click("#list-only");
    browser.click("#share-list");
    browser.wait_for("#list-link", "value", |links| links.concat().contains("list="));
    let link = browser.read("#list-link", "value")[0].replace(&server.url("/"), &other.url("/"));

    browser.visit(&link);
    browser.shows("#verdict-title", &["It can be beaten"]);
    assert!(!browser.read("#source", "value")[0].contains("my_secret"));
    eventually(|| browser.has_in_view("#play-it"));
    browser.click("#play-it");
    browser.play(1);
    browser.shows("#why .reason", &["the middle is best"]);

    browser.visit(&link[..link.len() - 8]);
    browser.mentions("body", "This link is cut short");
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_missing_bracket_is_shown_at_its_rule() {
    let server = Server::start(&[]);
    let list = server.get("/rulebooks/tiny?format=python").text;
    let (above, below) = list.split_at(list.match_indices("    [").nth(4).unwrap().0);
    let browser = Browser::open(&server.url("/#workshop"));
    browser.paste(&format!("{above}{}", below.replacen('[', " ", 1)));
    browser.shows("#remarks-title", &["1 error"]);
    browser.mentions("#remark-list", &format!("Line {}:", above.lines().count() + 1));
    browser.mentions("#remark-list", "is missing before this rule");
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_list_among_code_is_judged_alone_only_when_that_is_asked() {
    let server = Server::start(&[]);
    let list = server.get("/rulebooks/tiny?format=python").text;
    let browser = Browser::open(&server.url("/#workshop"));
    browser.paste(&format!("{list}\ndef move(board):\n    return 5\n"));
    browser.shows("#verdict[data-tone=doubt] h2", &["The list alone never loses"]);
    browser.mentions("#verdict-detail", "Your code was not run");
    browser.shows("#download-python, #share-list", &[]);
    browser.click("#list-only");
    browser.shows("#verdict[data-tone=good] h2", &["The list alone never loses"]);
    browser.shows("#share-list", &["Share"]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_list_that_code_changes_is_not_proved() {
    let server = Server::start(&[]);
    let unbeatable = server.get("/rulebooks/tiny?format=python").text;
    let browser = Browser::open(&server.url("/#workshop"));
    browser.paste(&unbeatable);
    browser.shows("#verdict-title", &["It never loses"]);
    browser.paste(&format!("import random\n{unbeatable}\nrandom.shuffle(patterns)\n"));
    browser.shows("#verdict-title", &["Not proved"]);
    browser.mentions("#verdict-detail", "code changes the list");
    browser.mentions("#advice", "paste just the finished list");
    browser.shows("#tally, #repair, #list-only, #download-python, #download-text", &[]);
}
