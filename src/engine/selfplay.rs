//! Self-play, and what the tuner learns from it.

use super::{
    clock::Clock,
    field::Field,
    lines::Lines,
    model::Model,
    network::{NAT, Network},
    point::Point,
    pvs::Searcher,
    score::{Score, is_loss},
    table::Table,
    tactics::Glance,
};
use crate::{
    board::{Board, Cell, Mark, Position, Variant},
    random::SplitMix64,
};

const VARIANT: Variant = Variant::GOMOKU;
/// By then a game is nearly always drawn, and teaches little.
const MAX_PLIES: usize = 130;
/// The greatest advantage that an opening may give.
const FAIR: Score = NAT;

/// A cell that was played, the cell that the search preferred, and its score. Cells count from 0.
pub type Turn = (u16, Option<(u16, i32)>);

/// A game from a random fair opening, with `weights[0]` playing X, and the winner's index. One move
/// in `stray` is not the best, so that the tuner also sees what mistakes lead to.
pub fn game(
    weights: [&[u8]; 2],
    nodes: u64,
    stray: usize,
    seed: u64,
) -> (Vec<Turn>, Option<usize>) {
    let models = weights
        .map(|bytes| Model { lines: Lines::new(VARIANT), network: Network::from_bytes(bytes) });
    let mut tables = [(); 2].map(|()| Table::new(32 * nodes as usize));
    let mut chance = SplitMix64::new(seed);
    let (mut position, mut turns) = opening(&mut chance);
    while let Some(turn) = position.turn().filter(|_| turns.len() < MAX_PLIES) {
        // Equal players may as well learn from each other's searches.
        let side = if stray > 0 { 0 } else { turn as usize };
        let table = &mut tables[side];
        table.begin_search();
        let (model, clock) = (&models[turn as usize], Clock::counting(nodes));
        let mut searcher = Searcher::new(position.board(), turn, model, table, clock);
        let candidates = searcher.choose(|_| true, None, &mut chance).candidates;
        let hopes = candidates.iter().take(12).filter(|other| !is_loss(other.score)).count();
        let strays = stray > 0 && chance.below(stray) == 0;
        let played = candidates[if strays { chance.below(hopes) } else { 0 }];
        let [played, best] = [played, candidates[0]].map(|it| it.pick.point.cell(VARIANT));
        turns.push((played.index() as u16, Some((best.index() as u16, candidates[0].score))));
        position.play(played).expect("the search plays only on blanks");
    }
    (turns, position.winner().map(|winner| winner as usize))
}

/// A few stones near each other, anywhere on the board.
fn opening(chance: &mut SplitMix64) -> (Position, Vec<Turn>) {
    let (model, table) = (Model::new(VARIANT), Table::new(16 << 10));
    let mut tolerance = FAIR;
    loop {
        let (mut position, mut turns) = (Position::start(VARIANT), Vec::new());
        let (x, y) = VARIANT.locate(Cell::from_index(chance.below(VARIANT.area())));
        let (stones, spread) = (1 + chance.below(6), 2 + chance.below(3));
        while turns.len() < stones {
            let mut near = |at: usize| (at + chance.below(2 * spread + 1)).wrapping_sub(spread);
            if let Some(cell) = VARIANT.cell_at(near(x), near(y))
                && position.play(cell).is_ok()
            {
                turns.push((cell.index() as u16, None));
            }
        }
        let turn = Mark::at_ply(stones);
        let mut searcher =
            Searcher::new(position.board(), turn, &model, &table, Clock::counting(500));
        if searcher.choose(|_| true, None, chance).candidates[0].score.abs() <= tolerance {
            return (position, turns);
        }
        tolerance += FAIR / 16;
    }
}

/// A blank cell, whether the search would rank it, and the looks of its four lines to the side to
/// move and then to the other.
pub type Blank = (u16, bool, [u16; 8]);

/// The blanks before each of these moves, or none where threats decide without the evaluation.
pub fn views(cells: &[u16]) -> Vec<Vec<Blank>> {
    let lines = Lines::new(VARIANT);
    let mut field = Field::new(&Board::empty(VARIANT), Mark::X, &lines);
    let view = |&cell: &u16| {
        let point = Point::new(Cell::from_index(cell.into()), VARIANT);
        let is_legal = usize::from(cell) < VARIANT.area() && field.blanks().contains(point);
        is_legal.then(|| {
            let blanks =
                if field.glance() == Glance::Open { blanks(&mut field) } else { Vec::new() };
            field.play(point);
            blanks
        })
    };
    cells.iter().map_while(view).collect()
}

fn blanks(field: &mut Field) -> Vec<Blank> {
    let sides = [field.turn(), field.turn().other()];
    let defences = field.obvious_defences(&mut Clock::counting(u64::MAX));
    let ranked = defences.map_or(field.near(), |defences| defences.points);
    let blank = |point: Point| {
        let patterns = field.patterns(point);
        let looks = std::array::from_fn(|n| patterns[n % 4][sides[n / 4] as usize].look() as u16);
        (point.cell(VARIANT).index() as u16, ranked.contains(point), looks)
    };
    field.blanks().iter().map(blank).collect()
}
