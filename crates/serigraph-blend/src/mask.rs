//! Which channels a pass may write.

use core::fmt::{self, Write};
use core::ops::BitOr;

use serigraph_core::{Color, PixelFormat, Rgb565, Rgba};

/// ShaderLab's `ColorMask`: the channels that are written. It displays as there: `RGB`, `A` or `0`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ColorMask(u8);

impl ColorMask {
    /// `ColorMask 0`, for a pass that writes only depth or stencil.
    pub const NONE: Self = Self(0);
    /// Red alone.
    pub const R: Self = Self(1);
    /// Green alone.
    pub const G: Self = Self(2);
    /// Blue alone.
    pub const B: Self = Self(4);
    /// Alpha alone.
    pub const A: Self = Self(8);
    /// All but alpha.
    pub const RGB: Self = Self(7);
    /// Every channel, the default.
    pub const RGBA: Self = Self(15);

    /// The channels of both masks: `|` for constants.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether every channel of `other` is written.
    #[inline(always)]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Whether no channel that `C` has is written.
    #[inline(always)]
    pub(crate) const fn writes_none<C: Color>(self) -> bool {
        self.0 & Self::channels::<C>().0 == 0
    }

    /// Whether every channel that `C` has is written.
    #[inline(always)]
    pub(crate) const fn writes_all<C: Color>(self) -> bool {
        self.contains(Self::channels::<C>())
    }

    /// The written channels of `new` and the others of `old`.
    #[inline(always)]
    pub(crate) fn merge<C: Color>(self, new: C, old: C) -> C {
        let bits = |channel, bits: u32| if self.contains(channel) { bits } else { 0 };
        let select = |written: u32, new: u32, old: u32| old ^ ((old ^ new) & written);
        if C::HAS_ALPHA {
            let written =
                [Self::R, Self::G, Self::B, Self::A].map(|channel| bits(channel, 0xFF) as u8);
            let merged = select(
                u32::from_le_bytes(written),
                new.to_rgba().to_bits(),
                old.to_rgba().to_bits(),
            );
            C::from_rgba(Rgba::from_bits(merged))
        } else {
            let written = bits(Self::R, 0xF800) + bits(Self::G, 0x07E0) + bits(Self::B, 0x001F);
            let raw = |color: C| u32::from(Rgb565::store(color.to_rgb565()));
            C::from_rgb565(Rgb565::load(select(written, raw(new), raw(old)) as u16))
        }
    }

    #[inline(always)]
    const fn channels<C: Color>() -> Self {
        if C::HAS_ALPHA { Self::RGBA } else { Self::RGB }
    }
}

impl Default for ColorMask {
    fn default() -> Self {
        Self::RGBA
    }
}

impl BitOr for ColorMask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl fmt::Display for ColorMask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NONE {
            return f.write_char('0');
        }
        [
            (Self::R, 'R'),
            (Self::G, 'G'),
            (Self::B, 'B'),
            (Self::A, 'A'),
        ]
        .into_iter()
        .filter(|&(channel, _)| self.contains(channel))
        .try_for_each(|(_, letter)| f.write_char(letter))
    }
}

impl fmt::Debug for ColorMask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ColorMask({self})")
    }
}
