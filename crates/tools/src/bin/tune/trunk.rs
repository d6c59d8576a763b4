//! The network's cells and windows in floating point, with their gradient.

use board::Variant;
use engine::{
    Weights,
    selfplay::{
        CELL_LANES, CellFeatures, POOLED, POOLING, PositionFeatures, WINDOW, WINDOW_LANES,
        WINDOW_POLICY, lines, seen_by, swapped,
    },
};

use crate::algebra::{add, gated, rectified};

const AREA: usize = Variant::GOMOKU.area();

type CellVector = [f32; CELL_LANES];
type WindowVector = [f32; WINDOW_LANES];
/// A cell's lanes, and then a window's.
pub type Joined = [f32; POOLED];
/// What each cell adds to its windows, by direction.
type Terms = [[WindowVector; 4]; AREA];

fn join(cell: &CellVector, windows: &WindowVector, times: f32) -> Joined {
    let mut joined = [0.0; POOLED];
    joined[..CELL_LANES].copy_from_slice(cell);
    joined[CELL_LANES..].copy_from_slice(&windows.map(|lane| lane * times));
    joined
}

fn split(joined: &Joined, times: f32) -> (CellVector, WindowVector) {
    (std::array::from_fn(|n| joined[n]), std::array::from_fn(|n| joined[CELL_LANES + n] * times))
}

/// The mover's lanes plus the other side's, in the mover's order.
fn both<const N: usize>(sums: &[[f32; N]; 2]) -> [f32; N] {
    let mut all = swapped(&sums[1]);
    add(&mut all, &sums[0], 1.0);
    all
}

/// Holds the last position that went forward through it.
pub struct Trunk<'a> {
    weights: &'a Weights,
    /// Each window's direction and cells.
    windows: Vec<(usize, [usize; WINDOW])>,
    window_vectors: Vec<WindowVector>,
    /// For each blank.
    cell_vectors: Vec<CellVector>,
    /// For each cell of the board, the sum of the windows that hold it.
    windows_at: [WindowVector; AREA],
}

impl<'a> Trunk<'a> {
    pub fn new(weights: &'a Weights) -> Self {
        let mut windows = Vec::new();
        for (direction, cells) in lines(Variant::GOMOKU) {
            let cells: Vec<_> = cells.map(|cell| cell.index()).collect();
            windows.extend(cells.array_windows().map(|&window| (direction, window)));
        }
        let (window_vectors, cell_vectors) = (Vec::new(), Vec::new());
        Self { weights, windows, window_vectors, cell_vectors, windows_at: [[0.0; _]; _] }
    }

    /// The sums over the board.
    pub fn forward(&mut self, position: &PositionFeatures) -> Joined {
        let sides = [0, 1].map(|viewer| self.weights.side(position.side + viewer));
        let (mut terms, mut cell_pool): (Terms, _) = ([[[0.0; _]; _]; _], [0.0; CELL_LANES]);
        for (cells, stone) in position.stones.iter().zip([sides[0].stone, swapped(&sides[1].stone)])
        {
            cells.iter().for_each(|&cell| terms[usize::from(cell)] = [stone; 4]);
        }
        self.cell_vectors.clear();
        for blank in &position.blanks {
            let (mut cell, mut all) = ([[0.0; CELL_LANES]; 2], [[0.0; WINDOW_LANES]; 2]);
            let line = |viewer: usize, direction: usize| {
                &sides[viewer].lines[usize::from(blank.lines[viewer][direction])]
            };
            for viewer in 0..2 {
                for direction in 0..4 {
                    add(&mut cell[viewer], &line(viewer, direction).cell, 1.0);
                    add(&mut all[viewer], &line(viewer, direction).windows, 1.0);
                }
                for (leap, stones) in sides[viewer].leaps.iter().zip(blank.leaps[viewer]) {
                    add(&mut cell[viewer], leap, stones.into());
                }
            }
            let (cell, all) = (rectified(both(&cell)), both(&all));
            for (direction, term) in terms[usize::from(blank.cell)].iter_mut().enumerate() {
                *term = both(&[line(0, direction).along, line(1, direction).along]);
                add(term, &all, 1.0);
            }
            add(&mut cell_pool, &cell, POOLING);
            self.cell_vectors.push(cell);
        }

        let mut window_pool = [0.0; WINDOW_LANES];
        self.window_vectors.clear();
        self.windows_at = [[0.0; _]; _];
        for &(direction, cells) in &self.windows {
            let mut window = [0.0; WINDOW_LANES];
            cells.iter().for_each(|&cell| add(&mut window, &terms[cell][direction], 1.0));
            let window = rectified(window);
            cells.iter().for_each(|&cell| add(&mut self.windows_at[cell], &window, 1.0));
            add(&mut window_pool, &window, 1.0);
            self.window_vectors.push(window);
        }
        join(&cell_pool, &window_pool, POOLING)
    }

    /// What the policy weighs for the blank at `index`.
    pub fn at(&self, index: usize, blank: &CellFeatures) -> Joined {
        join(&self.cell_vectors[index], &self.windows_at[usize::from(blank.cell)], WINDOW_POLICY)
    }

    /// Adds to `slopes`, given the gradient of the sums. That of [`Self::at`] is `policy` times the
    /// cell's error.
    pub fn backward(
        &self,
        position: &PositionFeatures,
        pool_gradient: &Joined,
        (policy, errors): (&Joined, &[f32; AREA]),
        slopes: &mut Weights,
    ) {
        let (by_cell_pool, by_window_pool) = split(&pool_gradient.map(|it| it * POOLING), 1.0);
        let (cell_policy, window_policy) = split(policy, WINDOW_POLICY);
        let mut terms: Terms = [[[0.0; _]; _]; _];
        for (&(direction, cells), window) in self.windows.iter().zip(&self.window_vectors) {
            let mut gradient = by_window_pool;
            add(&mut gradient, &window_policy, cells.iter().map(|&cell| errors[cell]).sum());
            let gradient = gated(gradient, window, 0.0);
            cells.iter().for_each(|&cell| add(&mut terms[cell][direction], &gradient, 1.0));
        }

        for viewer in 0..2 {
            let slopes = slopes.side_mut(position.side + viewer);
            for &cell in &position.stones[viewer] {
                add(&mut slopes.stone, &seen_by(&total(&terms[usize::from(cell)]), viewer), 1.0);
            }
            for (blank, cell) in position.blanks.iter().zip(&self.cell_vectors) {
                let (mut gradient, terms) = (by_cell_pool, &terms[usize::from(blank.cell)]);
                add(&mut gradient, &cell_policy, errors[usize::from(blank.cell)]);
                let gradient = seen_by(&gated(gradient, cell, 0.0), viewer);
                let all = seen_by(&total(terms), viewer);
                for (feature, &term) in blank.lines[viewer].into_iter().zip(terms) {
                    let line = &mut slopes.lines[usize::from(feature)];
                    add(&mut line.cell, &gradient, 1.0);
                    add(&mut line.windows, &all, 1.0);
                    add(&mut line.along, &seen_by(&term, viewer), 1.0);
                }
                for (leap, stones) in slopes.leaps.iter_mut().zip(blank.leaps[viewer]) {
                    add(leap, &gradient, stones.into());
                }
            }
        }
    }
}

fn total(terms: &[WindowVector; 4]) -> WindowVector {
    let mut total = [0.0; WINDOW_LANES];
    terms.iter().for_each(|term| add(&mut total, term, 1.0));
    total
}
