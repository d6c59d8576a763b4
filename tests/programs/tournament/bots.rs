//! Python and JavaScript files, under `--call`.

use super::{FIRST_FREE, Hall, assert_forfeits, assert_played_out};

#[test]
#[ignore = "needs Python and Node"]
fn the_call_sees_the_board_the_marks_the_moves_and_the_time() {
    let python = "board = 'mine'
def pick(rows, me, other, size, moves, time_left):
    assert (board, size, len(rows), time_left, me + other) == ('mine', 7, 5, 30, 0)
    assert me == seat == (1 if len(moves) % 2 else -1)
    assert [rows[r - 1][c - 1] for r, c in moves] == [(-1, 1)[n % 2] for n in range(len(moves))]
    return sum(rows, []).index(0) + 1
";
    let javascript = "const board = 'mine';
function pick(rows, me, other, size, moves, time) {
  const isRight = board === 'mine' && size === 7 && time === 30 && me === seat && me === -other;
  if (!isRight || moves.some(([r, c], n) => rows[r - 1][c - 1] !== [-1, 1][n % 2])) throw 'wrong';
  const at = rows.flat().indexOf(0);
  return { row: Math.floor(at / 7) + 1, col: (at % 7) + 1 };
}";
    let hall = Hall::with(&[("ann.py", python), ("bo.js", javascript)]);
    let games = hall.games(
        "ann.py bo.js --variant 7,5,4 --games 4 --x=-1 --o 1 --blank 0 --base 1 --setup 'seat = me' \
         --call 'pick(rows, me, other, size, moves, time_left)'",
    );
    assert_played_out(&games);
    assert_eq!(games[0]["moves"], games[1]["moves"]);
}

#[test]
#[ignore = "needs Python"]
fn a_bot_may_always_have_one_mark_and_mark_its_move_on_a_global() {
    let bot = "def move():\n    assert board.count('b') <= board.count('w')\n    board[board.index(' ')] = 'b'
while True:\n    try: move(int(input()))\n    except: pass\n";
    let hall = Hall::with(&[("bot.py", bot)]);
    let flags = "--variant tictactoe --against perfect --computer b --opponent w --call 'move()'";
    assert_played_out(&hall.games(&format!("bot.py {flags}")));
}

#[test]
#[ignore = "needs Python and Node"]
fn each_failure_names_its_line_and_costs_only_its_games() {
    let hall = Hall::with(&[
        ("class/ann/bot.py", FIRST_FREE),
        ("class/bo/bot.py", "import no_such_package\ndef pick(rows):\n    return rows[99]\n"),
        ("class/cy/bot.py", "from time import sleep\nsleep(60)\ndef pick(rows):\n    sleep(60)\n"),
        ("class/di/bot.py", "def pick(rows)\n"),
        ("class/ed/bot.py", "def pick(rows):\n    return 3, 15\n"),
        ("class/flo/bot.js", "function pick(rows) {\n  return rows.no.such;\n}"),
        ("class/gus/essay.pdf", ""),
    ]);
    let games = hall.games("class --call 'pick(rows)' --against level8 --move-time 2s --out out");
    assert_played_out(&games[..2]);
    assert_forfeits(&games, "bo", "crash", "bot.py line 3: IndexError");
    assert_forfeits(&games, "bo", "crash", "As it loaded, bot.py line 1: ModuleNotFoundError");
    assert_forfeits(&games, "cy", "timeout", "It was at bot.py line 4.");
    assert_forfeits(&games, "di", "crash", "bot.py line 1: SyntaxError");
    assert_forfeits(&games, "ed", "illegal_move", "row 3 and column 15, counting from 0");
    assert_forfeits(&games, "flo", "crash", "bot.js line 2: TypeError");
    assert_forfeits(&games, "gus", "crash", "There is only: essay.pdf");
    let feedback = hall.read("out/feedback/bo.txt");
    assert!(
        feedback.contains("crashed, and so forfeited 2 of 2 games") && feedback.contains("15 . .")
    );
    hall.refuses(
        "class/ann --call 'pick(rows' --against random",
        "`--call` or `--setup` cannot be read",
    );
}

#[test]
#[ignore = "needs Python and Node"]
fn a_seed_gives_the_same_games_to_bots_that_draw() {
    let python = "import random\nrandom.seed()\nown = random.Random()
def pick(board):
    return random.choice(own.sample([at for at, it in enumerate(board) if it == ' '] * 2, 2))\n";
    let javascript = "const pick = (board) => { const free = [...board.keys()].filter((at) => board[at] === ' ');
        return free[Math.floor(Math.random() * free.length)]; };";
    let hall = Hall::with(&[("ann.py", python), ("bo.js", javascript)]);
    let games = |flags| {
        hall.games(&format!(
            "ann.py bo.js --call 'pick(board)' --variant 5,5,4 --games 4 --openings none {flags}"
        ))
    };
    let first = games("--jobs 1");
    assert_played_out(&first);
    assert_eq!(first, games("--jobs 3"));
    assert_ne!(first[0]["moves"], first[2]["moves"]);
    assert_ne!(first, games("--seed 1"));
}

#[test]
#[ignore = "needs Python"]
fn a_bot_has_no_processor_on_its_opponents_time_nor_its_opponents_file() {
    let ponderer = format!(
        "import os, threading, time
def spin():
    while True: pass
threading.Thread(target=spin, daemon=True).start()
used = None
{FIRST_FREE}
def move(rows):
    global used
    assert not os.path.exists('bo.py')
    assert used is None or time.process_time() - used < 0.1
    used = time.process_time()
    return pick(rows)
"
    );
    let thinker = format!(
        "import time\n{FIRST_FREE}def move(rows):\n    time.sleep(0.6)\n    return pick(rows)"
    );
    let hall = Hall::with(&[("ann.py", &ponderer), ("bo.py", &thinker)]);
    assert_played_out(
        &hall.games("ann.py bo.py --call 'move(rows)' --variant tictactoe --openings none"),
    );
}

#[test]
#[ignore = "needs Python"]
fn a_statement_that_never_ends_is_passed_over_and_a_changed_helper_is_noticed() {
    let hall = Hall::with(&[
        ("bot.py", "from helper import pick\nwhile True: pass\n"),
        ("helper.py", FIRST_FREE),
    ]);
    let line =
        "bot.py --call 'pick(rows)' --against random --variant tictactoe --timeout 3 --out out";
    assert_played_out(&hall.games(line));
    hall.write("other.py", "");
    hall.run(line, 0);
    hall.write("helper.py", &format!("{FIRST_FREE}\n"));
    hall.refuses(line, "the entrant bot has changed");
}
