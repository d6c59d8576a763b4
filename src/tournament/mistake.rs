//! Why a game was lost: what can be seen on the board, and a few short searches.

use board::{Board, Cell, Direction, Mark, Outcome, Position};
use engine::{Engine, Limits, Means, StopSignal, ThreatSolver};

use crate::opponent::{Effect, ShapeKind};

/// The positions spent on finding the opponent's win, and on testing a move that is to be advised.
const FINDING_NODES: u64 = 1000;
const ADVISING_NODES: u64 = 8000;
const CHECKING_NODES: u64 = 3 * ADVISING_NODES;

/// The most basic first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MistakeKind {
    /// It could have won at once.
    MissedWin,
    /// The opponent had one cell to win on, and it played another.
    MissedBlock,
    /// It neither blocked an open three nor made a four.
    LeftThree,
    /// It could have won in two moves, and made no threat to win.
    MissedWinInTwo,
    /// From then on the opponent had a proved win, which began with two threats at once.
    AllowedDouble,
    /// The same, for a win that began otherwise.
    AllowedAttack,
}

#[derive(Clone, Debug)]
pub struct Mistake {
    pub kind: MistakeKind,
    /// Counted from 0.
    pub ply: usize,
    pub position: Position,
    pub played: Cell,
    /// The win that it missed or allowed, or the cells that block.
    pub cells: Vec<Cell>,
}

/// `loser`'s mistakes, in the order of play. `start` is where the players took over.
pub fn find(start: &Position, moves: &[Cell], loser: Mark) -> Vec<Mistake> {
    let (mut position, mut turns) = (start.clone(), Vec::new());
    for &cell in moves {
        turns.extend((position.turn() == Some(loser)).then(|| (position.clone(), cell)));
        position.play(cell).expect("the game was played");
    }
    let mistake = |(position, played): &(Position, Cell), (kind, cells)| Mistake {
        kind,
        ply: position.ply(),
        position: position.clone(),
        played: *played,
        cells,
    };
    let mut found: Vec<_> = turns
        .iter()
        .filter_map(|it| Some(mistake(it, plain_to_see(&it.0, it.1, loser)?)))
        .collect();

    let lost = turns.iter().rev().map_while(|turn @ (position, played)| {
        let after = position.after(&[*played]).ok()?;
        Some((turn, Engine::find_win(&after, FINDING_NODES)?, after))
    });
    if let Some((turn, line, after)) = lost.last()
        && line.len() > 1
        && found.iter().all(|it| it.ply != turn.0.ply())
    {
        let is_double = line.len() == 3 || threats_made(&after, line[0]) > 1;
        let kind = if is_double { MistakeKind::AllowedDouble } else { MistakeKind::AllowedAttack };
        found.push(mistake(turn, (kind, line)));
        found.sort_by_key(|it| it.ply);
    }
    found
}

impl Mistake {
    /// A cell that stops what it overlooked, whether or not that saves the game.
    pub fn block(&self) -> Option<Cell> {
        matches!(self.kind, MistakeKind::MissedBlock | MistakeKind::LeftThree)
            .then(|| self.cells[0])
    }

    /// The move that won, or else one after which a longer search finds no win for the opponent.
    pub fn remedy(&self) -> Option<Cell> {
        let legal = self.position.legal_moves().cells(self.position.variant());
        let excluded = match self.kind {
            MistakeKind::MissedWin | MistakeKind::MissedWinInTwo => return Some(self.cells[0]),
            MistakeKind::MissedBlock | MistakeKind::LeftThree => {
                legal.filter(|cell| !self.cells.contains(cell)).collect()
            }
            MistakeKind::AllowedDouble | MistakeKind::AllowedAttack => vec![self.played],
        };
        let nodes = ADVISING_NODES / Engine::relative_cost(self.position.variant());
        let best = Engine::for_nodes(nodes).assess(&self.position, nodes, &excluded)?;
        let after = self.position.after(&[best.cell]).ok()?;
        let holds = best.outcome() != Outcome::Loss
            && !excluded.contains(&best.cell)
            && Engine::find_win(&after, CHECKING_NODES).is_none();
        holds.then_some(best.cell)
    }
}

fn plain_to_see(position: &Position, played: Cell, me: Mark) -> Option<(MistakeKind, Vec<Cell>)> {
    let board = position.board();
    let [wins, losses] = [me, me.other()].map(|mark| Vec::from_iter(board.winning_moves(mark)));
    if !wins.is_empty() {
        return Some((MistakeKind::MissedWin, wins));
    }
    if !losses.is_empty() {
        let could_block = losses.len() == 1 && position.after(&losses).is_ok();
        return (could_block && losses != [played]).then_some((MistakeKind::MissedBlock, losses));
    }
    if board.with(played, me).winning_moves(me).next().is_some() {
        return None;
    }
    let mut solver = ThreatSolver::new(position, &Limits::default(), &StopSignal::default())?;
    if let Some(line) = solver.win_within(2, Means::Fours).into_line() {
        return Some((MistakeKind::MissedWinInTwo, line));
    }
    let blocks = blocks_of_threes(position, me);
    (!blocks.is_empty() && !blocks.contains(&played)).then_some((MistakeKind::LeftThree, blocks))
}

/// The legal moves that stop an open three. Only five in a row has those.
fn blocks_of_threes(position: &Position, me: Mark) -> Vec<Cell> {
    let stops = |&cell: &Cell| {
        let effect = Effect::at_a_glance(position, cell);
        effect.is_some_and(|it| it.stops.iter().any(|shape| shape.kind == ShapeKind::OpenThree))
    };
    let (board, blanks) = (position.board(), position.board().blanks());
    blanks
        .cells(board.variant())
        .filter(|&it| sees_three(board, it, me.other()))
        .filter(stops)
        .collect()
}

/// Whether three of `mark`'s stones are within reach on one line, which is quick to rule out.
fn sees_three(board: &Board, cell: Cell, mark: Mark) -> bool {
    Direction::ALL.into_iter().any(|direction| {
        let line = (-4..=4).filter_map(|steps| board.variant().step(cell, direction, steps));
        line.filter(|&cell| board.get(cell) == Some(mark)).count() >= 3
    })
}

/// The fours and open threes that a move makes.
fn threats_made(position: &Position, cell: Cell) -> usize {
    let effect = Effect::at_a_glance(position, cell);
    effect.map_or(0, |it| it.makes.iter().filter(|it| it.kind <= ShapeKind::OpenThree).count())
}

#[cfg(test)]
mod tests {
    use board::Variant;
    use game::records::parse_moves;

    use super::{MistakeKind::*, *};

    /// The kind, the move's number and the remedy of each of O's mistakes.
    fn of(variant: Variant, moves: &str) -> Vec<(MistakeKind, usize, Option<String>)> {
        let found = find(&Position::start(variant), &parse_moves(moves, variant).unwrap(), Mark::O);
        let told = |it: &Mistake| (it.kind, it.ply + 1, it.remedy().map(|it| it.label(variant)));
        found.iter().map(told).collect()
    }

    #[test]
    fn an_open_three_is_blamed_and_the_open_four_that_follows_is_not() {
        let found = of(Variant::GOMOKU, "h8 h9 i8 i9 j8 a1 k8 l8 g8");
        let [(LeftThree, 6, Some(block))] = &found[..] else { panic!("{found:?}") };
        assert!(["g8", "k8"].contains(&&**block));
    }

    #[test]
    fn a_four_is_an_answer_to_a_three_and_a_win_comes_before_a_block() {
        let found = of(Variant::GOMOKU, "a1 b1 h8 c1 i8 d1 j8 e1 k8 l8 g8");
        assert!(found.contains(&(MissedWin, 10, Some("f1".into()))), "{found:?}");
        assert!(
            found.iter().all(|(kind, ..)| ![LeftThree, MissedBlock].contains(kind)),
            "{found:?}"
        );
    }

    #[test]
    fn a_block_that_renju_forbids_is_not_asked_for() {
        let board = Board::with_stones(Variant::RENJU, "g8 i8 h7 h9 c3", "d4 e5 f6 g7 a1");
        assert!(
            plain_to_see(&Position::set_up(board, Mark::X), Cell::from_index(0), Mark::X).is_none()
        );
    }

    #[test]
    fn tic_tac_toe_is_lost_to_a_fork_or_for_want_of_a_block() {
        let found = of(Variant::TICTACTOE, "1 5 9 3 7 4 8");
        let [(AllowedDouble, 4, Some(edge))] = &found[..] else { panic!("{found:?}") };
        assert!("2468".contains(edge));
        assert_eq!(of(Variant::TICTACTOE, "1 5 2 4 3"), [(MissedBlock, 4, Some("3".into()))]);
    }
}
