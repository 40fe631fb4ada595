//! Colour with 8 bits a channel, and its conversions.

use core::fmt;

use bytemuck::{Pod, Zeroable};
use embedded_graphics_core::pixelcolor::raw::{RawData, RawU32};
use embedded_graphics_core::pixelcolor::{IntoStorage, PixelColor, Rgb565, Rgb888, RgbColor};

/// `a × b / 255`, rounded to nearest: the product of two channels in which 255 stands for 1.
#[inline(always)]
pub const fn mul8(a: u8, b: u8) -> u8 {
    let product = a as u32 * b as u32 + 128;
    ((product + (product >> 8)) >> 8) as u8
}

/// A colour with straight (not premultiplied) alpha, 8 bits a channel.
///
/// It is one `u32` with red in the low byte, so on a little-endian machine a slice of them casts to
/// the bytes R, G, B, A. The default is [`TRANSPARENT`](Self::TRANSPARENT).
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct Rgba(u32);

impl Rgba {
    /// Black with alpha 0.
    pub const TRANSPARENT: Self = Self::new(0, 0, 0, 0);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Opaque mid grey.
    pub const GRAY: Self = Self::rgb(128, 128, 128);
    /// Opaque white.
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    /// Opaque red.
    pub const RED: Self = Self::rgb(255, 0, 0);
    /// Opaque green.
    pub const GREEN: Self = Self::rgb(0, 255, 0);
    /// Opaque blue.
    pub const BLUE: Self = Self::rgb(0, 0, 255);
    /// Opaque yellow.
    pub const YELLOW: Self = Self::rgb(255, 255, 0);
    /// Opaque cyan.
    pub const CYAN: Self = Self::rgb(0, 255, 255);
    /// Opaque magenta.
    pub const MAGENTA: Self = Self::rgb(255, 0, 255);

    /// A colour from its four channels.
    #[inline(always)]
    pub const fn new(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self(u32::from_le_bytes([r, g, b, a]))
    }

    /// An opaque colour.
    #[inline(always)]
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::new(r, g, b, 255)
    }

    /// The red channel.
    #[inline(always)]
    pub const fn r(self) -> u8 {
        self.0 as u8
    }

    /// The green channel.
    #[inline(always)]
    pub const fn g(self) -> u8 {
        (self.0 >> 8) as u8
    }

    /// The blue channel.
    #[inline(always)]
    pub const fn b(self) -> u8 {
        (self.0 >> 16) as u8
    }

    /// The alpha channel; 255 is opaque.
    #[inline(always)]
    pub const fn a(self) -> u8 {
        (self.0 >> 24) as u8
    }

    /// The same colour with another alpha.
    #[inline(always)]
    #[must_use]
    pub const fn with_alpha(self, alpha: u8) -> Self {
        Self((self.0 & 0x00FF_FFFF) + ((alpha as u32) << 24))
    }

    /// The colour `0xAABBGGRR`.
    #[inline(always)]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The colour as `0xAABBGGRR`.
    #[inline(always)]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// The nearest RGB565 colour. Alpha is dropped.
    #[inline(always)]
    pub const fn to_rgb565(self) -> Rgb565 {
        // These equal `round(c × 31 / 255)` and `round(c × 63 / 255)` for all 256 values.
        let r = (self.r() as u32 * 249 + 1024) >> 11;
        let g = (self.g() as u32 * 253 + 512) >> 10;
        let b = (self.b() as u32 * 249 + 1024) >> 11;
        Rgb565::new(r as u8, g as u8, b as u8)
    }

    /// An opaque colour that repeats each channel's top bits in its low ones, as display
    /// controllers do. [`to_rgb565`](Self::to_rgb565) undoes it exactly.
    ///
    /// `Rgb565` cannot be read in a `const`; use [`from_rgb565_bits`](Self::from_rgb565_bits) there.
    #[inline(always)]
    pub fn from_rgb565(color: Rgb565) -> Self {
        Self::from_rgb565_bits(color.into_storage())
    }

    /// [`from_rgb565`](Self::from_rgb565) for the raw value, which has red in its top bits.
    #[inline(always)]
    pub const fn from_rgb565_bits(bits: u16) -> Self {
        let bits = bits as u32;
        let (r, g, b) = (bits >> 11, (bits >> 5) & 63, bits & 31);
        Self::rgb(
            ((r * 33) >> 2) as u8,
            ((g * 65) >> 4) as u8,
            ((b * 33) >> 2) as u8,
        )
    }
}

impl fmt::Debug for Rgba {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Rgba({}, {}, {}, {})",
            self.r(),
            self.g(),
            self.b(),
            self.a()
        )
    }
}

impl PixelColor for Rgba {
    type Raw = RawU32;
}

impl From<RawU32> for Rgba {
    #[inline(always)]
    fn from(raw: RawU32) -> Self {
        Self(raw.into_inner())
    }
}

impl From<Rgba> for RawU32 {
    #[inline(always)]
    fn from(color: Rgba) -> Self {
        Self::new(color.0)
    }
}

impl From<Rgb565> for Rgba {
    #[inline(always)]
    fn from(color: Rgb565) -> Self {
        Self::from_rgb565(color)
    }
}

impl From<Rgba> for Rgb565 {
    #[inline(always)]
    fn from(color: Rgba) -> Self {
        color.to_rgb565()
    }
}

impl From<Rgb888> for Rgba {
    #[inline(always)]
    fn from(color: Rgb888) -> Self {
        Self::rgb(color.r(), color.g(), color.b())
    }
}

impl From<Rgba> for Rgb888 {
    #[inline(always)]
    fn from(color: Rgba) -> Self {
        Self::new(color.r(), color.g(), color.b())
    }
}

impl From<[u8; 4]> for Rgba {
    #[inline(always)]
    fn from(channels: [u8; 4]) -> Self {
        Self(u32::from_le_bytes(channels))
    }
}

impl From<Rgba> for [u8; 4] {
    #[inline(always)]
    fn from(color: Rgba) -> Self {
        color.0.to_le_bytes()
    }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use embedded_graphics_core::pixelcolor::raw::RawU16;

    use super::*;

    fn nearest(value: u32, max: u32) -> u8 {
        (f64::from(value * max) / 255.0).round() as u8
    }

    #[test]
    fn mul8_is_exactly_rounded() {
        for (a, b) in (0..=255).flat_map(|a| (0..=255).map(move |b| (a, b))) {
            assert_eq!(mul8(a, b), nearest(a.into(), b.into()));
        }
    }

    #[test]
    fn red_is_the_low_byte() {
        let color = Rgba::new(1, 2, 3, 4);
        assert_eq!([color.r(), color.g(), color.b(), color.a()], [1, 2, 3, 4]);
        assert_eq!(color.to_bits(), 0x0403_0201);
        assert_eq!(Rgba::from_bits(0x0403_0201), color);
        assert_eq!(color.with_alpha(255), Rgba::rgb(1, 2, 3));
        assert_eq!(std::format!("{color:?}"), "Rgba(1, 2, 3, 4)");
    }

    #[test]
    fn conversions_keep_the_channels() {
        let color = Rgba::new(1, 2, 3, 4);
        assert_eq!(<[u8; 4]>::from(color), [1, 2, 3, 4]);
        assert_eq!(Rgba::from([1, 2, 3, 4]), color);
        assert_eq!(color.into_storage(), 0x0403_0201);
        assert_eq!(Rgba::from(RawU32::new(0x0403_0201)), color);
        assert_eq!(Rgb888::from(color), Rgb888::new(1, 2, 3));
        assert_eq!(Rgba::from(Rgb888::new(1, 2, 3)), Rgba::rgb(1, 2, 3));
    }

    #[test]
    fn narrowing_rounds_to_nearest() {
        for r in 0..=255 {
            let (g, b) = (255 - r, r ^ 0x55);
            let expected = Rgb565::new(nearest(r, 31), nearest(g, 63), nearest(b, 31));
            assert_eq!(
                Rgb565::from(Rgba::new(r as u8, g as u8, b as u8, 9)),
                expected
            );
        }
    }

    #[test]
    fn widening_repeats_bits_and_narrowing_undoes_it() {
        for bits in 0..=u16::MAX {
            let color = Rgb565::from(RawU16::new(bits));
            let (r, g, b) = (color.r(), color.g(), color.b());
            let wide = Rgba::from(color);
            assert_eq!(
                wide,
                Rgba::rgb(r << 3 | r >> 2, g << 2 | g >> 4, b << 3 | b >> 2)
            );
            assert_eq!(wide.to_rgb565(), color);
        }
    }
}
