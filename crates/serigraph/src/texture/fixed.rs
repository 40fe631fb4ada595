//! A texture whose size is part of its type.

use super::{TexelFormat, Texture};
use crate::{Error, Paint, PixelFormat, Shade, TiledUv, Uv, Vertex};

/// A [`Texture`] of a size that the compiler knows, from [`Texture::fixed`].
///
/// It gives the same texels in about half the instructions, because shifts and masks become
/// constants and free their registers. Each size is compiled into loops of its own.
pub struct FixedTexture<'a, P: PixelFormat, const WIDTH: usize, const HEIGHT: usize>(
    &'a [[P::Storage; WIDTH]; HEIGHT],
);

impl<'a, P: PixelFormat + TexelFormat<Element = <P as PixelFormat>::Storage>> Texture<'a, P> {
    /// The same image, if it has this size.
    ///
    /// ```
    /// use serigraph::prelude::*;
    ///
    /// let checks = Texture::<Rgb565>::new(2, 2, &[0, 0xffff, 0xffff, 0])?;
    /// let corner = Uv::new(fx(0.75), fx(0.25));
    /// assert_eq!(checks.fixed::<2, 2>()?.sample(corner), checks.sample(corner));
    /// assert!(checks.fixed::<4, 1>().is_err());
    /// # Ok::<(), serigraph::Error>(())
    /// ```
    pub const fn fixed<const WIDTH: usize, const HEIGHT: usize>(
        &self,
    ) -> Result<FixedTexture<'a, P, WIDTH, HEIGHT>, Error> {
        const { assert!(WIDTH.is_power_of_two() && HEIGHT.is_power_of_two()) };
        match self.texels.as_chunks().0.first_chunk() {
            Some(rows) if self.width() as usize == WIDTH && self.height() as usize == HEIGHT => {
                Ok(FixedTexture(rows))
            }
            _ => Err(Error::TextureSize),
        }
    }
}

impl<P: PixelFormat, const WIDTH: usize, const HEIGHT: usize> FixedTexture<'_, P, WIDTH, HEIGHT> {
    /// The texel at `uv`.
    #[inline(always)]
    pub fn sample(&self, uv: Uv) -> P::Color {
        let column = (uv.u.to_bits() as u32 >> const { 16 - WIDTH.ilog2() }) as usize % WIDTH;
        let row = (uv.v.to_bits() as u32 >> const { 16 - HEIGHT.ilog2() }) as usize % HEIGHT;
        // Vector code wants one index, and Thumb-1 is quicker with two.
        P::load(match usize::BITS > 32 {
            true => self.0.as_flattened()[row * WIDTH + column],
            false => self.0[row][column],
        })
    }
}

impl<P: PixelFormat, const WIDTH: usize, const HEIGHT: usize> Clone
    for FixedTexture<'_, P, WIDTH, HEIGHT>
{
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: PixelFormat, const WIDTH: usize, const HEIGHT: usize> Copy
    for FixedTexture<'_, P, WIDTH, HEIGHT>
{
}

impl<P: PixelFormat<Color: Shade>, const WIDTH: usize, const HEIGHT: usize> Paint
    for FixedTexture<'_, P, WIDTH, HEIGHT>
{
    type Varying = TiledUv;
    type Color = P::Color;

    #[inline(always)]
    fn vertex(&self, vertex: Vertex<'_>) -> TiledUv {
        TiledUv::new(vertex.uv())
    }

    #[inline(always)]
    fn color(&self, uv: TiledUv) -> P::Color {
        self.sample(uv.get())
    }
}
