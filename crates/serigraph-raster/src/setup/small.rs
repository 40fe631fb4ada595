//! Set-up in 32 bits, for triangles that pass `Bounds::is_small`.

use super::{Plane, large};
use crate::arith::{Reciprocal, THUMB1};
use crate::lanes::GAIN;
use crate::viewport::{PIXEL, SUBPIXEL_BITS};

/// A small triangle is less than this many sub-pixels wide and high.
pub(crate) const EXTENT: u32 = 31 * PIXEL as u32;
/// Fractional bits of an edge's position.
const EDGE_BITS: u32 = 21;

/// An edge, followed down the rows in 11.21 fixed point.
///
/// Its columns are exact. The true position is a multiple of 1 / (32 × height) pixel, which is
/// at least 66 units. The slope is within one unit, so 31 rows drift by less than 32 either way,
/// and starting 32 short keeps the position between the true one and the multiple before it.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    position: u32,
    slope: i32,
}

impl Edge {
    /// The edge at `row`, whose centre lies between its ends.
    #[inline(always)]
    pub fn new([x, y]: [i32; 2], [end_x, end_y]: [i32; 2], row: i32) -> Self {
        Self::with_slope([x, y], slope(end_x - x, end_y - y), row)
    }

    #[inline(always)]
    fn with_slope([x, y]: [i32; 2], slope: i32, row: i32) -> Self {
        const ROUND_UP: u32 = (1 << EDGE_BITS) - 1 - 32;
        let lead = slope.wrapping_mul(row * PIXEL - y) >> SUBPIXEL_BITS;
        let start = (x as u32) << (EDGE_BITS - SUBPIXEL_BITS);
        let position = start.wrapping_add_signed(lead).wrapping_add(ROUND_UP);
        Self { position, slope }
    }

    /// The first column whose centre is at or after the edge. Then moves down a row.
    #[inline(always)]
    pub fn step(&mut self) -> usize {
        let column = self.position >> EDGE_BITS;
        self.position = self.position.wrapping_add_signed(self.slope);
        column as usize
    }
}

/// `width / height` in 11.21, within one unit.
#[inline(always)]
pub(crate) fn slope(width: i32, height: i32) -> i32 {
    match THUMB1 {
        true => slope_by_table(width, height),
        false => slope_by_division(width, height),
    }
}

#[inline(always)]
fn slope_by_division(width: i32, height: i32) -> i32 {
    (width << EDGE_BITS) / height.max(1)
}

/// `2^32 / height`.
static INVERSE_HEIGHT: [u32; EXTENT as usize] = {
    let mut table = [u32::MAX; EXTENT as usize];
    let mut height = 2;
    while height < table.len() {
        table[height] = ((1 << 32) / height as u64) as u32;
        height += 1;
    }
    table
};

#[inline(always)]
fn slope_by_table(width: i32, height: i32) -> i32 {
    let inverse = INVERSE_HEIGHT
        .get(height as usize)
        .map_or(0, |&entry| entry);
    let fraction = (width.wrapping_mul((inverse & 0x7ff) as i32) + 0x400) >> 11;
    width
        .wrapping_mul((inverse >> 11) as i32)
        .wrapping_add(fraction)
}

/// What all planes of a triangle share.
#[derive(Clone, Copy)]
pub(crate) struct Basis {
    corners: [[i32; 2]; 3],
    /// From the first corner to the second (x, y) and to the third, signed and scaled so that
    /// their cross product is at least `LEAST_AREA`.
    sides: [i32; 4],
    reciprocal: Reciprocal,
    shift: u32,
    /// Nonzero if scaling made the sides too long for 32-bit products.
    too_thin: u32,
    /// Whether the second corner is left of the edge from the first to the third.
    pub middle_is_left: bool,
}

/// Below this doubled area, a slope would need a shift to the left that loses its low bits.
const LEAST_AREA: u32 = 2 << GAIN;
/// Differences between corners' values must be below this for 32-bit products.
const VALUE_BITS: u32 = 19;

impl Basis {
    #[inline(always)]
    pub fn new(corners @ [[x, y], [x1, y1], [x2, y2]]: [[i32; 2]; 3]) -> Self {
        let mut sides = [x1 - x, y1 - y, x2 - x, y2 - y];
        let area = (sides[0].wrapping_mul(sides[3])).wrapping_sub(sides[2].wrapping_mul(sides[1]));
        if area < 0 {
            sides = [-sides[0], -sides[1], -sides[2], -sides[3]];
        }
        let (divisor, zeros) = Reciprocal::normalize(area.unsigned_abs());
        let mut shift = LEAST_AREA.leading_zeros().wrapping_sub(zeros);
        let mut too_thin = 0;
        if (shift as i32) < 0 {
            for side in &mut sides {
                *side = side.wrapping_shl(shift.wrapping_neg());
                too_thin |= side.wrapping_add(1 << 10) as u32 >> 11;
            }
            shift = 0;
        }
        Self {
            corners,
            sides,
            reciprocal: Reciprocal::of(divisor),
            shift,
            too_thin,
            middle_is_left: area < 0,
        }
    }

    /// The plane through a value at each corner. The numerators are exact, so the reciprocal's
    /// error only scales differences by a part in 2^15, however thin the triangle is.
    #[inline(always)]
    pub fn plane(&self, values: [i32; 3]) -> Plane<[i32; 1]> {
        self.plane_in::<SUBPIXEL_BITS>(values)
    }

    /// The same plane, with eighths of a pixel for coordinates.
    #[inline(always)]
    pub fn plane_in_eighths(&self, values: [i32; 3]) -> Plane<[i32; 1]> {
        self.plane_in::<{ SUBPIXEL_BITS - 3 }>(values)
    }

    /// A step is 2^`BITS` sub-pixels.
    #[inline(always)]
    fn plane_in<const BITS: u32>(
        &self,
        values @ [first, second, third]: [i32; 3],
    ) -> Plane<[i32; 1]> {
        let (to_second, to_third) = (second.wrapping_sub(first), third.wrapping_sub(first));
        let shifted = |difference: i32| difference.wrapping_add(1 << VALUE_BITS) as u32;
        if (shifted(to_second) | shifted(to_third)) >> (VALUE_BITS + 1) | self.too_thin != 0 {
            let [[x0, y0], [x1, y1], [x2, y2]] = self.corners;
            return steep_plane::<BITS>([y0 << 16 | x0, y1 << 16 | x1, y2 << 16 | x2], values);
        }
        let [x1, y1, x2, y2] = self.sides;
        let slope = |a: i32, b: i32| self.reciprocal.times(a.wrapping_sub(b)) >> (self.shift & 31);
        let right = slope(to_second.wrapping_mul(y2), to_third.wrapping_mul(y1));
        let down = slope(to_third.wrapping_mul(x1), to_second.wrapping_mul(x2));
        let [x, y] = self.corners[0];
        let lead = right.wrapping_mul(x).wrapping_add(down.wrapping_mul(y));
        Plane {
            origin: [(first << GAIN).wrapping_sub(lead)],
            right: [right << BITS],
            down: [down << BITS],
        }
    }
}

#[cold]
#[inline(never)]
fn steep_plane<const BITS: u32>(packed: [i32; 3], values: [i32; 3]) -> Plane<[i32; 1]> {
    let corners = packed.map(|word| crate::batch::small_position(word as u32));
    let near = corners[0].map(|coordinate| coordinate >> SUBPIXEL_BITS);
    let basis = large::Basis::new(corners, near);
    match BITS {
        SUBPIXEL_BITS => basis.plane(values, GAIN),
        _ => basis.in_eighths().plane(values, GAIN),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_kinds_of_slope_give_exact_columns() {
        let extent = EXTENT as i32;
        for height in 1..extent {
            for width in (1 - extent..extent).step_by(7).chain([0, height, -height]) {
                let (x, y) = (
                    extent + (width * 5).rem_euclid(32),
                    (height * 3 + width).rem_euclid(32),
                );
                let first = crate::viewport::first_pixel(y);
                for slope in [
                    slope_by_table(width, height),
                    slope_by_division(width, height),
                ] {
                    let mut edge = Edge::with_slope([x, y], slope, first);
                    for row in first..crate::viewport::first_pixel(y + height) {
                        let exact = (x * height + (row * PIXEL - y) * width) as u32;
                        let column = exact.div_ceil((height * PIXEL) as u32);
                        assert_eq!(edge.step(), column as usize, "{width} by {height}");
                    }
                }
            }
        }
    }
}
