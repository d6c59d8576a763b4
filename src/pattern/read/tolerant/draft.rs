//! Decides whether a record was meant as a rule, and finds each way to read it.

use smallvec::SmallVec;

use super::{
    notation::{Notation, Symbol},
    record::{Record, Words},
    token::{self, Kind, Role, Token, count_cells},
};
use crate::{
    board::Cell,
    pattern::{Need, ReadAs},
    text::excerpt,
};

/// A slice of the file, and what is wrong with it.
pub type Fault<'a> = (&'a str, String);

/// Something that was meant as a rule.
pub struct Draft<'a> {
    /// From its first cell or number to its last.
    pub place: &'a str,
    pub extent: &'a str,
    pub words: Words<'a>,
    /// Whether it has a move and about nine cells.
    pub is_whole: bool,
    /// One, or two with the earlier move first.
    pub readings: Result<SmallVec<[Reading<'a>; 1]>, Fault<'a>>,
}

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

impl<'a> Draft<'a> {
    /// `None` if the record is a board, a decoration or a scrap of code. Less doubt is allowed for
    /// one that stands `among_rules`.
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

pub fn has_wildcard(record: &Record, notation: &Notation) -> bool {
    Census::of(&record.cells, notation).has(Need::Any)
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

/// What stands in the places of a record's cells.
#[derive(Default)]
struct Census {
    cells: usize,
    strays: usize,
    empties: usize,
    stars: usize,
    dashes: usize,
    digits: usize,
    /// By [`Need`].
    needs: [usize; 4],
}

impl Census {
    fn of(tokens: &[Token], notation: &Notation) -> Self {
        let mut census = Self::default();
        for token in tokens {
            match token.kind {
                Kind::Empty => census.empties += 1,
                _ if !token.is_cells() => census.strays += 1,
                _ => token.cells(notation).for_each(|(_, c)| census.add(c, notation)),
            }
        }
        census
    }

    fn add(&mut self, c: char, notation: &Notation) {
        match notation.symbol(c) {
            None => return self.strays += 1,
            Some(Symbol::Star) => self.stars += 1,
            Some(Symbol::Cell(need)) => self.needs[need as usize] += 1,
        }
        self.cells += 1;
        self.dashes += usize::from(c == '-');
        self.digits += usize::from(c.is_ascii_digit());
    }

    const fn has(&self, need: Need) -> bool {
        self.needs[need as usize] > 0
    }

    fn is_rule(
        &self,
        record: &Record,
        has_move: bool,
        among_rules: bool,
        notation: &Notation,
    ) -> bool {
        let Self { cells, strays, empties, stars, dashes, digits, needs } = *self;
        let is_all_digits = digits > 0 && digits == cells;
        if is_all_digits && !(notation.has_digits && cells >= 7) {
            return false;
        }
        let [mine, theirs, blanks, wildcards] = needs;
        let is_spelt_out =
            record.is_bare || record.cells.iter().any(|token| token.is_quoted || token.count > 1);
        // As in `x = x * x - o - 1`.
        if !is_spelt_out && wildcards == 0 && blanks == dashes && cells != 9 {
            return false;
        }
        let is_decoration = dashes + stars == cells;
        // A lost quote turns every comma after it into a stray.
        let most_strays = if cells >= 7 && (1..cells).contains(&wildcards) { cells } else { 2 };
        let is_near_nine = cells >= 6 && strays <= most_strays && !is_decoration;
        let is_short_one = cells >= 3 && !is_decoration && among_rules;
        if is_decoration && stars > 1 {
            false
        } else if has_move {
            let slips = record.cells.iter().filter(|token| !token.is_cells()).count();
            let is_nine = cells + strays == 9
                && cells > 0
                && slips <= 2
                && (cells > 4 || record.cells.len() == 9);
            let is_sparse = cells + empties >= 9 && strays == 0 && (cells > 0 || among_rules);
            let is_mixed = cells >= 3 && strays == 0 && (1..cells).contains(&wildcards);
            is_nine || is_sparse || is_near_nine || is_short_one || (is_mixed && record.is_bare)
        } else {
            let has_substance =
                wildcards + dashes + stars < cells || stars == 1 || wildcards == 9 && cells == 9;
            let is_winning_line = cells % 9 == 0
                && blanks == 0
                && mine.min(theirs) == 0
                && 2 * (mine + theirs) == wildcards;
            let is_board = stars == 0 && (wildcards == 0 || is_winning_line);
            let is_one_star =
                stars == 1 && cells == 9 && !record.cells.iter().any(|token| token.count > 3);
            (is_near_nine && has_substance && !is_board)
                || is_one_star
                || (is_short_one && record.is_bare)
        }
    }
}

/// A way to part a record into cells and numbers.
struct Layout<'a> {
    cells: Vec<Token<'a>>,
    before: SmallVec<[&'a str; 2]>,
    after: SmallVec<[&'a str; 2]>,
}

fn readings<'a>(
    record: &Record<'a>,
    notation: &Notation,
) -> Result<SmallVec<[Reading<'a>; 1]>, Fault<'a>> {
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
