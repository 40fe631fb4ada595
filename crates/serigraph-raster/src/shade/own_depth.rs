//! Draws with a shader that gives each pixel its own depth.
//!
//! It takes the pixels as a [`Collector`], and sends them on one at a time with a level depth plane.
//! Other passes therefore hold none of this code.

use core::cell::Cell;
use core::marker::PhantomData;
use core::slice;

use serigraph_blend::Source;
use serigraph_core::{Coverage, invariant};
use serigraph_depth::{Depth32, PlaneDepth};

use super::fragment::{Fragment, Shaded};
use super::run_shader::RunShader;
use super::stage::FragmentStage;
use crate::batch::Batch;
use crate::interpolate::run::Run;
use crate::layout::Layout;
use crate::merge::collector::Collector;
use crate::merge::untested::Untested;
use crate::setup::plane::Plane;
use crate::target::Target;

/// The stage `F`, which also leaves each pixel's depth in a cell.
pub(crate) struct Recording<'a, F>(PhantomData<&'a F>);

impl<'a, F: FragmentStage> FragmentStage for Recording<'a, F> {
    type Shader = F::Shader;
    type Uniforms = (&'a F::Uniforms, &'a Cell<Depth32>);
    type Varying = F::Varying;
    type Output = F::Output;
    const IS_SMALL: bool = false;

    fn fragment(
        shader: &F::Shader,
        (uniforms, depth): &Self::Uniforms,
        varying: F::Varying,
        at: Fragment,
    ) -> F::Output {
        let shaded = F::fragment(shader, uniforms, varying, at);
        depth.set(shaded.depth().unwrap_or(at.depth()));
        shaded
    }
}

pub(crate) struct OwnDepth<'a, T: Target> {
    /// Of the pixel that was shaded last, in the camera's range.
    pub depth: &'a Cell<Depth32>,
    /// The pass's own collector.
    pub next: Option<&'a dyn Collector<T>>,
}

impl<T: Target> Collector<T> for OwnDepth<'_, T> {
    fn batch(&self, _: &Batch<'_>, _: Layout) -> bool {
        true
    }

    fn pixels(&self, mut pixels: Untested<'_, '_, T>) {
        let plane = pixels.run.depth;
        while let Some(span) = pixels.span.take(1) {
            let mut source = Source::TRANSPARENT;
            let kept =
                (pixels.shader).shade_from(pixels.run, pixels.x, slice::from_mut(&mut source));
            let origin =
                PlaneDepth::new(pixels.run.depth_map.to_stored(self.depth.get())).to_bits() as i32;
            pixels.run.depth = Plane {
                origin,
                ..Plane::ZERO
            };
            let mut pixel = Untested {
                x: pixels.x,
                span,
                run: pixels.run,
                shader: &Known::<T>(source, kept),
                pipeline: pixels.pipeline,
            };
            match self.next {
                Some(next) => next.pixels(pixel),
                None => pixel.draw(),
            }
            (pixels.run.depth, pixels.x) = (plane, pixels.x + 1);
        }
    }

    fn shaded_depth(&self) -> Option<Depth32> {
        Some(self.depth.get())
    }

    #[cfg(feature = "trace")]
    fn event(&self, event: crate::merge::event::Event<T>) {
        if let Some(next) = self.next {
            next.event(event);
        }
    }
}

/// One pixel that is already shaded.
struct Known<T: Target>(Source<T::Color>, Coverage);

impl<T: Target> RunShader<T> for Known<T> {
    fn shade(&self, _: &Run<'_>, colors: &mut [Source<T::Color>]) -> Coverage {
        *invariant!(colors.first_mut(), Coverage::NONE) = self.0;
        self.1
    }
}
