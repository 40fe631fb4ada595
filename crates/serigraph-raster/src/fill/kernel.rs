//! The fused loops' bodies: the units' per-pixel functions, with most of their state constant.

use serigraph_blend::Blend;
use serigraph_core::{Compare, PixelFormat};
use serigraph_depth::DepthValue;
use serigraph_stencil::FaceStencil;

use crate::canvas::Span;
use crate::setup::depth_of;
use crate::{Shaded, Target};

/// What happens to one fragment.
pub(super) trait Kernel: Copy {
    /// Draws pixel `index` of `span`. The result only serves `?`.
    fn pixel<T: Target, O: Shaded>(
        self,
        span: &mut Span<'_, T>,
        index: usize,
        z: i32,
        shade: impl Fn() -> O,
    ) -> Option<()>;
}

/// `ZTest Less` or `LEqual`. One loop serves both at the price of one addition.
#[derive(Clone, Copy)]
pub(super) struct Nearer {
    pub or_equal: bool,
}

impl Nearer {
    #[inline(always)]
    fn passes<T: Target>(self, span: &Span<'_, T>, index: usize, z: i32) -> Option<bool> {
        if !T::HAS_DEPTH {
            return Some(true);
        }
        let (incoming, stored) = (
            depth_of::<T::Depth>(z).to_u32(),
            span.depth.get(index)?.to_u32(),
        );
        Some(match stored.checked_add(self.or_equal.into()) {
            Some(limit) => Compare::Less.passes(incoming, limit),
            None => true,
        })
    }
}

#[inline(always)]
fn write_opaque<T: Target>(
    span: &mut Span<'_, T>,
    index: usize,
    z: i32,
    shaded: impl Shaded,
) -> Option<()> {
    let source = shaded.source::<T::Color>()?;
    if T::HAS_DEPTH {
        *span.depth.get_mut(index)? = depth_of(z);
    }
    *span.color.get_mut(index)? = T::Pixel::store(source.color());
    Some(())
}

/// The default state: depth is written, and the colour replaced.
#[derive(Clone, Copy)]
pub(super) struct Opaque(pub Nearer);

impl Kernel for Opaque {
    #[inline(always)]
    fn pixel<T: Target, O: Shaded>(
        self,
        span: &mut Span<'_, T>,
        index: usize,
        z: i32,
        shade: impl Fn() -> O,
    ) -> Option<()> {
        self.0.passes(span, index, z)?.then_some(())?;
        write_opaque(span, index, z, shade())
    }
}

/// [`Opaque`] with any stencil state.
#[derive(Clone, Copy)]
pub(super) struct Stenciled<'a>(pub Nearer, pub &'a FaceStencil);

impl Kernel for Stenciled<'_> {
    #[inline(always)]
    fn pixel<T: Target, O: Shaded>(
        self,
        span: &mut Span<'_, T>,
        index: usize,
        z: i32,
        shade: impl Fn() -> O,
    ) -> Option<()> {
        let Self(nearer, stencil) = self;
        let early = O::MAY_DISCARD.then(&shade);
        if let Some(shaded) = early {
            shaded.source::<T::Color>()?;
        }
        let stored = *span.stencil.get(index)?;
        *span.stencil.get_mut(index)? = if !stencil.passes(stored) {
            stencil.on_fail(stored)
        } else if !nearer.passes(span, index, z)? {
            stencil.on_z_fail(stored)
        } else {
            write_opaque(span, index, z, early.unwrap_or_else(shade));
            stencil.on_pass(stored)
        };
        Some(())
    }
}

/// `Blend SrcAlpha OneMinusSrcAlpha` with `ZWrite Off`.
#[derive(Clone, Copy)]
pub(super) struct Faded(pub Nearer);

impl Kernel for Faded {
    #[inline(always)]
    fn pixel<T: Target, O: Shaded>(
        self,
        span: &mut Span<'_, T>,
        index: usize,
        z: i32,
        shade: impl Fn() -> O,
    ) -> Option<()> {
        self.0.passes(span, index, z)?.then_some(())?;
        let source = shade().source()?;
        let stored = span.color.get_mut(index)?;
        *stored = T::Pixel::store(Blend::ALPHA.apply(source, T::Pixel::load(*stored)));
        Some(())
    }
}
