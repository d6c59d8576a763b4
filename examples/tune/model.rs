//! The network of `src/search/network.rs` in floating point, with its gradient.

use std::array;

const LOOKS: usize = 496;
const LANES: usize = 16;
const WIDTH: usize = 2 * LANES;
const POOLING: f32 = 1.0 / 16.0;

/// Every layer is as wide as a cell's vector, so the weights are rows of one matrix. These are the
/// first rows of each part. The hidden layer and the taste end in a row for their bias.
const HIDDEN: usize = LOOKS;
const VALUE: usize = HIDDEN + WIDTH + 1;
const TASTE: usize = VALUE + 1;
pub const ROWS: usize = TASTE + WIDTH + 1;

/// How much the value counts against the choice of move.
const VALUE_WEIGHT: f32 = 4.0;

pub type Row = [f32; WIDTH];
/// A cell, whether it is a candidate, and the looks of its lines to each side.
pub type Blank = (u16, bool, [u16; 8]);

pub struct Lesson {
    pub blanks: Vec<Blank>,
    /// The mover's expected share of the point.
    pub value: f32,
    pub best: Option<u16>,
}

/// The cross-entropy of the value and of the move.
pub type Loss = [f32; 2];

pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

fn add(to: &mut Row, row: &Row, times: f32) {
    to.iter_mut().zip(row).for_each(|(to, from)| *to += times * from);
}

fn dot(a: &Row, b: &Row) -> f32 {
    let sums: [f32; 8] =
        array::from_fn(|n| (0..WIDTH / 8).map(|m| a[8 * m + n] * b[8 * m + n]).sum());
    sums.iter().sum()
}

/// The same lanes as the other side has them.
fn swapped(row: &Row) -> Row {
    let mut swapped = [0.0; WIDTH];
    swapped[..LANES].copy_from_slice(&row[LANES..]);
    swapped[LANES..].copy_from_slice(&row[..LANES]);
    swapped
}

/// Keeps the part of a gradient that passed through the rectifier.
fn gated(gradient: &Row, output: &Row) -> Row {
    array::from_fn(|n| if output[n] > 0.0 { gradient[n] } else { 0.0 })
}

fn layer(rows: &[Row], inputs: &Row) -> Row {
    let mut outputs = rows[WIDTH];
    rows.iter().zip(inputs).for_each(|(row, &input)| add(&mut outputs, row, input));
    outputs
}

/// The gradient for one batch of lessons.
pub struct Batch<'a> {
    weights: &'a [Row],
    gradient: Vec<Row>,
    empty_board: &'a [Blank],
    empty_pool: Row,
    empty_gradient: Row,
}

impl<'a> Batch<'a> {
    pub fn new(weights: &'a [Row], empty_board: &'a [Blank]) -> Self {
        let (gradient, zero) = (vec![[0.0; WIDTH]; ROWS], [0.0; WIDTH]);
        let mut batch =
            Self { weights, gradient, empty_board, empty_pool: zero, empty_gradient: zero };
        for blank in empty_board {
            let cell = batch.cell(blank);
            add(&mut batch.empty_pool, &cell, POOLING);
        }
        batch
    }

    fn cell(&self, (_, _, looks): &Blank) -> Row {
        let mut sides = [[0.0; WIDTH]; 2];
        for (side, looks) in sides.iter_mut().zip(looks.as_chunks::<4>().0) {
            looks.iter().for_each(|&look| add(side, &self.weights[usize::from(look)], 1.0));
        }
        let theirs = swapped(&sides[1]);
        array::from_fn(|n| (sides[0][n] + theirs[n]).max(0.0))
    }

    fn blame_cell(&mut self, (_, _, looks): &Blank, gradient: &Row) {
        for (side, looks) in [*gradient, swapped(gradient)].iter().zip(looks.as_chunks::<4>().0) {
            looks.iter().for_each(|&look| add(&mut self.gradient[usize::from(look)], side, 1.0));
        }
    }

    /// Returns the gradient of the layer's inputs.
    fn blame_layer(&mut self, first_row: usize, inputs: &Row, gradient: &Row) -> Row {
        for (row, &input) in self.gradient[first_row..].iter_mut().zip(inputs.iter().chain(&[1.0]))
        {
            add(row, gradient, input);
        }
        array::from_fn(|n| dot(&self.weights[first_row + n], gradient))
    }

    pub fn learn(&mut self, lesson: &Lesson) -> Loss {
        let cells: Vec<Row> = lesson.blanks.iter().map(|blank| self.cell(blank)).collect();
        let mut pool = self.empty_pool.map(|lane| -lane);
        cells.iter().for_each(|cell| add(&mut pool, cell, POOLING));
        let hidden = layer(&self.weights[HIDDEN..], &pool).map(|unit| unit.max(0.0));
        let value = sigmoid(dot(&self.weights[VALUE], &hidden)).clamp(1e-6, 1.0 - 1e-6);
        let taste = layer(&self.weights[TASTE..], &hidden);
        let (move_errors, move_loss) = move_errors(lesson, &cells, &taste);

        let mut taste_gradient = [0.0; WIDTH];
        cells.iter().zip(&move_errors).for_each(|(cell, &by)| add(&mut taste_gradient, cell, by));
        let mut hidden_gradient = self.blame_layer(TASTE, &hidden, &taste_gradient);
        let value_error = VALUE_WEIGHT * (value - lesson.value);
        add(&mut self.gradient[VALUE], &hidden, value_error);
        add(&mut hidden_gradient, &self.weights[VALUE], value_error);
        let pool_gradient = self.blame_layer(HIDDEN, &pool, &gated(&hidden_gradient, &hidden));
        add(&mut self.empty_gradient, &pool_gradient, -POOLING);
        for ((blank, cell), error) in lesson.blanks.iter().zip(&cells).zip(move_errors) {
            let gradient = array::from_fn(|n| POOLING * pool_gradient[n] + error * taste[n]);
            self.blame_cell(blank, &gated(&gradient, cell));
        }
        [-lesson.value * value.ln() - (1.0 - lesson.value) * (1.0 - value).ln(), move_loss]
    }

    pub fn gradient(mut self) -> Vec<Row> {
        for blank in self.empty_board {
            self.blame_cell(blank, &gated(&self.empty_gradient, &self.cell(blank)));
        }
        self.gradient
    }
}

/// For each cell, its predicted chance of being the best move less the truth; and the loss.
fn move_errors(lesson: &Lesson, cells: &[Row], taste: &Row) -> (Vec<f32>, f32) {
    let is_best = |&(cell, is_candidate, _): &Blank| is_candidate && Some(cell) == lesson.best;
    let Some(best) = lesson.blanks.iter().position(is_best) else {
        return (vec![0.0; cells.len()], 0.0);
    };
    let par = dot(&cells[best], taste);
    let odds = |(blank, cell): (&Blank, &Row)| {
        if blank.1 { (dot(cell, taste) - par).clamp(-30.0, 30.0).exp() } else { 0.0 }
    };
    let mut errors: Vec<f32> = lesson.blanks.iter().zip(cells).map(odds).collect();
    let total: f32 = errors.iter().sum();
    errors.iter_mut().for_each(|odds| *odds /= total);
    errors[best] -= 1.0;
    (errors, total.ln())
}
