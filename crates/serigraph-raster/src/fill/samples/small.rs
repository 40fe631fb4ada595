//! Fills a batch that is mostly small triangles. Their rows are a few pixels long, so on the opaque
//! route the triangles, the rows, the pixels and the samples are one loop.

use super::outline::SmallOutline;
use super::{Pixels, Slopes, large, run};
use crate::fill::kernel::{Nearer, Plain};
use crate::fill::run::Cursor;
use crate::fill::{Filler, FragmentStage, LanesOf, Route};
use crate::lanes::Lanes;
use crate::machine::{fence, opaque};
use crate::setup::sheet::Next;
use crate::{Fragment, Target};

/// Its planes step by eighths of a pixel.
type Sheet<'a, L> = crate::setup::sheet::Sheet<'a, L, SmallOutline>;

/// Draws the filler's batch.
#[inline(always)]
pub(in crate::fill) fn fill<T: Target, F: FragmentStage>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
) {
    match (filler.pipeline.route, filler.pipeline.or_equal) {
        (Route::Opaque, false) => each_triangle::<T, F>(filler, shader, opaque_rows::<T, F, false>),
        (Route::Opaque, true) => each_triangle::<T, F>(filler, shader, opaque_rows::<T, F, true>),
        _ => each_triangle::<T, F>(filler, shader, by_runs::<T, F>),
    }
}

#[inline(never)]
fn each_triangle<T: Target, F: FragmentStage>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    draw_small: impl Fn(&mut Filler<'_, T>, &F::Shader, &Sheet<'_, LanesOf<F>>) -> Option<()>,
) {
    let (vertices, mut sheet) = (filler.batch.vertices, Sheet::new(filler.batch, filler.rows));
    loop {
        match sheet.outline.next() {
            Next::Small => {
                sheet.set_planes();
                draw_small(filler, shader, &sheet)
            }
            Next::Large => large::fill::<T, F>(filler, shader, vertices, sheet.outline.triangle),
            Next::Nothing => return,
        };
    }
}

#[inline(always)]
fn opaque_rows<T: Target, F: FragmentStage, const OR_EQUAL: bool>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    sheet: &Sheet<'_, LanesOf<F>>,
) -> Option<()> {
    let kernel = Plain::<false>(Nearer { or_equal: OR_EQUAL });
    let (outline, face) = (&sheet.outline.edges, sheet.outline.triangle.face());
    let offsets = Slopes::of(sheet.planes).depth_offsets().map(opaque);
    let (width, top) = (filler.width, filler.rows.top);
    let mut pixels = Pixels::of(&mut filler.pixels);
    let mut pixels = pixels.part(0..pixels.color.len())?;
    let mut row = outline.rows.end;
    while row > outline.rows.top {
        row = opaque(row - 1);
        let samples = outline.row(row);
        let [first, end] = samples.outer();
        // A triangle that ends at the frame's side may cover samples of the column beyond it.
        let (x, end) = (
            outline.origin as usize + first,
            width.min(outline.origin as usize + end),
        );
        let start = (row as usize).wrapping_mul(width);
        let Some(mut pixels) = pixels.part(start.wrapping_add(x)..start.wrapping_add(end)) else {
            continue;
        };
        let (mut next_mask, mut value) =
            (samples.masks(first), sheet.planes.at(x as i32 * 8, row * 8));
        for index in 0..pixels.color.len() {
            let (mask, ([z], lanes)) = (next_mask(), value);
            let (x, y) = ((x + index) as i32, top + row);
            let at = Fragment { x, y, z, face };
            let shade = |bits| run::shade::<F>(shader, at, lanes, &Slopes::of(sheet.planes), bits);
            if mask.is_full() {
                pixels.draw(index, |_| true, (z, &offsets), shade(0xf), kernel);
            } else if let bits @ 1.. = mask.to_bits() {
                let covers = |sample| mask.covers(sample);
                pixels.draw(index, covers, (z, &offsets), shade(bits), kernel);
            }
            fence();
            value = value.stepped(sheet.planes.right.times(8));
        }
    }
    Some(())
}

#[inline(always)]
fn by_runs<T: Target, F: FragmentStage>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    Sheet { planes, outline }: &Sheet<'_, LanesOf<F>>,
) -> Option<()> {
    if filler.pipeline.biased {
        let (positions, depths) = outline.corners();
        filler.pipeline.set_bias(&positions, &depths);
    }
    let (face, outline) = (outline.triangle.face(), &outline.edges);
    for row in outline.rows.top..outline.rows.end {
        let samples = outline.row(row).widened(outline.origin);
        let [x, end] = samples.outer(filler.width as i32);
        if x < end {
            let (value, step) = (planes.at(x * 8, row * 8), planes.right.times(8));
            let cursor = Cursor::straight([x, filler.rows.top + row], face, value, step);
            let count = (end - x) as usize;
            run::draw::<T, F>(
                filler,
                shader,
                (&samples, count),
                &cursor,
                &Slopes::of(*planes),
            );
        }
    }
    Some(())
}
