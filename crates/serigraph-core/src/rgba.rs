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
