/// One of the four lines through a cell, as a step: `dx` to the right and `dy` down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Direction {
    pub dx: isize,
    pub dy: isize,
}

impl Direction {
    /// Along a row, down a column, and down each diagonal.
    pub const ALL: [Self; 4] = [
        Self { dx: 1, dy: 0 },
        Self { dx: 0, dy: 1 },
        Self { dx: 1, dy: 1 },
        Self { dx: -1, dy: 1 },
    ];
}
