//! The weights file: a header, then little-endian `f32`s in the order of the network's fields.

use super::{HIDDEN, LinePattern, WIDTH};

const MAGIC: &[u8] = b"TTTW";
/// The file's format, and the sizes of the network that its weights are for.
const HEADER: [u32; 4] = [1, LinePattern::FEATURES as u32, WIDTH as u32, HIDDEN as u32];
const COUNT: usize =
    LinePattern::FEATURES * WIDTH + (WIDTH + 1) * HIDDEN + HIDDEN + (HIDDEN + 1) * WIDTH;
const BYTES: usize = COUNT * size_of::<f32>();

/// Every weight of the network for five in a row.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights(Vec<f32>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidWeights {
    #[error("this is not a weights file: it does not begin with TTTW")]
    NoHeader,
    #[error("the header is cut short, or is for another format or size of network")]
    OtherNetwork,
    #[error("the file holds {0} bytes of weights, but the network needs {BYTES}")]
    Length(usize),
    #[error("weight {0} is not a finite number")]
    NotFinite(usize),
}

impl Weights {
    pub fn shipped() -> Self {
        Self::parse(include_bytes!("../weights.bin")).expect("the tests read the shipped weights")
    }

    pub fn from_fn(weight: impl FnMut(usize) -> f32) -> Self {
        Self((0..COUNT).map(weight).collect())
    }

    /// A file with no header, as version 0.1 wrote them, is known by its exact length.
    pub fn parse(file: &[u8]) -> Result<Self, InvalidWeights> {
        let body = match file.strip_prefix(MAGIC) {
            Some(rest) => (rest.strip_prefix(HEADER.map(u32::to_le_bytes).as_flattened()))
                .ok_or(InvalidWeights::OtherNetwork)?,
            None if file.len() == BYTES => file,
            None => return Err(InvalidWeights::NoHeader),
        };
        if body.len() != BYTES {
            return Err(InvalidWeights::Length(body.len()));
        }
        let values: Vec<f32> = body.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        match values.iter().position(|value| !value.is_finite()) {
            Some(index) => Err(InvalidWeights::NotFinite(index)),
            None => Ok(Self(values)),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = [MAGIC, HEADER.map(u32::to_le_bytes).as_flattened()].concat();
        file.extend(self.0.iter().flat_map(|value| value.to_le_bytes()));
        file
    }

    pub fn values(&self) -> &[f32] {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_file_is_written_back_unchanged_and_reads_without_its_header() {
        let file = Weights::shipped().to_bytes();
        assert_eq!(file, include_bytes!("../weights.bin"));
        assert_eq!(Weights::parse(&file[file.len() - BYTES..]), Ok(Weights::shipped()));
    }

    #[test]
    fn a_damaged_file_is_refused() {
        let file = Weights::shipped().to_bytes();
        let header = file.len() - BYTES;
        let refusal = |file: &[u8]| Weights::parse(file).unwrap_err();
        assert_eq!(refusal(&[]), InvalidWeights::NoHeader);
        assert_eq!(refusal(&file[header + 4..]), InvalidWeights::NoHeader);
        assert_eq!(refusal(&file[..header - 1]), InvalidWeights::OtherNetwork);
        assert_eq!(refusal(&file[..BYTES]), InvalidWeights::Length(BYTES - header));
        assert_eq!(refusal(&[&file[..], &[0]].concat()), InvalidWeights::Length(BYTES + 1));
        let infinite = Weights::from_fn(|index| 1.0 / (index as f32 - 7.0));
        assert_eq!(refusal(&infinite.to_bytes()), InvalidWeights::NotFinite(7));
    }
}
