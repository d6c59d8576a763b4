//! What reading a file gave beyond its rules. It is stored with an upload and hashed into its id,
//! so a field that a file has no use for is left out.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::ReadAs;

/// What the reader made of the file, beyond the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    pub read_as: ReadAs,
    /// The lines on which a comment holds something that looks like a rule.
    pub rules_in_comments: Vec<u32>,
    /// In the order of the file, and at most [`Doubt::MAX_COUNT`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<Doubt>,
    /// Turns the line of a rule, a comment or a doubt into the place to show.
    #[serde(default, skip_serializing_if = "NotebookLayout::is_empty")]
    pub notebook: NotebookLayout,
}

impl Origin {
    /// Whether the rules are surely the ones that the author's program plays.
    pub fn is_certain(&self) -> bool {
        self.doubts.is_empty()
    }

    pub fn has_doubt(&self, code: DoubtCode) -> bool {
        self.doubts.iter().any(|doubt| doubt.code == code)
    }

    /// The first doubt about the list itself, as against the code around it.
    pub fn doubt_about_list(&self) -> Option<&Doubt> {
        self.doubts.iter().find(|doubt| doubt.code != DoubtCode::CodeNotRun)
    }

    pub fn check_list(&self) -> Result<(), UncertainList> {
        self.doubt_about_list().map_or(Ok(()), |Doubt { line, detail, .. }| {
            Err(UncertainList { place: self.notebook.place(*line), detail: detail.clone() })
        })
    }

    pub(super) fn footprint(&self) -> usize {
        let doubts = self.doubts.iter().map(|doubt| size_of::<Doubt>() + doubt.detail.len());
        size_of_val(&*self.rules_in_comments)
            + size_of_val(&*self.notebook.0)
            + doubts.sum::<usize>()
    }
}

/// A list that may hold other rules than were read, so that nothing made from it is the whole.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("It is not certain what this list holds. On {place}: {detail}")]
pub struct UncertainList {
    place: Place,
    detail: String,
}

/// A reason to think that the author's program plays another list than the one that was read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Doubt {
    pub code: DoubtCode,
    /// Counted from 1.
    pub line: u32,
    /// Whole sentences: what was seen, and what to do about it.
    pub detail: String,
}

impl Doubt {
    pub const MAX_COUNT: usize = 100;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DoubtCode {
    /// Code makes or changes the list in a way that was not followed, or there are several lists.
    ChangedByCode,
    /// Something in the shape of a rule was passed over.
    NotRead,
    /// The rules make little sense in the notation that they were read in.
    DoubtfulNotation,
    /// The list looks written with the other mark as the computer.
    MarksSwapped,
    /// The file has code, which may do anything with the list.
    CodeNotRun,
}

/// Where a notebook's code cells begin. Its lines are counted through all of them in a row. Any
/// other file has no cells.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NotebookLayout(pub Vec<CellStart>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellStart {
    /// Counted from 1, with the cells that hold no code.
    pub cell: u32,
    pub line: u32,
}

impl NotebookLayout {
    pub fn place(&self, line: u32) -> Place {
        match self.0[..self.0.partition_point(|start| start.line <= line)] {
            [.., start] => Place { notebook_cell: Some(start.cell), line: line - start.line + 1 },
            [] => Place { notebook_cell: None, line },
        }
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// A line as its author sees it: in a notebook, counted from the top of its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub notebook_cell: Option<u32>,
    pub line: u32,
}

/// As in `line 3` and `cell 2, line 3`.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(cell) = self.notebook_cell {
            write!(f, "cell {cell}, ")?;
        }
        write!(f, "line {}", self.line)
    }
}
