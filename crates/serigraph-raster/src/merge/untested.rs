//! Tests, shades and blends pixels 32 at a time, with a mask of those that are still alive.

use serigraph_core::{Coverage, invariant};

use super::pipeline::Pipeline;
use crate::canvas::Span;
use crate::interpolate::run::Run;
use crate::shade::run_shader::RunShader;
use crate::target::Target;

/// Pixels of one segment of a span, before they are shaded or tested.
pub struct Untested<'a, 'r, T: Target> {
    /// The column of the first.
    pub(crate) x: i32,
    pub(crate) span: Span<'a, T>,
    pub(crate) run: &'a mut Run<'r>,
    pub(crate) shader: &'a dyn RunShader<T>,
    pub(crate) pipeline: &'a mut Pipeline<T>,
}

impl<T: Target> Untested<'_, '_, T> {
    /// The frame's row that they lie in.
    pub fn row(&self) -> i32 {
        self.run.y
    }

    /// Draws them.
    #[inline(always)]
    pub(crate) fn draw(&mut self) {
        while self.span.len() > 0 {
            self.draw_next();
        }
    }

    /// Draws up to 32. Inside the loop, every field would be loaded first and then spilled.
    #[inline(never)]
    fn draw_next(&mut self) {
        let count = self.span.len().min(Coverage::RUN);
        let mut part = invariant!(self.span.take(count));
        let passed = self.test_and_shade(&mut part, Coverage::first(count));
        if !passed.is_empty() {
            self.pipeline.write(part.color, passed);
        }
        self.x += count as i32;
    }

    /// Tests the `alive` ones of up to 32 pixels from column `x`, and updates stencil and depth.
    /// Returns those that have a colour to write, which is then in the pipeline's sources.
    #[inline(always)]
    pub(crate) fn test_and_shade(
        &mut self,
        part: &mut Span<'_, T>,
        mut alive: Coverage,
    ) -> Coverage {
        let Self {
            x,
            run,
            shader,
            pipeline,
            ..
        } = self;
        let (count, depths, face) = (part.len(), run.depths(*x), run.face);
        let mut shade = |pipeline: &mut Pipeline<T>, wanted| {
            let sources = invariant!(pipeline.sources.get_mut(..count), Coverage::NONE);
            shader.shade_some(run, *x, sources, wanted)
        };
        // A fragment that is discarded must not reach the stencil.
        if pipeline.discards {
            alive = shade(pipeline, alive) & pipeline.above_cutoff(count);
        }
        let passed = pipeline.test(part, depths, face, alive);
        if !pipeline.writes_color {
            return Coverage::NONE;
        }
        if !pipeline.discards && !passed.is_empty() {
            shade(pipeline, passed);
        }
        passed
    }
}
