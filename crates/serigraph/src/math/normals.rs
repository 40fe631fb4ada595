//! What a transform does to normals and to the direction of a light.

use serigraph_core::machine::rolled;
use serigraph_raster::internal::mul_wide;

use super::integer::{bit_length, dot, rescale, scale_into};
use super::transform::Transform;
use super::vector::Vec3;

/// The inverse of a transform's linear part, times some positive number, in 32-bit products.
pub(crate) struct RoughInverse {
    /// The largest entry has 14 bits.
    pub rows: [[i32; 3]; 3],
    /// The linear part itself, scaled likewise.
    matrix: [[i32; 3]; 3],
    /// The bits of its largest entry before scaling.
    matrix_bits: u32,
    /// About 2^27 times the shortest axis over the longest, and negative for a mirror.
    determinant: i32,
}

impl RoughInverse {
    #[inline(never)]
    pub fn of(transform: &Transform) -> Self {
        let mut matrix = transform.rows.map(Vec3::to_bits);
        let matrix_bits = rescale(matrix.as_flattened_mut());
        let mut rows = [[0; 3]; 3];
        for (row, entries) in rows.iter_mut().enumerate() {
            let (i, j) = (next(row), next(next(row)));
            for (column, entry) in entries.iter_mut().enumerate() {
                let (a, b) = (&matrix[next(column)], &matrix[next(next(column))]);
                *entry = a[i] * b[j] - a[j] * b[i];
            }
        }
        rescale(rows.as_flattened_mut());
        let determinant: i32 = (0..3).map(|i| matrix[0][i] * rows[i][0]).sum();
        if determinant < 0 {
            for entry in rows.as_flattened_mut() {
                *entry = -*entry;
            }
        }
        Self {
            rows,
            matrix,
            matrix_bits,
            determinant,
        }
    }

    /// Whether the transform changes angles: by over 0.4%, or by more than its rounding could.
    #[inline(always)]
    pub fn stretches(&self) -> bool {
        let [a, b, c] = self.matrix;
        let square = dot(a, a);
        let rounding = 1 << (29 - self.matrix_bits.clamp(8, 14));
        let differences = [
            dot(b, b) - square,
            dot(c, c) - square,
            dot(a, b),
            dot(b, c),
            dot(c, a),
        ];
        (differences.iter()).any(|difference| difference.abs() > (square >> 7) + rounding)
    }

    /// Whether every row keeps 8 bits or more, as it does up to a stretch of about 20 to 1.
    fn is_accurate(&self) -> bool {
        self.determinant.abs() >= 1 << 22
    }
}

const fn next(axis: usize) -> usize {
    if axis >= 2 { 0 } else { axis + 1 }
}

impl Transform {
    /// Whether it turns an object inside out, as a reflection does.
    pub(crate) fn mirrors(&self) -> bool {
        let mut matrix = self.rows.map(Vec3::to_bits);
        rescale(matrix.as_flattened_mut());
        let [a, b, c] = matrix;
        let cofactor =
            |i: usize| (b[next(i)] * c[next(next(i))] - b[next(next(i))] * c[next(i)]) >> 15;
        // With entries of 14 bits, this errs by less than 2^19.
        match dot(a, [0, 1, 2].map(cofactor)) {
            rough if rough.abs() >= 1 << 19 => rough < 0,
            _ => self.cofactors().1,
        }
    }

    /// The rows of the adjugate, exactly, and whether the determinant is negative.
    #[inline(never)]
    pub(super) fn cofactors(&self) -> ([[i64; 3]; 3], bool) {
        let matrix = self.rows.map(Vec3::to_bits);
        let mut rows = [[0; 3]; 3];
        for (row, entries) in rows.iter_mut().enumerate() {
            let (i, j) = (next(row), next(next(row)));
            for (column, entry) in entries.iter_mut().enumerate() {
                rolled();
                let (a, b) = (&matrix[next(column)], &matrix[next(next(column))]);
                *entry = mul_wide(a[i], b[j]).saturating_sub(mul_wide(a[j], b[i]));
            }
        }
        let mut determinant = 0;
        for (&cofactor, row) in rows[0].iter().zip(&matrix) {
            rolled();
            determinant += i128::from(cofactor) * i128::from(row[0]);
        }
        (rows, determinant < 0)
    }
}

/// The inverse transpose of a transform, times some positive number.
///
/// Each column has an exponent of its own, since a floor may be 100,000 times as wide as it is thick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NormalMatrix {
    /// Where the normal along each of the object's axes goes, in up to 14 bits.
    columns: [[i16; 3]; 3],
    /// Each column is too long by 2 to this power.
    shifts: [u8; 3],
}

impl NormalMatrix {
    #[inline(never)]
    pub fn new(transform: &Transform) -> Self {
        let rough = RoughInverse::of(transform);
        let (mut columns, mut shifts) = (rough.rows, [0; 3]);
        if !rough.is_accurate() {
            let (exact, mirrors) = transform.cofactors();
            for axis in 0..3 {
                rolled();
                let bits = bit_length(&exact[axis]);
                scale_into(&exact[axis], bits - 14, &mut columns[axis]);
                shifts[axis] = (64 - bits) as u8;
                if mirrors {
                    columns[axis] = columns[axis].map(|entry| -entry);
                }
            }
        }
        Self {
            columns: columns.map(|column| column.map(|entry| entry as i16)),
            shifts,
        }
    }

    /// The direction, at any length, that a normal of 8 bits an axis goes to.
    #[inline(never)]
    pub fn apply(&self, mut normal: [i32; 3]) -> [i32; 3] {
        if self.shifts != [0; 3] {
            let mut least = u8::MAX;
            for (&along, &shift) in normal.iter().zip(&self.shifts) {
                least = least.min(if along == 0 { u8::MAX } else { shift });
            }
            for (along, shift) in normal.iter_mut().zip(self.shifts) {
                *along = *along << 8 >> shift.saturating_sub(least).min(31);
            }
        }
        let [a, b, c] = self.columns;
        [0, 1, 2].map(|i| dot([a[i].into(), b[i].into(), c[i].into()], normal))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::exact::{self, distance, seeded};
    use crate::{Angle, Fx, fx};

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn normals_follow_the_inverse_transpose(
            placed in exact::placements(),
            normal in exact::normals(),
        ) {
            let found = NormalMatrix::new(&placed).apply(normal.widened()).map(f64::from);
            let (expected, mirrors) = exact::moved_normal(&placed, normal);
            prop_assert!(distance(exact::unit(found), expected) < 0.01);
            prop_assert_eq!(placed.mirrors(), mirrors);
        }

        #[test]
        fn one_scale_is_no_stretch(size in -5.5f32..9.0, turn: [u32; 2]) {
            let placed = Transform::scale(fx(-size.exp()))
                .then(Transform::rotation_x(Angle::from_bits(turn[0])))
                .then(Transform::rotation_y(Angle::from_bits(turn[1])));
            prop_assert!(!RoughInverse::of(&placed).stretches());
        }

        #[test]
        fn any_matrix_is_safe(bits: [[i32; 4]; 3], down in [0..32, 0..32, 0..32], normal: [i8; 3]) {
            let rows = [0, 1, 2].map(|i| bits[i].map(|bits| Fx::from_bits(bits >> down[i])));
            let placed = Transform::from_rows(rows);
            NormalMatrix::new(&placed).apply(normal.map(i32::from));
            let mirrored = placed.then(Transform::scale_axes(Vec3::from_ints(1, -1, 1)));
            prop_assert!(!(placed.mirrors() && mirrored.mirrors()));
            RoughInverse::of(&placed).stretches();
        }
    }

    #[test]
    fn a_flattened_object_keeps_its_two_faces() {
        let flat = NormalMatrix::new(&Transform::scale_axes(Vec3::from_ints(3, 0, 3)));
        let moved = |normal| exact::unit(flat.apply(normal).map(f64::from));
        assert_eq!(moved([90, 90, 0]), [0.0, 1.0, 0.0]);
        assert_eq!(moved([0, -127, 0]), [0.0, -1.0, 0.0]);
    }
}
