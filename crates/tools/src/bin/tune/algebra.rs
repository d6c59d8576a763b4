//! Vectors and layers in floating point.

use std::array;

pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

pub fn add<const N: usize>(to: &mut [f32; N], row: &[f32; N], times: f32) {
    to.iter_mut().zip(row).for_each(|(to, from)| *to += times * from);
}

pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    // Eight running sums, because the compiler may not reorder one.
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        (0..8).for_each(|n| sums[n] += a[n] * b[n]);
    }
    sums.iter().sum()
}

pub fn rectified<const N: usize>(mut row: [f32; N]) -> [f32; N] {
    row.iter_mut().for_each(|unit| *unit = unit.max(0.0));
    row
}

/// Keeps the part of a gradient that passed through a rectifier with this leak.
pub fn gated<const N: usize>(mut gradient: [f32; N], output: &[f32; N], leak: f32) -> [f32; N] {
    (0..N).for_each(|n| gradient[n] *= if output[n] > 0.0 { 1.0 } else { leak });
    gradient
}

/// The last row is the bias.
pub fn layer<const N: usize>(rows: &[[f32; N]], inputs: &[f32]) -> [f32; N] {
    let mut outputs = rows[inputs.len()];
    rows.iter().zip(inputs).for_each(|(row, &input)| add(&mut outputs, row, input));
    outputs
}

/// Adds to the gradient of a layer's rows, and returns that of its inputs.
pub fn backpropagate_layer<const IN: usize, const OUT: usize>(
    rows: &[[f32; OUT]],
    row_gradients: &mut [[f32; OUT]],
    inputs: &[f32; IN],
    gradient: &[f32; OUT],
) -> [f32; IN] {
    for (row, &input) in row_gradients.iter_mut().zip(inputs.iter().chain(&[1.0])) {
        add(row, gradient, input);
    }
    array::from_fn(|n| dot(&rows[n], gradient))
}
