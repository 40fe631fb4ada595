//! Sets up each triangle's planes, and walks its rows.

use serigraph_core::invariant;
use serigraph_core::machine::rolled;

use super::context::{Context, LargeTriangle};
use super::filler::{Filler, FusedSpans};
use crate::interpolate::lane::Lane;
use crate::layout::scale_to_fit;
use crate::setup::plane::{Plane, Slopes};
use crate::setup::record::{Entry, Vertices, split_entry};
use crate::shade::run_shader::RunShader;
use crate::target::Target;
use crate::walk::large::LargeEdges;
use crate::walk::small::{PixelEdges, each_row};
use crate::walk::triangles::{Next, SmallEdges, Triangles};

/// Draws the context's batch. `lanes` has one for each of the shader's.
#[inline(never)]
pub(crate) fn fill_batch<T: Target>(
    context: &mut Context<'_, T>,
    lanes: &mut [Lane],
    shader: &dyn RunShader<T>,
    fused: Option<&dyn FusedSpans<T>>,
) {
    let filler = &mut Filler::new(context, lanes, shader, fused);
    match T::SAMPLES {
        1 => filler.each_triangle(|filler, triangles, _| filler.small(triangles)),
        _ => filler
            .each_triangle(|filler, triangles, slopes| filler.small_sampled(triangles, slopes)),
    }
}

/// Draws one large triangle, for a fused loop that meets it.
#[inline(never)]
pub(crate) fn fill_large<T: Target>(
    context: &mut Context<'_, T>,
    large: &LargeTriangle<'_>,
    lanes: &mut [Lane],
    shader: &dyn RunShader<T>,
    fused: Option<&dyn FusedSpans<T>>,
) {
    Filler::new(context, lanes, shader, fused).large(large);
}

impl<T: Target> Filler<'_, '_, T> {
    /// `draw_small` is also given the slopes of the triangle's depth, in the steps of `E`.
    #[inline(always)]
    fn each_triangle<E: SmallEdges>(
        &mut self,
        draw_small: impl Fn(&mut Self, &mut Triangles<'_, E>, Slopes),
    ) {
        let mut triangles = Triangles::<E>::new(self.context.batch, self.context.rows);
        loop {
            match triangles.next() {
                Next::Small => {
                    let slopes = self.set_up_small(&triangles);
                    draw_small(self, &mut triangles, slopes);
                }
                Next::Large => {
                    if let Some(large) = self.context.next_large(triangles.current) {
                        self.large(&large);
                    }
                }
                Next::Nothing => return,
            }
        }
    }

    /// Gives the run the current triangle's planes, and returns the slopes of its depth.
    #[inline(never)]
    fn set_up_small<E: SmallEdges>(&mut self, triangles: &Triangles<'_, E>) -> Slopes {
        let (run, pipeline) = (&mut self.run, &mut *self.context.pipeline);
        if pipeline.biased {
            pipeline.set_bias(&triangles.positions(), &triangles.depths());
        }
        run.face = triangles.current.face();
        run.perspective.set_none();
        let [a, b, c] = invariant!(triangles.values(run.lanes.len()), Slopes::ZERO);
        let mut depth_slopes = Slopes::ZERO;
        for (index, ((&a, &b), &c)) in a.iter().zip(b).zip(c).enumerate() {
            rolled();
            // Depth comes before the first lane.
            let (mut values, lane) = ([a as i32, b as i32, c as i32], index.wrapping_sub(1));
            let scale = match index > 0 && pipeline.layout.has_full_range(lane) {
                true => scale_to_fit(&mut values),
                false => 0,
            };
            let mut plane = triangles.plane(values);
            let slopes = plane.slopes();
            if T::SAMPLES > 1 {
                plane = Plane::from_eighths(plane);
            }
            // A run counts from the frame's corner.
            plane.origin = plane.at(-(triangles.left as i32), -self.context.rows.top);
            match run.lanes.get_mut(lane) {
                Some(lane) if T::SAMPLES > 1 => {
                    lane.set_plane(plane, scale);
                    lane.slopes = slopes;
                }
                Some(lane) => lane.set_plane(plane, scale),
                None => (run.depth, depth_slopes) = (plane, slopes),
            }
        }
        depth_slopes
    }

    #[inline(never)]
    fn small(&mut self, triangles: &mut Triangles<'_, PixelEdges>) {
        let top = self.context.rows.top;
        each_row!(triangles.edges, row => {
            let [x, end] = triangles.edges.columns(row);
            if x < end {
                self.short_span((triangles.left + x) as i32, top + row, end - x);
            }
        });
    }

    /// Set-up and walking are separate calls, so that only one of them is on the stack at a time.
    #[inline(always)]
    fn large(&mut self, large: &LargeTriangle<'_>) {
        self.run.face = large.triangle.face();
        if T::SAMPLES > 1 {
            return self.large_sampled(large);
        }
        let middle_is_left = match large.record {
            Some([depth, nearness, lanes @ ..]) if !self.context.pipeline.biased => {
                for (lane, entry) in self.run.lanes.iter_mut().zip(lanes) {
                    rolled();
                    lane.set_entry(entry);
                }
                self.set_entries(depth, nearness)
            }
            _ => self.set_up_large(large),
        };
        self.walk_large(large, middle_is_left);
    }

    /// Gives the run a triangle's planes. Returns whether its middle corner is on the left.
    #[inline(never)]
    fn set_up_large(&mut self, large: &LargeTriangle<'_>) -> bool {
        let (pipeline, words) = (&mut *self.context.pipeline, self.context.batch.vertices);
        let vertices = invariant!(Vertices::of(words, large.triangle, pipeline.layout), false);
        if pipeline.biased {
            pipeline.set_bias(&large.corners, &vertices.depths());
        }
        let [depth, nearness] = &vertices.record::<T>(pipeline.viewport, &mut |index, entry| {
            invariant!(self.run.lanes.get_mut(index)).set_entry(entry);
        });
        self.set_entries(depth, nearness)
    }

    /// Takes the first two entries of a record, and returns whether the middle corner is on the left.
    #[inline(always)]
    fn set_entries(&mut self, depth: &Entry, nearness: &Entry) -> bool {
        let middle_is_left;
        (self.run.depth, middle_is_left) = split_entry(depth);
        self.run.perspective.set_entry(nearness);
        middle_is_left != 0
    }

    #[inline(never)]
    fn walk_large(&mut self, large: &LargeTriangle<'_>, middle_is_left: bool) {
        let edges = LargeEdges::new(&large.corners, large.rows, middle_is_left);
        #[cfg(feature = "simd")]
        if self.fused.is_some_and(|fused| fused.draw(self, &edges)) {
            return;
        }
        edges.each_span(
            self.context.width as i32,
            #[inline(always)]
            |x, y, length| self.span(x, y, length),
        );
    }
}
