//! What `INFO` has said.

use std::{num::NonZero, time::Duration};

use board::WinRule;
use engine::Limits;
use text::excerpt;

use crate::opponent::Computer;

const DEFAULT_TURN: Duration = Duration::from_millis(200);
/// What managers send as `time_left` when there is no limit.
const UNLIMITED_MS: u64 = i32::MAX as u64;
/// A move may use this fraction of the match time that is left.
const MOVES_TO_GO: u32 = 16;
/// The most of a turn that is kept back for the pipe and the scheduler.
const MAX_RESERVE: Duration = Duration::from_millis(50);
/// What the process needs besides the transposition table.
const OVERHEAD_BYTES: usize = 32 << 20;
const MIN_TABLE_BYTES: usize = 256 << 10;
pub const MAX_TABLE_BYTES: usize = 256 << 20;
/// About what a thread stores in a millisecond, times the moves for which that stays of use.
const TABLE_BYTES_PER_MS: usize = 32 << 10;

/// A value is kept as text where a bad one must be reported at the next move.
#[derive(Default)]
pub struct Settings {
    turn: Option<Duration>,
    /// What has gone of the present turn before its search.
    turn_used: Duration,
    /// Zero means no limit.
    whole_match: Option<Duration>,
    left: Option<Duration>,
    /// Whether the manager has said that since the last move.
    is_left_fresh: bool,
    max_memory: Option<NonZero<u64>>,
    max_table_kib: Option<NonZero<u64>>,
    max_node: Option<NonZero<u64>>,
    max_depth: Option<NonZero<u64>>,
    threads: Option<NonZero<u8>>,
    rule: Option<String>,
    opponent: Option<String>,
    /// Whether the manager is Yixin-Board, which numbers the rules in its own way.
    pub is_yixin: bool,
}

impl Settings {
    pub fn with_threads(threads: Option<NonZero<u8>>) -> Self {
        Self { threads, ..Self::default() }
    }

    /// `INFO` has no answer, so an unknown key or an unreadable number changes nothing.
    pub fn set(&mut self, key: &str, value: &str) {
        // Managers send a negative time once a clock has run out.
        let number = value.parse::<i128>().ok().map(|n| n.clamp(0, u64::MAX.into()) as u64);
        match (key, number) {
            ("timeout_turn", Some(ms)) => self.turn = Some(Duration::from_millis(ms)),
            ("timeout_match", Some(ms)) => self.whole_match = Some(Duration::from_millis(ms)),
            ("time_left", Some(ms)) => {
                (self.left, self.is_left_fresh) = (Some(Duration::from_millis(ms)), true)
            }
            ("hash_size", Some(kib)) => self.max_table_kib = NonZero::new(kib),
            ("max_memory", Some(bytes)) => self.max_memory = NonZero::new(bytes),
            ("max_node", Some(nodes)) => self.max_node = NonZero::new(nodes),
            ("max_depth", Some(depth)) => self.max_depth = NonZero::new(depth),
            ("thread_num", Some(count)) => {
                self.threads = NonZero::new(count.try_into().unwrap_or(u8::MAX))
            }
            ("rule", _) => self.rule = Some(excerpt(value)),
            ("opponent", _) => self.opponent = Some(excerpt(value)),
            _ => {}
        }
    }

    pub fn rule(&self) -> Result<WinRule, String> {
        let rule = self.rule.as_deref().unwrap_or("0");
        let name = match rule.parse::<u32>() {
            Ok(0) => return Ok(WinRule::Freestyle),
            Ok(1) => return Ok(WinRule::Exact),
            Ok(4 | 5) => return Ok(WinRule::Renju),
            Ok(2) if self.is_yixin => return Ok(WinRule::Renju),
            Ok(bits) if bits & 8 != 0 => "Caro",
            Ok(bits) if bits & 2 != 0 => "a continuous game",
            _ => "unknown",
        };
        Err(format!("rule {rule} is {name}: use 0 (five or more), 1 (exactly five) or 4 (Renju)"))
    }

    pub fn opponent(&self) -> Result<&str, String> {
        match self.opponent.as_deref().unwrap_or(Computer::SEARCH) {
            name @ (Computer::SEARCH | "threats") => Ok(name),
            other => Err(format!("\"{other}\" is not an opponent: use search or threats")),
        }
    }

    pub fn threads(&self) -> usize {
        self.threads.map_or(1, |threads| threads.get().into())
    }

    pub fn limits(&self) -> Limits {
        let nodes = self.max_node.map(NonZero::get);
        let depth = self.max_depth.map(|depth| depth.get().try_into().unwrap_or(u32::MAX));
        let share = self.left().map(|left| left / MOVES_TO_GO);
        let fallback = (nodes.is_none() && depth.is_none()).then_some(DEFAULT_TURN);
        let time = self.turn.into_iter().chain(share).min().or(fallback);
        let time =
            time.map(|time| time.saturating_sub((time / 50).min(MAX_RESERVE) + self.turn_used));
        Limits { time, nodes, depth, ..Limits::default() }
    }

    pub const fn begin_turn_late(&mut self, used: Duration) {
        self.turn_used = used;
    }

    /// Ends a turn. It runs the match clock, in case the manager sends no `time_left`.
    pub fn spend(&mut self, time: Duration) {
        let time = time + std::mem::take(&mut self.turn_used);
        self.left = self.left().map(|left| left.saturating_sub(time)).or(self.left);
        self.is_left_fresh = false;
    }

    /// For a new game. Some managers begin one for every move, just after telling the time.
    pub fn restart_clock(&mut self) {
        self.left = self.left.filter(|_| self.is_left_fresh);
    }

    /// Larger for longer turns, since clearing a table takes time too. It does not depend on the
    /// time that is left, because a table that changes size forgets everything.
    pub fn table_bytes(&self) -> usize {
        let turn = self.turn.unwrap_or(DEFAULT_TURN).max(DEFAULT_TURN).as_millis();
        let useful = usize::try_from(turn)
            .unwrap_or(usize::MAX)
            .saturating_mul(TABLE_BYTES_PER_MS * self.threads());
        let allowed = self.max_memory.and_then(|bytes| usize::try_from(bytes.get()).ok());
        let spare = allowed.map_or(usize::MAX, |bytes| bytes.saturating_sub(OVERHEAD_BYTES));
        let asked =
            self.max_table_kib.and_then(|kib| usize::try_from(kib.get()).ok()?.checked_mul(1024));
        useful.min(spare).min(asked.unwrap_or(usize::MAX)).clamp(MIN_TABLE_BYTES, MAX_TABLE_BYTES)
    }

    fn left(&self) -> Option<Duration> {
        let left =
            self.left.or(self.whole_match).filter(|_| self.whole_match != Some(Duration::ZERO));
        left.filter(|left| left.as_millis() < UNLIMITED_MS.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(pairs: &str) -> Settings {
        let mut settings = Settings::default();
        let pairs = pairs.split(", ").filter_map(|pair| pair.split_once(' '));
        pairs.for_each(|(key, value)| settings.set(key, value));
        settings
    }

    fn millis(settings: &Settings) -> Option<u128> {
        settings.limits().time.map(|time| time.as_millis())
    }

    #[test]
    fn a_move_keeps_within_the_turn_and_the_match() {
        for (pairs, ms) in [
            ("timeout_turn 1000", Some(980)),
            ("timeout_turn 0", Some(0)),
            ("timeout_turn 1000, timeout_match 1600", Some(98)),
            ("timeout_turn 1000, time_left -3", Some(0)),
            ("timeout_turn 1000, timeout_match 0, time_left 0", Some(980)),
            ("timeout_turn soon", Some(196)),
            ("time_left 2147483647", Some(196)),
            ("max_node 0, max_depth 0", Some(196)),
            ("max_node 5000", None),
            ("max_depth 4, timeout_turn 1000", Some(980)),
        ] {
            assert_eq!(millis(&told(pairs)), ms, "{pairs}");
        }
    }

    #[test]
    fn the_match_clock_runs_without_time_left_unless_it_is_unlimited() {
        let mut settings = told("timeout_match 3200");
        settings.spend(Duration::from_millis(1600));
        assert_eq!(millis(&settings), Some(98));
        settings.restart_clock();
        assert_eq!(millis(&settings), Some(196));

        settings.set("time_left", "800");
        settings.restart_clock();
        assert_eq!(millis(&settings), Some(49));

        let mut settings = told("timeout_match 3200000, time_left 2147483647");
        settings.spend(Duration::from_millis(1600));
        assert_eq!(millis(&settings), Some(196));
    }

    #[test]
    fn the_table_shrinks_to_fit_the_memory() {
        assert_eq!(told("timeout_turn 30000, max_memory 0").table_bytes(), MAX_TABLE_BYTES);
        assert_eq!(told("max_memory 37748736").table_bytes(), 4 << 20);
        assert_eq!(told("timeout_turn 30000, hash_size 1024").table_bytes(), 1 << 20);
        assert_eq!(told("max_memory 1").table_bytes(), MIN_TABLE_BYTES);
    }
}
