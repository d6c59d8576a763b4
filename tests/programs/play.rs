//! A bot is judged as it would play: with its own memory, its own luck and its own marks.

use crate::{bot::Bot, support};

/// Each plays perfectly unless `slips` holds.
fn python(top: &str, slips: &str) -> Bot {
    Bot::python(&format!(
        "import random\n{top}\ndef move(board, me):
    return board.index(' ') if {slips} else best_cells(board, me)[0]"
    ))
}

fn javascript(top: &str, slips: &str) -> Bot {
    Bot::javascript(&format!(
        "{top}\nconst move = (board, me) => {slips} ? board.indexOf(' ') : bestCells(board, me)[0];"
    ))
}

#[test]
#[ignore = "needs python3 and node"]
fn a_bot_that_counts_its_turns_starts_each_game_afresh() {
    for (turns, verdict) in [(5, "unbeatable"), (1, "beatable")] {
        python("seen = []", &format!("seen.append(1) or len(seen) > {turns}")).is(verdict);
        python("turns = iter(range(1, 10**9))", &format!("next(turns) > {turns}")).is(verdict);
        javascript("let turns = 0;", &format!("++turns > {turns}")).is(verdict);
        let closure = "const turn = ((count) => () => ++count)(0);";
        javascript(closure, &format!("turn() > {turns}")).is(verdict);
    }
}

#[test]
#[ignore = "needs python3 and node"]
fn a_random_tie_break_is_proved() {
    let python = |body| Bot::python(&format!("import random\ndef move(board, me):\n    {body}"));
    let javascript = |body| {
        Bot::javascript(&format!(
            "function move(board, me) {{ const cells = bestCells(board, me); {body} }}"
        ))
    };
    for bot in [
        python("return random.choice(best_cells(board, me))"),
        python("cells = best_cells(board, me)[:4]; random.shuffle(cells); return cells[0]"),
        python(
            "while (cell := random.randint(0, 8)) not in best_cells(board, me): pass\n    return cell",
        ),
        javascript("return cells[Math.floor(Math.random() * cells.length)]"),
    ] {
        assert_eq!(bot.is("unbeatable")["program"]["proved"], true);
    }
}

#[test]
#[ignore = "needs python3 and node"]
fn a_blunder_once_in_ten_thousand_moves_is_found() {
    python("", "random.random() < 0.0001").is("beatable");
    python("", "random.random() > 0.9999").is("beatable");
    python("", "'X' not in board and random.randint(1, 10_000) == 77 and 1 / 0").is("beatable");
    javascript("", "Math.random() < 0.0001").is("beatable");
    javascript("", "!board.includes('X') && Math.floor(Math.random() * 1e4) === 77 && null.x")
        .is("beatable");
}

#[test]
#[ignore = "needs python3 and node"]
fn a_draw_as_the_file_loads_is_searched() {
    python("mood = random.randrange(20)", "mood == 13").is("beatable");
    javascript("const mood = Math.floor(Math.random() * 20);", "mood === 13").is("beatable");
}

#[test]
#[ignore = "needs python3 and node"]
fn a_fraction_is_never_exhausted() {
    python("", "random.random() > 1").is("no_loss_found");
    javascript("", "Math.random() > 1").is("no_loss_found");
}

#[test]
#[ignore = "needs python3"]
fn the_order_of_a_set_is_chance() {
    for word in ["good", "poor"] {
        python("", &format!("{{'good', 'poor'}}.pop() == '{word}'")).is("beatable");
    }
    python("", "next(iter({2, 1})) == 2").is("unbeatable");
}

#[test]
#[ignore = "needs python3 and node"]
fn a_bot_that_is_shown_the_wrong_blank_is_unreadable_and_not_beatable() {
    let python = "\ndef move(board, me):
    return best_cells([cell or ' ' for cell in board], me)[0] if '' in board else 0";
    let javascript = "const move = (board, me) =>
        board.includes('') ? bestCells(board.map((cell) => cell || ' '), me)[0] : 0;";
    for bot in [Bot::python(python), Bot::javascript(javascript)] {
        bot.is_with("unreadable", "--blank=");
        bot.flags(&["--blank="]).is("unbeatable");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_program_is_judged_by_its_play_and_not_by_its_perfect_list() {
    let list = support::run(&["repair", "tiny", "--format", "python"], b"").stdout;
    let list = String::from_utf8(list).unwrap();
    let follows = |order| {
        let play = format!(
            "
def move(board):
    for pattern in {order}:
        if all(sign in ('.', cell) for sign, cell in zip(pattern, board)):
            return pattern[9]"
        );
        Bot::new("bot.py", &format!("{list}{play}")).call("auto").flags(&[])
    };
    follows("patterns").is("unbeatable");
    follows("patterns")
        .call("move(board)")
        .flags(&["--blank=_"])
        .is_with("unreadable", "--computer=X");
    follows("reversed(patterns)").is("beatable");
    let unused = "\ndef move(board): return board.index('_') + 1";
    Bot::new("bot.py", &format!("{list}{unused}")).call("auto").is("beatable");
}
