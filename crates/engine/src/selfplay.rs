//! Self-play, and what the tuner learns from it.

use board::{Board, Cell, Mark, Position, Variant};
use random::SplitMix64;

pub use super::network::{HIDDEN, LANES, Layers, POOLING, WIDTH};
use super::{
    Weights,
    budget::SearchBudget,
    model::GameModel,
    network::{Evaluator, LEAPS, feature},
    opening,
    score::{LOGIT_SCALE, Score, is_loss},
    search::{RootMove, RootOptions, Searcher},
    search_board::{ImmediateResult, Point, SearchBoard},
    table::TranspositionTable,
};

/// By then a game is nearly always drawn, and teaches little.
const MAX_PLIES: usize = 130;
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

/// The engine with weights that are being trained or tried, on 15×15.
pub struct Trainee {
    variant: Variant,
    model: GameModel,
}

impl Trainee {
    pub fn freestyle(weights: &Weights) -> Self {
        Self::new(Variant::GOMOKU, weights)
    }

    pub fn renju(weights: &Weights) -> Self {
        Self::new(Variant::RENJU, weights)
    }

    /// With the weights that the product plays this variant with.
    pub fn shipped(variant: &str) -> Option<Self> {
        let variant = variant.parse().ok()?;
        Some(Self::new(variant, &Weights::shipped(variant)))
    }

    pub fn new(variant: Variant, weights: &Weights) -> Self {
        Self { variant, model: GameModel::with_weights(variant, weights) }
    }

    /// A game from a fair opening, with `players[0]` as X, and the winner's index. One move in
    /// `mistake_period` is not the best, so that the tuner also sees what mistakes lead to.
    pub fn game(
        &self,
        players: [&Self; 2],
        nodes: u64,
        mistake_period: usize,
        seed: u64,
    ) -> (Vec<SelfPlayMove>, Option<usize>) {
        let mut rng = SplitMix64::new(seed);
        self.game_from(&self.opening(&mut rng).1, players, nodes, mistake_period, &mut rng)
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
            let (_, winner) = self.game_from(&cells, [self; 2], nodes, 0, &mut rng);
            winner.map_or(0.5, |winner| f64::from(winner == 0))
        };
        Some((squares.join(" "), std::iter::repeat_with(play)))
    }

    /// As [`Self::game`], from this opening.
    pub fn game_from(
        &self,
        opening: &[Cell],
        players: [&Self; 2],
        nodes: u64,
        mistake_period: usize,
        rng: &mut SplitMix64,
    ) -> (Vec<SelfPlayMove>, Option<usize>) {
        let mut tables = [(); 2].map(|()| TranspositionTable::for_nodes(2 * nodes));
        let mut position =
            Position::start(self.variant).after(opening).expect("openings are legal");
        let mut moves: Vec<_> = opening.iter().map(|cell| (cell.index() as u16, None)).collect();
        while let Some(turn) = position.turn().filter(|_| moves.len() < MAX_PLIES) {
            // Equal players may as well learn from each other's searches.
            let table = &mut tables[if mistake_period > 0 { 0 } else { turn as usize }];
            table.begin_search();
            let candidates = players[turn as usize].search(&position, table, nodes, rng);
            let unrefuted =
                candidates.iter().take(12).filter(|other| !is_loss(other.score)).count();
            let errs = mistake_period > 0 && rng.below(mistake_period) == 0;
            let played = candidates[if errs { rng.below(unrefuted) } else { 0 }];
            let [played, best] =
                [played, candidates[0]].map(|chosen| chosen.point.cell(self.variant));
            moves.push((played.index() as u16, Some((best.index() as u16, candidates[0].score))));
            position.play(played).expect("the search plays only legal moves");
        }
        (moves, position.winner().map(|winner| winner as usize))
    }

    fn search(
        &self,
        position: &Position,
        table: &TranspositionTable,
        nodes: u64,
        rng: &mut SplitMix64,
    ) -> Vec<RootMove> {
        let (turn, budget) = (Mark::at_ply(position.ply()), SearchBudget::counting(nodes));
        let mut searcher = Searcher::new(position.board(), turn, &self.model, table, budget);
        searcher
            .deepen(&RootOptions::default(), rng)
            .expect("the board is far from full")
            .candidates
    }

    /// A few stones near each other, anywhere on the board, that favour neither side by much.
    pub fn opening(&self, rng: &mut SplitMix64) -> (Position, Vec<Cell>) {
        let (table, mut tolerance) = (TranspositionTable::for_nodes(1024), MAX_OPENING_SCORE);
        loop {
            let (position, cells) = opening::scattered(self.variant, 1 + rng.below(7), rng);
            if self.search(&position, &table, 300, rng)[0].score.abs() <= tolerance {
                return (position, cells);
            }
            tolerance += MAX_OPENING_SCORE / 16;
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
        let (hidden_layer, mut logits) = (evaluator.hidden_layer(&board), Vec::new());
        let logit = |scaled: i32| scaled as f32 / LOGIT_SCALE as f32;
        evaluator.policy(&hidden_layer, board.blanks(), |_, scaled| logits.push(logit(scaled)));
        (logit(evaluator.value(&hidden_layer)), logits)
    }

    /// The blanks before each of these moves, or none where threats decide without the evaluation.
    pub fn views(&self, cells: &[u16]) -> Vec<Vec<CellFeatures>> {
        let mut board = self.empty_board();
        let view = |&cell: &u16| {
            let point = blank_point(&board, cell)?;
            let is_open = board.immediate_result() == ImmediateResult::Open;
            let blanks = if is_open { blanks(&mut board) } else { Vec::new() };
            board.play(point);
            Some(blanks)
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
