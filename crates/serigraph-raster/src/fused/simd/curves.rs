//! A span with perspective, in vectors.

use core::array::from_fn;
use core::ops::Range;

use fearless_simd::{i32x8, prelude::*};
use serigraph_core::invariant;

use super::block::Block;
use super::vectors::{BLOCK, Vectors};
use crate::canvas::Span;
use crate::fused::stage::{FusedStage, MAX_FUSED_LANES};
use crate::interpolate::lane::{GROUP, Lane};
use crate::interpolate::perspective::{LONGEST, Perspective};
use crate::lanes::{Lanes, unrolled};
use crate::merge::kernel::Plain;
use crate::shade::stage::{LanesOf, fraction};
use crate::target::Target;

/// Pixels whose lanes are written out before they are drawn.
const BUFFERED: usize = 128;

/// Segments end where blocks do not, so the lanes of several are written out first, and blocks are
/// then read from those.
pub(super) struct Curves {
    vectors: Vectors,
    /// For each lane, those pixels, and a segment and a block that may reach past them.
    buffer: [[i32; BUFFERED + LONGEST + BLOCK]; MAX_FUSED_LANES],
}

impl Curves {
    #[inline(always)]
    pub fn new(vectors: Vectors) -> Self {
        Self {
            vectors,
            buffer: [[0; _]; _],
        }
    }

    /// Draws the `count` pixels of a span that `perspective` has started.
    #[inline(always)]
    pub fn draw<T: Target, F: FusedStage, const BLENDS: bool>(
        &mut self,
        (mut pixels, mut block): (Span<'_, T>, Block<'_>),
        (shader, kernel): (&F::Shader, Plain<BLENDS>),
        (perspective, lanes): (&mut Perspective, &mut [Lane]),
        count: usize,
    ) {
        let (mut left, mut ready) = (count, 0);
        loop {
            while left > 0 && ready < BUFFERED {
                let length = perspective.advance(lanes, left);
                self.write_segment::<LanesOf<F>>(lanes, ready..ready + length);
                (left, ready) = (left - length, ready + length);
            }
            let mut part = invariant!(pixels.take(pixels.len().min(BUFFERED)));
            if pixels.len() == 0 {
                self.pad::<LanesOf<F>>(ready);
            }
            for start in (0..part.len() / BLOCK).map(|index| index * BLOCK) {
                block.draw::<T, F, BLENDS>(
                    invariant!(part.part(start..start + BLOCK)),
                    shader,
                    kernel,
                    #[inline(always)]
                    |lane| from_fn(|i| self.buffer[lane][start + i]),
                );
            }
            if pixels.len() == 0 {
                return;
            }
            for lane in &mut self.buffer[..LanesOf::<F>::COUNT] {
                lane.copy_within(BUFFERED..BUFFERED + LONGEST, 0);
            }
            ready -= BUFFERED;
        }
    }

    /// Writes a segment's values to `pixels`, and to the rest of their last block.
    #[inline(always)]
    fn write_segment<L: Lanes>(&mut self, lanes: &[Lane], pixels: Range<usize>) {
        let (vectors, offsets) = (self.vectors, self.vectors.offsets());
        let bends = (offsets - vectors.splat(GROUP as i32)).max(vectors.splat(0));
        // Each lane's values, their gain to the next block, and what that gains in turn.
        let mut sums = [[vectors.splat(0); 3]; MAX_FUSED_LANES];
        unrolled!(L::COUNT, lane => {
            let Lane { value, step, bend, .. } = lanes[lane];
            let (step, bend) = (vectors.splat(fraction(step)), vectors.splat(fraction(bend)));
            let values = vectors.splat(fraction(value)) + offsets * step + bends * bend;
            // From pixel n to n + 8, a lane gains 8 steps and 2n + 4 bends.
            let gains = (step << 3) + bend * ((offsets << 1) + vectors.splat(4));
            sums[lane] = [values, gains, bend << 4];
        });
        let mut start = pixels.start;
        while start < pixels.end.min(BUFFERED + LONGEST) {
            unrolled!(L::COUNT, lane => {
                let [values, gains, growth] = sums[lane];
                self.buffer[lane][start..start + BLOCK].copy_from_slice(values.as_slice());
                sums[lane] = [values + gains, gains + growth, growth];
            });
            start += BLOCK;
        }
    }

    /// Fills up the last block of `count` buffered pixels with copies of its first.
    #[inline(always)]
    fn pad<L: Lanes>(&mut self, count: usize) {
        let (vectors, start) = (
            self.vectors,
            count.wrapping_sub(1) % BUFFERED / BLOCK * BLOCK,
        );
        let is_inside = (vectors.offsets()).simd_lt(vectors.splat((count - start) as i32));
        unrolled!(L::COUNT, lane => {
            let block = &mut self.buffer[lane][start..start + BLOCK];
            let padded = is_inside.select(i32x8::from_slice(vectors.0, block), vectors.splat(block[0]));
            block.copy_from_slice(padded.as_slice());
        });
    }
}
