//! Rules about the lines through a move, which fit any board.

use std::{fmt, str::FromStr, sync::Arc};

use board::Variant;

use super::Need;

/// What a line asks of one place along it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineTest {
    /// A cell of the board that meets this need.
    Cell(Need),
    /// `=`: off the board.
    Edge,
    /// `(` or `)`: where only an exact line wins, no stone of this side, which would overrun it.
    NoOverrun(Need),
}

/// Cells in a row with `*` for the move, such as `_XX*_`. It is tried both ways round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    text: Box<str>,
    /// By steps from the move. Stones come first, because they rule out the most.
    tests: Box<[(i8, LineTest)]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidLine {
    /// `offset` counts characters from 0.
    #[error("`{}` cannot stand here: a line is made of X O _ . and one *, with = ( or ) only at an end", .found.escape_debug())]
    Character { offset: usize, found: char },
    #[error("a line needs exactly one * for the move")]
    Move,
    #[error("a line may have at most {} cells", Variant::MAX_SIDE)]
    TooLong,
    #[error("brackets guard a run of stones, but this line has no X or O")]
    NothingToGuard,
}

impl Line {
    /// The tests by steps from the move, reading the line forwards (1) or backwards (-1).
    pub fn tests(&self, way: isize) -> impl Iterator<Item = (isize, LineTest)> {
        self.tests.iter().map(move |&(steps, test)| (way * isize::from(steps), test))
    }

    /// As it was written.
    pub fn text(&self) -> &str {
        &self.text
    }

    fn specificity(&self) -> usize {
        self.text.chars().filter(|c| "XO_*".contains(*c)).count()
    }
}

impl FromStr for Line {
    type Err = InvalidLine;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let cells = text.trim_matches(['(', ')', '=']);
        if cells.chars().nth(Variant::MAX_SIDE).is_some() {
            return Err(InvalidLine::TooLong);
        }
        let last = text.chars().count().saturating_sub(1);
        let stones =
            || text.chars().filter(|c| matches!(c, 'X' | 'O')).filter_map(Need::from_letter);
        let guard =
            |stone: Option<Need>| stone.map(LineTest::NoOverrun).ok_or(InvalidLine::NothingToGuard);
        let (mut tests, mut moves) = (Vec::new(), Vec::new());
        for (offset, found) in text.chars().enumerate() {
            let test = match (found, Need::from_letter(found)) {
                (_, Some(need)) => LineTest::Cell(need),
                ('=', _) if offset == 0 || offset == last => LineTest::Edge,
                ('(', _) if offset == 0 => guard(stones().next())?,
                (')', _) if offset == last => guard(stones().next_back())?,
                ('*', _) => {
                    moves.push(offset as i8);
                    continue;
                }
                _ => return Err(InvalidLine::Character { offset, found }),
            };
            tests.push((offset as i8, test));
        }
        let &[origin] = moves.as_slice() else { return Err(InvalidLine::Move) };
        // A `.` asks nothing new where a cell further out must be on the board too.
        let on_board: Vec<i8> = tests
            .iter()
            .filter(|(_, test)| matches!(test, LineTest::Cell(_)))
            .map(|&(offset, _)| offset)
            .collect();
        tests.retain(|&(offset, test)| {
            test != LineTest::Cell(Need::Any)
                || !on_board.contains(&(offset + (offset - origin).signum()))
        });
        tests.sort_by_key(|(_, test)| !matches!(test, LineTest::Cell(Need::Mine | Need::Theirs)));
        let tests = tests.into_iter().map(|(offset, test)| (offset - origin, test)).collect();
        Ok(Self { text: text.into(), tests })
    }
}

/// A name for some lines: `let two = X*_ | X_* | *X_`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    pub name: Box<str>,
    pub term: Term,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Alternative {
    Line(Arc<Line>),
    Named(Arc<Definition>),
}

/// Alternatives for one line through the move: `XX* | X*X | two`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    written: Box<[Alternative]>,
    lines: Box<[Arc<Line>]>,
}

impl Term {
    /// Expands the names. Add up [`Alternative::lines`] first, and refuse what would grow too large.
    pub fn new(written: Vec<Alternative>) -> Self {
        let lines = written.iter().flat_map(Alternative::lines).cloned().collect();
        Self { written: written.into(), lines }
    }

    /// Every alternative, with the names expanded.
    pub fn lines(&self) -> &[Arc<Line>] {
        &self.lines
    }
}

impl Alternative {
    pub fn lines(&self) -> &[Arc<Line>] {
        match self {
            Self::Line(line) => std::slice::from_ref(line),
            Self::Named(definition) => definition.term.lines(),
        }
    }
}

/// Terms that must each hold on a different line through the move: `line two & two`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineRule {
    pub terms: Box<[Term]>,
}

impl LineRule {
    /// The fewest cells that a match relies on, the move included.
    pub fn specificity(&self) -> usize {
        let fewest = |term: &Term| term.lines.iter().map(|line| line.specificity() - 1).min();
        1 + self.terms.iter().filter_map(fewest).sum::<usize>()
    }
}

fn joined<T: fmt::Display>(
    f: &mut fmt::Formatter<'_>,
    items: &[T],
    separator: &str,
) -> fmt::Result {
    for (index, item) in items.iter().enumerate() {
        write!(f, "{}{item}", if index == 0 { "" } else { separator })?;
    }
    Ok(())
}

impl fmt::Display for Alternative {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Line(line) => &line.text,
            Self::Named(definition) => &definition.name,
        })
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        joined(f, &self.written, " | ")
    }
}

impl fmt::Display for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "let {} = {}", self.name, self.term)
    }
}

impl fmt::Display for LineRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("line ")?;
        joined(f, &self.terms, " & ")
    }
}
