//! Boards and patterns on which to try a student's function that compares the two.

use std::{array, collections::BTreeSet};

use random::SplitMix64;

const CONTENTS: [char; 3] = ['X', 'O', '_'];
/// How many well-filled boards are tried, each with a pattern that fits and nine that just miss.
const FULL_BOARDS: usize = 36;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MatchCase {
    /// `X`, `O` and `_`.
    pub board: [char; 9],
    /// The same, and `.`.
    pub pattern: [char; 9],
    /// From 1.
    pub cell: u8,
}

impl MatchCase {
    /// Always the same, the simplest first.
    pub fn all() -> Vec<Self> {
        let open = |cell| Self { board: ['_'; 9], pattern: ['.'; 9], cell };
        let mut cases: BTreeSet<Self> = (1..=9).map(open).collect();
        for index in 0..9 {
            for (content, sign) in CONTENTS.into_iter().flat_map(with_each_sign) {
                // The move both at this cell, which may be taken, and at another.
                for cell in [index + 1, (index + 4) % 9 + 1] {
                    let mut case = open(cell);
                    case.board[usize::from(index)] = content;
                    case.pattern[usize::from(index)] = sign;
                    cases.insert(case);
                }
            }
        }
        let mut random = SplitMix64::new(0);
        for round in 0..FULL_BOARDS {
            let contents: [usize; 9] = array::from_fn(|_| random.below(3));
            let board = contents.map(|content| CONTENTS[content]);
            let pattern =
                board.map(|content| if random.below(4) < round % 4 { '.' } else { content });
            let fitting = Self { board, pattern, cell: (round % 9 + 1) as u8 };
            cases.insert(fitting);
            for (index, content) in contents.into_iter().enumerate() {
                let mut missing = fitting;
                missing.pattern[index] = CONTENTS[(content + 1 + random.below(2)) % 3];
                cases.insert(missing);
            }
        }
        let mut cases = Vec::from_iter(cases);
        cases.sort_by_key(Self::complexity);
        cases
    }

    /// The move, or -1 where board and pattern differ.
    pub fn expected(&self) -> i64 {
        let fits = |(&sign, content)| sign == '.' || sign == content;
        if self.pattern.iter().zip(self.board).all(fits) { self.cell.into() } else { -1 }
    }

    fn complexity(&self) -> (usize, bool) {
        let signs = self.pattern.iter().filter(|&&sign| sign != '.').count();
        let marks = self.board.iter().filter(|&&content| content != '_').count();
        (signs + marks, self.board[usize::from(self.cell) - 1] != '_')
    }
}

fn with_each_sign(content: char) -> [(char, char); 4] {
    ['X', 'O', '_', '.'].map(|sign| (content, sign))
}
