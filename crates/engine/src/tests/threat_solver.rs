//! The threat solver, against the definition of a win by threats.

use board::{Cell, Position, Variant};
use random::SplitMix64;

use super::{after, engine, fives, gomoku, legal_moves, random_game};

/// Whether the side that has just moved threatens five, or in five in a row to make two ways to it.
fn is_threatened(position: &Position) -> bool {
    let (board, attacker) = (position.board(), position.turn().unwrap().other());
    let forks = |cell| fives(&board.with(cell, attacker), attacker).len() > 1;
    !fives(board, attacker).is_empty()
        || position.variant().connect() == 5 && legal_moves(position).into_iter().any(forks)
}

fn wins(position: &Position, moves: u8) -> bool {
    let Some(attacker) = position.turn() else { return false };
    let attacks = |cell| loses(&after(position, &[cell]), moves - 1);
    !fives(position.board(), attacker).is_empty()
        || moves > 1 && legal_moves(position).into_iter().any(attacks)
}

fn loses(position: &Position, moves: u8) -> bool {
    let Some(defender) = position.turn() else { return false };
    // Trying the blocks first changes nothing but the time.
    let defences =
        fives(position.board(), defender.other()).into_iter().chain(legal_moves(position));
    (moves > 1 || !fives(position.board(), defender.other()).is_empty())
        && is_threatened(position)
        && defences.into_iter().all(|cell| wins(&after(position, &[cell]), moves))
}

#[test]
fn agrees_with_the_definition() {
    let (engine, mut found) = (&mut engine(), [0; 5]);
    let games = [
        ("7,7,5", 18, 3),
        ("7,7,5,exact", 22, 3),
        ("6,6,5", 14, 4),
        ("5,5,4", 8, 4),
        ("5,5,4", 4, 4),
        ("3,3,3", 2, 4),
    ];
    for (seed, &(variant, plies, max_moves)) in games.iter().cycle().take(300).enumerate() {
        let position =
            random_game(variant.parse().unwrap(), plies, &mut SplitMix64::new(seed as u64));
        let (win, board) = (engine.win_by_threats(&position, max_moves), position.board());
        let fewest = (1..=max_moves).find(|&moves| wins(&position, moves));
        assert_eq!(win.as_ref().map(|win| win.moves), fewest, "{board}");
        found[usize::from(fewest.unwrap_or(0))] += 1;
        let Some(win) = win.filter(|win| win.moves > 1) else { continue };
        assert_eq!(win.line.len(), usize::from(2 * win.moves - 1), "{board}");
        assert_eq!(after(&position, &win.line).winner(), position.turn(), "{board}");

        let moves_left = win.moves - 1;
        for cell in legal_moves(&position).into_iter().step_by(5).chain([win.line[0]]) {
            let next = after(&position, &[cell]);
            match engine.defend(&next, moves_left).unwrap().line[..] {
                [] => panic!("{board}"),
                ref line @ [cell, _, ..] => {
                    let moves = (line.len() / 2) as u8;
                    assert_eq!(after(&next, line).winner(), position.turn(), "{board}");
                    assert!(loses(&next, moves_left) && moves == moves_left, "{board}");
                    assert!(moves == 1 || !wins(&after(&next, &[cell]), moves - 1), "{board}");
                }
                [cell] => {
                    assert!(
                        !is_threatened(&next) || !wins(&after(&next, &[cell]), moves_left),
                        "{board}"
                    );
                }
            }
        }
    }
    assert!(found.iter().all(|&count| count >= 5), "{found:?}");
}

#[test]
fn the_defenders_fours_lengthen_a_win() {
    let moves = |game| engine().win_by_threats(&gomoku(game), 5).map(|win| win.moves);
    assert_eq!(moves("h8 a1 i8 o1 j9 o15 j10 a15"), Some(3));
    assert_eq!(moves("h8 a1 i8 a2 j9 a3 j10 a15"), Some(4));
}

#[test]
fn a_move_that_is_no_threat_is_answered_by_stopping_the_win() {
    let position = gomoku("h8 a1 i8 a15 j8 o1 o15");
    let blocks = ["g8", "k8"].map(|square| Cell::parse(square, Variant::GOMOKU).unwrap());
    let defence = engine().defend(&position, 1).unwrap();
    assert!(blocks.iter().any(|&block| defence.line == [block]), "{defence:?}");
}
