//! As much of the API's game as a bot needs.

use std::time::{Duration, Instant};

use board::{Cell, Mark, Position, Variant, WinRule};
use serde::{Deserialize, de::IgnoredAny};
use text::excerpt;
use uuid::Uuid;

#[derive(Clone, Deserialize)]
pub struct GameView {
    pub id: Uuid,
    pub version: u32,
    pub status: String,
    pub turn: Option<Mark>,
    pub winner: Option<Mark>,
    pub ended_by: Option<String>,
    /// Not in the answer to a change.
    pub you: Option<Mark>,
    pub clock: Option<ClockView>,
    variant: VariantView,
    moves: Vec<u64>,
    opponent: String,
    names: Names,
    challenge: Option<String>,
    opening: Option<IgnoredAny>,
    setup: Option<IgnoredAny>,
    #[serde(skip, default = "Instant::now")]
    received: Instant,
}

#[derive(Clone, Copy, Deserialize)]
pub struct ClockView {
    pub initial_ms: u64,
    pub increment_ms: u64,
    #[serde(rename = "X")]
    x: u64,
    #[serde(rename = "O")]
    o: u64,
    first_move_ms: Option<u64>,
}

#[derive(Clone, Copy, Deserialize)]
struct VariantView {
    width: usize,
    height: usize,
    connect: usize,
    rule: WinRule,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
struct Names {
    x: Option<String>,
    o: Option<String>,
}

#[derive(Deserialize)]
pub struct Gone {
    pub id: Uuid,
}

impl GameView {
    pub fn is_waiting(&self) -> bool {
        self.status == "waiting"
    }

    pub fn challenges(&self, name: &str) -> bool {
        self.is_waiting() && self.challenge.as_deref() == Some(name)
    }

    /// Why a bot that plays these variants cannot play it.
    pub fn misfit(&self, variants: &[Variant]) -> Option<String> {
        match self.variant() {
            Some(variant) if !variants.contains(&variant) => Some(format!("it is {variant}")),
            None => Some("its board is unknown".into()),
            _ if self.opening.is_some() => Some("it opens with Swap2".into()),
            _ if self.setup.is_some() => Some("it begins from a set-up position".into()),
            _ => None,
        }
    }

    /// The moves, and where they lead, unless the server's rules are not ours.
    pub fn replay(&self) -> Option<(Vec<Cell>, Position)> {
        let variant = self.variant()?;
        let moves = self.moves.iter().map(|&number| Cell::from_number(number, variant).ok());
        let moves: Vec<_> = moves.collect::<Option<_>>()?;
        Position::start(variant).after(&moves).ok().map(|position| (moves, position))
    }

    /// What `mark`, whose turn it is, has now: on its clock, and until its flag falls. These differ
    /// before the clocks start.
    pub fn time_left(&self, mark: Mark) -> Option<[Duration; 2]> {
        let ClockView { x, o, first_move_ms, .. } = self.clock?;
        let own = [x, o][mark as usize];
        let left = |ms| Duration::from_millis(ms).saturating_sub(self.received.elapsed());
        Some([own, first_move_ms.unwrap_or(own)].map(left))
    }

    /// For the log.
    pub fn title(&self) -> String {
        let name = if self.you == Some(Mark::X) { &self.names.o } else { &self.names.x };
        format!("game {} with {}", self.id, excerpt(name.as_ref().unwrap_or(&self.opponent)))
    }

    fn variant(&self) -> Option<Variant> {
        let VariantView { width, height, connect, rule } = self.variant;
        Variant::new(width, height, connect, rule).ok()
    }
}
