//! The answers that only Yixin-Board asks for.

use board::{Mark, Position, Variant};
use game::Move;

use super::settings::MAX_TABLE_BYTES;
use crate::{cli::threads::cores, opponent::swap2::Swap2Answer};

/// The ends of its sliders. The table's size is a power of two, in KiB.
pub fn abilities() -> String {
    let (cores, table) = (cores(), (MAX_TABLE_BYTES >> 10).ilog2());
    format!("MESSAGE INFO MAX_THREAD_NUM {cores}\nMESSAGE INFO MAX_HASH_SIZE {table}")
}

pub fn forbidden(x_to_move: &Position) -> String {
    let points = x_to_move.fouls().into_iter().map(|foul| x_to_move.variant().locate(foul.cell));
    format!("FORBID {}.", points.map(|(x, y)| format!("{x:02}{y:02}")).collect::<String>())
}

/// The answer to a step that began with so many `stones`. To swap is to take X.
pub fn swap2(answer: &Swap2Answer, stones: usize, variant: Variant) -> String {
    match answer {
        Swap2Answer::Take(mark, _) => {
            let swaps = if *mark == Mark::X { "YES" } else { "NO" };
            format!("MESSAGE SWAP2 SWAP{} {swaps}", stones / 2)
        }
        Swap2Answer::Place(placed) => {
            let say = |(number, stone): (usize, &Move)| {
                let (x, y) = variant.locate(stone.cell);
                format!("MESSAGE SWAP2 MOVE{number} {x} {y}")
            };
            (stones + 1..).zip(placed).map(say).collect::<Vec<_>>().join("\n")
        }
    }
}
