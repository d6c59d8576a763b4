//! The code in a Jupyter notebook.

use pattern::{CellStart, NotebookLayout};
use serde::Deserialize;

/// Cell magics under which the rest of the cell is still the notebook's Python.
const PYTHON_MAGICS: [&str; 5] = ["%%time", "%%timeit", "%%capture", "%%prun", "%%writefile"];

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<NotebookCell>,
}

#[derive(Deserialize)]
struct NotebookCell {
    cell_type: String,
    source: CellSource,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum CellSource {
    Whole(String),
    Lines(Vec<String>),
}

pub struct CodeCell {
    /// Counted from 1, with the cells that hold no code.
    pub number: u32,
    pub source: String,
}

/// `None` if `text` is no notebook.
pub fn code_cells(text: &str) -> Option<Vec<CodeCell>> {
    let is_object = text.trim_start().starts_with('{');
    let Notebook { cells } = is_object.then(|| serde_json::from_str(text).ok())??;
    let code = (1..).zip(cells).filter(|(_, cell)| cell.cell_type == "code");
    let cell = |(number, cell): (u32, NotebookCell)| match cell.source {
        CellSource::Whole(source) => CodeCell { number, source },
        CellSource::Lines(lines) => CodeCell { number, source: lines.concat() },
    };
    Some(code.map(cell).collect())
}

/// The cells of Python in a row, each line where it was in its cell.
pub fn joined(cells: &[CodeCell]) -> (String, NotebookLayout) {
    let (mut code, mut starts, mut line) = (String::new(), Vec::new(), 1);
    for CodeCell { number, source } in cells {
        let magic = source.split_whitespace().next().filter(|word| word.starts_with("%%"));
        if magic.is_some_and(|magic| !PYTHON_MAGICS.contains(&magic)) {
            continue;
        }
        starts.push(CellStart { cell: *number, line });
        for text in source.replace("\r\n", "\n").split(['\n', '\r']) {
            code += if text.starts_with("%%") { "" } else { text.trim_start_matches("%time ") };
            code.push('\n');
            line += 1;
        }
    }
    (code, NotebookLayout(starts))
}
