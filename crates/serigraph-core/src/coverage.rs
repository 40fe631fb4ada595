//! Which pixels of a short run are being drawn.

use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Range};

/// A set of pixels in a run of at most [`RUN`](Self::RUN). Bit `i` stands for pixel `i`.
///
/// Functions that take a run as slices stop at the end of the shortest, or after `RUN` pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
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
        Self(covered.rfold(0, |bits, flag| {
            crate::machine::rolled();
            (bits << 1) + u32::from(flag)
        }))
    }

    /// One bit for each pixel.
    #[inline(always)]
    pub const fn to_bits(self) -> u32 {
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

    /// Removes the first group of adjacent covered pixels, and returns their indices.
    pub const fn take_adjacent(&mut self) -> Option<Range<usize>> {
        if self.0 == 0 {
            return None;
        }
        // Counting zeros is a library call on a Cortex-M0+, and most masks start at pixel 0.
        let start = match self.0 & 1 {
            0 => self.0.trailing_zeros(),
            _ => 0,
        };
        let end = (start + (self.0 >> start).trailing_ones()) as usize;
        *self = self.without(Self::first(end));
        Some(start as usize..end)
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
            crate::machine::rolled();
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn first_covers_a_prefix() {
        for count in 0..40 {
            let coverage = Coverage::first(count);
            for index in 0..70 {
                assert_eq!(coverage.contains(index), index < count.min(32));
                assert_eq!(coverage.is_all_of(index), index == count.min(32));
            }
            assert_eq!(coverage.is_empty(), count == 0);
        }
    }

    #[test]
    fn set_operations() {
        let (a, b) = (Coverage::from_bits(0b1100), Coverage::from_bits(0b1010));
        assert_eq!(
            [a & b, a | b, a.without(b)].map(Coverage::to_bits),
            [0b1000, 0b1110, 0b0100]
        );
        let (mut both, mut either) = (a, a);
        both &= b;
        either |= b;
        assert_eq!((both, either), (a & b, a | b));
    }

    #[test]
    fn flags_start_at_bit_zero_and_stop_after_a_run() {
        let every_third = |len| Coverage::from_flags((0..len).map(|i| i % 3 == 0)).to_bits();
        assert_eq!(every_third(5), 0b01001);
        assert_eq!(every_third(100), 0x4924_9249);
    }

    #[test]
    fn adjacent_pixels_are_taken_together() {
        let mut coverage = Coverage::from_bits(0xc000_0073);
        let taken = [(); 4].map(|()| coverage.take_adjacent());
        assert_eq!(taken, [Some(0..2), Some(4..7), Some(30..32), None]);
        assert_eq!(Coverage::first(32).take_adjacent(), Some(0..32));
    }

    #[test]
    fn for_each_visits_covered_pixels_only() {
        let mut visits = [0; 70];
        Coverage::from_bits(0x8000_0005).for_each(&mut visits, |count| *count += 1);
        assert_eq!(
            visits,
            core::array::from_fn(|i| i32::from([0, 2, 31].contains(&i)))
        );
    }
}
