//! Runs the units on the samples of shaded pixels.
//!
//! A pixel's samples are adjacent in every buffer, so the units see eight pixels as an ordinary
//! run of 32, and the kernels serve unchanged.

use core::ops::Range;

use serigraph_blend::Source;
use serigraph_core::machine::rolled;
use serigraph_core::{Color, Coverage, Face, invariant};
use serigraph_depth::{DepthLine, PlaneDepth};

use super::kernel::{Kernel, Plain, StencilMemo, Stenciled};
use super::pipeline::Pipeline;
use super::route::Route;
use crate::canvas::Span;
use crate::lanes::unrolled;
use crate::pattern::{PIXELS_IN_RUN, POSITIONS, SAMPLES, alpha_mask};
use crate::setup::plane::Slopes;
use crate::target::Target;

/// Up to [`PIXELS_IN_RUN`] pixels of one row, shaded.
pub(crate) struct Fragments<C> {
    pub sources: [Source<C>; PIXELS_IN_RUN],
    /// The samples that are covered, and that the shader did not discard.
    pub alive: Coverage,
    pub face: Face,
    /// At the pixels' centres.
    pub depths: DepthLine,
    /// From a pixel's centre to each sample.
    pub depth_offsets: [i32; SAMPLES],
}

/// The change in depth from a pixel's centre to each sample.
#[inline(always)]
pub(crate) fn depth_offsets(slopes: Slopes) -> [i32; SAMPLES] {
    let [a, b, c, d] = POSITIONS;
    [slopes.to(a), slopes.to(b), slopes.to(c), slopes.to(d)]
}

impl<T: Target> Pipeline<T> {
    /// Whether the shader makes any difference.
    #[inline(always)]
    pub(crate) fn reads_sources(&self) -> bool {
        self.writes_color || self.discards || self.route == Route::AlphaToMask
    }

    /// Tests and blends the fragments' samples.
    #[inline(never)]
    pub(crate) fn merge_samples(
        &mut self,
        samples: &mut Span<'_, T>,
        fragments: &Fragments<T::Color>,
    ) {
        let (nearer, cutoff) = (self.nearer, self.cutoff);
        match self.route {
            Route::Opaque => fragments.merge(samples, cutoff, Plain::<false>(nearer)),
            Route::Blended => fragments.merge(samples, cutoff, Plain::<true>(nearer)),
            Route::Stenciled if T::HAS_STENCIL => {
                let (stencil, memo) = (self.stencil(fragments.face), &StencilMemo::new());
                fragments.merge(samples, cutoff, Stenciled(nearer, stencil, memo));
            }
            _ => _ = self.merge_general(samples, fragments),
        }
    }

    /// The general path, with samples in place of pixels. Returns those that were tested, and those
    /// that passed.
    #[inline(never)]
    pub(crate) fn merge_general(
        &mut self,
        samples: &mut Span<'_, T>,
        fragments: &Fragments<T::Color>,
    ) -> [Coverage; 2] {
        let (count, mut kept) = (samples.len() / SAMPLES, 0);
        let slots = self.sources.as_chunks_mut().0.iter_mut();
        for (slots, &source) in slots.zip(&fragments.sources).take(count).rev() {
            *slots = [source; SAMPLES];
            kept <<= SAMPLES;
            kept |= match source.alpha() {
                alpha if alpha < self.cutoff => 0,
                alpha if self.route == Route::AlphaToMask => alpha_mask(alpha),
                _ => 0xf,
            };
            rolled();
        }
        let (mut center, mut sample) = (fragments.depths.first, 0);
        let next_depth = || {
            let depth = center.plus(fragments.depth_offsets[sample % SAMPLES]);
            sample += 1;
            if sample % SAMPLES == 0 {
                center = center.plus(fragments.depths.step);
            }
            depth
        };
        let stencil = &self.stencil[usize::from(fragments.face == Face::Back)];
        let alive = fragments.alive & Coverage::from_bits(kept);
        let passed = (self.general).test_depths(samples, next_depth, stencil, alive);
        if self.writes_color && !passed.is_empty() {
            self.general.blend(&self.sources, samples.color, passed);
        }
        [alive, passed]
    }
}

impl<C: Color> Fragments<C> {
    #[inline(never)]
    fn merge<T: Target<Color = C>>(
        &self,
        samples: &mut Span<'_, T>,
        cutoff: u8,
        kernel: impl Kernel,
    ) {
        let mut pixels = SampledPixels::of(samples);
        let sources = invariant!(self.sources.get(..pixels.len()));
        let mut pixels = invariant!(pixels.part(0..sources.len()));
        let (mut alive, mut depth) = (self.alive.to_bits(), self.depths.first);
        for (index, &source) in sources.iter().enumerate() {
            if source.alpha() >= cutoff {
                let covers = |sample: usize| alive & 1 << sample != 0;
                pixels.draw(index, covers, (depth, &self.depth_offsets), source, kernel);
            }
            alive >>= SAMPLES;
            depth = depth.plus(self.depths.step);
            rolled();
        }
    }
}

/// Adjacent pixels, each with its samples. Buffers that the target lacks are empty.
pub(crate) struct SampledPixels<'a, T: Target> {
    color: &'a mut [[T::Storage; SAMPLES]],
    depth: &'a mut [[T::Depth; SAMPLES]],
    stencil: &'a mut [[u8; SAMPLES]],
}

impl<'a, T: Target> SampledPixels<'a, T> {
    #[inline(always)]
    pub fn of(samples: &'a mut Span<'_, T>) -> Self {
        Self {
            color: samples.color.as_chunks_mut().0,
            depth: samples.depth.as_chunks_mut().0,
            stencil: samples.stencil.as_chunks_mut().0,
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.color.len()
    }

    #[inline(always)]
    pub fn part(&mut self, range: Range<usize>) -> Option<SampledPixels<'_, T>> {
        Some(SampledPixels {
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

    /// Runs `kernel` on the covered samples of pixel `index`, given the depth at its centre.
    #[inline(always)]
    pub fn draw(
        &mut self,
        index: usize,
        covers: impl Fn(usize) -> bool,
        (depth, offsets): (PlaneDepth, &[i32; SAMPLES]),
        source: Source<T::Color>,
        kernel: impl Kernel,
    ) {
        let mut samples = Span::<T> {
            color: invariant!(self.color.get_mut(index)),
            depth: match T::HAS_DEPTH {
                true => invariant!(self.depth.get_mut(index)),
                false => &mut [],
            },
            stencil: match T::HAS_STENCIL {
                true => invariant!(self.stencil.get_mut(index)),
                false => &mut [],
            },
        };
        unrolled!(SAMPLES, sample => if covers(sample) {
            kernel.draw(&mut samples, sample, depth.plus(offsets[sample]), || source);
        });
    }
}
