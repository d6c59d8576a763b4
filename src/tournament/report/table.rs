//! Columns of plain text.

use unicode_width::UnicodeWidthStr;

/// The columns in `words` are set to the left, and the rest, which are numbers, to the right.
pub fn table(rows: &[Vec<String>], words: &[usize]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cell = |(column, text): (usize, &String)| {
            let gap = " ".repeat(widths[column] - text.width());
            if words.contains(&column) { format!("{text}{gap}") } else { format!("{gap}{text}") }
        };
        Vec::from_iter(row.iter().enumerate().map(cell)).join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}
