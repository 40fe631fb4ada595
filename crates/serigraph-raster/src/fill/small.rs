//! Fills a batch that is mostly small triangles. Their spans are a few pixels long, so on the
//! opaque routes triangles, rows and pixels are one loop.

use serigraph_core::Face;

use super::brush::Brush;
use super::kernel::{Kernel, LastPass, Nearer, Plain, Stenciled};
use super::run::Cursor;
use super::{Filler, FragmentStage, LanesOf, Route, large};
use crate::Target;
use crate::arith::THUMB1;
use crate::lanes::Lanes;
use crate::machine::{fence, hide_index, opaque, pin, reread};
use crate::setup::Plane;
use crate::setup::edges::Edges;
use crate::setup::sheet::{Next, Sheet};

/// Draws the filler's batch.
#[inline(always)]
pub(super) fn fill<T: Target, F: FragmentStage>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    brush: &dyn Brush<T, LanesOf<F>>,
) -> Option<()> {
    match (filler.pipeline.route, filler.pipeline.or_equal) {
        #[cfg(feature = "simd")]
        (Route::Opaque, _) if filler.pipeline.vectors.is_some() => {
            in_vectors::<T, F>(filler, shader, brush)
        }
        (Route::Opaque, false) => plain::<T, F, false>(filler, shader, brush),
        (Route::Opaque, true) => plain::<T, F, true>(filler, shader, brush),
        (Route::Stenciled, false) if T::HAS_STENCIL => {
            stenciled::<T, F, false>(filler, shader, brush)
        }
        (Route::Stenciled, true) if T::HAS_STENCIL => {
            stenciled::<T, F, true>(filler, shader, brush)
        }
        _ => by_runs(filler, brush),
    }
}

/// Runs the body for each small triangle, and draws the large ones in their turn. The sheet is a
/// local of the caller, where the stack pointer reaches it and no other register need.
macro_rules! each_triangle {
    ($filler:ident, $brush:ident, $sheet:ident $(, $pixels:ident)? => $body:block) => {{
        let mut $sheet = Sheet::<_, Edges>::new($filler.batch, $filler.rows);
        loop {
            $(let mut $pixels = $filler.pixels.part(0..$filler.pixels.len())?;)?
            loop {
                match $sheet.outline.next() {
                    Next::Small => $sheet.set_planes(),
                    Next::Large => break,
                    Next::Nothing => return Some(()),
                }
                $body
            }
            large::fill($filler, $brush, $sheet.outline.triangle);
        }
    }};
}

/// Runs the body for each row of a sheet's triangle, from the bottom up.
macro_rules! each_row {
    ($sheet:ident, $row:ident => $body:block) => {
        let mut $row = $sheet.outline.edges.end;
        while $row > $sheet.outline.edges.first || $sheet.outline.edges.turn() {
            $row = opaque($row - 1);
            $body
            fence();
        }
    };
}

/// `top` is the band's first row.
#[inline(always)]
fn cursor<L: Lanes>(sheet: &Sheet<'_, L, Edges>, x: usize, [row, top]: [i32; 2]) -> Cursor<L> {
    let (x, face) = (x as i32, sheet.outline.triangle.face());
    let value = Lanes::from_fn(
        #[inline(always)]
        |lane| {
            let Plane {
                origin,
                right,
                down,
            } = &sheet.planes;
            let in_row = opaque(
                origin
                    .get(lane)
                    .wrapping_add(down.get(lane).wrapping_mul(row)),
            );
            pin(in_row.wrapping_add(right.get(lane).wrapping_mul(x)))
        },
    );
    Cursor::straight([x, top + row], face, value, sheet.planes.right)
}

#[inline(always)]
fn fused<T: Target, F: FragmentStage, K: Kernel>(
    filler: &mut Filler<'_, T>,
    (shader, brush): (&F::Shader, &dyn Brush<T, LanesOf<F>>),
    mut kernel: impl FnMut(Face) -> K,
) -> Option<()> {
    let (width, top) = (filler.width, filler.rows.top);
    each_triangle!(filler, brush, sheet, pixels => {
        let kernel = kernel(sheet.outline.triangle.face());
        each_row!(sheet, row => {
            let ([x, end], first) = (sheet.outline.edges.columns(row), (row as usize).wrapping_mul(width));
            let (start, stop) = (first.wrapping_add(x), first.wrapping_add(end));
            let (start, stop) = (hide_index(start), hide_index(stop));
            if start < stop {
                // Thumb-1 is quickest with a pointer for each buffer, and other CPUs with an index.
                let (from, mut index) = if THUMB1 { (start, 0) } else { (0, start) };
                let span = &mut pixels.part(from..stop)?;
                let mut cursor = cursor(&sheet, x, [row, top]);
                while index < span.len() {
                    kernel.pixel(
                        span,
                        index,
                        cursor.at.z,
                        #[inline(always)]
                        || cursor.shade::<F>(shader),
                    );
                    // Where registers are short, reading the steps afresh beats spilling them.
                    if THUMB1 || LanesOf::<F>::COUNT > 1 {
                        fence();
                        ([cursor.z_step], cursor.curve.step) = sheet.planes.right;
                    }
                    cursor.next_pixel();
                    index = if THUMB1 { index + 1 } else { hide_index(index + 1) };
                }
            }
        });
    })
}

#[inline(never)]
fn plain<T: Target, F: FragmentStage, const OR_EQUAL: bool>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    brush: &dyn Brush<T, LanesOf<F>>,
) -> Option<()> {
    let kernel = |_| Plain::<false>(Nearer { or_equal: OR_EQUAL });
    fused::<T, F, _>(filler, (shader, brush), kernel)
}

#[inline(never)]
fn stenciled<T: Target, F: FragmentStage, const OR_EQUAL: bool>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    brush: &dyn Brush<T, LanesOf<F>>,
) -> Option<()> {
    let (stencils, last) = (filler.pipeline.stencil, LastPass::none());
    let mut last_face = Face::Front;
    let kernel = |face| {
        if core::mem::replace(&mut last_face, face) != face {
            last.forget();
        }
        let stencil = reread(&stencils[usize::from(face == Face::Back)]);
        Stenciled(Nearer { or_equal: OR_EQUAL }, stencil, &last)
    };
    fused::<T, F, _>(filler, (shader, brush), kernel)
}

#[cfg(feature = "simd")]
fn in_vectors<T: Target, F: FragmentStage>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    brush: &dyn Brush<T, LanesOf<F>>,
) -> Option<()> {
    let (vectors, top) = (filler.pipeline.vectors?, filler.rows.top);
    vectors.enable(
        #[inline(always)]
        || {
            each_triangle!(filler, brush, sheet => {
                each_row!(sheet, row => {
                    let [x, end] = sheet.outline.edges.columns(row);
                    if x < end {
                        let cursor = cursor(&sheet, x, [row, top]);
                        if vectors.line::<T, F, false>(filler, shader, &cursor, end - x).is_none() {
                            brush.draw(filler, &{ cursor }, end - x);
                        }
                    }
                });
            })
        },
    )
}

#[inline(never)]
fn by_runs<T: Target, L: Lanes>(filler: &mut Filler<'_, T>, brush: &dyn Brush<T, L>) -> Option<()> {
    each_triangle!(filler, brush, sheet => {
        if filler.pipeline.biased {
            let (positions, depths) = sheet.outline.corners();
            filler.pipeline.set_bias(&positions, &depths);
        }
        each_row!(sheet, row => {
            let [x, end] = sheet.outline.edges.columns(row);
            if x < end {
                brush.draw(filler, &cursor(&sheet, x, [row, filler.rows.top]), end - x);
            }
        });
    })
}
