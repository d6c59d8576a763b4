//! Whole games, judged by a solver that shares nothing with the product.

use std::collections::HashMap;

use proptest::prelude::*;

use super::*;
use crate::board::{Cell, Mark, Variant};

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// Nine letters.
type Plain = [char; 9];

fn plain(game: &Game) -> Plain {
    std::array::from_fn(|index| game.position().board().letter(Cell::from_index(index)))
}

fn has_line(board: Plain, mark: Mark) -> bool {
    LINES.iter().any(|line| line.iter().all(|&index| board[index] == mark.letter()))
}

fn put(mut board: Plain, index: usize, mark: Mark) -> Plain {
    board[index] = mark.letter();
    board
}

fn blanks(board: Plain) -> impl Iterator<Item = usize> {
    (0..9).filter(move |&index| board[index] == '_')
}

/// 1, 0 or -1 for `mover`.
fn value(board: Plain, mover: Mark, known: &mut HashMap<Plain, i8>) -> i8 {
    if has_line(board, mover.other()) {
        return -1;
    }
    known.get(&board).copied().unwrap_or_else(|| {
        let best = blanks(board)
            .map(|index| -value(put(board, index, mover), mover.other(), known))
            .max()
            .unwrap_or(0);
        known.insert(board, best);
        best
    })
}

fn start(opponent: &str, variant: Variant, human: Mark, seed: u32) -> Game {
    static ROSTER: std::sync::LazyLock<Roster> = std::sync::LazyLock::new(Roster::built_in);
    let computer = ROSTER.computer(opponent, variant);
    Game::new(Settings { variant, computer, human, seed, think_ms: 0 }, &[]).unwrap()
}

fn request(game: &Game, action: Action) -> Request {
    Request { by: game.settings().human, action, version: Some(game.version().into()) }
}

/// Plays every game on from here, and shows `judge` each board with the computer's move on it.
/// Returns the computer's wins, draws and losses.
fn walk(mut game: Game, judge: &mut impl FnMut(Plain, usize, Mark)) -> [u32; 3] {
    let (before, computer) = (plain(&game), game.settings().human.other());
    if game.replier().is_some() {
        game.reply();
        let reply = game.last_reply().unwrap();
        if reply.search.is_none() {
            let shape = reply.pattern.expect("a built-in rulebook never falls back").shape;
            assert!(
                shape
                    .cells()
                    .all(|cell| shape.need(cell).letter_for(computer) == before[cell.index()])
            );
        }
        judge(before, reply.cell.index(), computer);
    }
    let board = plain(&game);
    let winner = Mark::BOTH.into_iter().find(|&mark| has_line(board, mark));
    assert_eq!(game.standing().winner(), winner);
    assert_eq!(game.standing().turn().is_none(), winner.is_some() || blanks(board).count() == 0);
    if game.standing().turn().is_none() {
        return [winner == Some(computer), winner.is_none(), winner == Some(computer.other())]
            .map(u32::from);
    }
    blanks(board).fold([0; 3], |total, index| {
        let mut next = game.clone();
        next.apply(&request(&game, Action::Move(Cell::from_index(index)))).unwrap();
        let below = walk(next, judge);
        std::array::from_fn(|outcome| total[outcome] + below[outcome])
    })
}

/// The computer's results going first, and going second.
fn every_game(
    opponent: &str,
    seed: u32,
    mut judge: impl FnMut(Plain, usize, Mark),
) -> [[u32; 3]; 2] {
    [Mark::O, Mark::X]
        .map(|human| walk(start(opponent, Variant::TICTACTOE, human, seed), &mut judge))
}

#[test]
fn classic_wins_else_blocks_else_takes_the_best_cell() {
    let results = every_game("classic", 0, |board, chosen, mark| {
        let completing =
            |mark| blanks(board).filter(move |&index| has_line(put(board, index, mark), mark));
        let preferred =
            [4, 0, 2, 6, 8, 1, 3, 5, 7].into_iter().filter(|&index| board[index] == '_');
        assert_eq!(
            completing(mark).chain(completing(mark.other())).chain(preferred).next(),
            Some(chosen)
        );
    });
    assert_eq!(results, [[80, 14, 0], [350, 127, 12]]);
}

#[test]
fn perfect_and_search_never_give_anything_away() {
    let mut known = HashMap::new();
    for (opponent, seed) in (0..8).map(|seed| ("perfect", seed)).chain([("search", 0)]) {
        every_game(opponent, seed, |board, chosen, mark| {
            let kept = -value(put(board, chosen, mark), mark.other(), &mut known);
            assert_eq!(kept, value(board, mark, &mut known), "{opponent} on {board:?}");
        });
    }
}

#[test]
fn tiny_never_loses_and_random_does() {
    let loses = |opponent| every_game(opponent, 1, |_, _, _| {}).map(|[_, _, losses]| losses > 0);
    assert_eq!((loses("tiny"), loses("random")), ([false; 2], [true; 2]));
}

proptest! {
    #![proptest_config(crate::random::seeded(2, 256))]

    #[test]
    fn a_request_is_one_change_or_none(
        (width, height) in (3..6_usize, 3..6_usize),
        human in prop::sample::select(&Mark::BOTH[..]),
        seed: u32,
        wishes in prop::collection::vec(0..100_usize, 0..40),
    ) {
        let variant = Variant::new(width, height, 3, seed.is_multiple_of(2)).unwrap();
        let mut game = start("random", variant, human, seed);
        game.reply();
        let mut earlier = Vec::new();
        for wish in wishes {
            let action = match wish {
                0 => Action::Resign,
                1..25 => Action::Undo,
                _ => Action::Move(Cell::from_index(wish % variant.area())),
            };
            let (before, request) = (game.clone(), request(&game, action));
            prop_assert!(!game.repeats(&request));
            let is_accepted = game.apply(&request).is_ok();
            game.reply();
            prop_assert_eq!(game.version(), before.version() + u32::from(is_accepted));
            prop_assert_eq!(game.repeats(&request), is_accepted);
            prop_assert_ne!(game.standing().turn(), Some(human.other()));
            let reopened = Game::open(game.record().clone()).unwrap();
            prop_assert_eq!(reopened.position(), game.position());
            match action {
                Action::Move(_) if is_accepted => earlier.push(before.position().clone()),
                Action::Undo if is_accepted => prop_assert_eq!(game.position(), &earlier.pop().unwrap()),
                _ => prop_assert_eq!(game.position(), before.position()),
            }
        }
    }
}
