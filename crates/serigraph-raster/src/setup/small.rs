//! Set-up in 32 bits, for triangles that pass `Bounds::is_small`.

use serigraph_core::machine::{fence, opaque, pin, reread, rolled};

use super::large;
use super::plane::Plane;
use crate::arith::{Reciprocal, THUMB1};
use crate::lanes::Lanes;
use crate::layout::GAIN;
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
#[repr(C)]
pub(crate) struct Edge {
    /// Where it would be in row 0. This wraps.
    origin: i32,
    slope: i32,
}

impl Edge {
    /// A placeholder. All zeros would become a call to clear memory, which is slow for a few words.
    pub const NONE: Self = Self {
        origin: 0,
        slope: 1,
    };

    /// The centre of `row` lies between the edge's ends.
    #[inline(always)]
    pub fn new([x, y]: [i32; 2], slope: i32, row: i32) -> Self {
        const ROUND_UP: i32 = (1 << EDGE_BITS) - 1 - 32;
        let lead = slope.wrapping_mul(row * PIXEL - y) >> SUBPIXEL_BITS;
        let start = (x << (EDGE_BITS - SUBPIXEL_BITS)).wrapping_add(ROUND_UP);
        let origin = start
            .wrapping_add(lead)
            .wrapping_sub(slope.wrapping_mul(row));
        Self { origin, slope }
    }

    /// The first column whose centre is at or after the edge.
    #[inline(always)]
    pub fn column(self, row: i32) -> usize {
        (self.origin.wrapping_add(self.slope.wrapping_mul(row)) as u32 >> EDGE_BITS) as usize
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
    // An edge that reaches a row has some height. Saying so spares the checks of a division.
    (width << EDGE_BITS) / ((height.wrapping_sub(1) & 0x3ff) + 1)
}

/// `2^32 / height`, for the edges of up to 16 pixels that most small triangles have.
static INVERSE_HEIGHT: [u32; 512] = {
    let mut table = [u32::MAX; 512];
    let mut height = 2;
    while height < table.len() {
        table[height] = ((1 << 32) / height as u64) as u32;
        height += 1;
    }
    table
};

/// The same for heights from 512 to 1023.
#[inline(never)]
fn inverse_of_tall(height: i32) -> u32 {
    (Reciprocal::precise((height as u32) << 22) as u32 + 32) >> 8
}

#[inline(always)]
fn slope_by_table(width: i32, height: i32) -> i32 {
    let inverse = match INVERSE_HEIGHT.get(height as usize) {
        Some(&inverse) => inverse,
        None => inverse_of_tall(height),
    };
    let fraction = (width.wrapping_mul((inverse & 0x7ff) as i32) + 0x400) >> 11;
    width
        .wrapping_mul((inverse >> 11) as i32)
        .wrapping_add(fraction)
}

/// What all planes of a triangle share.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Basis {
    /// From the first corner to the second (x, y) and to the third, signed and scaled so that
    /// their cross product is at least `LEAST_AREA`.
    pub sides: [i32; 4],
    reciprocal: Reciprocal,
    shift: u32,
    /// The first corner.
    pub corner: [i32; 2],
    /// Nonzero if scaling made the sides too long for 32-bit products.
    too_thin: u32,
}

/// A [`Basis`] that also serves steep planes.
#[derive(Clone, Copy)]
pub(crate) struct FullBasis {
    basis: Basis,
    corners: [[i32; 2]; 3],
}

/// Below this doubled area, a slope would need a shift to the left that loses its low bits.
const LEAST_AREA: u32 = 2 << GAIN;
/// Differences between corners' values must be below this for 32-bit products.
const VALUE_BITS: u32 = 19;

/// `log2(size / LEAST_AREA)`, rounded down, for a size from `LEAST_AREA` up to 2^21.
#[inline(always)]
fn area_shift(size: u32) -> u32 {
    match THUMB1 {
        true => area_shift_by_table(size),
        false => LEAST_AREA
            .leading_zeros()
            .wrapping_sub(size.leading_zeros()),
    }
}

#[inline(always)]
fn area_shift_by_table(size: u32) -> u32 {
    static LOG2: [u8; 64] = {
        let mut table = [0; 64];
        let mut number = 1;
        while number < table.len() {
            table[number] = number.ilog2() as u8;
            number += 1;
        }
        table
    };
    let units = (size / LEAST_AREA) as usize;
    match LOG2.get(units) {
        Some(&log) => log.into(),
        None => 6 + u32::from(LOG2[(units >> 6) % LOG2.len()]),
    }
}

impl Basis {
    pub const NONE: Self = Self {
        sides: [1, 0, 0, 1],
        reciprocal: Reciprocal::NONE,
        shift: 1,
        corner: [0; 2],
        too_thin: 1,
    };

    /// Twice the area; negative if the second corner is left of the edge from the first to the third.
    #[inline(always)]
    pub fn area(&self) -> i32 {
        let [x1, y1, x2, y2] = self.sides;
        x1.wrapping_mul(y2).wrapping_sub(x2.wrapping_mul(y1))
    }

    /// Completes a basis that has only its corner and its plain sides.
    #[inline(always)]
    pub fn scale(&mut self, area: i32) {
        let mut size = area as u32;
        if area < 0 {
            (self.sides, size) = (self.sides.times(-1), size.wrapping_neg());
            fence();
        }
        self.too_thin = 0;
        if size < LEAST_AREA {
            size = self.widen(size);
        }
        self.shift = area_shift(size);
        let divisor = size.wrapping_shl(LEAST_AREA.leading_zeros().wrapping_sub(self.shift));
        self.reciprocal = Reciprocal::of(divisor);
    }

    /// Doubles the sides of a sliver until its `size` is enough, and returns that.
    #[cold]
    #[inline(never)]
    fn widen(&mut self, mut size: u32) -> u32 {
        while size < LEAST_AREA && self.too_thin == 0 {
            size <<= 1;
            self.too_thin = u32::from(size == 0);
            for side in &mut self.sides {
                rolled();
                *side <<= 1;
                self.too_thin |= side.wrapping_add(1 << 10) as u32 >> 11;
            }
        }
        size
    }

    /// Whether 32-bit products will do for the planes with this spread.
    #[inline(always)]
    pub fn is_gentle(&self, spread: u32) -> bool {
        spread >> (VALUE_BITS + 1) | self.too_thin == 0
    }

    /// The plane through values that are gentle. Evidence of whether they are is added to `spread`.
    #[inline(always)]
    pub fn gentle_plane(
        &self,
        [first, second, third]: [i32; 3],
        step_bits: u32,
        spread: &mut u32,
    ) -> Plane {
        let (to_second, to_third) = (
            pin(second.wrapping_sub(first)),
            pin(third.wrapping_sub(first)),
        );
        // A value's top bits are all alike where this has none.
        let size = |value: i32| value ^ value << 1;
        *spread = pin(*spread as i32 | size(to_second) | size(to_third)) as u32;
        let this = reread(self);
        let [x1, y1, x2, y2] = this.sides;
        let across = pin(to_second
            .wrapping_mul(y2)
            .wrapping_sub(to_third.wrapping_mul(y1)));
        let along = pin(to_third
            .wrapping_mul(x1)
            .wrapping_sub(to_second.wrapping_mul(x2)));
        let this = reread(this);
        let right = pin(this.reciprocal.times_over(across, this.shift));
        let down = pin(this.reciprocal.times_over(along, this.shift));
        let [x, y] = reread(this).corner;
        let origin = opaque((first << GAIN).wrapping_sub(right.wrapping_mul(x)));
        Plane {
            origin: origin.wrapping_sub(down.wrapping_mul(y)),
            right: right << step_bits,
            down: down << step_bits,
        }
    }
}

impl FullBasis {
    #[inline(always)]
    pub fn new(corners @ [[x, y], [x1, y1], [x2, y2]]: [[i32; 2]; 3]) -> Self {
        let mut basis = Basis {
            corner: [x, y],
            sides: [x1 - x, y1 - y, x2 - x, y2 - y],
            ..Basis::NONE
        };
        let area = basis.area();
        basis.scale(area);
        Self { basis, corners }
    }

    /// [`new`](Self::new), for code where size matters more than speed.
    #[inline(never)]
    pub fn out_of_line(corners: &[[i32; 2]; 3]) -> Self {
        Self::new(*corners)
    }

    /// The plane through a value at each corner. The numerators are exact, so the reciprocal's
    /// error only scales differences by a part in 2^15, however thin the triangle is.
    #[inline(always)]
    pub fn plane(&self, values: [i32; 3]) -> Plane {
        self.plane_in::<SUBPIXEL_BITS>(values)
    }

    /// The same plane, with eighths of a pixel for coordinates.
    #[inline(always)]
    pub fn plane_in_eighths(&self, values: [i32; 3]) -> Plane {
        self.plane_in::<{ SUBPIXEL_BITS - 3 }>(values)
    }

    /// [`plane`](Self::plane), for code where size matters more than speed.
    #[inline(never)]
    pub fn plane_out_of_line(&self, values: &[i32; 3]) -> Plane {
        self.plane(*values)
    }

    /// A step is 2^`BITS` sub-pixels.
    #[inline(always)]
    fn plane_in<const BITS: u32>(&self, values: [i32; 3]) -> Plane {
        let mut spread = 0;
        let plane = self.basis.gentle_plane(values, BITS, &mut spread);
        if self.basis.is_gentle(spread) {
            return plane;
        }
        let [[x0, y0], [x1, y1], [x2, y2]] = self.corners;
        steep_plane::<BITS>([y0 << 16 | x0, y1 << 16 | x1, y2 << 16 | x2], values)
    }
}

#[cold]
#[inline(never)]
fn steep_plane<const BITS: u32>(packed: [i32; 3], values: [i32; 3]) -> Plane {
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
    fn both_logarithms_agree() {
        for size in (LEAST_AREA..1 << 21).step_by(128) {
            assert_eq!(area_shift_by_table(size), area_shift(size));
        }
    }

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
                    let edge = Edge::new([x, y], slope, first);
                    for row in first..crate::viewport::first_pixel(y + height) {
                        let exact = (x * height + (row * PIXEL - y) * width) as u32;
                        let column = exact.div_ceil((height * PIXEL) as u32);
                        assert_eq!(edge.column(row), column as usize, "{width} by {height}");
                    }
                }
            }
        }
    }
}
