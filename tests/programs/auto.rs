//! `--call auto`.

use crate::bot::Bot;

/// A search with no table and no pruning. `MARK` is what it plays.
const MINIMAX: &str = "
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
def minimax(board, mark, depth):
    for a, b, c in LINES:
        if board[a] == board[b] == board[c] != '-':
            return (1 if board[a] == 'o' else -1), None
    results = []
    for cell in range(9):
        if board[cell] == '-' and depth:
            board[cell] = mark
            results.append((minimax(board, 'x' if mark == 'o' else 'o', depth - 1)[0], cell))
            board[cell] = '-'
    return (max if mark == 'o' else min)(results, default=(0, None))
";

fn python(source: &str) -> Bot {
    Bot::python(&format!("import random\n{source}")).call("auto")
}

fn javascript(source: &str) -> Bot {
    Bot::javascript(source).call("auto")
}

#[test]
#[ignore = "needs python3"]
fn a_naive_minimax_is_proved_and_the_report_says_how_to_ask_again() {
    let bot = Bot::new("bot.py", MINIMAX).call("auto").flags(&[]);
    let found = bot.is("unbeatable");
    let flags = found["program"]["flags"].as_array().unwrap();
    let flags: Vec<_> = flags.iter().map(|flag| flag.as_str().unwrap()).collect();
    let again = bot.call(found["program"]["call"].as_str().unwrap()).flags(&flags);
    assert_eq!(again.is("unbeatable"), found);
}

#[test]
#[ignore = "needs python3"]
fn it_passes_the_depth_that_the_game_passes() {
    let game = format!("{MINIMAX}while True: minimax(list(input()), 'o', 2)");
    Bot::new("bot.py", &game).call("auto").flags(&[]).is("beatable");
}

#[test]
#[ignore = "needs python3 and node"]
fn a_helper_is_not_the_bot() {
    python(
        "def best(board, me): return best_cells(board, me)[0]
def move(board, me): return best(board, me) if random.randrange(9) else board.index(' ')",
    )
    .is_with("beatable", "move(board, me)");
    javascript(
        "const best = (board, me) => bestCells(board, me)[0];
        const move = (board, me) => Math.random() < 0.9 ? best(board, me) : board.indexOf(' ');",
    )
    .is_with("beatable", "move(board, me)");
}

#[test]
#[ignore = "needs python3 and node"]
fn a_helper_does_not_stand_in_for_a_random_bot_that_cannot_be_called() {
    python(
        "def best(board, me): return best_cells(board, me)[0]
def ai_turn(window): window.play(best(window.read(), 'O') if random.random() < 0.5 else 0)",
    )
    .is_with("unreadable", "`ai_turn` may be the bot");
    javascript(
        "const best = (board, me) => bestCells(board, me)[0];
        function aiTurn(page) { page.play(Math.random() < 0.5 ? best(page.read(), 'O') : 0) }",
    )
    .is_with("unreadable", "`aiTurn` may be the bot");
}

#[test]
#[ignore = "needs python3 and node"]
fn several_bots_are_listed_with_their_calls() {
    for bot in [
        python(
            "def hard(board, me): return best_cells(board, me)[0]
def easy(board): return board.index(' ')",
        ),
        javascript(
            "const hard = (board, me) => bestCells(board, me)[0];
            const easy = (board) => board.indexOf(' ');",
        ),
    ] {
        bot.is("ambiguous");
        let said = bot.said(&["check"]);
        assert!(said.contains("'hard(board, me)'") && said.contains("'easy(board)'"), "{said}");
    }
}

#[test]
#[ignore = "needs python3 and node"]
fn a_game_that_tosses_for_its_marks_is_told_which_are_its_own() {
    python(
        "class Game:
    def __init__(self):
        self.board, self.moves = [' '] * 9, 0
        self.ai = random.choice('XO')
    def play(self, cell): self.moves += 1
    def choose(self):
        return best_cells(self.board, self.ai)[0] if self.moves else self.board.index(' ')",
    )
    .flags(&[])
    .is("unbeatable");
    javascript(
        "class Game {
            constructor() { this.board = Array(9).fill(' '); this.ai = 'XO'[~~(Math.random() * 2)] }
            choose() { return bestCells(this.board, this.ai)[0] }
        }",
    )
    .is("unbeatable");
}

#[test]
#[ignore = "needs python3 and node"]
fn a_game_is_started_if_the_bot_needs_what_that_sets() {
    python(
        "def new_game():
    global pick
    pick = min
    input()
def move(board, me): return pick(best_cells(board, me))",
    )
    .is_with("unbeatable", "--setup=new_game()");
    javascript(
        "let pick; function newGame() { pick = Math.min; prompt() }
        const move = (board, me) => pick(...bestCells(board, me));",
    )
    .is_with("unbeatable", "--setup=newGame()");
}

#[test]
#[ignore = "needs python3 and node"]
fn its_own_wrong_guess_is_no_loss() {
    python(
        "skill = 0
def choose(): global skill; skill = int(input())
def move(board, me): return best_cells(board, me)[0] if skill else board.index(' ')",
    )
    .is_with("not_proved", "`skill`");
    javascript(
        "let skill = 0; function choose() { skill = prompt() }
        const move = (board, me) => skill ? bestCells(board, me)[0] : board.indexOf(' ');",
    )
    .is_with("not_proved", "`skill`");
}

#[test]
#[ignore = "needs python3 and node"]
fn a_move_is_read_before_the_board_is_cleared_for_the_next_game() {
    python(
        "from tkinter import messagebox
grid = [' '] * 9
def move(me):
    grid[best_cells(grid, me)[0]] = me
    if grid.count(me) > 2:
        messagebox.showinfo('Well played')
        grid[:] = [' '] * 9",
    )
    .is("unbeatable");
    javascript(
        "const grid = Array(9).fill(' ');
        function move(me) {
            grid[bestCells(grid, me)[0]] = me;
            if (grid.filter((it) => it === me).length > 2) { alert('Well played'); grid.fill(' ') }
        }",
    )
    .is("unbeatable");
}

#[test]
#[ignore = "needs python3"]
fn it_passes_the_files_own_form_of_board_and_stands_in_for_buttons_not_yet_made() {
    python(
        "squares, buttons = dict.fromkeys('123456789', ' '), []
def move(board, me):
    key = str(best_cells([board[key] for key in '123456789'], me)[0] + 1)
    buttons[int(key)].config(text=me)
    return key",
    )
    .is("unbeatable");
}

#[test]
#[ignore = "needs node"]
fn a_script_is_run_with_those_that_share_its_globals() {
    let bot = |last| {
        let source = format!(
            "function aiMove() {{
                const cell = min(best(grid.flat(), ai));
                {last}
                return {{ x: cell % 3, y: floor(cell / 3) }};
            }}"
        );
        let sketch = "const best = require('./best.js').bestCells;
            let ai = 'X', grid = [0, 1, 2].map(() => [' ', ' ', ' ']);
            function setup() { createCanvas(400, 400) }";
        Bot::new("ai.js", &source).beside("sketch.js", sketch).beside("old.js", "let ai, aiMove;")
    };
    bot("").call("auto").is("unbeatable");
    bot("null.x;").call("grid = rows; aiMove()").is_with("unreadable", "ai.js line 3");
}

#[test]
#[ignore = "needs node"]
fn a_page_may_be_its_own_board() {
    javascript(
        "const cells = document.querySelectorAll('td');
        function computerTurn() {
            const cell = cells[bestCells([...cells].map((it) => it.textContent || ' '), 'X')[0]];
            cell.textContent = 'X';
            cell.classList.add('taken');
        }",
    )
    .flags(&["--seat=first", "--blank="])
    .is("unbeatable");
}

#[test]
#[ignore = "needs python3 and node"]
fn a_failed_import_or_a_touchy_global_stops_nothing() {
    python(
        "class Request:
    def __getattribute__(self, name): raise RuntimeError('outside a request')
request = Request()
def move(board, me): return best_cells(board, me)[0]",
    )
    .is("unbeatable");
    let source = "import React from 'no-such-package';
        import { bestCells } from './best.js';
        export default function move(board, me) { return bestCells(board, me)[0] }";
    Bot::new("bot.js", source).call("auto").is("unbeatable");
}

#[test]
#[ignore = "needs python3"]
fn a_search_is_not_spared_calls_whose_board_is_hidden_in_a_closure() {
    let source = "
def move(board, me):
    path = []
    def enter(cell): path.append(cell)
    def leave(): path.pop()
    def is_best(): return path[0] in best_cells(board, me)
    def search(depth): return search(depth - 1) if depth else is_best()
    for cell in range(9):
        enter(cell)
        if search(1): return cell
        leave()";
    Bot::python(source).is("unbeatable");
}
