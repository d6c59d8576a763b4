//! Self-play, and what the tuner learns from it.

use super::{
    Weights,
    budget::SearchBudget,
    model::GameModel,
    network::Evaluator,
    opening,
    score::{LOGIT_SCALE, Score, is_loss},
    search::{RootMove, RootOptions, Searcher},
    search_board::{ImmediateResult, LineReader, Point, SearchBoard},
    table::TranspositionTable,
};
use crate::{
    board::{Board, Cell, Mark, Position, Variant},
    random::SplitMix64,
};

const VARIANT: Variant = Variant::GOMOKU;
/// By then a game is nearly always drawn, and teaches little.
const MAX_PLIES: usize = 130;
/// The greatest advantage that an opening may give.
const MAX_OPENING_SCORE: Score = LOGIT_SCALE;

/// A cell that was played, the cell that the search preferred, and its score. Cells count from 0.
pub type SelfPlayMove = (u16, Option<(u16, i32)>);

/// A game from a random fair opening, with `weights[0]` playing X, and the winner's index. One move
/// in `mistake_period` is not the best, so that the tuner also sees what mistakes lead to.
pub fn game(
    weights: [&Weights; 2],
    nodes: u64,
    mistake_period: usize,
    seed: u64,
) -> (Vec<SelfPlayMove>, Option<usize>) {
    let models = weights.map(|weights| GameModel::with_weights(VARIANT, weights));
    let mut tables = [(); 2].map(|()| TranspositionTable::for_nodes(2 * nodes));
    let mut rng = SplitMix64::new(seed);
    let (mut position, opening) = opening(&mut rng);
    let mut moves: Vec<_> = opening.iter().map(|cell| (cell.index() as u16, None)).collect();
    while let Some(turn) = position.turn().filter(|_| moves.len() < MAX_PLIES) {
        // Equal players may as well learn from each other's searches.
        let table = &mut tables[if mistake_period > 0 { 0 } else { turn as usize }];
        table.begin_search();
        let candidates = search(&position, &models[turn as usize], table, nodes, &mut rng);
        let unrefuted = candidates.iter().take(12).filter(|other| !is_loss(other.score)).count();
        let errs = mistake_period > 0 && rng.below(mistake_period) == 0;
        let played = candidates[if errs { rng.below(unrefuted) } else { 0 }];
        let [played, best] = [played, candidates[0]].map(|chosen| chosen.point.cell(VARIANT));
        moves.push((played.index() as u16, Some((best.index() as u16, candidates[0].score))));
        position.play(played).expect("the search plays only on blanks");
    }
    (moves, position.winner().map(|winner| winner as usize))
}

fn search(
    position: &Position,
    model: &GameModel,
    table: &TranspositionTable,
    nodes: u64,
    rng: &mut SplitMix64,
) -> Vec<RootMove> {
    let (turn, budget) = (Mark::at_ply(position.ply()), SearchBudget::counting(nodes));
    let mut searcher = Searcher::new(position.board(), turn, model, table, budget);
    searcher.deepen(&RootOptions::default(), rng).expect("the board is far from full").candidates
}

/// A few stones near each other, anywhere on the board, that favour neither side by much.
pub fn opening(rng: &mut SplitMix64) -> (Position, Vec<Cell>) {
    let (model, table) = (GameModel::new(VARIANT), TranspositionTable::for_nodes(1024));
    let mut tolerance = MAX_OPENING_SCORE;
    loop {
        let (position, cells) = opening::scattered(VARIANT, 1 + rng.below(6), rng);
        if search(&position, &model, &table, 500, rng)[0].score.abs() <= tolerance {
            return (position, cells);
        }
        tolerance += MAX_OPENING_SCORE / 16;
    }
}

/// What the engine's network makes of the position after these moves: its value for the mover, and
/// each blank's policy, both as the log of the odds.
pub fn evaluate(weights: &Weights, cells: &[u16]) -> (f32, Vec<f32>) {
    let model = GameModel::with_weights(VARIANT, weights);
    let mut board = SearchBoard::new(&Board::empty(VARIANT), Mark::X, &model.reader);
    let mut evaluator = Evaluator::new(&model.network, &board);
    for &cell in cells {
        let Some(point) = blank_point(&board, cell) else { break };
        board.play(point);
    }
    let hidden_layer = evaluator.hidden_layer(&board);
    let policy = evaluator.policy_weights(&hidden_layer, board.turn());
    let logit = |scaled: i32| scaled as f32 / LOGIT_SCALE as f32;
    let blanks = board.blanks();
    let logits = blanks.iter().map(|point| logit(evaluator.policy_logit(&policy, point)));
    (logit(evaluator.value(&hidden_layer)), logits.collect())
}

fn blank_point(board: &SearchBoard, cell: u16) -> Option<Point> {
    let point = Point::new(Cell::from_index(cell.into()), VARIANT);
    (usize::from(cell) < VARIANT.area() && board.blanks().contains(point)).then_some(point)
}

/// A blank cell, whether the search would rank it, and the features of its four lines to the side to
/// move and then to the other.
pub type CellFeatures = (u16, bool, [u16; 8]);

/// The blanks before each of these moves, or none where threats decide without the evaluation.
pub fn views(cells: &[u16]) -> Vec<Vec<CellFeatures>> {
    let reader = LineReader::new(VARIANT);
    let mut board = SearchBoard::new(&Board::empty(VARIANT), Mark::X, &reader);
    let view = |&cell: &u16| {
        let point = blank_point(&board, cell)?;
        let is_open = board.immediate_result() == ImmediateResult::Open;
        let blanks = if is_open { blanks(&mut board) } else { Vec::new() };
        board.play(point);
        Some(blanks)
    };
    cells.iter().map_while(view).collect()
}

fn blanks(board: &mut SearchBoard) -> Vec<CellFeatures> {
    let sides = [board.turn(), board.turn().other()];
    let defences = board.obvious_defences(&mut SearchBudget::counting(u64::MAX));
    let ranked = defences.map_or(board.near(), |defences| defences.points);
    let blank = |point: Point| {
        let patterns = board.patterns(point);
        let features =
            std::array::from_fn(|n| patterns[n % 4][sides[n / 4] as usize].feature_index() as u16);
        (point.cell(VARIANT).index() as u16, ranked.contains(point), features)
    };
    board.blanks().iter().map(blank).collect()
}
