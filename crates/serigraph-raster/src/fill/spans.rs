//! Takes a span's pixels through the shader and the units.
//!
//! On a plain route the depth test goes first, and only visible pixels are shaded. All other
//! pixels go 32 at a time, as [`Untested`].

use serigraph_core::{Coverage, invariant};

use super::filler::Filler;
use crate::merge::untested::Untested;
use crate::target::Target;

impl<T: Target> Filler<'_, '_, T> {
    /// Draws a span of a large triangle.
    #[inline(never)]
    pub(crate) fn span(&mut self, mut x: i32, y: i32, mut length: usize) {
        (self.run.x, self.run.y) = (x, y);
        let start = self.context.index(x, y);
        let mut passed = self.test_span(start, length);
        // Perspective costs more than the test, and overlapping parts hide many whole spans.
        if passed == 0 && self.is_hidden(start, length) {
            return;
        }
        self.run.start_span(x, y);
        if passed == length
            && let Some(fused) = self.fused
        {
            let colors = self
                .context
                .pixels
                .color
                .get_mut(start..start.wrapping_add(length));
            let mut colors = invariant!(colors);
            loop {
                let count = self.run.next_segment(x, colors.len());
                if count >= colors.len() {
                    return fused.paint(&self.run, colors);
                }
                let (segment, rest) = colors.split_at_mut(count);
                fused.paint(&self.run, segment);
                (x, colors) = (x + count as i32, rest);
            }
        }
        while length > 0 {
            let count = self.run.next_segment(x, length).min(length);
            self.segment(count, passed.min(count));
            (x, length) = (x + count as i32, length - count);
            passed = passed.saturating_sub(count);
        }
    }

    /// Draws a span of a small triangle, which is one segment.
    #[inline(always)]
    pub(crate) fn short_span(&mut self, x: i32, y: i32, length: usize) {
        self.run.start_affine_span(x, y);
        let start = self.context.index(x, y);
        let passed = self.test_span(start, length);
        if passed != length || length > Coverage::RUN || self.fused.is_some() {
            return self.segment(length, passed);
        }
        let pipeline = &mut *self.context.pipeline;
        (self.shader).shade(&self.run, invariant!(pipeline.sources.get_mut(..length)));
        let colors = self
            .context
            .pixels
            .color
            .get_mut(start..start.wrapping_add(length));
        pipeline.write_all(invariant!(colors));
    }

    /// Tests the span that the run starts, if the pass allows that before shading. Returns how many
    /// pixels passed before the first that did not.
    #[inline(always)]
    fn test_span(&mut self, start: usize, length: usize) -> usize {
        let pipeline = &self.context.pipeline;
        if !pipeline.tests_spans {
            return 0;
        } else if !T::HAS_DEPTH {
            return length;
        }
        let stored = self
            .context
            .pixels
            .depth
            .get_mut(start..start.wrapping_add(length));
        pipeline.count_visible(self.run.depths(self.run.x), invariant!(stored, 0))
    }

    /// Whether every pixel of the span that the run starts fails the depth test, and changes nothing.
    #[inline(always)]
    fn is_hidden(&self, start: usize, length: usize) -> bool {
        let (pipeline, depths) = (&self.context.pipeline, &self.context.pixels.depth);
        T::HAS_DEPTH && pipeline.tests_spans && {
            let stored = invariant!(depths.get(start..start.wrapping_add(length)), false);
            (pipeline.nearer).count_failing(self.run.depths(self.run.x), stored) == length
        }
    }

    /// Draws the `count` pixels of the segment that the run starts. The first `passed` of them have
    /// passed the depth test.
    #[inline(never)]
    fn segment(&mut self, count: usize, passed: usize) {
        let first = self.run.x;
        if !self.context.pipeline.route.is_plain() {
            return self.masked(first, count);
        }
        let (depths, index) = (
            self.run.depths(first),
            self.context.index(first, self.run.y),
        );
        let rest = |from: usize| index.wrapping_add(from)..index.wrapping_add(count);
        let (mut start, mut end) = (0, if T::HAS_DEPTH { passed } else { count });
        loop {
            if end < count {
                let stored = invariant!(self.context.pixels.depth.get_mut(rest(end)));
                end += (self.context.pipeline).count_visible(depths.skip(end), stored);
            }
            match (first + start as i32, end - start) {
                (_, 0) => {}
                (x, visible) if self.context.pipeline.discards => self.masked(x, visible),
                (x, visible) => self.paint(x, visible),
            }
            if end < count {
                let stored = invariant!(self.context.pixels.depth.get(rest(end)));
                end += (self.context.pipeline.nearer).count_failing(depths.skip(end), stored);
            }
            if end >= count {
                return;
            }
            start = end;
        }
    }

    /// Shades and writes pixels of the segment that have passed the tests.
    #[inline(never)]
    fn paint(&mut self, mut x: i32, count: usize) {
        let start = self.context.index(x, self.run.y);
        let colors = self
            .context
            .pixels
            .color
            .get_mut(start..start.wrapping_add(count));
        let (mut colors, pipeline) = (invariant!(colors), &mut *self.context.pipeline);
        while !colors.is_empty() {
            let most = if self.fused.is_some() {
                usize::MAX
            } else {
                Coverage::RUN
            };
            let count = self.run.seek(x, colors.len().min(most));
            let part = invariant!(colors.split_off_mut(..count));
            if let Some(fused) = self.fused {
                fused.paint(&self.run, part);
            } else {
                (self.shader).shade(&self.run, invariant!(pipeline.sources.get_mut(..count)));
                pipeline.write_all(part);
            }
            x += count as i32;
        }
    }

    /// Sends pixels of the segment through every test.
    #[inline(never)]
    fn masked(&mut self, x: i32, count: usize) {
        let start = self.context.index(x, self.run.y);
        let mut pixels = Untested {
            x,
            span: invariant!(self.context.pixels.part(start..start.wrapping_add(count))),
            run: &mut self.run,
            shader: self.shader,
            pipeline: self.context.pipeline,
        };
        match self.context.collector {
            Some(collector) => collector.pixels(pixels),
            None => pixels.draw(),
        }
    }
}
