//! "Run my code". Pyodide always comes from the npm package, never from its default URL.

use std::{
    io::ErrorKind,
    net::TcpListener,
    time::{Duration, Instant},
};

use serde_json::json;

use crate::{
    driver::Browser,
    proxy::{Mode, Proxy},
    support::{Server, eventually},
};

const PYODIDE: &str = "web/node_modules/pyodide";
const GAME: &str = include_str!("../fixtures/programs/game.py");
const TWO_BOTS: &str = "\
class First { move(board) { return board.indexOf(' ') } }
class Last { move(board) { return board.lastIndexOf(' ') } }
";
/// It never loses going first.
const CLASSIC: &str = "\
const LINES = ['012', '345', '678', '036', '147', '258', '048', '246'];
function move(board, me) {
  const free = [4, 0, 2, 6, 8, 1, 3, 5, 7].filter((cell) => board[cell] === '');
  const completes = (mark) => (cell) =>
    LINES.some((line) => [...line].every((at) => +at === cell || board[at] === mark));
  /* slip */
  return free.find(completes(me)) ?? free.find(completes(me === 'X' ? 'O' : 'X')) ?? free[0];
}
process.stdout.write(prompt('Your move?'));
";

impl Browser {
    /// Gives the title that the run ends with.
    fn run_code(&self, source: &str) -> String {
        self.start_code(source);
        self.outcome()
    }

    fn outcome(&self) -> String {
        // Python takes longer to start than the page is given for anything else.
        let deadline = Instant::now() + Duration::from_mins(3);
        while !self.read("#stop-code", "id").is_empty() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(100));
        }
        self.read("#ran-title", "innerText").concat()
    }

    fn start_code(&self, source: &str) {
        self.run("document.querySelector('#source').value = arguments[0]", &[source.into()]);
        self.click("#run-code");
    }

    fn set_field(&self, name: &str, text: &str) {
        self.run("document.querySelector('#calling').open = true", &[]);
        self.fill(&format!("#run-form [name={name}]"), text);
    }
}

fn workshop(pyodide: &str) -> (Server, Browser) {
    let server = Server::start(&["--pyodide", pyodide]);
    let browser = Browser::open_on_touch_screen(&server.url("/#workshop"), [375, 553]);
    (server, browser)
}

#[test]
#[ignore = "needs Chromium, ChromeDriver and npm's pyodide"]
fn python_behind_a_game_loop_is_proved_and_then_played() {
    let (server, browser) = workshop(PYODIDE);
    let loaded = "return performance.getEntriesByType('resource').map((it) => it.name).join()";
    assert!(!browser.run(loaded, &[]).to_string().contains("pyodide"));

    let one_bot = GAME.replace("return random.choice", "print");
    assert_eq!(browser.run_code(&one_bot), "It can be beaten");
    assert_eq!(browser.read("#ran-tally td", "innerText")[4..7], ["350", "127", "12"]);
    browser.mentions("#ran-caption", "The mistake:");
    browser.mentions("#ran-where", &server.url("/pyodide/"));
    assert!(browser.has_in_view("#ran-title"));
    browser.click("#ran-actions button");
    eventually(|| browser.address().contains("#game="));
}

#[test]
#[ignore = "needs Chromium, ChromeDriver and npm's pyodide"]
fn a_notebook_runs_with_pyodide_from_another_host() {
    let host = Server::start(&["--pyodide", PYODIDE]);
    let (_server, browser) = workshop(&host.url("/pyodide"));
    let code = ["def move(board):\n", "    return board.index(' ') if TRAINED else 0\n"];
    let cells = [json!(["TRAINED = True\n", "open('weights.bin')"]), json!(code)];
    let cells = cells.map(|source| json!({"cell_type": "code", "source": source}));
    assert_eq!(browser.run_code(&json!({ "cells": cells }).to_string()), "Not proved");
    browser.mentions("#ran-notes", "cell 1 line 2");
    browser.mentions("#ran-where", &host.url("/pyodide/"));
}

#[test]
#[ignore = "needs Chromium, ChromeDriver and npm's pyodide"]
fn the_page_says_if_pyodide_cannot_be_loaded() {
    let host = Server::start(&[]);
    let (_server, browser) = workshop(&host.url("/nowhere/"));
    assert_eq!(browser.run_code(GAME), "It could not be run");
    browser.mentions("#ran-detail", &format!("loaded from {}", host.url("/nowhere/")));
}

#[test]
#[ignore = "needs Chromium, ChromeDriver and npm's pyodide"]
fn javascript_is_stopped_and_run_again_and_a_bot_is_chosen() {
    let (_server, browser) = workshop(PYODIDE);
    browser.start_code("function move(board) { /(a+)+b/.test('a'.repeat(99)); return 0; }");
    browser.mentions("#ran-detail", "Finding out how to call it");
    browser.click("#stop-code");
    browser.shows("#ran-title", &["Stopped"]);

    browser.run_code("function move(board) {\n  let cell;\n  return board.indexOf(cell;\n}");
    browser.mentions("#ran-detail", "bot.js line 3: SyntaxError");

    assert_eq!(browser.run_code(TWO_BOTS), "Which one is your bot?");
    browser.mentions("#ran-actions button:last-child", "Last");
    browser.click("#ran-actions button:last-child");
    browser.shows("#ran-title", &["It can be beaten"]);
    browser.click("#check");
    browser.shows("#ran", &[]);
}

#[test]
#[ignore = "needs Chromium, ChromeDriver and npm's pyodide"]
fn a_function_that_was_checked_as_a_list_is_run_and_its_chance_searched() {
    let (_server, browser) = workshop(PYODIDE);
    browser.start_code("");
    browser.mentions("[role=alert]", "Paste your code");
    browser.run("document.querySelector('#source').value = arguments[0]", &[CLASSIC.into()]);
    browser.click("#calling summary");
    browser.choose("#run-form [name=seat]", "first");
    browser.click("#check");
    browser.click("#run-unread");
    assert_eq!(browser.outcome(), "It never loses going first");

    let slip = "if (free.length === 5 && Math.floor(Math.random() * 99) === 98) return free[4];";
    assert_eq!(browser.run_code(&CLASSIC.replace("/* slip */", slip)), "It can be beaten");
}

#[test]
#[ignore = "needs Chromium, ChromeDriver and npm's pyodide"]
fn code_that_overruns_is_passed_over_and_proves_no_loss() {
    let (_server, browser) = workshop(PYODIDE);
    browser.set_field("call", "move(board)");
    browser.set_field("seconds", "2");
    let source = "const stall = () => /(a+)+b/.test('a'.repeat(99));
        stall();
        function move(board) { if (board.join('') === 'XO     X ') stall(); return board.indexOf(' '); }";
    assert_eq!(browser.run_code(source), "Not proved");
    browser.mentions("#ran-notes", "bot.js line 2: it ran for more than 2 s");
    browser.mentions("#ran-notes", "It gave no answer in 2 s.");

    browser.press("#examples", "classic");
    browser.wait_for("#run-form [name=call]", "value", |found| found == [""]);
}

#[test]
#[ignore = "needs Chromium, ChromeDriver and npm's pyodide"]
fn code_reaches_neither_the_pages_storage_nor_the_network() {
    let (server, browser) = workshop(PYODIDE);
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let other = format!("http://{}/", listener.local_addr().unwrap());
    // The adapter stands in for some of the globals, so the real ones come from their prototype.
    let source = format!(
        "const real = (name) => Reflect.get(WorkerGlobalScope.prototype, name, globalThis);
        const attempts = {{
          storage: () => real('indexedDB').open('tictactell'),
          server: () => real('fetch').call(globalThis, '{server}', {{ mode: 'no-cors' }}),
          other: () => real('fetch').call(globalThis, '{other}', {{ mode: 'no-cors' }}),
          request: () => {{ const it = new XMLHttpRequest(); it.open('GET', '{other}', false); it.send(); }},
          socket: () => new Promise((onopen, onerror) =>
            Object.assign(new WebSocket('{other}'), {{ onopen, onerror }})),
          script: new Function('return import(\"{script}\")'),
          arithmetic: () => 1 + 1,
        }};
        async function allowed() {{
          const names = [];
          for (const name in attempts) try {{ await attempts[name](); names.push(name); }} catch {{}}
          throw new Error(`origin ${{real('origin')}} allows [${{names}}]`);
        }}",
        server = server.url("/health"),
        script = server.url("/js/ui/words.js"),
    );
    browser.set_field("call", "allowed()");
    assert_eq!(browser.run_code(&source), "It could not be run");
    browser.mentions("#ran-detail", "origin null allows [arithmetic]");
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
#[ignore = "needs Chromium, ChromeDriver and npm's pyodide"]
fn nothing_runs_behind_a_proxy_that_drops_the_policy() {
    let server = Server::start(&["--pyodide", PYODIDE]);
    let proxy = Proxy::before(server.port);
    proxy.set(Mode::DroppingPolicies);
    let browser = Browser::open(&format!("{}#workshop", proxy.url));
    assert_eq!(browser.run_code(TWO_BOTS), "It could not be run");
    browser.mentions("#ran-detail", "no content security policy");
}
