//! Vectors in fixed point, which the compiler keeps in the processor's widest registers.

use std::hint::black_box;

/// The fixed-point value of 1.
pub const ONE: f32 = 128.0;

/// The same lanes as the other side has them. They come in pairs: one's own, and then the other's.
pub fn swapped<T: Copy, const N: usize>(lanes: &[T; N]) -> [T; N] {
    std::array::from_fn(|lane| lanes[lane ^ 1])
}

/// Turns the lanes of side 0 into those of `side`, or back.
pub fn seen_by<T: Copy, const N: usize>(lanes: &[T; N], side: usize) -> [T; N] {
    if side == 0 { *lanes } else { swapped(lanes) }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Zeroable)]
#[repr(align(32))]
pub struct Lanes<const N: usize>(pub [i16; N]);

impl<const N: usize> Lanes<N> {
    pub const ZERO: Self = Self([0; N]);

    pub fn new(weights: &[f32; N], side: usize) -> Self {
        Self(seen_by(weights, side).map(|weight| (weight * ONE).round() as i16))
    }

    /// Rounds by adding 1.5 × 2²³, which leaves the integer in the low bits. `as` is not vectorised.
    #[inline(always)]
    pub fn rounded(values: &[f32; N], one: f32) -> Self {
        let mut lanes = Self::ZERO;
        for (lane, value) in lanes.0.iter_mut().zip(values) {
            let value = (value * one).clamp(i16::MIN.into(), i16::MAX.into());
            *lane = (value + 12_582_912.0).to_bits() as i16;
        }
        lanes
    }

    #[inline(always)]
    fn zip_with(mut self, other: &Self, join: impl Fn(i16, i16) -> i16) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(lane, &other)| *lane = join(*lane, other));
        self
    }

    #[inline(always)]
    pub fn plus(self, other: &Self) -> Self {
        self.zip_with(other, i16::wrapping_add)
    }

    #[inline(always)]
    pub fn saturating_plus(self, other: &Self) -> Self {
        self.zip_with(other, i16::saturating_add)
    }

    #[inline(always)]
    pub fn minus(self, other: &Self) -> Self {
        self.zip_with(other, i16::wrapping_sub)
    }

    #[inline(always)]
    pub fn rectified(self) -> Self {
        self.zip_with(&Self::ZERO, i16::max)
    }

    #[inline(always)]
    pub fn dot(&self, weights: &Self) -> i32 {
        // If it can see where the lanes came from, the compiler multiplies them one by one.
        let pairs = black_box(self).0.iter().zip(&black_box(weights).0);
        pairs.map(|(&a, &b)| i32::from(a) * i32::from(b)).fold(0, i32::wrapping_add)
    }
}

/// A sum of more vectors than 16 bits would hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct Pool<const N: usize>(pub [i32; N]);

impl<const N: usize> Pool<N> {
    pub const ZERO: Self = Self([0; N]);

    #[inline(always)]
    pub fn plus(mut self, lanes: &Lanes<N>) -> Self {
        self.0.iter_mut().zip(&lanes.0).for_each(|(sum, &lane)| *sum += i32::from(lane));
        self
    }

    pub fn negated(self) -> Self {
        Self(self.0.map(|sum| -sum))
    }
}
