use board::{Cell, Mark, Variant};

use super::colour;
use crate::{
    Details, MoveTime, Setup,
    records::{GameRecord, result, rule},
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
    let side = |ply| colour(first.after_plies(ply));
    let node = |ply, cell| format!(";{}[{}]", side(ply), point(record.variant, cell));
    let stones = record.setup.as_ref().map(setup).unwrap_or_default();
    let mut sgf = format!("(;{}{stones}\n", header(record));
    // A variation is written after the whole of the game that it branches from.
    let mut variations = Vec::new();
    for (ply, cell) in record.written_moves().enumerate() {
        let Annotation { comment, variation } = annotations.get(ply).cloned().unwrap_or_default();
        if !variation.is_empty() {
            sgf.push('(');
            let nodes = (ply..).zip(variation).map(|(ply, cell)| node(ply, cell));
            variations.push(format!(")({})\n", nodes.collect::<String>()));
        }
        let MoveTime { taken_ms, left_ms } =
            record.details.times.get(ply).copied().unwrap_or_default();
        sgf += &node(ply, cell);
        // SGF has no property for the time that a move took, and lets a program add its own.
        sgf += &properties([
            (&format!("{}L", side(ply)), left_ms.map(seconds)),
            ("MT", taken_ms.map(seconds)),
            ("C", comment),
        ]);
        sgf.push('\n');
    }
    sgf.extend(variations.into_iter().rev());
    sgf + ")\n"
}

fn header(record: &GameRecord) -> String {
    let (width, height) = (record.variant.width(), record.variant.height());
    let size = if width == height { width.to_string() } else { format!("{width}:{height}") };
    let Details { names, date, time_limit_ms, overtime, .. } = record.details.clone();
    let [black, white] = names.map(|name| Some(name?.as_str().to_owned()));
    let optional = properties([
        ("PB", black),
        ("PW", white),
        ("DT", date),
        ("TM", time_limit_ms.map(seconds)),
        ("OT", overtime),
        ("RE", result::write(record)),
    ]);
    let (version, rule) = (env!("CARGO_PKG_VERSION"), rule::write(record.variant));
    format!("FF[4]GM[4]CA[UTF-8]AP[tictactell:{version}]SZ[{size}]RU[{rule}]{optional}")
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

fn seconds(millis: u32) -> String {
    (f64::from(millis) / 1000.0).to_string()
}

/// Those that have a value.
fn properties<const N: usize>(named: [(&str, Option<String>); N]) -> String {
    let write = |(name, value): (&str, Option<String>)| {
        Some(format!("{name}[{}]", value?.replace('\\', r"\\").replace(']', r"\]")))
    };
    named.into_iter().filter_map(write).collect()
}
