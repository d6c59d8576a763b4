//! Finds each way to read a record as nine cells and a move, or says why there is none.

use smallvec::SmallVec;

use super::{
    notation::{Notation, Symbol},
    record::Record,
    token::{self, Kind, Token, count_cells},
};
use crate::{
    board::Cell,
    pattern::{Need, ReadAs},
    text::excerpt,
};

/// A slice of the file, and what is wrong with it.
pub type Fault<'a> = (&'a str, String);

/// One, or two with the earlier move first.
pub type Readings<'a> = SmallVec<[Reading<'a>; 1]>;

#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub needs: [Need; 9],
    /// The move as it was written. A reading has this, or a star, or both.
    pub number: Option<&'a str>,
    pub star: Option<Cell>,
    pub is_move_first: bool,
    pub spelling: Spelling<'a>,
}

/// How a rule writes its blanks and wildcards.
#[derive(Clone, Copy, Default)]
pub struct Spelling<'a> {
    pub blank: Option<char>,
    pub any: Option<char>,
    /// A second sign for a blank.
    pub other_blank: Option<&'a str>,
    pub empty_field: Option<&'a str>,
}

/// A way to part a record into cells and numbers.
struct Layout<'a> {
    cells: Vec<Token<'a>>,
    before: SmallVec<[&'a str; 2]>,
    after: SmallVec<[&'a str; 2]>,
}

pub fn readings<'a>(record: &Record<'a>, notation: &Notation) -> Result<Readings<'a>, Fault<'a>> {
    check_characters(&record.cells, notation)?;
    let mut layouts = layouts(record, notation);
    let is_crowded = |layout: &Layout| layout.before.len() > 1 || layout.after.len() > 1;
    if !layouts.iter().all(is_crowded) {
        layouts.retain(|layout| !is_crowded(layout));
    }
    let mut readings = SmallVec::new();
    for layout in &layouts {
        let grid = grid(&layout.cells, notation)?;
        let reading =
            |is_move_first| move |&number| Reading { number: Some(number), is_move_first, ..grid };
        readings.extend(layout.before.iter().map(reading(true)));
        readings.extend(layout.after.iter().map(reading(false)));
        if grid.star.is_some() && layout.after.is_empty() {
            readings.push(grid);
        }
    }
    let detail = match (layouts.len(), readings.len()) {
        (_, 1 | 2) => return Ok(readings),
        (0, _) => format!("This rule has {} cells, but needs nine.{}", record.count(), advice(record)),
        (_, 0) => "This rule has no move. Put its number after the nine cells.".into(),
        _ => "This rule has several numbers, and any could be the move. Keep one, or name the columns in a header.".into(),
    };
    Err((record.place, detail))
}

fn advice(record: &Record) -> &'static str {
    let is_unquoted = record.cells.iter().all(|token| !token.is_quoted && token.count != 1);
    if is_unquoted && record.count() < 9 && !record.place.contains(['_', '*']) {
        " A space counts as a blank only in quotes: write `_`."
    } else {
        ""
    }
}

fn check_characters<'a>(cells: &[Token<'a>], notation: &Notation) -> Result<(), Fault<'a>> {
    let stray = |token: &Token<'a>| match token.kind {
        Kind::Empty => None,
        _ if !token.is_cells() => Some(token.text),
        _ => token.cells(notation).find(|&(_, c)| !notation.is_cell(c)).map(|(place, _)| place),
    };
    let ReadAs { computer, opponent, blank, any, .. } = notation.usual;
    cells.iter().find_map(stray).map_or(Ok(()), |place| {
        let detail = format!(
            "`{}` is not a cell. Write `{computer}` for the computer, `{opponent}` for its opponent, \
             `{blank}` for a blank or `{any}` for anything, or name other characters with the options \
             `computer`, `opponent`, `blank` and `any`.",
            excerpt(place)
        );
        Err((place, detail))
    })
}

/// Each way to be left with nine cells, with the move first before the move last. A digit at either
/// end may be a number, and empty fields may be cells.
fn layouts<'a>(record: &Record<'a>, notation: &Notation) -> Vec<Layout<'a>> {
    let layout = |first: Option<&'a str>, cells: &[Token<'a>], last: Option<&'a str>| Layout {
        cells: cells.to_vec(),
        before: record.before.iter().map(|token| token.text).chain(first).collect(),
        after: last.into_iter().chain(record.after.iter().map(|token| token.text)).collect(),
    };
    let filled: Vec<_> = record.cells.iter().copied().filter(Token::is_cells).collect();
    let count = count_cells(&filled);
    if count < 9 {
        return Vec::from_iter(with_empty_fields(record).map(|cells| layout(None, cells, None)));
    }
    let mut layouts = Vec::new();
    for (front, back) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        let Some(cells) = filled.get(front..filled.len() - back) else { continue };
        let (first, last) = (filled[..front].first(), filled[filled.len() - back..].first());
        if count_cells(cells) == 9 && first.iter().chain(&last).all(|token| token.may_be_number()) {
            layouts.push(layout(
                first.map(|token| token.text),
                cells,
                last.map(|token| token.text),
            ));
        }
    }
    if layouts.is_empty() && count == 10 && !record.has_number() {
        // The digit is stuck to the cells, as in `_XX......0`.
        let with = |at: usize, text| {
            let mut cells = filled.clone();
            cells[at] = Token::of_cells(text, cells[at].kind, notation);
            cells
        };
        let (end, first, last) = (filled.len() - 1, filled[0].text, filled[filled.len() - 1].text);
        if let Some(rest) = first.strip_prefix(token::is_digit) {
            layouts.push(layout(Some(&first[..first.len() - rest.len()]), &with(0, rest), None));
        }
        if let Some(rest) = last.strip_suffix(token::is_digit) {
            layouts.push(layout(None, &with(end, rest), Some(&last[rest.len()..])));
        }
    }
    layouts
}

/// The nine fields next to the move, if only empty ones are left over.
fn with_empty_fields<'r, 'a>(record: &'r Record<'a>) -> Option<&'r [Token<'a>]> {
    let fields = &record.cells;
    let spare = fields.len().checked_sub(9)?;
    let nine = if record.after.is_empty() { &fields[..9] } else { &fields[spare..] };
    (count_cells(nine) == record.count() && nine.iter().all(|field| field.count <= 1))
        .then_some(nine)
}

/// Reads nine cells that [`check_characters`] has passed.
fn grid<'a>(cells: &[Token<'a>], notation: &Notation) -> Result<Reading<'a>, Fault<'a>> {
    let (mut needs, mut star, mut spelling) = ([Need::Blank; 9], None, Spelling::default());
    let written = cells.iter().flat_map(|token| {
        let empty = (token.kind == Kind::Empty).then_some((token.text, None));
        empty.into_iter().chain(token.cells(notation).map(|(place, c)| (place, Some(c))))
    });
    for (index, (place, written)) in written.take(9).enumerate() {
        if written.is_none() {
            spelling.empty_field.get_or_insert(place);
        }
        let c = written.unwrap_or(' ');
        match notation.symbol(c) {
            Some(Symbol::Star) if star.replace(Cell::from_index(index)).is_some() => {
                let advice = "Keep one, or if `*` means anything, give it as the option `any`";
                return Err((place, format!("A second `*` gives this rule two moves. {advice}.")));
            }
            Some(Symbol::Cell(Need::Blank))
                if written.is_some() && *spelling.blank.get_or_insert(c) != c =>
            {
                spelling.other_blank.get_or_insert(place);
            }
            Some(Symbol::Cell(need)) => needs[index] = need,
            Some(Symbol::Star) | None => {}
        }
        if needs[index] == Need::Any {
            spelling.any.get_or_insert(c);
        }
    }
    Ok(Reading { needs, number: None, star, is_move_first: false, spelling })
}
