//! The arithmetic of bilinear filtering, on several channels at once.

use serigraph_core::{PixelFormat, Rgb565, Rgba};

/// A colour that can be filtered.
pub trait Mix: Copy {
    /// `weight / 256` of the way to `other`, rounded. Equal colours stay exact.
    fn mix(self, other: Self, weight: u8) -> Self;
}

impl Mix for Rgb565 {
    /// Green moves to the top half, which leaves each channel room for a weight of 0 to 32.
    #[inline(always)]
    fn mix(self, other: Self, weight: u8) -> Self {
        const CHANNELS: u32 = 0x07e0_f81f;
        const HALVES: u32 = 0x0200_8010;
        let spread = |color| {
            let bits = u32::from(Self::store(color));
            (bits | bits << 16) & CHANNELS
        };
        let weight = (u32::from(weight) + 4) >> 3;
        let mixed =
            (spread(self) * (32 - weight) + spread(other) * weight + HALVES) >> 5 & CHANNELS;
        Self::load((mixed | mixed >> 16) as u16)
    }
}

impl Mix for Rgba {
    #[inline(always)]
    fn mix(self, other: Self, weight: u8) -> Self {
        const PAIR: u32 = 0x00ff_00ff;
        let weight = u32::from(weight);
        let pair = |a: u32, b: u32| {
            ((a & PAIR) * (256 - weight) + (b & PAIR) * weight + 0x0080_0080) & !PAIR
        };
        let (a, b) = (self.to_bits(), other.to_bits());
        Self::from_bits(pair(a, b) >> 8 | pair(a >> 8, b >> 8))
    }
}
