use super::{
    census::Census,
    notation::Notation,
    reading::{Fault, Readings, readings},
    record::{Record, Words},
    token::{self, Kind, Role, Token, count_cells},
};
use crate::pattern::Need;

/// Something that was meant as a rule.
pub struct Draft<'a> {
    /// From its first cell or number to its last.
    pub place: &'a str,
    pub extent: &'a str,
    pub words: Words<'a>,
    /// Whether it has a move and about nine cells.
    pub is_whole: bool,
    pub readings: Result<Readings<'a>, Fault<'a>>,
}

impl<'a> Draft<'a> {
    /// `None` if the record is a board, a decoration or a scrap of code.
    pub fn new(mut record: Record<'a>, among_rules: bool, notation: &Notation) -> Option<Self> {
        tidy(&mut record, notation);
        let census = Census::of(&record.cells, notation);
        // In code, a board is often followed by a number under some key.
        if !census.has(Need::Any) {
            record.before.retain(|number| number.role != Role::Unknown);
            record.after.retain(|number| number.role != Role::Unknown);
        }
        let ends = [record.cells.first(), record.cells.last()];
        let has_spare_digit = census.cells > 9
            && ends.into_iter().flatten().any(|end| end.text.contains(token::is_digit));
        let has_move = record.has_number() || has_spare_digit;
        census.is_rule(&record, has_move, among_rules, notation).then(|| Self {
            place: record.place,
            extent: record.extent,
            words: record.words,
            is_whole: census.cells >= 8 && (has_move || census.stars > 0),
            readings: readings(&record, notation),
        })
    }

    pub fn refused(place: &'a str, detail: &str) -> Self {
        let readings = Err((place, detail.into()));
        Self { place, extent: place, words: Words::default(), is_whole: false, readings }
    }
}

/// Drops what only lays a rule out: a bullet, a dash before the move, or padding in nine strings.
fn tidy(record: &mut Record, notation: &Notation) {
    let cells = &mut record.cells;
    let is_dash = |token: &Token| !token.is_quoted && matches!(token.text, "-" | "–" | "—" | "*");
    if matches!(cells[..], [dash, next, ..] if is_dash(&dash) && next.count >= 3)
        && count_cells(cells) > 9
    {
        cells.remove(0);
    }
    if matches!(cells[..], [.., row, dash] if is_dash(&dash) && dash.text != "*" && row.count >= 3)
        && count_cells(cells) > 9
    {
        cells.pop();
    }
    if cells.len() == 9 {
        for cell in cells.iter_mut().filter(|cell| cell.kind == Kind::SpacedCells && cell.count > 1)
        {
            let trimmed = Some(cell.text.trim()).filter(|text| !text.is_empty());
            *cell = Token::of_cells(trimmed.unwrap_or(&cell.text[..0]), Kind::Cells, notation);
        }
    }
}
