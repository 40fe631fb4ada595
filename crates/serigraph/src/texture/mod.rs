//! Images for shaders to sample.
//!
//! A [`Texture`] alone takes the nearest texel and repeats, which is the quickest. A [`Sampler`]
//! adds clamping, mirroring and bilinear filtering, and the [`Mipmapped`] shader adds mipmaps.
//! A program holds code only for those that it names.

mod fixed;
mod format;
mod layout;
mod mipmap;
mod mix;
mod sampler;

pub use fixed::FixedTexture;
pub(crate) use format::Sealed;
pub use format::{Alpha8, Gray8, Palette4, Palette8, TexelFormat};
pub(crate) use layout::Layout;
pub use layout::Wrap;
pub use mipmap::Mipmapped;
pub(crate) use mipmap::TexelScale;
pub use sampler::{Bilinear, Filter, Nearest, Sampler};

use crate::{Error, Paint, PixelFormat, Rgba, Uv, Vertex};

/// An image in flash or RAM, with texels in the format `P`. It is sampled at the nearest texel,
/// and repeats.
pub struct Texture<'a, P: TexelFormat> {
    /// The largest level, whose length is a power of two.
    texels: &'a [P::Element],
    /// 16 less the bits of a column, and of a row.
    shifts: [u8; 2],
    levels: u8,
    all_levels: &'a [P::Element],
    palette: &'a [Rgba],
}

impl<'a, P: TexelFormat> Texture<'a, P> {
    /// A texture from its rows, top first. Each side is a power of two, up to 4096.
    ///
    /// Mipmaps may follow the image: every level down to one texel, each with half the sides of
    /// the one before.
    pub const fn new(width: u32, height: u32, texels: &'a [P::Element]) -> Result<Self, Error> {
        let Some(single) = Layout::new(width, height) else {
            return Err(Error::TextureSize);
        };
        let layout = if texels.len() == Self::elements(single) {
            single
        } else {
            single.mipmapped()
        };
        match texels.split_at_checked(Self::elements(single)) {
            Some((largest, _)) if texels.len() == Self::elements(layout) => Ok(Self {
                texels: largest,
                shifts: layout.shifts,
                levels: layout.levels,
                all_levels: texels,
                palette: &[],
            }),
            _ => Err(Error::TextureSize),
        }
    }

    /// Sets the colours of a [`Palette8`] or [`Palette4`] texture. A texel past their end is clear.
    pub const fn palette(self, palette: &'a [Rgba]) -> Self {
        Self { palette, ..self }
    }

    /// Texels across.
    pub const fn width(&self) -> u32 {
        1 << self.layout().bits(0)[0]
    }

    /// Texels down.
    pub const fn height(&self) -> u32 {
        1 << self.layout().bits(0)[1]
    }

    #[inline(always)]
    fn texel(&self, index: usize) -> P::Sample {
        P::fetch(self.all_levels, self.palette, index, Sealed)
    }

    #[inline(always)]
    const fn layout(&self) -> Layout {
        Layout {
            shifts: self.shifts,
            levels: self.levels,
        }
    }

    const fn elements(layout: Layout) -> usize {
        layout
            .texels_in(layout.levels())
            .div_ceil(P::TEXELS_PER_ELEMENT)
    }
}

impl<P: PixelFormat + TexelFormat<Element = <P as PixelFormat>::Storage>> Texture<'_, P> {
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

macro_rules! compact_texture {
    ($($format:ty),*) => {$(
        impl Texture<'_, $format> {
            /// The texel at `uv`.
            #[inline(always)]
            pub fn sample(&self, uv: Uv) -> Rgba {
                self.sampler().sample(uv)
            }
        }

        impl Paint for Texture<'_, $format> {
            type Varying = Uv;
            type Color = Rgba;

            #[inline(always)]
            fn vertex(&self, vertex: Vertex<'_>) -> Uv {
                vertex.uv()
            }

            #[inline(always)]
            fn color(&self, uv: Uv) -> Rgba {
                self.sample(uv)
            }
        }
    )*};
}

compact_texture!(Gray8, Alpha8, Palette8, Palette4);

impl<P: TexelFormat> Clone for Texture<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: TexelFormat> Copy for Texture<'_, P> {}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;
    use crate::{Rgb565, fx};

    fn uv(u: f32, v: f32) -> Uv {
        Uv::new(fx(u), fx(v))
    }

    #[test]
    fn samples_the_nearest_texel_and_repeats() {
        let texture = Texture::<Rgb565>::new(4, 2, &[0, 1, 2, 3, 4, 5, 6, 7]).unwrap();
        let texel = |u, v| Rgb565::store(texture.sample(uv(u, v)));
        assert_eq!(
            [texel(0.0, 0.0), texel(0.49, 0.49), texel(0.5, 0.5)],
            [0, 1, 6]
        );
        assert_eq!([texel(-0.01, 3.0), texel(7.3, -0.2)], [3, 5]);
    }

    #[test]
    fn a_plain_sampler_agrees_with_its_texture_at_any_size() {
        for (width, height) in [(1, 1), (2, 8), (4096, 2), (1, 4096)] {
            let texels: Vec<u16> = (0..width as u16 * height as u16).collect();
            let texture = Texture::<Rgb565>::new(width, height, &texels).unwrap();
            for at in (-500..500).map(|i| uv(i as f32 * 65.53, i as f32 * -0.0173)) {
                assert_eq!(texture.sampler().sample(at), texture.sample(at));
            }
        }
    }

    #[test]
    fn each_axis_wraps_in_its_own_way() {
        let [row, column] =
            [(4, 1), (1, 4)].map(|(w, h)| Texture::<Gray8>::new(w, h, &[0, 1, 2, 3]).unwrap());
        for (wrap, expected) in [
            (Wrap::Repeat, [3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0]),
            (Wrap::Clamp, [0, 0, 0, 0, 0, 0, 1, 2, 3, 3, 3, 3, 3, 3]),
            (Wrap::Mirror, [3, 3, 2, 1, 0, 0, 1, 2, 3, 3, 2, 1, 0, 0]),
        ] {
            for (along, expected) in (-5..).map(|texel| (texel as f32 + 0.5) / 4.0).zip(expected) {
                assert_eq!(
                    row.sampler()
                        .wrap(wrap, Wrap::Repeat)
                        .sample(uv(along, 0.0))
                        .r(),
                    expected
                );
                assert_eq!(
                    column
                        .sampler()
                        .wrap(Wrap::Repeat, wrap)
                        .sample(uv(0.0, along))
                        .r(),
                    expected
                );
            }
        }
    }

    #[test]
    fn formats_decode() {
        const PALETTE: [Rgba; 2] = [Rgba::RED, Rgba::BLUE];
        let halves = [uv(0.0, 0.0), uv(0.5, 0.0)];
        let four = Texture::<Palette4>::new(2, 1, &[0x01])
            .unwrap()
            .palette(&PALETTE);
        assert_eq!(halves.map(|at| four.sample(at)), [Rgba::BLUE, Rgba::RED]);
        let eight = Texture::<Palette8>::new(2, 1, &[1, 2])
            .unwrap()
            .palette(&PALETTE);
        assert_eq!(
            halves.map(|at| eight.sample(at)),
            [Rgba::BLUE, Rgba::TRANSPARENT]
        );
        assert_eq!(
            Texture::<Alpha8>::new(1, 1, &[9])
                .unwrap()
                .sample(halves[1]),
            Rgba::new(255, 255, 255, 9)
        );
    }

    #[test]
    fn bilinear_filtering_is_within_rounding_of_arithmetic() {
        let corners = [
            Rgba::WHITE,
            Rgba::new(0, 90, 255, 0),
            Rgba::new(200, 0, 16, 99),
            Rgba::BLACK,
        ];
        let packed = corners.map(|color| Rgb565::store(color.to_rgb565()));
        let wide = Texture::<Rgba>::new(2, 2, &corners)
            .unwrap()
            .sampler()
            .bilinear();
        let narrow = Texture::<Rgb565>::new(2, 2, &packed)
            .unwrap()
            .sampler()
            .bilinear();
        for (x, y) in
            (0..=32).flat_map(|x| (0..=32).map(move |y| (x as f32 / 32.0, y as f32 / 32.0)))
        {
            let exact =
                |[a, b, c, d]: [f32; 4]| (a + (b - a) * x) * (1.0 - y) + (c + (d - c) * x) * y;
            let at = uv(0.25 + x / 2.0, 0.25 + y / 2.0);
            for shift in [0, 8, 16, 24] {
                let channel = |color: Rgba| (color.to_bits() >> shift & 255) as f32;
                assert!((channel(wide.sample(at)) - exact(corners.map(channel))).abs() <= 1.0);
            }
            for (shift, mask) in [(0, 31), (5, 63), (11, 31)] {
                let channel = |bits: u16| f32::from(bits >> shift & mask);
                assert!(
                    (channel(Rgb565::store(narrow.sample(at))) - exact(packed.map(channel))).abs()
                        <= 1.0
                );
            }
        }
    }

    #[test]
    fn levels_follow_one_another() {
        let texels = [0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4];
        let sampler = Texture::<Gray8>::new(4, 2, &texels).unwrap().sampler();
        assert_eq!(
            [0, 1, 2, 99].map(|level| sampler.sample_level(uv(0.9, 0.9), level).r()),
            [1, 3, 4, 4]
        );
        for (width, height, length) in [(4, 2, 10), (3, 1, 3), (0, 0, 0), (8192, 1, 11)] {
            assert!(Texture::<Gray8>::new(width, height, &texels[..length]).is_err());
        }
    }
}
