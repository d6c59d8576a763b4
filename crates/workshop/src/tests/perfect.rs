//! `perfect` in every position, at every cell that the seed might pick.

use board::Mark;

use super::{
    lists::built_in,
    oracle::{CODES, PlainGame, Played},
};
use crate::Proof;

const CENTRE: usize = 4;
const CORNERS: [usize; 4] = [0, 2, 6, 8];
const SIDES: [usize; 4] = [1, 3, 5, 7];

/// Each position and cell, with the name of the rule that plays it.
fn moves() -> Vec<(PlainGame, usize, String)> {
    let perfect = built_in("perfect");
    let moves = PlainGame::all().into_iter().flat_map(|game| {
        let (rule, cells) = game.ask(&perfect);
        let name = &perfect.rules()[rule.expect("it never falls back")].name;
        cells.into_iter().map(move |cell| (game, cell, name.to_string()))
    });
    moves.collect()
}

#[test]
fn keeps_the_outcome_wins_soonest_and_blocks_even_when_lost() {
    for (game, cell, _) in moves() {
        let (me, best) = (game.turn(), game.value());
        assert!(best.0 < 0 || game.value_of(cell) == best, "{game:?} {cell}");
        let blocks = game.threats(me.other());
        assert!(best == (1, 1) || blocks.is_empty() || blocks.contains(&cell), "{game:?} {cell}");
    }
}

#[test]
fn no_drawing_move_beats_a_random_player_more_often() {
    // The best chance that safe play has, by position.
    let mut best = vec![0.0; CODES];
    let chance = |best: &[f64], game: PlainGame, cell| {
        let theirs = game.play(cell);
        if theirs.is_over() {
            return f64::from(game.value_of(cell).0);
        }
        let total: f64 = theirs.free().map(|reply| best[theirs.play(reply).code()]).sum();
        total / theirs.free().count() as f64
    };
    for game in PlainGame::all().into_iter().rev() {
        let safe = game.free().filter(|&cell| game.value_of(cell).0 >= 0);
        best[game.code()] = safe.map(|cell| chance(&best, game, cell)).fold(0.0, f64::max);
    }
    for (game, cell, _) in moves().into_iter().filter(|(game, ..)| game.value().0 == 0) {
        assert!(chance(&best, game, cell) > best[game.code()] - 1e-9, "{game:?} {cell}");
    }
}

#[test]
fn has_its_published_figures() {
    let perfect = built_in("perfect");
    for (computer, chance) in [(Mark::X, 191.0 / 192.0), (Mark::O, 866.0 / 945.0)] {
        assert!((Played::new(&perfect, computer).win_chance - chance).abs() < 1e-9);
    }
    let check = Proof::new(&*perfect);
    assert_eq!((check.unbeatable, check.mistakes, perfect.rules().len()), (true, 0, 18));
}

#[test]
fn every_name_and_reason_is_true_wherever_it_is_shown() {
    for (game, cell, name) in moves() {
        let (me, them, after) = (game.turn(), game.turn().other(), game.play(cell));
        let holds = |mark, cell: usize| game.0[cell] == Some(mark);
        let forks = |game: PlainGame, mark, cell| game.with(cell, mark).threats(mark).len() > 1;
        let forced = after.threats(me).first().copied();
        let is_true = match name.as_str() {
            "win" => after.has_won(me),
            "block" => game.threats(them).contains(&cell),
            "fork" => forks(game, me, cell) && game.value_of(cell) == (1, 3),
            "set-up-fork" => forced.is_some_and(|block| {
                let blocked = after.play(block);
                blocked.value() == (1, 3) && blocked.free().any(|cell| forks(blocked, me, cell))
            }),
            "two-corners" => {
                CORNERS.contains(&cell)
                    && forced.is_some_and(|block| SIDES.contains(&block))
                    && game.0[CENTRE].is_none()
            }
            "centre" if game.free().count() == 8 && CORNERS.iter().any(|&at| holds(them, at)) => {
                cell == CENTRE && game.free().all(|at| at == cell || game.value_of(at).0 < 0)
            }
            "centre" => {
                cell == CENTRE
                    && SIDES.iter().any(|&at| holds(them, at) && game.0[8 - at].is_none())
            }
            "force" => {
                SIDES.contains(&cell) && forced == Some(8 - cell) && !forks(after, them, 8 - cell)
            }
            "block-fork" => forks(game, them, cell) && forced.is_some(),
            "middle-threat" => forced.is_some_and(|block| {
                (2 * cell).checked_sub(block).is_some_and(|end| end < 9 && holds(me, end))
            }),
            "flank" => {
                let held = || SIDES.into_iter().filter(|&at| holds(them, at));
                let is_beside =
                    |side| PlainGame::lines_through(cell).any(|line| line.contains(&side));
                let has_neighbour = |side| held().any(|other| other != side && other != 8 - side);
                CORNERS.contains(&cell) && held().any(|side| is_beside(side) && has_neighbour(side))
            }
            "threat" => forced.is_some(),
            "corner" => CORNERS.contains(&cell),
            "opposite-corner" => CORNERS.contains(&cell) && holds(them, 8 - cell),
            "any-cell" => game.free().all(|cell| game.value_of(cell).0 == 0),
            _ => false,
        };
        assert!(is_true, "{name} at {cell} in {game:?}");
        let claims_a_win = ["win", "fork", "set-up-fork"].contains(&name.as_str());
        assert!(name == "block" || claims_a_win == (game.value().0 > 0), "{name} in {game:?}");
    }
}
