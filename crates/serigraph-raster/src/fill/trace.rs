//! Reports what the general path does to each fragment, for a frame debugger.

use serigraph_blend::Source;
use serigraph_core::{Coverage, Face};
use serigraph_depth::DepthValue;

use super::collect::RunShader;
use super::{Pipeline, Untested};
use crate::Target;
use crate::canvas::Span;
use crate::setup::depth_of;

/// Where a fragment's way through the pipeline ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// Discarded by the shader, by the cutoff or by alpha to coverage.
    CutOut,
    /// It failed the stencil test.
    FailedStencil,
    /// It passed that, and failed the depth test.
    FailedDepth,
    /// It passed every test, and made whichever writes its state allows.
    Written,
}

/// What the buffers hold at one sample. One that the target lacks reads as cleared.
#[derive(Clone, Copy)]
pub struct Stored<C, D> {
    /// The colour.
    pub color: C,
    /// The depth.
    pub depth: D,
    /// The stencil value.
    pub stencil: u8,
}

/// What became of one fragment at one sample.
pub struct Event<T: Target> {
    /// The pixel's column and row.
    pub pixel: [i32; 2],
    /// Which of its samples.
    pub sample: usize,
    /// The side of the triangle.
    pub face: Face,
    /// Where it ended.
    pub fate: Fate,
    /// The shader's result, unless that discarded it or did not run.
    pub source: Option<Source<T::Color>>,
    /// With the pass's `Offset`.
    pub depth: T::Depth,
    /// What it found.
    pub before: Stored<T::Storage, T::Depth>,
    /// What it left.
    pub after: Stored<T::Storage, T::Depth>,
}

/// A copy of up to 32 samples.
#[derive(Clone, Copy)]
pub(super) struct Snapshot<C, D> {
    color: [C; Coverage::RUN],
    depth: [D; Coverage::RUN],
    stencil: [u8; Coverage::RUN],
    length: usize,
}

impl<C: bytemuck::Pod, D: DepthValue> Snapshot<C, D> {
    pub fn of<T: Target<Storage = C, Depth = D>>(span: &Span<'_, T>) -> Self {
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
pub(super) struct Outcome<T: Target> {
    pub first_pixel: [i32; 2],
    pub face: Face,
    pub covered: Coverage,
    /// Those that the shader did not discard.
    pub shaded: Coverage,
    /// Those that reached the tests.
    pub alive: Coverage,
    pub passed: Coverage,
    pub before: Snapshot<T::Storage, T::Depth>,
    pub after: Snapshot<T::Storage, T::Depth>,
}

impl<T: Target> Outcome<T> {
    /// `fragment` gives a sample's source, and its place on the depth plane.
    pub fn report(
        &self,
        pipeline: &Pipeline<T>,
        fragment: impl Fn(usize) -> (Option<Source<T::Color>>, i32),
        report: &mut dyn FnMut(Event<T>),
    ) {
        let [x, y] = self.first_pixel;
        for index in (0..self.before.length).filter(|&index| self.covered.contains(index)) {
            let (before, (source, z)) = (self.before.at(index), fragment(index));
            let fate = if !self.alive.contains(index) {
                Fate::CutOut
            } else if self.passed.contains(index) {
                Fate::Written
            } else if pipeline.stencil(self.face).passes(before.stencil) {
                Fate::FailedDepth
            } else {
                Fate::FailedStencil
            };
            let unbiased = depth_of::<T::Depth>(z).to_depth32();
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

/// A shader's results for up to 32 pixels, and which it did not discard.
struct Replayed<C>([Source<C>; Coverage::RUN], Coverage);

impl<C: Copy> RunShader<C> for Replayed<C> {
    fn shade(&self, _: usize, sources: &mut [Source<C>]) -> Coverage {
        sources.iter_mut().zip(self.0).for_each(|(a, b)| *a = b);
        self.1
    }
}

/// Whoever was to take a run.
pub type Taker<'a, T> = &'a dyn Fn(Untested<'_, '_, T>);

impl<T: Target> Untested<'_, '_, T> {
    /// Draws the run, and reports each fragment. With a `taker`, the reports are of a trial on a
    /// copy of the buffers, and the run goes to the taker untouched.
    pub fn trace(mut self, taker: Option<Taker<'_, T>>, report: &mut dyn FnMut(Event<T>)) {
        let mut first = 0;
        while let count @ 1.. = self.span.len().min(Coverage::RUN)
            && let Some(mut part) = self.span.take(count)
        {
            let (at, z_step, covered) = (self.at, self.z_step, Coverage::first(count));
            let (stencil, before) = (*self.pipeline.stencil(at.face), Snapshot::of(&part));
            let (general, mut trial) = (&mut self.pipeline.general, before);
            let shaded = covered & self.shader.shade(first, &mut general.sources[..count]);
            let (alive, sources) = (shaded & general.above_cutoff(count), general.sources);
            let span = match taker {
                Some(_) => Some(trial.span()),
                None => part.part(0..count),
            };
            let Some(mut span) = span else { return };
            let passed = general.test(&mut span, [at.z, z_step], &stencil, alive);
            if general.writes_color && taker.is_none() {
                general.blend(span.color, passed);
            }
            let z_at = |index: usize| at.z.wrapping_add(z_step.wrapping_mul(index as i32));
            let outcome = Outcome {
                first_pixel: [at.x, at.y],
                face: at.face,
                covered,
                shaded,
                alive,
                passed,
                before,
                after: Snapshot::of(&span),
            };
            let fragment = |index: usize| (Some(sources[index]), z_at(index));
            outcome.report(self.pipeline, fragment, report);
            if let Some(taker) = taker {
                taker(Untested {
                    span: &mut part,
                    at,
                    z_step,
                    may_discard: self.may_discard,
                    shader: &Replayed(sources, shaded),
                    pipeline: self.pipeline,
                });
            }
            self.at.advance(count, z_step);
            first += count;
        }
    }
}
