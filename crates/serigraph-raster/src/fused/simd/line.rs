//! A span without perspective, in vectors.

use fearless_simd::prelude::*;

use super::block::Block;
use super::vectors::{BLOCK, Vectors};
use crate::canvas::Span;
use crate::fused::stage::FusedStage;
use crate::lanes::Lanes;
use crate::merge::kernel::Plain;
use crate::shade::stage::LanesOf;
use crate::target::Target;

/// Draws whole blocks, given the lanes at the first pixel and their step.
#[inline(always)]
pub(super) fn draw<T: Target, F: FusedStage, const BLENDS: bool>(
    vectors: Vectors,
    (mut pixels, mut block): (Span<'_, T>, Block<'_>),
    (shader, kernel): (&F::Shader, Plain<BLENDS>),
    [value, step]: [LanesOf<F>; 2],
) {
    while let Some(part) = pixels.take(BLOCK) {
        let offsets = block.offsets.min(block.last);
        block.draw::<T, F, BLENDS>(
            part,
            shader,
            kernel,
            #[inline(always)]
            |lane| {
                (offsets * vectors.splat(step.get(lane)) + vectors.splat(value.get(lane))).into()
            },
        );
    }
}
