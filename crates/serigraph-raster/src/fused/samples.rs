//! Fills small opaque triangles on a multisampled target: triangles, rows, pixels and samples are
//! one loop.

use serigraph_core::invariant;
use serigraph_core::machine::{self, fence};
use serigraph_depth::PlaneDepth;

use super::triangles::{TypedTriangles, each_triangle, nearer};
use crate::fill::context::Context;
use crate::fill::filler::FusedSpans;
use crate::fused::stage::{FusedStage, shade};
use crate::lanes::Lanes;
use crate::merge::kernel::Plain;
use crate::merge::samples::{SampledPixels, depth_offsets};
use crate::pattern::centroid;
use crate::setup::plane::Slopes;
use crate::shade::fragment::Fragment;
use crate::shade::stage::LanesOf;
use crate::target::Target;
use crate::walk::samples::SmallSampleEdges;

#[inline(never)]
pub(super) fn opaque<T: Target, F: FusedStage, const OR_EQUAL: bool>(
    context: &mut Context<'_, T>,
    shader: &F::Shader,
    spans: Option<&dyn FusedSpans<T>>,
) {
    each_triangle!(context, shader, spans, typed: SmallSampleEdges => {
        draw_rows::<T, F, OR_EQUAL>(context, shader, &typed);
    })
}

/// The planes step by eighths of a pixel.
#[inline(always)]
fn draw_rows<T: Target, F: FusedStage, const OR_EQUAL: bool>(
    context: &mut Context<'_, T>,
    shader: &F::Shader,
    TypedTriangles { planes, triangles }: &TypedTriangles<'_, LanesOf<F>, SmallSampleEdges>,
) {
    let kernel = Plain::<false>(nearer(OR_EQUAL));
    let (edges, face) = (&triangles.edges, triangles.current.face());
    let (right, down) = (planes.right.0, planes.down.0);
    let offsets = depth_offsets(Slopes { right, down }).map(machine::opaque);
    let (width, top, depth_map) = (context.width, context.rows.top, context.depth_map);
    let mut pixels = SampledPixels::of(&mut context.pixels);
    let mut pixels = invariant!(pixels.part(0..pixels.len()));
    let mut row = edges.rows.end;
    while row > edges.rows.top {
        row = machine::opaque(row - 1);
        let samples = edges.row(row);
        let [first, end] = samples.outer();
        // A triangle that ends at the frame's side may cover samples of the column beyond it.
        let (x, end) = (triangles.left + first, width.min(triangles.left + end));
        let start = (row as usize).wrapping_mul(width);
        let Some(mut pixels) = pixels.part(start.wrapping_add(x)..start.wrapping_add(end)) else {
            debug_assert!(x > end, "the row is outside the band");
            continue;
        };
        let (mut next_mask, mut value) =
            (samples.masks(first), planes.at(first as i32 * 8, row * 8));
        for index in 0..pixels.len() {
            let (mask, center) = (next_mask(), value);
            let shade_at = |(z, lanes): (i32, _)| {
                let (pixel, depth) = (
                    [(x + index) as i32, top + row],
                    PlaneDepth::from_bits(z as u32),
                );
                shade::<T, F>(shader, lanes, Fragment::new(pixel, depth, face, depth_map))
            };
            let depths = (PlaneDepth::from_bits(center.0 as u32), &offsets);
            if mask.is_full() {
                pixels.draw(index, |_| true, depths, shade_at(center), kernel);
            } else if let bits @ 1.. = mask.to_bits() {
                let source = shade_at(center.plus(planes.slopes().to(centroid(bits))));
                pixels.draw(index, |sample| mask.covers(sample), depths, source, kernel);
            }
            fence();
            value = value.stepped(planes.right.times(8));
        }
    }
}
