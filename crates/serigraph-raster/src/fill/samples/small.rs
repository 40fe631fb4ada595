//! Fills a small triangle. Its rows are a few pixels long, so on the opaque route the rows, the
//! pixels and the samples are one loop.

use serigraph_core::Face;

use super::outline::SmallOutline;
use super::{Pixels, Slopes, rows_between, run};
use crate::batch::{SMALL_HEAD, Triangle, small_position};
use crate::canvas::Rows;
use crate::fill::kernel::{Nearer, Plain};
use crate::fill::run::Cursor;
use crate::fill::{Filler, FragmentStage, LanesOf, Route};
use crate::lanes::{Lanes, load_lanes};
use crate::machine::rolled;
use crate::pattern::REACH;
use crate::setup::Plane;
use crate::setup::small::FullBasis;
use crate::viewport::PIXEL;
use crate::{Fragment, Target, Varying};

/// Whether the triangle reaches the samples of any of `rows`.
#[inline(always)]
pub(super) fn touches(vertices: &[u32], triangle: Triangle, rows: Rows) -> Option<bool> {
    let [top, _, bottom] = triangle.vertices();
    let y = |offset: usize| Some(small_position(*vertices.get(offset)?)[1]);
    Some(y(top)? <= (rows.end - 1) * PIXEL + REACH && y(bottom)? > rows.top * PIXEL - REACH)
}

#[inline(never)]
pub(super) fn fill<T: Target, F: FragmentStage>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    outline: &mut SmallOutline,
    vertices: &[u32],
    triangle: Triangle,
) -> Option<()> {
    let vertex = |offset: usize| vertices.get(offset..offset + SMALL_HEAD + LanesOf::<F>::COUNT);
    let [a, b, c] = triangle.vertices();
    let (a, b, c) = (vertex(a)?, vertex(b)?, vertex(c)?);
    let corners = [
        small_position(a[0]),
        small_position(b[0]),
        small_position(c[0]),
    ];
    let basis = FullBasis::new(corners);
    let rows = rows_between(corners[0][1], corners[2][1]).within(filler.rows);
    let origin = outline.trace(&corners, basis.middle_is_left, rows)?;

    let depths = [a[1] as i32, b[1] as i32, c[1] as i32];
    let lanes = |vertex: &[u32]| load_lanes::<LanesOf<F>>(&vertex[SMALL_HEAD..]);
    let (a, b, c) = (lanes(a), lanes(b), lanes(c));
    let planes = basis.plane_in_eighths(depths).with(
        Plane::from_fn(
            #[inline(always)]
            |lane| basis.plane_in_eighths([a.get(lane), b.get(lane), c.get(lane)]),
        )
        .risen(),
    );
    let shape = Shape {
        rows,
        origin,
        face: triangle.face(),
        corner: planes.at(origin * 8, rows.top * 8),
        slopes: Slopes::of(planes),
    };
    if filler.pipeline.route == Route::Opaque {
        return shape.opaque::<T, F>(filler, shader, outline);
    }
    filler.pipeline.set_bias(&corners, &depths);
    shape.by_runs::<T, F>(filler, shader, outline)
}

#[derive(Clone, Copy)]
struct Shape<L> {
    /// The rows that were traced.
    rows: Rows,
    /// The column that the outline's are counted from.
    origin: i32,
    face: Face,
    /// Depth and the lanes in that column of the first row.
    corner: ([i32; 1], L),
    slopes: Slopes<([i32; 1], L)>,
}

impl<L: Lanes> Shape<L> {
    #[inline(always)]
    fn opaque<T: Target, F: FragmentStage<Varying: Varying<Lanes = L>>>(
        self,
        filler: &mut Filler<'_, T>,
        shader: &F::Shader,
        outline: &SmallOutline,
    ) -> Option<()> {
        let kernel = Plain::<false>(Nearer {
            or_equal: filler.pipeline.or_equal,
        });
        let (width, offsets) = (filler.width, self.slopes.depth_offsets());
        let (right, down) = (self.slopes.right.times(8), self.slopes.down.times(8));
        // A triangle that ends at the frame's side may cover samples of the column beyond it.
        let room = width.wrapping_sub(self.origin as usize);
        let mut start = filler.row_start(self.rows.top) + self.origin as usize;
        let mut pixels = Pixels::of(&mut filler.pixels);
        let mut pixels = pixels.part(0..pixels.color.len())?;
        let (mut y, mut at_origin) = (self.rows.top, self.corner);
        for row in outline.rows(self.rows) {
            let [first, end] = row.outer();
            if let Some(mut pixels) = pixels.part(start + first..start + end.min(room)) {
                let mut next_mask = row.masks(first);
                let mut value = at_origin.plus(right.times(first as i32));
                for index in 0..pixels.color.len() {
                    let (mask, ([z], lanes)) = (next_mask(), value);
                    let (x, face) = (self.origin + (first + index) as i32, self.face);
                    let at = Fragment { x, y, z, face };
                    let shade = |bits| run::shade::<F>(shader, at, lanes, &self.slopes, bits);
                    match mask.bits() {
                        0 => None,
                        0xf => pixels.draw(index, |_| true, (z, &offsets), shade(0xf), kernel),
                        bits => {
                            let covers = |sample| mask.covers(sample);
                            pixels.draw(index, covers, (z, &offsets), shade(bits), kernel)
                        }
                    };
                    value = value.plus(right);
                    rolled();
                }
            }
            (y, at_origin, start) = (y + 1, at_origin.plus(down), start + width);
        }
        Some(())
    }

    #[inline(never)]
    fn by_runs<T: Target, F: FragmentStage<Varying: Varying<Lanes = L>>>(
        self,
        filler: &mut Filler<'_, T>,
        shader: &F::Shader,
        outline: &SmallOutline,
    ) -> Option<()> {
        let (right, down) = (self.slopes.right.times(8), self.slopes.down.times(8));
        let mut at_origin = self.corner;
        for (y, row) in (self.rows.top..).zip(outline.rows(self.rows)) {
            let row = row.widened(self.origin);
            let [x, end] = row.outer(filler.width as i32);
            if x < end {
                let value = at_origin.plus(right.times(x - self.origin));
                let cursor = Cursor::straight([x, y], self.face, value, right);
                let count = (end - x) as usize;
                run::draw::<T, F>(filler, shader, (&row, count), &cursor, &self.slopes);
            }
            at_origin = at_origin.plus(down);
        }
        Some(())
    }
}
