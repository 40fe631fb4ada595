//! Fills small triangles, whose spans are a few pixels long: triangles, rows and pixels are one loop.

use serigraph_core::machine::{fence, hide_index, reread};
use serigraph_core::{Face, invariant};

use super::triangles::{TypedTriangles, each_triangle, nearer};
use crate::arith::THUMB1;
use crate::canvas::Span;
use crate::depth_map::DepthMap;
use crate::fill::context::Context;
use crate::fill::filler::FusedSpans;
use crate::fused::stage::{FusedStage, shade};
use crate::lanes::Lanes;
use crate::merge::kernel::{Kernel, Plain, StencilMemo, Stenciled};
use crate::shade::stage::LanesOf;
use crate::target::Target;
use crate::walk::small::{PixelEdges, each_row};

#[inline(never)]
pub(super) fn opaque<T: Target, F: FusedStage, const OR_EQUAL: bool>(
    context: &mut Context<'_, T>,
    shader: &F::Shader,
    spans: Option<&dyn FusedSpans<T>>,
) {
    let kernel = |_| Plain::<false>(nearer(OR_EQUAL));
    fill::<T, F, _>(context, shader, spans, kernel);
}

#[inline(never)]
pub(super) fn stenciled<T: Target, F: FusedStage, const OR_EQUAL: bool>(
    context: &mut Context<'_, T>,
    shader: &F::Shader,
    spans: Option<&dyn FusedSpans<T>>,
) {
    let (stencils, memo) = (context.pipeline.stencil, StencilMemo::new());
    let mut last_face = Face::Front;
    let kernel = |face| {
        if core::mem::replace(&mut last_face, face) != face {
            memo.clear();
        }
        let stencil = reread(&stencils[usize::from(face == Face::Back)]);
        Stenciled(nearer(OR_EQUAL), stencil, &memo)
    };
    fill::<T, F, _>(context, shader, spans, kernel);
}

#[inline(always)]
fn fill<T: Target, F: FusedStage, K: Kernel>(
    context: &mut Context<'_, T>,
    shader: &F::Shader,
    spans: Option<&dyn FusedSpans<T>>,
    mut kernel: impl FnMut(Face) -> K,
) {
    let (width, top, depth_map) = (context.width, context.rows.top, context.depth_map);
    each_triangle!(context, shader, spans, typed: PixelEdges, pixels => {
        let kernel = kernel(typed.triangles.current.face());
        each_row!(typed.triangles.edges, row => {
            draw_row::<T, F>(&mut pixels, width, [row, top], &typed, (shader, depth_map), kernel);
        });
    })
}

/// Draws one row of the current triangle. `top` is the band's first row.
#[inline(always)]
pub(super) fn draw_row<T: Target, F: FusedStage>(
    pixels: &mut Span<'_, T>,
    width: usize,
    [row, top]: [i32; 2],
    typed: &TypedTriangles<'_, LanesOf<F>, PixelEdges>,
    (shader, depth_map): (&F::Shader, &DepthMap),
    kernel: impl Kernel,
) {
    let [x, end] = typed.triangles.edges.columns(row);
    let first = (row as usize)
        .wrapping_mul(width)
        .wrapping_add(typed.triangles.left);
    let (start, stop) = (
        hide_index(first.wrapping_add(x)),
        hide_index(first.wrapping_add(end)),
    );
    if start >= stop {
        return;
    }
    // Thumb-1 is quickest with a pointer for each buffer, and other CPUs with an index.
    let (from, mut index) = if THUMB1 { (start, 0) } else { (0, start) };
    let span = &mut invariant!(pixels.part(from..stop));
    let mut cursor = typed.cursor(x, [row, top]);
    while index < span.len() {
        kernel.draw(
            span,
            index,
            cursor.depth(),
            #[inline(always)]
            || shade::<T, F>(shader, cursor.lanes, cursor.fragment(depth_map)),
        );
        // Where registers are short, reading the steps afresh beats spilling them.
        if THUMB1 || LanesOf::<F>::COUNT > 1 {
            fence();
            (cursor.z_step, cursor.step) = typed.planes.right;
        }
        cursor.next_pixel();
        index = if THUMB1 {
            index + 1
        } else {
            hide_index(index + 1)
        };
    }
}
