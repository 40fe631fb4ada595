//! Which pixels of a short run are being drawn.

use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign};

/// A set of pixels in a run of at most [`RUN`](Self::RUN). Bit `i` stands for pixel `i`.
///
/// Functions that take a run as slices stop at the end of the shortest, or after `RUN` pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Coverage(u32);

impl Coverage {
    /// The most pixels in a run.
    pub const RUN: usize = 32;
    /// No pixel.
    pub const NONE: Self = Self(0);

    /// The first `count` pixels, up to a whole run.
    #[inline(always)]
    pub const fn first(count: usize) -> Self {
        if count < Self::RUN {
            Self((1 << count) - 1)
        } else {
            Self(u32::MAX)
        }
    }

    /// The pixels whose bits are set.
    #[inline(always)]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The pixels for which `covered` yields `true`. Items past the end of a run are left out.
    #[inline(always)]
    pub fn from_flags(covered: impl DoubleEndedIterator<Item = bool>) -> Self {
        // From the far end, each pixel costs one shift-and-add and needs no counter.
        Self(covered.rfold(0, |bits, flag| (bits << 1) + u32::from(flag)))
    }

    /// One bit for each pixel.
    #[inline(always)]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// Whether no pixel is covered.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether pixel `index` is covered.
    #[inline(always)]
    pub const fn contains(self, index: usize) -> bool {
        index < Self::RUN && (self.0 >> index) & 1 != 0
    }

    /// Whether a run of `len` pixels is covered from end to end, and nothing beyond it is.
    #[inline(always)]
    pub const fn is_all_of(self, len: usize) -> bool {
        len <= Self::RUN && self.0 == Self::first(len).0
    }

    /// The pixels that are in `self` and not in `other`.
    #[inline(always)]
    #[must_use]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Calls `visit` with the covered items of `run`.
    #[inline(always)]
    pub fn for_each<I: IntoIterator>(self, run: I, mut visit: impl FnMut(I::Item)) {
        let mut bits = self.0;
        for pixel in run {
            if bits & 1 != 0 {
                visit(pixel);
            }
            bits >>= 1;
        }
    }
}

impl BitAnd for Coverage {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Coverage {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAndAssign for Coverage {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl BitOrAssign for Coverage {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
