//! The code in a file, as an adapter is given it.

use std::{fs::File, io::Read, path::Path};

use pattern::format::MAX_BYTES;
use serde::Serialize;
use workshop::import::{self, notebook};

/// Nearly all of a large notebook is its plots.
const MAX_NOTEBOOK_BYTES: usize = 128 << 20;

#[derive(Serialize)]
pub struct Part {
    name: String,
    source: String,
}

/// The file, or a notebook's code cells.
pub fn parts(file: &Path, name: &str) -> Result<Vec<Part>, String> {
    let is_notebook = file.extension().is_some_and(|it| it.eq_ignore_ascii_case("ipynb"));
    let limit = if is_notebook { MAX_NOTEBOOK_BYTES } else { MAX_BYTES };
    let mut bytes = Vec::new();
    File::open(file)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("Cannot read it: {error}."))?;
    if is_notebook && bytes.len() > limit {
        return Err("A notebook may hold at most 128 MiB. Clear its outputs.".into());
    }
    let text = if is_notebook {
        encoding_rs::UTF_8.decode(&bytes).0.into_owned()
    } else {
        import::decode(&bytes).map_err(|error| error.to_string())?
    };
    let Some(cells) = notebook::code_cells(&text) else {
        if is_notebook {
            return Err("It is not a whole notebook. Save it again from Jupyter.".into());
        }
        return Ok(vec![Part { name: name.to_owned(), source: text }]);
    };
    if cells.iter().map(|cell| cell.source.len()).sum::<usize>() > MAX_BYTES {
        return Err("A notebook may hold at most 1 MiB of code, and this holds more.".into());
    }
    let part = |notebook::CodeCell { number, source }| Part {
        name: format!("{name} cell {number}"),
        source: source.replace("\r\n", "\n"),
    };
    Ok(cells.into_iter().map(part).collect())
}
