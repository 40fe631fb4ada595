//! Fills a small triangle. Its spans are a few pixels long, so on the opaque routes its rows and
//! pixels are one loop, with no call in between.

use serigraph_core::Face;

use super::kernel::{Kernel, LastPass, Nearer, Plain, Stenciled};
use super::run::{self, Cursor};
use super::{Filler, FragmentStage, LanesOf, Route};
use crate::Target;
use crate::batch::{SMALL_HEAD, Triangle, small_position};
use crate::canvas::Rows;
use crate::lanes::{Lanes, each_lane, load_lanes};
use crate::machine::opaque;
use crate::setup::Plane;
use crate::setup::small::{Basis, EXTENT, Edge};
use crate::viewport::{PIXEL, SUBPIXEL_BITS, first_pixel};

const MOST_ROWS: usize = EXTENT as usize / PIXEL as usize;

/// Where the left and right edges cross each of a triangle's rows in the band. Tracing them
/// first leaves the registers to the pixel loop.
#[derive(Default)]
pub(super) struct Outline {
    sides: [[u32; MOST_ROWS]; 2],
}

impl Outline {
    /// Corners run from top to bottom. Returns the rows.
    #[inline(always)]
    fn trace(&mut self, [top, middle, bottom]: [[i32; 2]; 3], middle_is_left: bool, band: Rows) -> Option<Rows> {
        let rows = band.within(Rows { top: first_pixel(top[1]), end: first_pixel(bottom[1]) });
        let [left, right] = &mut self.sides;
        let (short, long) = if middle_is_left { (left, right) } else { (right, left) };
        let count = (rows.end - rows.top) as usize;
        follow(long.get_mut(..count)?, top, bottom, rows.top);
        let turn = first_pixel(middle[1]).max(rows.top);
        let (upper, lower) = short.get_mut(..count)?.split_at_mut(count.min((turn - rows.top) as usize));
        follow(upper, top, middle, rows.top);
        follow(lower, middle, bottom, turn);
        Some(rows)
    }
}

#[inline(always)]
fn follow(positions: &mut [u32], from: [i32; 2], to: [i32; 2], row: i32) {
    if !positions.is_empty() {
        let mut edge = Edge::new(from, to, row);
        for position in positions {
            *position = edge.step();
        }
    }
}

/// Whether the triangle reaches the centre of any of `rows`.
#[inline(always)]
pub(super) fn touches(vertices: &[u32], triangle: Triangle, rows: Rows) -> Option<bool> {
    let [top, _, bottom] = triangle.vertices();
    Some(
        small_position(*vertices.get(top)?)[1] <= (rows.end - 1) * PIXEL
            && small_position(*vertices.get(bottom)?)[1] > rows.top * PIXEL,
    )
}

/// What is left of a triangle once its outline is traced.
struct Shape<L> {
    /// Depth, then the lanes.
    planes: Plane<([i32; 1], L)>,
    rows: Rows,
    face: Face,
}

#[inline(always)]
fn three<F: FragmentStage>(vertices: &[u32], triangle: Triangle) -> Option<[&[u32]; 3]> {
    let ([a, b, c], length) = (triangle.vertices(), SMALL_HEAD + LanesOf::<F>::COUNT);
    Some([vertices.get(a..a + length)?, vertices.get(b..b + length)?, vertices.get(c..c + length)?])
}

/// A vertex's depth and lanes.
#[inline(always)]
fn values<L: Lanes>(vertex: &[u32]) -> ([i32; 1], L) {
    load_lanes(vertex.get(SMALL_HEAD - 1..).unwrap_or(&[]))
}

#[inline(always)]
fn corners([a, b, c]: [&[u32]; 3]) -> Option<[[i32; 2]; 3]> {
    Some([small_position(*a.first()?), small_position(*b.first()?), small_position(*c.first()?)])
}

#[inline(always)]
pub(super) fn fill<T: Target, F: FragmentStage>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    vertices: &[u32],
    triangle: Triangle,
) -> Option<()> {
    let vertices @ [a, b, c] = three::<F>(vertices, triangle)?;
    let corners = corners(vertices)?;
    let basis = Basis::new(corners);
    let rows = filler.pipeline.outline.trace(corners, basis.middle_is_left, filler.rows)?;

    let (a, b, c) = (values::<LanesOf<F>>(a), values::<LanesOf<F>>(b), values::<LanesOf<F>>(c));
    let mut spread = 0;
    each_lane!(([i32; 1], LanesOf<F>), lane => spread |= Basis::spread([a.get(lane), b.get(lane), c.get(lane)]));
    let planes = match basis.is_gentle(spread) {
        true => Plane::from_fn(
            #[inline(always)]
            |lane| basis.gentle_plane::<SUBPIXEL_BITS>([a.get(lane), b.get(lane), c.get(lane)]),
        ),
        false => steep_planes(vertices)?,
    };
    let shape = &Shape { planes, rows, face: triangle.face() };

    match (filler.pipeline.route, filler.pipeline.or_equal) {
        #[cfg(feature = "simd")]
        (Route::Opaque, _) if filler.pipeline.vectors.is_some() => in_vectors::<T, F>(filler, shader, shape),
        (Route::Opaque, false) => plain::<T, F, false>(filler, shader, shape),
        (Route::Opaque, true) => plain::<T, F, true>(filler, shader, shape),
        (Route::Stenciled, _) if T::HAS_STENCIL => stenciled::<T, F>(filler, shader, shape),
        _ => by_runs::<T, F>(filler, shader, shape, vertices),
    }
}

#[cold]
#[inline(never)]
fn steep_planes<L: Lanes>(vertices @ [a, b, c]: [&[u32]; 3]) -> Option<Plane<([i32; 1], L)>> {
    let (basis, a, b, c) = (Basis::out_of_line(&corners(vertices)?), values::<L>(a), values::<L>(b), values::<L>(c));
    Some(Plane::from_fn(|lane| basis.plane_out_of_line(&[a.get(lane), b.get(lane), c.get(lane)])))
}

impl<L: Lanes> Shape<L> {
    /// The span of row `y`, whose edges are at these positions, unless it is empty.
    #[inline(always)]
    fn span(&self, y: i32, left: u32, right: u32) -> Option<(Cursor<L>, usize)> {
        let (x, end) = (Edge::column(left), Edge::column(right));
        if x >= end {
            return None;
        }
        let value = self.planes.at(x as i32, y);
        Some((Cursor::straight([x as i32, y], self.face, value, self.planes.right), end - x))
    }

    #[inline(always)]
    fn fused<T: Target, F: FragmentStage<Varying: crate::Varying<Lanes = L>>>(
        &self,
        filler: &mut Filler<'_, T>,
        shader: &F::Shader,
        kernel: impl Kernel,
    ) -> Option<()> {
        let (width, mut y, mut row_start) = (filler.width, self.rows.top, filler.row_start(self.rows.top));
        let mut pixels = filler.pixels.part(0..filler.pixels.len())?;
        let ([lefts, rights], count) = (&filler.pipeline.outline.sides, (self.rows.end - y) as usize);
        for (&left, &right) in lefts.get(..count)?.iter().zip(rights) {
            if let Some((mut cursor, count)) = self.span(y, left, right) {
                let start = row_start.wrapping_add(cursor.at.x as usize);
                run::pixels::<T, F>(&mut pixels.part(start..start.wrapping_add(count))?, shader, &mut cursor, kernel);
            }
            (y, row_start) = (opaque(y + 1), row_start.wrapping_add(width));
        }
        Some(())
    }

    #[inline(always)]
    fn each_run<T: Target>(
        &self,
        filler: &mut Filler<'_, T>,
        mut draw: impl FnMut(&mut Filler<'_, T>, &Cursor<L>, usize) -> Option<()>,
    ) -> Option<()> {
        for (row, y) in (self.rows.top..self.rows.end).enumerate() {
            let [lefts, rights] = &filler.pipeline.outline.sides;
            if let Some((cursor, count)) = self.span(y, *lefts.get(row)?, rights[row]) {
                draw(filler, &cursor, count);
            }
        }
        Some(())
    }
}

#[inline(never)]
fn plain<T: Target, F: FragmentStage, const OR_EQUAL: bool>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    shape: &Shape<LanesOf<F>>,
) -> Option<()> {
    shape.fused::<T, F>(filler, shader, Plain::<false>(Nearer { or_equal: OR_EQUAL }))
}

#[inline(never)]
fn stenciled<T: Target, F: FragmentStage>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    shape: &Shape<LanesOf<F>>,
) -> Option<()> {
    let (nearer, stencil) = (filler.pipeline.nearer(), *filler.pipeline.stencil(shape.face));
    shape.fused::<T, F>(filler, shader, Stenciled(nearer, &stencil, &LastPass::none()))
}

#[cfg(feature = "simd")]
fn in_vectors<T: Target, F: FragmentStage>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    shape: &Shape<LanesOf<F>>,
) -> Option<()> {
    let vectors = filler.pipeline.vectors?;
    vectors.enable(
        #[inline(always)]
        || {
            shape.each_run(
                filler,
                #[inline(always)]
                |filler, cursor, count| vectors.draw::<T, F, false>(filler, shader, cursor, count),
            )
        },
    )
}

#[inline(never)]
fn by_runs<T: Target, F: FragmentStage>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    shape: &Shape<LanesOf<F>>,
    vertices @ [a, b, c]: [&[u32]; 3],
) -> Option<()> {
    let depth = |vertex: &[u32]| values::<[i32; 0]>(vertex).0[0];
    filler.pipeline.set_bias(&corners(vertices)?, &[depth(a), depth(b), depth(c)]);
    let draw = run::choose::<T, F>(filler.pipeline);
    shape.each_run(filler, |filler, cursor, count| draw(filler, shader, cursor, count))
}
