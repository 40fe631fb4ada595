//! Blending in embedded-graphics drawing.

use core::marker::PhantomData;

use embedded_graphics_core::image::GetPixel;
use embedded_graphics_core::prelude::{Dimensions, DrawTarget, Pixel};
use embedded_graphics_core::primitives::Rectangle;
use serigraph_core::{Rgba, mul8};

use crate::{Blend, Color, Source};

/// Adds [`blended`](Self::blended) to every `DrawTarget` that can be read, such as a `Framebuffer`.
///
/// Most displays cannot be read. Blend in memory, a band at a time if need be, and send that.
pub trait BlendExt<C: Color>: DrawTarget<Color = C> + GetPixel<Color = C> + Sized {
    /// A `DrawTarget` that blends each pixel with what this one holds.
    fn blended(&mut self, blend: Blend) -> Blended<'_, Self, C> {
        Blended {
            target: self,
            blend,
            opacity: u8::MAX,
            source: PhantomData,
        }
    }
}

impl<C: Color, T: DrawTarget<Color = C> + GetPixel<Color = C>> BlendExt<C> for T {}

/// A `DrawTarget` that blends colours `S` onto `T`, from [`BlendExt::blended`]. Its errors are `T`'s.
#[derive(Debug)]
pub struct Blended<'a, T, S> {
    target: &'a mut T,
    blend: Blend,
    opacity: u8,
    source: PhantomData<S>,
}

impl<'a, T, S> Blended<'a, T, S> {
    /// Sets what the source's alpha is multiplied by. It starts at 255, which stands for 1.
    #[must_use]
    pub const fn opacity(mut self, opacity: u8) -> Self {
        self.opacity = opacity;
        self
    }

    /// Takes [`Rgba`] colours, so that each pixel drawn onto an RGB565 target has an alpha of its own.
    #[must_use]
    pub const fn rgba(self) -> Blended<'a, T, Rgba> {
        Blended {
            target: self.target,
            blend: self.blend,
            opacity: self.opacity,
            source: PhantomData,
        }
    }
}

impl<T: Dimensions, S> Dimensions for Blended<'_, T, S> {
    fn bounding_box(&self) -> Rectangle {
        self.target.bounding_box()
    }
}

impl<C, T, S> DrawTarget for Blended<'_, T, S>
where
    C: Color,
    T: DrawTarget<Color = C> + GetPixel<Color = C>,
    S: Color,
{
    type Color = S;
    type Error = T::Error;

    fn draw_iter<I: IntoIterator<Item = Pixel<S>>>(&mut self, pixels: I) -> Result<(), T::Error> {
        for Pixel(point, color) in pixels {
            if let Some(dst) = self.target.pixel(point) {
                let alpha = mul8(color.to_rgba().a(), self.opacity);
                let color = if C::HAS_ALPHA {
                    C::from_rgba(color.to_rgba())
                } else {
                    C::from_rgb565(color.to_rgb565())
                };
                self.target.draw_iter([Pixel(
                    point,
                    apply(&self.blend, Source::new(color, alpha), dst),
                )])?;
            }
        }
        Ok(())
    }
}

/// `draw_iter` is compiled for each kind of shape. They share this one copy of the arithmetic.
#[inline(never)]
fn apply<C: Color>(blend: &Blend, src: Source<C>, dst: C) -> C {
    blend.apply(src, dst)
}
