//! Finds each way to read a raw rule as nine cells and a move, or says why there is none.

use board::Cell;
use pattern::{Need, ReadAs, Sign, format::ErrorAt};
use smallvec::SmallVec;
use text::excerpt;

use super::{
    alphabet::{Alphabet, Symbol},
    raw::RawRule,
    token::{self, Token, TokenKind, count_cells},
};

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

/// How a rule writes its cells.
#[derive(Clone, Copy, Default)]
pub struct Spelling<'a> {
    pub blank: Option<char>,
    pub any: Option<char>,
    /// The letter or the digit, for the mark `O`.
    pub o: Option<char>,
    /// A second sign for a blank.
    pub other_blank: Option<&'a str>,
    pub empty_field: Option<&'a str>,
    /// The first cell that is not written as `X`, `O`, `_` or `.`.
    pub alias: Option<&'a str>,
    pub is_lower_case: bool,
    /// Whether a sign that could be a value, such as `1`, is in quotes.
    pub quotes_values: bool,
}

/// A way to part a raw rule into cells and numbers.
struct Split<'a> {
    cells: Vec<Token<'a>>,
    before: SmallVec<[&'a str; 2]>,
    after: SmallVec<[&'a str; 2]>,
}

pub fn readings<'a>(
    raw: &RawRule<'a>,
    alphabet: &Alphabet,
) -> Result<Readings<'a>, Vec<ErrorAt<'a>>> {
    let mut errors = stray_characters(&raw.cells, alphabet);
    if errors.is_empty() {
        return readings_of_cells(raw, alphabet).map_err(|error| vec![error]);
    }
    if let [number] = raw.after[..]
        && token::value(number.text).is_none_or(|value| value > 9)
    {
        errors.push((number.text, format!("There is no cell {}.", excerpt(number.text))));
    }
    Err(errors)
}

fn readings_of_cells<'a>(
    raw: &RawRule<'a>,
    alphabet: &Alphabet,
) -> Result<Readings<'a>, ErrorAt<'a>> {
    let mut splits = splits(raw, alphabet);
    let is_crowded = |split: &Split| split.before.len() > 1 || split.after.len() > 1;
    if !splits.iter().all(is_crowded) {
        splits.retain(|split| !is_crowded(split));
    }
    let mut readings = SmallVec::new();
    for split in &splits {
        let grid = grid(&split.cells, alphabet)?;
        let reading =
            |is_move_first| move |&number| Reading { number: Some(number), is_move_first, ..grid };
        readings.extend(split.before.iter().map(reading(true)));
        readings.extend(split.after.iter().map(reading(false)));
        if grid.star.is_some() && split.after.is_empty() {
            readings.push(grid);
        }
    }
    let detail = match (splits.len(), readings.len()) {
        (_, 1 | 2) => return Ok(readings),
        (0, _) => format!("This rule has {} cells, but needs nine.{}", raw.count(), advice(raw)),
        (_, 0) => no_move(raw),
        _ => "This rule has several numbers, and any could be the move. Keep one, or name the columns in a header.".into(),
    };
    Err((raw.place, detail))
}

fn advice(raw: &RawRule) -> &'static str {
    let is_unquoted = raw.cells.iter().all(|token| !token.is_quoted && token.count != 1);
    if is_unquoted && raw.count() < 9 && !raw.place.contains(['_', '*']) {
        " A space counts as a blank only in quotes: write `_`."
    } else {
        ""
    }
}

fn no_move(raw: &RawRule) -> String {
    match raw.label_number.map(excerpt) {
        Some(number) => format!(
            "This rule has no move after its cells, and the {number} before them reads as part \
             of a label. Put the move after the nine cells."
        ),
        None => "This rule has no move. Put its number after the nine cells.".into(),
    }
}

fn stray_characters<'a>(cells: &[Token<'a>], alphabet: &Alphabet) -> Vec<ErrorAt<'a>> {
    let strays = cells.iter().flat_map(|token| {
        let word = (!token.is_cells() && token.kind != TokenKind::Empty).then_some(token.text);
        let signs =
            token.cells(alphabet).filter(|&(_, c)| token.is_cells() && !alphabet.is_cell(c));
        word.into_iter().chain(signs.map(|(place, _)| place))
    });
    let ReadAs { computer, opponent, blank, any, .. } = alphabet.usual;
    let error = |place| {
        let detail = format!(
            "`{}` is not a cell. Write `{computer}` for the computer, `{opponent}` for its opponent, \
             `{blank}` for a blank or `{any}` for anything, or name other marks with the options \
             `computer`, `opponent`, `blank` and `any`.",
            excerpt(place)
        );
        (place, detail)
    };
    // A lost quote turns every comma after it into a stray, and one of those says enough.
    let mut commas = 0;
    let is_news = |place: &&str| {
        commas += usize::from(place.contains(','));
        commas <= 1
    };
    strays.take(9).take_while(is_news).map(error).collect()
}

/// Each way to be left with nine cells, with the move first before the move last. A digit at either
/// end may be a number, and empty fields may be cells.
fn splits<'a>(raw: &RawRule<'a>, alphabet: &Alphabet) -> Vec<Split<'a>> {
    let split = |first: Option<&'a str>, cells: &[Token<'a>], last: Option<&'a str>| Split {
        cells: cells.to_vec(),
        before: raw.before.iter().map(|token| token.text).chain(first).collect(),
        after: last.into_iter().chain(raw.after.iter().map(|token| token.text)).collect(),
    };
    let filled: Vec<_> = raw.cells.iter().copied().filter(Token::is_cells).collect();
    let count = count_cells(&filled);
    // A move that could be a cell hides among the fields, as in `['X', '', …, 0]`.
    let ends = [(raw.cells.split_first(), false), (raw.cells.split_last(), true)];
    let beside_empties = ends.into_iter().filter_map(|(end, is_last)| {
        let (number, fields) = end.filter(|(end, _)| end.may_be_number() && !raw.has_number())?;
        let nine = with_empty_fields(fields, is_last).filter(|nine| count_cells(nine) < 9)?;
        Some(split((!is_last).then_some(number.text), nine, is_last.then_some(number.text)))
    });
    let mut splits: Vec<_> = beside_empties.collect();
    if !splits.is_empty() {
        return splits;
    } else if count < 9 {
        let nine = with_empty_fields(&raw.cells, !raw.after.is_empty());
        return Vec::from_iter(nine.map(|cells| split(None, cells, None)));
    }
    for (front, back) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        let Some(cells) = filled.get(front..filled.len() - back) else { continue };
        let (first, last) = (filled[..front].first(), filled[filled.len() - back..].first());
        if count_cells(cells) == 9 && first.iter().chain(&last).all(|token| token.may_be_number()) {
            splits.push(split(first.map(|token| token.text), cells, last.map(|token| token.text)));
        }
    }
    if splits.is_empty() && count == 10 && !raw.has_number() {
        // The digit is stuck to the cells, as in `_XX......0`.
        let with = |at: usize, text| {
            let mut cells = filled.clone();
            cells[at] = Token::of_cells(text, cells[at].kind, alphabet);
            cells
        };
        let (end, first, last) = (filled.len() - 1, filled[0].text, filled[filled.len() - 1].text);
        if let Some(rest) = first.strip_prefix(token::is_digit) {
            splits.push(split(Some(&first[..first.len() - rest.len()]), &with(0, rest), None));
        }
        if let Some(rest) = last.strip_suffix(token::is_digit) {
            splits.push(split(None, &with(end, rest), Some(&last[rest.len()..])));
        }
    }
    splits
}

/// The nine fields next to the move, if only empty ones are left over.
fn with_empty_fields<'r, 'a>(
    fields: &'r [Token<'a>],
    is_move_last: bool,
) -> Option<&'r [Token<'a>]> {
    let spare = fields.len().checked_sub(9)?;
    let nine = if is_move_last { &fields[spare..] } else { &fields[..9] };
    (count_cells(nine) == count_cells(fields) && nine.iter().all(|field| field.count <= 1))
        .then_some(nine)
}

/// Reads nine cells among which there is no stray character.
fn grid<'a>(cells: &[Token<'a>], alphabet: &Alphabet) -> Result<Reading<'a>, ErrorAt<'a>> {
    let (mut needs, mut star, mut spelling) = ([Need::Blank; 9], None, Spelling::default());
    let written = cells.iter().flat_map(|token| {
        let empty = (token.kind == TokenKind::Empty).then_some((token.text, None));
        empty.into_iter().chain(token.cells(alphabet).map(|(place, c)| (place, Some(c))))
    });
    let is_value = |token: &Token| token.text.parse().is_ok_and(|sign: Sign| sign.is_value());
    spelling.quotes_values = cells.iter().any(|token| token.is_quoted && is_value(token));
    for (index, (place, written)) in written.take(9).enumerate() {
        if written.is_none() {
            spelling.empty_field.get_or_insert(place);
        }
        if !matches!(place, "X" | "O" | "_" | ".") {
            spelling.alias.get_or_insert(place);
        }
        let c = written.unwrap_or(' ');
        spelling.is_lower_case |= c.is_ascii_lowercase();
        match alphabet.symbol(c) {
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
        if alphabet.usual.sign(needs[index]).eq_ignore_ascii_case("O") {
            spelling.o.get_or_insert(c);
        }
    }
    Ok(Reading { needs, number: None, star, is_move_first: false, spelling })
}
