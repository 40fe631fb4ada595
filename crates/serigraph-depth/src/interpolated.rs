//! Depths as a rasterizer interpolates them.

use crate::value::{Depth32, DepthValue};

/// A depth on a triangle's plane, in 16.16 steps of [`Depth16`](crate::Depth16).
///
/// It carries half a step more than the true depth. Dropping the fraction then rounds to nearest,
/// and a small error of interpolation cannot wrap past the near or the far plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct PlaneDepth(u32);

const HALF_STEP: u32 = 1 << 15;

impl PlaneDepth {
    /// The same fraction of the way from the near plane to the far one.
    #[inline(always)]
    pub fn new(depth: impl DepthValue) -> Self {
        let bits = depth.to_depth32().to_bits();
        Self(bits - (bits >> 16) + HALF_STEP)
    }

    /// From its raw integer, which includes the half step.
    #[inline(always)]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// Its raw integer.
    #[inline(always)]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// Moves it by 65536ths of a step. The sum wraps.
    #[inline(always)]
    #[must_use]
    pub const fn plus(self, change: i32) -> Self {
        Self(self.0.wrapping_add_signed(change))
    }

    /// The value that a buffer stores for it.
    #[inline(always)]
    pub fn stored<D: DepthValue>(self) -> D {
        D::from_depth32(Depth32::from_bits(match D::BITS {
            16 => self.0,
            _ => {
                let steps = self.0.saturating_sub(HALF_STEP);
                steps.saturating_add(steps >> 16)
            }
        }))
    }
}

/// The depths of a span's pixels, from left to right. They must stay between the near and far planes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct DepthLine {
    /// The depth of the first pixel.
    pub first: PlaneDepth,
    /// What each pixel adds, in 65536ths of a step of [`Depth16`](crate::Depth16).
    pub step: i32,
}

impl DepthLine {
    /// The depth of pixel `index`.
    #[inline(always)]
    pub const fn at(self, index: usize) -> PlaneDepth {
        self.first.plus(self.step.wrapping_mul(index as i32))
    }

    /// The line without its first `count` pixels.
    #[inline(always)]
    #[must_use]
    pub const fn skip(self, count: usize) -> Self {
        Self {
            first: self.at(count),
            ..self
        }
    }
}
