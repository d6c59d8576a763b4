//! The weights file: a header, then little-endian `f32`s in the order of [`SideWeights`].

use board::{Mark, Variant};
use bytemuck::{Pod, Zeroable};

use super::{CELL_LANES, FEATURES, HIDDEN, LEAPS, POOLED, WINDOW_LANES};

const MAGIC: &[u8] = b"TTTW";
/// The file's format, and the sizes of the network that its weights are for.
const HEADER: [u32; 5] =
    [4, FEATURES as u32, CELL_LANES as u32, WINDOW_LANES as u32, HIDDEN as u32];
const SIDE_BYTES: usize = size_of::<SideWeights>();

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SideWeights {
    /// By a line's feature, as this side sees it.
    pub lines: [LineWeights; FEATURES],
    /// What a stone of this side adds to each cell that is a leap away.
    pub leaps: [[f32; CELL_LANES]; LEAPS.len()],
    /// What it adds to each window that holds it.
    pub stone: [f32; WINDOW_LANES],
    pub layers: Layers,
}

/// What one of a blank cell's lines adds.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct LineWeights {
    pub cell: [f32; CELL_LANES],
    /// To every window that holds the cell.
    pub windows: [f32; WINDOW_LANES],
    /// Besides, to those that lie along this line.
    pub along: [f32; WINDOW_LANES],
}

/// What is made of the sums over the board when one side is to move. A layer's last row is its bias.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Layers {
    pub hidden: [[f32; HIDDEN]; POOLED + 1],
    pub deep: [[f32; HIDDEN]; HIDDEN + 1],
    /// For the value, its rise and its fall: the worth of each hidden unit, and of each deep one.
    pub outputs: [[[f32; HIDDEN]; 2]; 3],
    pub policy: [[f32; POOLED]; HIDDEN + 1],
}

/// Every weight of a network: one set for both sides, or a set each where their rules differ.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights(Vec<SideWeights>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidWeights {
    #[error("this is not a weights file: it does not begin with TTTW")]
    NoHeader,
    #[error("the header is cut short, or is for another format or size of network")]
    OtherNetwork,
    #[error("the file holds {0} bytes of weights, but the network needs {SIDE_BYTES} for a side")]
    Length(usize),
    #[error("weight {0} is not a finite number")]
    NotFinite(usize),
}

impl Weights {
    /// For a variant of five in a row.
    pub fn shipped(variant: Variant) -> Self {
        let file: &[u8] = if variant.restricts(Mark::X) {
            include_bytes!("renju.bin")
        } else {
            include_bytes!("freestyle.bin")
        };
        Self::parse(file).expect("the tests read the shipped weights")
    }

    /// One set, which both sides share.
    pub fn zeros() -> Self {
        Self(bytemuck::zeroed_vec(1))
    }

    /// Gives each side a set of its own, so that they can be trained apart.
    pub fn separate_sides(&mut self) {
        self.0.extend_from_within(..2 - self.0.len());
    }

    pub fn parse(file: &[u8]) -> Result<Self, InvalidWeights> {
        let rest = file.strip_prefix(MAGIC).ok_or(InvalidWeights::NoHeader)?;
        let body = (rest.strip_prefix(HEADER.map(u32::to_le_bytes).as_flattened()))
            .ok_or(InvalidWeights::OtherNetwork)?;
        if ![SIDE_BYTES, 2 * SIDE_BYTES].contains(&body.len()) {
            return Err(InvalidWeights::Length(body.len()));
        }
        let mut weights = Self(bytemuck::zeroed_vec(body.len() / SIDE_BYTES));
        for (value, &bytes) in weights.values_mut().iter_mut().zip(body.as_chunks().0) {
            *value = f32::from_le_bytes(bytes);
        }
        match weights.values().iter().position(|value| !value.is_finite()) {
            Some(index) => Err(InvalidWeights::NotFinite(index)),
            None => Ok(weights),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = [MAGIC, HEADER.map(u32::to_le_bytes).as_flattened()].concat();
        file.extend(self.values().iter().flat_map(|value| value.to_le_bytes()));
        file
    }

    /// X is side 0, and O side 1.
    pub fn side(&self, side: usize) -> &SideWeights {
        &self.0[side % self.0.len()]
    }

    pub fn side_mut(&mut self, side: usize) -> &mut SideWeights {
        let count = self.0.len();
        &mut self.0[side % count]
    }

    pub fn values(&self) -> &[f32] {
        bytemuck::cast_slice(&self.0)
    }

    pub fn values_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_files_are_written_back_unchanged() {
        assert_eq!(Weights::shipped(Variant::GOMOKU).to_bytes(), include_bytes!("freestyle.bin"));
        assert_eq!(Weights::shipped(Variant::RENJU).to_bytes(), include_bytes!("renju.bin"));
    }

    #[test]
    fn a_damaged_file_is_refused() {
        let mut weights = Weights::zeros();
        let file = weights.to_bytes();
        let header = file.len() - SIDE_BYTES;
        let refusal = |file: &[u8]| Weights::parse(file).unwrap_err();
        assert_eq!(refusal(&[]), InvalidWeights::NoHeader);
        assert_eq!(refusal(&file[header..]), InvalidWeights::NoHeader);
        assert_eq!(refusal(&file[..header - 1]), InvalidWeights::OtherNetwork);
        assert_eq!(refusal(&file[..SIDE_BYTES]), InvalidWeights::Length(SIDE_BYTES - header));
        assert_eq!(refusal(&[&file[..], &[0]].concat()), InvalidWeights::Length(SIDE_BYTES + 1));
        weights.values_mut()[7] = f32::INFINITY;
        assert_eq!(refusal(&weights.to_bytes()), InvalidWeights::NotFinite(7));
    }
}
