//! Decides what only the whole list can show: which number is the move, what it counts from, and
//! what an empty field is.

use board::Cell;
use pattern::{
    Grid, Layout, Need, ReadAs, Sign, Style,
    format::{ErrorAt, ErrorList},
};
use text::excerpt;

use super::{alphabet::Alphabet, cause, parsed::ParsedRule, reading::Reading, token::value};

/// A grid for each rule, unless it adds an error.
pub fn disambiguate(
    rules: &[ParsedRule],
    alphabet: &Alphabet,
    base: Option<u8>,
    errors: &mut ErrorList,
) -> (Vec<Grid>, ReadAs) {
    let placement = MovePlacement::of(rules, base, alphabet.is_move_first);
    let mut readings = Vec::with_capacity(rules.len());
    for rule in rules {
        match rule.readings.as_deref() {
            Err(found) => found.iter().for_each(|(place, detail)| errors.add(place, detail)),
            Ok([_, _]) if placement.is_row_and_column => {
                errors.add(rule.place, cause::ROW_AND_COLUMN)
            }
            Ok([first, second]) => match placement.between(first, second) {
                Some(reading) => readings.push(reading),
                None => errors.add(rule.place, two_readings(first, second)),
            },
            Ok(only) => readings.extend(only),
        }
    }
    let blank = readings.iter().find_map(|reading| reading.spelling.blank);
    let any = readings.iter().find_map(|reading| reading.spelling.any);
    let has_empty = readings.iter().any(|reading| reading.spelling.empty_field.is_some());
    let or_usual = |seen: Option<char>, usual| {
        seen.filter(|c| c.is_ascii() && !c.is_alphabetic()).map_or(usual, Sign::from)
    };
    let read_as = ReadAs {
        blank: or_usual(blank.or(has_empty.then_some(' ')), alphabet.usual.blank),
        any: or_usual(any, alphabet.usual.any),
        base: base.unwrap_or_else(|| deduce_base(&readings)),
        style: Style { has_empty_strings: has_empty, ..style(rules, &readings) },
        ..alphabet.usual
    };
    let is_empty_known = alphabet.has_space_option
        || (any.is_some() && &*read_as.blank == " " && alphabet.is_cell(' '));
    let grid = |reading: &Reading| {
        if let Some(place) = reading.spelling.empty_field.filter(|_| !is_empty_known) {
            let advice = "Fill it in, or give a space as the option `blank` or `any`";
            errors.add(
                place,
                format_args!("This cell is empty, which could mean a blank or anything. {advice}."),
            );
        } else if let Some(place) = reading.spelling.other_blank.filter(|_| any.is_none()) {
            let doubt = "This rule has two signs for a blank, and the list has none for anything";
            errors.add(
                place,
                format_args!("{doubt}. If `{place}` means anything, give it as the option `any`."),
            );
        }
        let cell = cell(reading, read_as.base).map_err(|(place, detail)| errors.add(place, detail));
        Some(Grid::new(reading.needs, cell.ok()?))
    };
    (readings.into_iter().filter_map(grid).collect(), read_as)
}

fn style(rules: &[ParsedRule], readings: &[&Reading]) -> Style {
    let Some((rule, first)) = rules.first().zip(readings.first()) else { return Style::default() };
    let is_quoted = |number| {
        [format!("'{number}'"), format!("\"{number}\"")].iter().any(|it| rule.extent.contains(it))
    };
    let quotes_move = first.number.is_some_and(is_quoted) && rule.extent.starts_with(['[', '(']);
    Style {
        layout: Layout { is_move_first: first.is_move_first, quotes_move, ..rule.layout },
        is_lower_case: readings.iter().any(|reading| reading.spelling.is_lower_case),
        has_zero_for_o: readings.iter().find_map(|reading| reading.spelling.o) == Some('0'),
        quotes_values: readings.iter().any(|reading| reading.spelling.quotes_values),
        has_empty_strings: false,
    }
}

/// How a file's rules with two readings are to be taken.
struct MovePlacement {
    /// Whether the first of two numbers only counts the rows.
    has_index: bool,
    /// Whether two small numbers always stand side by side.
    is_row_and_column: bool,
    /// Whether the move comes first, where a digit at either end could be a cell.
    is_move_first: Option<bool>,
}

impl MovePlacement {
    fn of(rules: &[ParsedRule], base: Option<u8>, stated_side: Option<bool>) -> Self {
        let all = || rules.iter().filter_map(|rule| rule.readings.as_deref().ok());
        let (numbered, shifted): (Vec<_>, Vec<_>) = all()
            .filter(|readings| readings.len() == 2)
            .partition(|pair| pair[0].needs == pair[1].needs);
        let all_land = |pairs: &[&[Reading]], side: usize| {
            let lands_from = |base| pairs.iter().all(|pair| lands_on_blank(&pair[side], base));
            base.map_or_else(|| lands_from(0) || lands_from(1), lands_from)
        };
        let indices: Option<Vec<u32>> =
            numbered.iter().map(|pair| pair[0].number.and_then(value)).collect();
        let counts_up =
            indices.is_some_and(|indices| indices.len() > 1 && indices.is_sorted_by(|a, b| a < b));
        let sides =
            || all().filter(|readings| readings.len() == 1).map(|only| only[0].is_move_first);
        let usual_side = sides().next().filter(|&first| sides().all(|side| side == first));
        let (first_lands, last_lands) = (all_land(&shifted, 0), all_land(&shifted, 1));
        let agree = numbered.iter().all(|pair| pair[0].number == pair[1].number);
        let is_coordinate =
            |reading: &Reading| reading.number.and_then(value).is_some_and(|n| n <= 3);
        let are_coordinates = |pair: &&[Reading]| {
            pair[0].is_move_first == pair[1].is_move_first && pair.iter().all(is_coordinate)
        };
        // An index and then a move would not both land on blanks as a row and a column.
        let land_as_coordinates = |base: u32| {
            numbered.iter().all(|pair| {
                let from_zero = |side: usize| value(pair[side].number?)?.checked_sub(base);
                let index = from_zero(0).zip(from_zero(1)).map(|(row, column)| 3 * row + column);
                index.and_then(|index| pair[0].needs.get(index as usize)) == Some(&Need::Blank)
            })
        };
        Self {
            is_row_and_column: !numbered.is_empty()
                && numbered.iter().all(are_coordinates)
                && (agree || land_as_coordinates(0) || land_as_coordinates(1)),
            has_index: counts_up && (agree || !all_land(&numbered, 0)),
            is_move_first: usual_side
                .or(stated_side)
                .or((first_lands != last_lands).then_some(first_lands)),
        }
    }

    fn between<'r, 'a>(
        &self,
        first: &'r Reading<'a>,
        second: &'r Reading<'a>,
    ) -> Option<&'r Reading<'a>> {
        if first.needs != second.needs {
            self.is_move_first.map(|is_first| if is_first { first } else { second })
        } else if self.has_index || first.number == second.number {
            Some(second)
        } else {
            // A number beside a star must agree with it, which `cell` checks.
            second.number.is_none().then_some(first)
        }
    }
}

fn two_readings(first: &Reading, second: &Reading) -> String {
    let [a, b] = [first, second].map(|reading| excerpt(reading.number.unwrap_or("*")));
    if first.needs == second.needs {
        format!(
            "This rule has two readings: its move could be {a} or {b}. Keep one number, or name the columns in a header."
        )
    } else {
        format!(
            "This rule has two readings: its move could be the {a} at the start or the {b} at the end. Put the cells in quotes, apart from the move."
        )
    }
}

fn index(number: &str, base: u8) -> Option<usize> {
    value(number)?.checked_sub(base.into()).filter(|&index| index < 9).map(|index| index as usize)
}

fn lands_on_blank(reading: &Reading, base: u8) -> bool {
    let index = reading.number.and_then(|number| index(number, base));
    index.is_some_and(|index| match reading.star {
        Some(star) => star.index() == index,
        None => reading.needs[index] == Need::Blank,
    })
}

fn deduce_base(readings: &[&Reading]) -> u8 {
    let is_move =
        |reading: &&&Reading| reading.number.and_then(value).is_some_and(|number| number <= 9);
    let numbered = || readings.iter().filter(is_move);
    let landing = |base| numbered().filter(|reading| lands_on_blank(reading, base)).count();
    let (from_zero, from_one) = (landing(0), landing(1));
    let has_zero = numbered().any(|reading| reading.number.and_then(value) == Some(0));
    // One stray 0 in a list that otherwise counts from 1 is an error, not a reason to shift it all.
    let is_plain = if has_zero {
        from_zero >= from_one
    } else {
        from_zero == numbered().count() && from_zero > from_one
    };
    u8::from(!is_plain)
}

fn cell<'a>(reading: &Reading<'a>, base: u8) -> Result<Cell, ErrorAt<'a>> {
    let Some(number) = reading.number else {
        return Ok(reading.star.unwrap_or(Cell::from_index(0)));
    };
    let shown = || excerpt(number);
    let detail = match (index(number, base), reading.star) {
        (Some(index), Some(star)) if star.index() != index => format!(
            "This rule has two readings: its move is {}, but its `*` is in cell {}. Keep one.",
            shown(),
            star.index() + usize::from(base)
        ),
        (Some(index), _) => return Ok(Cell::from_index(index)),
        (None, _) if index(number, 1 - base.min(1)).is_some() => format!(
            "There is no cell {}: this list counts from {base}, so moves run from {base} to {}. If it should not, set the option `base`.",
            shown(),
            base + 8
        ),
        (None, _) => {
            format!("There is no cell {}: moves run from {base} to {}.", shown(), base + 8)
        }
    };
    Err((number, detail))
}
