//! Chooses a number's width and binary point.

use super::ir::Width;
use crate::graph::Interval;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Format {
    pub width: Width,
    /// The number of fraction bits.
    pub point: i32,
}

/// The bits of a narrow number, less its sign and one that leaves room for rounding errors.
pub(super) const NARROW_BITS: i32 = 30;
const WIDE_BITS: i32 = 61;

/// A proved range of more bits than this is probably far too loose to choose a point by.
const MOST_WHOLE_BITS: i32 = 38;

/// The least `n` for which the range is within ±2^n. It is held between −16 and 64.
pub(super) fn whole_bits(range: Interval) -> i32 {
    let (mantissa, exponent) = libm::frexp(range.largest().clamp(1.0 / 65536.0, u64::MAX as f64));
    exponent - i32::from(mantissa == 0.5)
}

impl Format {
    /// For a value with no useful proved range: ±2^33, and it saturates there.
    pub const UNPROVED: Self = Self::wide(30);

    pub const fn narrow(point: i32) -> Self {
        Self {
            width: Width::Narrow,
            point,
        }
    }

    pub const fn wide(point: i32) -> Self {
        Self {
            width: Width::Wide,
            point,
        }
    }

    /// The narrowest format that holds `range` with `needed` fraction bits, with all the fraction
    /// bits that it has room for.
    pub fn holding(range: Interval, needed: i32) -> Self {
        match whole_bits(range) {
            bits if bits + needed.max(0) <= NARROW_BITS => Self::narrow(NARROW_BITS - bits),
            bits if bits <= MOST_WHOLE_BITS => Self::wide(WIDE_BITS - bits),
            _ => Self::UNPROVED,
        }
    }

    pub fn of_whole_numbers(range: Interval) -> Self {
        if whole_bits(range) <= NARROW_BITS {
            Self::narrow(0)
        } else {
            Self::wide(0)
        }
    }

    /// A varying has 32 bits, whatever it needs, and at least the range and steps of 16.16.
    pub fn of_varying(range: Interval) -> Self {
        Self::narrow((NARROW_BITS - whole_bits(range)).max(16))
    }

    /// The nearest number to `value`. It saturates.
    pub fn encode(self, value: f64) -> i64 {
        let limit = if self.width == Width::Narrow {
            i32::MAX.into()
        } else {
            i64::MAX
        };
        (libm::scalbn(value, self.point).round() as i64).clamp(-limit, limit)
    }
}
