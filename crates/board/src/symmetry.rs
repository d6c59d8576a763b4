use super::{Cell, Variant};

/// One of the eight ways to turn and mirror a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    const MIRRORS_COLUMNS: u8 = 1;
    const MIRRORS_ROWS: u8 = 2;
    const TRANSPOSES: u8 = 4;

    /// The one that changes nothing comes first.
    pub const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// Where a point goes, about the origin.
    pub const fn point(self, (x, y): (isize, isize)) -> (isize, isize) {
        let x = if self.0 & Self::MIRRORS_COLUMNS == 0 { x } else { -x };
        let y = if self.0 & Self::MIRRORS_ROWS == 0 { y } else { -y };
        if self.0 & Self::TRANSPOSES == 0 { (x, y) } else { (y, x) }
    }

    /// Where a cell goes, unless the board is not square and would change its shape.
    pub fn cell(self, cell: Cell, variant: Variant) -> Option<Cell> {
        let (right, bottom) = (variant.width() as isize - 1, variant.height() as isize - 1);
        if self.0 & Self::TRANSPOSES != 0 && right != bottom {
            return None;
        }
        // In half cells from the middle, which on an even side lies between two.
        let (x, y) = variant.locate(cell);
        let (x, y) = self.point((2 * x as isize - right, 2 * y as isize - bottom));
        variant.cell_at((x + right) as usize / 2, (y + bottom) as usize / 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_has_eight_images_of_a_cell_and_an_oblong_four() {
        let images = |variant: &str| {
            let image =
                |it: Symmetry| Some(it.cell(Cell::from_index(1), variant.parse().ok()?)?.number());
            Symmetry::ALL.into_iter().filter_map(image).collect::<Vec<_>>()
        };
        assert_eq!(images("4,4,3"), [2, 3, 14, 15, 5, 9, 8, 12]);
        assert_eq!(images("4,3,3"), [2, 3, 10, 11]);
    }
}
