//! The opaque and faded loops, eight pixels at a time, for desktops.
//!
//! Depth and lanes are interpolated in vector registers. The shader and the units are the same
//! per-pixel functions as everywhere else, called without branches over fixed arrays, which the
//! compiler turns into vector code for the instruction set that was detected.

use core::array::from_fn;
use core::ops::Range;

use fearless_simd::{Level, i32x8, prelude::*};
use serigraph_blend::Source;

use super::brush::Brush;
use super::kernel::Plain;
use super::large::{Outline, Walk};
use super::run::Cursor;
use super::{Filler, FragmentStage, LanesOf};
use crate::canvas::Span;
use crate::lanes::{Lanes, MAX_LANES, each_lane};
use crate::setup::depth_of;
use crate::setup::perspective::{Curve, GROUP, Knot, LONGEST, Perspective};
use crate::setup::record::Interpolation;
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

/// Pixels whose lanes are written out before they are drawn.
const STAGED: usize = 128;

/// For each lane, those pixels, and a segment and a block that may reach past them.
pub(super) type Staged = [[i32; STAGED + LONGEST + BLOCK]; MAX_LANES];

/// Eight pixels' worth of one lane.
type Vector = i32x8<Instructions>;

/// [`Vectors::line`], if the CPU has them and the run does not bend.
#[inline(always)]
pub(super) fn run<T: Target, F: FragmentStage, const FADED: bool>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    cursor: &Cursor<LanesOf<F>>,
    count: usize,
) -> Option<()> {
    let is_straight = (0..LanesOf::<F>::COUNT).all(|lane| cursor.curve.bend.get(lane) == 0);
    let vectors = filler.pipeline.vectors.filter(|_| is_straight)?;
    vectors.enable(
        #[inline(always)]
        || vectors.line::<T, F, FADED>(filler, shader, cursor, count),
    )
}

/// Draws a large triangle, with its rows, divisions and pixels in one function.
#[inline(always)]
pub(super) fn triangle<T: Target, F: FragmentStage, const FADED: bool>(
    vectors: Vectors,
    filler: &mut Filler<'_, T>,
    (shader, brush): (&F::Shader, &dyn Brush<T, LanesOf<F>>),
    (&outline, walk): (&Outline, &mut Walk<LanesOf<F>>),
) {
    vectors.enable(
        #[inline(always)]
        || {
            walk.each_span(
                outline,
                filler,
                #[inline(always)]
                |walk, filler, length| {
                    let Fragment { x, y, .. } = walk.cursor.at;
                    let (z, z_step) = (walk.depth.at(x, y), walk.depth.right);
                    let face = walk.cursor.at.face;
                    let drawn = match &walk.lanes {
                        Interpolation::Affine(plane) => {
                            let (value, step) = ((z, plane.at(x, y)), (z_step, plane.right));
                            let cursor = Cursor::straight([x, y], face, value, step);
                            vectors.line::<T, F, FADED>(filler, shader, &cursor, length)
                        }
                        Interpolation::Perspective(lanes) => {
                            let first = (
                                Fragment {
                                    x,
                                    y,
                                    z: z[0],
                                    face,
                                },
                                z_step[0],
                            );
                            vectors.curves::<T, F, FADED>(filler, shader, first, lanes, length)
                        }
                    };
                    if drawn.is_none() {
                        walk.span(filler, length, &brush);
                    }
                },
            );
        },
    );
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

    #[inline(always)]
    fn splat(self, value: i32) -> Vector {
        i32x8::splat(self.0, value)
    }

    #[inline(always)]
    fn offsets(self) -> Vector {
        i32x8::from_slice(self.0, &[0, 1, 2, 3, 4, 5, 6, 7])
    }

    /// The whole blocks that hold `count` pixels. The last writes back what it read of the pixels
    /// after them, so at the very end of a band there is no room, and nothing may be drawn.
    #[inline(always)]
    fn blocks<'a, T: Target>(
        pixels: &'a mut Span<'_, T>,
        start: usize,
        count: usize,
    ) -> Option<Span<'a, T>> {
        pixels.part(start..start.wrapping_add(count.next_multiple_of(BLOCK)))
    }

    /// Draws `count` pixels whose lanes follow a straight line.
    #[inline(always)]
    pub fn line<T: Target, F: FragmentStage, const FADED: bool>(
        self,
        filler: &mut Filler<'_, T>,
        shader: &F::Shader,
        cursor: &Cursor<LanesOf<F>>,
        count: usize,
    ) -> Option<()> {
        let kernel = Plain::<FADED>(filler.pipeline.nearer());
        let start = filler.index(cursor.at);
        let mut rest = Self::blocks(&mut filler.pixels, start, count)?;
        let mut pixels = Pixels::new(self, cursor.at, cursor.z_step, count);
        let Curve { value, step, .. } = cursor.curve;
        while let Some(block) = rest.take(BLOCK) {
            let offsets = pixels.offsets.min(pixels.last);
            pixels.draw::<T, F, FADED>(
                block,
                (shader, kernel),
                #[inline(always)]
                |lane| (offsets * self.splat(step.get(lane)) + self.splat(value.get(lane))).into(),
            );
        }
        Some(())
    }

    /// Draws `count` pixels with perspective. Segments end where blocks do not, so the lanes of
    /// several are written out first, and blocks are then read from those.
    #[inline(always)]
    fn curves<T: Target, F: FragmentStage, const FADED: bool>(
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

/// The next block of a run.
struct Pixels {
    first: Fragment,
    /// From the run's first pixel to each of the block's, and to the run's last.
    offsets: Vector,
    last: Vector,
    z: Vector,
    z_gain: Vector,
}

impl Pixels {
    #[inline(always)]
    fn new(vectors: Vectors, first: Fragment, z_step: i32, count: usize) -> Self {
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
    fn draw<T: Target, F: FragmentStage, const FADED: bool>(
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
