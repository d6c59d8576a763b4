use std::fmt;

use super::{Cell, CellSet, Direction, Mark, Variant};

/// Marks on cells, whether or not a game could have put them there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    variant: Variant,
    stones: [CellSet; 2],
}

impl Board {
    pub fn empty(variant: Variant) -> Self {
        Self { variant, stones: Default::default() }
    }

    pub const fn variant(&self) -> Variant {
        self.variant
    }

    pub const fn stones(&self, mark: Mark) -> &CellSet {
        &self.stones[mark as usize]
    }

    pub fn blanks(&self) -> CellSet {
        let mut blanks = CellSet::whole(self.variant);
        blanks -= self.stones(Mark::X);
        blanks -= self.stones(Mark::O);
        blanks
    }

    pub fn get(&self, cell: Cell) -> Option<Mark> {
        let (x, y) = self.variant.locate(cell);
        Mark::BOTH.into_iter().find(|&mark| self.stones(mark).holds(x, y))
    }

    pub fn set(&mut self, cell: Cell, content: Option<Mark>) {
        for (mark, stones) in Mark::BOTH.into_iter().zip(&mut self.stones) {
            if content == Some(mark) {
                stones.insert(cell, self.variant);
            } else {
                stones.remove(cell, self.variant);
            }
        }
    }

    pub fn with(&self, cell: Cell, mark: Mark) -> Self {
        let mut board = self.clone();
        board.set(cell, Some(mark));
        board
    }

    /// `X`, `O` or `_`.
    pub fn letter(&self, cell: Cell) -> char {
        self.get(cell).map_or('_', Mark::letter)
    }

    /// Whether `mark` on `cell` stands, or would stand, in a winning line.
    pub fn completes_line(&self, cell: Cell, mark: Mark) -> bool {
        let (x, y) = self.variant.locate(cell);
        let run = |dx: isize, dy: isize| {
            let own = |&n: &isize| {
                self.stones(mark)
                    .holds(x.wrapping_add_signed(n * dx), y.wrapping_add_signed(n * dy))
            };
            (1..).take_while(own).count()
        };
        Direction::ALL.iter().any(|&Direction { dx, dy }| {
            self.variant.wins_with(run(dx, dy) + 1 + run(-dx, -dy), mark)
        })
    }

    /// The blanks on which `mark` would complete a line.
    pub fn winning_moves(&self, mark: Mark) -> impl Iterator<Item = Cell> {
        let wins = move |&cell: &Cell| self.get(cell).is_none() && self.completes_line(cell, mark);
        self.variant.cells().filter(wins)
    }

    /// Every cell of every winning line of `mark`.
    pub fn winning_cells(&self, mark: Mark) -> CellSet {
        let mut winning = CellSet::default();
        for cell in
            self.stones(mark).cells(self.variant).filter(|&cell| self.completes_line(cell, mark))
        {
            winning.insert(cell, self.variant);
        }
        winning
    }
}

/// The rows from the top, with `/` between them.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in self.variant.cells() {
            let starts_row = cell.index() > 0 && cell.index() % self.variant.width() == 0;
            write!(f, "{}{}", if starts_row { "/" } else { "" }, self.letter(cell))?;
        }
        Ok(())
    }
}

/// For tests and examples, since these panic at a square that is not on the board.
impl Board {
    /// A board from each side's squares, such as `h8 i9`.
    pub fn with_stones(variant: Variant, x: &str, o: &str) -> Self {
        let mut board = Self::empty(variant);
        for (mark, squares) in Mark::BOTH.into_iter().zip([x, o]) {
            for square in squares.split_whitespace() {
                board.set(Cell::parse(square, variant).unwrap(), Some(mark));
            }
        }
        board
    }

    /// A board from rows such as `XX_/_O_/___`.
    pub fn drawn(variant: Variant, rows: &str) -> Self {
        let mut board = Self::empty(variant);
        for (cell, letter) in variant.cells().zip(rows.chars().filter(|&c| c != '/')) {
            board.set(cell, Mark::from_letter(letter));
        }
        board
    }
}
