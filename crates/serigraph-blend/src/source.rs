//! The incoming side of a blend.

use core::fmt;
use core::marker::PhantomData;

use bytemuck::TransparentWrapper;
use serigraph_core::{Color, PixelFormat, Rgb565, Rgba};

/// A fragment's colour, in the destination's colour type, with an 8-bit alpha. It fills one word.
#[derive(Clone, Copy, PartialEq, Eq, TransparentWrapper)]
#[repr(transparent)]
#[transparent(u32)]
pub struct Source<C> {
    /// Alpha in the top byte, and the colour's other channels at the bottom.
    bits: u32,
    color: PhantomData<C>,
}

impl<C: Color> Source<C> {
    /// Black with alpha 0, the default.
    pub const TRANSPARENT: Self = Self {
        bits: 0,
        color: PhantomData,
    };

    /// A source whose alpha is `alpha`, whatever alpha `color` has.
    #[inline(always)]
    pub fn new(color: C, alpha: u8) -> Self {
        let bits = if C::HAS_ALPHA {
            color.to_rgba().to_bits()
        } else {
            Rgb565::store(color.to_rgb565()).into()
        };
        Self {
            bits: Rgba::from_bits(bits).with_alpha(alpha).to_bits(),
            color: PhantomData,
        }
    }

    /// The colour. An [`Rgba`] carries the source's alpha.
    #[inline(always)]
    pub fn color(self) -> C {
        if C::HAS_ALPHA {
            C::from_rgba(Rgba::from_bits(self.bits))
        } else {
            C::from_rgb565(Rgb565::load(self.bits as u16))
        }
    }

    /// The alpha; 255 is opaque.
    #[inline(always)]
    pub const fn alpha(self) -> u8 {
        (self.bits >> 24) as u8
    }

    #[inline(always)]
    pub(crate) fn to_rgba(self) -> Rgba {
        self.color().to_rgba().with_alpha(self.alpha())
    }
}

impl<C: Color> Default for Source<C> {
    fn default() -> Self {
        Self::TRANSPARENT
    }
}

impl<C: Color> From<Rgba> for Source<C> {
    /// The nearest colour, with the same alpha.
    #[inline(always)]
    fn from(color: Rgba) -> Self {
        Self::new(C::from_rgba(color), color.a())
    }
}

impl<C: Color> fmt::Debug for Source<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Source")
            .field(&self.color())
            .field(&self.alpha())
            .finish()
    }
}
