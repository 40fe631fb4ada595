//! Fills a triangle of any size, with perspective where it needs it.

use super::outline::{LargeOutline, Row};
use super::{Slopes, rows_between, run};
use crate::batch::{LARGE_HEAD, Triangle, large_corner};
use crate::canvas::Rows;
use crate::fill::run::Cursor;
use crate::fill::{Filler, FragmentStage, LanesOf, Pipeline};
use crate::lanes::{GAIN, Lanes, load_lanes};
use crate::pattern::centroid;
use crate::setup::large::Basis;
use crate::setup::perspective::{Curve, Perspective};
use crate::setup::{Bounds, Plane, small};
use crate::viewport::{Corner, SUBPIXEL_BITS};
use crate::{Fragment, Target};

#[inline(never)]
pub(super) fn fill<T: Target, F: FragmentStage>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    vertices: &[u32],
    triangle: Triangle,
) -> Option<()> {
    let vertex = |offset: usize| {
        let (head, lanes) = vertices.get(offset..)?.split_first_chunk::<LARGE_HEAD>()?;
        let lanes = load_lanes::<LanesOf<F>>(lanes.get(..LanesOf::<F>::COUNT)?);
        Some((large_corner(head), lanes))
    };
    let [a, b, c] = triangle.vertices();
    let (a, b, c) = (vertex(a)?, vertex(b)?, vertex(c)?);
    let rows = rows_between(a.0.y, c.0.y).within(filler.rows);
    if rows.is_empty() {
        return None;
    }
    let mut shape = Shape::new(&[a.0, b.0, c.0], rows, filler.pipeline);
    let (w, lanes) = ([a.0.w, b.0.w, c.0.w], [a.1, b.1, c.1]);
    let mut slopes = Slopes {
        right: (shape.depth_slopes.right, Lanes::ZERO),
        down: (shape.depth_slopes.down, Lanes::ZERO),
    };
    let lanes = if shape.is_affine {
        let [plane, fine] = shape.bases.each_ref().map(|basis| affine(basis, &lanes));
        (slopes.right.1, slopes.down.1) = (fine.right, fine.down);
        Interpolation::Affine(plane)
    } else {
        let bases = shape.bases.each_ref();
        Interpolation::Perspective(bases.map(|basis| perspective(basis, w, &lanes)))
    };

    let (depth, face, width) = (shape.depth, triangle.face(), filler.width as i32);
    for y in rows.top..rows.end {
        let row = shape.outline.row(y);
        lanes.runs(y, &row, width, &mut |x, count, &curve| {
            let ([z], [z_step]) = (depth.at(x, y), depth.right);
            let at = Fragment { x, y, z, face };
            let cursor = Cursor { at, z_step, curve };
            run::draw::<T, F>(filler, shader, (&row, count), &cursor, &slopes);
        });
    }
    Some(())
}

enum Interpolation<L> {
    Affine(Plane<L>),
    /// In pixels, and in eighths of a pixel.
    Perspective([Perspective<L>; 2]),
}

#[inline(never)]
fn affine<L: Lanes>(basis: &Basis, [a, b, c]: &[L; 3]) -> Plane<L> {
    Plane::from_fn(|lane| basis.plane([a.get(lane), b.get(lane), c.get(lane)], GAIN))
}

#[inline(never)]
fn perspective<L: Lanes>(basis: &Basis, w: [i32; 3], lanes: &[L; 3]) -> Perspective<L> {
    Perspective::new(basis, w, lanes)
}

impl<L: Lanes> Interpolation<L> {
    /// Calls `draw` with the first column, length and curve of each run of a row.
    #[inline(never)]
    fn runs(&self, y: i32, row: &Row, width: i32, draw: &mut dyn FnMut(i32, usize, &Curve<L>)) {
        let ([mut x, end], [inner, inner_end]) = (row.outer(width), row.inner(width));
        let bend = L::ZERO;
        match self {
            Self::Affine(_) if x >= end => {}
            Self::Affine(plane) => {
                let (value, step) = (plane.at(x, y), plane.right);
                draw(x, (end - x) as usize, &Curve { value, step, bend });
            }
            // A curve may not leave the triangle, so a pixel on the edge has its own division.
            Self::Perspective([lanes, fine]) => {
                while x < end {
                    if x == inner && inner < inner_end {
                        lanes.span(y, inner, inner_end, &mut *draw);
                        x = inner_end;
                        continue;
                    }
                    let mask = row.coverage(x, 1).bits();
                    if mask != 0 {
                        let offset = centroid(mask).map(i32::from);
                        let (value, step) = (lanes.beside([x, y], fine, offset), L::ZERO);
                        draw(x, 1, &Curve { value, step, bend });
                    }
                    x += 1;
                }
            }
        }
    }
}

/// The part of a triangle's set-up that is the same for every shader.
struct Shape {
    /// For planes in pixels, and for their slopes in eighths of a pixel. Those slopes alone would
    /// gather eight times the rounding across the frame.
    bases: [Basis; 2],
    depth: Plane<[i32; 1]>,
    depth_slopes: Slopes<[i32; 1]>,
    is_affine: bool,
    outline: LargeOutline,
}

impl Shape {
    #[inline(never)]
    fn new<T: Target>([a, b, c]: &[Corner; 3], rows: Rows, pipeline: &mut Pipeline<T>) -> Self {
        let positions = [[a.x, a.y], [b.x, b.y], [c.x, c.y]];
        let (depths, viewport) = ([a.z, b.z, c.z], pipeline.viewport);
        let anchor = |coordinate: i32, size: i32| (coordinate >> SUBPIXEL_BITS).min(size).max(0);
        let anchor = [anchor(a.x, viewport.width), anchor(a.y, viewport.height)];
        let basis = Basis::new(positions, anchor);
        let (fine, bounds) = (basis.in_eighths(), Bounds::of([a, b, c]));
        pipeline.set_bias(&positions, &depths);
        // Another shader may draw this triangle as a small one, and must meet the same depths.
        let (depth, fine_depth) = if bounds.is_small(viewport) {
            let fine = small::Basis::new(positions).plane_in_eighths(depths);
            let (origin, right, down) = (fine.origin, fine.right.times(8), fine.down.times(8));
            let plane = Plane {
                origin,
                right,
                down,
            };
            (plane, fine)
        } else {
            (basis.plane(depths, GAIN), fine.plane(depths, GAIN))
        };
        Self {
            bases: [basis, fine],
            depth,
            depth_slopes: Slopes::of(fine_depth),
            is_affine: bounds.is_affine([a, b, c], pipeline.layout),
            outline: LargeOutline::new(positions, basis.middle_is_left, rows.top),
        }
    }
}
