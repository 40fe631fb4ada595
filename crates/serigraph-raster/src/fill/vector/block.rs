//! Tests, shades and merges eight pixels.
//!
//! The shader and the units are the same per-pixel functions as everywhere else, called without
//! branches over fixed arrays, which the compiler turns into vector code.

use core::array::from_fn;

use fearless_simd::prelude::*;
use serigraph_blend::Source;

use super::{BLOCK, Vector, Vectors};
use crate::canvas::Span;
use crate::fill::kernel::Plain;
use crate::fill::{FragmentStage, LanesOf};
use crate::lanes::{Lanes, MAX_LANES, each_lane};
use crate::setup::depth_of;
use crate::{Fragment, Shaded, Target, Varying};

/// The next block of a run.
pub(super) struct Pixels {
    first: Fragment,
    /// From the run's first pixel to each of the block's, and to the run's last.
    pub offsets: Vector,
    pub last: Vector,
    z: Vector,
    z_gain: Vector,
}

impl Pixels {
    #[inline(always)]
    pub fn new(vectors: Vectors, first: Fragment, z_step: i32, count: usize) -> Self {
        let (offsets, z_step) = (vectors.offsets(), vectors.splat(z_step));
        Self {
            first,
            offsets,
            last: vectors.splat(count as i32 - 1),
            z: offsets * z_step + first.z,
            z_gain: z_step << BLOCK.ilog2(),
        }
    }

    /// Draws the block and moves on. Its pixels past the run's end must have the lanes of one within
    /// it, so that the shader sees no value from outside the triangle.
    #[inline(always)]
    pub fn draw<T: Target, F: FragmentStage, const FADED: bool>(
        &mut self,
        block: Span<'_, T>,
        (shader, Plain(nearer)): (&F::Shader, Plain<FADED>),
        lane_values: impl Fn(usize) -> [i32; BLOCK],
    ) -> Option<()> {
        let mut passed: [i32; BLOCK] = ((self.offsets - self.last - 1) >> 31).into();
        let offsets: [i32; BLOCK] = self.offsets.min(self.last).into();
        let z: [i32; BLOCK] = self.z.into();
        (self.offsets, self.z) = (self.offsets + BLOCK as i32, self.z + self.z_gain);
        if T::HAS_DEPTH {
            let stored = *block.depth.first_chunk::<BLOCK>()?;
            for i in 0..BLOCK {
                passed[i] &= -i32::from(nearer.passes(z[i], stored[i]));
            }
            passed
                .iter()
                .fold(false, |any, &passed| any | (passed != 0))
                .then_some(())?;
        }

        let mut lanes = [[0; BLOCK]; MAX_LANES];
        each_lane!(LanesOf<F>, lane => lanes[lane] = lane_values(lane));
        let mut sources = [Source::TRANSPARENT; BLOCK];
        for i in 0..BLOCK {
            let varying = F::Varying::from_lanes(Lanes::from_fn(|lane| lanes[lane % MAX_LANES][i]));
            let at = Fragment {
                x: self.first.x + offsets[i],
                z: z[i],
                ..self.first
            };
            match F::fragment(shader, varying, at).source() {
                Some(source) => sources[i] = source,
                None => passed[i] = 0,
            }
        }

        if T::HAS_DEPTH && !FADED {
            let stored = block.depth.first_chunk_mut()?;
            *stored = select(passed, from_fn(|i| depth_of(z[i])), *stored);
        }
        let stored = block.color.first_chunk_mut::<BLOCK>()?;
        let merged = from_fn(|i| Plain::<FADED>::merge::<T>(sources[i], stored[i]));
        *stored = select(passed, merged, *stored);
        Some(())
    }
}

#[inline(always)]
fn select<E: Copy>(mask: [i32; BLOCK], new: [E; BLOCK], old: [E; BLOCK]) -> [E; BLOCK] {
    from_fn(|i| core::hint::select_unpredictable(mask[i] != 0, new[i], old[i]))
}
