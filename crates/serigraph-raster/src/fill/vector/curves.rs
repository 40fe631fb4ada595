//! A span with perspective, in vectors.

use core::array::from_fn;
use core::ops::Range;

use fearless_simd::{i32x8, prelude::*};

use super::block::Pixels;
use super::{BLOCK, Vectors};
use crate::fill::kernel::Plain;
use crate::fill::{Filler, FragmentStage, LanesOf};
use crate::lanes::{Lanes, MAX_LANES, each_lane};
use crate::setup::perspective::{Curve, GROUP, Knot, LONGEST, Perspective};
use crate::{Fragment, Target};

/// Pixels whose lanes are written out before they are drawn.
const STAGED: usize = 128;

/// For each lane, those pixels, and a segment and a block that may reach past them.
pub(in crate::fill) type Staged = [[i32; STAGED + LONGEST + BLOCK]; MAX_LANES];

impl Vectors {
    /// Draws `count` pixels with perspective. Segments end where blocks do not, so the lanes of
    /// several are written out first, and blocks are then read from those.
    #[inline(always)]
    pub(super) fn curves<T: Target, F: FragmentStage, const FADED: bool>(
        self,
        filler: &mut Filler<'_, T>,
        shader: &F::Shader,
        (at, z_step): (Fragment, i32),
        lanes: &Perspective<LanesOf<F>>,
        count: usize,
    ) -> Option<()> {
        let kernel = Plain::<FADED>(filler.pipeline.nearer());
        let start = filler.index(at);
        let mut rest = Self::blocks(&mut filler.pixels, start, count)?;
        let staged = &mut filler.pipeline.staged;
        let (mut knot, mut curve) = (Knot::ZERO, Curve::ZERO);
        lanes.start(at.x, at.y, &mut knot);
        let mut pixels = Pixels::new(self, at, z_step, count);
        let (mut left, mut ready) = (count, 0);
        loop {
            while left > 0 && ready < STAGED {
                let length = lanes.advance(&mut knot, &mut curve, left);
                self.stage(&curve, ready..ready + length, staged);
                (left, ready) = (left - length, ready + length);
            }
            let mut part = rest.take(rest.len().min(STAGED))?;
            if rest.len() == 0 {
                self.pad::<LanesOf<F>>(ready, staged);
            }
            let blocks = part.len() / BLOCK;
            for start in (0..blocks).map(|index| index * BLOCK) {
                pixels.draw::<T, F, FADED>(
                    part.part(start..start + BLOCK)?,
                    (shader, kernel),
                    #[inline(always)]
                    |lane| from_fn(|i| staged[lane][start + i]),
                );
            }
            if rest.len() == 0 {
                return Some(());
            }
            for lane in &mut staged[..LanesOf::<F>::COUNT] {
                lane.copy_within(STAGED..STAGED + LONGEST, 0);
            }
            ready -= STAGED;
        }
    }

    /// Writes a curve's values to `pixels`, and to the rest of their last block.
    #[inline(always)]
    fn stage<L: Lanes>(self, curve: &Curve<L>, pixels: Range<usize>, staged: &mut Staged) {
        let offsets = self.offsets();
        let bends = (offsets - self.splat(GROUP as i32)).max(self.splat(0));
        // Each lane's values, their gain to the next block, and what that gains in turn.
        let mut lanes = [[self.splat(0); 3]; MAX_LANES];
        each_lane!(L, lane => {
            let (step, bend) = (self.splat(curve.step.get(lane)), self.splat(curve.bend.get(lane)));
            let values = self.splat(curve.value.get(lane)) + offsets * step + bends * bend;
            // From pixel n to n + 8, a lane gains 8 steps and 2n + 4 bends.
            let gains = (step << 3) + bend * ((offsets << 1) + self.splat(4));
            lanes[lane] = [values, gains, bend << 4];
        });
        let mut start = pixels.start;
        while start < pixels.end.min(STAGED + LONGEST) {
            each_lane!(L, lane => {
                let [values, gains, growth] = lanes[lane];
                staged[lane][start..start + BLOCK].copy_from_slice(values.as_slice());
                lanes[lane] = [values + gains, gains + growth, growth];
            });
            start += BLOCK;
        }
    }

    /// Fills up the last block of `count` staged pixels with copies of its first.
    #[inline(always)]
    fn pad<L: Lanes>(self, count: usize, staged: &mut Staged) {
        let start = count.wrapping_sub(1) % STAGED / BLOCK * BLOCK;
        let is_inside = self.offsets().simd_lt(self.splat((count - start) as i32));
        each_lane!(L, lane => {
            let block = &mut staged[lane][start..start + BLOCK];
            let padded = is_inside.select(i32x8::from_slice(self.0, block), self.splat(block[0]));
            block.copy_from_slice(padded.as_slice());
        });
    }
}
