//! Runs the units on the samples of shaded pixels.
//!
//! Nothing here depends on the shader, so a firmware holds it once.

use serigraph_blend::Source;
use serigraph_core::{Color, Coverage, Face};

use super::Pixels;
use super::outline::RUN;
use crate::canvas::Span;
use crate::fill::kernel::{Kernel, LastPass, Nearer, Plain, Stenciled};
use crate::fill::{Filler, Pipeline, Route};
use crate::machine::rolled;
use crate::pattern::{SAMPLES, alpha_mask};
use crate::{Fragment, Shaded, Target};

/// Up to [`RUN`] pixels of one row, shaded.
pub(super) struct Fragments<C> {
    pub sources: [Source<C>; RUN],
    pub count: usize,
    /// The samples that are covered and were not discarded.
    pub alive: Coverage,
    /// The centre of the first pixel.
    pub first: Fragment,
    pub z_step: i32,
    /// From a pixel's centre to each sample.
    pub z_offsets: [i32; SAMPLES],
}

/// A shader's result that is already in the target's format.
#[derive(Clone, Copy)]
struct Converted<C>(Source<C>);

impl<S: Color> Shaded for Converted<S> {
    #[inline(always)]
    fn source<C: Color>(self) -> Option<Source<C>> {
        let color = match C::HAS_ALPHA {
            true => C::from_rgba(self.0.color().to_rgba()),
            false => C::from_rgb565(self.0.color().to_rgb565()),
        };
        Some(Source::new(color, self.0.alpha()))
    }
}

impl<T: Target> Filler<'_, T> {
    #[inline(never)]
    pub(super) fn merge(&mut self, fragments: &Fragments<T::Color>) -> Option<()> {
        let Fragment { x, y, face, .. } = fragments.first;
        let start = self.row_start(y).wrapping_add(x as usize);
        let [start, end] = [start, start + fragments.count].map(|pixel| pixel * SAMPLES);
        let (samples, pipeline) = (&mut self.pixels.part(start..end)?, &mut *self.pipeline);
        let nearer = Nearer {
            or_equal: pipeline.or_equal,
        };
        match pipeline.route {
            Route::Opaque => fragments.fused(samples, Plain::<false>(nearer)),
            Route::Faded => fragments.fused(samples, Plain::<true>(nearer)),
            Route::Stenciled if T::HAS_STENCIL => fragments.fused(
                samples,
                Stenciled(nearer, pipeline.stencil(face), &LastPass::none()),
            ),
            _ => {
                pipeline.merge(samples, fragments);
                Some(())
            }
        }
    }
}

impl<C: Color> Fragments<C> {
    #[inline(never)]
    fn fused<T: Target>(&self, samples: &mut Span<'_, T>, kernel: impl Kernel) -> Option<()> {
        let mut pixels = Pixels::of(samples);
        let sources = self.sources.get(..self.count)?;
        let mut pixels = pixels.part(0..sources.len())?;
        let (mut alive, mut z) = (self.alive.to_bits(), self.first.z);
        for (index, &source) in sources.iter().enumerate() {
            let covers = |sample: usize| alive & 1 << sample != 0;
            let depths = (z, &self.z_offsets);
            pixels.draw(index, covers, depths, Converted(source), kernel);
            alive >>= SAMPLES;
            z = z.wrapping_add(self.z_step);
            rolled();
        }
        Some(())
    }
}

impl<T: Target> Pipeline<T> {
    /// Whether the shader's colour or alpha makes any difference.
    #[inline(always)]
    pub(super) fn reads_sources(&self) -> bool {
        self.route != Route::General || self.general.writes_color || self.general.cutoff > 0
    }

    /// The general path, with samples in place of pixels. Returns those that were tested, and those
    /// that passed.
    #[inline(never)]
    pub(super) fn merge(
        &mut self,
        samples: &mut Span<'_, T>,
        fragments: &Fragments<T::Color>,
    ) -> [Coverage; 2] {
        let (general, mut kept) = (&mut self.general, 0);
        let slots = general.sources.as_chunks_mut().0.iter_mut();
        for (slots, &source) in slots.zip(&fragments.sources).take(fragments.count).rev() {
            *slots = [source; SAMPLES];
            kept <<= SAMPLES;
            kept |= match source.alpha() {
                alpha if alpha < general.cutoff => 0,
                alpha if self.route == Route::AlphaToMask => alpha_mask(alpha),
                _ => 0xf,
            };
            rolled();
        }
        let (mut center, mut sample) = (fragments.first.z, 0);
        let next_z = || {
            let z = center.wrapping_add(fragments.z_offsets[sample % SAMPLES]);
            sample += 1;
            if sample % SAMPLES == 0 {
                center = center.wrapping_add(fragments.z_step);
            }
            z
        };
        let stencil = &self.stencil[usize::from(fragments.first.face == Face::Back)];
        let alive = fragments.alive & Coverage::from_bits(kept);
        let passed = general.test_depths(samples, next_z, stencil, alive);
        if general.writes_color && !passed.is_empty() {
            general.blend(samples.color, passed);
        }
        [alive, passed]
    }
}
