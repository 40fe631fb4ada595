//! Fills a small triangle. Its spans are a few pixels long, so on the opaque routes its rows and
//! pixels are one loop, with no call in between.

use serigraph_core::Face;

use super::kernel::{Kernel, LastPass, Nearer, Plain, Stenciled};
use super::run::{self, Cursor};
use super::{Filler, FragmentStage, LanesOf, Pipeline, Route};
use crate::Target;
use crate::batch::{SMALL_HEAD, Triangle, small_position};
use crate::canvas::Rows;
use crate::lanes::Lanes;
use crate::machine::{hide, opaque, reread};
use crate::setup::sheet::Sheet;
use crate::viewport::PIXEL;

/// Whether the triangle reaches the centre of any of `rows`.
#[inline(always)]
pub(super) fn touches(vertices: &[u32], triangle: Triangle, rows: Rows) -> Option<bool> {
    let [top, _, bottom] = triangle.vertices();
    Some(
        small_position(*vertices.get(top)?)[1] <= (rows.end - 1) * PIXEL
            && small_position(*vertices.get(bottom)?)[1] > rows.top * PIXEL,
    )
}

/// Draws the triangle on the pipeline's sheet.
pub(super) type DrawSheet<T, F> = fn(&mut Filler<'_, T>, &<F as FragmentStage>::Shader, Face);

/// The loop for a pass's route.
#[inline(always)]
pub(super) fn choose<T: Target, F: FragmentStage>(pipeline: &Pipeline<T>) -> DrawSheet<T, F> {
    match (pipeline.route, pipeline.or_equal) {
        #[cfg(feature = "simd")]
        (Route::Opaque, _) if pipeline.vectors.is_some() => in_vectors::<T, F>,
        (Route::Opaque, false) => plain::<T, F, false>,
        (Route::Opaque, true) => plain::<T, F, true>,
        (Route::Stenciled, _) if T::HAS_STENCIL => stenciled::<T, F>,
        _ => by_runs::<T, F>,
    }
}

/// Puts a triangle on the pipeline's sheet.
#[inline(always)]
pub(super) fn set_up<T: Target, L: Lanes>(
    filler: &mut Filler<'_, T>,
    vertices: &[u32],
    triangle: Triangle,
) -> Option<()> {
    let ([a, b, c], length) = (triangle.vertices(), SMALL_HEAD + L::COUNT);
    let (a, b, c) = (
        vertices.get(a..a + length)?,
        vertices.get(b..b + length)?,
        vertices.get(c..c + length)?,
    );
    let pipeline = &mut *filler.pipeline;
    if pipeline.biased {
        let depths = [a[1] as i32, b[1] as i32, c[1] as i32];
        pipeline.set_bias(&[a[0], b[0], c[0]].map(small_position), &depths);
    }
    pipeline.sheet.trace(a[0], b[0], c[0], &filler.rows);
    if !pipeline.sheet.set_planes(a, b, c) {
        pipeline.sheet.set_steep_planes(a, b, c);
    }
    Some(())
}

#[inline(always)]
fn cursor<L: Lanes>(sheet: &Sheet, x: usize, row: usize, face: Face) -> Cursor<L> {
    let (planes, x, row) = (sheet.planes::<L>(), x as i32, row as i32);
    Cursor::straight([x, sheet.top + row], face, planes.at(x, row), planes.right)
}

#[inline(always)]
fn fused<T: Target, F: FragmentStage>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    face: Face,
    kernel: impl Kernel,
) -> Option<()> {
    let sheet = &filler.pipeline.sheet;
    let (width, first) = (filler.width, filler.row_start(sheet.top));
    let mut pixels = filler.pixels.part(0..filler.pixels.len())?;
    // Going up, the row is the loop's only variable.
    let mut row = sheet.count as i32;
    loop {
        row = opaque(row - 1);
        let row = usize::try_from(row).ok()?;
        let [x, end] = sheet.columns(row);
        if x < end {
            let start =
                hide(first.wrapping_add(row.wrapping_mul(width)).wrapping_add(x) as u32) as usize;
            let mut span = pixels.part(start..start.wrapping_add(end - x))?;
            run::pixels::<T, F>(
                &mut span,
                shader,
                &mut cursor(reread(sheet), x, row, face),
                kernel,
            );
        }
    }
}

fn plain<T: Target, F: FragmentStage, const OR_EQUAL: bool>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    face: Face,
) {
    fused::<T, F>(
        filler,
        shader,
        face,
        Plain::<false>(Nearer { or_equal: OR_EQUAL }),
    );
}

fn stenciled<T: Target, F: FragmentStage>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    face: Face,
) {
    let (nearer, stencil) = (filler.pipeline.nearer(), *filler.pipeline.stencil(face));
    fused::<T, F>(
        filler,
        shader,
        face,
        Stenciled(nearer, &stencil, &LastPass::none()),
    );
}

#[inline(always)]
fn each_run<T: Target, L: Lanes>(
    filler: &mut Filler<'_, T>,
    face: Face,
    mut draw: impl FnMut(&mut Filler<'_, T>, &Cursor<L>, usize),
) {
    for row in 0..filler.pipeline.sheet.count {
        let [x, end] = filler.pipeline.sheet.columns(row);
        if x < end {
            draw(
                filler,
                &cursor(&filler.pipeline.sheet, x, row, face),
                end - x,
            );
        }
    }
}

#[cfg(feature = "simd")]
fn in_vectors<T: Target, F: FragmentStage>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    face: Face,
) {
    let Some(vectors) = filler.pipeline.vectors else {
        return;
    };
    vectors.enable(
        #[inline(always)]
        || {
            each_run::<T, LanesOf<F>>(
                filler,
                face,
                #[inline(always)]
                |filler, cursor, count| vectors.draw::<T, F, false>(filler, shader, cursor, count),
            );
        },
    );
}

fn by_runs<T: Target, F: FragmentStage>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    face: Face,
) {
    let draw = run::choose::<T, F>(filler.pipeline);
    each_run::<T, LanesOf<F>>(filler, face, |filler, cursor, count| {
        draw(filler, shader, cursor, count)
    });
}
