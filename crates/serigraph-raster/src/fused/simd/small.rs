//! Small triangles, a row to a vector or two.

use serigraph_depth::DepthLine;

use super::block::Block;
use super::line;
use super::vectors::{Vectors, blocks};
use crate::fill::context::Context;
use crate::fill::filler::FusedSpans;
use crate::fused::small::draw_row;
use crate::fused::stage::FusedStage;
use crate::fused::triangles::each_triangle;
use crate::merge::kernel::Plain;
use crate::merge::route::Route;
use crate::target::Target;
use crate::walk::small::{PixelEdges, each_row};

/// Draws the context's batch. Returns `false` if the CPU or the route has no vector loops.
#[inline(always)]
pub(in crate::fused) fn fill<T: Target, F: FusedStage>(
    context: &mut Context<'_, T>,
    shader: &F::Shader,
    spans: Option<&dyn FusedSpans<T>>,
) -> bool {
    let Some(vectors) = Vectors::for_pass(context.pipeline) else {
        return false;
    };
    match context.pipeline.route {
        Route::Blended => fill_with::<T, F, true>(vectors, context, shader, spans),
        _ => fill_with::<T, F, false>(vectors, context, shader, spans),
    }
    true
}

fn fill_with<T: Target, F: FusedStage, const BLENDS: bool>(
    vectors: Vectors,
    context: &mut Context<'_, T>,
    shader: &F::Shader,
    spans: Option<&dyn FusedSpans<T>>,
) {
    let (kernel, depth_map) = (Plain::<BLENDS>(context.pipeline.nearer), context.depth_map);
    let (width, top) = (context.width, context.rows.top);
    vectors.enable(
        #[inline(always)]
        || {
            each_triangle!(context, shader, spans, typed: PixelEdges, pixels => {
                let left = typed.triangles.left;
                each_row!(typed.triangles.edges, row => {
                    let [x, end] = typed.triangles.edges.columns(row);
                    if x >= end {
                        continue;
                    }
                    let Some(pixels) = blocks(&mut pixels, row as usize * width + left + x, end - x) else {
                        draw_row::<T, F>(&mut pixels, width, [row, top], &typed, (shader, depth_map), kernel);
                        continue;
                    };
                    let (cursor, face) = (typed.cursor(x, [row, top]), typed.triangles.current.face());
                    let depths = DepthLine { first: cursor.depth(), step: cursor.z_step };
                    let block = Block::new(vectors, [(left + x) as i32, top + row], face, (depths, depth_map), end - x);
                    line::draw::<T, F, BLENDS>(vectors, (pixels, block), (shader, kernel), [cursor.lanes, cursor.step]);
                });
            })
        },
    );
}
