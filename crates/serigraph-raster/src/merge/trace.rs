//! Reports what the general path does to each fragment, for a frame debugger.

use serigraph_blend::Source;
use serigraph_core::{Coverage, Face, invariant};
use serigraph_depth::{DepthValue, PlaneDepth};

use super::event::{Event, Fate, Stored};
use super::pipeline::Pipeline;
use super::samples::Fragments;
use super::untested::Untested;
use crate::canvas::Span;
use crate::interpolate::run::Run;
use crate::pattern::SAMPLES;
use crate::shade::run_shader::RunShader;
use crate::target::Target;

/// A copy of up to 32 samples.
#[derive(Clone, Copy)]
struct Snapshot<C, D> {
    color: [C; Coverage::RUN],
    depth: [D; Coverage::RUN],
    stencil: [u8; Coverage::RUN],
    length: usize,
}

impl<C: bytemuck::Pod, D: DepthValue> Snapshot<C, D> {
    fn of<T: Target<Storage = C, Depth = D>>(span: &Span<'_, T>) -> Self {
        fn padded<E: Copy>(values: &[E], padding: E) -> [E; Coverage::RUN] {
            core::array::from_fn(|index| values.get(index).copied().unwrap_or(padding))
        }
        Self {
            color: padded(span.color, C::zeroed()),
            depth: padded(span.depth, D::FAR),
            stencil: padded(span.stencil, 0),
            length: span.len().min(Coverage::RUN),
        }
    }

    fn span<T: Target<Storage = C, Depth = D>>(&mut self) -> Span<'_, T> {
        let length = |is_present: bool| if is_present { self.length } else { 0 };
        Span {
            color: &mut self.color[..self.length],
            depth: &mut self.depth[..length(T::HAS_DEPTH)],
            stencil: &mut self.stencil[..length(T::HAS_STENCIL)],
        }
    }

    fn at(&self, index: usize) -> Stored<C, D> {
        Stored {
            color: self.color[index],
            depth: self.depth[index],
            stencil: self.stencil[index],
        }
    }
}

/// Up to 32 samples of one row that have been through the general path. Each mask lies within the
/// one before.
struct Outcome<T: Target> {
    first_pixel: [i32; 2],
    face: Face,
    covered: Coverage,
    /// Those that the shader did not discard.
    shaded: Coverage,
    /// Those that reached the tests.
    alive: Coverage,
    passed: Coverage,
    before: Snapshot<T::Storage, T::Depth>,
    after: Snapshot<T::Storage, T::Depth>,
}

impl<T: Target> Outcome<T> {
    /// `fragment` gives a sample's source, and its place on the depth plane.
    fn report(
        &self,
        pipeline: &Pipeline<T>,
        fragment: impl Fn(usize) -> (Option<Source<T::Color>>, PlaneDepth),
        report: &mut dyn FnMut(Event<T>),
    ) {
        let [x, y] = self.first_pixel;
        for index in (0..self.before.length).filter(|&index| self.covered.contains(index)) {
            let (before, (source, depth)) = (self.before.at(index), fragment(index));
            let fate = if !self.alive.contains(index) {
                Fate::CutOut
            } else if self.passed.contains(index) {
                Fate::Written
            } else if pipeline.stencil(self.face).passes(before.stencil) {
                Fate::FailedDepth
            } else {
                Fate::FailedStencil
            };
            let unbiased = depth.stored::<T::Depth>().to_depth32();
            report(Event {
                pixel: [x + (index / T::SAMPLES) as i32, y],
                sample: index % T::SAMPLES,
                face: self.face,
                fate,
                source: source.filter(|_| self.shaded.contains(index)),
                depth: T::Depth::from_depth32(pipeline.general.bias.apply(unbiased)),
                before,
                after: self.after.at(index),
            });
        }
    }
}

/// A shader's results for up to 32 pixels from column `x`.
struct Recorded<C> {
    x: i32,
    sources: [Source<C>; Coverage::RUN],
    kept: Coverage,
}

impl<T: Target> RunShader<T> for Recorded<T::Color> {
    fn shade(&self, run: &Run<'_>, colors: &mut [Source<T::Color>]) -> Coverage {
        let first = (run.x - self.x) as usize;
        let sources = self.sources.get(first..first + colors.len());
        colors.copy_from_slice(invariant!(sources, Coverage::NONE));
        Coverage::from_bits(self.kept.to_bits().wrapping_shr(first as u32))
    }
}

/// Takes pixels in place of the canvas, as a [`Collector`](super::collector::Collector) does.
pub type Sink<'a, T> = &'a dyn Fn(Untested<'_, '_, T>);

impl<T: Target> Untested<'_, '_, T> {
    /// Draws the pixels, and reports each fragment. With a `sink`, the reports are of a trial on a
    /// copy of the buffers, and the pixels go to the sink untouched.
    pub fn trace(mut self, sink: Option<Sink<'_, T>>, report: &mut dyn FnMut(Event<T>)) {
        while let count @ 1.. = self.span.len().min(Coverage::RUN) {
            let mut part = invariant!(self.span.take(count));
            let (x, pipeline, run) = (self.x, &mut *self.pipeline, &mut *self.run);
            let (covered, depths) = (Coverage::first(count), run.depths(x));
            let shaded = covered & (self.shader).shade_from(run, x, &mut pipeline.sources[..count]);
            let (alive, sources) = (shaded & pipeline.above_cutoff(count), pipeline.sources);

            let before = Snapshot::of(&part);
            let mut trial = before;
            let mut span = match sink {
                Some(_) => trial.span(),
                None => invariant!(part.part(0..count)),
            };
            let passed = pipeline.test(&mut span, depths, run.face, alive);
            if pipeline.writes_color && sink.is_none() {
                pipeline.write(span.color, passed);
            }
            let outcome = Outcome {
                first_pixel: [x, run.y],
                face: run.face,
                covered,
                shaded,
                alive,
                passed,
                before,
                after: Snapshot::of(&span),
            };
            let fragment = |index: usize| (Some(sources[index]), depths.at(index));
            outcome.report(pipeline, fragment, report);
            if let Some(sink) = sink {
                sink(Untested {
                    x,
                    span: part,
                    run,
                    shader: &Recorded {
                        x,
                        sources,
                        kept: shaded,
                    },
                    pipeline,
                });
            }
            self.x += count as i32;
        }
    }
}

impl<T: Target> Pipeline<T> {
    /// Merges the samples of some pixels, and reports each of those that the triangle `covered`.
    pub(crate) fn trace_samples(
        &mut self,
        samples: &mut Span<'_, T>,
        fragments: &Fragments<T::Color>,
        (first_pixel, covered): ([i32; 2], Coverage),
        report: &mut dyn FnMut(Event<T>),
    ) {
        let before = Snapshot::of(samples);
        let [alive, passed] = self.merge_general(samples, fragments);
        let outcome = Outcome {
            first_pixel,
            face: fragments.face,
            covered,
            shaded: fragments.alive,
            alive,
            passed,
            before,
            after: Snapshot::of(samples),
        };
        let fragment = |index: usize| {
            let (pixel, sample) = (index / SAMPLES, index % SAMPLES);
            (
                self.reads_sources().then_some(fragments.sources[pixel]),
                (fragments.depths.at(pixel)).plus(fragments.depth_offsets[sample]),
            )
        };
        outcome.report(self, fragment, report);
    }
}
