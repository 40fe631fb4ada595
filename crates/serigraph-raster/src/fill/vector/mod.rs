//! The opaque and faded loops, eight pixels at a time, for desktops. The instruction set is
//! detected at run time.

mod block;
mod curves;

use fearless_simd::{Level, i32x8, prelude::*};

use self::block::Pixels;
pub(super) use self::curves::Staged;
use super::brush::Brush;
use super::kernel::Plain;
use super::large::{Outline, Walk};
use super::run::Cursor;
use super::{Filler, FragmentStage, LanesOf};
use crate::canvas::Span;
use crate::lanes::Lanes;
use crate::setup::perspective::{Curve, GROUP};
use crate::setup::record::Interpolation;
use crate::{Fragment, Target};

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
}
