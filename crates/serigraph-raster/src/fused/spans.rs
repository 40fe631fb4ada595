//! Shades the visible pixels of a long span straight into the band, four at a time.

use core::marker::PhantomData;

use bytemuck::TransparentWrapper;
use serigraph_core::invariant;

use crate::fill::filler::FusedSpans;
use crate::fused::stage::{FusedStage, bind};
use crate::interpolate::run::Run;
use crate::merge::kernel::{Kernel, Plain};
use crate::target::Target;

/// A shader whose colours replace those in the band, or else are blended by alpha. It is the shader
/// itself and no reference, so that the compiler knows that drawing cannot change it.
#[derive(TransparentWrapper)]
#[repr(transparent)]
#[transparent(S)]
pub(super) struct SpanShader<S, F, const BLENDS: bool>(S, PhantomData<F>);

impl<T: Target, F: FusedStage, const BLENDS: bool> FusedSpans<T>
    for SpanShader<F::Shader, F, BLENDS>
{
    #[inline(never)]
    fn paint(&self, run: &Run<'_>, colors: &mut [T::Storage]) {
        bind::<F>(&self.0).each_pixel::<T, _>(
            run,
            colors,
            #[inline(always)]
            |stored, source| *stored = Plain::<BLENDS>::merge::<T>(invariant!(source), *stored),
        );
    }

    #[cfg(feature = "simd")]
    fn draw(
        &self,
        filler: &mut crate::fill::filler::Filler<'_, '_, T>,
        edges: &crate::walk::large::LargeEdges,
    ) -> bool {
        super::simd::large::fill::<T, F, BLENDS>(filler, &self.0, edges)
    }
}
