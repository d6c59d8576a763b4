//! Piskvork's `.psq` files: a line with the board's size, then `x,y,ms` from 1 at the top left.

use board::Variant;

use super::{GameRecord, error::BadPart, rule, transcript::Transcript};

const HEADER: &str = "Piskvorky";
/// The form has no place for a rule, but its readers ignore what follows the moves.
const RULE_LINE: &str = "tictactell rule: ";

/// The text from its header line on, if it has one.
pub fn find(text: &str) -> Option<&str> {
    let start = text.to_ascii_lowercase().find(&HEADER.to_ascii_lowercase())?;
    let line_start = text[..start].rfind('\n').unwrap_or(0);
    text[line_start..start].trim().is_empty().then(|| &text[start..])
}

/// `text` is what [`find`] gave.
pub fn read(text: &str, given: Option<Variant>) -> Result<Transcript<'_>, BadPart<'_>> {
    let (header, body) =
        text[HEADER.len()..].split_once('\n').unwrap_or((&text[HEADER.len()..], ""));
    let mut fields = header.split(',');
    let Some((width, height)) = fields.next().and_then(|size| size.split_once(['x', 'X', '×']))
    else {
        let problem = "A Piskvork file begins with its size, as in \"Piskvorky 15x15, 11:11, 0\".";
        return Err(BadPart::new(text, problem));
    };
    if let Some(excess) = fields.skip(2).find(|field| !field.trim().is_empty()) {
        let problem = "The file's line breaks are missing. With curl, send it by --data-binary.";
        return Err(BadPart::new(excess, problem));
    }
    if let Some(second) = find(body) {
        return Err(BadPart::second_game(second));
    }
    let mut transcript = Transcript::sized(width, height, given)?;
    let lines = body.lines().map(str::trim).filter(|line| !line.is_empty());
    if let Some(name) = lines.clone().find_map(|line| line.strip_prefix(RULE_LINE)) {
        transcript.adopt_rule(name)?;
    }
    for (line, (x, y)) in lines.map_while(|line| Some((line, coordinates(line)?))) {
        transcript.push(line, x.wrapping_sub(1), y.wrapping_sub(1))?;
    }
    Ok(transcript)
}

pub fn write(GameRecord { variant, moves, .. }: &GameRecord) -> String {
    let mut lines = vec![format!("{HEADER} {}x{}, 0:0, 0", variant.width(), variant.height())];
    lines.extend(moves.iter().map(|&cell| {
        let (x, y) = variant.locate(cell);
        format!("{},{},0", x + 1, y + 1)
    }));
    lines.push("-1".into());
    if !rule::is_assumed(*variant) {
        lines.push(format!("{RULE_LINE}{}", rule::write(*variant)));
    }
    lines.join("\n") + "\n"
}

/// The column and row of a line that is a move. One too large to count is off every board.
fn coordinates(line: &str) -> Option<(usize, usize)> {
    let number = |field: &str| {
        let is_number = !field.is_empty() && field.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| field.parse().unwrap_or(usize::MAX))
    };
    let mut fields = line.split(',').map(str::trim);
    let place = (number(fields.next()?)?, number(fields.next()?)?);
    fields.all(|time| time.is_empty() || time.parse::<f64>().is_ok()).then_some(place)
}
