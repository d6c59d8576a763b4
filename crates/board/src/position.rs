use std::cmp::Ordering;

use super::{Board, Cell, CellSet, Direction, Foul, FoulKind, Mark, TicTacToeIndex, Variant};

/// A board, and how the game on it stands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    status: Status,
    ply: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    Playing { turn: Mark },
    Won { winner: Mark },
    Draw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error("the game is over")]
    GameOver,
    #[error("cell {0} is taken")]
    Taken(Cell),
    #[error("X may not make {0}")]
    Forbidden(FoulKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImpossibleBoard {
    #[error("X has {x} marks and O has {o}, but the sides take turns")]
    Uneven { x: usize, o: usize },
    #[error("both sides have a winning line, but the first one ends the game")]
    TwoWinners,
    #[error("{0} has won, yet play went on")]
    PlayedOn(Mark),
}

impl Position {
    pub fn start(variant: Variant) -> Self {
        Self { board: Board::empty(variant), status: Status::Playing { turn: Mark::X }, ply: 0 }
    }

    /// Checks a board on which either side may have begun. The side with fewer marks is to move,
    /// and `turn_if_even` where neither has.
    pub fn new(board: Board, turn_if_even: Mark) -> Result<Self, ImpossibleBoard> {
        let [x, o] = Mark::BOTH.map(|mark| board.stones(mark).len());
        if x.abs_diff(o) > 1 {
            return Err(ImpossibleBoard::Uneven { x, o });
        }
        let behind = match x.cmp(&o) {
            Ordering::Less => Some(Mark::X),
            Ordering::Equal => None,
            Ordering::Greater => Some(Mark::O),
        };
        let mut winners = Mark::BOTH.into_iter().filter(|&mark| has_line(&board, mark));
        let status = match (winners.next(), winners.next()) {
            (Some(_), Some(_)) => return Err(ImpossibleBoard::TwoWinners),
            (Some(winner), None) if behind == Some(winner) || !won_by_one_move(&board, winner) => {
                return Err(ImpossibleBoard::PlayedOn(winner));
            }
            (Some(winner), None) => Status::Won { winner },
            _ => unwon(&board, behind.unwrap_or(turn_if_even)),
        };
        Ok(Self { board, status, ply: (x + o) as u16 })
    }

    /// Takes any stones, whether or not turns could have placed them.
    pub fn set_up(board: Board, turn: Mark) -> Self {
        let blanks = board.blanks().len();
        let status = match Mark::BOTH.into_iter().find(|&mark| has_line(&board, mark)) {
            Some(winner) => Status::Won { winner },
            None => unwon(&board, turn),
        };
        Self { ply: (board.variant().area() - blanks) as u16, board, status }
    }

    pub const fn board(&self) -> &Board {
        &self.board
    }

    pub const fn variant(&self) -> Variant {
        self.board.variant()
    }

    pub const fn status(&self) -> Status {
        self.status
    }

    /// How many moves have been made.
    pub const fn ply(&self) -> usize {
        self.ply as usize
    }

    /// The side to move, unless the game is over.
    pub const fn turn(&self) -> Option<Mark> {
        match self.status {
            Status::Playing { turn } => Some(turn),
            _ => None,
        }
    }

    pub const fn winner(&self) -> Option<Mark> {
        match self.status {
            Status::Won { winner } => Some(winner),
            _ => None,
        }
    }

    /// The same stones with the other side to move, unless the game is over.
    pub fn passed(&self) -> Option<Self> {
        Some(Self::set_up(self.board().clone(), self.turn()?.other()))
    }

    pub fn legal_moves(&self) -> CellSet {
        let mut moves = self.turn().map(|_| self.board.blanks()).unwrap_or_default();
        self.fouls().iter().for_each(|foul| moves.remove(foul.cell, self.variant()));
        moves
    }

    /// The blanks that are forbidden to the side to move.
    pub fn fouls(&self) -> Vec<Foul> {
        if !self.turn().is_some_and(|turn| self.variant().restricts(turn)) {
            return Vec::new();
        }
        self.board.blanks().cells(self.variant()).filter_map(|cell| self.board.foul(cell)).collect()
    }

    pub fn winning_cells(&self) -> CellSet {
        self.winner().map(|winner| self.board.winning_cells(winner)).unwrap_or_default()
    }

    /// Whether some line is still open to `mark`, and it has the moves left to fill it.
    pub fn can_still_win(&self, mark: Mark) -> bool {
        let (board, variant) = (self.board(), self.variant());
        let moves = (board.blanks().len() + usize::from(self.turn() == Some(mark))) / 2;
        let connect = variant.connect() as isize;
        let is_open = |start, direction| {
            let content = |steps| variant.step(start, direction, steps).map(|cell| board.get(cell));
            let count =
                |wanted| (0..connect).filter(|&steps| content(steps) == Some(wanted)).count();
            let is_too_long = variant.is_exact_for(mark)
                && [-1, connect].map(content).contains(&Some(Some(mark)));
            count(Some(mark)) + count(None) == variant.connect()
                && count(None) <= moves
                && !is_too_long
        };
        variant
            .cells()
            .any(|start| Direction::ALL.into_iter().any(|direction| is_open(start, direction)))
    }

    /// The mover's view of an unfinished game of tic-tac-toe.
    pub fn tictactoe_index(&self) -> Option<TicTacToeIndex> {
        let turn = self.turn().filter(|_| self.variant().is_tictactoe())?;
        TicTacToeIndex::on(&self.board, turn)
    }

    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        let mover = self.turn().ok_or(IllegalMove::GameOver)?;
        if self.board.get(cell).is_some() {
            return Err(IllegalMove::Taken(cell));
        }
        if mover == Mark::X
            && let Some(foul) = self.board.foul(cell)
        {
            return Err(IllegalMove::Forbidden(foul.kind));
        }
        self.board.set(cell, Some(mover));
        self.ply += 1;
        self.status = if self.board.completes_line(cell, mover) {
            Status::Won { winner: mover }
        } else {
            unwon(&self.board, mover.other())
        };
        Ok(())
    }

    /// The position after some more moves.
    pub fn after(&self, cells: &[Cell]) -> Result<Self, IllegalMove> {
        let mut position = self.clone();
        cells.iter().try_for_each(|&cell| position.play(cell))?;
        Ok(position)
    }
}

/// A game that nobody has won is drawn once `turn` has no move.
fn unwon(board: &Board, turn: Mark) -> Status {
    let mut blanks = board.blanks().cells(board.variant());
    let has_move = blanks.any(|cell| turn == Mark::O || board.foul(cell).is_none());
    if has_move { Status::Playing { turn } } else { Status::Draw }
}

fn has_line(board: &Board, mark: Mark) -> bool {
    board.stones(mark).cells(board.variant()).any(|cell| board.completes_line(cell, mark))
}

/// Whether taking back a single mark leaves `winner` without a line.
fn won_by_one_move(board: &Board, winner: Mark) -> bool {
    board.winning_cells(winner).cells(board.variant()).any(|last| {
        let mut before = board.clone();
        before.set(last, None);
        !has_line(&before, winner)
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::WinRule;

    /// Counts the games below `position` as X's wins, O's wins and draws.
    fn walk(position: &Position, seen: &mut HashSet<Board>, games: &mut [u32; 3]) {
        seen.insert(position.board.clone());
        match position.status {
            Status::Won { winner } => games[winner as usize] += 1,
            Status::Draw => games[2] += 1,
            Status::Playing { .. } => {}
        }
        for cell in position.legal_moves().cells(position.variant()) {
            let mut next = position.clone();
            next.play(cell).unwrap();
            walk(&next, seen, games);
        }
    }

    #[test]
    fn exactly_the_boards_of_the_game_tree_are_possible() {
        let variant = Variant::TICTACTOE;
        let (mut reached, mut games) = (HashSet::new(), [0; 3]);
        walk(&Position::start(variant), &mut reached, &mut games);
        assert_eq!((reached.len(), games), (5478, [131_184, 77_904, 46_080]));

        walk(&Position::new(Board::empty(variant), Mark::O).unwrap(), &mut reached, &mut games);
        for code in 0..3_usize.pow(9) {
            let mut board = Board::empty(variant);
            for cell in variant.cells() {
                board.set(
                    cell,
                    Mark::BOTH.get(code / 3_usize.pow(cell.index() as u32) % 3).copied(),
                );
            }
            assert_eq!(
                Position::new(board.clone(), Mark::X).is_ok(),
                reached.contains(&board),
                "{board}"
            );
        }
    }

    #[test]
    fn two_separate_lines_cannot_come_from_one_move() {
        let board =
            Board::drawn(Variant::new(4, 4, 3, WinRule::Freestyle).unwrap(), "XXX_/OO_O/XXX_/OO__");
        assert_eq!(Position::new(board, Mark::X), Err(ImpossibleBoard::PlayedOn(Mark::X)));
    }

    #[test]
    fn a_side_can_still_win_while_it_has_room_for_a_line_and_the_moves_to_fill_it() {
        for (variant, rows, expected) in [
            ("3,3,3", "___/___/___", [true, true]),
            ("3,3,3", "XOX/XOO/OX_", [false, false]),
            // The last cell would be O's line, but it is X's move.
            ("3,3,3", "XOX/XXO/OO_", [true, false]),
            ("4,3,3,exact", "XX_X/OOXO/XOO_", [true, true]),
            // X's only open line would be too long.
            ("4,3,3,exact", "XX_X/XOOX/OXOO", [false, false]),
        ] {
            let board = Board::drawn(variant.parse().unwrap(), rows);
            let position = Position::set_up(board, Mark::X);
            assert_eq!(Mark::BOTH.map(|mark| position.can_still_win(mark)), expected, "{rows}");
        }
    }

    #[test]
    fn renju_is_drawn_when_x_has_no_move() {
        let board = Board::drawn("6,3,5,renju".parse().unwrap(), "XX_XXX/OOOXOO/XOOXO_");
        let mut position = Position::new(board, Mark::O).unwrap();
        position.play(Cell::from_index(17)).unwrap();
        assert_eq!((position.status(), position.board().blanks().len()), (Status::Draw, 1));
    }

    #[test]
    fn a_longer_line_wins_unless_the_variant_is_exact() {
        for (exact, winner) in [(false, Some(Mark::X)), (true, None)] {
            let board = Board::drawn(
                Variant::new(4, 3, 3, WinRule::exact_if(exact)).unwrap(),
                "XX_X/____/OO_O",
            );
            let mut position = Position::new(board, Mark::X).unwrap();
            position.play(Cell::from_index(2)).unwrap();
            assert_eq!(position.winner(), winner);
        }
    }
}
