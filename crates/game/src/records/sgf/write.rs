use board::{Cell, Mark, Status, Variant};

use super::colour;
use crate::{
    Setup,
    records::{GameRecord, rule},
};

/// What a commentator has to say of one move.
#[derive(Clone, Debug, Default)]
pub struct Annotation {
    pub comment: Option<String>,
    /// Play that could have taken the move's place. May be empty.
    pub variation: Vec<Cell>,
}

pub fn write(record: &GameRecord, annotations: &[Annotation]) -> String {
    let first = record.start().turn();
    let node =
        |ply, cell| format!(";{}[{}]", colour(first.after_plies(ply)), point(record.variant, cell));
    let mut sgf =
        format!("(;{}{}\n", header(record), record.setup.as_ref().map(setup).unwrap_or_default());
    // A variation is written after the whole of the game that it branches from.
    let mut variations = Vec::new();
    for (ply, &cell) in record.moves.iter().enumerate() {
        let Annotation { comment, variation } = annotations.get(ply).cloned().unwrap_or_default();
        if !variation.is_empty() {
            sgf.push('(');
            let nodes = (ply..).zip(variation).map(|(ply, cell)| node(ply, cell));
            variations.push(format!(")({})\n", nodes.collect::<String>()));
        }
        sgf += &node(ply, cell);
        sgf.extend(comment.map(|comment| property("C", &comment)));
        sgf.push('\n');
    }
    sgf.extend(variations.into_iter().rev());
    sgf + ")\n"
}

fn header(record: &GameRecord) -> String {
    let (width, height) = (record.variant.width(), record.variant.height());
    let size = if width == height { width.to_string() } else { format!("{width}:{height}") };
    let [black, white] = record.names.clone();
    let optional = [("PB", black), ("PW", white), ("RE", result(record))];
    let optional: String =
        optional.into_iter().filter_map(|(name, value)| Some(property(name, &value?))).collect();
    let (version, rule) = (env!("CARGO_PKG_VERSION"), rule::write(record.variant));
    format!("FF[4]GM[4]CA[UTF-8]AP[tictactell:{version}]SZ[{size}]RU[{rule}]{optional}")
}

fn result(record: &GameRecord) -> Option<String> {
    let mut position = record.start().position();
    record.moves.iter().try_for_each(|&cell| position.play(cell)).ok()?;
    match position.status() {
        Status::Won { winner } => Some(format!("{}+", colour(winner))),
        Status::Draw => Some("0".into()),
        Status::Playing { .. } => Some(format!("{}+R", colour(record.resigned?.other()))),
    }
}

fn setup(setup: &Setup) -> String {
    let stones = |mark| {
        let points = setup.stones(mark).map(|cell| format!("[{}]", point(setup.variant(), cell)));
        let points: String = points.collect();
        if points.is_empty() { points } else { format!("A{}{points}", colour(mark)) }
    };
    format!("{}{}PL[{}]", stones(Mark::X), stones(Mark::O), colour(setup.turn()))
}

fn point(variant: Variant, cell: Cell) -> String {
    let (x, y) = variant.locate(cell);
    [x, y].into_iter().map(|index| char::from(b'a' + index as u8)).collect()
}

fn property(name: &str, value: &str) -> String {
    format!("{name}[{}]", value.replace('\\', r"\\").replace(']', r"\]"))
}
