//! A blob's textures, whose format is known only when it is read.

use bytemuck::{Pod, Zeroable, must_cast_slice};

use super::blob::{Span, some};
use crate::texture::{Alpha8, Gray8, Layout, Palette4, Palette8, Sealed, TexelFormat, Wrap};
use crate::{Paint, Rgb565, Rgba, Shade, Texture, Uv, Vertex};

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct TextureRecord {
    format: u32,
    width: u32,
    height: u32,
    levels: u32,
    wrap: [u32; 2],
    /// 0 is nearest and 1 bilinear.
    filter: u32,
    texels: Span,
    palette: Span,
}

impl TextureRecord {
    /// `None` if it has another format, or does not fit `data`.
    pub const fn typed<'a, P: TexelFormat>(&self, data: &'a [u32]) -> Option<Texture<'a, P>> {
        if self.format != P::CODE {
            return None;
        }
        match Texture::new(self.width, self.height, some!(self.texels.of_words(data))) {
            Ok(texture) => Some(texture.palette(some!(self.palette.of_words(data)))),
            Err(_) => None,
        }
    }

    /// The texture, if drawing it needs no sampler.
    pub fn plain<'a>(&self, data: &'a [u32]) -> Option<Texture<'a, Rgb565>> {
        self.typed(data)
            .filter(|_| (self.levels, self.wrap, self.filter) == (1, [0; 2], 0))
    }

    /// `None` if the record contradicts itself or `data`.
    pub const fn image<'a>(&self, data: &'a [u32]) -> Option<Image<'a>> {
        let single = some!(Layout::new(self.width, self.height));
        let layout = if self.levels == 1 {
            single
        } else {
            single.mipmapped()
        };
        let bits = match self.format {
            Rgba::CODE => 32,
            Rgb565::CODE => 16,
            Gray8::CODE | Alpha8::CODE | Palette8::CODE => 8,
            Palette4::CODE => 4,
            _ => return None,
        };
        let bytes = (layout.texels_in(layout.levels()) * bits).div_ceil(8);
        if self.levels != layout.levels() || self.texels.count as usize != bytes || self.filter > 1
        {
            return None;
        }
        let whole_words = Span {
            first: self.texels.first,
            count: self.texels.count.next_multiple_of(4),
        };
        Some(Image {
            format: self.format,
            layout,
            wrap: [some!(wrap(self.wrap[0])), some!(wrap(self.wrap[1]))],
            bilinear: self.filter == 1,
            texels: some!(whole_words.of_words(data)),
            palette: some!(self.palette.of_words(data)),
        })
    }
}

const fn wrap(code: u32) -> Option<Wrap> {
    match code {
        0 => Some(Wrap::Repeat),
        1 => Some(Wrap::Clamp),
        2 => Some(Wrap::Mirror),
        _ => None,
    }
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
