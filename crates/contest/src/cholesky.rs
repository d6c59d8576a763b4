//! Solves a symmetric, positive definite system.

/// The lower triangle. A row is kept from its first entry that is not zero, so a class that plays
/// only a few baselines takes room and time in step with its size.
pub struct Matrix(Vec<Vec<f64>>);

/// A [`Matrix`] that has been made its own Cholesky factor.
pub struct Factor(Vec<Vec<f64>>);

impl Matrix {
    /// `diagonal` on the diagonal, and for each link its weight times the square of the difference
    /// of its two unknowns.
    pub fn of_links(size: usize, diagonal: f64, links: &[([usize; 2], f64)]) -> Self {
        // Built backwards from the diagonal, so that a row can grow.
        let mut rows = vec![vec![diagonal]; size];
        for &([one, other], weight) in links {
            let (row, distance) = (&mut rows[one.max(other)], one.abs_diff(other));
            row.resize(row.len().max(distance + 1), 0.0);
            row[distance] -= weight;
            rows[one][0] += weight;
            rows[other][0] += weight;
        }
        rows.iter_mut().for_each(|row| row.reverse());
        Self(rows)
    }

    pub fn factor(self) -> Factor {
        let mut done: Vec<Vec<f64>> = Vec::new();
        for mut row in self.0 {
            let last = row.len() - 1;
            for (at, above) in done[done.len() - last..].iter().enumerate() {
                row[at] = eliminate(row[at], above, &row[..at]);
            }
            row[last] = (row[last] - dot_of_ends(&row[..last], &row[..last])).sqrt();
            done.push(row);
        }
        Factor(done)
    }
}

impl Factor {
    pub fn solve(&self, mut values: Vec<f64>) -> Vec<f64> {
        for (at, row) in self.0.iter().enumerate() {
            values[at] = eliminate(values[at], row, &values[..at]);
        }
        for (at, row) in self.0.iter().enumerate().rev() {
            let mut entries = row.iter().rev();
            values[at] /= entries.next().expect("a row has its diagonal");
            let solved = values[at];
            for (value, entry) in values[..at].iter_mut().rev().zip(entries) {
                *value -= entry * solved;
            }
        }
        values
    }
}

/// One step of forward substitution, by a finished `row` and the unknowns before it.
fn eliminate(value: f64, row: &[f64], known: &[f64]) -> f64 {
    let (diagonal, before) = row.split_last().expect("a row has its diagonal");
    (value - dot_of_ends(before, known)) / diagonal
}

fn dot_of_ends(one: &[f64], other: &[f64]) -> f64 {
    one.iter().rev().zip(other.iter().rev()).map(|(a, b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_solution_gives_the_right_side_back() {
        let links = [([0, 4], 2.0), ([3, 1], 0.5), ([2, 4], 3.0), ([3, 4], 1.0)];
        let wanted = vec![1.0, -2.0, 0.5, 4.0, 0.0];
        let found = Matrix::of_links(5, 0.1, &links).factor().solve(wanted.clone());
        let mut back: Vec<_> = found.iter().map(|value| 0.1 * value).collect();
        for ([one, other], weight) in links {
            back[one] += weight * (found[one] - found[other]);
            back[other] -= weight * (found[one] - found[other]);
        }
        assert!(back.iter().zip(wanted).all(|(back, wanted)| (back - wanted).abs() < 1e-9));
    }
}
