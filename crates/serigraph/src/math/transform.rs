//! Where an object is.

use core::ops::Mul;

use super::angle::Angle;
use super::fx::Fx;
use super::integer::rescale;
use super::vector::Vec3;

/// An affine map from an object's space to the world. A mirroring one keeps front faces in
/// front, as in Unity and glTF.
///
/// ```
/// use serigraph::prelude::*;
///
/// let placed = Transform::rotation_z(Angle::QUARTER_TURN).then(Transform::translation(Vec3::Z));
/// assert_eq!(placed.point(Vec3::X), Vec3::from_ints(0, 1, 1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Transform {
    pub(crate) rows: [Vec3; 3],
    pub(crate) origin: Vec3,
}

impl Transform {
    /// Leaves everything where it is.
    pub const IDENTITY: Self = Self::linear([Vec3::X, Vec3::Y, Vec3::Z]);

    const fn linear(rows: [Vec3; 3]) -> Self {
        Self {
            rows,
            origin: Vec3::ZERO,
        }
    }

    /// From the top three rows of a matrix that multiplies column vectors.
    pub const fn from_rows([a, b, c]: [[Fx; 4]; 3]) -> Self {
        Self {
            rows: [
                Vec3::new(a[0], a[1], a[2]),
                Vec3::new(b[0], b[1], b[2]),
                Vec3::new(c[0], c[1], c[2]),
            ],
            origin: Vec3::new(a[3], b[3], c[3]),
        }
    }

    /// The top three rows of the matrix.
    pub const fn to_rows(self) -> [[Fx; 4]; 3] {
        let ([a, b, c], origin) = (self.rows, self.origin);
        [
            [a.x, a.y, a.z, origin.x],
            [b.x, b.y, b.z, origin.y],
            [c.x, c.y, c.z, origin.z],
        ]
    }

    /// Takes the object's axes and origin to these.
    pub const fn from_axes(x: Vec3, y: Vec3, z: Vec3, origin: Vec3) -> Self {
        Self {
            rows: transposed([x, y, z]),
            origin,
        }
    }

    /// Moves by `offset`.
    pub const fn translation(offset: Vec3) -> Self {
        Self {
            origin: offset,
            ..Self::IDENTITY
        }
    }

    /// Scales all axes alike.
    pub const fn scale(factor: Fx) -> Self {
        Self::scale_axes(Vec3::new(factor, factor, factor))
    }

    /// Scales each axis by its own factor.
    pub const fn scale_axes(Vec3 { x, y, z }: Vec3) -> Self {
        const O: Fx = Fx::ZERO;
        Self::linear([Vec3::new(x, O, O), Vec3::new(O, y, O), Vec3::new(O, O, z)])
    }

    /// Turns +y towards +z.
    pub const fn rotation_x(angle: Angle) -> Self {
        let (sin, cos, zero) = (angle.sin(), angle.cos(), Fx::ZERO);
        Self::linear([
            Vec3::X,
            Vec3::new(zero, cos, sin.wrapping_neg()),
            Vec3::new(zero, sin, cos),
        ])
    }

    /// Turns +z towards +x.
    pub const fn rotation_y(angle: Angle) -> Self {
        let (sin, cos, zero) = (angle.sin(), angle.cos(), Fx::ZERO);
        Self::linear([
            Vec3::new(cos, zero, sin),
            Vec3::Y,
            Vec3::new(sin.wrapping_neg(), zero, cos),
        ])
    }

    /// Turns +x towards +y.
    pub const fn rotation_z(angle: Angle) -> Self {
        let (sin, cos, zero) = (angle.sin(), angle.cos(), Fx::ZERO);
        Self::linear([
            Vec3::new(cos, sin.wrapping_neg(), zero),
            Vec3::new(sin, cos, zero),
            Vec3::Z,
        ])
    }

    /// This transform followed by `next`; `next * self` is the same.
    pub const fn then(self, next: Self) -> Self {
        let [x, y, z] = transposed(self.rows);
        Self::from_axes(
            next.vector(x),
            next.vector(y),
            next.vector(z),
            next.point(self.origin),
        )
    }

    /// Where the object's origin goes: the pivot by which it is sorted.
    pub const fn origin(&self) -> Vec3 {
        self.origin
    }

    /// Where a point goes.
    pub const fn point(&self, point: Vec3) -> Vec3 {
        self.vector(point).plus(self.origin)
    }

    /// Where a difference between points goes.
    #[inline(never)]
    pub const fn vector(&self, vector: Vec3) -> Vec3 {
        let [a, b, c] = self.rows;
        Vec3::new(a.dot(vector), b.dot(vector), c.dot(vector))
    }

    /// The inverse of the linear part times some positive number, with entries below 2^14;
    /// and whether the transform mirrors. It takes only 32-bit products.
    #[inline(never)]
    pub(crate) fn rough_inverse(&self) -> ([[i32; 3]; 3], bool) {
        // Scaling a column of the matrix only scales the matching row of its inverse, but
        // directions would then be skewed, so all entries share one scale.
        let mut matrix = self.rows.map(Vec3::to_bits);
        rescale(matrix.as_flattened_mut());
        let mut inverse = [[0; 3]; 3];
        for (row, entries) in inverse.iter_mut().enumerate() {
            let (i, j) = (next(row), next(next(row)));
            for (column, entry) in entries.iter_mut().enumerate() {
                let (a, b) = (&matrix[next(column)], &matrix[next(next(column))]);
                *entry = a[i] * b[j] - a[j] * b[i];
            }
        }
        rescale(inverse.as_flattened_mut());
        let determinant: i32 = (0..3).map(|i| matrix[0][i] * inverse[i][0]).sum();
        if determinant < 0 {
            inverse
                .as_flattened_mut()
                .iter_mut()
                .for_each(|entry| *entry = -*entry);
        }
        (inverse, determinant < 0)
    }
}

const fn next(axis: usize) -> usize {
    if axis >= 2 { 0 } else { axis + 1 }
}

const fn transposed([a, b, c]: [Vec3; 3]) -> [Vec3; 3] {
    [
        Vec3::new(a.x, b.x, c.x),
        Vec3::new(a.y, b.y, c.y),
        Vec3::new(a.z, b.z, c.z),
    ]
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Transform {
    type Output = Self;

    fn mul(self, first: Self) -> Self {
        first.then(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rotations_follow_the_right_hand() {
        let quarter = Angle::QUARTER_TURN;
        assert_eq!(Transform::rotation_x(quarter).point(Vec3::Y), Vec3::Z);
        assert_eq!(Transform::rotation_y(quarter).point(Vec3::Z), Vec3::X);
        assert_eq!(Transform::rotation_z(quarter).point(Vec3::X), Vec3::Y);
    }

    #[test]
    fn the_rough_inverse_undoes_a_mirrored_stretch() {
        let stretch = Transform::scale_axes(Vec3::from_ints(-2, 1, 4));
        let (inverse, mirrors) = stretch
            .then(Transform::rotation_z(Angle::QUARTER_TURN))
            .rough_inverse();
        assert_eq!(inverse, [[0, -4096, 0], [-8192, 0, 0], [0, 0, 2048]]);
        assert!(mirrors);
    }
}
