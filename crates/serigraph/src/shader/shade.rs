//! Colour arithmetic that is cheap enough to do at every pixel.

use serigraph_blend::{Blend, Source};
use serigraph_core::{Color, Rgb565, Rgba, mul8};
use serigraph_raster::{Level, Shaded};

/// Packed colour arithmetic, which takes only 32-bit multiplies and works on several channels at
/// once.
///
/// ```
/// use serigraph::prelude::*;
///
/// let ember = Rgba::rgb(200, 100, 0);
/// assert_eq!(ember.plus(ember), Rgba::rgb(255, 200, 0));
/// assert_eq!(ember.lerp(Rgba::BLUE, Level::new(128)), Rgba::rgb(99, 50, 128));
/// assert_eq!(ember.modulated(Rgba::GRAY), Rgba::rgb(100, 50, 0));
/// ```
pub trait Shade: Shaded {
    /// The colour under this much white light. Alpha stays.
    fn dimmed(self, level: Level) -> Self;

    /// The same colour in 8 bits a channel.
    fn widened(self) -> Rgba;

    /// The nearest colour in this format.
    fn narrowed(color: Rgba) -> Self;

    /// The sum, with each channel stopping at its top. Alpha stays.
    fn plus(self, other: Self) -> Self;

    /// The colour `share` of the way to `other`. Alpha stays.
    fn lerp(self, other: Self, share: Level) -> Self;

    /// The product, channel by channel and alpha too, in this format.
    #[inline(always)]
    fn modulated(self, other: Self) -> Self {
        Self::narrowed(self.tinted(other.widened()))
    }

    /// The product with `tint`, channel by channel.
    #[inline(always)]
    fn tinted(self, tint: Rgba) -> Rgba {
        let color = self.widened();
        let (r, g) = (mul8(color.r(), tint.r()), mul8(color.g(), tint.g()));
        Rgba::new(r, g, mul8(color.b(), tint.b()), mul8(color.a(), tint.a()))
    }
}

impl Shade for Rgb565 {
    /// One multiply serves all three channels, with 33 levels of light.
    #[inline(always)]
    fn dimmed(self, level: Level) -> Self {
        Blend::ALPHA.apply(Source::new(self, level.get()), Self::new(0, 0, 0))
    }

    #[inline(always)]
    fn widened(self) -> Rgba {
        self.to_rgba()
    }

    #[inline(always)]
    fn narrowed(color: Rgba) -> Self {
        color.to_rgb565()
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Blend::ADDITIVE_WITHOUT_ALPHA.apply(Source::new(other, 255), self)
    }

    /// One multiply, with 33 steps.
    #[inline(always)]
    fn lerp(self, other: Self, share: Level) -> Self {
        Blend::ALPHA.apply(Source::new(other, share.get()), self)
    }

    /// Two multiplies.
    #[inline(always)]
    fn modulated(self, other: Self) -> Self {
        Blend::MULTIPLY.apply(Source::new(other, 255), self)
    }
}

impl Shade for Rgba {
    #[inline(always)]
    fn dimmed(self, level: Level) -> Self {
        let level = level.get();
        self.tinted(Self::rgb(level, level, level))
    }

    #[inline(always)]
    fn widened(self) -> Rgba {
        self
    }

    #[inline(always)]
    fn narrowed(color: Rgba) -> Self {
        color
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        const TOPS: u32 = 0x0080_8080;
        let (a, b) = (self.to_bits(), other.to_bits() & 0x00ff_ffff);
        let low = (a & !TOPS) + (b & !TOPS);
        let carries = (a & b | (a | b) & low) & TOPS;
        Self::from_bits(low | (a | b) & TOPS | ((carries << 1) - (carries >> 7)))
    }

    /// Two multiplies, to within a step.
    #[inline(always)]
    fn lerp(self, other: Self, share: Level) -> Self {
        let weight = u32::from(share.get()) + u32::from(share.get() >> 7);
        // Channels borrow from each other in the difference, but each is whole again in the sum.
        let mix = |mask: u32| {
            let (from, to) = (self.to_bits() & mask, other.to_bits() & mask);
            let change = to.wrapping_sub(from).wrapping_mul(weight);
            (change.wrapping_add((from << 8) + (mask & 0x8080_8080)) >> 8) & mask
        };
        Self::from_bits(mix(0x00ff_00ff) | mix(0x0000_ff00)).with_alpha(self.a())
    }
}

impl Shade for Source<Rgb565> {
    #[inline(always)]
    fn dimmed(self, level: Level) -> Self {
        Self::new(self.color().dimmed(level), self.alpha())
    }

    #[inline(always)]
    fn widened(self) -> Rgba {
        self.color().to_rgba().with_alpha(self.alpha())
    }

    #[inline(always)]
    fn narrowed(color: Rgba) -> Self {
        color.into()
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self::new(self.color().plus(other.color()), self.alpha())
    }

    #[inline(always)]
    fn lerp(self, other: Self, share: Level) -> Self {
        Self::new(self.color().lerp(other.color(), share), self.alpha())
    }

    #[inline(always)]
    fn modulated(self, other: Self) -> Self {
        Self::new(
            self.color().modulated(other.color()),
            mul8(self.alpha(), other.alpha()),
        )
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::exact::seeded;

    /// Holds a format's operations to real arithmetic, within `step` of 255.
    fn check<C: Shade>(a: u32, b: u32, share: u8, step: f64) {
        let (a, b) = (
            C::narrowed(Rgba::from_bits(a)),
            C::narrowed(Rgba::from_bits(b)),
        );
        let floats = |color: C| <[u8; 4]>::from(color.widened()).map(f64::from);
        let results = [a.plus(b), a.lerp(b, Level::new(share)), a.modulated(b)].map(floats);
        for channel in 0..4 {
            let (a, b) = (floats(a)[channel], floats(b)[channel]);
            let exact = match channel {
                3 => [a, a, a * b / 255.0],
                _ => [
                    (a + b).min(255.0),
                    a + (b - a) * f64::from(share) / 255.0,
                    a * b / 255.0,
                ],
            };
            for (found, exact) in results.iter().zip(exact) {
                assert!((found[channel] - exact).abs() <= step);
            }
        }
        assert_eq!(floats(a.lerp(b, Level::FULL))[..3], floats(b)[..3]);
        assert_eq!(floats(a.lerp(b, Level::DARK)), floats(a));
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn packed_arithmetic_is_within_a_step(a: u32, b: u32, share: u8) {
            check::<Rgba>(a, b, share, 0.999);
            check::<Rgb565>(a, b, share, 8.3);
            check::<Source<Rgb565>>(a, b, share, 8.3);
        }
    }
}
