//! The ways in which texels are stored.

use bytemuck::{Pod, Zeroable};

use super::mix::Mix;
use crate::{PixelFormat, Rgb565, Rgb565Be, Rgba, Shade};

/// How a [`Texture`](super::Texture) stores its texels. The trait is sealed.
///
/// | Format | Stored as | Bits | Sampled as |
/// |---|---|--:|---|
/// | `Rgb565`, `Rgb565Be` | `u16` | 16 | `Rgb565` |
/// | `Rgba` | `Rgba` | 32 | `Rgba` |
/// | [`Gray8`], [`Alpha8`], [`Palette8`] | `u8` | 8 | `Rgba` |
/// | [`Palette4`] | `u8` | 4 | `Rgba` |
pub trait TexelFormat: Sized {
    /// One element of a texture's slice.
    type Element: Pod + Sync;
    /// What a sample gives.
    type Sample: Shade + Mix;

    /// The format's number in a baked asset.
    #[doc(hidden)]
    const CODE: u32;
    #[doc(hidden)]
    const TEXELS_PER_ELEMENT: usize = 1;

    /// The texel at `index`; some colour if that is out of range.
    #[doc(hidden)]
    fn fetch(texels: &[Self::Element], palette: &[Rgba], index: usize, _: Sealed) -> Self::Sample;
}

/// Only this crate can name it, and so implement [`TexelFormat`].
#[derive(Debug)]
pub struct Sealed;

/// A byte of brightness; opaque.
#[derive(Clone, Copy, Debug)]
pub enum Gray8 {}

/// A byte of alpha; white. Multiply it by a colour for glyphs, smoke or shadows.
#[derive(Clone, Copy, Debug)]
pub enum Alpha8 {}

/// A byte that chooses a colour from the texture's palette.
#[derive(Clone, Copy, Debug)]
pub enum Palette8 {}

/// Half a byte that chooses a colour from the texture's palette. The low half comes first.
#[derive(Clone, Copy, Debug)]
pub enum Palette4 {}

#[inline(always)]
fn element<E: Pod>(elements: &[E], index: usize) -> E {
    elements.get(index).copied().unwrap_or(Zeroable::zeroed())
}

macro_rules! texel_format {
    ($format:ty = $code:expr, $storage:ty => $color:ty, |$texel:ident, $palette:pat_param| $decode:expr) => {
        impl TexelFormat for $format {
            type Element = $storage;
            type Sample = $color;
            const CODE: u32 = $code;

            #[inline(always)]
            fn fetch(texels: &[$storage], $palette: &[Rgba], index: usize, _: Sealed) -> $color {
                let $texel = element(texels, index);
                $decode
            }
        }
    };
}

texel_format!(Rgb565 = 0, u16 => Rgb565, |texel, _| Self::load(texel));
texel_format!(Rgba = 1, Rgba => Rgba, |texel, _| texel);
texel_format!(Gray8 = 2, u8 => Rgba, |texel, _| Rgba::rgb(texel, texel, texel));
texel_format!(Alpha8 = 3, u8 => Rgba, |texel, _| Rgba::WHITE.with_alpha(texel));
texel_format!(Palette8 = 4, u8 => Rgba, |texel, palette| element(palette, texel.into()));
// The baker never writes it; it lets a rendered picture serve as a texture.
texel_format!(Rgb565Be = u32::MAX, u16 => Rgb565, |texel, _| Self::load(texel));

impl TexelFormat for Palette4 {
    type Element = u8;
    type Sample = Rgba;
    const CODE: u32 = 5;
    const TEXELS_PER_ELEMENT: usize = 2;

    #[inline(always)]
    fn fetch(texels: &[u8], palette: &[Rgba], index: usize, _: Sealed) -> Rgba {
        element(
            palette,
            usize::from(element(texels, index / 2) >> (index % 2 * 4) & 15),
        )
    }
}
