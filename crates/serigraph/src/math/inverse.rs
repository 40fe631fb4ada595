//! Undoing a transform.

use serigraph_raster::internal::mul_wide;

use super::drift::History;
use super::fx::Fx;
use super::integer::{bit_length, saturate, scale_into, shift_down};
use super::transform::Transform;
use super::vector::Vec3;

impl Transform {
    /// The transform that undoes this one; `None` if this one flattens space.
    ///
    /// ```
    /// use serigraph::prelude::*;
    ///
    /// let placed = Transform::scale(fx(4.0)).then(Transform::translation(Vec3::X));
    /// let undone = placed.inverse().unwrap();
    /// assert_eq!(undone.point(Vec3::from_ints(5, 2, 0)), Vec3::from_f32(1.0, 0.5, 0.0));
    /// ```
    #[inline(never)]
    pub fn inverse(&self) -> Option<Self> {
        const BITS: i32 = 30;
        let matrix = self.rows.map(Vec3::to_bits);
        let (wide, _) = self.cofactors();
        let mut cofactors = [[0; 3]; 3];
        let down = bit_length(wide.as_flattened()) - BITS;
        scale_into(wide.as_flattened(), down, cofactors.as_flattened_mut());

        // The cofactors' scale cancels, which leaves 2^32 × cofactor / determinant.
        let determinant: i64 = (0..3)
            .map(|i| mul_wide(matrix[0][i], cofactors[i][0]))
            .sum();
        let length = bit_length(&[determinant]);
        let divisor = shift_down(determinant, length - BITS);
        let reciprocal = (1i64 << (2 * BITS - 1)).checked_div(divisor.into())? as i32;
        let divided = |cofactor| {
            let product = mul_wide(cofactor, reciprocal);
            saturate(match u32::try_from(length - 4) {
                Ok(shift) => ((product >> shift) + 1) >> 1,
                Err(_) => product,
            })
        };
        let mut inverse = Self {
            rows: cofactors.map(|row| Vec3::from_bits(row.map(divided))),
            origin: Vec3::ZERO,
            history: self.history.joined(&History::ROTATION),
        };
        inverse.origin = -inverse.vector(self.origin);
        if self.is_saturated() {
            inverse.origin.x = Fx::MAX;
        }
        Some(inverse)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::exact::{distance, floats, seeded};
    use crate::{Angle, Fx, Transform, Vec3};

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn undoes_a_turned_stretch(turn: [u32; 2], scale in [0.1f32..9.0, -9.0f32..-0.1, 0.1f32..9.0]) {
            let placed = Transform::scale_axes(Vec3::from_f32(scale[0], scale[1], scale[2]))
                .then(Transform::rotation_x(Angle::from_bits(turn[0])))
                .then(Transform::rotation_y(Angle::from_bits(turn[1])))
                .then(Transform::translation(Vec3::from_ints(3, -2, 5)));
            let point = Vec3::from_ints(1, 2, -1);
            let back = placed.inverse().unwrap().point(placed.point(point));
            prop_assert!(distance(floats(back), floats(point)) < 0.001);
        }

        #[test]
        fn any_matrix_is_safe(bits: [[i32; 4]; 3], down in 0..32) {
            let mut rows = bits.map(|row| row.map(|bits| Fx::from_bits(bits >> down)));
            let _ = Transform::from_rows(rows).inverse();
            rows[0] = [Fx::ZERO; 4];
            prop_assert_eq!(Transform::from_rows(rows).inverse(), None);
        }
    }
}
