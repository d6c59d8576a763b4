//! Moves as players paste them: `h8i9j10`, `H8, I9` or `renju: 1. h8 i9 2. j10 1-0`.

use board::{Cell, Mark, Variant, WinRule};
use text::excerpt;

use super::{
    GameRecord, InvalidRecord, ReadOptions, RuleSource,
    error::BadPart,
    result,
    transcript::{Transcript, WrittenMove},
};
use crate::Ending;

/// What PlayOK writes for a turn in which no stone is placed.
const NO_STONE: [&str; 3] = ["black", "white", "--"];

/// What a move string holds.
#[derive(Default)]
pub struct MoveList<'a> {
    pub moves: Vec<WrittenMove<'a>>,
    pub result: Option<(Ending, &'a str)>,
    /// How many turns placed no stone.
    pub skipped: usize,
}

/// Reads a move string, or a list of cell numbers, without asking whether it can be played.
pub fn parse_moves(text: &str, variant: Variant) -> Result<Vec<Cell>, InvalidRecord> {
    let read = || {
        let (_, moves) = headed(text, Some(variant))?;
        read_words(moves, |word, earlier| {
            Cell::parse(word, variant).map_err(|error| BadPart::of_move(word, earlier, error))
        })
    };
    let list = read().map_err(|error| error.place_in(text))?;
    Ok(list.moves.into_iter().map(|written| written.cell).collect())
}

/// The variant that a move string begins with, as in `renju: h8i9`.
pub fn variant_of_moves(text: &str) -> Option<Variant> {
    text.split_once(':')?.0.parse().ok()
}

/// A whole game.
pub fn read(text: &str, options: ReadOptions) -> Result<Transcript<'_>, BadPart<'_>> {
    let (mut transcript, moves) = headed(text, options.variant)?;
    let list = read_squares(options.pick(text, [Ok(moves)].into_iter())?, transcript.variant)?;
    if list.moves.is_empty() && variant_of_moves(text).is_none() {
        return Err(BadPart::new(text, "There are no moves here. Give squares, as in h8i9j10."));
    }
    if list.skipped > 0 {
        transcript.assume(WinRule::Exact);
    }
    let result = list.result_by_mark();
    let result_text = list.result.filter(|_| list.skipped == 0).map(|(_, text)| text);
    Ok(Transcript { moves: list.moves, result, result_text, ..transcript })
}

/// Only tic-tac-toe may give its cells by number: on another board, numbers are more likely to be
/// coordinates, and would be misread.
pub fn read_squares(text: &str, variant: Variant) -> Result<MoveList<'_>, BadPart<'_>> {
    read_words(text, |word, earlier| match Cell::parse(word, variant) {
        Ok(cell) if variant.is_tictactoe() || !starts_with_digit(word) => Ok(cell),
        _ => Err(not_a_square(word, earlier, variant)),
    })
}

/// Other programs take every letter with digits for a move, so the heading has none.
pub fn write(record: &GameRecord) -> String {
    let variant = record.variant;
    let sizes = format!("{},{},{}", variant.width(), variant.height(), variant.connect());
    let heading = match (variant, variant.rule()) {
        (Variant::GOMOKU, _) if !record.moves.is_empty() => String::new(),
        (Variant::TICTACTOE, _) => "tictactoe: ".into(),
        (Variant::RENJU, _) => "renju: ".into(),
        (_, WinRule::Freestyle) => format!("{sizes}: "),
        (_, WinRule::Exact) => format!("{sizes},exact: "),
        (_, WinRule::Renju) => format!("{sizes},renju: "),
    };
    let squares: String =
        record.written_moves().map(|cell| cell.square(variant).to_string()).collect();
    let score = result::write_score(record).map(|score| format!(" {score}"));
    format!("{heading}{squares}{}\n", score.unwrap_or_default())
}

impl MoveList<'_> {
    /// Whether whoever began has ended up with O. Each turn without a stone exchanges the marks.
    pub const fn has_swapped(&self) -> bool {
        self.skipped % 2 == 1
    }

    /// A score has that of whoever began first.
    pub fn result_by_mark(&self) -> Option<Ending> {
        Some(match self.result?.0 {
            Ending::AsRecorded { winner } if self.has_swapped() => {
                Ending::AsRecorded { winner: winner.map(Mark::other) }
            }
            ending => ending,
        })
    }
}

/// The board that the heading or the caller gives, and the text after the heading.
fn headed(text: &str, given: Option<Variant>) -> Result<(Transcript<'_>, &str), BadPart<'_>> {
    match variant_of_moves(text).zip(text.split_once(':')) {
        Some((own, (heading, moves))) => {
            Ok((Transcript::on(own, RuleSource::Record).unless_given(given, heading)?, moves))
        }
        None => Ok((Transcript::new(given), text)),
    }
}

/// `read_cell` is given a word, and how many moves come before it.
fn read_words<'a>(
    text: &'a str,
    read_cell: impl Fn(&'a str, usize) -> Result<Cell, BadPart<'a>>,
) -> Result<MoveList<'a>, BadPart<'a>> {
    let (mut list, mut numbering) = (MoveList::default(), Numbering::default());
    for mut rest in text.split(is_separator) {
        while !rest.is_empty() {
            if list.result.is_some() {
                return Err(BadPart::second_game(rest));
            } else if let Some(ending) = result::read_score(rest.strip_suffix('.').unwrap_or(rest))
            {
                (list.result, rest) = (Some((ending, rest)), "");
            } else if rest == "*" {
                rest = "";
            } else if NO_STONE.iter().any(|word| rest.eq_ignore_ascii_case(word)) {
                list.skipped += 1;
                // The sides are chosen once five stones are down at the latest.
                if !(3..=5).contains(&list.moves.len()) {
                    let problem = format!("\"{rest}\" is not a move, and no one may pass here.");
                    return Err(BadPart::of_move(rest, list.moves.len(), problem));
                }
                rest = "";
            } else if let Some((number, after)) = move_number(rest) {
                numbering.check(rest, number, list.moves.len() + list.skipped)?;
                rest = after;
            } else {
                let (text, after) = square(rest).unwrap_or((rest, ""));
                let cell = read_cell(text, list.moves.len())?;
                list.moves.push(WrittenMove::new(text, cell));
                rest = after;
            }
        }
    }
    Ok(list)
}

/// Numbers count either moves or pairs of them. This remembers which no longer fits.
#[derive(Default)]
struct Numbering {
    last: usize,
    is_not_by_move: bool,
    is_not_by_pair: bool,
}

impl Numbering {
    /// `part` begins with `number`, and comes after so many `turns`.
    fn check<'a>(&mut self, part: &'a str, number: usize, turns: usize) -> Result<(), BadPart<'a>> {
        self.is_not_by_move |= number != turns + 1;
        self.is_not_by_pair |= number != turns / 2 + 1 || turns % 2 == 1 && number != self.last;
        if number == 1 && self.last > 0 && turns > 1 {
            return Err(BadPart::second_game(part));
        }
        if self.is_not_by_move && self.is_not_by_pair {
            let problem = format!(
                "The number {number} does not follow from the {} before it. A move is missing, \
                 or one too many is given.",
                text::counted(turns, "move")
            );
            return Err(BadPart::new(part, problem));
        }
        self.last = number;
        Ok(())
    }
}

/// Brackets and quotes come with a list that was copied from a program.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;_[]\"'“”‘’，、\u{feff}\u{200b}".contains(c)
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// The number in a leading `12.`, `12...` or `12)`, and what follows it. `1.5` is not one.
fn move_number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    let after = rest.trim_start_matches(['.', '…', ')', ':']);
    let number = digits.parse().ok()?;
    (after.len() < rest.len() && !starts_with_digit(after)).then_some((number, after))
}

/// A leading letter with its digits, and what follows them and any dash or full stop.
fn square(text: &str) -> Option<(&str, &str)> {
    let row = text.strip_prefix(|c: char| c.is_ascii_alphabetic())?;
    let after = row.trim_start_matches(|c: char| c.is_ascii_digit());
    let next = after.strip_prefix(['-', '.']).filter(|next| !starts_with_digit(next));
    starts_with_digit(row).then(|| (&text[..text.len() - after.len()], next.unwrap_or(after)))
}

/// `earlier` is how many moves come before `word`.
fn not_a_square(word: &str, earlier: usize, variant: Variant) -> BadPart<'_> {
    let top_right = Cell::from_index(variant.width() - 1).square(variant);
    let problem = format!("\"{}\" is not a square from a1 to {top_right}.", excerpt(word));
    let advice = if starts_with_digit(word) {
        "Numbers are read only on the variant tictactoe, or in a Piskvork file below its first \
         line, such as \"Piskvorky 15x15, 11:11, 0\"."
    } else if square(word).is_some() {
        "For a larger board, give its variant."
    } else {
        let forms = "Give a move string such as h8i9j10, a Piskvork file or SGF.";
        return BadPart::of_move(word, earlier, format_args!("{problem} {forms}"));
    };
    BadPart::of_move(word, earlier, problem).advising_variant(advice)
}
