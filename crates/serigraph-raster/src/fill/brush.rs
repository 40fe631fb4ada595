//! All that a large triangle needs of its shader.

use core::marker::PhantomData;

use bytemuck::TransparentWrapper;

#[cfg(feature = "simd")]
use super::large::{Outline, Walk};
use super::run::{self, Cursor};
use super::{Filler, FragmentStage, LanesOf, paint};
use crate::{Shaded, Target};

/// A shader whose varying has the lanes `L`, on a pass's route.
pub(super) trait Brush<T: Target, L> {
    /// Paints pixels that the pipeline's `count_visible` has let through.
    fn paint(&self, colors: &mut [T::Storage], cursor: &Cursor<L>);

    /// Tests and draws so many pixels.
    fn draw(&self, filler: &mut Filler<'_, T>, cursor: &Cursor<L>, count: usize);

    /// Draws the whole triangle, if the CPU and the route have vector loops.
    #[cfg(feature = "simd")]
    fn in_vectors(
        &self,
        filler: &mut Filler<'_, T>,
        outline: &Outline,
        walk: &mut Walk<L>,
    ) -> Option<()>;
}

/// A [`Brush`] that blends by alpha if `FADED`.
/// It is the shader itself rather than a reference, for the reason that [`FragmentStage`] gives.
#[derive(TransparentWrapper)]
#[repr(transparent)]
#[transparent(S)]
pub(super) struct Shading<S, F, const FADED: bool>(S, PhantomData<F>);

impl<T: Target, F: FragmentStage, const FADED: bool> Brush<T, LanesOf<F>>
    for Shading<F::Shader, F, FADED>
{
    #[inline(never)]
    fn paint(&self, colors: &mut [T::Storage], cursor: &Cursor<LanesOf<F>>) {
        if !F::Output::MAY_DISCARD {
            paint::stretch::<T, F, FADED>(colors, &self.0, cursor);
        }
    }

    #[inline(never)]
    fn draw(&self, filler: &mut Filler<'_, T>, cursor: &Cursor<LanesOf<F>>, count: usize) {
        run::draw::<T, F, FADED>(filler, (&self.0, self), cursor, count);
    }

    #[cfg(feature = "simd")]
    fn in_vectors(
        &self,
        filler: &mut Filler<'_, T>,
        outline: &Outline,
        walk: &mut Walk<LanesOf<F>>,
    ) -> Option<()> {
        let is_plain = FADED || filler.pipeline.route == super::Route::Opaque;
        let vectors = filler.pipeline.vectors.filter(|_| is_plain)?;
        super::vector::triangle::<T, F, FADED>(vectors, filler, (&self.0, self), (outline, walk));
        Some(())
    }
}
