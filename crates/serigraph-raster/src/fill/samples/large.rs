//! Fills a triangle of any size, with perspective where it needs it.

use super::outline::{LargeOutline, Row};
use super::{Slopes, rows_between, run};
use crate::batch::Triangle;
use crate::canvas::Rows;
use crate::fill::run::Cursor;
use crate::fill::{Filler, FragmentStage, LanesOf, Pipeline};
use crate::lanes::{GAIN, Lanes};
use crate::pattern::centroid;
use crate::setup::large::Basis;
use crate::setup::perspective::{Curve, Knot};
use crate::setup::record::{Interpolation, Vertices};
use crate::setup::{Plane, small};
use crate::{Fragment, Target};

#[inline(never)]
pub(super) fn fill<T: Target, F: FragmentStage>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    vertices: &[u32],
    triangle: Triangle,
) -> Option<()> {
    let vertices = Vertices::of(vertices, triangle, LanesOf::<F>::COUNT)?;
    let [top, _, bottom] = &vertices.corners;
    let rows = rows_between(top.y, bottom.y).within(filler.rows);
    if rows.is_empty() {
        return None;
    }
    let mut shape = Shape::new(&vertices, rows, filler.pipeline);
    let [basis, fine] = &shape.bases;
    let lanes = Interpolations([
        interpolation(&vertices, basis, filler.pipeline)?,
        interpolation(&vertices, fine, filler.pipeline)?,
    ]);
    let mut slopes = Slopes {
        right: (shape.depth_slopes.right, Lanes::ZERO),
        down: (shape.depth_slopes.down, Lanes::ZERO),
    };
    if let Interpolation::Affine(fine) = lanes.0[1] {
        (slopes.right.1, slopes.down.1) = (fine.right, fine.down);
    }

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

/// In pixels, and in eighths of a pixel.
struct Interpolations<L>([Interpolation<L>; 2]);

#[inline(never)]
fn interpolation<T: Target, L: Lanes>(
    vertices: &Vertices<'_>,
    basis: &Basis,
    pipeline: &mut Pipeline<T>,
) -> Option<Interpolation<L>> {
    vertices.record_lanes(basis, pipeline.layout, &mut pipeline.record);
    Interpolation::read(&pipeline.record)
}

impl<L: Lanes> Interpolations<L> {
    /// Calls `draw` with the first column, length and curve of each run of a row.
    #[inline(never)]
    fn runs(&self, y: i32, row: &Row, width: i32, draw: &mut dyn FnMut(i32, usize, &Curve<L>)) {
        let ([mut x, end], [inner, inner_end]) = (row.outer(width), row.inner(width));
        let bend = L::ZERO;
        match &self.0 {
            [Interpolation::Affine(plane), _] if x < end => {
                let (value, step) = (plane.at(x, y), plane.right);
                draw(x, (end - x) as usize, &Curve { value, step, bend });
            }
            // A curve may not leave the triangle, so a pixel on the edge has its own division.
            [
                Interpolation::Perspective(lanes),
                Interpolation::Perspective(fine),
            ] => {
                while x < end {
                    if x == inner && inner < inner_end {
                        let (mut knot, mut curve) = (Knot::ZERO, Curve::ZERO);
                        lanes.start(x, y, &mut knot);
                        while x < inner_end {
                            let count =
                                lanes.advance(&mut knot, &mut curve, (inner_end - x) as usize);
                            draw(x, count, &curve);
                            x += count as i32;
                        }
                        continue;
                    }
                    let mask = row.coverage(x, 1).to_bits();
                    if mask != 0 {
                        let offset = centroid(mask).map(i32::from);
                        let (value, step) = (lanes.beside([x, y], fine, offset), L::ZERO);
                        draw(x, 1, &Curve { value, step, bend });
                    }
                    x += 1;
                }
            }
            _ => {}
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
    outline: LargeOutline,
}

impl Shape {
    #[inline(never)]
    fn new<T: Target>(vertices: &Vertices<'_>, rows: Rows, pipeline: &mut Pipeline<T>) -> Self {
        let (positions, depths) = (vertices.positions(), vertices.depths());
        let basis = vertices.basis(pipeline.viewport);
        let fine = basis.in_eighths();
        pipeline.set_bias(&positions, &depths);
        // Another shader may draw this triangle as a small one, and must meet the same depths.
        let (depth, fine_depth) = if vertices.bounds().is_small(pipeline.viewport) {
            let fine = small::FullBasis::new(positions).plane_in_eighths(depths);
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
            outline: LargeOutline::new(positions, basis.middle_is_left, rows.top),
        }
    }
}
