//! Decides whether one side can force a win within so many moves, on a board of few blanks.

use smallvec::SmallVec;

use crate::{
    board::{Board, Cell, Direction, Mark},
    engine::{
        clock::Clock,
        point::ones,
        table::{Bound, Entry, Table},
    },
    random::SplitMix64,
};

/// The weight of a way that lacks nothing. Each stone lacking halves it.
const CERTAIN: u64 = 1 << 32;

pub struct OutOfTime;

/// One way to win, with a bit for each cell that was blank at the root.
#[derive(Clone, Copy)]
struct Way {
    gaps: u64,
    /// The blanks that would make the line too long, where that matters.
    overruns: u64,
    lacking: u32,
}

/// All that still matters of a position.
#[derive(Clone)]
pub struct Race {
    pub blanks: u64,
    /// The mover's ways, and the other side's.
    ways: [SmallVec<[Way; 32]>; 2],
    /// Whether a stone can harm its owner, so that no move can be dismissed as useless.
    is_exact: bool,
}

impl Race {
    /// Bit `n` stands for `blanks[n]`.
    pub fn new(board: &Board, turn: Mark, blanks: &[Cell]) -> Self {
        let variant = board.variant();
        let connect = variant.connect() as isize;
        let bit = |cell| blanks.iter().position(|&blank| blank == cell).map_or(0, |n| 1_u64 << n);
        // Each way is found from its first blank.
        let way = |side: Mark, first: Cell, direction, start: isize| {
            let mut gaps = 0;
            for steps in start..start + connect {
                let cell = variant.step(first, direction, steps)?;
                match board.get(cell) {
                    None if steps >= 0 => gaps |= bit(cell),
                    content if content == Some(side) => {}
                    _ => return None,
                }
            }
            let ends = [start - 1, start + connect].into_iter().filter(|_| variant.is_exact());
            let mut overruns = 0;
            for end in ends.filter_map(|steps| variant.step(first, direction, steps)) {
                if board.get(end) == Some(side) {
                    return None;
                }
                overruns |= bit(end);
            }
            Some(Way { gaps, overruns, lacking: gaps.count_ones() })
        };
        let ways = [turn, turn.other()].map(|side| {
            let lines = blanks.iter().flat_map(|&first| Direction::ALL.map(|line| (first, line)));
            lines
                .flat_map(|(first, direction)| {
                    (1 - connect..=0).filter_map(move |start| way(side, first, direction, start))
                })
                .collect()
        });
        Self { blanks: (1 << blanks.len()) - 1, ways, is_exact: variant.is_exact() }
    }

    /// After the mover takes `blank`, without the ways that lack more than `horizon` stones.
    pub fn after(&self, blank: u32, horizon: u32) -> Self {
        let stone = 1 << blank;
        let mut next = Self {
            blanks: self.blanks & !stone,
            ways: Default::default(),
            is_exact: self.is_exact,
        };
        for way in self.ways[1].iter().filter(|way| way.gaps & stone == 0 && way.lacking <= horizon)
        {
            next.ways[0].push(Way { overruns: way.overruns & !stone, ..*way });
        }
        for way in self.ways[0].iter().filter(|way| way.overruns & stone == 0) {
            let lacking = way.lacking - u32::from(way.gaps & stone != 0);
            if lacking <= horizon {
                next.ways[1].push(Way { gaps: way.gaps & !stone, lacking, ..*way });
            }
        }
        next
    }

    /// The blanks that win at once: for the mover (0) or for the other side (1).
    pub fn completions(&self, side: usize) -> u64 {
        self.ways[side].iter().filter(|way| way.lacking == 1).fold(0, |all, way| all | way.gaps)
    }

    /// How much each blank matters to a side's ways, and how much those ways weigh in all.
    pub fn weights(&self, side: usize) -> ([u64; 64], u64) {
        let (mut weights, mut total) = ([0; 64], 0);
        for way in &self.ways[side] {
            total += CERTAIN >> way.lacking;
            ones(way.gaps).for_each(|blank| weights[blank as usize] += CERTAIN >> way.lacking);
        }
        (weights, total)
    }

    /// Leaves out a blank if another lies on every way that it does.
    fn useful(&self) -> u64 {
        if self.is_exact {
            return self.blanks;
        }
        let (mut companions, mut useful) = ([u64::MAX; 64], 0);
        for way in self.ways.iter().flatten() {
            useful |= way.gaps;
            ones(way.gaps).for_each(|blank| companions[blank as usize] &= way.gaps);
        }
        for blank in ones(useful) {
            if companions[blank as usize] & useful != 1 << blank {
                useful ^= 1 << blank;
            }
        }
        useful
    }

    /// If the other side could make two threats with one move, only these moves might stop it.
    fn parries(&self) -> u64 {
        let (mut partners, mut parries) = ([0_u64; 64], u64::MAX);
        for way in self.ways[1].iter().filter(|way| way.lacking == 2 && way.overruns == 0) {
            ones(way.gaps).for_each(|blank| partners[blank as usize] |= way.gaps);
        }
        for blank in ones(self.blanks) {
            match partners[blank as usize].count_ones() {
                0..=2 => {}
                3 => parries &= partners[blank as usize],
                _ => parries &= 1 << blank,
            }
        }
        self.ways[0].iter().filter(|way| way.lacking == 2).fold(parries, |all, way| all | way.gaps)
    }

    /// Positions that differ only in stones that no longer matter share a key.
    fn key(&self, mover_attacks: bool) -> u64 {
        let mix = |bits: u64| SplitMix64::new(bits).bits();
        let sum = |ways: &[Way]| {
            let keys = ways.iter().map(|way| mix(way.gaps ^ mix(way.overruns)));
            keys.fold(0, u64::wrapping_add)
        };
        let spare = if self.is_exact { self.blanks } else { 0 };
        mix(sum(&self.ways[0]) ^ mix(sum(&self.ways[1]) ^ mix(spare << 1 | mover_attacks as u64)))
    }
}

pub struct Referee<'a> {
    pub table: &'a Table,
    pub clock: &'a mut Clock,
}

impl Referee<'_> {
    /// Whether the attacker can force a win with at most `moves` more stones.
    pub fn wins(
        &mut self,
        race: &Race,
        mover_attacks: bool,
        moves: u32,
    ) -> Result<bool, OutOfTime> {
        self.clock.tick();
        if self.clock.has_run_out() {
            return Err(OutOfTime);
        }
        if moves == 0 || race.completions(0) != 0 {
            return Ok(moves > 0 && mover_attacks);
        }
        let threats = race.completions(1);
        if threats.count_ones() > 1 {
            return Ok(!mover_attacks);
        }
        let moves_after = moves - u32::from(mover_attacks);
        if threats != 0 {
            let next = race.after(threats.trailing_zeros(), moves_after);
            return self.wins(&next, !mover_attacks, moves_after);
        }

        // Erdős and Selfridge: a defender who always takes the heaviest blank blocks every way, if
        // they weigh less than half a win when the attacker is to move.
        let attacker = usize::from(!mover_attacks);
        let (weights, total) = race.weights(attacker);
        let relief = if mover_attacks { 0 } else { weights.into_iter().max().unwrap_or(0) };
        if total - relief < CERTAIN / 2 || moves == 1 {
            return Ok(false);
        }

        let key = race.key(mover_attacks);
        match self.table.get(key).map(|entry| (entry.bound, entry.score as u32)) {
            Some((Bound::AtMost, needed)) if needed <= moves => return Ok(true),
            Some((Bound::AtLeast, needed)) if needed > moves => return Ok(false),
            _ => {}
        }
        let (counterweights, _) = race.weights(1 - attacker);
        let mut tries: SmallVec<[u32; 64]> = ones(race.useful() & race.parries()).collect();
        tries.sort_unstable_by_key(|&n| 2 * weights[n as usize] + counterweights[n as usize]);
        let (first_node, mut wins) = (self.clock.nodes(), !mover_attacks);
        while wins != mover_attacks
            && let Some(blank) = tries.pop()
        {
            wins = self.wins(&race.after(blank, moves_after), !mover_attacks, moves_after)?;
        }
        let (bound, needed) =
            if wins { (Bound::AtMost, moves) } else { (Bound::AtLeast, moves + 1) };
        let depth = 8 * (self.clock.nodes() - first_node + 1).ilog2() as i32;
        self.table.put(key, Entry { score: needed as i32, bound, depth, best: None });
        Ok(wins)
    }
}
