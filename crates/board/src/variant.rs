use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use text::excerpt;

use super::{Cell, Direction, Mark};

/// The size of a board and the line that wins on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    width: u8,
    height: u8,
    connect: u8,
    rule: WinRule,
}

/// `freestyle`: a longer line wins too. `exact`: it does not. `renju`: X has forbidden moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema))]
pub enum WinRule {
    /// It wins.
    Freestyle,
    /// It does not.
    Exact,
    /// It wins for O. X may not make it, nor two fours or two open threes at once.
    Renju,
}

impl WinRule {
    pub const fn exact_if(is_exact: bool) -> Self {
        if is_exact { Self::Exact } else { Self::Freestyle }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidVariant {
    #[error("the {side} is {length}, but sides run from 3 to 26")]
    Side { side: &'static str, length: usize },
    #[error("connect is {connect}, but on this board it runs from 3 to {longest}")]
    Connect { connect: usize, longest: usize },
    #[error("Renju is five in a row, but connect is {0}")]
    Renju(usize),
    #[error(
        "\"{0}\" is not a variant: use tictactoe, gomoku, renju, or width,height,connect \
         such as 4,4,3 or 15,15,5,exact"
    )]
    Name(String),
}

impl Variant {
    pub const MIN_SIDE: usize = 3;
    /// One column for each letter.
    pub const MAX_SIDE: usize = 26;
    pub const TICTACTOE: Self = Self { width: 3, height: 3, connect: 3, rule: WinRule::Freestyle };
    pub const GOMOKU: Self = Self { width: 15, height: 15, connect: 5, rule: WinRule::Freestyle };
    pub const RENJU: Self = Self { rule: WinRule::Renju, ..Self::GOMOKU };

    pub const NAMED: [(&str, Self); 3] =
        [("tictactoe", Self::TICTACTOE), ("gomoku", Self::GOMOKU), ("renju", Self::RENJU)];

    pub fn new(
        width: usize,
        height: usize,
        connect: usize,
        rule: WinRule,
    ) -> Result<Self, InvalidVariant> {
        for (side, length) in [("width", width), ("height", height)] {
            if !(Self::MIN_SIDE..=Self::MAX_SIDE).contains(&length) {
                return Err(InvalidVariant::Side { side, length });
            }
        }
        let longest = width.max(height);
        if !(Self::MIN_SIDE..=longest).contains(&connect) {
            return Err(InvalidVariant::Connect { connect, longest });
        }
        if rule == WinRule::Renju && connect != 5 {
            return Err(InvalidVariant::Renju(connect));
        }
        Ok(Self { width: width as u8, height: height as u8, connect: connect as u8, rule })
    }

    pub fn with_rule(self, rule: WinRule) -> Result<Self, InvalidVariant> {
        Self::new(self.width(), self.height(), self.connect(), rule)
    }

    pub fn name(self) -> Option<&'static str> {
        Self::NAMED.into_iter().find_map(|(name, variant)| (variant == self).then_some(name))
    }

    pub const fn width(self) -> usize {
        self.width as usize
    }

    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// How many in a row win.
    pub const fn connect(self) -> usize {
        self.connect as usize
    }

    pub const fn rule(self) -> WinRule {
        self.rule
    }

    /// Whether a line longer than `connect` does not win for `mark`.
    pub const fn is_exact_for(self, mark: Mark) -> bool {
        matches!((self.rule, mark), (WinRule::Exact, _) | (WinRule::Renju, Mark::X))
    }

    /// Whether some moves may be forbidden to `mark`.
    pub const fn restricts(self, mark: Mark) -> bool {
        matches!((self.rule, mark), (WinRule::Renju, Mark::X))
    }

    pub const fn area(self) -> usize {
        self.width() * self.height()
    }

    /// The rule changes nothing here, since a line of four does not fit.
    pub const fn is_tictactoe(self) -> bool {
        self.width == 3 && self.height == 3
    }

    /// Whether an unbroken run of this many marks wins.
    pub const fn wins_with(self, run: usize, mark: Mark) -> bool {
        run == self.connect() || (run > self.connect() && !self.is_exact_for(mark))
    }

    /// The middle cell, or the one right of and below the middle.
    pub const fn centre(self) -> Cell {
        Cell::from_index(self.height() / 2 * self.width() + self.width() / 2)
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.area()).map(Cell::from_index)
    }

    /// The cell in column `x` and row `y`, counted from 0 at the top left.
    pub const fn cell_at(self, x: usize, y: usize) -> Option<Cell> {
        if x < self.width() && y < self.height() {
            Some(Cell::from_index(y * self.width() + x))
        } else {
            None
        }
    }

    /// The column and row of a cell, counted from 0 at the top left.
    pub const fn locate(self, cell: Cell) -> (usize, usize) {
        let (index, width) = (cell.index() as u32, self.width as u32);
        ((index % width) as usize, (index / width) as usize)
    }

    /// The cell `steps` along `direction` from `cell`, unless that is off the board.
    pub fn step(self, cell: Cell, direction: Direction, steps: isize) -> Option<Cell> {
        let (x, y) = self.locate(cell);
        self.cell_at(
            x.checked_add_signed(direction.dx * steps)?,
            y.checked_add_signed(direction.dy * steps)?,
        )
    }
}

impl FromStr for Variant {
    type Err = InvalidVariant;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let name = text.trim().to_ascii_lowercase();
        match name.as_str() {
            "tictactoe" | "tic-tac-toe" => return Ok(Self::TICTACTOE),
            "gomoku" | "gobang" => return Ok(Self::GOMOKU),
            "renju" => return Ok(Self::RENJU),
            _ => {}
        }
        let rules = [
            ("exact", WinRule::Exact),
            ("renju", WinRule::Renju),
            ("freestyle", WinRule::Freestyle),
        ];
        let ruled = rules.iter().find_map(|&(word, rule)| Some((name.strip_suffix(word)?, rule)));
        let (sizes, rule) = ruled.unwrap_or((&name, WinRule::Freestyle));
        let numbers: Result<Vec<usize>, _> = sizes
            .trim_end_matches([',', ' '])
            .split([',', 'x', '×'])
            .map(|number| number.trim().parse())
            .collect();
        match numbers.as_deref() {
            Ok(&[width, height, connect]) => Self::new(width, height, connect, rule),
            _ => Err(InvalidVariant::Name(excerpt(text))),
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{} with ", self.width, self.height)?;
        match self.rule {
            WinRule::Freestyle => write!(f, "{} in a row", self.connect),
            WinRule::Exact => write!(f, "exactly {} in a row", self.connect),
            WinRule::Renju => f.write_str("the rules of Renju"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn is_read_by_name_or_by_size() {
        assert_eq!(" Gomoku".parse(), Ok(Variant::GOMOKU));
        assert_eq!("4x3x3".parse(), Variant::new(4, 3, 3, WinRule::Freestyle));
        assert_eq!("15, 15, 5, exact".parse(), Variant::new(15, 15, 5, WinRule::Exact));
        assert_eq!("15x15x5 Renju".parse(), Ok(Variant::RENJU));
        assert_eq!("9,9,4,renju".parse::<Variant>(), Err(InvalidVariant::Renju(4)));
        assert_eq!("4,4".parse::<Variant>(), Err(InvalidVariant::Name("4,4".into())));
    }

    #[test]
    fn sizes_are_checked_before_they_are_narrowed() {
        assert_eq!(
            Variant::new(259, 3, 3, WinRule::Freestyle),
            Err(InvalidVariant::Side { side: "width", length: 259 })
        );
        assert_eq!(
            Variant::new(3, 5, 6, WinRule::Freestyle),
            Err(InvalidVariant::Connect { connect: 6, longest: 5 })
        );
        assert!(Variant::new(3, 26, 26, WinRule::Freestyle).is_ok());
    }
}
