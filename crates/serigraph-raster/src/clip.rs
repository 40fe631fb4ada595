//! Cuts a triangle at the near and far planes, and at the sides of the guard band.

use heapless::Vec;
use serigraph_core::machine::rolled;

use crate::arith::mul_wide;
use crate::viewport::{ClipPosition, GUARD};

/// A triangle gains at most one vertex from each of six planes.
pub(crate) const MAX_POLYGON: usize = 9;
/// Fractional bits of a weight.
const WEIGHT_BITS: u32 = 30;

const NEAR: usize = 4;
const FAR: usize = 5;

/// The planes of the visible volume that a vertex lies beyond, as bits; or `None` if it can be
/// drawn unclipped.
pub(crate) fn planes_beyond([x, y, z, w]: ClipPosition) -> Option<u8> {
    let reach = (w as u32).saturating_mul(GUARD as u32);
    if w > 0 && z.unsigned_abs() <= w as u32 && x.unsigned_abs().max(y.unsigned_abs()) <= reach {
        return None;
    }
    let negated = w.saturating_neg();
    let beyond = [x < negated, x > w, y < negated, y > w, z < negated, z > w];
    Some(
        beyond
            .iter()
            .rfold(0, |bits, &bit| bits << 1 | u8::from(bit)),
    )
}

/// The bits of [`planes_beyond`] that hide a vertex.
pub(crate) const fn hiding_planes(z_clip: bool) -> i32 {
    if z_clip { 0b11_1111 } else { 0b1111 }
}

/// A vertex of a clipped triangle. Carrying weights, not varyings, keeps the clipper small and
/// the same for every shader.
#[derive(Clone, Copy)]
pub(crate) struct Point {
    pub position: ClipPosition,
    /// The shares of the triangle's second and third vertices.
    weights: [i32; 2],
}

impl Point {
    /// A lane's value here, given its values at the triangle's vertices.
    pub fn mix(&self, [a, b, c]: [i32; 3]) -> i32 {
        let [b_share, c_share] = self.weights;
        // Differences of the values could overflow.
        let rest = mul_wide(a, b_share.wrapping_add(c_share));
        let sum = (mul_wide(b, b_share) + mul_wide(c, c_share)).wrapping_sub(rest);
        a.wrapping_add(unweigh(sum))
    }

    /// Positive inside.
    #[inline(never)]
    fn distance(&self, plane: usize) -> i64 {
        let w = i64::from(self.position[3]);
        let reach = if plane < NEAR { w * GUARD as i64 } else { w };
        let along = self.position.get(plane / 2).map_or(0, |&c| i64::from(c));
        match plane % 2 {
            0 => reach + along,
            _ => reach - along,
        }
    }

    /// Where the edge from a point at or inside a plane to one outside crosses it. Always going
    /// outwards gives both triangles on an edge the same point, so that no crack opens.
    #[inline(never)]
    fn crossing(inside: (&Self, i64), outside: (&Self, i64)) -> Self {
        let ((from, depth), (to, height)) = (inside, outside);
        let share = ((depth as u64) << WEIGHT_BITS) / ((depth - height) as u64).max(1);
        let mut point = *from;
        let values = point.position.iter_mut().chain(&mut point.weights);
        for (value, &end) in values.zip(to.position.iter().chain(&to.weights)) {
            rolled();
            let change = mul_wide(end, share as i32) - mul_wide(*value, share as i32);
            *value = value.wrapping_add(unweigh(change));
        }
        point
    }
}

fn unweigh(product: i64) -> i32 {
    ((product + (1 << (WEIGHT_BITS - 1))) >> WEIGHT_BITS) as i32
}

/// Where a piece of a triangle lies in depth.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Slab {
    Visible,
    BeforeNear,
    BeyondFar,
}

pub(crate) type Polygon = Vec<Point, MAX_POLYGON>;

/// Leaves in `polygon` the part of a triangle that is inside the guard band and in `slab`.
pub(crate) fn clip(triangle: &[ClipPosition; 3], slab: Slab, polygon: &mut Polygon) {
    const WHOLE: i32 = 1 << WEIGHT_BITS;
    polygon.clear();
    for (&position, weights) in triangle.iter().zip([[0, 0], [WHOLE, 0], [0, WHOLE]]) {
        push(polygon, Point { position, weights });
    }
    for plane in 0..=FAR {
        match (slab, plane) {
            (Slab::BeforeNear, FAR) => {}
            (Slab::BeforeNear, NEAR) | (Slab::BeyondFar, FAR) => cut(polygon, plane, false),
            _ => cut(polygon, plane, true),
        }
    }
}

/// Rounding can make a sliver concave, and so give it more vertices than any convex polygon
/// has. They are then within rounding of the others, and are left out.
#[inline(never)]
fn push(polygon: &mut Polygon, point: Point) {
    let _ = polygon.push(point);
}

#[inline(never)]
fn cut(polygon: &mut Polygon, plane: usize, keep_inside: bool) {
    let is_kept = |distance: i64| (distance >= 0) == keep_inside;
    if polygon.iter().all(|point| is_kept(point.distance(plane))) {
        return;
    }
    let whole = core::mem::take(polygon);
    let Some(last) = whole.last() else { return };
    let mut previous = (last, last.distance(plane));
    for point in &whole {
        rolled();
        let current = (point, point.distance(plane));
        if (previous.1 < 0) != (current.1 < 0) {
            let (inside, outside) = match current.1 < 0 {
                true => (previous, current),
                false => (current, previous),
            };
            push(polygon, Point::crossing(inside, outside));
        }
        if is_kept(current.1) {
            push(polygon, *point);
        }
        previous = current;
    }
}
