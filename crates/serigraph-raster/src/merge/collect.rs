//! Puts fragments in a pool, to be sorted by pixel.

use core::ops::Range;

use bytemuck::TransparentWrapper;
use serigraph_blend::Source;
use serigraph_core::{Coverage, invariant};
use serigraph_depth::{Bias, Depth32, DepthLine};
use serigraph_sort::{FragmentPool, PoolFull, Run};
use serigraph_stencil::FaceStencil;

use super::untested::Untested;
use crate::target::Target;

impl<T: Target> Untested<'_, '_, T> {
    /// Tests the pixels in `columns` as the general path does, writes included, and puts the
    /// colours that pass in `pool`, where column 0 is pixel `row_start`.
    #[inline]
    pub fn collect(
        self,
        columns: &Range<usize>,
        pool: &mut FragmentPool<'_>,
        row_start: usize,
        tag: u32,
    ) -> Result<(), PoolFull> {
        // Most glass is wholly in view. It needs no masks, and is shaded straight into the pool.
        let (x, count, depths) = (self.x as usize, self.span.len(), self.run.depths(self.x));
        let run = Run::new(row_start.wrapping_add(x) as u32, depths.first.to_bits());
        if x >= columns.start
            && x.wrapping_add(count) <= columns.end
            && self.surely_passes(depths)
            && let Some(room) = pool.reserve(run.slope(depths.step).tag(tag), count)
        {
            (self.shader).shade_from(self.run, self.x, Source::wrap_slice_mut(room));
            return Ok(());
        }
        self.collect_masked(columns, pool, row_start, tag)
    }

    /// Whether every pixel passes every test, and writes nothing but colour.
    #[inline(always)]
    fn surely_passes(&self, depths: DepthLine) -> bool {
        let (pipeline, stored) = (&self.pipeline, &*self.span.depth);
        !pipeline.discards
            && pipeline.writes_color
            && (!T::HAS_STENCIL || *pipeline.stencil(self.run.face) == FaceStencil::default())
            && (!T::HAS_DEPTH
                || matches!(pipeline.general.read_only,
                    Some(nearer) if nearer.count_passing(depths, stored) == stored.len()))
    }

    #[inline(never)]
    fn collect_masked(
        mut self,
        columns: &Range<usize>,
        pool: &mut FragmentPool<'_>,
        row_start: usize,
        tag: u32,
    ) -> Result<(), PoolFull> {
        let before = (columns.start.saturating_sub(self.x as usize)).min(self.span.len());
        invariant!(self.span.take(before), Ok(()));
        self.x += before as i32;
        while let count @ 1.. =
            (self.span.len().min(Coverage::RUN)).min(columns.end.saturating_sub(self.x as usize))
        {
            let mut part = invariant!(self.span.take(count), Ok(()));
            let passed = self.test_and_shade(&mut part, Coverage::first(count));
            let line = Line {
                pixel: row_start.wrapping_add(self.x as usize) as u32,
                depths: self.run.depths(self.x),
                bias: self.pipeline.general.bias,
                tag,
            };
            line.push(pool, Source::peel_slice(&self.pipeline.sources), passed)?;
            self.x += count as i32;
        }
        Ok(())
    }
}

/// Up to 32 fragments. They are ordered by the depth plane's own 32 bits, whatever the buffer keeps.
struct Line {
    pixel: u32,
    depths: DepthLine,
    bias: Bias,
    tag: u32,
}

impl Line {
    /// Pushes the `covered` fragments, adjacent ones together.
    #[inline(always)]
    fn push(
        &self,
        pool: &mut FragmentPool<'_>,
        fragments: &[u32],
        mut covered: Coverage,
    ) -> Result<(), PoolFull> {
        while let Some(Range { mut start, end }) = covered.take_adjacent() {
            while start < end {
                let ((unbiased, depth), (last_unbiased, last)) =
                    (self.depth(start), self.depth(end - 1));
                // An offset that stops at the near or far plane bends the line.
                let is_straight = last.abs_diff(depth) == last_unbiased.abs_diff(unbiased);
                let stop = if is_straight { end } else { start + 1 };
                let run = Run::new(self.pixel.wrapping_add(start as u32), depth);
                let fragments = invariant!(fragments.get(start..stop), Ok(()));
                pool.push(run.slope(self.depths.step).tag(self.tag), fragments)?;
                start = stop;
            }
        }
        Ok(())
    }

    /// A fragment's depth before and after the offset.
    #[inline(always)]
    fn depth(&self, index: usize) -> (u32, u32) {
        let depth = self.depths.at(index).to_bits();
        (depth, self.bias.apply(Depth32::from_bits(depth)).to_bits())
    }
}
