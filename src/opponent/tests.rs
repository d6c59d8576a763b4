//! Whole games, judged by a solver that shares nothing with the product.

use std::collections::HashMap;

use board::{Cell, Mark, Variant};
use engine::{Engine, StopSignal};
use game::{Action, Game, Player, Request, Timestamp};

use super::*;

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// Nine letters.
type Letters = [char; 9];

fn letters(game: &Game) -> Letters {
    std::array::from_fn(|index| game.position().board().letter(Cell::from_index(index)))
}

fn has_line(board: Letters, mark: Mark) -> bool {
    LINES.iter().any(|line| line.iter().all(|&index| board[index] == mark.letter()))
}

fn put(mut board: Letters, index: usize, mark: Mark) -> Letters {
    board[index] = mark.letter();
    board
}

fn blanks(board: Letters) -> impl Iterator<Item = usize> {
    (0..9).filter(move |&index| board[index] == '_')
}

/// 1, 0 or -1 for `mover`.
fn value(board: Letters, mover: Mark, known: &mut HashMap<Letters, i8>) -> i8 {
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

/// Plays every game on from here, and shows `judge` each board with the computer's move on it.
/// Returns the computer's wins, draws and losses.
fn walk(
    mut game: Game,
    opponent: &ComputerSettings,
    engine: &mut Engine,
    judge: &mut impl FnMut(Letters, usize, Mark),
) -> [u32; 3] {
    let (before, human) = (letters(&game), game.seats().lone_human().unwrap());
    let computer = human.other();
    if game.awaits_reply() {
        opponent.reply(&mut game, engine, &StopSignal::default());
        let reply = opponent.last_reply(&game).unwrap();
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
    let board = letters(&game);
    let winner = Mark::BOTH.into_iter().find(|&mark| has_line(board, mark));
    assert_eq!(game.status().winner(), winner);
    assert_eq!(game.status().turn().is_none(), winner.is_some() || blanks(board).count() == 0);
    if game.status().turn().is_none() {
        return [winner == Some(computer), winner.is_none(), winner == Some(computer.other())]
            .map(u32::from);
    }
    blanks(board).fold([0; 3], |total, index| {
        let mut next = game.clone();
        let action = Action::Move(Cell::from_index(index));
        next.apply(&Request { by: human, action, version: None }, Timestamp(0)).unwrap();
        let below = walk(next, opponent, engine, judge);
        std::array::from_fn(|outcome| total[outcome] + below[outcome])
    })
}

/// The computer's results going first, and going second.
fn every_game(
    opponent: &str,
    seed: u32,
    mut judge: impl FnMut(Letters, usize, Mark),
) -> [[u32; 3]; 2] {
    let computer = Roster::built_in().computer(opponent, Variant::TICTACTOE);
    let (opponent, mut engine) = (
        ComputerSettings { opponent: computer, seed, think_ms: 0, level: None },
        Engine::default(),
    );
    [[Player::Computer, Player::Human], [Player::Human, Player::Computer]].map(|players| {
        walk(Game::new(Variant::TICTACTOE, players), &opponent, &mut engine, &mut judge)
    })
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

pub fn between_levels(variant: Variant, levels: [u8; 2], seed: u32) -> Game {
    let (mut position, mut cells) = (board::Position::start(variant), Vec::new());
    while let Some(turn) = position.turn() {
        let level = engine::Level::new(levels[turn as usize]);
        let limits = engine::Limits { level, seed, ..Default::default() };
        let found = Engine::default().search(&position, &limits, &StopSignal::default()).unwrap();
        position.play(found.cell).unwrap();
        cells.push(found.cell);
    }
    Game::new(variant, [game::Player::Human; 2]).after(&cells).unwrap()
}
