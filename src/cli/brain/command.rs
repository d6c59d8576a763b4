//! The manager's commands, read from lines in lower case.

use text::excerpt;

/// A column and a row, counted from 0 at the top left.
pub type Coordinates = [usize; 2];

pub enum BrainCommand<'a> {
    Start([usize; 2]),
    Restart,
    Begin,
    Turn(Coordinates),
    Takeback(Coordinates),
    /// Stones follow, a line each, until `DONE`.
    List(Listing),
    Info {
        key: &'a str,
        value: &'a str,
    },
    About,
    // The rest are Yixin-Board's.
    ShowInfo,
    ShowForbidden,
    ClearTable,
    /// With how many stones the step begins.
    Swap2Step(usize),
    /// A search is told of this by its signal, and has ended by now.
    Stop,
    Unknown,
}

#[derive(Clone, Copy)]
pub enum Listing {
    Board,
    Swap2Board,
    /// As `Board`, with no move.
    QuietBoard,
}

impl<'a> BrainCommand<'a> {
    pub fn parse(line: &'a str) -> Result<Self, String> {
        const MOVE: &str = "a move, such as 7,7";
        Ok(match split_word(line) {
            ("start", size) => {
                let square = numbers(size, "a size, such as 15").map(|[side]| [side, side]);
                Self::Start(numbers(size, "").or(square)?)
            }
            ("rectstart", size) => {
                Self::Start(numbers(size, "a width and a height, such as 20,15")?)
            }
            ("restart", "") => Self::Restart,
            ("begin", "") => Self::Begin,
            ("turn", cell) => Self::Turn(numbers(cell, MOVE)?),
            ("takeback", cell) => Self::Takeback(numbers(cell, MOVE)?),
            ("board", "") => Self::List(Listing::Board),
            ("swap2board", "") => Self::List(Listing::Swap2Board),
            ("info", setting) => {
                let (key, value) = split_word(setting);
                Self::Info { key, value }
            }
            ("about", "") => Self::About,
            ("yxshowinfo", "") => Self::ShowInfo,
            ("yxshowforbid", "") => Self::ShowForbidden,
            ("yxhashclear", "") => Self::ClearTable,
            ("yxboard", "") => Self::List(Listing::QuietBoard),
            ("yxswap2step1", "") => Self::Swap2Step(0),
            ("yxswap2step2", "") => Self::Swap2Step(3),
            ("yxswap2step3", "") => Self::Swap2Step(5),
            ("yxstop", "") => Self::Stop,
            _ => Self::Unknown,
        })
    }
}

impl Listing {
    /// A stone's place, and whether it is the brain's own. Swap2's come in turn, X first, and the
    /// brain holds X until it chooses.
    pub fn stone(self, line: &str, earlier: usize) -> Result<(Coordinates, bool), String> {
        match self {
            Self::Swap2Board => {
                Ok((numbers(line, "a stone, such as 7,7, or DONE")?, earlier.is_multiple_of(2)))
            }
            Self::Board | Self::QuietBoard => {
                match numbers(line, "a stone, such as 7,7,1, or DONE")? {
                    [x, y, owner @ (1 | 2)] => Ok(([x, y], owner == 1)),
                    [x, y, owner] => {
                        Err(format!("{x},{y} belongs to {owner}: use 1 (own) or 2 (opponent's)"))
                    }
                }
            }
        }
    }
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

fn numbers<const N: usize>(text: &str, wanted: &str) -> Result<[usize; N], String> {
    let parts = text.split([',', ' ', '\t']).filter(|part| !part.is_empty());
    let numbers: Option<Vec<usize>> = parts.map(|part| part.parse().ok()).collect();
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or_else(|| format!("\"{}\" is not {wanted}", excerpt(text)))
}
