use board::{Cell, Mark, Outcome};
use pattern::Rulebook;
use proptest::prelude::*;

use super::{
    lists::{any_rules, built_in, list},
    oracle::{PlainGame, Played, rank},
};
use crate::{Proof, Report, SeatProof, move_values};

fn indices(cells: &[Cell]) -> Vec<usize> {
    cells.iter().map(|cell| cell.index()).collect()
}

#[test]
fn every_move_has_its_exact_value_and_the_best_comes_first() {
    for game in PlainGame::all() {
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
fn random_plays_the_whole_game_tree() {
    let SeatProof { wins, draws, losses, unmatched, .. } = Proof::new(&*built_in("random")).first;
    assert_eq!((wins, draws, losses, unmatched), (131_184, 46_080, 77_904, 0));
}

#[test]
fn a_rulebook_for_other_boards_has_no_check() {
    let mut five = list("line XXXX*\nline XXXX*");
    five.boards = pattern::Boards::Connect(5);
    let report = Report::new(String::new(), &five);
    assert_eq!((report.check, report.warnings), (None, Vec::new()));
}

fn assert_agrees(record: &SeatProof, rulebook: &Rulebook, computer: Mark) {
    let played = Played::new(rulebook, computer);
    assert_eq!([record.wins, record.draws, record.losses], played.games);
    assert_eq!(record.unmatched, played.unmatched);
    assert!((record.win_chance - played.win_chance).abs() < 1e-6);
    let loss = record.shortest_loss.as_ref();
    assert_eq!(loss.map(|loss| indices(&loss.moves)), played.shortest_loss);

    let Some((moves, mistake)) =
        loss.map(|loss| (indices(&loss.moves), loss.mistake.as_ref().unwrap()))
    else {
        return;
    };
    let before =
        |ply: usize| moves[..ply].iter().fold(PlainGame::default(), |game, &at| game.play(at));
    let loses =
        |&ply: &usize| before(ply).turn() == computer && before(ply).value_of(moves[ply]).0 < 0;
    let ply = (0..moves.len()).find(loses).unwrap();
    let game = before(ply);
    assert_eq!((mistake.ply, mistake.cell.index()), (ply + 1, moves[ply]));
    assert_eq!(mistake.rule, game.ask(rulebook).0.map(|index| index + 1));
    assert!(game.free().filter(|&cell| game.value_of(cell).0 >= 0).eq(indices(&mistake.better)));
}

proptest! {
    #![proptest_config(random::seeded(1, 24))]

    #[test]
    fn the_proof_agrees_with_brute_force(rules in any_rules()) {
        let rulebook = list(&rules);
        let check = Proof::new(&rulebook);
        assert_agrees(&check.first, &rulebook, Mark::X);
        assert_agrees(&check.second, &rulebook, Mark::O);
        let errs = |game: &PlainGame| {
            game.ask(&rulebook).1.into_iter().any(|cell| game.value_of(cell).0 < game.value().0)
        };
        prop_assert_eq!(check.mistakes, PlainGame::all().into_iter().filter(errs).count());
    }
}
