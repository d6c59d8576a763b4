//! The threat solver, against the definition of a win by each means.

use std::collections::HashMap;

use board::{Cell, Position};
use random::SplitMix64;

use super::{after, fives, gomoku, legal_moves, played, random_game, verify_win};
use crate::{Defence, Limits, Means, Solution, StopSignal, ThreatSolver};

/// Tries every move of both sides.
struct Definition {
    means: Means,
    known: HashMap<(Position, u16), bool>,
}

impl Definition {
    fn new(means: Means) -> Self {
        Self { means, known: HashMap::new() }
    }

    /// Whether the side that has just moved kept to its means.
    fn allows(&self, position: &Position) -> bool {
        let (board, attacker) = (position.board(), position.turn().unwrap().other());
        let passed = Position::set_up(board.clone(), attacker);
        let forks = |cell| fives(&board.with(cell, attacker), attacker).len() > 1;
        self.means == Means::AnyMoves
            || !fives(board, attacker).is_empty()
            || self.means == Means::Threats && legal_moves(&passed).into_iter().any(forks)
    }

    fn wins(&mut self, position: &Position, moves: u16) -> bool {
        let Some(attacker) = position.turn() else { return false };
        let has_five = !fives(position.board(), attacker).is_empty();
        if has_five || moves == 1 {
            return has_five;
        }
        let key = (position.clone(), moves.min(position.board().blanks().len() as u16));
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let attacks = |cell| self.loses(&after(position, &[cell]), moves - 1);
        let wins = legal_moves(position).into_iter().any(attacks);
        self.known.insert(key, wins);
        wins
    }

    fn loses(&mut self, position: &Position, moves: u16) -> bool {
        let Some(defender) = position.turn() else { return false };
        let threats = fives(position.board(), defender.other());
        if moves == 1 && threats.is_empty() || !self.allows(position) {
            return false;
        }
        // Trying the blocks first changes nothing but the time.
        let mut defences = legal_moves(position);
        defences.sort_by_key(|cell| !threats.contains(cell));
        defences.into_iter().all(|cell| self.wins(&after(position, &[cell]), moves))
    }
}

fn solver(position: &Position) -> ThreatSolver {
    ThreatSolver::new(position, &Limits::default(), &StopSignal::default()).unwrap()
}

fn length(position: &Position, solution: Solution) -> Option<u16> {
    let Solution::Win(line) = solution else {
        assert_eq!(solution, Solution::None);
        return None;
    };
    assert_eq!(after(position, &line).winner(), position.turn(), "{}", position.board());
    Some(line.len().div_ceil(2) as u16)
}

/// Positions, each with the longest win that the definition can decide in good time.
fn samples(games: &[(&str, usize, u16)], count: usize) -> Vec<(Position, u16)> {
    let sample = |(seed, &(variant, plies, moves)): (u64, &(&str, usize, u16))| {
        (random_game(variant.parse().unwrap(), plies, &mut SplitMix64::new(seed)), moves)
    };
    (0..).zip(games.iter().cycle().take(count)).map(sample).collect()
}

/// Says how many wins there were of each length.
fn assert_agrees(means: Means, samples: &[(Position, u16)]) -> [usize; 5] {
    let mut found = [0; 5];
    for (position, most) in samples {
        let mut definition = Definition::new(means);
        let fewest = (1..=*most).find(|&moves| definition.wins(position, moves));
        let solution = solver(position).win_within(*most, means);
        assert_eq!(length(position, solution), fewest, "{means:?} on {}", position.board());
        found[usize::from(fewest.unwrap_or(0))] += 1;
    }
    found
}

#[test]
fn wins_by_fours_and_by_threats_are_as_defined() {
    let games = [
        ("7,7,5", 18, 3),
        ("7,7,5,exact", 22, 3),
        ("7,7,5,renju", 22, 3),
        ("7,7,5,renju", 25, 3),
        ("6,6,5", 14, 4),
        ("5,5,4", 8, 4),
        ("3,3,3", 2, 4),
    ];
    for means in [Means::Fours, Means::Threats] {
        let found = assert_agrees(means, &samples(&games, 280));
        assert!(found.iter().all(|&count| count > 0), "{found:?}");
    }
}

#[test]
fn wins_by_any_moves_are_as_defined() {
    let games = [("3,3,3", 2, 4), ("5,4,4", 7, 4), ("5,5,4", 12, 4), ("6,6,5,renju", 21, 3)];
    let found = assert_agrees(Means::AnyMoves, &samples(&games, 160));
    assert!(found.iter().all(|&count| count > 0), "{found:?}");
}

#[test]
fn a_win_of_any_length_is_found_or_truly_ruled_out() {
    let games = [("6,6,5", 22, 0), ("6,6,5,renju", 22, 0), ("6,6,5,renju", 23, 0)];
    for means in [Means::Fours, Means::Threats] {
        let mut found = [0; 2];
        for (position, _) in samples(&games, 60) {
            let wins = length(&position, solver(&position).solve(means)).is_some();
            assert_eq!(wins, Definition::new(means).wins(&position, 49), "{}", position.board());
            found[usize::from(wins)] += 1;
        }
        assert!(found.iter().all(|&count| count >= 10), "{found:?}");
    }
}

#[test]
fn a_defence_holds_or_is_the_longest() {
    let mut found = [0; 2];
    for (position, moves) in samples(&[("5,5,4", 9, 3), ("6,6,5,renju", 20, 2)], 80) {
        let (mut definition, board) = (Definition::new(Means::AnyMoves), position.board());
        match solver(&position).defend(moves, &[]).unwrap() {
            Defence::Holds(cell) => {
                assert!(!definition.wins(&after(&position, &[cell]), moves), "{board}");
                found[0] += 1;
            }
            Defence::Loses(line) => {
                let taken = line.len() as u16 / 2;
                assert_eq!(after(&position, &line).winner(), position.turn().map(|it| it.other()));
                assert!(definition.loses(&position, taken), "{board}");
                assert!(taken == 1 || !definition.loses(&position, taken - 1), "{board}");
                found[1] += 1;
            }
            Defence::Unproved(_) => panic!("there is no limit"),
        }
    }
    assert!(found.iter().all(|&count| count >= 5), "{found:?}");
}

#[test]
fn the_defenders_fours_lengthen_a_win() {
    for (game, moves) in [("h8 a1 i8 o1 j9 o15 j10 a15", 3), ("h8 a1 i8 a2 j9 a3 j10 a15", 4)] {
        let position = gomoku(game);
        assert_eq!(length(&position, solver(&position).win_within(5, Means::Threats)), Some(moves));
    }
}

#[test]
fn o_wins_by_a_four_whose_block_is_forbidden() {
    let moves = "f8 i9 g8 j10 h6 k11 h7 a1 m13";
    let position = played("renju", moves);
    assert_eq!(length(&position, solver(&position).solve(Means::Fours)), Some(2));
    assert!(verify_win(&position, position.turn().unwrap()));
}

#[test]
fn a_search_that_is_cut_short_claims_nothing() {
    let position = gomoku("h8 a1 i8 o1 h9 o15");
    let cut_short = || ThreatSolver::new(&position, &Limits::nodes(1), &StopSignal::default());
    assert_eq!(cut_short().unwrap().win_within(7, Means::AnyMoves), Solution::Unknown);
    assert_eq!(cut_short().unwrap().solve(Means::Threats), Solution::Unknown);
    let corner = Cell::from_index(0);
    assert_eq!(cut_short().unwrap().defend(7, &[corner]), Some(Defence::Unproved(corner)));
}
