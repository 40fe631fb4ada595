//! Tests, shades and merges eight pixels.
//!
//! The shader and the units are the same per-pixel functions as everywhere else, called without
//! branches over fixed arrays, which the compiler turns into vector code.

use core::array::from_fn;

use fearless_simd::prelude::*;
use serigraph_blend::Source;
use serigraph_core::{Face, invariant};
use serigraph_depth::{DepthLine, PlaneDepth};

use super::vectors::{BLOCK, Vector, Vectors};
use crate::canvas::Span;
use crate::depth_map::DepthMap;
use crate::fused::stage::{FusedStage, MAX_FUSED_LANES, shade};
use crate::lanes::{Lanes, unrolled};
use crate::merge::kernel::{Kernel, Plain};
use crate::shade::fragment::Fragment;
use crate::shade::stage::LanesOf;
use crate::target::Target;

/// The next block of a span.
pub(super) struct Block<'a> {
    first: [i32; 2],
    face: Face,
    depth_map: &'a DepthMap,
    /// From the span's first pixel to each of the block's, and to the span's last.
    pub offsets: Vector,
    pub last: Vector,
    z: Vector,
    z_gain: Vector,
}

impl<'a> Block<'a> {
    /// The first block of a span of `count` pixels.
    #[inline(always)]
    pub fn new(
        vectors: Vectors,
        first: [i32; 2],
        face: Face,
        (depths, depth_map): (DepthLine, &'a DepthMap),
        count: usize,
    ) -> Self {
        let (offsets, z_step) = (vectors.offsets(), vectors.splat(depths.step));
        Self {
            first,
            face,
            depth_map,
            offsets,
            last: vectors.splat(count as i32 - 1),
            z: offsets * z_step + depths.first.to_bits() as i32,
            z_gain: z_step << BLOCK.ilog2(),
        }
    }

    /// Draws the block and moves on. Its pixels past the span's end must have the lanes of one within
    /// it, so that the shader sees no value from outside the triangle.
    #[inline(always)]
    pub fn draw<T: Target, F: FusedStage, const BLENDS: bool>(
        &mut self,
        pixels: Span<'_, T>,
        shader: &F::Shader,
        Plain(nearer): Plain<BLENDS>,
        lane_values: impl Fn(usize) -> [i32; BLOCK],
    ) {
        let mut passed: [i32; BLOCK] = ((self.offsets - self.last - 1) >> 31).into();
        let offsets: [i32; BLOCK] = self.offsets.min(self.last).into();
        let z: [i32; BLOCK] = self.z.into();
        let depth = |i: usize| PlaneDepth::from_bits(z[i] as u32);
        (self.offsets, self.z) = (self.offsets + BLOCK as i32, self.z + self.z_gain);
        if T::HAS_DEPTH {
            let stored = *invariant!(pixels.depth.first_chunk::<BLOCK>());
            for i in 0..BLOCK {
                passed[i] &= -i32::from(nearer.passes(depth(i), stored[i]));
            }
            if !passed
                .iter()
                .fold(false, |any, &passed| any | (passed != 0))
            {
                return;
            }
        }

        let mut lanes = [[0; BLOCK]; MAX_FUSED_LANES];
        unrolled!(LanesOf::<F>::COUNT, lane => lanes[lane] = lane_values(lane));
        let mut sources = [Source::TRANSPARENT; BLOCK];
        for i in 0..BLOCK {
            let values = Lanes::from_fn(|lane| lanes[lane % MAX_FUSED_LANES][i]);
            let pixel = [self.first[0] + offsets[i], self.first[1]];
            sources[i] = shade::<T, F>(
                shader,
                values,
                Fragment::new(pixel, depth(i), self.face, self.depth_map),
            );
        }

        if T::HAS_DEPTH && !BLENDS {
            let stored = invariant!(pixels.depth.first_chunk_mut());
            *stored = select(passed, from_fn(|i| depth(i).stored()), *stored);
        }
        let stored = invariant!(pixels.color.first_chunk_mut::<BLOCK>());
        let merged = from_fn(|i| Plain::<BLENDS>::merge::<T>(sources[i], stored[i]));
        *stored = select(passed, merged, *stored);
    }
}

#[inline(always)]
fn select<E: Copy>(mask: [i32; BLOCK], new: [E; BLOCK], old: [E; BLOCK]) -> [E; BLOCK] {
    from_fn(|i| core::hint::select_unpredictable(mask[i] != 0, new[i], old[i]))
}
