//! Fills a triangle of any size, with perspective where it needs it.

use super::run::{self, Cursor};
use super::{Filler, FragmentStage, LanesOf, Pipeline};
use crate::Target;
use crate::batch::{LARGE_HEAD, Triangle, large_corner};
use crate::canvas::Rows;
use crate::lanes::{GAIN, Lanes, load_lanes};
use crate::setup::large::{Basis, Edge};
use crate::setup::perspective::{Curve, Perspective};
use crate::setup::{Bounds, Plane, small};
use crate::viewport::{Corner, SUBPIXEL_BITS, first_pixel};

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
    let (corners, lanes) = ([a.0, b.0, c.0], [a.1, b.1, c.1]);
    let rows = filler.rows.within(Rows {
        top: first_pixel(a.0.y),
        end: first_pixel(c.0.y),
    });
    if rows.is_empty() {
        return None;
    }
    let mut shape = Shape::new(&corners, rows, filler.pipeline);
    let (depth, face) = (shape.depth, triangle.face());
    let lanes = match shape.is_affine {
        true => Interpolation::Affine(Plane::from_fn(|lane| {
            let [a, b, c] = &lanes;
            shape
                .basis
                .plane([a.get(lane), b.get(lane), c.get(lane)], GAIN)
        })),
        false => Interpolation::Perspective(Perspective::new(
            &shape.basis,
            [a.0.w, b.0.w, c.0.w],
            &lanes,
        )),
    };

    let (draw, width) = (run::choose::<T, F>(filler.pipeline), filler.width as i32);
    let mut cursor = Cursor::straight([0; 2], face, Lanes::ZERO, (depth.right, Lanes::ZERO));
    for y in rows.top..rows.end {
        let [left, end] = shape.next_span(y, width);
        if left >= end {
            continue;
        }
        cursor.at.y = y;
        let [row_depth] = depth.at(0, y);
        lanes.span(
            y,
            left,
            end,
            #[inline(always)]
            |x, count, curve| {
                cursor.at.x = x;
                cursor.at.z = row_depth.wrapping_add(cursor.z_step.wrapping_mul(x));
                cursor.curve = *curve;
                draw(filler, shader, &cursor, count);
            },
        );
    }
    Some(())
}

enum Interpolation<L> {
    Affine(Plane<L>),
    Perspective(Perspective<L>),
}

impl<L: Lanes> Interpolation<L> {
    /// Calls `draw` with the first column, length and curve of each segment of a span.
    #[inline(always)]
    fn span(&self, y: i32, left: i32, end: i32, mut draw: impl FnMut(i32, usize, &Curve<L>)) {
        match self {
            Self::Perspective(lanes) => lanes.span(y, left, end, draw),
            Self::Affine(plane) => {
                let (value, step, bend) = (plane.at(left, y), plane.right, L::ZERO);
                draw(left, (end - left) as usize, &Curve { value, step, bend });
            }
        }
    }
}

/// The part of a triangle's set-up that is the same for every shader.
struct Shape {
    basis: Basis,
    depth: Plane<[i32; 1]>,
    is_affine: bool,
    /// From top to bottom.
    positions: [[i32; 2]; 3],
    long: Edge,
    short: Edge,
    /// The row at which the short edge changes.
    turn: i32,
}

impl Shape {
    #[inline(never)]
    fn new<T: Target>([a, b, c]: &[Corner; 3], rows: Rows, pipeline: &mut Pipeline<T>) -> Self {
        let positions @ [top, middle, bottom] = [[a.x, a.y], [b.x, b.y], [c.x, c.y]];
        let (depths, viewport) = ([a.z, b.z, c.z], pipeline.viewport);
        let anchor = |coordinate: i32, size: i32| (coordinate >> SUBPIXEL_BITS).min(size).max(0);
        let anchor = [anchor(a.x, viewport.width), anchor(a.y, viewport.height)];
        let basis = Basis::new(positions, anchor);
        let bounds = Bounds::of([a, b, c]);
        pipeline.set_bias(&positions, &depths);
        let turn = first_pixel(b.y).max(rows.top);
        Self {
            basis,
            // Another shader may draw this triangle as a small one, and must meet the same depths.
            depth: match bounds.is_small(viewport) {
                true => small::Basis::out_of_line(&positions).plane_out_of_line(&depths),
                false => basis.plane(depths, GAIN),
            },
            is_affine: bounds.is_affine([a, b, c], pipeline.layout),
            positions,
            long: Edge::new(top, bottom, rows.top),
            short: match rows.top < turn {
                true => Edge::new(top, middle, rows.top),
                false => Edge::default(),
            },
            turn,
        }
    }

    /// The first column of row `y` and the one after its last. Rows must come in order.
    #[inline(always)]
    fn next_span(&mut self, y: i32, width: i32) -> [i32; 2] {
        if y == self.turn {
            self.short = Edge::new(self.positions[1], self.positions[2], y);
        }
        let (long, short) = (self.long.step(), self.short.step());
        let (left, end) = match self.basis.middle_is_left {
            true => (short, long),
            false => (long, short),
        };
        [left.max(0), end.min(width)]
    }
}

impl<T: Target> Pipeline<T> {
    /// Works out the pass's `Offset` for a triangle.
    #[inline(never)]
    pub(super) fn set_bias(&mut self, positions: &[[i32; 2]; 3], depths: &[i32; 3]) {
        let offset = self.general.depth.get_offset();
        if T::HAS_DEPTH && !offset.is_none() {
            let slope = Basis::new(*positions, [0, 0]).steepest(*depths, GAIN);
            self.general.bias = offset.bias::<T::Depth>(slope);
        }
    }
}
