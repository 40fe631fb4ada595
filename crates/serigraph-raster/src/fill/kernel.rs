//! The fused loops' bodies: the units' per-pixel functions, with most of their state constant.

use core::cell::Cell;

use serigraph_blend::{Blend, Source};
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

/// `ZTest Less` or `LEqual`. Unless the choice is a constant, it costs an addition.
#[derive(Clone, Copy)]
pub(super) struct Nearer {
    pub or_equal: bool,
}

impl Nearer {
    #[inline(always)]
    pub fn passes<D: DepthValue>(self, z: i32, stored: D) -> bool {
        match stored.to_u32().checked_add(self.or_equal.into()) {
            Some(limit) => Compare::Less.passes(depth_of::<D>(z).to_u32(), limit),
            None => true,
        }
    }

    #[inline(always)]
    fn passes_at<T: Target>(self, span: &Span<'_, T>, index: usize, z: i32) -> Option<bool> {
        Some(!T::HAS_DEPTH || self.passes(z, *span.depth.get(index)?))
    }
}

/// A depth test and no stencil. Either depth is written and the colour replaced, or, if `FADED`,
/// the state is `Blend SrcAlpha OneMinusSrcAlpha` with `ZWrite Off`.
#[derive(Clone, Copy)]
pub(super) struct Plain<const FADED: bool>(pub Nearer);

pub(super) type Opaque = Plain<false>;

impl<const FADED: bool> Plain<FADED> {
    #[inline(always)]
    pub fn merge<T: Target>(source: Source<T::Color>, stored: T::Storage) -> T::Storage {
        let blend = if FADED { Blend::ALPHA } else { Blend::OFF };
        T::Pixel::store(blend.apply(source, T::Pixel::load(stored)))
    }

    #[inline(always)]
    fn write<T: Target, O: Shaded>(
        span: &mut Span<'_, T>,
        index: usize,
        z: i32,
        shade: impl Fn() -> O,
    ) -> Option<()> {
        // Where it can, depth is stored before shading, which frees its register.
        let early = if O::MAY_DISCARD {
            Some(shade().source()?)
        } else {
            None
        };
        if T::HAS_DEPTH && !FADED {
            *span.depth.get_mut(index)? = depth_of(z);
        }
        let source = match early {
            Some(source) => source,
            None => shade().source()?,
        };
        let stored = span.color.get_mut(index)?;
        *stored = Self::merge::<T>(source, *stored);
        Some(())
    }
}

impl<const FADED: bool> Kernel for Plain<FADED> {
    #[inline(always)]
    fn pixel<T: Target, O: Shaded>(
        self,
        span: &mut Span<'_, T>,
        index: usize,
        z: i32,
        shade: impl Fn() -> O,
    ) -> Option<()> {
        if !self.0.passes_at(span, index, z)? {
            core::hint::cold_path();
            return None;
        }
        Self::write(span, index, z, shade)
    }
}

/// [`Opaque`] with any stencil state.
#[derive(Clone, Copy)]
pub(super) struct Stenciled<'a>(pub Nearer, pub &'a FaceStencil, pub &'a LastPass);

/// The last stored value that passed the stencil test, and what `Pass` makes of it. Neighbours
/// nearly always hold the same value, so most pixels need only compare with it.
pub(super) struct LastPass(Cell<(u32, u8)>);

impl LastPass {
    #[inline(always)]
    pub fn none() -> Self {
        Self(Cell::new((u32::MAX, 0)))
    }

    #[inline(always)]
    pub fn forget(&self) {
        self.0.set((u32::MAX, self.0.get().1));
    }
}

impl Kernel for Stenciled<'_> {
    #[inline(always)]
    fn pixel<T: Target, O: Shaded>(
        self,
        span: &mut Span<'_, T>,
        index: usize,
        z: i32,
        shade: impl Fn() -> O,
    ) -> Option<()> {
        let Self(nearer, stencil, LastPass(last)) = self;
        let early = if O::MAY_DISCARD { Some(shade()) } else { None };
        if let Some(shaded) = early {
            shaded.source::<T::Color>()?;
        }
        let stored = *span.stencil.get(index)?;
        if u32::from(stored) != last.get().0 {
            core::hint::cold_path();
            if !stencil.passes(stored) {
                *span.stencil.get_mut(index)? = stencil.on_fail(stored);
                return None;
            }
            last.set((stored.into(), stencil.on_pass(stored)));
        }
        if !nearer.passes_at(span, index, z)? {
            core::hint::cold_path();
            *span.stencil.get_mut(index)? = stencil.on_z_fail(stored);
            return None;
        }
        *span.stencil.get_mut(index)? = last.get().1;
        match early {
            Some(shaded) => Opaque::write(span, index, z, || shaded),
            None => Opaque::write(span, index, z, shade),
        }
    }
}
