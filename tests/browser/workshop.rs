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
fn options_outlast_a_file_and_a_reload_in_plain_sight_and_shape_the_download() {
    let server = Server::start(&[]);
    let browser = Browser::open(&server.url("/#workshop"));
    browser.click("#notation summary");
    browser.fill("#options [name=computer]", "O");
    browser.drop_file(b"[['_','O','O', '.','.','.', '.','.','.', 0]]");
    browser.mentions("#read-as", "“O” as the computer");
    browser.reload();
    browser.mentions("#read-as", "“O” as the computer");
    assert_eq!(browser.read("#options [name=computer]", "value"), ["O"]);

    browser.click("#repair");
    browser.shows("#verdict-title", &["It never loses"]);
    browser.click("#download-python");
    let python: String = browser.downloaded("patterns.py").split_whitespace().collect();
    assert!(python.contains("['_','O','O','.','.','.','.','.','.',0]"), "{python}");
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
    browser.shows("#tally, #repair", &[]);
}
