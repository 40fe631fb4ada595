//! The way out of the rasterizer for what must be sorted before it is drawn.

use core::ops::Range;

use bytemuck::TransparentWrapper;
use serigraph_blend::Source;
use serigraph_core::{Compare, Coverage};
use serigraph_depth::{Bias, Depth32, DepthValue};
use serigraph_sort::{FragmentPool, PoolFull, Run};
use serigraph_stencil::FaceStencil;

use super::Pipeline;
use crate::batch::Batch;
use crate::canvas::Span;
use crate::lanes::Layout;
use crate::setup::depth_of;
use crate::{Fragment, Target};

/// Takes a pass's triangles or fragments in place of the canvas.
pub trait Collector<T: Target> {
    /// Offers a batch. Returns whether it should still be filled.
    fn batch(&self, batch: &Batch<'_>, layout: Layout) -> bool;

    /// Takes over a run of the general path, before it is shaded or tested.
    fn run(&self, _run: Untested<'_, '_, T>) {}

    /// Hears what became of one sample of a multisampled target.
    #[cfg(feature = "trace")]
    fn event(&self, _event: super::trace::Event<T>) {}
}

/// A shader on a run.
pub(super) trait RunShader<C> {
    /// Shades as many pixels as the slice holds, from the run's pixel `first`, which is a multiple
    /// of 32. Returns a mask without those of the first 32 that were discarded.
    fn shade(&self, first: usize, sources: &mut [Source<C>]) -> Coverage;
}

/// Some pixels of one row of a triangle.
pub struct Untested<'a, 's, T: Target> {
    pub(super) span: &'a mut Span<'s, T>,
    pub(super) at: Fragment,
    pub(super) z_step: i32,
    pub(super) may_discard: bool,
    pub(super) shader: &'a dyn RunShader<T::Color>,
    pub(super) pipeline: &'a mut Pipeline<T>,
}

impl<T: Target> Untested<'_, '_, T> {
    /// The frame's row that it lies in.
    pub fn row(&self) -> i32 {
        self.at.y
    }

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
        let (x, count) = (self.at.x as usize, self.span.len());
        let run = Run::new(row_start.wrapping_add(x) as u32, self.at.z as u32);
        if x >= columns.start
            && x.wrapping_add(count) <= columns.end
            && self.surely_passes()
            && let Some(room) = pool.reserve(run.slope(self.z_step).tag(tag), count)
        {
            self.shader.shade(0, Source::wrap_slice_mut(room));
            return Ok(());
        }
        self.collect_masked(columns, pool, row_start, tag)
    }

    /// Whether every pixel passes every test, and writes nothing but colour.
    #[inline(always)]
    fn surely_passes(&self) -> bool {
        let general = &self.pipeline.general;
        if self.may_discard
            || general.cutoff > 0
            || !general.writes_color
            || T::HAS_STENCIL && *self.pipeline.stencil(self.at.face) != FaceStencil::default()
        {
            return false;
        }
        if !T::HAS_DEPTH {
            return true;
        }
        let steps = self.span.len().wrapping_sub(1) as i32;
        let last = self.at.z.wrapping_add(self.z_step.wrapping_mul(steps));
        let farthest: T::Depth = depth_of((self.at.z as u32).max(last as u32) as i32);
        let is_behind =
            |stored: &T::Depth| Compare::Less.passes(farthest.to_u32(), stored.to_u32());
        let (fours, rest) = self.span.depth.as_chunks::<4>();
        matches!(general.depth.get_z_test(), Compare::Less | Compare::LEqual)
            && !general.depth.get_z_write()
            && general.depth.get_offset().is_none()
            && fours.iter().all(|four| four.iter().all(is_behind))
            && rest.iter().all(is_behind)
    }

    #[inline(never)]
    fn collect_masked(
        self,
        columns: &Range<usize>,
        pool: &mut FragmentPool<'_>,
        row_start: usize,
        tag: u32,
    ) -> Result<(), PoolFull> {
        let (mut x, mut z, z_step) = (self.at.x as usize, self.at.z, self.z_step);
        let stencil = *self.pipeline.stencil(self.at.face);
        let general = &mut self.pipeline.general;
        let shades_first = self.may_discard || general.cutoff > 0;
        // Pixels left of the columns are passed over, since a run's values depend on its start.
        while let count @ 1.. =
            (self.span.len().min(Coverage::RUN)).min(columns.end.saturating_sub(x))
            && let Some(mut part) = self.span.take(count)
        {
            let before = Coverage::first(columns.start.saturating_sub(x));
            let mut alive = Coverage::first(count).without(before);
            let first = x - self.at.x as usize;
            let needed = |alive: Coverage| if alive.is_empty() { 0 } else { count };
            if shades_first {
                alive &= self
                    .shader
                    .shade(first, &mut general.sources[..needed(alive)]);
                alive &= general.above_cutoff(count);
            }
            alive = general.test(&mut part, [z, z_step], &stencil, alive);
            if !general.writes_color {
                alive = Coverage::NONE;
            }
            if !shades_first {
                self.shader
                    .shade(first, &mut general.sources[..needed(alive)]);
            }
            let line = Line {
                pixel: row_start.wrapping_add(x) as u32,
                z,
                z_step,
                bias: general.bias,
                tag,
            };
            line.push_covered(pool, Source::peel_slice(&general.sources), alive)?;
            x += count;
            z = z.wrapping_add(z_step.wrapping_mul(Coverage::RUN as i32));
        }
        Ok(())
    }
}

/// Up to 32 fragments. They are ordered by the depth plane's own 32 bits, whatever the buffer keeps.
struct Line {
    pixel: u32,
    z: i32,
    z_step: i32,
    bias: Bias,
    tag: u32,
}

impl Line {
    /// Pushes each unbroken stretch of `covered`.
    #[inline(always)]
    fn push_covered(
        &self,
        pool: &mut FragmentPool<'_>,
        fragments: &[u32],
        covered: Coverage,
    ) -> Result<(), PoolFull> {
        let mut bits = covered.to_bits();
        while bits != 0 {
            let first = if bits & 1 != 0 {
                0
            } else {
                bits.trailing_zeros()
            };
            let mut count = (bits >> first).trailing_ones();
            let (unbiased, depth) = self.depth(first);
            // An offset that stops at the near or far plane bends the line.
            if self.bias != Bias::NONE {
                let (last_unbiased, last) = self.depth(first + count - 1);
                if last.abs_diff(depth) != last_unbiased.abs_diff(unbiased) {
                    count = 1;
                }
            }
            let stretch = first as usize..(first + count) as usize;
            bits &= !Coverage::first(stretch.end).to_bits();
            let run = Run::new(self.pixel.wrapping_add(first), depth);
            let run = run.slope(self.z_step).tag(self.tag);
            pool.push(run, fragments.get(stretch).unwrap_or(&[]))?;
        }
        Ok(())
    }

    /// A fragment's depth before and after the offset.
    #[inline(always)]
    fn depth(&self, index: u32) -> (u32, u32) {
        let z = self.z.wrapping_add(self.z_step.wrapping_mul(index as i32)) as u32;
        (z, self.bias.apply(Depth32::from_bits(z)).to_bits())
    }
}
