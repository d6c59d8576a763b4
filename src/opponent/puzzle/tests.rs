use std::{collections::HashSet, sync::LazyLock};

use engine::{Engine, StopSignal, verifier::verify_win};
use game::{Action, Request, Timestamp};
use rayon::prelude::*;

use super::*;
use crate::opponent::{ComputerSettings, Roster};

static ROSTER: LazyLock<Roster> = LazyLock::new(Roster::built_in);

fn puzzles(variant: Variant) -> Vec<&'static Puzzle> {
    ROSTER.puzzles().all().iter().filter(|puzzle| puzzle.variant == variant).collect()
}

fn act(puzzle: &Puzzle, game: &mut Game, action: Action, engine: &mut Engine) -> PuzzleState {
    let computer = Some(Arc::clone(&puzzle.defender));
    let opponent = ComputerSettings { opponent: computer, seed: 0, think_ms: 0, level: None };
    game.apply(&Request { by: puzzle.goal.mark(), action, version: None }, Timestamp(0)).unwrap();
    opponent.reply(game, engine, &StopSignal::default());
    puzzle.goal.progress(game).state
}

#[test]
fn every_puzzle_takes_just_its_number_of_moves_against_the_longest_defence() {
    ROSTER.puzzles().all().par_iter().for_each_init(Engine::default, |engine, puzzle| {
        let (mut game, goal) = (puzzle.game(), puzzle.goal);
        assert!(!game.can_undo());
        for left in (1..=goal.win_in).rev() {
            let win = engine.win_by_threats(game.position(), left).unwrap();
            assert_eq!(win.moves, left, "{}", goal.id);
            let state = act(puzzle, &mut game, Action::Move(win.line[0]), engine);
            assert_eq!(state, if left == 1 { PuzzleState::Solved } else { PuzzleState::Solving });
        }
    });
}

#[test]
fn the_verifier_agrees_with_a_sample() {
    puzzles(Variant::GOMOKU).into_par_iter().step_by(8).for_each(|puzzle| {
        assert!(verify_win(puzzle.game().position(), puzzle.goal.mark()), "{}", puzzle.goal.id);
    });
}

#[test]
fn in_tictactoe_just_the_moves_that_keep_the_win_in_time_are_right() {
    let (engine, mut states) = (&mut Engine::default(), Vec::new());
    for puzzle in puzzles(Variant::TICTACTOE) {
        let mut game = puzzle.game();
        for value in workshop::move_values(game.position().tictactoe_index().unwrap()) {
            let state = act(puzzle, &mut game, Action::Move(value.cell), engine);
            let is_in_time = value.outcome == board::Outcome::Win
                && value.plies < Some(2 * u16::from(puzzle.goal.win_in));
            assert!(state == PuzzleState::Failed || is_in_time, "{}", puzzle.goal.id);
            assert_eq!(act(puzzle, &mut game, Action::Undo, engine), PuzzleState::Solving);
            states.push(state);
        }
    }
    assert!(states.contains(&PuzzleState::Solving) && states.contains(&PuzzleState::Failed));
}

#[test]
fn no_two_puzzles_share_an_id() {
    let ids: HashSet<_> = ROSTER.puzzles().all().iter().map(|puzzle| puzzle.goal.id).collect();
    assert_eq!(ids.len(), ROSTER.puzzles().all().len());
}

#[test]
fn the_daily_puzzle_changes_at_midnight() {
    let at = |ms| ROSTER.puzzles().find("Daily", Variant::GOMOKU, Timestamp(ms)).unwrap().goal.id;
    assert_eq!(at(0), at(86_399_999));
    assert_ne!(at(0), at(86_400_000));
}
