//! Weaker play, in steps: a smaller search, and now and then a move with none.

use std::{fmt, str::FromStr};

use board::{Board, Mark};
use random::SplitMix64;
use text::excerpt;

use super::{
    SearchResult,
    budget::SearchBudget,
    job::SearchJob,
    model::GameModel,
    score::{self, LOGIT_SCALE},
    search::Searcher,
    search_board::{ImmediateResult, Point, PointSet, SearchBoard, Threat},
    table::TranspositionTable,
};

struct LevelSettings {
    /// The positions that a careful move looks at.
    nodes: u64,
    /// How many moves in a hundred are hasty: chosen by the policy alone, with no search.
    haste: usize,
    /// How many hasty moves in a hundred also overlook the opponent's threat.
    oversight: usize,
}

/// The tool `ladder` measures the steps between them.
const SETTINGS: [LevelSettings; 8] = [
    LevelSettings { nodes: 16, haste: 100, oversight: 50 },
    LevelSettings { nodes: 16, haste: 85, oversight: 35 },
    LevelSettings { nodes: 48, haste: 58, oversight: 20 },
    LevelSettings { nodes: 80, haste: 40, oversight: 14 },
    LevelSettings { nodes: 200, haste: 25, oversight: 10 },
    LevelSettings { nodes: 800, haste: 15, oversight: 5 },
    LevelSettings { nodes: 3000, haste: 8, oversight: 0 },
    LevelSettings { nodes: 15_000, haste: 0, oversight: 0 },
];
/// Level 4 is set at a new player's rating, and the steps are the Elo of the ladder's scores.
const RATINGS: [u16; 8] = [1131, 1270, 1374, 1500, 1631, 1783, 1906, 2046];
/// A hasty move is one whose policy logit is within this of the best.
const HASTY_NOISE: i32 = 4 * LOGIT_SCALE;

/// How well the engine plays, from 1 to 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a level: use a whole number from 1 to 8")]
pub struct InvalidLevel(String);

impl Level {
    pub fn new(number: u8) -> Option<Self> {
        Self::all().find(|level| level.0 == number)
    }

    /// Weakest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (1..=8).map(Self)
    }

    pub const fn get(self) -> u8 {
        self.0
    }

    pub const fn rating(self) -> u16 {
        RATINGS[self.0 as usize - 1]
    }

    /// Has a table of its own and no clock, so that nothing but its arguments decides the move.
    pub(super) fn choose(
        self,
        board: &Board,
        turn: Mark,
        model: &GameModel,
        seed: u32,
    ) -> Option<SearchResult> {
        let LevelSettings { nodes, haste, oversight } = SETTINGS[usize::from(self.0 - 1)];
        let (variant, nodes) = (board.variant(), nodes / model.reader.relative_cost());
        let table = TranspositionTable::for_nodes(nodes);
        let job = SearchJob { seed, ..SearchJob::new(board, turn, model, &table) };
        let mut searcher = job.searcher(SearchBudget::counting(nodes));
        let mut rng = SplitMix64::new(searcher.board.key() ^ u64::from(seed));
        let (is_hasty, overlooks) = (rng.below(100) < haste, rng.below(100) < oversight);
        let near = searcher.board.near();
        let is_forced = match searcher.board.immediate_result() {
            ImmediateResult::Win { plies, .. } => plies == 1 || (plies == 3 && !overlooks),
            ImmediateResult::Block { .. } => self.0 > 1 || !overlooks,
            ImmediateResult::Draw => return None,
            ImmediateResult::Open => board.blanks().len() == variant.area(),
        };
        if is_hasty && !is_forced {
            let moves = hasty_moves(&searcher.board, overlooks);
            if let Some(result) = unsearched(&mut searcher, moves, &mut rng) {
                return Some(result);
            }
        }
        let result = job.run(SearchBudget::counting(nodes))?;
        // With every near move refuted, a search turns to far ones that it has had no time to refute.
        if is_forced || result.forced_win || near.contains(Point::new(result.cell, variant)) {
            Some(result)
        } else {
            let moves = hasty_moves(&searcher.board, false);
            unsearched(&mut searcher, moves, &mut rng).or(Some(result))
        }
    }
}

/// The moves near the stones: those that answer an open three, or those that overlook it.
fn hasty_moves(board: &SearchBoard, overlooks: bool) -> PointSet {
    let (near, opponent) = (board.near() & board.legal_moves(), board.turn().other());
    let fives: PointSet = board.points_making(opponent, Threat::Five).collect();
    let answers = board.defences_to_three().map(|defences| defences.points);
    match answers.filter(|answers| answers.iter().next().is_some()) {
        _ if overlooks => near - fives - answers.unwrap_or_default(),
        Some(answers) => near & answers,
        None => near,
    }
}

fn unsearched(
    searcher: &mut Searcher,
    moves: PointSet,
    rng: &mut SplitMix64,
) -> Option<SearchResult> {
    let ranked = searcher.policy(moves, || rng.below(HASTY_NOISE as usize) as i32);
    let (_, point) = ranked.into_iter().max_by_key(|&(logit, _)| logit)?;
    let estimate = score::expected(searcher.static_score());
    Some(SearchResult::unsearched(point.cell(searcher.board.variant()), estimate, 1))
}

impl FromStr for Level {
    type Err = InvalidLevel;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.trim().parse().ok().and_then(Self::new).ok_or_else(|| InvalidLevel(excerpt(text)))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
