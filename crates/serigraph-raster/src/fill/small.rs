//! Fills a small triangle. Its spans are a few pixels long, so the rows and the pixels of the
//! opaque routes are one loop, with no call in between.

use serigraph_core::Face;

use super::kernel::{Kernel, Nearer, Plain, Stenciled};
use super::run::{self, Cursor};
use super::{Filler, FragmentStage, LanesOf, Route};
use crate::Target;
use crate::batch::{SMALL_HEAD, Triangle, small_position};
use crate::canvas::Rows;
use crate::lanes::{Lanes, load_lanes};
use crate::setup::Plane;
use crate::setup::small::{Basis, Edge};
use crate::viewport::{PIXEL, first_pixel};

/// Whether the triangle reaches the centre of any of `rows`.
#[inline(always)]
pub(super) fn touches(vertices: &[u32], triangle: Triangle, rows: Rows) -> Option<bool> {
    let [top, _, bottom] = triangle.vertices();
    let y = |offset: usize| Some(small_position(*vertices.get(offset)?)[1]);
    Some(y(top)? <= (rows.end - 1) * PIXEL && y(bottom)? > rows.top * PIXEL)
}

#[inline(never)]
pub(super) fn fill<T: Target, F: FragmentStage>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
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
    let basis = Basis::new(corners);
    let depths = [a[1] as i32, b[1] as i32, c[1] as i32];
    let lanes = |vertex: &[u32]| load_lanes::<LanesOf<F>>(&vertex[SMALL_HEAD..]);
    let (a, b, c) = (lanes(a), lanes(b), lanes(c));
    let planes = basis.plane(depths).with(Plane::from_fn(
        #[inline(always)]
        |lane| basis.plane([a.get(lane), b.get(lane), c.get(lane)]),
    ));
    let shape = Shape {
        corners,
        middle_is_left: basis.middle_is_left,
        face: triangle.face(),
        planes,
    };

    let nearer = Nearer {
        or_equal: filler.pipeline.or_equal,
    };
    match filler.pipeline.route {
        #[cfg(feature = "simd")]
        Route::Opaque if let Some(vectors) = filler.pipeline.vectors => vectors.enable(
            #[inline(always)]
            || shape.in_vectors::<T, F>(vectors, filler, shader, Plain(nearer)),
        ),
        Route::Opaque => shape.fused::<T, F>(filler, shader, Plain::<false>(nearer)),
        Route::Stenciled if T::HAS_STENCIL => {
            let stencil = *filler.pipeline.stencil(shape.face);
            shape.fused::<T, F>(filler, shader, Stenciled(nearer, &stencil))
        }
        _ => {
            filler.pipeline.set_bias(&corners, &depths);
            shape.by_runs::<T, F>(filler, shader)
        }
    }
}

#[derive(Clone, Copy)]
struct Shape<L> {
    /// From top to bottom.
    corners: [[i32; 2]; 3],
    middle_is_left: bool,
    face: Face,
    /// Depth, then the lanes.
    planes: Plane<([i32; 1], L)>,
}

impl<L: Lanes> Shape<L> {
    #[inline(always)]
    fn fused<T: Target, F: FragmentStage<Varying: crate::Varying<Lanes = L>>>(
        self,
        filler: &mut Filler<'_, T>,
        shader: &F::Shader,
        kernel: impl Kernel,
    ) -> Option<()> {
        let (rows, width) = (filler.rows, filler.width);
        let mut pixels = filler.pixels.part(0..filler.pixels.len())?;
        self.walk(
            rows,
            width,
            #[inline(always)]
            |start, end, mut cursor| {
                if let Some(mut span) = pixels.part(start..end) {
                    run::pixels::<T, F>(&mut span, shader, &mut cursor, kernel);
                }
            },
        );
        Some(())
    }

    #[cfg(feature = "simd")]
    #[inline(always)]
    fn in_vectors<T: Target, F: FragmentStage<Varying: crate::Varying<Lanes = L>>>(
        self,
        vectors: super::vector::Vectors,
        filler: &mut Filler<'_, T>,
        shader: &F::Shader,
        kernel: Plain<false>,
    ) -> Option<()> {
        self.walk(
            filler.rows,
            filler.width,
            #[inline(always)]
            |start, end, cursor| {
                let run = (start, end - start);
                if vectors
                    .blocks::<T, F, _>(&mut filler.pixels, run, shader, cursor, kernel)
                    .is_none()
                {
                    run::draw::<T, F>(filler, shader, run, &cursor);
                }
            },
        );
        Some(())
    }

    #[inline(never)]
    fn by_runs<T: Target, F: FragmentStage<Varying: crate::Varying<Lanes = L>>>(
        self,
        filler: &mut Filler<'_, T>,
        shader: &F::Shader,
    ) -> Option<()> {
        self.walk(filler.rows, filler.width, |start, end, cursor| {
            run::draw::<T, F>(filler, shader, (start, end - start), &cursor);
        });
        Some(())
    }

    /// Calls `draw` with each span's first index in the band, its end and its first pixel.
    #[inline(always)]
    fn walk(self, rows: Rows, width: usize, mut draw: impl FnMut(usize, usize, Cursor<L>)) {
        let [top, middle, bottom] = self.corners;
        let mut y = first_pixel(top[1]).max(rows.top);
        let end = first_pixel(bottom[1]).min(rows.end);
        let turn = first_pixel(middle[1]);
        let mut row_start = (y - rows.top) as usize * width;
        let mut row = self.planes.at(0, y);

        let long = Edge::new(top, bottom, y);
        let (mut left, mut right) = (long, long);
        while y < end {
            let (from, to, stop) = match y < turn {
                true => (top, middle, turn.min(end)),
                false => (middle, bottom, end),
            };
            let short = Edge::new(from, to, y);
            match self.middle_is_left {
                true => left = short,
                false => right = short,
            }
            loop {
                let x = left.step();
                let (start, end) = (
                    row_start.wrapping_add(x),
                    row_start.wrapping_add(right.step()),
                );
                if start < end {
                    let value = row.plus(self.planes.right.times(x as i32));
                    let at = [x as i32, y];
                    draw(
                        start,
                        end,
                        Cursor::straight(at, self.face, value, self.planes.right),
                    );
                }
                row = row.plus(self.planes.down);
                row_start += width;
                y += 1;
                if y == stop {
                    break;
                }
            }
        }
    }
}
