use std::{collections::HashSet, env, sync::LazyLock};

use board::Variant;
use engine::{StopSignal, verifier::verify_win};
use game::{Game, Player, records::parse_moves};

use super::*;
use crate::opponent::{Roster, tests::between_levels};

static ROSTER: LazyLock<Roster> = LazyLock::new(Roster::built_in);

fn game(variant: Variant, cells: &[Cell]) -> Game {
    Game::new(variant, [Player::Human; 2]).after(cells).unwrap()
}

fn reviewer(game: &Game) -> Reviewer {
    Reviewer::new(game, ROSTER.searcher(game.variant()))
}

fn review(game: &Game) -> Review {
    reviewer(game).finish()
}

fn review_of(variant: Variant, moves: &str) -> Review {
    review(&game(variant, &parse_moves(moves, variant).unwrap()))
}

fn after(position: &Position, cells: &[Cell]) -> Position {
    position.after(cells).unwrap()
}

/// Holds a review to the meaning of each field, and returns each position that it calls won.
fn check(game: &Game, review: &Review) -> Vec<(Position, Mark)> {
    let (mut position, mut claims) = (Position::start(game.variant()), Vec::new());
    let mut last_chance = None;
    assert!(review.moves.iter().map(|judged| judged.cell).eq(game.history().cells()));
    for judged in &review.moves {
        let (mover, next) = (judged.mark(), after(&position, &[judged.cell]));
        let about = format!("{judged:?} on {}", position.board());
        let own = |chance: f64| if mover == Mark::X { chance } else { 1.0 - chance };
        let fall = last_chance.map(|last| own(last) - own(judged.chance) + 1e-9);
        let verdict = match (judged.before, judged.after) {
            (Outcome::Loss, Outcome::Loss) | (Outcome::Win, Outcome::Win) => MoveVerdict::Ok,
            (Outcome::Loss, _) | (_, Outcome::Win) => panic!("{about}"),
            (Outcome::Unknown, Outcome::Loss)
                if last_chance.is_some_and(|last| own(last) < 0.0105) =>
            {
                MoveVerdict::Ok
            }
            (_, Outcome::Loss) => MoveVerdict::LosingMove,
            (Outcome::Win, _) => MoveVerdict::MissedWin,
            (Outcome::Unknown, Outcome::Unknown) => match fall {
                Some(0.15..) => MoveVerdict::Doubtful,
                Some(_) => MoveVerdict::Ok,
                None => judged.verdict,
            },
            _ => MoveVerdict::Ok,
        };
        assert_eq!(judged.verdict, verdict, "{about}");
        match judged.after {
            Outcome::Win => assert_eq!(own(judged.chance), 1.0, "{about}"),
            Outcome::Draw => assert_eq!(judged.chance, 0.5, "{about}"),
            Outcome::Loss => assert_eq!(own(judged.chance), 0.0, "{about}"),
            Outcome::Unknown => assert!(judged.chance > 0.0 && judged.chance < 1.0, "{about}"),
        }
        match verdict {
            MoveVerdict::LosingMove => {
                assert_eq!(after(&next, &judged.line).winner(), Some(mover.other()))
            }
            MoveVerdict::MissedWin => {
                assert_eq!(after(&position, &judged.line).winner(), Some(mover))
            }
            MoveVerdict::Ok | MoveVerdict::Doubtful => assert_eq!(judged.line, []),
        }
        let better = review.better(judged);
        assert_eq!(better.is_some(), verdict != MoveVerdict::Ok, "{about}");
        if let Some(better) = better {
            let search = better.search.unwrap();
            assert!(better.cell != judged.cell && judged.comment.is_some(), "{about}");
            assert_eq!(search.line[0], better.cell);
            assert!(!search.forced_win || after(&position, &search.line).winner() == Some(mover));
        }
        for (position, outcome) in [(&position, judged.before), (&next, judged.after)] {
            let winner = [(Outcome::Win, mover), (Outcome::Loss, mover.other())];
            let winner = winner.into_iter().find(|&(known, _)| known == outcome);
            claims.extend(winner.map(|(_, winner)| (position.clone(), winner)));
        }
        (position, last_chance) = (next, Some(judged.chance));
    }
    claims.dedup();
    claims.retain(|(position, _)| position.turn().is_some());
    claims
}

#[test]
fn every_move_of_tictactoe_is_judged_exactly() {
    let variant = Variant::TICTACTOE;
    let (mut games, mut seen) = (vec![Vec::new()], HashSet::new());
    while let Some(cells) = games.pop() {
        let position = after(&Position::start(variant), &cells);
        let Some(index) = position.tictactoe_index().filter(|&index| seen.insert(index)) else {
            continue;
        };
        let values = workshop::move_values(index);
        for value in &values {
            let cells = [&cells[..], &[value.cell]].concat();
            let game = game(variant, &cells);
            let review = review(&game);
            let last = review.moves.last().unwrap();
            assert_eq!((last.before, last.after), (values[0].outcome, value.outcome), "{cells:?}");
            check(&game, &review);
            if let Some(better) = review.better(last) {
                assert!(
                    values.iter().any(|it| (it.cell, it.outcome) == (better.cell, last.before))
                );
            }
            games.push(cells);
        }
    }
    assert_eq!(seen.len(), 4520);
}

#[test]
fn comments_speak_in_the_names_of_the_shapes() {
    let small: Variant = "4,4,3".parse().unwrap();
    for (variant, moves, comment) in [
        (
            Variant::TICTACTOE,
            "1 5 9 3",
            "This stops one fork, but lets X fork at 7. Playing 2 holds.",
        ),
        (Variant::TICTACTOE, "1 5 2 4", "This lets X win at 3. Playing 3 holds."),
        (
            Variant::TICTACTOE,
            "1 2 5 9 8",
            "X could fork at 4 and win. Now it is a draw with best play.",
        ),
        (small, "b2 a1 c2 d4 b3", "This still wins, but"),
        (
            Variant::GOMOKU,
            "h8 h9 i8 i9 j8 a1",
            "This leaves X's open three unblocked, and lets X win with an open four at",
        ),
    ] {
        let review = review_of(variant, moves);
        let said = review.moves.last().unwrap().comment.as_deref().unwrap_or_default();
        assert!(said.starts_with(comment), "{moves}: {said}");
    }
}

#[test]
fn the_turning_point_is_the_losers_last_losing_move() {
    let turning_point = |moves, winner| {
        review_of(Variant::TICTACTOE, moves).turning_point(winner).map(|judged| judged.ply + 1)
    };
    // O loses at its first move, is let off, and loses again at its third.
    assert_eq!(turning_point("1 2 3 5 8 7 9", None), None);
    assert_eq!(turning_point("1 2 3 5 8 4 6 7 9", Some(Mark::X)), Some(8));
    assert_eq!(turning_point("1 2", None), Some(2));
    assert_eq!(turning_point("1 2", Some(Mark::O)), None);
    assert_eq!(turning_point("", Some(Mark::O)), None);
}

#[test]
fn a_review_is_the_same_however_it_is_sliced() {
    let (game, stop) = (between_levels(Variant::GOMOKU, [3, 1], 1), StopSignal::default());
    stop.stop();
    let mut reviewer = reviewer(&game);
    let sliced = (0..10_000).find_map(|_| reviewer.advance(&stop)).unwrap();
    assert!(!check(&game, &sliced).is_empty());
    assert_eq!(format!("{:?}", sliced.moves), format!("{:?}", review(&game).moves));
}

#[test]
fn a_retry_begins_where_the_loser_last_had_a_fair_chance() {
    let retry_from = |moves, winner| {
        review_of(Variant::TICTACTOE, moves).retry_from(winner).map(|it| it.ply + 1)
    };
    assert_eq!(retry_from("1 5 8 3 7 4 9", Some(Mark::X)), Some(4));
    assert_eq!(retry_from("1 5", None), None);
    assert_eq!(retry_from("1", Some(Mark::O)), Some(1));
}

#[test]
fn reviews_hold_on_other_boards() {
    for (seed, variant) in (0..).zip([
        "4,3,3",
        "4,4,4",
        "6,5,4",
        "8,8,5,exact",
        "12,3,3,exact",
        "9,9,6",
        "9,9,5,renju",
    ]) {
        let game = between_levels(variant.parse().unwrap(), [1, 2], seed);
        check(&game, &review(&game));
    }
}

/// The weaker side moves first and second by turns.
fn uneven_game(variant: Variant, seed: u32) -> Game {
    let weaker = (seed % 7) as u8 + 1;
    let levels = if seed.is_multiple_of(2) { [weaker, weaker + 1] } else { [weaker + 1, weaker] };
    between_levels(variant, levels, seed)
}

/// Each quiet move multiplies the verifier's work by the blanks, so the board is small.
#[test]
fn every_win_that_a_review_claims_is_confirmed() {
    for seed in 0..4 {
        let game = uneven_game("6,6,4".parse().unwrap(), seed);
        let claims = check(&game, &review(&game));
        assert!(claims.len() >= 5, "game {seed} has too few claims");
        for (position, winner) in &claims {
            assert!(verify_win(position, *winner), "{winner} on {}", position.board());
        }
    }
}

/// `REVIEW_GAMES=100` makes a longer trial of it.
#[test]
fn games_between_levels_get_a_turning_point() {
    let games = env::var("REVIEW_GAMES").map_or(4, |value| value.parse().unwrap());
    let [mut decided, mut turned] = [0; 2];
    for seed in 0..games {
        let game = uneven_game(Variant::GOMOKU, seed);
        let (review, winner) = (review(&game), game.status().winner());
        check(&game, &review);
        decided += u32::from(winner.is_some());
        turned += u32::from(winner.is_some() && review.turning_point(winner).is_some());
    }
    assert!(decided > 0 && turned * 100 >= decided * 95, "{turned} of {decided} games have one");
}

#[test]
fn a_slim_defence_that_is_not_refuted_is_still_advised() {
    let review = review_of(Variant::GOMOKU, "h8i9a1j9a15k9o1l9o15m9");
    let turn = review.turning_point(None).unwrap();
    assert_eq!((turn.verdict, review.better(turn).is_some()), (MoveVerdict::LosingMove, true));
}

#[test]
fn no_move_is_called_better_where_all_are_hopeless() {
    let review = review_of(Variant::RENJU, "h8i9g7i7h6h9i8j9g9i10");
    let excused = review
        .moves
        .iter()
        .find(|it| (it.before, it.after) == (Outcome::Unknown, Outcome::Loss))
        .unwrap();
    assert_eq!((excused.verdict, review.better(excused).is_some()), (MoveVerdict::Ok, false));
    assert!(excused.comment.as_ref().unwrap().ends_with("was lost already."));
    let turn = review.turning_point(None).unwrap();
    assert!(turn.ply < excused.ply && turn.mark() == excused.mark(), "{turn:?}");
}
