//! What the common states do to one fragment: the units' per-pixel functions, with most of their
//! state constant.

use core::cell::Cell;

use serigraph_blend::{Blend, Source};
use serigraph_core::machine::rolled;
use serigraph_core::{Coverage, PixelFormat, invariant};
use serigraph_depth::{DepthLine, NearerTest, PlaneDepth};
use serigraph_stencil::FaceStencil;

use crate::canvas::Span;
use crate::target::Target;

/// The tests and writes of one [`Route`](super::route::Route).
pub(crate) trait Kernel: Copy {
    /// Whether colours are blended by alpha, rather than replaced.
    const BLENDS: bool;

    /// Tests pixel `index` of `span`, and updates its depth and stencil. Returns whether it passed.
    fn test<T: Target>(self, span: &mut Span<'_, T>, index: usize, depth: PlaneDepth) -> bool;

    /// The colour that a fragment leaves.
    #[inline(always)]
    fn merge<T: Target>(source: Source<T::Color>, stored: T::Storage) -> T::Storage {
        let blend = if Self::BLENDS {
            Blend::ALPHA
        } else {
            Blend::OFF
        };
        T::Pixel::store(blend.apply(source, T::Pixel::load(stored)))
    }

    /// Tests a pixel, and shades it if it passes. Storing its depth first frees a register.
    #[inline(always)]
    fn draw<T: Target>(
        self,
        span: &mut Span<'_, T>,
        index: usize,
        depth: PlaneDepth,
        shade: impl FnOnce() -> Source<T::Color>,
    ) {
        if self.test(span, index, depth) {
            // Or a short shader becomes conditional instructions, which hidden pixels pay for too.
            rolled();
            let source = shade();
            let stored = invariant!(span.color.get_mut(index));
            *stored = Self::merge::<T>(source, *stored);
        }
    }

    /// Tests the `alive` ones of up to 32 pixels, and returns those that passed.
    #[inline(never)]
    fn test_run<T: Target>(
        self,
        span: &mut Span<'_, T>,
        depths: DepthLine,
        alive: Coverage,
    ) -> Coverage {
        let mut span = invariant!(span.part(0..span.len()), Coverage::NONE);
        let (mut passed, mut bit, mut depth) = (alive.to_bits(), 1, depths.first);
        for index in 0..span.len() {
            rolled();
            if passed & bit != 0 && !self.test(&mut span, index, depth) {
                passed ^= bit;
            }
            (bit, depth) = (bit << 1, depth.plus(depths.step));
        }
        Coverage::from_bits(passed)
    }
}

/// A depth test and no stencil. It either writes depth and replaces the colour, or `BLENDS` and
/// writes no depth.
#[derive(Clone, Copy)]
pub(crate) struct Plain<const BLENDS: bool>(pub NearerTest);

pub(crate) type Opaque = Plain<false>;
pub(crate) type Blended = Plain<true>;

impl<const BLENDS: bool> Kernel for Plain<BLENDS> {
    const BLENDS: bool = BLENDS;

    #[inline(always)]
    fn test<T: Target>(self, span: &mut Span<'_, T>, index: usize, depth: PlaneDepth) -> bool {
        if !T::HAS_DEPTH {
            return true;
        }
        let stored = invariant!(span.depth.get_mut(index), false);
        let passes = match BLENDS {
            true => self.0.passes(depth, *stored),
            false => self.0.test_and_write(depth, stored),
        };
        if !passes {
            core::hint::cold_path();
        }
        passes
    }
}

/// [`Opaque`] with any stencil state.
#[derive(Clone, Copy)]
pub(crate) struct Stenciled<'a>(pub NearerTest, pub &'a FaceStencil, pub &'a StencilMemo);

/// The last stored value that passed the stencil test, and what `Pass` makes of it. Neighbours
/// nearly always hold the same value, so most pixels need only compare with it.
pub(crate) struct StencilMemo(Cell<(u32, u8)>);

impl StencilMemo {
    #[inline(always)]
    pub fn new() -> Self {
        Self(Cell::new((u32::MAX, 0)))
    }

    #[inline(always)]
    pub fn clear(&self) {
        self.0.set((u32::MAX, self.0.get().1));
    }
}

impl Kernel for Stenciled<'_> {
    const BLENDS: bool = false;

    #[inline(always)]
    fn test<T: Target>(self, span: &mut Span<'_, T>, index: usize, depth: PlaneDepth) -> bool {
        let Self(nearer, stencil, StencilMemo(memo)) = self;
        let stored = invariant!(span.stencil.get_mut(index), false);
        if u32::from(*stored) != memo.get().0 {
            core::hint::cold_path();
            if !stencil.passes(*stored) {
                *stored = stencil.on_fail(*stored);
                return false;
            }
            memo.set(((*stored).into(), stencil.on_pass(*stored)));
        }
        if T::HAS_DEPTH
            && !nearer.test_and_write(depth, invariant!(span.depth.get_mut(index), false))
        {
            core::hint::cold_path();
            *stored = stencil.on_z_fail(*stored);
            return false;
        }
        *stored = memo.get().1;
        true
    }
}
