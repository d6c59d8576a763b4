//! What `benches/workshop.rs` measures.

use crate::{
    board::{Position, Variant},
    format::built_in,
    import,
    pattern::Rulebook,
    workshop::{self, Report},
};

/// Reads and proves a file, and counts the games that it loses. `None` if it cannot be read or is
/// meant for other boards.
pub fn losses(file: &[u8]) -> Option<u32> {
    let check = Report::new(String::new(), &rulebook(file)?).check?;
    Some(check.first.losses + check.second.losses)
}

/// Reads and repairs a file, and counts the new rules. `None` if either fails.
pub fn insertions(file: &[u8]) -> Option<usize> {
    let rulebook = rulebook(file)?;
    let repaired = workshop::repair(&rulebook, &built_in::tiny(), &mut |_| {}).ok()?;
    Some(repaired.rules().len() - rulebook.rules().len())
}

/// A built-in opponent that answers another position at each call, from a thousand random games.
pub fn replies(opponent: &str) -> Option<impl FnMut() -> Option<u16> + use<>> {
    let (opponent, random) = (built_in::get(opponent)?, built_in::get("random")?);
    let mut positions = Vec::new();
    for seed in 0..1000 {
        let mut position = Position::start(Variant::TICTACTOE);
        while let Some(decision) = random.decide(&position, seed) {
            positions.push(position.clone());
            position.play(decision.cell).ok()?;
        }
    }
    let mut turns = (0..positions.len()).cycle();
    Some(move || {
        let turn = turns.next()?;
        Some(opponent.decide(&positions[turn], turn as u32)?.cell.number())
    })
}

fn rulebook(file: &[u8]) -> Option<Rulebook> {
    import::read(file, &import::Options::default()).ok()
}
