use pattern::{Boards, Pattern, Rulebook, format::write};

use super::{
    lists::{built_in, list, rows},
    oracle::{PlainGame, never_falls_back, never_loses},
    repair::assert_words_are_true,
};
use crate::{RewriteError, SearchEffort, shrink};

const BRIEF: SearchEffort = SearchEffort { seed: 1, steps: 5_000 };

/// Shrinks, and checks what holds of every result.
fn shrunk(rulebook: &Rulebook, effort: SearchEffort) -> Rulebook {
    let short = shrink(rulebook, &built_in("tiny"), effort, &mut |at| assert!(at.done <= at.total))
        .unwrap();
    assert!(never_loses(&short));
    let is_reworded = |&index: &usize| !rulebook.rules().contains(&short.rules()[index]);
    let reworded: Vec<usize> = (0..short.rules().len()).filter(is_reworded).collect();
    assert_words_are_true(&short, &reworded);
    short
}

#[test]
fn tiny_is_what_the_command_at_its_top_writes() {
    let file = include_str!("../../../../patterns/tiny.txt");
    let (_, flags) = file.split_once("tictactell shrink patterns/classic.txt ").unwrap();
    let words: Vec<&str> = flags.lines().next().unwrap().split(' ').collect();
    let ["--seed", seed, "--steps", steps] = words[..] else { panic!("{words:?}") };
    let effort = SearchEffort { seed: seed.parse().unwrap(), steps: steps.parse().unwrap() };
    let (tiny, made) = (built_in("tiny"), shrunk(&built_in("classic"), effort));
    assert_eq!(write::text(&tiny), write::text(&made));
    assert!(tiny.rules().len() <= 20 && never_falls_back(&tiny));
    assert!(tiny.rules().iter().all(|rule| matches!(rule.pattern, Pattern::Grid(_))));
}

#[test]
fn a_list_that_cannot_be_bettered_comes_back_as_it_was() {
    let tiny = built_in("tiny");
    assert_eq!(shrunk(&tiny, BRIEF).rules(), tiny.rules());
}

#[test]
fn line_and_symmetric_rules_are_dropped_but_never_spelt_out() {
    let perfect = built_in("perfect");
    let short = shrunk(&perfect, BRIEF);
    assert!(short.rules().len() < perfect.rules().len() && never_falls_back(&short));
}

#[test]
fn a_table_of_whole_boards_becomes_a_short_list() {
    let row = |game: PlainGame| {
        let letter = |cell: Option<_>| match cell {
            Some(mark) if mark == game.turn() => 'X',
            Some(_) => 'O',
            None => '_',
        };
        let best = game.free().find(|&cell| game.value_of(cell) == game.value()).unwrap();
        format!("{} {}\n", rows(&game.0.map(letter)), best + 1)
    };
    let table = list(&PlainGame::all().into_iter().map(row).collect::<String>());
    let short = shrunk(&table, SearchEffort { steps: 20_000, ..BRIEF });
    assert!(short.rules().len() <= 25, "{}", short.rules().len());
}

#[test]
fn a_list_that_loses_is_repaired_first_even_with_no_steps() {
    let short = shrunk(&list("XXX ... ... 1"), SearchEffort { steps: 0, ..BRIEF });
    assert!(short.rules().len() <= 20 && short.rules().iter().all(|rule| !rule.added));
}

#[test]
fn other_boards_are_refused() {
    let mut five = list("line XXXX*");
    five.boards = Boards::Connect(5);
    assert_eq!(
        shrink(&five, &built_in("tiny"), BRIEF, &mut |_| {}).unwrap_err(),
        RewriteError::OtherBoards(five.boards)
    );
}
