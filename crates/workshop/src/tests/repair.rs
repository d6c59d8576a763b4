use pattern::{
    Boards, Pattern, Rule, Rulebook,
    format::{self, write},
};
use proptest::prelude::*;

use super::{
    lists::{any_rules, built_in, list},
    oracle::{PlainGame, never_loses},
};
use crate::{
    RewriteError,
    repair::{repair, repair_within},
    wording::without,
};

/// Enough to find a repair, if not the shortest.
const HASTY: u64 = 1;

fn added(rulebook: &Rulebook) -> Vec<usize> {
    (0..rulebook.rules().len()).filter(|&index| rulebook.rules()[index].added).collect()
}

fn assert_repairs(original: &Rulebook, repaired: &Rulebook) {
    assert!(never_loses(repaired));
    assert!(repaired.rules().iter().filter(|rule| !rule.added).eq(original.rules()));
    assert!(added(repaired).len() <= built_in("tiny").rules().len());
    for index in added(repaired) {
        assert!(matches!(repaired.rules()[index].pattern, Pattern::Grid(_)));
    }
}

/// Wherever the rule decides, its name holds, and so does what its reason says of the board.
pub fn assert_words_are_true(rulebook: &Rulebook, indices: &[usize]) {
    for game in PlainGame::all() {
        let (rule, cells) = game.ask(rulebook);
        let Some(index) = rule.filter(|index| indices.contains(index)) else { continue };
        let Rule { name, reason, .. } = &rulebook.rules()[index];
        assert!(cells.iter().all(|&cell| is_true(name, game, cell)), "{name} in {game:?}");
        let Some((taken, conditions)) = reason.split_once(" when ") else { continue };
        assert!(cells_named(taken).eq(cells), "{reason}");
        for clause in conditions.split(", and ") {
            let holder = [("{computer}", game.turn()), ("{opponent}", game.turn().other())];
            let holder = holder.into_iter().find(|(who, _)| clause.starts_with(who));
            let holder = holder.map(|(_, mark)| mark);
            assert!(cells_named(clause).all(|cell| game.0[cell] == holder), "{reason}");
        }
    }
    for &index in indices {
        if rulebook.rules()[index].reason.contains("could be beaten") {
            assert!(!never_loses(&without(rulebook, index)));
        }
    }
}

fn cells_named(text: &str) -> impl Iterator<Item = usize> {
    let names = "top left,top side,top right,left side,centre,right side,bottom left,bottom side,bottom right";
    (0..).zip(names.split(',')).filter(|(_, name)| text.contains(name)).map(|(cell, _)| cell)
}

fn is_true(name: &str, game: PlainGame, cell: usize) -> bool {
    let (me, them) = (game.turn(), game.turn().other());
    let begun_by = |mark| {
        let is_begun = |line: &Vec<usize>| {
            let pair = [game.0[line[0]], game.0[line[1]]];
            pair.contains(&Some(mark)) && pair.contains(&None)
        };
        PlainGame::lines_through(cell).filter(is_begun).count()
    };
    let is_corner = [0, 2, 6, 8].contains(&cell);
    match name {
        "win" => game.threats(me).contains(&cell),
        "block" => game.threats(them).contains(&cell),
        "fork" => begun_by(me) > 1,
        "block-fork" => begun_by(them) > 1,
        "threat" => begun_by(me) > 0,
        "spoil" => begun_by(them) > 0,
        "centre" => cell == 4,
        "opposite-corner" => is_corner && game.0[8 - cell] == Some(them),
        "corner" => is_corner,
        "side" => cell % 2 == 1,
        _ => name == "free-cell",
    }
}

#[test]
fn classic_needs_two_rules_and_they_come_after_its_wins_and_blocks() {
    let classic = built_in("classic");
    let repaired =
        repair(&classic, &built_in("tiny"), &mut |at| assert!(at.done <= at.total)).unwrap();
    assert_repairs(&classic, &repaired);
    let added = added(&repaired);
    assert!(added.len() == 2 && added[0] >= 48, "{added:?}");
    assert_words_are_true(&repaired, &added);
    assert!(repaired.about.unwrap().starts_with("Repaired so that it never loses."));
}

#[test]
fn a_list_that_is_barely_begun_needs_at_most_17() {
    let begun = list("XX_ ... ... 3\n... .X. _.O 7");
    let repaired = repair(&begun, &built_in("tiny"), &mut |_| {}).unwrap();
    assert_repairs(&begun, &repaired);
    assert!(added(&repaired).len() <= 17);
    let saved = format::strict(&write::text(&repaired)).unwrap();
    assert_eq!(saved.rules(), write::renumbered(&repaired).rules());
}

#[test]
fn an_unbeatable_list_comes_back_as_it_was() {
    let perfect = built_in("perfect");
    let repaired = repair(&perfect, &built_in("tiny"), &mut |_| {}).unwrap();
    assert_eq!((repaired.rules(), &repaired.about), (perfect.rules(), &perfect.about));
}

#[test]
fn a_first_rule_that_takes_every_move_is_overruled_even_with_no_time_to_search() {
    for (work, rulebook) in
        [(0, list("line *\nline OO*")), (HASTY, built_in("random").as_ref().clone())]
    {
        assert_repairs(
            &rulebook,
            &repair_within(work, &rulebook, &built_in("tiny"), &mut |_| {}).unwrap(),
        );
    }
}

#[test]
fn a_repair_may_fill_a_rulebook_but_not_overfill_it() {
    let classic = built_in("classic");
    let padded =
        |count| classic.with_rules(classic.rules().iter().cycle().take(count).cloned().collect());
    let repair = |count| repair_within(3_000_000, &padded(count), &built_in("tiny"), &mut |_| {});
    assert_eq!(repair(9_998).unwrap().rules().len(), 10_000);
    assert_eq!(repair(9_999).unwrap_err(), RewriteError::TooManyRules { rules: 9_999, added: 2 });
}

#[test]
fn other_boards_are_refused() {
    let mut five = list("line XXXX*");
    five.boards = Boards::Connect(5);
    assert_eq!(
        repair(&five, &built_in("tiny"), &mut |_| {}).unwrap_err(),
        RewriteError::OtherBoards(five.boards)
    );
}

proptest! {
    #![proptest_config(random::seeded(1, 10))]

    #[test]
    fn every_repair_is_unbeatable_keeps_the_rules_and_tells_the_truth(rules in any_rules()) {
        let original = list(&rules);
        let repaired = repair_within(HASTY, &original, &built_in("tiny"), &mut |_| {}).unwrap();
        assert_repairs(&original, &repaired);
        assert_words_are_true(&repaired, &added(&repaired));
    }
}
