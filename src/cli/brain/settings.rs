//! What `INFO` has said.

use std::time::Duration;

use crate::text::excerpt;

const DEFAULT_TURN: Duration = Duration::from_millis(200);
/// A move may use this fraction of the match time that is left.
const MOVES_TO_GO: u32 = 16;
/// The most of a turn that is kept back for the pipe and the scheduler.
const MAX_RESERVE: Duration = Duration::from_millis(50);
/// What the process needs besides the transposition table.
const OVERHEAD_BYTES: usize = 16 << 20;
const MIN_TABLE_BYTES: usize = 256 << 10;

/// A value is kept as text where a bad one must be reported at the next move.
#[derive(Default)]
pub struct Settings {
    turn: Option<Duration>,
    /// Zero means no limit.
    whole_match: Option<Duration>,
    left: Option<Duration>,
    max_memory: Option<usize>,
    rule: Option<String>,
    opponent: Option<String>,
}

pub enum Opponent {
    Search,
    Threats,
}

impl Settings {
    /// `INFO` has no answer, so an unknown key or an unreadable number changes nothing.
    pub fn set(&mut self, key: &str, value: &str) {
        // Managers send a negative time once a clock has run out.
        let number = value.parse::<i128>().ok().map(|n| n.clamp(0, u64::MAX.into()) as u64);
        match (key, number) {
            ("timeout_turn", Some(ms)) => self.turn = Some(Duration::from_millis(ms)),
            ("timeout_match", Some(ms)) => self.whole_match = Some(Duration::from_millis(ms)),
            ("time_left", Some(ms)) => self.left = Some(Duration::from_millis(ms)),
            ("max_memory", Some(bytes)) => {
                self.max_memory = usize::try_from(bytes).ok().filter(|&bytes| bytes > 0);
            }
            ("rule", _) => self.rule = Some(excerpt(value)),
            ("opponent", _) => self.opponent = Some(excerpt(value)),
            _ => {}
        }
    }

    pub fn is_exact(&self) -> Result<bool, String> {
        let rule = self.rule.as_deref().unwrap_or("0");
        let name = match rule.parse::<u32>() {
            Ok(bits @ (0 | 1)) => return Ok(bits == 1),
            Ok(bits) if bits & 4 != 0 => "Renju",
            Ok(bits) if bits & 8 != 0 => "Caro",
            Ok(bits) if bits & 2 != 0 => "a continuous game",
            _ => "unknown",
        };
        Err(format!("rule {rule} is {name}: use rule 0 (five or more) or 1 (exactly five)"))
    }

    pub fn opponent(&self) -> Result<Opponent, String> {
        match self.opponent.as_deref() {
            None | Some("search") => Ok(Opponent::Search),
            Some("threats") => Ok(Opponent::Threats),
            Some(other) => Err(format!("\"{other}\" is not an opponent: use search or threats")),
        }
    }

    fn left(&self) -> Option<Duration> {
        self.left.or(self.whole_match).filter(|_| self.whole_match != Some(Duration::ZERO))
    }

    pub fn think_time(&self) -> Duration {
        let share = self.left().map(|left| left / MOVES_TO_GO);
        let time = self.turn.into_iter().chain(share).min().unwrap_or(DEFAULT_TURN);
        time - (time / 50).min(MAX_RESERVE)
    }

    /// Runs the match clock, in case the manager sends no `time_left`.
    pub fn spend(&mut self, time: Duration) {
        self.left = self.left().map(|left| left.saturating_sub(time));
    }

    pub const fn restart_clock(&mut self) {
        self.left = None;
    }

    pub fn table_bytes(&self) -> usize {
        let spare = |bytes: usize| bytes.saturating_sub(OVERHEAD_BYTES).max(MIN_TABLE_BYTES);
        self.max_memory.map_or(usize::MAX, spare)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(pairs: &[(&str, &str)]) -> Settings {
        let mut settings = Settings::default();
        pairs.iter().for_each(|(key, value)| settings.set(key, value));
        settings
    }

    #[test]
    fn a_move_keeps_within_the_turn_and_the_match() {
        let ms = |pairs| told(pairs).think_time().as_millis();
        assert_eq!(ms(&[("timeout_turn", "1000")]), 980);
        assert_eq!(ms(&[("timeout_turn", "0")]), 0);
        assert_eq!(ms(&[("timeout_turn", "1000"), ("timeout_match", "1600")]), 98);
        assert_eq!(ms(&[("timeout_turn", "1000"), ("time_left", "-3")]), 0);
        assert_eq!(
            ms(&[("timeout_turn", "1000"), ("timeout_match", "0"), ("time_left", "0")]),
            980
        );
        assert_eq!(ms(&[("timeout_turn", "soon")]), 196);
    }

    #[test]
    fn the_match_clock_runs_without_time_left() {
        let mut settings = told(&[("timeout_match", "3200")]);
        settings.spend(Duration::from_millis(1600));
        assert_eq!(settings.think_time().as_millis(), 98);
        settings.restart_clock();
        assert_eq!(settings.think_time().as_millis(), 196);
    }

    #[test]
    fn the_table_shrinks_to_fit_the_memory() {
        assert_eq!(told(&[("max_memory", "0")]).table_bytes(), usize::MAX);
        assert_eq!(told(&[("max_memory", "20971520")]).table_bytes(), 4 << 20);
        assert_eq!(told(&[("max_memory", "1")]).table_bytes(), MIN_TABLE_BYTES);
    }
}
