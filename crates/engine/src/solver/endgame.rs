//! Decides whether one side can force a win within so many moves, on a board of few blanks.

use board::{Board, Cell, Direction, Mark};
use random::SplitMix64;
use smallvec::SmallVec;

use crate::{
    budget::SearchBudget,
    search_board::ones,
    table::{ScoreBound, TableEntry, TranspositionTable},
};

/// The weight of a line that lacks nothing. Each stone lacking halves it.
const CERTAIN: u64 = 1 << 32;

pub struct OutOfBudget;

/// One way to win, with a bit for each cell that was blank at the root.
#[derive(Clone, Copy)]
struct WinningLine {
    gaps: u64,
    /// The blanks that would make the line too long, where that matters.
    overruns: u64,
    lacking: u32,
}

/// All that still matters of a position.
#[derive(Clone)]
pub struct Endgame {
    pub blanks: u64,
    /// The mover's lines, and the other side's.
    lines: [SmallVec<[WinningLine; 32]>; 2],
    /// Whether a stone can harm its owner, so that no move can be dismissed as useless.
    is_exact: bool,
}

impl Endgame {
    /// Bit `n` stands for `blanks[n]`.
    pub fn new(board: &Board, turn: Mark, blanks: &[Cell]) -> Self {
        let variant = board.variant();
        let connect = variant.connect() as isize;
        let bit = |cell| blanks.iter().position(|&blank| blank == cell).map_or(0, |n| 1_u64 << n);
        // Each line is found from its first blank.
        let line = |side: Mark, first: Cell, direction, start: isize| {
            let mut gaps = 0;
            for steps in start..start + connect {
                let cell = variant.step(first, direction, steps)?;
                match board.get(cell) {
                    None if steps >= 0 => gaps |= bit(cell),
                    content if content == Some(side) => {}
                    _ => return None,
                }
            }
            let ends =
                [start - 1, start + connect].into_iter().filter(|_| variant.is_exact_for(turn));
            let mut overruns = 0;
            for end in ends.filter_map(|steps| variant.step(first, direction, steps)) {
                if board.get(end) == Some(side) {
                    return None;
                }
                overruns |= bit(end);
            }
            Some(WinningLine { gaps, overruns, lacking: gaps.count_ones() })
        };
        let lines = [turn, turn.other()].map(|side| {
            let starts =
                blanks.iter().flat_map(|&first| Direction::ALL.map(|direction| (first, direction)));
            starts
                .flat_map(|(first, direction)| {
                    (1 - connect..=0).filter_map(move |start| line(side, first, direction, start))
                })
                .collect()
        });
        Self { blanks: (1 << blanks.len()) - 1, lines, is_exact: variant.is_exact_for(turn) }
    }

    /// After the mover takes `blank`, without the lines that lack more than `horizon` stones.
    pub fn after(&self, blank: u32, horizon: u32) -> Self {
        let stone = 1 << blank;
        let mut next = Self {
            blanks: self.blanks & !stone,
            lines: Default::default(),
            is_exact: self.is_exact,
        };
        for line in
            self.lines[1].iter().filter(|line| line.gaps & stone == 0 && line.lacking <= horizon)
        {
            next.lines[0].push(WinningLine { overruns: line.overruns & !stone, ..*line });
        }
        for line in self.lines[0].iter().filter(|line| line.overruns & stone == 0) {
            let lacking = line.lacking - u32::from(line.gaps & stone != 0);
            if lacking <= horizon {
                next.lines[1].push(WinningLine { gaps: line.gaps & !stone, lacking, ..*line });
            }
        }
        next
    }

    /// The blanks that win at once: for the mover (0) or for the other side (1).
    pub fn completions(&self, side: usize) -> u64 {
        self.lines[side]
            .iter()
            .filter(|line| line.lacking == 1)
            .fold(0, |all, line| all | line.gaps)
    }

    /// How much each blank matters to a side's lines, and how much those lines weigh in all.
    pub fn weights(&self, side: usize) -> ([u64; 64], u64) {
        let (mut weights, mut total) = ([0; 64], 0);
        for line in &self.lines[side] {
            total += CERTAIN >> line.lacking;
            ones(line.gaps).for_each(|blank| weights[blank as usize] += CERTAIN >> line.lacking);
        }
        (weights, total)
    }

    /// Leaves out a blank if another lies on every line that it does.
    fn useful(&self) -> u64 {
        if self.is_exact {
            return self.blanks;
        }
        let (mut shared, mut useful) = ([u64::MAX; 64], 0);
        for line in self.lines.iter().flatten() {
            useful |= line.gaps;
            ones(line.gaps).for_each(|blank| shared[blank as usize] &= line.gaps);
        }
        for blank in ones(useful) {
            if shared[blank as usize] & useful != 1 << blank {
                useful ^= 1 << blank;
            }
        }
        useful
    }

    /// If the other side could make two threats with one move, only these moves might stop it.
    fn fork_defences(&self) -> u64 {
        let (mut partners, mut fork_defences) = ([0_u64; 64], u64::MAX);
        for line in self.lines[1].iter().filter(|line| line.lacking == 2 && line.overruns == 0) {
            ones(line.gaps).for_each(|blank| partners[blank as usize] |= line.gaps);
        }
        for blank in ones(self.blanks) {
            match partners[blank as usize].count_ones() {
                0..=2 => {}
                3 => fork_defences &= partners[blank as usize],
                _ => fork_defences &= 1 << blank,
            }
        }
        self.lines[0]
            .iter()
            .filter(|line| line.lacking == 2)
            .fold(fork_defences, |all, line| all | line.gaps)
    }

    /// Positions that differ only in stones that no longer matter share a key.
    fn key(&self, mover_attacks: bool) -> u64 {
        let mix = |bits: u64| SplitMix64::new(bits).bits();
        let sum = |lines: &[WinningLine]| {
            let keys = lines.iter().map(|line| mix(line.gaps ^ mix(line.overruns)));
            keys.fold(0, u64::wrapping_add)
        };
        let spare = if self.is_exact { self.blanks } else { 0 };
        mix(sum(&self.lines[0]) ^ mix(sum(&self.lines[1]) ^ mix(spare << 1 | mover_attacks as u64)))
    }
}

pub struct Solver<'a> {
    pub table: &'a TranspositionTable,
    pub budget: &'a mut SearchBudget,
}

impl Solver<'_> {
    /// Whether the attacker can force a win with at most `moves` more stones.
    pub fn wins(
        &mut self,
        endgame: &Endgame,
        mover_attacks: bool,
        moves: u32,
    ) -> Result<bool, OutOfBudget> {
        self.budget.tick();
        if self.budget.has_run_out() {
            return Err(OutOfBudget);
        }
        if moves == 0 || endgame.completions(0) != 0 {
            return Ok(moves > 0 && mover_attacks);
        }
        let threats = endgame.completions(1);
        if threats.count_ones() > 1 {
            return Ok(!mover_attacks);
        }
        let moves_after = moves - u32::from(mover_attacks);
        if threats != 0 {
            let next = endgame.after(threats.trailing_zeros(), moves_after);
            return self.wins(&next, !mover_attacks, moves_after);
        }

        // Erdős and Selfridge: a defender who always takes the heaviest blank blocks every line, if
        // they weigh less than half a win when the attacker is to move.
        let attacker = usize::from(!mover_attacks);
        let (weights, total) = endgame.weights(attacker);
        let relief = if mover_attacks { 0 } else { weights.into_iter().max().unwrap_or(0) };
        if total - relief < CERTAIN / 2 || moves == 1 {
            return Ok(false);
        }

        let key = endgame.key(mover_attacks);
        match self.table.get(key).map(|entry| (entry.bound, entry.score as u32)) {
            Some((ScoreBound::AtMost, needed)) if needed <= moves => return Ok(true),
            Some((ScoreBound::AtLeast, needed)) if needed > moves => return Ok(false),
            _ => {}
        }
        let (defender_weights, _) = endgame.weights(1 - attacker);
        let mut tries: SmallVec<[u32; 64]> =
            ones(endgame.useful() & endgame.fork_defences()).collect();
        tries.sort_unstable_by_key(|&n| 2 * weights[n as usize] + defender_weights[n as usize]);
        let (first_node, mut wins) = (self.budget.nodes(), !mover_attacks);
        while wins != mover_attacks
            && let Some(blank) = tries.pop()
        {
            wins = self.wins(&endgame.after(blank, moves_after), !mover_attacks, moves_after)?;
        }
        let (bound, needed) =
            if wins { (ScoreBound::AtMost, moves) } else { (ScoreBound::AtLeast, moves + 1) };
        let depth = 8 * (self.budget.nodes() - first_node + 1).ilog2() as i32;
        self.table.put(key, TableEntry { score: needed as i32, bound, depth, best: None });
        Ok(wins)
    }
}
