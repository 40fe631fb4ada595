//! Projection in 32-bit products, for a draw that is well in front of the eye: the common case.

use serigraph_raster::internal::{
    Corner, DEPTH_BIAS, DEPTH_HALF_RANGE, Reciprocal, Viewport, mul_wide, opaque, pin,
    reread_on_thumb1,
};

use super::matrix::{ClipMatrix, Extent, ROW_BITS, Row, extremes};
use crate::math::{bit_length, scale_into};

/// Beyond this size of frame, a 15-bit reciprocal would be off by more than a sub-pixel.
const MAX_SIDE: i32 = 2048;

/// `(x, y, z) · point + constant`, scaled so that the mesh's box just fits 32 bits.
#[derive(Clone, Copy)]
struct NarrowRow(Row);

impl NarrowRow {
    /// Takes the coefficients of a [`Row`], at any size. Also returns the power of two that they
    /// were divided by, which is at least `least`.
    #[inline(never)]
    fn new(wide: &[i64; 4], half: &[i16; 3], least: i32) -> (Self, i32) {
        let down = (bit_length(wide) - ROW_BITS).max(least);
        let mut row = [0; 4];
        scale_into(wide, down, &mut row);
        let [low, high] = extremes(&row, half);
        let bound = low.unsigned_abs().max(high.unsigned_abs());
        // The margin is for the rounding of the coefficients.
        let room = Reciprocal::normalize(bound + (bound >> 10)).1 as i32 - 1;
        let up = room.min(down - least).clamp(0, 14);
        for entry in &mut row[..3] {
            *entry = ((*entry >> (14 - up)) + 1) >> 1;
        }
        row[3] <<= up;
        (Self(row), down - up)
    }

    #[inline(always)]
    fn at(&self, [x, y, z]: [i32; 3]) -> i32 {
        let [a, b, c, constant] = self.0;
        // Starting from the constant makes all three products multiply-accumulates.
        let sum = opaque(constant.wrapping_add(a.wrapping_mul(x)));
        opaque(sum.wrapping_add(b.wrapping_mul(y))).wrapping_add(c.wrapping_mul(z))
    }
}

/// One coordinate of a [`Corner`]: `base + row / w`.
#[derive(Clone, Copy)]
#[repr(C)]
struct Coordinate {
    row: NarrowRow,
    /// Leaves one fractional bit, for rounding.
    shift: u32,
    /// Doubled, with a half added.
    base: i32,
}

/// From a mesh's grid straight to the screen.
#[derive(Clone, Copy)]
pub(crate) struct NarrowMatrix {
    w: NarrowRow,
    x_y_z: [Coordinate; 3],
    /// Whether twice the area of any triangle, in sub-pixels, fits 32 bits.
    pub compact: bool,
    /// Whether the mesh's box reaches the near or far plane, so that vertices may need clipping.
    pub crosses_ends: bool,
}

impl NarrowMatrix {
    /// `None` if the draw needs more range or precision.
    #[inline(never)]
    pub fn new(matrix: &ClipMatrix, extent: &Extent, viewport: Viewport) -> Option<Self> {
        if !extent.fits_narrow() || viewport.width.max(viewport.height) > MAX_SIDE {
            return None;
        }
        let w_row = &matrix.rows[3];
        let (w, w_scale) = NarrowRow::new(&w_row.map(i64::from), &matrix.half, -32);

        // Depth is measured from that of the mesh's centre, so that all 15 bits of the reciprocal
        // go to the mesh's own small range.
        let center_depth = viewport.project([0, 0, matrix.rows[2][3], w_row[3]]).z;
        let ([half_width, half_height], [center_x, center_y]) =
            (viewport.half_size(), viewport.center());
        let terms = [
            (half_width, 0, center_x),
            (-half_height, 0, center_y),
            (
                DEPTH_HALF_RANGE,
                DEPTH_HALF_RANGE + DEPTH_BIAS - center_depth,
                center_depth,
            ),
        ];
        let mut x_y_z = [Coordinate {
            row: w,
            shift: 0,
            base: 0,
        }; 3];
        for ((coordinate, row), (scale, of_w, base)) in
            x_y_z.iter_mut().zip(&matrix.rows).zip(terms)
        {
            let (row, row_scale) =
                NarrowRow::new(&combine(row, scale, w_row, of_w), &matrix.half, w_scale - 2);
            // Up to 4 more are taken off for each vertex, as its w is normalized.
            let shift = u32::try_from(29 + w_scale - row_scale)
                .ok()
                .filter(|&shift| shift >= 4)?;
            *coordinate = Coordinate {
                row,
                shift,
                base: 2 * base + 1,
            };
        }
        let fills_its_bits = w.0[3] >= 1 << 29;
        fills_its_bits.then_some(Self {
            w,
            x_y_z,
            compact: extent.is_compact(viewport),
            crosses_ends: extent.crosses_ends(),
        })
    }

    /// Whether a corner from [`project`](Self::project) is beyond the near or far plane, or within
    /// its rounding of one.
    #[inline(always)]
    pub fn needs_clipping(corner: &Corner) -> bool {
        const MARGIN: i32 = DEPTH_HALF_RANGE >> 12;
        corner.z.wrapping_sub(DEPTH_BIAS + MARGIN) as u32 > 2 * (DEPTH_HALF_RANGE - MARGIN) as u32
    }

    /// Out of line, so that no loop competes with it for registers.
    #[inline(never)]
    pub fn project(&self, &[x, y, z]: &[i16; 3], corner: &mut Corner) {
        let point = [x.into(), y.into(), z.into()];
        let w = pin(self.w.at(point));
        corner.w = w;
        let (divisor, zeros) = Reciprocal::normalize_large(w as u32);
        let reciprocal = Reciprocal::of(divisor);
        corner.x = pin(reread_on_thumb1(self).x_y_z[0].at(point, reciprocal, zeros));
        corner.y = pin(reread_on_thumb1(self).x_y_z[1].at(point, reciprocal, zeros));
        corner.z = reread_on_thumb1(self).x_y_z[2].at(point, reciprocal, zeros);
    }
}

impl Coordinate {
    /// `zeros` is how far w was shifted for its reciprocal.
    #[inline(always)]
    fn at(&self, point: [i32; 3], reciprocal: Reciprocal, zeros: u32) -> i32 {
        let doubled = reciprocal.times_over(self.row.at(point), self.shift.wrapping_sub(zeros));
        doubled.wrapping_add(self.base) >> 1
    }
}

/// `a × of_a + b × of_b`.
#[inline(never)]
pub(super) fn combine(a: &Row, of_a: i32, b: &Row, of_b: i32) -> [i64; 4] {
    let mut sum = [0; 4];
    for ((sum, &a), &b) in sum.iter_mut().zip(a).zip(b) {
        *sum = mul_wide(a, of_a);
        if of_b != 0 {
            *sum += mul_wide(b, of_b);
        }
    }
    sum
}
