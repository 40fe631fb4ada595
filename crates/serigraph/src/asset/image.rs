//! A blob's textures, whose format is known only when it is read.

use bytemuck::must_cast_slice;
use serigraph_format::{self as format, Span};

use super::field::some;
use crate::texture::{Alpha8, Gray8, Layout, Palette4, Palette8, Sealed, TexelFormat, Wrap};
use crate::{Paint, Rgb565, Rgba, Shade, Texture, Uv, Vertex};

/// A blob's texture, with the ways to read it.
#[derive(Clone, Copy, Debug)]
pub(super) struct TextureRecord<'r>(pub &'r format::Texture);

impl TextureRecord<'_> {
    /// `None` if it has another format, or does not fit `data`.
    pub const fn typed<'a, P: TexelFormat>(&self, data: &'a [u32]) -> Option<Texture<'a, P>> {
        if self.0.format != P::CODE {
            return None;
        }
        match Texture::new(
            self.0.width,
            self.0.height,
            some!(self.0.texels.of_words(data)),
        ) {
            Ok(texture) => Some(texture.palette(some!(self.0.palette.of_words(data)))),
            Err(_) => None,
        }
    }

    /// The texture, if drawing it needs no sampler.
    pub fn plain<'a>(&self, data: &'a [u32]) -> Option<Texture<'a, Rgb565>> {
        self.typed(data)
            .filter(|_| (self.0.levels, self.0.wrap, self.0.filter) == (1, [0; 2], 0))
    }

    /// `None` if the record contradicts itself or `data`.
    pub const fn image<'a>(&self, data: &'a [u32]) -> Option<Image<'a>> {
        let single = some!(Layout::new(self.0.width, self.0.height));
        let layout = if self.0.levels == 1 {
            single
        } else {
            single.mipmapped()
        };
        let bits = match self.0.format {
            Rgba::CODE => 32,
            Rgb565::CODE => 16,
            Gray8::CODE | Alpha8::CODE | Palette8::CODE => 8,
            Palette4::CODE => 4,
            _ => return None,
        };
        let bytes = (layout.texels_in(layout.levels()) * bits).div_ceil(8);
        if self.0.levels != layout.levels()
            || self.0.texels.count as usize != bytes
            || self.0.filter > 1
        {
            return None;
        }
        let whole_words = Span {
            first: self.0.texels.first,
            count: self.0.texels.count.next_multiple_of(4),
        };
        Some(Image {
            format: self.0.format,
            layout,
            wrap: [some!(wrap(self.0.wrap[0])), some!(wrap(self.0.wrap[1]))],
            bilinear: self.0.filter == 1,
            texels: some!(whole_words.of_words(data)),
            palette: some!(self.0.palette.of_words(data)),
        })
    }
}

const fn wrap(code: u32) -> Option<Wrap> {
    Some(match some!(format::Wrap::from_code(code)) {
        format::Wrap::Repeat => Wrap::Repeat,
        format::Wrap::Clamp => Wrap::Clamp,
        format::Wrap::Mirror => Wrap::Mirror,
    })
}

/// A baked texture of any format, with its wrapping and filter. As a [`Paint`] it shows its
/// largest level.
///
/// One slow loop serves every format, where a loop for each would fill a small flash. When the
/// format is known, [`Model::texture`](super::Model::texture) is quicker.
#[derive(Clone, Copy)]
pub struct Image<'a> {
    format: u32,
    layout: Layout,
    wrap: [Wrap; 2],
    bilinear: bool,
    texels: &'a [u32],
    palette: &'a [Rgba],
}

impl Image<'_> {
    pub(super) fn has_mipmaps(&self) -> bool {
        self.layout.levels() > 1
    }

    #[inline(never)]
    pub(super) fn sample(&self, uv: Uv, level: u32) -> Rgba {
        let (plane, fetch) = (self.layout.level(level, self.wrap), |index| {
            self.texel(index)
        });
        if self.bilinear {
            plane.bilinear(uv, fetch)
        } else {
            plane.nearest(uv, fetch)
        }
    }

    #[inline(never)]
    fn texel(&self, index: usize) -> Rgba {
        match self.format {
            Rgb565::CODE => self.texel_as::<Rgb565>(index),
            Rgba::CODE => self.texel_as::<Rgba>(index),
            Gray8::CODE => self.texel_as::<Gray8>(index),
            Alpha8::CODE => self.texel_as::<Alpha8>(index),
            Palette8::CODE => self.texel_as::<Palette8>(index),
            _ => self.texel_as::<Palette4>(index),
        }
    }

    #[inline(always)]
    fn texel_as<P: TexelFormat>(&self, index: usize) -> Rgba {
        P::fetch(must_cast_slice(self.texels), self.palette, index, Sealed).widened()
    }
}

impl Paint for Image<'_> {
    type Varying = Uv;
    type Color = Rgba;

    #[inline(always)]
    fn vertex(&self, vertex: Vertex<'_>) -> Uv {
        vertex.uv()
    }

    #[inline(always)]
    fn color(&self, uv: Uv) -> Rgba {
        self.sample(uv, 0)
    }
}
