//! The opaque and faded loops, eight pixels at a time, for desktops.
//!
//! Depth and lanes are interpolated in vector registers. The shader and the units are the same
//! per-pixel functions as everywhere else, called without branches over fixed arrays, which the
//! compiler turns into vector code for the instruction set that was detected.

use core::array::from_fn;

use fearless_simd::{Level, i32x8, prelude::*};
use serigraph_blend::Source;

use super::kernel::Plain;
use super::run::Cursor;
use super::{Filler, FragmentStage, LanesOf};
use crate::canvas::Span;
use crate::lanes::{Lanes, MAX_LANES};
use crate::setup::depth_of;
use crate::setup::perspective::GROUP;
use crate::{Fragment, Shaded, Target, Varying};

const BLOCK: usize = 8;
const _: () = assert!(BLOCK == 2 * GROUP);

// One instruction set for each architecture, since every shader's loops are compiled for it.
core::cfg_select! {
    any(target_arch = "x86", target_arch = "x86_64") => {
        type Instructions = fearless_simd::Avx2;
        const FIND: fn(Level) -> Option<Instructions> = Level::as_avx2;
    }
    target_arch = "aarch64" => {
        type Instructions = fearless_simd::Neon;
        const FIND: fn(Level) -> Option<Instructions> = Level::as_neon;
    }
    all(target_arch = "wasm32", target_feature = "simd128") => {
        type Instructions = fearless_simd::WasmSimd128;
        const FIND: fn(Level) -> Option<Instructions> = Level::as_wasm_simd128;
    }
    _ => {
        type Instructions = fearless_simd::Fallback;
        const FIND: fn(Level) -> Option<Instructions> = |_| None;
    }
}

/// Proof that the CPU has the instructions.
#[derive(Clone, Copy)]
pub(super) struct Vectors(Instructions);

/// [`Vectors::draw`], if the CPU has them.
#[inline(always)]
pub(super) fn run<T: Target, F: FragmentStage, const FADED: bool>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    cursor: &Cursor<LanesOf<F>>,
    count: usize,
) -> Option<()> {
    let vectors = filler.pipeline.vectors?;
    vectors.enable(
        #[inline(always)]
        || vectors.draw::<T, F, FADED>(filler, shader, cursor, count),
    )
}

impl Vectors {
    pub fn detect() -> Option<Self> {
        FIND(Level::new()).map(Self)
    }

    /// Lets whatever is inlined into `work` use the instructions.
    #[inline(always)]
    pub fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.vectorize(work)
    }

    /// Draws `count` pixels. The last block writes back what it read of the pixels after them, so
    /// at the very end of a band it draws nothing, and returns `None`.
    #[inline(always)]
    pub fn draw<T: Target, F: FragmentStage, const FADED: bool>(
        self,
        filler: &mut Filler<'_, T>,
        shader: &F::Shader,
        cursor: &Cursor<LanesOf<F>>,
        count: usize,
    ) -> Option<()> {
        let (start, kernel, mut cursor) = (
            filler.index(cursor.at),
            Plain(filler.pipeline.nearer()),
            *cursor,
        );
        let blocks = start..start.wrapping_add(count.next_multiple_of(BLOCK));
        let mut rest = filler.pixels.part(blocks)?;
        let mut left = count as i32;
        while let Some(block) = rest.take(BLOCK) {
            self.block::<T, F, FADED>(block, left, shader, &cursor, kernel);
            cursor = cursor.ahead(BLOCK as i32);
            left -= BLOCK as i32;
        }
        Some(())
    }

    #[inline(always)]
    fn block<T: Target, F: FragmentStage, const FADED: bool>(
        self,
        block: Span<'_, T>,
        live: i32,
        shader: &F::Shader,
        &Cursor { at, z_step, curve }: &Cursor<LanesOf<F>>,
        Plain(nearer): Plain<FADED>,
    ) -> Option<()> {
        let splat = |value: i32| i32x8::splat(self.0, value);
        // Pixels past the run repeat its last, so the shader sees no value from outside the triangle.
        let offsets = i32x8::from_slice(self.0, &[0, 1, 2, 3, 4, 5, 6, 7]).min(splat(live - 1));
        let bends = (offsets - splat(GROUP as i32)).max(splat(0));
        let z: [i32; BLOCK] = (offsets * splat(z_step) + splat(at.z)).into();

        let mut passed: [i32; BLOCK] = from_fn(|i| -i32::from((i as i32) < live));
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
        for (lane, values) in lanes.iter_mut().enumerate().take(LanesOf::<F>::COUNT) {
            let line = offsets * splat(curve.step.get(lane)) + splat(curve.value.get(lane));
            *values = (line + bends * splat(curve.bend.get(lane))).into();
        }
        let offsets: [i32; BLOCK] = offsets.into();
        let mut sources = [Source::TRANSPARENT; BLOCK];
        for i in 0..BLOCK {
            let varying = F::Varying::from_lanes(Lanes::from_fn(|lane| lanes[lane % MAX_LANES][i]));
            let at = Fragment {
                x: at.x + offsets[i],
                z: z[i],
                ..at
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
