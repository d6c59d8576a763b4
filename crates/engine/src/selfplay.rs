//! Self-play, and what the tuner learns from it.

use board::{Board, Cell, Mark, Position, Variant};
use random::SplitMix64;

pub use super::network::{
    CELL_LANES, HIDDEN, LEAK, Layers, POOLED, POOLING, WINDOW, WINDOW_LANES, WINDOW_POLICY, leaky,
    lines, seen_by, swapped,
};
use super::{
    Weights,
    budget::SearchBudget,
    model::GameModel,
    network::{Evaluator, LEAPS, feature},
    opening,
    score::{LOGIT_SCALE, Score, is_loss},
    search::{RootMove, RootOptions, Searcher},
    search_board::{ImmediateResult, MAX_FOURS, Point, SearchBoard},
    table::TranspositionTable,
};

/// By then a game is nearly always drawn, and teaches little.
const MAX_PLIES: usize = 130;
/// One move in so many is a deliberate mistake.
const MISTAKE_PERIOD: usize = 12;
/// The greatest advantage that an opening may give.
const MAX_OPENING_SCORE: Score = LOGIT_SCALE;

/// A cell that was played, the cell that the search preferred, and its score. Cells count from 0.
pub type SelfPlayMove = (u16, Option<(u16, i32)>);

/// What the network sees of a blank cell. Each pair has the side to move first.
pub struct CellFeatures {
    pub cell: u16,
    /// Whether the search would rank it as a move.
    pub is_ranked: bool,
    pub lines: [[u16; 4]; 2],
    /// How many stones are each leap away.
    pub leaps: [[u8; LEAPS.len()]; 2],
}

/// A position as the network sees it.
pub struct PositionFeatures {
    /// The side to move: 0 for X, and 1 for O.
    pub side: usize,
    pub blanks: Vec<CellFeatures>,
    /// The cells of the side to move, and those of the other.
    pub stones: [Vec<u16>; 2],
}

/// The engine with weights that are being trained or tried, on 15×15.
pub struct Trainee {
    variant: Variant,
    model: GameModel,
}

impl Trainee {
    pub fn new(variant: Variant, weights: &Weights) -> Self {
        Self { variant, model: GameModel::with_weights(variant, weights) }
    }

    /// A game to learn from, with mistakes in it, so that the tuner also sees what they lead to.
    pub fn game(&self, nodes: u64, seed: u64) -> Vec<SelfPlayMove> {
        let rng = &mut SplitMix64::new(seed);
        let (mut position, opening) = self.opening(rng);
        let mut moves: Vec<_> = opening.iter().map(|cell| (cell.index() as u16, None)).collect();
        let mut table = TranspositionTable::for_nodes(2 * nodes);
        while position.turn().is_some() && moves.len() < MAX_PLIES {
            let candidates = self.search(&position, &mut table, nodes, rng);
            let unrefuted = candidates.iter().take(12).filter(|it| !is_loss(it.score)).count();
            let errs = rng.below(MISTAKE_PERIOD) == 0;
            let played = candidates[if errs { rng.below(unrefuted) } else { 0 }];
            let [played, best] = [played, candidates[0]].map(|it| it.point.cell(self.variant));
            moves.push((played.index() as u16, Some((best.index() as u16, candidates[0].score))));
            position.play(played).expect("the search plays only legal moves");
        }
        moves
    }

    /// Three squares that a search finds even, and X's score in one game after another from them.
    pub fn try_swap2_opening(
        &self,
        nodes: u64,
        seed: u64,
    ) -> Option<(String, impl Iterator<Item = f64>)> {
        let mut rng = SplitMix64::new(seed);
        let (cells, _) = opening::most_even(self.variant, &self.model, &mut rng, || false)?;
        let squares: Vec<_> =
            cells.iter().map(|cell| cell.square(self.variant).to_string()).collect();
        let play = move || {
            // Equal budgets would repeat a few games.
            let nodes = nodes + rng.bits() % nodes;
            let winner = Self::duel([self; 2], &cells, nodes, &mut rng);
            winner.map_or(0.5, |winner| f64::from(winner == Mark::X))
        };
        Some((squares.join(" "), std::iter::repeat_with(play)))
    }

    /// Who wins from this opening, with `players[0]` as X.
    pub fn duel(
        players: [&Self; 2],
        opening: &[Cell],
        nodes: u64,
        rng: &mut SplitMix64,
    ) -> Option<Mark> {
        let (variant, mut tables) =
            (players[0].variant, players.map(|_| TranspositionTable::for_nodes(2 * nodes)));
        let mut position = Position::start(variant).after(opening).expect("openings are legal");
        while let Some(turn) = position.turn().filter(|_| position.ply() < MAX_PLIES) {
            let (player, table) = (players[turn as usize], &mut tables[turn as usize]);
            let best = player.search(&position, table, nodes, rng)[0];
            position.play(best.point.cell(variant)).expect("the search plays only legal moves");
        }
        position.winner()
    }

    fn search(
        &self,
        position: &Position,
        table: &mut TranspositionTable,
        nodes: u64,
        rng: &mut SplitMix64,
    ) -> Vec<RootMove> {
        table.begin_search();
        let turn = Mark::at_ply(position.ply());
        // As in play against a clock, a forced block gets only a glance.
        let is_forced = position.board().winning_moves(turn.other()).next().is_some();
        let budget = SearchBudget::counting(if is_forced { nodes / 8 } else { nodes });
        let mut searcher = Searcher::new(position.board(), turn, &self.model, table, budget);
        searcher
            .deepen(&RootOptions::default(), rng)
            .expect("the board is far from full")
            .candidates
    }

    /// A few stones near each other, anywhere on the board, that favour neither side by much.
    fn opening(&self, rng: &mut SplitMix64) -> (Position, Vec<Cell>) {
        let (mut table, mut tolerance) = (TranspositionTable::for_nodes(1024), MAX_OPENING_SCORE);
        // Drawn once, or the edges would be chosen for how easily they come out even.
        let mut middling = |side: usize| (rng.below(side) + rng.below(side + 1)) / 2;
        let (x, y) = (middling(self.variant.width()), middling(self.variant.height()));
        let centre = self.variant.cell_at(x, y).expect("a mean is no greater than its parts");
        loop {
            let (start, stones) = (Position::start(self.variant), 2 + rng.below(7));
            let (position, cells) = opening::scattered_about(centre, start, stones, rng);
            if self.search(&position, &mut table, 300, rng)[0].score.abs() <= tolerance {
                return (position, cells);
            }
            tolerance += MAX_OPENING_SCORE / 32;
        }
    }

    fn empty_board(&self) -> SearchBoard<'_> {
        SearchBoard::new(&Board::empty(self.variant), Mark::X, &self.model.reader)
    }

    /// What the network makes of the position after these moves: its value for the mover, and each
    /// blank's policy, both as the log of the odds.
    pub fn evaluate(&self, cells: &[u16]) -> (f32, Vec<f32>) {
        let mut board = self.empty_board();
        let mut evaluator = Evaluator::new(&self.model.network, &board);
        for &cell in cells {
            let Some(point) = blank_point(&board, cell) else { break };
            board.play(point);
        }
        let mut logits = Vec::new();
        let logit = |scaled: i32| scaled as f32 / LOGIT_SCALE as f32;
        evaluator.policy(&board, board.blanks(), |_, scaled| logits.push(logit(scaled)));
        (logit(evaluator.estimate(&board).value.into()), logits)
    }

    /// The position before each of these moves, unless threats decide it without the network.
    pub fn features(&self, cells: &[u16]) -> Vec<Option<PositionFeatures>> {
        let mut board = self.empty_board();
        let view = |&cell: &u16| {
            let point = blank_point(&board, cell)?;
            let is_open = board.immediate_result() == ImmediateResult::Open
                && board.win_by_fours(MAX_FOURS, &mut SearchBudget::counting(u64::MAX)).is_none();
            let (side, played) = (board.turn() as usize, &cells[..board.ply()]);
            let stones = |side: usize| played.iter().copied().skip(side).step_by(2).collect();
            let features = is_open.then(|| PositionFeatures {
                side,
                blanks: blanks(&mut board),
                stones: [stones(side), stones(1 - side)],
            });
            board.play(point);
            Some(features)
        };
        cells.iter().map_while(view).collect()
    }
}

fn blank_point(board: &SearchBoard, cell: u16) -> Option<Point> {
    let point = Point::new(Cell::from_index(cell.into()), board.variant());
    (usize::from(cell) < board.variant().area() && board.blanks().contains(point)).then_some(point)
}

fn blanks(board: &mut SearchBoard) -> Vec<CellFeatures> {
    let sides = [board.turn(), board.turn().other()];
    let defences = board.obvious_defences(&mut SearchBudget::counting(u64::MAX));
    let ranked = defences.map_or(board.near(), |defences| defences.points);
    let blank = |point: Point| {
        let patterns = board.patterns(point);
        let line = |side: Mark, direction: usize| {
            feature(patterns[direction][side as usize], direction) as u16
        };
        let stones = |side: Mark, length: usize| {
            board.stones_a_leap_from(point, length).filter(|&mark| mark == side).count() as u8
        };
        CellFeatures {
            cell: point.cell(board.variant()).index() as u16,
            is_ranked: ranked.contains(point) && board.is_legal(point),
            lines: sides.map(|side| std::array::from_fn(|direction| line(side, direction))),
            leaps: sides.map(|side| LEAPS.map(|length| stones(side, length))),
        }
    };
    board.blanks().iter().map(blank).collect()
}
