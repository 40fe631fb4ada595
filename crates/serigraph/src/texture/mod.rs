//! Images for shaders to sample.

use crate::{Error, PixelFormat, Uv};

/// The longest side, as a power of two.
const MAX_SIDE_BITS: u32 = 12;

/// An image in flash or RAM, with texels `P`: `Rgb565` (stored as `u16`) or `Rgba`.
/// It is sampled at the nearest texel, and repeats.
pub struct Texture<'a, P: PixelFormat> {
    texels: &'a [P::Storage],
    /// 16 less the bits of a column, and of a row.
    shifts: [u8; 2],
}

impl<'a, P: PixelFormat> Texture<'a, P> {
    /// A texture from its rows, top first. Each side is a power of two, up to 4096.
    pub const fn new(width: u32, height: u32, texels: &'a [P::Storage]) -> Result<Self, Error> {
        if !is_side(width) || !is_side(height) || texels.len() != (width * height) as usize {
            return Err(Error::TextureSize);
        }
        let shifts = [16 - width.ilog2() as u8, 16 - height.ilog2() as u8];
        Ok(Self { texels, shifts })
    }

    /// Texels across.
    pub const fn width(&self) -> u32 {
        1 << 16 >> self.shifts[0]
    }

    /// Texels down.
    pub const fn height(&self) -> u32 {
        1 << 16 >> self.shifts[1]
    }

    /// The texel at `uv`.
    #[inline(always)]
    pub fn sample(&self, uv: Uv) -> P::Color {
        let [column_shift, row_shift] = self.shifts.map(|shift| shift & 31);
        // With the row just above u's fraction, one shift lines both up, and one mask both
        // wraps them and proves the index in range.
        let row = uv.v.to_bits() as u32 >> row_shift;
        let both = row << 16 | uv.u.to_bits() as u32 & 0xffff;
        P::load(match self.texels.len().checked_sub(1) {
            Some(last) => self.texels[(both >> column_shift) as usize & last],
            None => bytemuck::Zeroable::zeroed(),
        })
    }
}

const fn is_side(texels: u32) -> bool {
    texels.is_power_of_two() && texels <= 1 << MAX_SIDE_BITS
}

impl<P: PixelFormat> Clone for Texture<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: PixelFormat> Copy for Texture<'_, P> {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rgb565, fx};

    #[test]
    fn samples_the_nearest_texel_and_repeats() {
        let texture = Texture::<Rgb565>::new(4, 2, &[0, 1, 2, 3, 4, 5, 6, 7]).unwrap();
        let texel = |u, v| Rgb565::store(texture.sample(Uv::new(fx(u), fx(v))));
        assert_eq!(
            [texel(0.0, 0.0), texel(0.49, 0.49), texel(0.5, 0.5)],
            [0, 1, 6]
        );
        assert_eq!([texel(-0.01, 3.0), texel(7.3, -0.2)], [3, 5]);
    }
}
