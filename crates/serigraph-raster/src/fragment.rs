//! What a fragment shader is told, and what it may answer.

use serigraph_blend::Source;
use serigraph_core::{Color, Face, Rgb565, Rgba, mul8};
use serigraph_depth::Depth32;

use crate::setup::depth_of;

/// Where a fragment lies. Whatever a shader does not read costs nothing.
#[derive(Clone, Copy, Debug)]
pub struct Fragment {
    pub(crate) x: i32,
    pub(crate) y: i32,
    pub(crate) z: i32,
    pub(crate) face: Face,
}

impl Fragment {
    /// Moves `count` pixels to the right.
    #[inline(always)]
    pub(crate) fn advance(&mut self, count: usize, z_step: i32) {
        self.x = self.x.wrapping_add(count as i32);
        self.z = self.z.wrapping_add(z_step.wrapping_mul(count as i32));
    }

    /// The pixel's column, from the left of the frame.
    #[inline(always)]
    pub fn x(self) -> i32 {
        self.x
    }

    /// The pixel's row, from the top of the frame.
    #[inline(always)]
    pub fn y(self) -> i32 {
        self.y
    }

    /// The depth, before any `Offset`.
    #[inline(always)]
    pub fn depth(self) -> Depth32 {
        depth_of(self.z)
    }

    /// Which side of the triangle is seen.
    #[inline(always)]
    pub fn face(self) -> Face {
        self.face
    }
}

/// A fragment shader's result: `Rgb565` (opaque), `Rgba`, `Source<Rgb565>` (with alpha), or an
/// `Option` of one, where `None` discards the fragment.
///
/// A result in the target's own format needs no conversion, and one that is not an `Option` is
/// computed only for pixels that pass the stencil and depth tests.
pub trait Shaded: Copy {
    /// Whether [`source`](Self::source) can be `None`.
    const MAY_DISCARD: bool = false;

    /// The colour and alpha to blend, or `None` to leave every buffer as it is.
    fn source<C: Color>(self) -> Option<Source<C>>;

    /// What a [`Dithered`](crate::Dithered) target draws instead.
    #[inline(always)]
    fn dithered_at(self, _at: Fragment) -> Self {
        self
    }

    /// The same colour with its alpha scaled by `opacity / 255`.
    #[inline(always)]
    fn with_opacity(self, opacity: u8) -> WithOpacity<Self> {
        WithOpacity(self, opacity)
    }
}

impl Shaded for Rgb565 {
    #[inline(always)]
    fn source<C: Color>(self) -> Option<Source<C>> {
        Some(Source::new(C::from_rgb565(self), 255))
    }
}

impl Shaded for Rgba {
    #[inline(always)]
    fn source<C: Color>(self) -> Option<Source<C>> {
        Some(Source::new(C::from_rgba(self), self.a()))
    }

    #[inline(always)]
    fn dithered_at(self, at: Fragment) -> Self {
        self.dithered(at.x, at.y)
    }
}

impl Shaded for Source<Rgb565> {
    #[inline(always)]
    fn source<C: Color>(self) -> Option<Source<C>> {
        Some(Source::new(C::from_rgb565(self.color()), self.alpha()))
    }
}

impl<S: Shaded> Shaded for Option<S> {
    const MAY_DISCARD: bool = true;

    #[inline(always)]
    fn source<C: Color>(self) -> Option<Source<C>> {
        self?.source()
    }

    #[inline(always)]
    fn dithered_at(self, at: Fragment) -> Self {
        Some(self?.dithered_at(at))
    }
}

/// What [`Shaded::with_opacity`] returns.
#[derive(Clone, Copy, Debug)]
pub struct WithOpacity<S>(S, u8);

impl<S: Shaded> Shaded for WithOpacity<S> {
    const MAY_DISCARD: bool = S::MAY_DISCARD;

    #[inline(always)]
    fn source<C: Color>(self) -> Option<Source<C>> {
        let source = self.0.source::<C>()?;
        Some(Source::new(source.color(), mul8(source.alpha(), self.1)))
    }

    #[inline(always)]
    fn dithered_at(self, at: Fragment) -> Self {
        Self(self.0.dithered_at(at), self.1)
    }
}
