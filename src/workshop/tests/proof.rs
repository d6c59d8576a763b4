use proptest::prelude::*;
use serde_json::json;

use super::{
    lists::{any_rules, built_in, list},
    oracle::{Game, Played, rank},
};
use crate::{
    board::{Cell, Mark, Outcome},
    pattern::Rulebook,
    workshop::{Check, Record, Report, move_values},
};

fn indices(cells: &[Cell]) -> Vec<usize> {
    cells.iter().map(|cell| cell.index()).collect()
}

#[test]
fn every_move_has_its_exact_value_and_the_best_comes_first() {
    for game in Game::all() {
        let mut cells: Vec<usize> = game.free().collect();
        cells.sort_by_key(|&cell| std::cmp::Reverse(rank(&game.value_of(cell))));
        let expected = cells.into_iter().map(|cell| {
            let (outcome, plies) = game.value_of(cell);
            (
                cell,
                [Outcome::Loss, Outcome::Draw, Outcome::Win][(outcome + 1) as usize],
                Some(plies),
            )
        });
        let given = move_values(game.tictactoe_index());
        assert!(given.iter().map(|it| (it.cell.index(), it.outcome, it.plies)).eq(expected));
    }
}

#[test]
fn classic_has_its_published_report() {
    let report = json!(Report::new("classic".into(), &built_in("classic")));
    let check = json!({
        "unbeatable": false, "mistakes": 215,
        "first": {
            "unbeatable": true, "wins": 80, "draws": 14, "losses": 0, "unmatched": 0,
            "win_chance": 0.963_542, "shortest_loss": null,
        },
        "second": {
            "unbeatable": false, "wins": 350, "draws": 127, "losses": 12, "unmatched": 0,
            "win_chance": 0.852_910,
            "shortest_loss": {
                "moves": [1, 5, 8, 3, 7, 4, 9],
                "mistake": {"ply": 4, "cell": 3, "rule": 51, "better": [4, 6, 7, 9]},
            },
        },
    });
    assert_eq!(report["check"], check);
    let first_rule = json!({
        "rule": 1, "line": 5, "name": "win", "reason": "Completes a line.",
        "text": "_XX ... ... 1", "specificity": 3, "added": false,
    });
    assert_eq!(report["rules"][0], first_rule);
}

#[test]
fn random_plays_the_whole_game_tree() {
    let Record { wins, draws, losses, unmatched, .. } = Check::new(&built_in("random")).first;
    assert_eq!((wins, draws, losses, unmatched), (131_184, 46_080, 77_904, 0));
}

#[test]
fn a_rulebook_for_other_boards_has_no_check() {
    let mut five = list("line XXXX*\nline XXXX*");
    five.boards = crate::pattern::Boards::Connect(5);
    let report = Report::new(String::new(), &five);
    assert_eq!((report.check, report.warnings, &*report.boards), (None, Vec::new(), "connect 5"));
}

fn assert_agrees(record: &Record, rulebook: &Rulebook, computer: Mark) {
    let played = Played::new(rulebook, computer);
    assert_eq!([record.wins, record.draws, record.losses], played.games);
    assert_eq!((record.unmatched, record.unbeatable), (played.unmatched, played.games[2] == 0));
    assert!((record.win_chance - played.win_chance).abs() < 1e-6);
    let loss = record.shortest_loss.as_ref();
    assert_eq!(loss.map(|loss| indices(&loss.moves)), played.shortest_loss);

    let Some((moves, mistake)) = loss.map(|loss| (indices(&loss.moves), &loss.mistake)) else {
        return;
    };
    let before = |ply: usize| moves[..ply].iter().fold(Game::default(), |game, &at| game.play(at));
    let loses =
        |&ply: &usize| before(ply).turn() == computer && before(ply).value_of(moves[ply]).0 < 0;
    let ply = (0..moves.len()).find(loses).unwrap();
    let game = before(ply);
    assert_eq!((mistake.ply, mistake.cell.index()), (ply + 1, moves[ply]));
    assert_eq!(mistake.rule, game.ask(rulebook).0.map(|index| index + 1));
    assert!(game.free().filter(|&cell| game.value_of(cell).0 >= 0).eq(indices(&mistake.better)));
}

proptest! {
    #![proptest_config(crate::random::seeded(1, 24))]

    #[test]
    fn the_proof_agrees_with_brute_force(rules in any_rules()) {
        let rulebook = list(&rules);
        let check = Check::new(&rulebook);
        assert_agrees(&check.first, &rulebook, Mark::X);
        assert_agrees(&check.second, &rulebook, Mark::O);
        let errs = |game: &Game| {
            game.ask(&rulebook).1.into_iter().any(|cell| game.value_of(cell).0 < game.value().0)
        };
        prop_assert_eq!(check.mistakes, Game::all().into_iter().filter(errs).count());
    }
}
