use pattern::{Layout, Need, format::ErrorAt};

use super::{
    alphabet::Alphabet,
    cause,
    cell_counts::CellCounts,
    raw::{RawRule, RuleWords},
    reading::{Readings, readings},
    token::{self, Role, Token, TokenKind, count_cells},
};

/// No rule is longer than this with its comments, so the cause of an error is sought no further.
const LONGEST_RULE: usize = 400;

/// Something that was meant as a rule.
#[derive(Clone)]
pub struct ParsedRule<'a> {
    /// From its first cell or number to its last.
    pub place: &'a str,
    /// The same with its brackets, inside which a comment is its own.
    pub extent: &'a str,
    pub words: RuleWords<'a>,
    /// Whether it has a move and about nine cells.
    pub is_whole: bool,
    pub layout: Layout,
    pub readings: Result<Readings<'a>, Vec<ErrorAt<'a>>>,
}

impl<'a> ParsedRule<'a> {
    /// `None` if the raw rule is a board, a decoration or a scrap of code.
    pub fn new(mut raw: RawRule<'a>, among_rules: bool, alphabet: &Alphabet) -> Option<Self> {
        tidy(&mut raw, alphabet);
        let counts = CellCounts::of(&raw.cells, alphabet);
        // In code, a board is often followed by a number under some key.
        if !counts.has(Need::Any) {
            raw.before.retain(|number| number.role != Role::Unknown);
            raw.after.retain(|number| number.role != Role::Unknown);
        }
        let ends = [raw.cells.first(), raw.cells.last()];
        let has_spare_digit = counts.cells > 9
            && ends.into_iter().flatten().any(|end| end.text.contains(token::is_digit));
        let has_move = raw.has_number() || has_spare_digit;
        if !counts.is_rule(&raw, has_move, among_rules, alphabet) {
            return None;
        }
        let readings = match readings(&raw, alphabet) {
            Ok(_) if cause::has_quantifier(start_of(raw.place), alphabet) => {
                Err(vec![(raw.place, cause::REGEX.into())])
            }
            Err(errors) => Err(cause::known(start_of(raw.extent), alphabet)
                .map_or(errors, |cause| vec![(raw.place, cause.into())])),
            readings => readings,
        };
        let is_whole = readings.is_ok() || counts.cells >= 8 && (has_move || counts.stars > 0);
        Some(Self {
            place: raw.place,
            extent: raw.extent,
            words: raw.words,
            is_whole,
            layout: Layout::default(),
            readings,
        })
    }

    /// A member of a list of rules that is nothing like one.
    pub fn non_rule(place: &'a str, alphabet: &Alphabet) -> Self {
        let detail = cause::known(start_of(place), alphabet)
            .unwrap_or("This stands in a list of rules, but is not nine cells and a move.");
        Self::refused(place, detail)
    }

    /// A whole rule with a fault that hides it from the reader.
    pub fn slip(place: &'a str, detail: &str) -> Self {
        Self { is_whole: true, ..Self::refused(place, detail) }
    }

    pub fn refused(place: &'a str, detail: &str) -> Self {
        let readings = Err(vec![(place, detail.into())]);
        Self {
            place,
            extent: place,
            words: RuleWords::default(),
            is_whole: false,
            layout: Layout::default(),
            readings,
        }
    }

    /// Whether it has a cell that matches anything, which a board never has.
    pub fn has_wildcard(&self) -> bool {
        self.readings.iter().flatten().any(|reading| reading.needs.contains(&Need::Any))
    }
}

fn start_of(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST_RULE)]
}

/// Drops what only lays a rule out: a bullet, a dash before the move, or padding in nine strings.
fn tidy(raw: &mut RawRule, alphabet: &Alphabet) {
    let cells = &mut raw.cells;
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
        for cell in
            cells.iter_mut().filter(|cell| cell.kind == TokenKind::SpacedCells && cell.count > 1)
        {
            let trimmed = Some(cell.text.trim()).filter(|text| !text.is_empty());
            *cell = Token::of_cells(trimmed.unwrap_or(&cell.text[..0]), TokenKind::Cells, alphabet);
        }
    }
}
