//! A file is loaded as it would be run, but for its game loop.

use serde_json::json;

use crate::bot::Bot;

const PYTHON: &str = "
def move(board, me):
    return best_cells(board, me)[0] if ready else board.index(' ')
ready = False
";
const JAVASCRIPT: &str = "
const move = (board, me) => ready ? bestCells(board, me)[0] : board.indexOf(' ');
let ready = false;
";

/// Each plays perfectly only once `ready` is set.
fn python(then: &str) -> Bot {
    Bot::python(&format!("{PYTHON}{then}"))
}

fn javascript(then: &str) -> Bot {
    Bot::javascript(&format!("{JAVASCRIPT}{then}"))
}

#[test]
#[ignore = "needs python3 and node"]
fn only_board_replaces_a_global() {
    Bot::python(
        "board, rows = None, 3
def other(mark): return 'XO'[mark == 'X']
def pick(me, them):
    assert rows == 3 and other(me) == them
    return best_cells(board, me)[0]",
    )
    .call("pick(me, other)")
    .is("unbeatable");
    Bot::javascript(
        "const board = null, rows = 3, other = (mark) => mark === 'X' ? 'O' : 'X';
        const pick = (me, them) => rows === 3 && other(me) === them && bestCells(board, me)[0];",
    )
    .call("pick(me, other)")
    .is("unbeatable");
}

#[test]
#[ignore = "needs python3 and node"]
fn a_function_named_board_stays_and_what_the_call_assigns_is_global() {
    let call = "rows = rows; pick(me)";
    Bot::python(
        "\ndef board(): return sum(rows, [])\ndef pick(me): return best_cells(board(), me)[0]",
    )
    .call(call)
    .is("unbeatable");
    Bot::javascript(
        "let rows; function board() { return rows.flat() }
        function pick(me) { return bestCells(board(), me)[0] }",
    )
    .call(call)
    .is("unbeatable");
}

#[test]
#[ignore = "needs python3 and node"]
fn a_bot_may_train_for_three_seconds() {
    python("import time\nend = time.time() + 3\nwhile not ready: ready = time.time() > end")
        .is("unbeatable");
    javascript("const end = Date.now() + 3000; while (!ready) ready = Date.now() > end;")
        .is("unbeatable");
}

#[test]
#[ignore = "needs python3 and node"]
fn a_game_loop_is_abandoned_and_casts_no_doubt() {
    let loops = "import pygame, sys, time
while True:
    try: input()
    except: pass
while True: pygame.display.flip()
while True: time.sleep(1)
sys.exit()
";
    python(loops).is("beatable");
    python(&format!("{loops}ready = True")).is("unbeatable");
    let loops = "while (true) { try { prompt() } catch {} }
        while (true) document.body.append('x');
        while (true) await new Promise((wake) => setTimeout(wake, 1000));
        process.exit();";
    javascript(loops).is("beatable");
    javascript(&format!("{loops} ready = true")).is("unbeatable");
}

#[test]
#[ignore = "needs python3 and node"]
fn a_loss_after_a_failed_statement_is_not_proved_and_each_report_names_it() {
    for (bot, place) in [
        (python("ready = open('weights.bin')"), "bot.py line 5"),
        (javascript("ready = require('fs').readFileSync('weights.bin')"), "bot.js line 4"),
    ] {
        assert_eq!(bot.is("not_proved")["certain"], false);
        for command in [&["check"][..], &["check", "--json"], &["distil"]] {
            let said = bot.said(command);
            assert!(said.contains(place) && said.contains("weights.bin"), "{said}");
        }
    }
    python("ready = True\n1 / 0").is_with("unbeatable", "ZeroDivisionError");
}

#[test]
#[ignore = "needs python3 and node"]
fn a_statement_that_overruns_is_named_and_the_rest_still_load() {
    for bot in [python("while True: pass"), javascript("for (;;);")] {
        bot.flags(&["--seat=first", "--timeout=3"]).is_with("not_proved", "more than 3 s");
    }
}

#[test]
#[ignore = "needs node"]
fn a_module_has_live_bindings_and_may_await() {
    let source = "import { bestCells } from './best.js';
        import { ready, train } from './model.mjs';
        await train();
        export function move(board, me) { return ready ? bestCells(board, me)[0] : board.indexOf(' ') }";
    let model = "export let ready = false;
        export async function train() { await new Promise((wake) => setTimeout(wake, 9)); ready = true }";
    Bot::new("bot.mjs", source).beside("model.mjs", model).is("unbeatable");
}

#[test]
#[ignore = "needs python3"]
fn a_notebook_runs_what_it_times_and_imports_what_it_writes() {
    let cells = [
        "!pip install best\n%matplotlib inline",
        "%%writefile model.py\nfrom best import best_cells",
        "%%time\nfrom model import best_cells",
        PYTHON,
        "%time ready = True",
    ];
    Bot::notebook(&cells).is("unbeatable");
    Bot::notebook(&[&cells[..4], &["ready = (True"]].concat()).is_with("not_proved", "cell 5");
}

#[test]
#[ignore = "needs python3"]
fn a_notebook_is_not_too_large_for_its_plots() {
    let source = format!("from best import best_cells{PYTHON}ready = True");
    let plot = json!({"output_type": "display_data", "data": {"image/png": "A".repeat(5 << 20)}});
    let notebook = json!({"cells": [{"cell_type": "code", "source": source, "outputs": [plot]}]});
    Bot::new("bot.ipynb", &notebook.to_string()).is("unbeatable");
}

#[test]
#[ignore = "needs python3 and node"]
fn a_syntax_error_is_named_at_its_line() {
    python("def broken(:").is_with("unreadable", "bot.py line 5");
    javascript("function broken() {\n  return 1 +;\n}").is_with("unreadable", "bot.js line 5");
}
