//! Reports what the general path does to each sample, for a frame debugger.

use serigraph_core::Coverage;

use super::merge::Fragments;
use crate::fill::trace::{Outcome, Snapshot};
use crate::fill::{Collector, Filler};
use crate::pattern::SAMPLES;
use crate::{Fragment, Target};

impl<T: Target> Filler<'_, T> {
    /// Merges fragments that had the samples `covered` before they were shaded.
    pub(super) fn merge_traced(
        &mut self,
        fragments: &Fragments<T::Color>,
        covered: Coverage,
        has_sources: bool,
        collector: &dyn Collector<T>,
    ) -> Option<()> {
        let Fragment { x, y, z, face } = fragments.first;
        let start = self.index(fragments.first);
        let samples = start * SAMPLES..(start + fragments.count) * SAMPLES;
        let mut span = self.pixels.part(samples)?;
        let before = Snapshot::of(&span);
        let [alive, passed] = self.pipeline.merge(&mut span, fragments);
        let outcome = Outcome {
            first_pixel: [x, y],
            face,
            covered,
            shaded: fragments.alive,
            alive,
            passed,
            before,
            after: Snapshot::of(&span),
        };
        let fragment = |index: usize| {
            let (pixel, sample) = (index / SAMPLES, index % SAMPLES);
            let center = z.wrapping_add(fragments.z_step.wrapping_mul(pixel as i32));
            (
                has_sources.then_some(fragments.sources[pixel]),
                center.wrapping_add(fragments.z_offsets[sample]),
            )
        };
        outcome.report(self.pipeline, fragment, &mut |event| collector.event(event));
        Some(())
    }
}
