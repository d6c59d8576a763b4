//! What a file's name and a glance at its lines say about it.

use std::path::Path;

/// The endings of files that may hold a list. So may one with no ending.
const TEXT_FILES: &str = "py pyw ipynb js mjs cjs ts json txt csv tsv md \
                          c h cc cpp cs java rb rs go php pl lua yaml yml toml";

pub fn may_be_work(name: &str) -> bool {
    let is_known = |ending| TEXT_FILES.split(' ').any(|known| known.eq_ignore_ascii_case(ending));
    Path::new(name).extension().and_then(|ending| ending.to_str()).is_none_or(is_known)
}

/// A file's name without its folders and its ending.
pub fn stem(name: &str) -> &str {
    Path::new(name).file_stem().and_then(|stem| stem.to_str()).unwrap_or(name)
}

/// Whether a line of Python or JavaScript in `source` brings in the file of that name.
pub fn imports(source: &str, name: &str) -> bool {
    source.lines().any(|line| {
        let words = || line.split(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '-'));
        words().any(|word| matches!(word, "import" | "require"))
            && words().any(|it| it == stem(name))
    })
}
