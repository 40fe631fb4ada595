//! Sampling with a choice of wrapping and filter.

use core::fmt;

use serigraph_raster::Uv;

use super::format::TexelFormat;
use super::layout::{MipLevel, Wrap};
use super::mix::Mix;
use super::storage::Texture;
use crate::mesh::Vertex;
use crate::shader::Paint;

/// How a [`Sampler`] reads between texel centres: [`Nearest`], [`Bilinear`] or a [`FilterMode`].
/// The trait is sealed.
pub trait Filter: Copy + Sync + fmt::Debug {
    #[doc(hidden)]
    fn filter<C: Mix>(self, level: MipLevel, uv: Uv, fetch: impl Fn(usize) -> C) -> C;
}

/// Takes the nearest texel.
#[derive(Clone, Copy, Debug)]
pub struct Nearest;

/// Mixes the four nearest texels.
#[derive(Clone, Copy, Debug)]
pub struct Bilinear;

/// A filter that is chosen at run time, so the program holds the code of both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilterMode {
    /// As [`Nearest`].
    Nearest,
    /// As [`Bilinear`].
    Bilinear,
}

impl Filter for Nearest {
    #[inline(always)]
    fn filter<C: Mix>(self, level: MipLevel, uv: Uv, fetch: impl Fn(usize) -> C) -> C {
        level.nearest(uv, fetch)
    }
}

impl Filter for Bilinear {
    #[inline(always)]
    fn filter<C: Mix>(self, level: MipLevel, uv: Uv, fetch: impl Fn(usize) -> C) -> C {
        level.bilinear(uv, fetch)
    }
}

impl Filter for FilterMode {
    #[inline(never)]
    fn filter<C: Mix>(self, level: MipLevel, uv: Uv, fetch: impl Fn(usize) -> C) -> C {
        match self {
            Self::Nearest => level.nearest(uv, fetch),
            Self::Bilinear => level.bilinear(uv, fetch),
        }
    }
}

/// A texture with a way of wrapping and a filter. Like a texture, it is a [`Paint`], which shows
/// the largest level.
///
/// ```
/// use serigraph::prelude::*;
/// use serigraph::texture::{Gray8, Wrap};
///
/// let ramp = Texture::<Gray8>::new(2, 1, &[0, 200])?;
/// let smooth = ramp.sampler().wrap(Wrap::Clamp, Wrap::Clamp).bilinear();
/// assert_eq!(smooth.sample(Uv::new(fx(0.5), fx(0.5))).r(), 100);
/// assert_eq!(smooth.sample(Uv::new(fx(3.0), fx(0.5))).r(), 200);
/// # Ok::<(), serigraph::Error>(())
/// ```
pub struct Sampler<'a, P: TexelFormat, F: Filter = Nearest> {
    texture: Texture<'a, P>,
    wrap: [Wrap; 2],
    filter: F,
}

impl<'a, P: TexelFormat> Texture<'a, P> {
    /// A sampler that starts as the texture is: nearest and repeating.
    pub const fn sampler(self) -> Sampler<'a, P> {
        Sampler {
            texture: self,
            wrap: [Wrap::Repeat; 2],
            filter: Nearest,
        }
    }
}

impl<'a, P: TexelFormat, F: Filter> Sampler<'a, P, F> {
    /// Sets what lies beyond the edges, across and down.
    pub const fn wrap(self, u: Wrap, v: Wrap) -> Self {
        Self {
            wrap: [u, v],
            ..self
        }
    }

    /// The texture.
    pub const fn texture(&self) -> &Texture<'a, P> {
        &self.texture
    }

    /// What lies beyond the edges, across and down.
    pub const fn get_wrap(&self) -> [Wrap; 2] {
        self.wrap
    }

    /// How it reads between texel centres.
    pub const fn get_filter(&self) -> F {
        self.filter
    }

    /// Mixes the four nearest texels.
    pub const fn bilinear(self) -> Sampler<'a, P, Bilinear> {
        self.filter(Bilinear)
    }

    /// Sets how to read between texel centres.
    pub const fn filter<G: Filter>(self, filter: G) -> Sampler<'a, P, G> {
        Sampler {
            texture: self.texture,
            wrap: self.wrap,
            filter,
        }
    }

    /// Whether the texture has more than one level.
    pub const fn has_mipmaps(&self) -> bool {
        self.texture.layout().levels() > 1
    }

    /// The colour at `uv`.
    #[inline(always)]
    pub fn sample(&self, uv: Uv) -> P::Sample {
        self.sample_level(uv, 0)
    }

    /// The colour at `uv` in a mipmap level, where 0 is the largest. A level that the texture
    /// lacks stands for its smallest.
    #[inline(always)]
    pub fn sample_level(&self, uv: Uv, level: u32) -> P::Sample {
        let level = self.texture.layout().level(level, self.wrap);
        self.filter
            .filter(level, uv, |index| self.texture.texel(index))
    }
}

impl<P: TexelFormat, F: Filter> Paint for Sampler<'_, P, F> {
    type Varying = Uv;
    type Color = P::Sample;

    #[inline(always)]
    fn vertex(&self, vertex: Vertex<'_>) -> Uv {
        vertex.uv()
    }

    #[inline(always)]
    fn color(&self, uv: Uv) -> P::Sample {
        self.sample(uv)
    }
}

impl<P: TexelFormat, F: Filter> Clone for Sampler<'_, P, F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: TexelFormat, F: Filter> Copy for Sampler<'_, P, F> {}

impl<P: TexelFormat, F: Filter> fmt::Debug for Sampler<'_, P, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sampler")
            .field("texture", &self.texture)
            .field("wrap", &self.wrap)
            .field("filter", &self.filter)
            .finish()
    }
}
