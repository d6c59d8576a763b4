use std::{collections::HashSet, env, sync::LazyLock};

use engine::{Engine, Limits, Means, Solution, StopSignal, ThreatSolver, verifier::verify_win};
use game::{Action, Request, Timestamp};
use rayon::prelude::*;

use super::*;
use crate::opponent::{ComputerSettings, Roster};

static ROSTER: LazyLock<Roster> = LazyLock::new(Roster::built_in);

fn puzzles(variant: Variant) -> Vec<&'static Puzzle> {
    ROSTER.puzzles().all().iter().filter(|puzzle| puzzle.variant == variant).collect()
}

fn settings(puzzle: &Puzzle) -> ComputerSettings {
    ComputerSettings {
        opponent: Some(Arc::clone(&puzzle.defender)),
        seed: 0,
        think_ms: 0,
        level: None,
    }
}

fn act(puzzle: &Puzzle, game: &mut Game, action: Action, engine: &mut Engine) -> PuzzleState {
    game.apply(&Request { by: puzzle.goal.mark(), action, version: None }, Timestamp(0)).unwrap();
    settings(puzzle).reply(game, engine, &StopSignal::default());
    puzzle.goal.progress(game).state
}

fn solver(game: &Game) -> ThreatSolver {
    ThreatSolver::new(game.position(), &Limits::default(), &StopSignal::default()).unwrap()
}

/// `ALL_PUZZLES=1` leaves none out.
#[test]
fn a_puzzle_takes_just_its_number_of_moves_against_the_longest_defence() {
    let step = if env::var_os("ALL_PUZZLES").is_some() { 1 } else { 7 };
    ROSTER.puzzles().all().par_iter().step_by(step).for_each_init(
        Engine::default,
        |engine, puzzle| {
            let (mut game, goal) = (puzzle.game(), puzzle.goal);
            assert!(!game.can_undo());
            for left in (1..=goal.win_in).rev() {
                let hint = goal.search(game.position()).unwrap().line[0];
                let state = act(puzzle, &mut game, Action::Move(hint), engine);
                let expected = if left == 1 { PuzzleState::Solved } else { PuzzleState::Solving };
                assert_eq!(state, expected, "{} with {left} left", goal.id);
            }
        },
    );
}

/// Ruling out a win in five or six takes up to minutes, and is left to the tool that writes the files.
#[test]
fn no_puzzle_has_a_quicker_win_of_up_to_four_moves() {
    ROSTER.puzzles().all().par_iter().for_each(|puzzle| {
        let fewer = u16::from(puzzle.goal.win_in - 1).min(4);
        let quicker = solver(&puzzle.game()).win_within(fewer, Means::AnyMoves);
        assert_eq!(quicker, Solution::None, "{}", puzzle.goal.id);
    });
}

#[test]
fn a_quiet_move_that_wins_in_time_is_right() {
    let puzzle = ROSTER.puzzles().find("p2f19be0f", Variant::GOMOKU, Timestamp(0)).unwrap();
    let quiet = Action::Move(Cell::parse("d9", Variant::GOMOKU).unwrap());
    assert_eq!(puzzle.goal.win_in, 4);
    assert_eq!(
        act(puzzle, &mut puzzle.game(), quiet, &mut Engine::default()),
        PuzzleState::Solving
    );
}

#[test]
fn a_reply_gives_nothing_away_until_the_puzzle_is_given_up() {
    let puzzle = puzzles(Variant::GOMOKU).into_iter().find(|it| it.goal.win_in == 4).unwrap();
    let (mut game, settings, engine) = (puzzle.game(), settings(puzzle), &mut Engine::default());
    let hint = puzzle.goal.search(game.position()).unwrap().line[0];
    let shown = |game: &Game| settings.last_reply(game).unwrap().search.unwrap().line.len();
    act(puzzle, &mut game, Action::Move(hint), engine);
    let effect = settings.last_reply(&game).unwrap().effect.unwrap();
    assert_eq!((shown(&game), &effect.threatens, &effect.prevents), (1, &None, &None));
    assert_eq!(act(puzzle, &mut game, Action::Resign, engine), PuzzleState::Failed);
    assert_eq!(shown(&game), 6);
}

#[test]
fn the_verifier_agrees_with_a_sample() {
    let all = [Variant::GOMOKU, Variant::RENJU].map(puzzles).concat();
    all.into_par_iter().step_by(10).for_each(|puzzle| {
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
            assert_eq!(state != PuzzleState::Failed, is_in_time, "{}", puzzle.goal.id);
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

#[test]
fn a_win_that_the_exact_search_cannot_reach_still_has_its_hint() {
    let puzzle = ROSTER.puzzles().find("pf14be343", Variant::GOMOKU, Timestamp(0)).unwrap();
    let hint = puzzle.goal.search(puzzle.game().position()).unwrap();
    assert_eq!(hint.line[0].label(Variant::GOMOKU), "i2");
}
