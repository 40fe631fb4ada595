//! Fills triangles on a multisampled target: coverage, depth and stencil for each sample, and one
//! call of the shader for each pixel.
//!
//! A pixel's samples are adjacent in every buffer, so the units see eight pixels as an ordinary
//! run of 32, and the fused loops' kernels serve unchanged.

mod large;
mod merge;
mod outline;
mod run;
mod small;
#[cfg(feature = "trace")]
mod trace;

use core::ops::Range;

pub(super) use self::small::fill;
use super::kernel::Kernel;
use crate::canvas::{Rows, Span};
use crate::lanes::{Lanes, each_lane};
use crate::pattern::{Eighths, POSITIONS, REACH, SAMPLES};
use crate::setup::Plane;
use crate::viewport::first_pixel;
use crate::{Shaded, Target};

/// The rows of pixels that have a sample from `top` to `bottom`, which are in sub-pixels.
#[inline(always)]
fn rows_between(top: i32, bottom: i32) -> Rows {
    Rows {
        top: first_pixel(top - REACH),
        end: first_pixel(bottom + REACH),
    }
}

/// How values change within a pixel. A plane's slopes cannot be divided to give this, since a
/// sliver's have wrapped.
#[derive(Clone, Copy)]
struct Slopes<L> {
    /// For an eighth of a pixel.
    right: L,
    down: L,
}

impl<L: Lanes> Slopes<L> {
    #[inline(always)]
    fn of(in_eighths: Plane<L>) -> Self {
        Self {
            right: in_eighths.right,
            down: in_eighths.down,
        }
    }

    /// The change from a pixel's centre to `point`.
    #[inline(always)]
    fn to(&self, [x, y]: Eighths) -> L {
        self.right.times(x.into()).plus(self.down.times(y.into()))
    }
}

impl<L: Lanes> Slopes<([i32; 1], L)> {
    /// The change in depth from a pixel's centre to each sample.
    #[inline(always)]
    fn depth_offsets(&self) -> [i32; SAMPLES] {
        let ([a, b, c, d], to) = (POSITIONS, |point| self.to(point).0[0]);
        [to(a), to(b), to(c), to(d)]
    }
}

/// A stretch of pixels, each with its samples. Buffers that the target lacks are empty.
struct Pixels<'a, T: Target> {
    color: &'a mut [[T::Storage; SAMPLES]],
    depth: &'a mut [[T::Depth; SAMPLES]],
    stencil: &'a mut [[u8; SAMPLES]],
}

impl<'a, T: Target> Pixels<'a, T> {
    #[inline(always)]
    fn of(samples: &'a mut Span<'_, T>) -> Self {
        Self {
            color: samples.color.as_chunks_mut().0,
            depth: samples.depth.as_chunks_mut().0,
            stencil: samples.stencil.as_chunks_mut().0,
        }
    }

    #[inline(always)]
    fn part(&mut self, range: Range<usize>) -> Option<Pixels<'_, T>> {
        Some(Pixels {
            color: self.color.get_mut(range.clone())?,
            depth: match T::HAS_DEPTH {
                true => self.depth.get_mut(range.clone())?,
                false => &mut [],
            },
            stencil: match T::HAS_STENCIL {
                true => self.stencil.get_mut(range)?,
                false => &mut [],
            },
        })
    }

    /// Runs `kernel` on the covered samples of pixel `index`, whose centre has depth `z`.
    #[inline(always)]
    fn draw(
        &mut self,
        index: usize,
        covers: impl Fn(usize) -> bool,
        (z, offsets): (i32, &[i32; SAMPLES]),
        shaded: impl Shaded,
        kernel: impl Kernel,
    ) -> Option<()> {
        let mut samples = Span::<T> {
            color: self.color.get_mut(index)?,
            depth: match T::HAS_DEPTH {
                true => self.depth.get_mut(index)?,
                false => &mut [],
            },
            stencil: match T::HAS_STENCIL {
                true => self.stencil.get_mut(index)?,
                false => &mut [],
            },
        };
        each_lane!([i32; SAMPLES], sample => if covers(sample) {
            kernel.pixel(&mut samples, sample, z.wrapping_add(offsets[sample]), || shaded);
        });
        Some(())
    }
}
